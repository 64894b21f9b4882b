"""How the engine fights. It rolls nothing to choose, and plays the same commands that a person would."""

from oracle.core.errors import Refusal
from oracle.games.segments.characters import profile
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import FIST, Aim, Circumstances, aim, range_penalty, two_weapons
from oracle.games.segments.combat.attacks import Attack
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.grapple import Escape
from oracle.games.segments.combat.other_actions import Pass, Wield
from oracle.games.segments.combat.reactions import guards
from oracle.games.segments.figures import dice_of
from oracle.games.segments.health.status import conscious
from oracle.games.segments.map.grid import gap, label
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.movement.moves import Flee, FreeStep, Move
from oracle.games.segments.movement.speed import too_tired_to_move
from oracle.games.segments.state import Character, Fighter, Item, SegmentsState, Square

VANTAGES_TRIED = 300  # on a large map, a shooter with no clear line nearby closes in like anyone else


class Tactics:
    """Flee when beaten; break a hold; strike within reach; shoot within range; close in; or pass."""

    def __init__(self, state: SegmentsState, fighter: Fighter) -> None:
        self.state, self.rules, self.fighter = state, state.rules, fighter
        self.who = who = state.find(fighter.name)
        self.ground = Ground(state) if state.board else None
        self.room, self.cost = turn_order.segments_available(fighter), profile.attack_cost(state.rules, who)
        self.foes = self._foes()
        arms = sorted(profile.weapons(who), key=_mean_damage, reverse=True)
        self.blades = [weapon for weapon in arms if not weapon.range]
        self.bow = next((weapon for weapon in arms if weapon.range), None)

    def best(self) -> FightAction:
        held = self.state.grappling(self.who) is not None
        chosen = self._wrestle() if held else self._flee() or self._fight()
        return chosen or Pass.of(name=self.who.name)

    def attacks(self) -> list[tuple[Character, Aim, Attack]]:
        """For each foe that it can attack from where it stands, the blow and its command."""
        found = []
        for foe in self.foes if self.cost <= self.room else ():
            for weapon in self._arms():
                if (blow := self._aim(foe, weapon)) and self._at_hand(weapon):
                    found.append((foe, blow, self._attack(foe, weapon)))
                    break
        return found

    def can_flee(self) -> bool:
        if self.state.grappling(self.who):
            return False
        if self.ground is None:
            return self.rules.flee_cost <= self.room and not too_tired_to_move(self.who)
        path = self.ground.way_out(self.who)
        return path is not None and (not path or bool(self.ground.within(self.who, path, self.room)))

    def _foes(self) -> list[Character]:
        """The nearest first, then the weakest."""
        others = [each for each in turn_order.current_fight(self.state).fighters if each.side != self.fighter.side]
        foes = [foe for each in others if not each.gone and conscious(foe := self.state.find(each.name))]
        ground = self.ground
        return sorted(foes, key=lambda foe: (ground.gap(self.who, foe) if ground else 0, foe.health_left))

    def _arms(self) -> list[Item | None]:
        """With no map nobody knows the distance, so the weapon in hand comes first."""
        if self.ground is None:
            return [*profile.weapons(self.who), None]
        return [*self.blades, *([self.bow] if self.bow else []), None]

    def _aim(self, foe: Character, weapon: Item | None) -> Aim | None:
        try:
            return aim(self.state, self.who, foe, weapon, Circumstances())
        except Refusal:
            return None

    def _at_hand(self, weapon: Item | None) -> bool:
        return weapon is None or weapon.name == self.who.hand or self.fighter.quick

    def _attack(self, foe: Character, weapon: Item | None, start: Square | None = None) -> Attack:
        other = None
        if weapon and weapon.grip == "light" and not weapon.range and profile.tier(self.rules, self.who):
            other = next((each for each in self.blades if each is not weapon and each.grip == "light"), None)
            if other and two_weapons(self.rules, self.who, weapon, other)[0] + bool(start) > self.room:
                other = None
        return Attack.of(
            attacker=self.who.name,
            target=foe.name,
            use=weapon.name if weapon else FIST,
            off_hand=other.name if other else None,
            from_=label(start) if start else None,
        )

    def _flee(self) -> FightAction | None:
        who = self.who
        beaten = who.health_left <= 0 or (not who.fearless and who.health_left <= self.rules.morale * who.max_health)
        if who.side == "npc" and beaten and self.fighter.falling is None and self.can_flee():
            return Flee.of(name=who.name)
        return None

    def _wrestle(self) -> FightAction | None:
        if not self.blades and "unarmed-combat" not in self.who.feats and self.who.held_by:
            return Escape.of(name=self.who.name) if self.rules.manoeuvre_cost <= self.room else None
        return next((attack for _, _, attack in self.attacks()), None)

    def _fight(self) -> FightAction | None:
        if self.who.has("disarmed") and self.who.hand and self.rules.manoeuvre_cost <= self.room:
            return Wield.of(name=self.who.name, weapon=self.who.hand)
        if self.ground is None:
            return next((attack for _, _, attack in self.attacks()), None)
        ground, who = self.ground, self.who
        near = [foe for foe in self.foes if ground.reaches(who, foe)]
        if near and (self.blades or not self.bow):
            return next((attack for foe, _, attack in self.attacks() if foe is near[0]), None)
        if self.bow and (mark := self._mark(ground, ground.at(who))):
            if self.cost > self.room or not self._at_hand(self.bow):
                return None
            return self._step_back(ground) or self._attack(mark, self.bow)
        return self._close_in(ground)

    def _mark(self, ground: Ground, square: Square) -> Character | None:
        """The nearest foe worth a shot from that square."""
        assert self.bow and self.bow.range
        moved = gap(ground.at(self.who), 1, square, 1)
        for foe in self.foes:
            if (
                range_penalty((ground.gap(self.who, foe) - moved) * ground.scale, self.bow.range)
                > self.rules.longest_shot
            ):
                break  # the foes are sorted by distance, so the others are out of range too
            penalty = range_penalty(ground.gap(self.who, foe, square) * ground.scale, self.bow.range)
            if penalty <= self.rules.longest_shot and ground.cover(self.who, foe, square) != "total":
                return foe
        return None

    def _step_back(self, ground: Ground) -> FightAction | None:
        """A shot would give an opening, and the free step gives none."""
        who, here = self.who, ground.at(self.who)
        watching = guards(self.state, who)

        def exposed(square: Square) -> bool:
            return any(ground.gap(who, foe, square) <= ground.reach(foe) for foe in watching)

        if self.fighter.quick and self.bow is profile.held(who) and exposed(here):
            taken = ground.occupied(who)
            for square, _, _ in ground.grid.links(here, ground.side(who)):
                if square not in taken and not exposed(square) and self._mark(ground, square):
                    return FreeStep.of(name=who.name, square=label(square))
        return None

    def _close_in(self, ground: Ground) -> FightAction | None:
        who, reach = self.who, ground.reach(self.who)

        def prey(square: Square) -> Character | None:
            near = (foe for foe in self.foes if ground.gap(who, foe, square) <= reach)
            return next((foe for foe in near if ground.cover(who, foe, square) != "total"), None)

        path = self.bow and ground.nearest(who, lambda square: bool(self._mark(ground, square)), VANTAGES_TRIED)
        path = path or ground.toward_any(who, self.foes)
        if not path:
            return None
        weapon, end = self.bow or next(iter(self.blades), None), path[-1]
        foe = self._mark(ground, end) if self.bow else prey(end)
        if len(path) == 1 and self.fighter.quick and weapon is profile.held(who):
            return FreeStep.of(name=who.name, square=label(end))
        if foe and self.cost < self.room and self._at_hand(weapon) and ground.within(who, path, 1) == path:
            return self._attack(foe, weapon, end)
        part = ground.within(who, path, self.room)
        return Move.of(name=who.name, squares=[label(part[-1])]) if part else None


def _mean_damage(weapon: Item) -> float:
    dice, extra = dice_of(weapon.damage or "0")
    return sum(count * (sides + 1) / 2 for count, sides in dice) + extra + weapon.bonus
