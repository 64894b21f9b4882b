"""The sheets, panels and suggested moves that the page draws beside the story, as one token may see them."""

from contextlib import suppress
from typing import Any, get_args

from oracle import bundled
from oracle.api import rights
from oracle.api.result import pending_json
from oracle.core import audience as audiences
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.engine.command import Names
from oracle.engine.decisions import Choose
from oracle.engine.writing import write
from oracle.frontends.web import forms
from oracle.frontends.web.seat import Seat
from oracle.games import intents
from oracle.story.next_moves import next_lines
from oracle.story.state import StoryState
from oracle.story.views import view


def board(seat: Seat) -> dict[str, Any]:
    campaign, audience = seat.campaign, seat.audience
    with campaign.journal.lock:
        state, turn, redo = campaign.state(), campaign.journal.head, campaign.journal.redo
    system = campaign.system
    seen = view(system, state, _eyes(seat, state))
    if audience == audiences.GM:
        _mark_secrets(seen, view(system, state, audiences.TABLE))
    lines = next_lines(system, state, audience)
    decision = state.pending or (state.offer_for(audience) if "choose 1" in lines else None)
    return {
        "turn": turn,
        "audience": audience,
        "view": seen,
        "pending": pending_json(decision, audience, seat.lang),
        "moves": _moves(seat, state, lines),
        "names": {
            kind: _maps(state) if kind == "file" else system.suggestions(state, kind) for kind in get_args(Names)
        },
        "can_redo": redo is not None,
    }


def _moves(seat: Seat, state: StoryState, lines: list[str]) -> list[dict[str, Any]]:
    """The lines that this token may play now, as buttons. A character left with none is offered a plain check."""
    system, own, moves = seat.campaign.system, seat.player.character, []
    for line in lines:
        with suppress(Refusal):
            moves.append(preview(seat, state, line))
    if not moves and own in system.fit_pcs(state) and not (state.pending or system.busy(state)):
        moves.append(preview(seat, state, write(system.check(state, intents.Check(own, "notice")))))
    return moves


def preview(seat: Seat, state: StoryState, line: str) -> dict[str, Any]:
    command = seat.parse_line(line)
    rights.check_move(seat.player, seat.campaign.system, state, command)
    pcs = seat.campaign.system.names(state, "pc")
    understood = seat.player.character or (pcs[0] if len(pcs) == 1 else None)
    label, details = forms.title(type(command), seat.lang), forms.details(command, seat.lang, understood)
    decision = command.decision(state, seat.audience) if isinstance(command, Choose) else None
    if isinstance(command, Choose) and decision and audiences.sees(seat.audience, decision.audience):
        options = dict(enumerate(decision.options, 1))
        label, details = options[command.number].text if command.number in options else label, []
    return {
        "line": line,
        "command": command.usage.name,
        "values": command.model_dump(mode="json", exclude_unset=True),
        "label": label,
        "details": details,
        "chances": seat.campaign.system.chances(state, command),
    }


def _maps(state: StoryState) -> list[str]:
    """The only files that a request can name are the maps that ship with its game."""
    game, lang = state.setup.system, state.setup.lang
    return [word(f"{game}.sites.{key}", lang) for key in bundled.listing(f"{game}/maps", ".txt")]


def _eyes(seat: Seat, state: StoryState) -> str:
    """A solo player with one PC sees that PC's own secret, and nothing of the GM's."""
    pcs = seat.campaign.system.names(state, "pc")
    alone = seat.key.role == "gm" and seat.audience == audiences.TABLE and len(pcs) == 1
    return audiences.character(pcs[0]) if alone else seat.audience


def _mark_secrets(seen: dict[str, Any], public: dict[str, Any]) -> None:
    """For the GM's page: list under `hidden` the rows and lines that the players cannot see."""
    cards = {card["name"]: card["sheet"]["rows"] for card in public["pcs"] + public["npcs"]}
    for card in seen["pcs"] + seen["npcs"]:
        card["hidden"] = [at for at, row in enumerate(card["sheet"]["rows"]) if row not in cards.get(card["name"], [])]
    lines = {line for panel in public["panels"] for line in panel["lines"]}
    for panel in seen["panels"]:
        panel["hidden"] = [at for at, line in enumerate(panel["lines"]) if line not in lines]
