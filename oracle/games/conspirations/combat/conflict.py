"""The commands of a fight other than `attack`: starting, joining and ending it, defending, cover and fleeing."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.audience import character
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks import catastrophe
from oracle.games.conspirations.checks.check import ToBeat, contest
from oracle.games.conspirations.checks.dice import (
    Handful,
    Throw,
    failing_at,
    margin_of,
    odds_field,
    percent,
    throw_for,
    together,
)
from oracle.games.conspirations.checks.modifiers import Modifiers, handful_of, require_fit
from oracle.games.conspirations.combat import blows, rounds
from oracle.games.conspirations.combat.attack import Cover, Darkness, Metres, check_cover_and_darkness
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.health.body_parts import PARTS_USED, STRIKING
from oracle.games.conspirations.items import weapons
from oracle.games.conspirations.state import ConspirationsState, Few, GameTurn, Person
from oracle.notation import odds

Foes = Annotated[Few[Name], Arg("The opponents", "Les adversaires", "pnj", "npc")]
Who = Annotated[Name, Arg("Who", "Qui", "nom", "anyone", rest=True)]


def _foes(t: GameTurn, typed: list[str]) -> list[Person]:
    return list({(foe := names.find(name, t.state.npcs)).name: foe for name in typed}.values())


class Start(Action):
    usage = Usage(
        "conflict start", "conflit commencer", "Roll initiative and fight", "Lancer l'initiative et combattre"
    )
    npcs: Annotated[Foes, Field(min_length=1)]
    distance: Metres = None
    cover: Cover = None
    darkness: Darkness = None
    simultaneous: Annotated[
        bool, Flag("No initiative: all act at once", "Sans initiative : tous agissent à la fois", "simultané")
    ] = False
    dice: Faces = []

    def run(self, t: GameTurn) -> None:
        check_cover_and_darkness(t.state, self.cover, self.darkness)
        rounds.begin(
            t,
            _foes(t, self.npcs),
            distance=self.distance,
            darkness=self.darkness or 0,
            cover=self.cover or 0,
            simultaneous=self.simultaneous,
        )


class Join(Action):
    usage = Usage("conflict join", "conflit rejoindre", "Enter the fight under way", "Entrer dans le combat en cours")
    name: Who
    dice: Faces = []

    def run(self, t: GameTurn) -> None:
        fight, person = rounds.running(t.state), t.state.person(self.name)
        require_fit(t.state, person)
        if t.state.fighter(person):
            raise Refusal("conspirations.fights.already_in", name=person.name)
        fighter = next((each for each in fight.fighters if each.name == person.name), None)
        if fighter is None:
            fighter = rounds.enlist(t, person, simultaneous=not fight.at)
            fight.fighters = sorted([*fight.fighters, fighter], key=lambda each: -each.initiative)
        fighter.fled = False
        t.say("conspirations.fights.joins", name=person.name, initiative=fighter.initiative)
        t.then(rounds.Proceed())


class Next(Action):
    usage = Usage(
        "conflict next", "conflit suivant", "Pass the current fighter's turn", "Passer le tour en cours", players=True
    )

    def actors(self, state: ConspirationsState, audience: str) -> list[str]:
        """When several are up at once, a player passes their own turn."""
        due = [person.name for person in rounds.up(state)]
        return [name for name in due if character(name) == audience] or due[:1]

    def run(self, t: GameTurn) -> None:
        for person in map(t.state.person, self.actors(t.state, t.audience)):
            fighter = t.state.fighter(person)
            assert fighter
            fighter.left = 0
            t.say("conspirations.fights.passes", name=person.name)
        t.then(rounds.Proceed())


class End(Action):
    usage = Usage("conflict end", "conflit terminer", "End the fight", "Mettre fin au combat")

    def run(self, t: GameTurn) -> None:
        rounds.end(t)


class Gestalt(Action):
    usage = Usage(
        "conflict gestalt", "conflit gestalt", "Settle a fight in one roll", "Régler un combat en un seul jet"
    )
    npcs: Foes = []
    dice: Faces = []

    def run(self, t: GameTurn) -> None:
        state = t.state
        if not state.rules.gestalt:
            raise Refusal("conspirations.fights.gestalt_is_off")
        if self.npcs:
            rounds.begin(t, _foes(t, self.npcs), simultaneous=True)
            t.queued.pop()  # there are no rounds to play
        sides = [rounds.standing(state, "pc"), rounds.standing(state, "npc")]
        if not all(sides):
            rounds.end(t)
            return
        ours, theirs = self._throws(t, sides)
        blunders = [thrown.catastrophe(state.rules) for thrown in (ours, theirs)]
        won_by = margin_of(state.rules, ours, theirs.total, opponent_fails=blunders[1])
        lost_by = margin_of(state.rules, theirs, ours.total, opponent_fails=blunders[0])
        t.fields.update(total=ours.total, defence=theirs.total, outcome="success" if won_by else "failure")
        t.say("conspirations.fights.gestalt", ours=ours.total, theirs=theirs.total)
        if t.solo:  # there is no GM to interpret the margin
            for person in sides[won_by > 0]:
                wounds.wound(t, person, won_by or lost_by)
        for side, blundered in zip(sides, blunders, strict=True):
            if blundered:
                t.say("conspirations.fights.gestalt_catastrophe", names=[person.name for person in side])
        if blunders[0]:
            t.then(*(catastrophe.Disaster(pc=person.name, foe=sides[1][0].name) for person in sides[0]))
        rounds.end(t, won=won_by > 0 if won_by or lost_by else None)

    def _throws(self, t: GameTurn, sides: list[list[Person]]) -> list[Throw]:
        """Show the odds, then roll for everyone. Returns all the dice of each side."""
        rules = t.state.rules
        hands = [[(person, self._hand(t, person)) for person in side] for side in sides]
        totals = [
            failing_at(together(rules, [hand for _, hand in side]), rules.catastrophe * sum(h.dice for _, h in side))
            for side in hands
        ]
        likely = odds.beats(*totals)
        t.say("conspirations.fights.gestalt_odds", odds=percent(likely))
        t.fields["odds"] = odds_field(likely)
        return [Throw([face for person, hand in side for face in throw_for(t, person, hand).faces]) for side in hands]

    @staticmethod
    def _hand(t: GameTurn, person: Person) -> Handful:
        trait = blows.attack_trait(t.state, person, weapons.best_weapon(t.state, person))
        return handful_of(t.state, person, trait, bodily=True, parts=STRIKING)


class Defend(Action):
    usage = Usage(
        "defend",
        "défendre",
        "Give up this round's attack for one more defence die",
        "Renoncer à attaquer ce round, pour un dé de défense de plus",
        acts="name",
    )
    name: Who

    def run(self, t: GameTurn) -> None:
        rounds.running(t.state)
        rounds.defend_desperately(t, t.state.person(self.name))
        t.then(rounds.Proceed())


class TakeCover(Action):
    usage = Usage(
        "cover", "couvert", "Spend an action to take cover", "Se mettre à couvert, en une action", acts="name"
    )
    name: Who

    def run(self, t: GameTurn) -> None:
        rounds.running(t.state)
        person = t.state.person(self.name)
        rounds.use_action(t, person)
        fighter = t.state.fighter(person)
        assert fighter
        fighter.cover = t.state.rules.cover_dice
        t.say("conspirations.fights.takes_cover", name=person.name, dice=fighter.cover)
        t.then(rounds.Proceed())


class Flee(Modifiers):
    usage = Usage(
        "flee",
        "fuir",
        "Try to escape from a fight, with an opposed roll",
        "Tenter de fuir le combat, par un jet d'opposition",
        acts="name",
    )
    name: Who
    trait: Annotated[
        Name | None,
        Flag(
            "The trait; by default the best for agility", "Le trait ; par défaut le meilleur en agilité", None, "skill"
        ),
    ] = None

    def run(self, t: GameTurn) -> None:
        state = t.state
        rounds.running(state)
        person = state.person(self.name)
        rounds.use_action(t, person, self.actions)
        trait = (
            traits.named(state, person, self.trait) if self.trait else traits.suited(state, person, "agility", "foot")
        )
        hand = self.hand(t, person, trait, bodily=True, parts=PARTS_USED["agility"])
        pursuers = [(foe, traits.suited(state, foe, "agility", "foot")) for foe in rounds.targets(state, person)]
        bar = ToBeat(0, 0)
        if pursuers:
            foe, theirs = max(pursuers, key=lambda each: each[1].dice)
            bar = ToBeat.rolled_by(foe, handful_of(state, foe, theirs, bodily=True, parts=PARTS_USED["agility"]))
        fighter = state.fighter(person)
        assert fighter
        fighter.fled = contest(t, person, hand, bar) > 0
        t.say("conspirations.fights.flees" if fighter.fled else "conspirations.fights.cornered", name=person.name)
        if t.fields["catastrophe"]:
            catastrophe.suffer(t, person, foe if pursuers else None)
        t.brief.actor, t.brief.outcome = person.name, t.fields["outcome"]
        t.then(rounds.Proceed())
