"""Where the shared commands are declared."""

from oracle.engine.grammar import Features

# These need no campaign, and so no game.
ANYWHERE: Features = {
    "oracle.story.rolls": "roll lancer odds chances",
    "oracle.story.questions": "ask question",
    "oracle.story.generators": "complication obstacle clue indice",
    "oracle.story.inventions": "invent inventer",
}

SHARED: Features = {
    **ANYWHERE,
    "oracle.engine.decisions": "choose choisir keep garder undo annuler redo retablir",
    "oracle.story.views": "show voir peek coulisses",
    "oracle.story.notes": "note",
    "oracle.story.complications": "",
    "oracle.story.scenes": "scene",
    "oracle.story.lists": "list liste",
    "oracle.story.cases": "case enquete",
    "oracle.story.runs": "chase poursuite journey voyage infiltration",
    "oracle.story.adventures": "start commencer next suite recap resume",
    "oracle.story.style": "style",
    "oracle.story.people": "talk parler adopt retenir",
    "oracle.story.house": "house maison",
    "oracle.story.sheets": "sheet fiche",
}
