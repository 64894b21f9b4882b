"""The `attack` command: it reads the player's options, then `blows.py` rolls the attack."""

from typing import Annotated, get_args

from pydantic import Field

from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks.modifiers import Modifiers
from oracle.games.conspirations.combat import blows, rounds
from oracle.games.conspirations.figures import Count, Positive, WeaponKind
from oracle.games.conspirations.health.body_parts import STRIKING
from oracle.games.conspirations.items import gear, weapons
from oracle.games.conspirations.state import ConspirationsState, GameTurn, Item, Person

Metres = Annotated[
    float | None, Field(ge=0, le=10_000), Flag("The distance of a shot, in metres", "La distance du tir, en mètres")
]
Darkness = Annotated[
    Count | None, Flag("Defence dice from darkness: 1 or 2", "Dés de défense dus à l'obscurité : 1 ou 2", "obscurité")
]
Cover = Annotated[
    Count | None, Flag("Defence dice from cover: 1 or 2", "Dés de défense dus au couvert : 1 ou 2", "couvert")
]


def check_cover_and_darkness(state: ConspirationsState, cover: int | None, darkness: int | None) -> None:
    rules = state.rules
    if (cover or 0) > rules.cover_dice or (darkness or 0) > rules.darkness_dice:
        raise Refusal("conspirations.blows.too_screened", cover=rules.cover_dice, darkness=rules.darkness_dice)


class Attack(Modifiers):
    usage = Usage(
        "attack",
        "attaque",
        "Attack someone, hand to hand or at range",
        "Attaquer, au corps à corps ou à distance",
        acts="attacker",
    )
    attacker: Annotated[Name, Arg("Who attacks", "Qui attaque", "attaquant", "anyone")]
    target: Annotated[Name, Arg("Who is attacked", "Qui est visé", "cible", "anyone")]
    trait: Annotated[
        Name | None, Flag("The attacker's trait; by default the best", "Le trait d'attaque ; par défaut le meilleur")
    ] = None
    defence: Annotated[
        Name | None,
        Flag(
            "The target's trait; by default the best",
            "Le trait de défense ; par défaut le meilleur",
            "défense",
            decides_for="target",
        ),
    ] = None
    use: Annotated[
        Name | None,
        Flag(
            "The weapon: an item, or a kind such as knife",
            "L'arme : un objet, ou un type comme couteau",
            "avec",
            "item",
        ),
    ] = None
    factor: Annotated[Positive | None, Flag("The damage factor", "Le facteur de dégâts", "facteur")] = None
    special: Annotated[
        bool,
        Flag("Trade half the damage for an added effect", "Échanger la moitié des dégâts contre un effet", "spéciale"),
    ] = False
    effect: Annotated[Name | None, Flag("The special attack's effect", "L'effet de l'attaque spéciale", "effet")] = None
    desperate: Annotated[
        bool,
        Flag("The target defends desperately", "La cible se défend désespérément", "désespérée", decides_for="target"),
    ] = False
    defence_bonus: Annotated[
        Count, Flag("The target's bonus dice", "Les dés de bonus de la cible", "bonus-défense", decides_for="target")
    ] = 0
    defence_penalty: Annotated[
        Count, Flag("The target's penalty dice", "Les dés de malus de la cible", "malus-défense", decides_for="target")
    ] = 0
    distance: Metres = None
    cover: Cover = None
    darkness: Darkness = None
    moving: Annotated[bool, Flag("The shooter is moving", "Le tireur se déplace", "en-mouvement")] = False
    target_moving: Annotated[bool, Flag("The target is moving", "La cible se déplace", "cible-mobile")] = False
    dodge: Annotated[
        bool, Flag("The target dodges the shot", "La cible esquive le tir", "esquive", decides_for="target")
    ] = False

    def run(self, t: GameTurn) -> None:
        state = t.state
        attacker, target = state.person(self.attacker), state.person(self.target)
        if attacker is target:
            raise Refusal("conspirations.checks.against_oneself", name=attacker.name)
        rounds.use_action(t, attacker, self.actions)
        if state.fight:
            if (theirs := state.fighter(target)) is None:
                raise Refusal("conspirations.fights.not_fighting", name=target.name)
            if self.desperate and not theirs.desperate:
                rounds.defend_desperately(t, target)
        blow = self._blow(t, attacker, target)
        chosen = traits.named(state, attacker, self.trait) if self.trait else None
        trait = chosen or blows.attack_trait(state, attacker, blow.weapon)
        blows.reserve_for_round(state, attacker, trait, attacking=True)
        bodily = trait.kind != "power"
        hand = self.hand(t, attacker, trait, bodily=bodily, parts=STRIKING if bodily else ())
        t.fields.update(blow.strike(t, hand))
        t.brief.actor, t.brief.outcome = attacker.name, t.fields["outcome"]
        if state.fight:
            t.then(rounds.Proceed())

    def _blow(self, t: GameTurn, attacker: Person, target: Person) -> blows.Blow:
        state, weapon = t.state, self._weapon(t, attacker)
        aimed = self.distance is not None or self.cover or self.darkness or self.moving or self.target_moving
        if (aimed or self.dodge) and not weapons.is_ranged(weapon):
            raise Refusal("conspirations.blows.needs_ranged_weapon")
        check_cover_and_darkness(state, self.cover, self.darkness)
        darkness = (state.fight.darkness if state.fight else 0) if self.darkness is None else self.darkness
        return blows.Blow(
            attacker,
            target,
            weapon,
            factor=self.factor,
            defence=self.defence,
            distance=self.distance,
            screen=darkness + state.rules.moving_dice * (self.moving + self.target_moving),
            cover=self.cover,
            dodge=self.dodge,
            desperate=self.desperate,
            defence_modifier=self.defence_bonus - self.defence_penalty,
            special=self.special or self.effect is not None,
            effect=self.effect,
        )

    def _weapon(self, t: GameTurn, attacker: Person) -> Item | None:
        if self.use is None:
            return None
        if names.match(self.use, [item.name for item in attacker.items]):
            return names.find(self.use, attacker.items)
        if (item := gear.read(self.use)).weapon:
            return item
        kinds = [text.word(f"conspirations.gear.{kind}", t.lang) for kind in get_args(WeaponKind)]
        raise Refusal("core.unknown_name", name=self.use, names=[item.name for item in attacker.items] + kinds)
