"""The answers suggested during guided creation."""

from oracle.engine.command import Action
from oracle.games.conspirations.characters.creation import Cancel, Reply, Skip, Suggest
from oracle.games.conspirations.characters.interview import OPTIONAL, ideas
from oracle.games.conspirations.state import ConspirationsState, Draft


def suggested(state: ConspirationsState, draft: Draft) -> list[Action]:
    if draft.left[0] == "secret":  # every player sees the suggestions, so none may be a secret
        return [Suggest.of(), Cancel.of()]
    offered = [Reply.of(text=idea) for idea in ideas(state, draft)[:3]]
    return [*offered, *([Skip.of()] if draft.left[0] in OPTIONAL else []), Cancel.of()]
