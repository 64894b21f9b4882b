"""Where the shared commands are declared."""

from oracle.engine.grammar import Features

# These need no campaign, and so no game.
ANYWHERE: Features = {
    "oracle.story.bookkeeping.rolls": "roll lancer odds chances",
    "oracle.intent.asking.command": "ask question",
    "oracle.story.generators.suggestions": "complication obstacle clue indice",
    "oracle.story.generators.meaning": "meaning sens",
    "oracle.story.generators.inventions": "invent inventer",
}

SHARED: Features = {
    **ANYWHERE,
    "oracle.engine.decisions": "choose choisir dismiss ecarter keep garder undo annuler redo retablir",
    "oracle.story.views": "show voir peek coulisses",
    "oracle.story.bookkeeping.notes": "note",
    "oracle.story.living.noticing": "",
    "oracle.story.complications": "",
    "oracle.story.scenes": "scene",
    "oracle.story.lists": "list liste",
    "oracle.story.mystery.cases": "case enquete",
    "oracle.story.challenges.commands": "chase poursuite journey voyage infiltration negotiation negociation",
    "oracle.story.adventure.commands": "start commencer next suite recap resume",
    "oracle.story.premise.questions": "answer repondre",
    "oracle.story.truces": "surrender capituler parley parlementer",
    "oracle.intent.matching.retelling": "",
    "oracle.story.bookkeeping.style": "style",
    "oracle.story.people": "adopt retenir",
    "oracle.story.living.commands": "world monde clock horloge",
    "oracle.intent.commands": "deed geste look regarder talk parler",
    "oracle.story.bookkeeping.house_rules": "house maison",
    "oracle.story.bookkeeping.rename": "rename renommer",
    "oracle.story.bookkeeping.inventory": "inventory inventaire",
    "oracle.story.bookkeeping.sheets": "sheet fiche",
}
