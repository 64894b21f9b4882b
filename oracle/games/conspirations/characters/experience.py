"""What changes between game sessions: experience, and the players' contributions."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations.characters import cards, sheets
from oracle.games.conspirations.characters.editing import TraitOptions
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.figures import MAX_DICE, Figures
from oracle.games.conspirations.state import Contribution, GameTurn, Person, Trait

Pc = Annotated[Name, Arg("Which PC", "Quel PJ", "pj", "pc")]
_MOST = 1000


def price(rules: Figures, trait: Trait) -> int:
    """The experience dice that raise a trait by one."""
    wanted = trait.dice + 1
    if wanted < 4:
        cost = rules.raise_step
    else:
        cost = rules.raise_to_four if wanted == 4 else rules.raise_to_five + rules.raise_step * (wanted - 5)
    return cost * (rules.main_trait_factor if trait.role == "main" else 1)


def _change(t: GameTurn, pc: Person, dice: int) -> None:
    before, pc.experience = pc.experience, min(_MOST, pc.experience + dice)
    pc.experience_used = max(0, pc.experience_used + min(0, dice))  # spend first the dice already used this session
    if pc.experience != before:
        t.say("conspirations.experience.changed", name=pc.name, before=before, after=pc.experience)


class Award(Action):
    usage = Usage("experience award", "expérience donner", "Give experience dice", "Donner des dés d'expérience")
    pc: Pc
    count: Annotated[int, Field(ge=1, le=_MOST), Arg("How many", "Combien", "nombre")] = 1

    def run(self, t: GameTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        _change(t, pc, self.count)
        t.fields["experience"] = pc.experience


class Spend(TraitOptions):
    usage = Usage(
        "experience spend",
        "expérience dépenser",
        "Spend experience dice to learn or raise a trait",
        "Dépenser des dés d'expérience pour apprendre ou améliorer un trait",
        acts="pc",
    )
    pc: Pc
    trait: Annotated[Name, Arg("The trait", "Le trait", None, "skill", rest=True)]

    def run(self, t: GameTurn) -> None:
        rounds.require_no_fight(t.state)
        pc, rules = names.find(self.pc, t.state.pcs), t.state.rules
        held = names.find(self.trait, pc.traits) if names.match(self.trait, [e.name for e in pc.traits]) else None
        cost = price(rules, held) if held else rules.new_trait_cost
        if held and (self.kind or self.physical or self.fighting):
            raise Refusal("conspirations.experience.keeps_its_kind", trait=held.name)
        if held and held.dice >= MAX_DICE:
            raise Refusal("conspirations.experience.at_its_best", trait=held.name, most=MAX_DICE)
        if cost > pc.experience:
            raise Refusal("conspirations.experience.too_dear", name=pc.name, cost=cost, dice=pc.experience)
        _change(t, pc, -cost)
        with sheets.changing_traits(t, pc):
            if held:
                self.shape(held).dice += 1
                t.say(
                    "conspirations.people.corrected",
                    name=pc.name,
                    field=held.name,
                    before=held.dice - 1,
                    after=held.dice,
                )
            else:
                sheets.append(pc, pc.traits, learnt := self.new_trait(t, self.trait))
                t.say("conspirations.upkeep.gains", name=pc.name, thing=cards.trait_label(learnt, t.lang))
        t.fields.update(cost=cost, experience=pc.experience)


class NextSession(Action):
    usage = Usage(
        "session", "séance", "End this game session and open the next", "Clore la séance et ouvrir la suivante"
    )

    def run(self, t: GameTurn) -> None:
        t.state.session += 1
        t.say("conspirations.experience.session", number=t.state.session)
        for pc in t.state.pcs:
            pc.experience_used = 0
            _change(t, pc, t.state.rules.session_experience)
            if pc.contribution:
                _review(t, pc, pc.contribution)
        t.fields["session"] = t.state.session


def _review(t: GameTurn, pc: Person, pledge: Contribution) -> None:
    pledge.missed, pledge.done = 0 if pledge.done else pledge.missed + 1, False
    granted = [each.name for each in pc.traits if each.role == "contribution"]
    left = t.state.rules.missed_contributions - pledge.missed
    if left <= 0:
        with sheets.changing_traits(t, pc):
            pc.traits = [each for each in pc.traits if each.role != "contribution"]
            pc.contribution = None
            t.say("conspirations.experience.forfeits", name=pc.name, pledge=pledge.name, trait=granted)
    elif pledge.missed:
        t.say("conspirations.experience.missed", name=pc.name, pledge=pledge.name, trait=granted, left=left)


class Pledge(TraitOptions):
    usage = Usage(
        "contribution pledge",
        "contribution promettre",
        "Promise to do something each session, and gain a trait",
        "Promettre une contribution à chaque séance, et gagner un trait",
        acts="pc",
    )
    pc: Pc
    what: Annotated[Name, Arg("A diary, drawings, maps…", "Un journal, des dessins, des plans…", "quoi", rest=True)]
    trait: Annotated[Name, Flag("The side trait that it grants", "Le trait annexe qu'elle accorde")]

    def run(self, t: GameTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        if pc.contribution:
            raise Refusal("conspirations.experience.only_one", name=pc.name, pledge=pc.contribution.name)
        names.require_free(self.trait, pc.traits)
        trait = self.new_trait(t, self.trait)
        trait.role, pc.contribution = "contribution", Contribution(name=self.what)
        with sheets.changing_traits(t, pc):
            sheets.append(pc, pc.traits, trait)
            t.say(
                "conspirations.experience.pledges",
                name=pc.name,
                pledge=self.what,
                trait=cards.trait_label(trait, t.lang),
            )


class Done(Action):
    usage = Usage(
        "contribution done",
        "contribution faite",
        "Record that this session's contribution was made",
        "Noter que la contribution de la séance est faite",
    )
    pc: Pc

    def run(self, t: GameTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        if pc.contribution is None:
            raise Refusal("conspirations.experience.no_pledge", name=pc.name)
        pc.contribution.done = True
        t.say("conspirations.experience.done", name=pc.name, pledge=pc.contribution.name)
