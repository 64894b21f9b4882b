"""Group efforts: four ways for several characters to make one roll."""

from fractions import Fraction
from math import prod
from typing import Annotated, Literal

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Faces, Flag, Usage
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks.check import Aftermath, Difficulty, ToBeat, judge, note_catastrophe
from oracle.games.conspirations.checks.dice import (
    Handful,
    Throw,
    chance,
    chance_of,
    odds_field,
    percent,
    throw_for,
    together,
)
from oracle.games.conspirations.checks.modifiers import handful_of, pay_for_power, require_fit
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.figures import MAX_DICE, Count, Figures
from oracle.games.conspirations.health import body_parts
from oracle.games.conspirations.state import GameTurn, Person
from oracle.notation import odds
from oracle.notation.odds import Distribution
from oracle.story.attempts import settle

Member = tuple[Person, Handful]
_WAYS = {"somme": "sum", "meilleurs": "best", "hasard": "random", "pire": "worst"}


class Group(Difficulty):
    usage = Usage("group", "groupe", "Several characters make one roll", "Un seul jet pour plusieurs personnages")
    way: Annotated[
        Literal["sum", "best", "random", "worst"],
        Arg("How their rolls are combined", "La façon de combiner leurs jets", "manière", values=_WAYS),
    ]
    members: Annotated[
        list[Name], Field(min_length=2, max_length=12), Arg("NAME or NAME=TRAIT", "NOM ou NOM=TRAIT", "membres", "pc")
    ]
    trait: Annotated[
        Name | None,
        Flag("The trait for members given without one", "Le trait des membres donnés sans trait", None, "skill"),
    ] = None
    bonus: Annotated[Count, Flag("Bonus dice, for each", "Dés de bonus, pour chacun")] = 0
    penalty: Annotated[Count, Flag("Penalty dice, for each", "Dés de malus, pour chacun", "malus")] = 0
    dice: Faces = []

    def run(self, t: GameTurn) -> None:
        rounds.require_no_fight(t.state)
        members, bar = [self._member(t, typed) for typed in self.members], self.bar(t)
        names = [person.name for person, _ in members]
        if len(set(names)) < len(names):
            raise Refusal("conspirations.groups.twice")
        if self.way == "best":
            members = [_pooled(members)]
        likely = self._chance(t.state.rules, [hand for _, hand in members], bar)
        way = Phrase(f"conspirations.groups.{self.way}")
        t.say("conspirations.groups.attempts", names=names, way=way, bar=bar.label, odds=percent(likely))
        if self.way == "random":
            members = [t.dice.pick(members, "member")]
        throws = [(throw_for(t, person, hand), person) for person, hand in members]
        thrown, person = min(throws, key=lambda each: (not each[0].catastrophe(t.state.rules), each[0].total))
        if self.way == "sum":
            thrown = Throw([face for each, _ in throws for face in each.faces])
        margin = judge(t, person, thrown, bar)
        t.fields["odds"] = odds_field(likely)
        note_catastrophe(t, person)
        settle(t, Aftermath(), person.name, "success" if margin else "failure", None)

    def _member(self, t: GameTurn, typed: str) -> Member:
        name, _, own = typed.partition("=")
        person = t.state.person(name)
        require_fit(t.state, person)
        trait = traits.named(t.state, person, own or self.trait or "untrained")
        hand = handful_of(t.state, person, trait, parts=body_parts.used_by(trait))
        hand.add("bonus", self.bonus)
        hand.add("penalty", -self.penalty)
        pay_for_power(t, person, trait)
        return person, hand

    def _chance(self, rules: Figures, hands: list[Handful], bar: ToBeat) -> Fraction:
        if self.way in ("best", "random"):
            return sum((chance(rules, hand, bar.total_or_dice) for hand in hands), Fraction()) / len(hands)
        heights = (
            odds.constant(bar.total_or_dice) if isinstance(bar.total_or_dice, int) else bar.total_or_dice.totals(rules)
        )
        if self.way == "sum":
            return chance_of(together(rules, hands), heights, sum(hand.dice for hand in hands) * rules.catastrophe)
        return _all_beat(rules, hands, heights)


def _pooled(members: list[Member]) -> Member:
    """To keep the best of everyone's dice, the member with most dice rolls, and the others' count as bonus dice."""
    leader, lead = max(members, key=lambda member: member[1].dice)
    extra = sum(hand.dice + hand.net for _, hand in members if hand is not lead)
    if extra + lead.net > 2 * MAX_DICE:
        raise Refusal("conspirations.fights.too_many_dice")
    lead.add("helpers", max(0, extra))
    return leader, lead


def _all_beat(rules: Figures, hands: list[Handful], heights: Distribution) -> Fraction:
    beaten = (p * prod(chance(rules, hand, height) for hand in hands) for height, p in heights.chances().items())
    return sum(beaten, Fraction())
