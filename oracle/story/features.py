"""Where the shared commands are declared."""

from oracle.engine.grammar import Features

# These need no campaign, and so no game.
ANYWHERE: Features = {
    "oracle.story.rolls": "roll lancer odds chances",
}

SHARED: Features = {
    **ANYWHERE,
    "oracle.engine.decisions": "choose choisir keep garder undo annuler redo retablir",
    "oracle.story.views": "show voir peek coulisses",
    "oracle.story.notes": "note",
    "oracle.story.complications": "",
    "oracle.story.scenes": "scene",
    "oracle.story.house": "house maison",
    "oracle.story.sheets": "sheet fiche",
}
