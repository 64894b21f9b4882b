"""The bonus and penalty dice of a character's roll, and the psyche or experience that the roll spends."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Faces, Flag
from oracle.games.conspirations.characters import hidden, traits
from oracle.games.conspirations.checks.dice import Handful
from oracle.games.conspirations.figures import Count, Part
from oracle.games.conspirations.health import psyche, wounds
from oracle.games.conspirations.health.body_parts import PART_NAMES
from oracle.games.conspirations.state import ConspirationsState, Few, GameTurn, Person, Trait


def handful_of(
    state: ConspirationsState, person: Person, trait: Trait, *, bodily: bool = False, parts: Collection[Part] = ()
) -> Handful:
    """A trait's dice, with the penalties for the character's wounds, armour and situation in the fight."""
    rules, hand = state.rules, Handful(trait.name, trait.dice, roller=person)
    hand.add("wounded", -rules.wounded_penalty * (2 * state.acting_health(person) <= person.max_health))
    hand.add("shaken", -rules.shaken_penalty * (2 * person.psyche <= person.max_psyche))
    hand.add("exposed", -rules.flaw_penalty * sum(flaw.exposed for flaw in person.flaws))
    if person.armour and (bodily or trait.physical):
        hand.add("armour", -rules.armours[person.armour].penalty)
    fighter = state.fighter(person)
    if fighter is None or fighter.before is None:
        hand.add("hurt_part", -rules.part_penalty * len(wounds.hurt_parts(person) & set(parts)))
    if fighter:
        hand.add("actions", -rules.action_penalty * (fighter.actions - 1))
        hand.add("off_balance", -rules.off_balance_penalty * fighter.off_balance)
        fighter.off_balance = False
    return hand


def require_fit(state: ConspirationsState, person: Person) -> None:
    if state.acting_health(person) <= 0:
        raise Refusal("conspirations.health.cannot_act", name=person.name)
    if person.psyche <= 0:
        raise Refusal("conspirations.health.broken", name=person.name)


def pay_for_power(t: GameTurn, person: Person, trait: Trait, *, push: bool = False) -> None:
    """Take the psyche that a power costs, whether or not it works. Other traits cost nothing."""
    if trait.kind != "power":
        if push:
            raise Refusal("conspirations.checks.push_needs_power", trait=trait.name)
        return
    cost = t.state.rules.push_cost if push else t.state.rules.power_cost
    if cost > person.psyche:
        raise Refusal("conspirations.checks.no_psyche", name=person.name, cost=cost, psyche=person.psyche)
    psyche.drain(t, person, cost)
    hidden.show(person, trait)


class Modifiers(Action):
    """The options shared by every command in which a character rolls."""

    first_flags = ("trait", "difficulty", "use")

    bonus: Annotated[Count, Flag("Bonus dice", "Dés de bonus")] = 0
    penalty: Annotated[Count, Flag("Penalty dice", "Dés de malus", "malus")] = 0
    prepared: Annotated[bool, Flag("A prepared action: a bonus die", "Action préparée : un dé de bonus", "préparé")] = (
        False
    )
    tangent: Annotated[
        Few[Name], Flag("Another trait that helps: a bonus die", "Un autre trait qui aide : un dé de bonus")
    ] = []
    flaw: Annotated[bool, Flag("A flaw hampers: a penalty die", "Un défaut gêne : un dé de malus", "défaut")] = False
    part: Annotated[
        Few[Part],
        Flag("A body part that the action uses", "Une partie du corps sollicitée", "partie", values=PART_NAMES),
    ] = []
    experience: Annotated[
        Count, Flag("Experience dice to use as bonus dice", "Dés d'expérience joués en bonus", "expérience")
    ] = 0
    actions: Annotated[
        int | None, Field(ge=1, le=10), Flag("Actions in this round, in all", "Nombre total d'actions du round")
    ] = None
    push: Annotated[bool, Flag("Push a power: twice the dice", "Forcer un pouvoir : dés doublés", "forcer")] = False
    dice: Faces = []

    def hand(
        self, t: GameTurn, person: Person, trait: Trait, *, bodily: bool = False, parts: Collection[Part] = ()
    ) -> Handful:
        """The dice for this roll. Experience and psyche are spent here."""
        rules = t.state.rules
        require_fit(t.state, person)
        hand = handful_of(t.state, person, trait, bodily=bodily, parts={*parts, *self.part})
        hand.add("bonus", self.bonus)
        hand.add("prepared", rules.advantage_dice * self.prepared)
        hand.add("tangent", rules.advantage_dice * self._tangents(person, trait))
        hand.add("experience", self._experience(t, person))
        hand.add("pushed", trait.dice * self.push)
        hand.add("penalty", -self.penalty)
        if self.flaw and not person.flaws:
            raise Refusal("conspirations.checks.no_flaw", name=person.name)
        hand.add("flaw", -rules.flaw_penalty * self.flaw)
        if self.actions and not t.state.fighter(person):
            hand.add("actions", -rules.action_penalty * (self.actions - 1))
        pay_for_power(t, person, trait, push=self.push)
        return hand

    def _tangents(self, person: Person, trait: Trait) -> int:
        helping = {traits.on_sheet(person, name).name for name in self.tangent}
        if trait.name in helping:
            raise Refusal("conspirations.checks.own_tangent", trait=trait.name)
        return len(helping)

    def _experience(self, t: GameTurn, person: Person) -> int:
        left = max(0, person.experience - person.experience_used)
        if self.experience > left:
            raise Refusal("conspirations.checks.no_experience", name=person.name, left=left)
        if self.experience:
            person.experience_used += self.experience
            t.say("conspirations.checks.experience_used", name=person.name, before=left, after=left - self.experience)
        return self.experience
