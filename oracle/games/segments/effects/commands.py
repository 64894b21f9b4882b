"""Adding and removing effects: bonuses and penalties that may last a number of rounds."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters.cards import effect_text
from oracle.games.segments.checks import sums
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.window import resize, window
from oracle.games.segments.effects import stacking
from oracle.games.segments.figures import Modifier
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import (
    MOST_LISTED,
    Character,
    Effect,
    Modified,
    Nature,
    Rounds,
    SegmentsTurn,
)

Label = Annotated[Name, Arg("The effect's name", "Le nom de l'effet", "effet", rest=True)]
Lasting = Annotated[
    Rounds | None,
    Flag(
        "How many rounds it lasts, this one included; by default, until removed",
        "Sa durée en tours, celui-ci compris ; par défaut, jusqu'à son retrait",
        "tours",
    ),
]


def add_effect(t: SegmentsTurn, who: Character, effect: Effect) -> None:
    """Put an effect on a character. It replaces any effect of the same name."""
    others = [each for each in who.effects if names.fold(each.name) != names.fold(effect.name)]
    if len(others) >= MOST_LISTED:
        raise Refusal("segments.people.too_many", name=who.name, limit=MOST_LISTED)
    before, who.effects = window(t.state.rules, who), [*others, effect]
    resize(t.state, who, before)
    t.say("segments.effects.begins", name=who.name, what=effect_text(effect))


class AddEffect(FightAction):
    usage = Usage("effect add", "effet ajouter", "Grant a bonus or a penalty", "Accorder un bonus ou un malus")
    name: Whom
    effect: Label
    mod: Annotated[
        dict[Modified, Modifier],
        Field(min_length=1),
        Flag(
            "What it changes: attack=2, ac=-1, window=1",
            "Ce qu'il modifie : attaque=2, ca=-1, fenêtre=1",
            values=spellings.MODIFIED,
        ),
    ]
    nature: Annotated[
        Nature,
        Flag(
            "Its nature, for stacking; by default, granted by the GM",
            "Sa nature, pour le cumul ; par défaut, accordé par le meneur",
            values=spellings.NATURE,
        ),
    ] = "gm"
    rounds: Lasting = None

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        add_effect(t, who, Effect(name=self.effect, nature=self.nature, modifiers=self.mod, rounds=self.rounds))
        if self.mod.keys() & {"window", "early"}:
            first, last = t.fields["window"] = list(window(t.state.rules, who))
            t.say("segments.effects.window", name=who.name, first=first, last=last)
        t.fields["stacked"] = {}
        for key in self.mod:
            terms = stacking.effects(who, (key,))
            t.fields["stacked"][key] = sums.total(terms)
            if sum(key in each.modifiers for each in who.effects) > 1:
                t.say(
                    "segments.effects.stacked",
                    what=sums.term(key),
                    sum=sums.listed(terms),
                    total=sums.total(terms),
                )


class RemoveEffect(FightAction):
    usage = Usage("effect remove", "effet retirer", "End an effect", "Mettre fin à un effet")
    name: Whom
    effect: Label

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        effect = names.find(self.effect, who.effects)
        before = window(t.state.rules, who)
        who.effects.remove(effect)
        resize(t.state, who, before)
        t.say("segments.effects.ends", name=who.name, what=effect.name)
