"""An adventure's choices, and what comes of them."""

from collections.abc import Sequence
from typing import cast, get_args

from oracle.core import text
from oracle.core.audience import TABLE
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.core.tracks import Approach
from oracle.engine.decks import Decks
from oracle.engine.state import Call, Option, Pending, Step
from oracle.games import intents
from oracle.games.contract import StoryTurn, fights, game, run_step
from oracle.story.adventure import prices
from oracle.story.adventure.progress import finish, gain, quest_of, record, set_back
from oracle.story.attempts import Consequence, Stakes
from oracle.story.challenges.rules import start_trial
from oracle.story.complications import Complicate
from oracle.story.generators.draws import deal, phrase
from oracle.story.known import forget, remember
from oracle.story.living import briefed, placing, present, threads
from oracle.story.state import Adventure, Prize, Story, TrialKind

_TRIALS: dict[str, TrialKind] = {"flight": "chase", "ride": "chase", "journey": "journey", "sneak": "infiltration"}
_EDGE_APPROACHES: dict[str, Approach] = {"flight": "wits", "ride": "wits", "sneak": "agility", "fight": "force"}


class Way(Step):
    """One answer to a fork. It plays a test of an approach, a trial, a `fight`, a `rest`, `yield` or `leave`."""

    step = "story.way"
    label: str
    play: str
    words: list[str] = []  # phrases by which a player may choose it
    difficulty: int = 1
    prize: Prize | None = None
    cornered: bool = False  # failing leaves the heroes in the enemy's hands
    opens: str = ""  # a thread that winning opens
    settles: str = ""  # a thread that winning closes, and losing or leaving opens

    def shown(self, t: StoryTurn) -> str:
        if self.play not in get_args(Approach):
            return t.word("story.adventures.way", label=self.label, how=Phrase(f"story.adventures.{self.play}"))
        approach = cast(Approach, self.play)
        return described(t, self.label, approach, self.difficulty, chance_of(t, approach, self.difficulty))

    def run(self, t: StoryTurn) -> None:
        quest = take(t, self.label)
        if self.play in get_args(Approach):
            test(t, cast(Approach, self.play), self.difficulty, Tested(way=self))
        elif self.play in _TRIALS or self.play == "fight":
            self._start(t, quest)
        else:
            t.tell("story.adventures.told", text=self.prize.told if self.prize else "")
            if self.play == "rest":
                game(t).respite(t)
            if self.play != "leave":
                set_back(t, shown=self.play == "rest")
            if self.settles:
                remember(t, "threads", self.settles)

    def _start(self, t: StoryTurn, quest: Adventure) -> None:
        kind, foe = _TRIALS.get(self.play), quest.plot.henchmen
        quest.playing, quest.prize = kind or "fight", self.prize
        if kind in ("journey", "infiltration"):
            start_trial(t, kind, t.state.story.scene.place or quest.plot.lair.name)
            return
        fights(t.system).add_adversary(t, foe)
        briefed.cast_adversary(t, "foes", arrives=True)
        if kind:
            quest.chased = True
            start_trial(t, kind, foe.name, on_foot=self.play == "flight")
        else:
            fights(t.system).start_fight(t, foe.name)


class Tested(Consequence):
    step = "story.tested"
    way: Way

    def run(self, t: StoryTurn) -> None:
        if (quest := t.state.story.quest) is None:
            return
        way = self.way
        if self.outcome == "failure":
            t.tell(f"story.outcomes.{way.play}_failure", pc=self.pc)
            if way.cornered:
                t.tell("story.adventures.marched_in" if quest.part == "lair" else "story.adventures.held")
            set_back(t, shown=not way.cornered)
            if way.settles:
                remember(t, "threads", way.settles)
            return
        _award(t, way.prize)
        if way.play == "agility":
            placing.get_clear_of_foes(t)
        else:
            _leave_foes(t, "passed")
        if way.opens:
            contact = next((each for each in t.state.world.at(t.state.world.here) if each.name in way.opens), None)
            threads.open_(t, way.opens, "promise", about=contact)
        forget(t, "threads", way.settles)
        if self.outcome == "partial":
            t.then(Complicate(pc=self.pc, approach=self.approach))


class Concluded(Step):
    """The trial, fight or case that the adventure was waiting for is over."""

    step = "story.concluded"
    won: bool
    fled: bool = False

    def run(self, t: StoryTurn) -> None:
        if (quest := t.state.story.quest) is None:
            return
        played, prize = quest.playing, quest.prize
        quest.playing, quest.prize = "", None
        if quest.part == "showdown":
            finish(t, "victory" if self.won else "flight" if self.fled else "defeat")
        elif quest.direction:
            run_step(t, "director.concluded", played=played, won=self.won, fled=self.fled)
        elif played == "case":
            _close_case(t, quest, solved=self.won)
        elif self.won:
            _award(t, prize)
            if played in ("chase", "journey"):
                placing.get_away(t)
            elif played == "infiltration":
                placing.get_clear_of_foes(t)
            else:
                _leave_foes(t, "beaten")
        elif self.fled:
            _run_from_the_fight(t, quest)
        elif played == "fight":
            key = "story.adventures.marched_in" if quest.part == "lair" else "story.adventures.beaten"
            t.tell(key, patron=quest.plot.patron.name)
            set_back(t, shown=False)
            prices.scar(t)
            game(t).respite(t)
        else:
            _lose_trial(t, quest, played)


def way(t: StoryTurn, key: str, play: str, difficulty: int = 1, **slots: str) -> Way:
    """From rules/text/story/ways.toml, whose variants are a label and the texts of a prize."""
    plot = quest_of(t).plot
    slots = {"foe": plot.henchmen.name, "patron": plot.patron.name, "lair": plot.lair.name} | slots
    variant = deal(t, f"ways.{key}", text.entry(f"story.ways.{key}")[t.lang])
    label, *prize = (text.fill(each, t.lang, slots) for each in variant)
    return Way(label=label, play=play, difficulty=difficulty, prize=prize_of(play, *prize))


def bluff(t: StoryTurn, key: str) -> Way:
    return way(t, key, "charm", 2).model_copy(update={"cornered": True})


def prize_of(play: str, told: str, edge: str = "", use: str = "") -> Prize:
    approach = cast(Approach, play) if play in get_args(Approach) else _EDGE_APPROACHES.get(play, "endurance")
    return Prize(told=told, name=edge, use=use, approach=approach)


def put(t: StoryTurn, ways: Sequence[Way | tuple[str, Step | Call]]) -> None:
    """Put a choice to the players. It blocks nothing, and waits while they ask or try other things."""
    pairs = [(each.shown(t), each) if isinstance(each, Way) else each for each in ways]
    options = [Option(text=label, then=step if isinstance(step, Call) else step.call()) for label, step in pairs]
    question = t.word("story.adventures.which")
    quest_of(t).fork = Pending(kind="way", question=question, audience=TABLE, options=options, lasting=True)
    remind(t)


def remind(t: StoryTurn) -> None:
    fork = quest_of(t).fork
    assert fork
    t.state.put_offer(fork.model_copy())
    t.fields["options"] = [{"text": option.text, "source": "tables"} for option in fork.options]
    for number, option in enumerate(fork.options, 1):
        t.show("story.generators.option", number=number, text=option.text)


def take(t: StoryTurn, label: str) -> Adventure:
    quest = quest_of(t)
    if game(t).busy(t.state):
        raise Refusal("story.adventures.busy")
    quest.fork = None
    t.say("story.adventures.taken", label=label)
    if quest.part != "showdown":
        record(t, t.word("story.adventures.taken", label=label))
    return quest


def chance_of(t: StoryTurn, approach: Approach, difficulty: int) -> float:
    """The ablest PC's chance of a clean success; 0 if the game cannot tell."""
    return max(_chances(t, approach, difficulty).values(), default=0)


def described(t: StoryTurn, label: str, approach: Approach, difficulty: int, chance: float) -> str:
    """A test's label, with its approach and its chance."""
    how = [Phrase(f"story.adventures.{approach}"), Phrase(f"story.adventures.difficulty_{difficulty}")]
    if chance:
        how[1] = Phrase("story.adventures.chance", percent=min(99, max(1, round(100 * chance))))
    return t.word("story.adventures.way", label=label, how=how)


def test(t: StoryTurn, approach: Approach, difficulty: int, then: Consequence) -> None:
    """The ablest PC rolls, with whatever the game would suggest for such a check."""
    system, state = game(t), t.state
    pcs = system.fit_pcs(state)
    if not pcs:
        raise Refusal("story.adventures.nobody_fit")
    pc = max(pcs, key=_chances(t, approach, difficulty).__getitem__) if pcs[1:] else pcs[0]
    options = system.prepare(state, intents.Check(pc, approach, difficulty)).options
    options.attempt(t, Stakes(pc, approach, difficulty, then))


def _chances(t: StoryTurn, approach: Approach, difficulty: int) -> dict[str, float]:
    # A game may rehearse the check, which must not run the steps that wait in this turn.
    system, state = game(t), t.state.model_copy(update={"agenda": [], "pending": None})
    checks = {pc: system.check(state, intents.Check(pc, approach, difficulty)) for pc in system.fit_pcs(state)}
    # A rehearsal copies the state, of which the plot and the decks are most, and no roll reads them.
    story = Story(scene=state.story.scene, trial=state.story.trial, era=state.story.era)
    state = state.model_copy(update={"story": story, "decks": Decks(), "offer": None, "earlier_offers": []})
    return {pc: (system.chances(state, check) or {}).get("success", 0) for pc, check in checks.items()}


def _award(t: StoryTurn, prize: Prize | None) -> None:
    if prize and prize.name:
        gain(t, prize)
    elif prize:
        t.tell("story.adventures.told", text=prize.told)


def _leave_foes(t: StoryTurn, status: str) -> None:
    """They are no longer in the way, and may be spoken to until the heroes move on."""
    for person in present.people(t):
        if person.side == "foes" and person.status in (None, "down"):
            person.status = status


def _run_from_the_fight(t: StoryTurn, quest: Adventure) -> None:
    """Getting away is all that an ambush asks for. The lair has still to be entered."""
    if quest.part != "ambush":
        set_back(t, shown=False)
    if quest.part == "lair":
        put(t, [way(t, "sneak_in", "sneak"), bluff(t, "walk_in"), way(t, "break_in", "fight")])
    else:
        placing.get_away(t)


def _lose_trial(t: StoryTurn, quest: Adventure, kind: str) -> None:
    trial = t.state.story.trial
    unseen = kind != "chase" and bool(trial and trial.status == "dropped")
    if unseen:
        t.tell(f"story.adventures.{kind}_dropped")
    set_back(t, shown=False)
    if game(t).fighting(t.state):  # the game has gone straight on to a fight
        quest.playing = "fight"
    elif not unseen:
        at = "_lair" if quest.part == "lair" else ""
        put(t, [bluff(t, f"talk_out{at}"), way(t, "fight_out", "fight"), way(t, f"give_in{at}", "yield")])
    elif quest.part == "lair":
        put(t, [bluff(t, "walk_in"), way(t, "break_in", "fight")])


def _close_case(t: StoryTurn, quest: Adventure, *, solved: bool) -> None:
    case, villain = t.state.story.case, quest.plot.villain
    assert case
    record(t, t.word("story.adventures.case_solved" if solved else "story.adventures.case_lost", name=case.culprit))
    if solved:
        quest.villain_known = True
        slots = {"name": case.culprit, "foe": villain.name, "flaw": villain.flaw}
        texts = {part: phrase(t, f"story.adventures.flaw_{part}", **slots) for part in ("told", "name", "use")}
        gain(t, Prize(**texts, approach=villain.weak_to))
    if case.plan.complete or not solved:
        set_back(t, shown=False)
    t.tell("story.adventures.revealed", text=quest.plot.revelation, lair=quest.plot.lair.name)
    remember(t, "places", quest.plot.lair.name, quest.plot.lair.text)
