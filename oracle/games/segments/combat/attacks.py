"""The `attack` and `finish` commands. They check and pay for the attack; blows.py rolls it."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Faces, Flag, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks.commands import Bonus, Penalty
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import (
    FIST,
    Aim,
    Circumstances,
    aim,
    distance_and_cover,
    two_weapons,
    weapon_named,
)
from oracle.games.segments.combat.blows import Finish, Strike
from oracle.games.segments.combat.reactions import provoke
from oracle.games.segments.figures import Cover
from oracle.games.segments.health.status import defenceless, status_of
from oracle.games.segments.items.copies import copy_of
from oracle.games.segments.movement.walk_and_act import WalkAndAct
from oracle.games.segments.spellings import Target, Who
from oracle.games.segments.state import Character, Item, SegmentsState, SegmentsTurn

Use = Annotated[
    Name | None,
    Flag("The weapon, or fist; by default, the one in hand", "L'arme, ou poing ; sinon, celle en main", "avec", "item"),
]


class Attack(WalkAndAct):
    first_flags = ("use", "off_hand")
    usage = Usage("attack", "attaque", "Strike or shoot", "Frapper ou tirer", acts="attacker")
    attacker: Who
    target: Target
    use: Use = None
    off_hand: Annotated[
        Name | None,
        Flag(
            "A second weapon, to strike with both", "Une seconde arme, pour frapper des deux mains", "seconde", "item"
        ),
    ] = None
    distance: Annotated[
        float | None,
        Field(ge=0, le=1_000_000),
        Flag("The distance in metres, when there is no map", "La distance en mètres, quand il n'y a pas de carte"),
    ] = None
    cover: Annotated[
        Cover | None,
        Flag(
            "The target's cover, with no map",
            "La couverture de la cible, sans carte",
            "couverture",
            values=spellings.COVER,
        ),
    ] = None
    touch: Annotated[
        bool, Flag("A touch attack, which ignores armour", "Une attaque de contact, qui ignore l'armure", "contact")
    ] = False
    flat_footed: Annotated[bool, Flag("The target is flat-footed", "La cible est prise au dépourvu", "dépourvu")] = (
        False
    )
    non_lethal: Annotated[bool, Flag("Strike to stun", "Frapper pour assommer", "non-létal")] = False
    reaction: Annotated[
        bool,
        Flag(
            "An attack of opportunity that the GM grants",
            "Une attaque d'opportunité accordée par le meneur",
            "réaction",
        ),
    ] = False
    bonus: Bonus = 0
    penalty: Penalty = 0
    dice: Faces = []

    def foresee(self, state: SegmentsState) -> Aim:
        """Work out the first blow without rolling it."""
        who, target = state.find(self.attacker), state.find(self.target)
        return aim(state, who, target, weapon_named(who, self.use), self._manner(), self.start(state, who, target))

    def perform(self, t: SegmentsTurn) -> None:
        state = t.state
        who, target = state.find(self.attacker), state.find(self.target)
        weapon = weapon_named(who, self.use)
        cost, hands = profile.attack_cost(state.rules, who), [weapon]
        if self.off_hand:
            other = weapon_named(who, self.off_hand)
            if weapon and other is weapon:  # "a dagger in each hand"
                other = copy_of(who, weapon) or other
            cost, blows = two_weapons(state.rules, who, weapon, other)
            hands = [weapon, other, *[weapon] * (blows - 2)]
        if self.reaction:
            when = self._react(t, who, weapon)
        else:
            turn_order.require_turn(state, who, cost)
            self.foresee(state)
            draw(t, who, weapon)
            when = self.walk_and_pay(t, who, target, cost)
            if weapon and weapon.range:
                provoke(t, who)
        t.then(
            Strike(
                attacker=who.name,
                target=target.name,
                weapons=[each.name if each else FIST for each in hands],
                manner=self._manner(),
                when=when,
                asked=not (state.fight and state.fight.automatic),
            )
        )

    def _react(self, t: SegmentsTurn, who: Character, weapon: Item | None) -> str:
        if self.off_hand or self.from_ or self.walk or (weapon and (weapon.range or weapon.name != who.hand)):
            raise Refusal("segments.time.plain_reaction")
        self.foresee(t.state)
        turn_order.current_fight(t.state).moment = None
        return t.word("core.verbatim", text=turn_order.take_reaction(t, who, "opportunity"))

    def _manner(self) -> Circumstances:
        return Circumstances(
            distance=self.distance,
            cover=self.cover,
            touch=self.touch,
            flat_footed=self.flat_footed,
            non_lethal=self.non_lethal,
            bonus=self.bonus - self.penalty,
        )


class CoupDeGrace(WalkAndAct):
    usage = Usage(
        "finish",
        "achever",
        "Deal a defenceless foe the coup de grâce",
        "Porter le coup de grâce à qui est sans défense",
        acts="attacker",
    )
    attacker: Who
    target: Target
    use: Use = None
    dice: Faces = []

    def perform(self, t: SegmentsTurn) -> None:
        state = t.state
        who, target = state.find(self.attacker), state.find(self.target)
        weapon, cost = weapon_named(who, self.use), profile.attack_cost(state.rules, who)
        turn_order.require_turn(state, who, cost)
        if status_of(state.rules, target) == "dead":
            raise Refusal("segments.care.beyond_help", name=target.name)
        if not defenceless(state.rules, target):
            raise Refusal("segments.blows.not_defenceless", target=target.name)
        distance_and_cover(state, who, target, None, Circumstances(), self.start(state, who, target))
        if aim(state, who, target, weapon, Circumstances(distance=0, cover="none")).non_lethal:
            raise Refusal("segments.blows.cannot_kill")
        draw(t, who, weapon)
        when = self.walk_and_pay(t, who, target, cost)
        provoke(t, who)
        t.then(Finish(attacker=who.name, target=target.name, weapon=weapon.name if weapon else FIST, when=when))


def draw(t: SegmentsTurn, who: Character, weapon: Item | None) -> None:
    """Take the weapon in hand if it is not there already, which uses the quick action before the attack."""
    if weapon and weapon.name != who.hand:
        turn_order.take_quick(t.state, who)
        who.hand = weapon.name
        if t.state.fight:
            t.say("segments.time.wields", when="", name=who.name, weapon=weapon.name)
