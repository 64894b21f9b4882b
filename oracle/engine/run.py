"""Plays one command against a state in memory, and applies the rules about decisions that are waiting."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from oracle.core import names
from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Query
from oracle.engine.state import Brief, Call, State
from oracle.engine.system import System
from oracle.engine.turn import Context, Turn

S = TypeVar("S", bound=State)


def play(system: System[S], state: S, command: Action | Query, context: Context) -> Turn[S]:
    """Change `state` in place. A Refusal may leave it half changed, so pass a copy."""
    if context.permit:
        context.permit(state)
    t = Turn(system, state, context)
    if isinstance(command, Query):
        command.run(t)
    elif command.usage.aside:
        with _decision_set_aside(state) if state.pending else nullcontext():
            _act(t, command)
    elif _leaves_the_reroll(t, command):
        with _decision_set_aside(state):
            _act(t, command)
    else:
        _move_on(t, command)
    if isinstance(command, Action) and system.last_step and not context.quiet:
        system.step(Call(step=system.last_step)).run(t)
    return t


def rehearse(system: System[S], state: S, command: Action | Query, context: Context) -> Turn[S]:
    """Play the command on a copy, to learn its odds or why it is refused. `state` is left as it is."""
    return play(system, state.copy_for_rehearsal(), command, context)


def undecided(t: Turn[Any]) -> Refusal:
    """The refusal that lists the answers to the pending decision."""
    answers = [t.system.grammar.translate(line, t.lang) for line in t.state.pending.lines]
    return Refusal("engine.decision_pending", answers=[f"`{line}`" for line in answers])


def _move_on(t: Turn[Any], action: Action) -> None:
    """Play an action that answers the pending decision, or that comes after it."""
    state: State = t.state
    t.brief, state.untold = state.untold or t.brief, None
    if state.pending and not action.answers(state):
        offers = state.offers
        _keep_the_roll(t)
        if action.usage.answers and state.offers != offers:  # `choose` would take an option that nobody has seen
            raise Refusal("engine.keep_first")
        t.brief.intent = ""
    passing = [offer for offer in state.offers if offer.passing]
    before = state.circumstances() if passing else set()
    _act(t, action)
    if passing and _has_moved_on(t, action, before):
        state.withdraw(*passing)
    if state.pending:
        state.untold, t.brief = t.brief, Brief()


def _act(t: Turn[Any], action: Action) -> None:
    if intent := t.context.intent:
        t.brief.intent = f"{t.brief.intent} {intent}".strip()
        if not t.context.quiet:
            t.say("plain.declared", text=intent)
            t.brief.facts.pop()  # the narrator gets these words as the intent, not as a fact
            if t.system.declared_step and not getattr(action, "to", None):  # `check --to` tells the words itself
                t.system.step(Call(step=t.system.declared_step, args={"command": action.usage.name})).run(t)
    _with_dice(t, getattr(action, "dice", ()), action)


def _leaves_the_reroll(t: Turn[Any], action: Action) -> bool:
    """Whether a reroll is on offer and stays so: only another roll, a new scene or an answer ends it.

    The action is tried on a copy to find out, so that no command has to declare whether it rolls.
    """
    state: State = t.state
    if state.pending is None or state.pending.lapse is None or action.answers(state) or action.ends_reroll(state):
        return False
    if action.usage.anywhere:  # questions and draws roll for no character
        return True
    trial = Turn(t.system, state.copy_for_rehearsal(), t.context)
    try:
        with _decision_set_aside(trial.state):
            _with_dice(trial, getattr(action, "dice", ()), action)
    except Refusal:
        return False
    return not (_has_moved_on(trial, action, state.circumstances()) or _strands_the_roll(state, trial))


def _strands_the_roll(before: State, trial: Turn[Any]) -> bool:
    """Whether the action took away what the waiting roll is about, so that it could no longer be settled."""
    after: State = trial.state
    assert after.pending and after.pending.lapse
    removed = set(names.within(before.model_dump())) - set(names.within(after.model_dump()))
    about = json.dumps([call.args for call in (after.pending.lapse, *after.agenda)])
    if any(json.dumps(name) in about for name in removed):
        return True
    was_playable = [line for line in after.pending.lines if _can_answer(trial.system, before, line)]
    return not all(_can_answer(trial.system, after, line) for line in was_playable)


def _can_answer(system: System[Any], state: State, line: str) -> bool:
    answer = system.grammar.stored(line)
    assert isinstance(answer, Action)
    try:
        play(system, state.model_copy(deep=True), answer, Context(quiet=True))
    except Refusal:
        return False
    return True


def _has_moved_on(t: Turn[Any], action: Action, before: set[str]) -> bool:
    """Whether the action rolled for someone, or ended the scene or something that was under way in it."""
    return bool(t.rolled and not action.usage.anywhere) or not before <= t.state.circumstances()


@contextmanager
def _decision_set_aside(state: State) -> Iterator[None]:
    """Hide the pending decision and the steps that wait for it, so that an action runs as if there were none."""
    pending, agenda = state.pending, state.agenda
    state.pending, state.agenda = None, []
    yield
    if state.pending:  # only one decision can wait at a time
        raise Refusal("engine.keep_first")
    state.pending, state.agenda = pending, agenda


def _keep_the_roll(t: Turn[Any]) -> None:
    """Settle a roll that could have been rerolled. Any other pending decision has to be answered first."""
    state: State = t.state
    assert state.pending
    if state.pending.lapse is None:
        raise undecided(t)
    # The players have moved on, so the engine makes the GM's choices about the roll left behind.
    t.hurried = True
    t.then(state.pending.lapse)
    state.pending = None
    _with_dice(t, (), None)
    t.hurried = False
    if state.pending:
        raise Refusal("engine.keep_first")
    t.fields.clear()
    t.brief.actor = t.brief.outcome = None


def _with_dice(t: Turn[Any], entered: Sequence[int], action: Action | None) -> None:
    """Run the action, then the queued steps, until none is left or one of them asks for a decision."""
    state: State = t.state
    t.dice = Dice(state.setup.seed, state.rolls, entered)
    if action:
        action.run(t)
        if t.context.odds_only and "odds" in t.fields:
            return
    while True:
        state.agenda[:0], t.queued = t.queued, []
        if state.pending or not state.agenda:
            break
        t.system.step(state.agenda.pop(0)).run(t)
    t.dice.finish()
    t.rolled += t.dice.rolled
    state.rolls += t.dice.used
