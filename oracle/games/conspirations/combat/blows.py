"""Rolling one attack against one defence, hand to hand or at range, and applying the result."""

from dataclasses import dataclass

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks import catastrophe
from oracle.games.conspirations.checks.dice import Handful, chance, margin_of, odds_field, percent, throw
from oracle.games.conspirations.checks.modifiers import handful_of, pay_for_power
from oracle.games.conspirations.combat.damage import work_out
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.health.body_parts import PARRYING
from oracle.games.conspirations.items import weapons
from oracle.games.conspirations.state import ConspirationsState, GameTurn, Item, Person, Trait


def attack_trait(state: ConspirationsState, person: Person, weapon: Item | None) -> Trait:
    fighter = state.fighter(person)
    found = traits.for_attack(person, ranged=weapons.is_ranged(weapon), barred=fighter.defended_with if fighter else ())
    return traits.or_untrained(state, found)


def reserve_for_round(state: ConspirationsState, person: Person, trait: Trait, *, attacking: bool) -> None:
    """Note that a trait attacked, or defended, this round. Only a fighting trait may do both in one round."""
    fighter = state.fighter(person)
    if fighter is None or traits.made_for_fighting(trait) or trait not in person.traits:
        return
    this, other = (fighter.attacked_with, fighter.defended_with)[:: 1 if attacking else -1]
    if trait.name in other:
        raise Refusal("conspirations.blows.attack_or_defence", name=person.name, trait=trait.name)
    if trait.name not in this:
        this.append(trait.name)


@dataclass
class Blow:
    attacker: Person
    target: Person
    weapon: Item | None = None
    factor: int | None = None
    defence: str | None = None  # the trait that the target defends with, if the command names one
    distance: float | None = None
    screen: int = 0  # dice that darkness and movement give against a shot
    cover: int | None = None
    dodge: bool = False
    desperate: bool = False
    defence_modifier: int = 0
    special: bool = False
    effect: str | None = None

    def strike(self, t: GameTurn, hand: Handful) -> dict[str, object]:
        """Roll the attack and the defence, then apply the result. Returns the attack's JSON fields."""
        rules, guard = t.state.rules, self._guard(t, str(hand.label))
        share = chance(rules, hand, guard or 0)
        t.say(
            "conspirations.blows.attacks_with" if self.weapon else "conspirations.blows.attacks",
            name=self.attacker.name,
            target=self.target.name,
            weapon=self.weapon.name if self.weapon else "",
            hand=hand.phrase(),
            guard=guard.phrase() if guard else Phrase("conspirations.blows.defenceless"),
            odds=percent(share),
        )
        attack = throw(t, hand, f"attack {self.attacker.name}")
        defence = throw(t, guard, f"defence {self.target.name}") if guard else None
        parried, disaster = defence.total if defence else 0, attack.catastrophe(rules)
        own_defence = defence if guard and guard.roller else None  # the range dice alone are nobody's roll
        blundered = own_defence is not None and own_defence.catastrophe(rules)
        margin = margin_of(rules, attack, parried, opponent_fails=blundered)
        hit = margin > 0
        t.say(
            "conspirations.blows.thrown",
            faces=attack.faces,
            dice=attack.shown,
            total=attack.total,
            theirs=f"{defence.shown} → {parried}" if defence else "0",
            outcome=Phrase("conspirations.blows.hit" if hit else "conspirations.blows.miss"),
        )
        damage = self._damage(t, margin) if hit else 0
        self._land(t, damage, hit=hit)
        if perfect := hit and attack.perfect(rules):
            t.say("conspirations.checks.perfect_six")
            catastrophe.unbalance(t, self.target)
        if not hit and own_defence and own_defence.perfect(rules):
            t.say("conspirations.blows.perfect_defence", name=self.target.name)
            if not disaster:
                catastrophe.unbalance(t, self.attacker)
        for failed, person, foe in ((disaster, self.attacker, self.target), (blundered, self.target, self.attacker)):
            if failed:
                t.say("conspirations.checks.catastrophe", name=person.name)
                catastrophe.suffer(t, person, foe)
        return {
            "total": attack.total,
            "defence": parried,
            "outcome": "success" if hit else "failure",
            "damage": damage,
            "odds": odds_field(share),
            "catastrophe": disaster,
            "defence_catastrophe": blundered,
            "perfect_six": perfect,
        }

    def _guard(self, t: GameTurn, against: str) -> Handful | None:
        able = t.state.acting_health(self.target) > 0 and self.target.psyche > 0
        if weapons.is_ranged(self.weapon):
            guard = self._against_a_shot(t, able=able)
        elif able:
            trait = self._defence_trait(t, against)
            reserve_for_round(t.state, self.target, trait, attacking=False)
            guard = handful_of(t.state, self.target, trait, bodily=True, parts=PARRYING)
            pay_for_power(t, self.target, trait)
        else:
            return None
        guard.add("bonus" if self.defence_modifier > 0 else "penalty", self.defence_modifier)
        fighter = t.state.fighter(self.target)
        if able and (self.desperate or (fighter and fighter.desperate)):
            guard.dice += t.state.rules.desperate_dice
            guard.label = Phrase("conspirations.blows.desperate", label=guard.label)
        if isinstance(guard.label, Phrase) and guard.label.key != "conspirations.blows.range":
            guard.label = Phrase("conspirations.blows.summed", label=guard.label)
        return guard

    def _defence_trait(self, t: GameTurn, against: str) -> Trait:
        if self.defence:
            return traits.named(t.state, self.target, self.defence)
        fighter = t.state.fighter(self.target)
        barred = list(fighter.attacked_with) if fighter else []
        if fighter and fighter.left:  # do not use up the trait that their own attack will need
            barred.append(attack_trait(t.state, self.target, weapons.best_weapon(t.state, self.target)).name)
        return traits.or_untrained(t.state, traits.for_defence(self.target, against, barred))

    def _range_dice(self, t: GameTurn) -> int:
        assert self.weapon
        rules = t.state.rules
        distance = t.state.fight.distance if self.distance is None and t.state.fight else self.distance
        if (dice := weapons.range_dice(rules, self.weapon, distance)) is None:
            limit = rules.ranges[weapons.REACHES[self.weapon.weapon]][-1]
            raise Refusal("conspirations.blows.out_of_range", weapon=self.weapon.name, metres=limit)
        return dice

    def _against_a_shot(self, t: GameTurn, *, able: bool) -> Handful:
        state, fighter, ranged = t.state, t.state.fighter(self.target), self._range_dice(t)
        cover = (fighter.cover if fighter else 0) if self.cover is None else self.cover
        key = "conspirations.blows.screened" if cover + self.screen else "conspirations.blows.range"
        guard = Handful(Phrase(key, range=ranged, screen=cover + self.screen), ranged + cover + self.screen)
        allowed = state.rules.dodge_bullets or not weapons.fires_bullets(self.weapon)
        if (self.dodge or self.defence) and not allowed:
            raise Refusal("conspirations.blows.no_dodging_bullets")
        if able and allowed and (self.dodge or self.defence or fighter):
            agile = traits.named(state, self.target, self.defence) if self.defence else traits.for_dodging(self.target)
            nimble = handful_of(state, self.target, traits.or_untrained(state, agile), bodily=True, parts=PARRYING)
            guard.roller = self.target
            guard.add("dodge", nimble.dice)
            guard.modifiers += nimble.modifiers
            guard.add("dodge", -min(0, guard.net))  # penalties can cancel a dodge, but never weaken the defence
        return guard

    def _damage(self, t: GameTurn, margin: int) -> int:
        return work_out(
            t,
            margin,
            self.factor or weapons.factor_of(t.state.rules, self.weapon),
            spread=self._range_dice(t) if self.weapon and self.weapon.weapon == "shotgun" else None,
            armour=self.target.armour,
            bullet=weapons.fires_bullets(self.weapon),
            special=self.special,
        )

    def _land(self, t: GameTurn, damage: int, *, hit: bool) -> None:
        mine, theirs, standing = t.state.fighter(self.attacker), t.state.fighter(self.target), self.target.health > 0
        if (
            damage
            and mine
            and theirs
            and theirs.left
            and theirs.before is None
            and mine.initiative == theirs.initiative
        ):
            theirs.before = self.target.health
        wounds.wound(t, self.target, damage)
        felled = standing and self.target.health <= 0
        how = "fells" if felled else "hits" if damage else "glances" if hit else "misses"
        if how in ("hits", "misses") and weapons.is_ranged(self.weapon):
            how += "_afar"
        who = "foe" if self.attacker.side == "npc" and self.target.side == "pc" else self.attacker.side
        key = (
            f"conspirations.prose.{who}_{how}"
            if who != "npc"
            else f"conspirations.prose.npc_{'hits' if damage else 'misses'}"
        )
        t.tell(key, name=self.attacker.name, target=self.target.name)
        if hit and self.special:
            if self.effect:
                t.say("conspirations.blows.effect", effect=self.effect)
            elif not catastrophe.unbalance(t, self.target):
                t.say("conspirations.blows.some_effect")
