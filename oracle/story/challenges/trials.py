"""Chases, journeys, infiltrations and negotiations: the PCs clear a track of steps, while a hidden danger advances."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from oracle.content.entries import TextEntry
from oracle.core import text
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.tracks import Mark, Track
from oracle.engine.state import Step
from oracle.games.contract import Opening, StoryTurn, conclude
from oracle.games.display import Panel
from oracle.story.generators.draws import TRIAL_DECKS, Wish, draw
from oracle.story.state import StoryState, Trial, TrialKind

USUAL_LENGTH = Opening.length
StepNames = Annotated[list[Name], Field(max_length=20)]

_STATUS = {
    "chase": {"won": "escaped", "lost": "caught"},
    "journey": {"won": "arrived"},
    "infiltration": {"won": "inside", "lost": "alarm"},
    "negotiation": {"won": "agreed", "lost": "refused"},
}


def open_trial(t: StoryTurn, opening: Opening) -> Trial:
    """Steps that the GM has not named come from the model, or else from the tables."""
    kind, on_foot = opening.kind, opening.on_foot
    story = t.state.story
    if story.trial and story.trial.status == "running":
        raise Refusal("story.trials.already_running", trial=text.Phrase(f"story.trials.{story.trial.kind}"))
    against = opening.against or text.word(f"story.{kind}.unnamed", t.lang)
    steps = [Mark(name=name) for name in opening.path] or _invented(t, kind, against, opening.length, on_foot)
    perils = [Mark(name=name) for name in opening.peril] or _stock(t, f"{kind}_peril")
    story.verdict = None
    story.trial = trial = Trial(
        kind=kind,
        against=against,
        path=Track(steps=steps),
        peril=Track(steps=perils),
        on_foot=on_foot,
        guards=opening.guards,
    )
    t.say(f"story.{kind}.opens", foe=against, steps=[step.name for step in steps])
    if perils:
        t.secret("story.trials.perils", steps=[step.name for step in perils])
    t.tell(f"story.{kind}.opening", foe=against)
    _look_ahead(t, trial)
    report(t)
    return trial


def running(state: StoryState, kind: TrialKind) -> Trial:
    trial = state.story.trial
    if trial is None or trial.kind != kind or trial.status != "running":
        raise Refusal(f"story.{kind}.not_running")
    return trial


def under_way(state: StoryState) -> Trial | None:
    trial = state.story.trial
    return trial if trial and trial.status == "running" else None


def clear_step(t: StoryTurn, trial: Trial, *, told: bool = False) -> None:
    """Pass the step ahead. The last one wins the trial."""
    step = trial.path.advance()
    t.say(f"story.{trial.kind}.cleared", step=step.name, done=trial.path.done, total=len(trial.path.steps))
    quest = t.state.story.quest
    told |= bool(trial.path.complete and quest and quest.playing == trial.kind)  # the adventure has its own last word
    if not told:
        key = "story.trials.own_way_works" if _in_own_words(t, trial) else f"story.{trial.kind}.clearing"
        t.tell(key, step=step.name, foe=trial.against)
    if trial.path.complete:
        close(t, trial, won=True)
    else:
        t.then(LookAhead())
    report(t)


def stall(t: StoryTurn, trial: Trial, stock: str, pc: str) -> None:
    """Tell of a failure at the step ahead. `stock` is the text for when the player has not said how they tried."""
    key = "story.trials.own_way_fails" if _in_own_words(t, trial) else stock
    t.tell(key, pc=pc, step=trial.path.ahead.name, npc=trial.against)


def _in_own_words(t: StoryTurn, trial: Trial) -> bool:
    return t.brief.tells_the_deed and trial.kind != "negotiation"


def lose_ground(t: StoryTurn, trial: Trial) -> None:
    """The danger advances by a step, and the players see only that step. The last one loses the trial."""
    if trial.peril.complete:
        return
    step = trial.peril.advance()
    t.say(f"story.{trial.kind}.worsens", step=step.name)
    t.tell("story.trials.sign", step=step.name, text=step.text)
    if trial.peril.complete:
        close(t, trial, won=False)
    report(t)


def close(t: StoryTurn, trial: Trial, *, won: bool) -> None:
    trial.status = "won" if won else "lost"
    t.say(f"story.{trial.kind}.{trial.status}", foe=trial.against)
    t.tell(f"story.{trial.kind}.{'winning' if won else 'losing'}", foe=trial.against)
    conclude(t, trial.kind, won=won)
    report(t)


def drop(t: StoryTurn, trial: Trial, *, said: bool = True) -> None:
    trial.status = "dropped"
    if said:
        t.say("story.trials.dropped", trial=text.Phrase(f"story.trials.{trial.kind}"))
    conclude(t, trial.kind, won=False)
    report(t)


def report(t: StoryTurn) -> None:
    """Put the trial, as the players know it, into the command's JSON."""
    if trial := t.state.story.trial:
        t.fields[trial.kind] = _data(trial, secrets=False)


def panel(state: StoryState, audience: str) -> list[Panel]:
    trial, lang = state.story.trial, state.setup.lang
    if trial is None:
        return []
    if trial.status != "running":
        return [Panel(trial.kind, "", data=_data(trial, secrets=audience == GM))]
    lines = [trial.path.ahead.text] if trial.path.ahead.text else []
    if trial.peril.done:
        lines.append(text.word(f"story.{trial.kind}.worsens", lang, step=trial.peril.reached[-1].name))
    if audience == GM and trial.peril.steps:
        lines.append(text.word("story.trials.perils", lang, steps=[step.name for step in trial.peril.steps]))
    title = text.word(f"story.{trial.kind}.title", lang, foe=trial.against)
    steps = [(step.name, at < trial.path.done) for at, step in enumerate(trial.path.steps)]
    return [Panel(trial.kind, title, lines, steps, data=_data(trial, secrets=audience == GM))]


class LookAhead(Step):
    step = "story.look_ahead"

    def run(self, t: StoryTurn) -> None:
        if trial := under_way(t.state):
            _look_ahead(t, trial)


def _look_ahead(t: StoryTurn, trial: Trial) -> None:
    ahead = trial.path.ahead
    left = len(trial.path.steps) - trial.path.done
    key = "next" if not ahead.text else "first" if not trial.path.done else "last" if left == 1 else "ahead"
    key = "story.negotiation.ahead" if trial.kind == "negotiation" else f"story.trials.{key}"
    t.tell(key, step=ahead.name, text=ahead.text)
    if trial.kind == "chase" and not trial.paid and t.solo:
        t.show("story.chase.ways")


def _data(trial: Trial, *, secrets: bool) -> dict[str, object]:
    return {
        "against": trial.against,
        "cleared": trial.path.done,
        "status": _STATUS[trial.kind].get(trial.status, trial.status),
        "obstacles": [{"text": step.name, "source": step.source} for step in trial.path.steps],
        "steps": [step.name for step in (trial.peril.steps if secrets else trial.peril.reached)],
    }


def _invented(t: StoryTurn, kind: TrialKind, against: str, length: int, on_foot: bool) -> list[Mark]:
    if kind not in TRIAL_DECKS:
        return _stock(t, f"{kind}_path")[:length]
    from oracle.story.generators import library, subjects  # every check loads this module, and few open a trial

    parts = ("name", "text")
    fields = {f"{part}_{n}": t.word(f"story.trials.ask_{part}", n=n) for n in range(1, length + 1) for part in parts}
    pace = text.Phrase("story.chase.on_foot" if on_foot else "story.chase.riding")
    order = t.word(f"story.{kind}.order", count=length, foe=against, pace=pace)
    mode: subjects.Pace = "foot" if on_foot else "ride"
    shelf = []
    if kind == "chase" and not t.state.decks.own.get("obstacles"):  # a user's table keeps its place in the deck
        shelf = library.shelf(t, "obstacles", subjects.of_a_chase(t, mode))
    if made := t.invent(library.with_examples(t, order, shelf), fields):
        return [Mark(name=made[f"name_{n}"], text=made[f"text_{n}"], source="model") for n in range(1, length + 1)]
    # A chase starts among what is here, and its last stretch may lead anywhere.
    near = library.pick(t, "obstacles", shelf, max(1, length - 1), foe=against)
    if not on_foot:  # a rider gets past anything by riding, and so keeps the mount's bonus
        near = [replace(each, approach=None) for each in near]
    only = {"mode": [mode, "any"]} if kind == "chase" else {}
    far = draw(t, TRIAL_DECKS[kind], Wish(only, foe=against or None), length - len(near))
    steps: list[library.Idea | TextEntry] = [*near, *far]
    return [Mark(name=each.name, text=each.text, approach=each.approach, source="tables") for each in steps]


def _stock(t: StoryTurn, name: str) -> list[Mark]:
    """One of the ready-made sequences of steps. Each step has a name, and a sign that the players notice."""
    sequences = text.entry(f"story.steps.{name}")[t.lang]
    if not sequences:
        return []
    chosen = sequences[t.state.decks.variant(t.state.setup.seed, f"story.steps.{name}", len(sequences))]
    return [Mark(name=name, text=sign, source="tables") for name, sign in chosen]
