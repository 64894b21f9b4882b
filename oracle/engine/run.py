"""One command, played against a state in memory."""

from collections.abc import Sequence
from typing import Any, TypeVar

from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Query
from oracle.engine.state import Brief, State
from oracle.engine.system import System
from oracle.engine.turn import Context, Turn

S = TypeVar("S", bound=State)


def play(system: System[S], state: S, command: Action | Query, context: Context) -> Turn[S]:
    """Change `state` in place. After a Refusal it is spoilt, so pass a copy."""
    t = Turn(system, state, context)
    if isinstance(command, Query):
        command.run(t)
        return t
    aside = command.usage.aside
    if not aside:
        t.brief, state.untold = state.untold or t.brief, None
    if not (aside or command.usage.answers):
        _let_lapse(t)
        t.brief.intent = context.intent
    if context.intent and not context.quiet:
        t.say("plain.declared", text=context.intent)
        t.brief.facts.pop()  # the narrator has these words as the intent: they are no fact
    _with_dice(t, getattr(command, "dice", ()), command)
    if state.pending and not aside:
        state.untold, t.brief = t.brief, Brief()
    return t


def undecided(t: Turn[Any]) -> Refusal:
    answers = [t.system.grammar.translate(line, t.lang) for line in t.state.pending.lines]
    return Refusal("engine.decision_pending", answers=[f"`{line}`" for line in answers])


def _let_lapse(t: Turn[Any]) -> None:
    """A new action drops a generator's options, and keeps a roll that could have been rerolled."""
    state: State = t.state
    if not (state.offer and state.offer.lasting):
        state.offer = None
    if state.pending is None:
        return
    if state.pending.lapse is None:
        raise undecided(t)
    # The table has moved on, so the engine makes the GM's choices about the roll left behind.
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
    state: State = t.state
    t.dice = Dice(state.setup.seed, state.rolls, entered)
    if action:
        action.run(t)
    while True:
        state.agenda[:0], t.queued = t.queued, []
        if state.pending or not state.agenda:
            break
        t.system.step(state.agenda.pop(0)).run(t)
    t.dice.finish()
    t.rolled += t.dice.rolled
    state.rolls += t.dice.used
