"""The check: a trait's dice against a total, a named difficulty or someone else's roll."""

from dataclasses import dataclass
from typing import Annotated, get_args

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks import catastrophe
from oracle.games.conspirations.checks.dice import Handful, Throw, chance, margin_of, odds_field, percent, throw
from oracle.games.conspirations.checks.modifiers import Modifiers, handful_of, pay_for_power
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.figures import Figures, Level
from oracle.games.conspirations.health import body_parts
from oracle.games.conspirations.health.body_parts import PARTS_USED
from oracle.games.conspirations.state import GameTurn, Person, Trait
from oracle.story import skill_uses
from oracle.story.attempts import Consequence, ForADeed, Rolling, Stakes, settle
from oracle.story.complications import Complicate

MAX_TOTAL = 1000
_WATCHED = ("chase", "search", "infiltration", "journey")
LEVEL_NAMES = {
    "facile": "easy",
    "moyen": "average",
    "malaisé": "tricky",
    "difficile": "hard",
    "extrême": "extreme",
    "extrêmement difficile": "extreme",
    "extrêmement-difficile": "extreme",
    "extrêmement_difficile": "extreme",
    "extrêmement": "extreme",
}


@dataclass
class ToBeat:
    """What a roll must beat: a fixed total, or dice that are rolled against it."""

    total_or_dice: Handful | int
    label: Phrase | int

    @classmethod
    def rolled_by(cls, person: Person, hand: Handful) -> "ToBeat":
        return cls(hand, Phrase("conspirations.checks.opponent", name=person.name, hand=hand.phrase()))


def story_total(rules: Figures, trait: Trait, difficulty: int) -> int:
    """The total to beat in a trial or a case. It grows with the trait: no fixed total suits both 2 dice and 4."""
    return min(MAX_TOTAL, rules.story_per_die * trait.dice + rules.story_per_degree * min(3, max(1, difficulty)))


def contest(t: GameTurn, person: Person, hand: Handful, bar: ToBeat) -> int:
    """Show the odds, roll, and fill in a check's JSON fields. Returns the margin, or 0 on a failure."""
    share = chance(t.state.rules, hand, bar.total_or_dice)
    t.say("conspirations.checks.attempts", name=person.name, hand=hand.phrase(), bar=bar.label, odds=percent(share))
    t.fields["odds"] = odds_field(share)
    return judge(t, person, throw(t, hand, "check"), bar)


def judge(t: GameTurn, person: Person, thrown: Throw, bar: ToBeat) -> int:
    """Compare a roll with what it must beat, rolling that if it is dice. Returns the margin, or 0 on a failure."""
    rules, disaster = t.state.rules, thrown.catastrophe(t.state.rules)
    blunderer = None
    if isinstance(bar.total_or_dice, int):
        height, theirs = bar.total_or_dice, str(bar.total_or_dice)
    else:
        opposed = throw(t, bar.total_or_dice, "opposition")
        height, theirs = opposed.total, f"{opposed.shown} → {opposed.total}"
        blunderer = bar.total_or_dice.roller if opposed.catastrophe(rules) else None
    margin = margin_of(rules, thrown, height, opponent_fails=blunderer is not None)
    outcome, perfect = "success" if margin else "failure", bool(margin) and thrown.perfect(t.state.rules)
    t.say(
        "conspirations.blows.thrown",
        faces=thrown.faces,
        dice=thrown.shown,
        total=thrown.total,
        theirs=theirs,
        outcome=Phrase(f"conspirations.checks.{outcome}"),
    )
    if disaster:
        t.say("conspirations.checks.catastrophe", name=person.name)
    if blunderer:
        t.say("conspirations.checks.catastrophe", name=blunderer.name)
        catastrophe.suffer(t, blunderer)
    if perfect:
        t.say("conspirations.checks.perfect_six")
    t.fields.update(total=thrown.total, difficulty=height, outcome=outcome, catastrophe=disaster, perfect_six=perfect)
    return margin


def note_catastrophe(t: GameTurn, person: Person) -> None:
    """For a roll whose failure brings a complication anyway: after a catastrophe, that complication hurts."""
    t.state.disaster = person.name if t.fields["catastrophe"] else None
    if t.state.disaster:
        catastrophe.unbalance(t, person)


class Aftermath(Consequence):
    """What follows a plain check: it is narrated, and a PC who failed meets a complication."""

    step = "conspirations.aftermath"
    power: bool = False
    foe: str | None = None

    def run(self, t: GameTurn) -> None:
        if t.state.person(self.pc).side == "npc":
            t.tell(f"conspirations.prose.npc_{self.outcome}", name=self.pc)
            return
        how = "power_" if self.power else f"{self.approach}_" if self.approach else ""
        t.tell(f"conspirations.prose.{how}{self.outcome}", name=self.pc)
        if t.fields.get("perfect_six"):
            t.tell("conspirations.prose.perfect_six", name=self.pc)
        if t.fields.get("catastrophe"):
            t.tell("conspirations.prose.catastrophe", name=self.pc)
        if self.outcome == "failure":
            t.then(Complicate(pc=self.pc, approach=self.approach, foe=self.foe))


class Difficulty(Action):
    difficulty: Annotated[
        int | Level | Name | None,
        Flag(
            "The total to beat, or a level such as hard",
            "Le total à dépasser, ou un niveau comme difficile",
            "difficulté",
            values=LEVEL_NAMES,
        ),
    ] = None
    rolled: Annotated[
        bool, Flag("Roll dice for the named difficulty", "Tirer aux dés la difficulté nommée", "lancée")
    ] = False

    def bar(self, t: GameTurn) -> ToBeat:
        rules, asked = t.state.rules, str("average" if self.difficulty is None else self.difficulty)
        if asked.isdecimal() and int(asked) <= MAX_TOTAL:
            if self.rolled:
                raise Refusal("conspirations.checks.roll_needs_level")
            return ToBeat(int(asked), int(asked))
        level: Level | None = next((each for each in get_args(Level) if each == asked), None)
        if level is None:
            raise Refusal("conspirations.checks.bad_difficulty", given=asked[:40], most=MAX_TOTAL)
        name = Phrase(f"conspirations.checks.{level}")
        if self.rolled or rules.rolled_difficulty:
            hand = Handful(name, rules.difficulty_dice[level])
            return ToBeat(hand, hand.phrase())
        total = rules.difficulties[level]
        return ToBeat(total, Phrase("conspirations.checks.level", total=total, level=name))


class RollOptions(Modifiers, Difficulty, Rolling):
    trait: Annotated[
        Name | None,
        Flag("The trait; by default the most fitting", "Le trait ; par défaut le plus adapté", None, "skill"),
    ] = None

    def attempt(self, t: GameTurn, stakes: Stakes) -> None:
        state, person = t.state, t.state.person(stakes.pc)
        name = self.trait or stakes.using
        trait = traits.named(state, person, name) if name else traits.suited(state, person, stakes.approach)
        self._act(t, person)
        bodily, parts = stakes.approach in traits.BODILY, PARTS_USED.get(stakes.approach, ())
        hand = self.hand(t, person, trait, bodily=bodily, parts=parts)
        rival = next((npc for npc in state.npcs if npc.name == stakes.against and npc.fit), None)
        theirs = rival and traits.best(traits.fitting(rival, stakes.approach, skill_uses.doing(state)))
        if self.difficulty is not None or self.rolled:
            bar = self.bar(t)
        elif rival and theirs:
            bar = ToBeat.rolled_by(rival, handful_of(state, rival, theirs, bodily=bodily, parts=parts))
        else:
            bar = ToBeat(total := story_total(state.rules, trait, stakes.difficulty), total)
        margin = contest(t, person, hand, bar)
        note_catastrophe(t, person)
        if margin and stakes.situation in _WATCHED:  # a failure brings trouble of its own
            t.tell(f"conspirations.prose.watched_{stakes.situation}", name=person.name)
        settle(t, stakes.then, person.name, "success" if margin else "failure", stakes.approach)
        if state.fight:
            t.then(rounds.Proceed())

    def _act(self, t: GameTurn, person: Person) -> None:
        """A check on the character's own turn in a fight uses an action. At any other time it is free."""
        if t.state.fight and person in rounds.up(t.state):
            rounds.use_action(t, person, self.actions)


class _Actor(Action):
    """A separate base class, so that the PC comes before the trait on the command line."""

    pc: Annotated[Name, Arg("Who acts", "Qui agit", "pj", "pc")]


class Check(ForADeed, RollOptions, _Actor):
    usage = Usage("check", "jet", "Roll a trait, or a power", "Lancer un trait, ou un pouvoir", acts="pc")
    trait: Annotated[
        Name,
        Arg(
            "The trait; if it is not on the sheet, it is rolled untrained",
            "Le trait ; absent de la fiche, il se lance en novice",
            None,
            "skill",
        ),
    ]
    against: Annotated[Name | None, Flag("Who opposes it", "Qui s'y oppose", "contre", "anyone")] = None
    defence: Annotated[
        Name | None, Flag("The opponent's trait", "Le trait de l'adversaire", "défense", decides_for="against")
    ] = None

    def run(self, t: GameTurn) -> None:
        state, person = t.state, t.state.person(self.pc)
        trait = traits.named(state, person, self.trait)
        rival = state.person(self.against) if self.against else None
        self._act(t, person)
        deed = self.at_stake(t, person.name)
        hand = self.hand(t, person, trait, parts=self.part or body_parts.used_by(trait))
        if rival is None and self.defence:
            raise Refusal("conspirations.checks.defence_needs_opponent")
        margin = contest(t, person, hand, self._opposition(t, person, trait, rival) if rival else self.bar(t))
        note_catastrophe(t, person)
        then = Aftermath(power=trait.kind == "power", foe=rival.name if rival and rival.side == "npc" else None)
        suited = traits.approaches(trait)
        settle(
            t, deed or then, person.name, "success" if margin else "failure", suited[0] if len(suited) == 1 else None
        )
        if state.fight:
            t.then(rounds.Proceed())

    def _opposition(self, t: GameTurn, person: Person, trait: Trait, rival: Person) -> ToBeat:
        if rival is person:
            raise Refusal("conspirations.checks.against_oneself", name=person.name)
        if self.difficulty is not None or self.rolled:
            raise Refusal("conspirations.checks.difficulty_or_opponent")
        if not rival.fit:
            raise Refusal("conspirations.checks.cannot_oppose", name=rival.name)
        if self.defence:
            theirs = traits.named(t.state, rival, self.defence)
        elif trait.kind == "power":
            theirs = Trait.model_construct(
                name=t.word("conspirations.checks.resistance"), dice=t.state.rules.resistance_dice
            )
        else:
            ways = set(traits.approaches(trait))
            same = [each for each in rival.traits if names.fold(each.name) == names.fold(trait.name)]
            alike = [each for each in rival.traits if ways & set(traits.approaches(each))]
            theirs = traits.best(same or alike) or traits.untrained(t.state)
        bar = ToBeat.rolled_by(rival, handful_of(t.state, rival, theirs, parts=body_parts.used_by(theirs)))
        pay_for_power(t, rival, theirs)
        return bar
