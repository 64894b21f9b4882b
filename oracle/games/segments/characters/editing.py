"""Correcting a character's figures, and removing a character."""

from typing import Annotated, Literal

from pydantic import Field, ValidationError

from oracle.core.errors import Refusal
from oracle.core.model import Name, first_fault
from oracle.engine.command import Action, Arg, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import sums
from oracle.games.segments.health.status import able
from oracle.games.segments.health.wounds import end_grapple
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import (
    MOST_HEALTH,
    AcSource,
    Character,
    Save,
    SegmentsTurn,
    Stat,
)


class Remove(Action):
    usage = Usage("remove", "retirer", "Take a character out of the campaign", "Retirer un personnage de la campagne")
    name: Annotated[Name, Arg("The character", "Le personnage", "nom", "anyone", rest=True)]

    def run(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        if state.fight and any(each.name == who.name for each in state.fight.fighters):
            raise Refusal("segments.conflict.not_in_a_fight")
        end_grapple(state, who)
        state.characters.remove(who)
        t.say("segments.people.removed", name=who.name)


Figure = Literal["health", "max-health", "non-lethal", "level", "attack-bonus", "ac", "speed", Stat, Save, AcSource]
_FIELDS = {"santé": "health", "santé-max": "max-health", "non-létal": "non-lethal", "niveau": "level"}
_FIELDS |= {"bonus-attaque": "attack-bonus", "ca": "ac", "vitesse": "speed"}
_FIELDS |= {key.replace("-", "_"): key for key in ("max-health", "non-lethal", "attack-bonus")}
_GROUPS = {"stats": spellings.STAT, "saves": spellings.SAVE, "defences": spellings.SOURCE}


class Set(Action):
    usage = Usage("set", "fixer", "Correct a figure, with no side effect", "Corriger un chiffre, sans autre effet")
    name: Whom
    field: Annotated[
        Figure,
        Arg("The figure", "Le chiffre", "champ", values=_FIELDS | spellings.STAT | spellings.SAVE | spellings.SOURCE),
    ]
    value: Annotated[
        float, Field(ge=-MOST_HEALTH, le=MOST_HEALTH), Arg("Its new value", "Sa nouvelle valeur", "valeur")
    ]

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        sheet, key = who.model_dump(), self.field.replace("-", "_")
        group = next((name for name, words in _GROUPS.items() if key in words.values()), None)
        holder = sheet[group] if group else sheet
        before = holder.get(key, 10 if group == "stats" else 0)
        holder[key] = value = int(self.value) if self.value.is_integer() else self.value
        try:
            new = Character.model_validate(sheet)
        except ValidationError as error:
            raise Refusal("engine.bad_argument", label=self.field, fault=first_fault(error)[1]) from None
        profile.check_feats(t.state.rules, new)
        new.max_health = max(new.max_health, new.health) if key == "health" else new.max_health
        new.health = min(new.health, new.max_health)
        t.state.characters[t.state.characters.index(who)] = new
        if not able(new):
            end_grapple(t.state, new)
        t.say(
            "segments.people.set",
            name=who.name,
            field=sums.term(key),
            before="—" if before is None else before,
            after=value,
        )
        t.fields.update(name=who.name, field=self.field, value=value)
