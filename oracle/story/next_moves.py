"""The moves that are suggested after each command. They become hints at the prompt and buttons on the page."""

from collections.abc import Sequence
from typing import Any

from oracle.content import packs
from oracle.core.audience import GM, sees
from oracle.core.tracks import Approach
from oracle.engine.command import Command
from oracle.engine.writing import write
from oracle.games import intents
from oracle.games.contract import Game
from oracle.story.state import SEARCHES, Case, StoryState
from oracle.world import making

MOST_OPTIONS = 6
# In a chase, what else may get past an obstacle that calls for an approach.
_OTHER_WAYS: dict[Approach, Approach] = {
    "agility": "force",
    "force": "agility",
    "endurance": "wits",
    "notice": "agility",
}

# A decision stores its answers as lines, and a few suggestions never vary. These stay lines until a caller needs their
# commands, so that suggesting `start` does not slow start-up by importing the whole adventure.
_Suggestion = Command | str


def next_lines(game: Game[Any], state: StoryState, audience: str) -> list[str]:
    """Legal lines, best first. Taking the first each time reaches an adventure's ending."""
    return [each if isinstance(each, str) else write(each) for each in _suggested(game, state, audience)]


def next_commands(game: Game[Any], state: StoryState, audience: str) -> list[Command]:
    """The same moves, as commands."""
    return [game.grammar.stored(each) if isinstance(each, str) else each for each in _suggested(game, state, audience)]


def _suggested(game: Game[Any], state: StoryState, audience: str) -> Sequence[_Suggestion]:
    fresh, of_story, stale = _offer_moves(state, audience)
    if pending := state.pending:
        answers = pending.lines if sees(audience, pending.audience) else []
        return answers + fresh if pending.lapse else answers
    story, pcs = state.story, game.fit_pcs(state)
    if moves := game.moves(state) or _trial_moves(game, state, pcs):
        moves = [*moves[:-1], *_prices(game, state, pcs), moves[-1]] if moves[1:] else moves  # or nobody can run
        return moves if any(each.kind == "adventure" for each in state.offers) else [*fresh, *moves]
    if any(each.lasting for each in state.offers):
        moves = of_story if pcs else ["next"]
    elif case := story.open_case:
        moves = [*of_story, *_case_moves(game, state, case, pcs)]
    elif story.quest:
        moves = [*of_story, "next"]
    else:
        checks = [game.check(state, intents.Check(pc, "notice")) for pc in pcs[:1] if not story.adventure]
        tools = ["complication", "invent npc"] if audience == GM else []
        moves = [*of_story, "next" if story.adventure else "start", *checks, *tools]
    return [*fresh, *moves, *stale]


def _offer_moves(state: StoryState, audience: str) -> tuple[list[str], list[str], list[str]]:
    """The lines that answer a draw just made, the story's own choice, and a draw that play has left behind."""
    fresh: list[str] = []
    of_story: list[str] = []
    stale: list[str] = []
    for rank, offer in enumerate(state.offers_for(audience)):
        lines = offer.lines[:MOST_OPTIONS]
        if offer.label == "story":
            of_story = [f"{each} --among story" for each in lines] if rank else lines
        elif rank == 0:
            (fresh if offer.drawn_at in (None, state.rolls) else stale).extend([*lines, "dismiss"])
    return fresh, of_story, stale


def _trial_moves(game: Game[Any], state: StoryState, pcs: list[str]) -> Sequence[_Suggestion]:
    trial = state.story.trial
    if trial is None or trial.status != "running":
        return []
    if not pcs:
        return ["next"]
    steps = [game.trial_step(state, intents.TrialStep(pc, trial.kind)) for pc in pcs[:3]]
    if trial.kind == "chase" and (other := _OTHER_WAYS.get(trial.approach)):
        steps.append(game.trial_step(state, intents.TrialStep(pcs[0], "chase", intents.Check(pcs[0], other))))
    return [
        *(each for at, each in enumerate(steps) if each not in steps[:at]),
        game.grammar.action(f"{trial.kind} end"),
    ]


def _prices(game: Game[Any], state: StoryState, pcs: list[str]) -> list[Command]:
    """What a chase's obstacle can be passed for, with no roll."""
    trial = state.story.trial
    if not (trial and trial.kind == "chase" and trial.status == "running" and pcs) or trial.paid:
        return []
    prices = [*[None] * game.can_pay(state, pcs[0], "harm"), *droppable(game, state, pcs[0])[-1:]]
    return [game.grammar.action("chase pay", pc=pcs[0], item=each) for each in prices]


def droppable(system: Game[Any], state: StoryState, pc: str) -> list[str]:
    """What the PC carries, as against what carries them."""
    matches = {item: making.match_of(item, state.setup.lang) for item in system.belongings(state, pc)}
    return [
        item for item, match in matches.items() if not (match and {"vehicle", "animal"} & {*match.motif.properties})
    ]


def _case_moves(game: Game[Any], state: StoryState, case: Case, pcs: list[str]) -> Sequence[_Suggestion]:
    """Nothing here depends on the culprit: every suspect not yet accused is listed, in the order of the files."""
    if case.ahead is None:
        return [game.grammar.action("case accuse", name=each.name) for each in case.suspects if not each.accused]
    if not pcs:
        return ["next"]
    done = sum(bool(each.found_by) for each in case.discoveries)
    *leads, vision = SEARCHES
    banned = state.story.era is not None and state.story.era.magic is False
    leads = leads[done % 3 :] + leads[: done % 3] + [vision] * (packs.load(state.setup.universe).seers and not banned)
    return [game.search(state, intents.Search(pcs[done % len(pcs)], lead)) for lead in leads]
