"""Drawing the map: as data for a page, with the moves and attacks on offer, and as text for a terminal."""

from typing import Any

from oracle.core.text import word
from oracle.engine.writing import write
from oracle.games.display import Panel
from oracle.games.segments.characters.labels import letters
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.tactics import Tactics
from oracle.games.segments.combat.timeline import timeline_panel
from oracle.games.segments.health.status import conscious
from oracle.games.segments.map.grid import KINDS, ROUNDING, column, label
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.movement.moves import FreeStep, Move
from oracle.games.segments.movement.speed import distances, segments_for
from oracle.games.segments.state import Fighter, SegmentsState, SegmentsTurn


def draw(t: SegmentsTurn) -> None:
    if t.state.board and (t.state.fight is None or t.state.fight.moved):
        t.show("story.views.art", text=_map_art(t.state))
    if t.state.fight:
        t.show("story.views.art", text=timeline_panel(t.state).art)


def map_panel(state: SegmentsState) -> Panel:
    ground, lang, signs = Ground(state), state.setup.lang, letters(state)
    now = turn_order.active(state) if state.fight else None
    tokens = [
        {
            "name": who.name,
            "letter": signs[who.name],
            "side": state.side_of(who),
            "x": who.square[0],
            "y": who.square[1],
            "squares": ground.side(who),
            "down": not conscious(who),
            "active": bool(now and now.name == who.name),
        }
        for who in state.characters
        if who.square
    ]
    acting = None if state.pending else now
    attacks = Tactics(state, acting).attacks() if acting else []
    data = {
        "scale": ground.scale,
        "rows": ground.board.rows,
        "legend": {sign: {"kind": kind, "label": word(f"segments.maps.{kind}", lang)} for sign, kind in KINDS.items()},
        "tokens": tokens,
        "moves": _moves(ground, acting) if acting else [],
        "attacks": [
            {"name": foe.name, "chance": float(blow.chance()), "line": write(hit)} for foe, blow, hit in attacks
        ],
    }
    return Panel("map", ground.board.name, art=_map_art(state), data=data)


def _moves(ground: Ground, fighter: Fighter) -> list[dict[str, Any]]:
    state, who = ground.state, ground.state.find(fighter.name)
    if state.grappling(who):
        return []
    most = max(distances(state.rules, who)[: turn_order.segments_available(fighter)])
    beside = (
        {square for square, _, _ in ground.grid.links(ground.at(who), ground.side(who))} if fighter.quick else set()
    )
    # A map has hundreds of squares, and their lines differ only by the last word.
    step, move, costs = write(FreeStep.of(name=who.name)), write(Move.of(name=who.name)), {}
    found = []
    for square, squares in ground.spread(who, {}):
        metres = squares * ground.scale
        if square in beside:
            found.append({"x": square[0], "y": square[1], "cost": 0, "line": f"{step} {label(square)}"})
        elif metres > most + ROUNDING:
            if squares > state.rules.difficult_ground:
                break
        elif squares:
            if squares not in costs:
                costs[squares] = segments_for(state.rules, who, metres)
            found.append({"x": square[0], "y": square[1], "cost": costs[squares], "line": f"{move} {label(square)}"})
    return found


def _map_art(state: SegmentsState) -> str:
    ground, lang, signs = Ground(state), state.setup.lang, letters(state)
    cells = [list(row) for row in ground.board.rows]
    placed = [who for who in state.characters if who.square]
    for who in sorted(placed, key=lambda who: (conscious(who), who.size == "tiny")):
        (x, y), side = ground.at(who), ground.side(who)
        for row in cells[y : y + side]:
            row[x : x + side] = [signs[who.name] if conscious(who) else "×"] * len(row[x : x + side])
    heads = [column(x).rjust(2) for x in range(ground.grid.width)]
    drawn = ["    " + " ".join(head[n] for head in heads) for n in (0, 1) if n or len(heads) > 26]
    drawn += [f"{number:3} {' '.join(row)}" for number, row in enumerate(cells, 1)]
    used = set("".join(ground.board.rows)) - {"."}
    legend = [f"[{sign}] {word(f'segments.maps.{kind}', lang)}" for sign, kind in KINDS.items() if sign in used]
    drawn.append("    " + "  ".join([word("segments.maps.scale", lang, scale=ground.scale), *legend]))
    where = [f"{signs[who.name]} {who.name} {label(ground.at(who))}" for who in placed]
    drawn += ["    " + " · ".join(where[at : at + 4]) for at in range(0, len(where), 4)]
    return "\n".join(drawn)
