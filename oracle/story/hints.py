"""The likely next moves. They become hints at the prompt and buttons on the page."""

from typing import Any

from oracle.content import packs
from oracle.core.audience import GM, sees
from oracle.core.lines import line, quote, split
from oracle.core.tracks import Approach
from oracle.games.contract import Game
from oracle.story.state import SEARCHES, Case, StoryState

MOST_OPTIONS = 6


def next_moves(system: Game[Any], state: StoryState, audience: str) -> list[str]:
    """Legal command lines, best first. Taking the first each time reaches an adventure's ending."""
    fresh, of_story, stale = _offer_moves(state, audience)
    if pending := state.pending:
        answers = pending.lines if sees(audience, pending.audience) else []
        return answers + fresh if pending.lapse else answers
    story, pcs = state.story, fit_pcs(system, state)
    if moves := system.moves(state) or _trial_moves(system, state, pcs):
        return fresh + moves if not any(each.kind == "adventure" for each in state.offers) else moves
    if any(each.lasting for each in state.offers):
        moves = of_story if pcs else ["next"]
    elif case := story.open_case:
        moves = of_story + _case_moves(system, state, case, pcs)
    elif story.quest:
        moves = [*of_story, "next"]
    else:
        checks = [system.check_line(state, pc, "notice", 1) for pc in pcs[:1] if not story.adventure]
        tools = ["complication", "invent npc"] if audience == GM else []
        moves = [*of_story, "next" if story.adventure else "start", *checks, *tools]
    return fresh + moves + stale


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


def busy(system: Game[Any], state: StoryState) -> bool:
    """Whether a fight or a trial must end before the story goes on."""
    trial = state.story.trial
    return bool(system.moves(state)) or bool(trial and trial.status == "running")


def fit_pcs(system: Game[Any], state: StoryState) -> list[str]:
    return [pc for pc in system.names(state, "pc") if system.fit(state, pc)]


def _trial_moves(system: Game[Any], state: StoryState, pcs: list[str]) -> list[str]:
    trial = state.story.trial
    if trial is None or trial.status != "running":
        return []
    if not pcs or trial.kind == "negotiation":
        return ["next"]
    runs = [_helped(system, state, line(f"{trial.kind} run", pc), pc, trial.approach) for pc in pcs[:3]]
    return [*runs, f"{trial.kind} end"]


def _case_moves(system: Game[Any], state: StoryState, case: Case, pcs: list[str]) -> list[str]:
    """Nothing here depends on the culprit: every suspect not yet accused is listed, in the files' order."""
    if case.ahead is None:
        return [line("case accuse", each.name) for each in case.suspects if not each.accused]
    if not pcs:
        return ["next"]
    done = sum(bool(each.found_by) for each in case.discoveries)
    *kinds, vision = SEARCHES
    kinds = kinds[done % 3 :] + kinds[: done % 3] + [vision] * packs.load(state.setup.universe).seers
    pc = pcs[done % len(pcs)]
    return [_helped(system, state, line("case search", pc, kind), pc, SEARCHES[kind]) for kind in kinds]


def _helped(system: Game[Any], state: StoryState, move: str, pc: str, approach: Approach) -> str:
    """The move, with the roll options that the game would suggest for a check of that approach."""
    words = split(system.check_line(state, pc, approach, 1))
    flags = words[next((at for at, word in enumerate(words) if word.startswith("--")), len(words)) :]
    if "--difficulty" in flags:
        at = flags.index("--difficulty")
        del flags[at : at + 2]
    return " ".join([move, *(word if word.startswith("--") else quote(word) for word in flags)])
