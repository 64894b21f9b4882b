"""The map and the timeline: as data for a page, and as art for a terminal."""

from string import ascii_lowercase, digits
from typing import Any

from oracle.core import names
from oracle.core.lines import line
from oracle.core.text import word
from oracle.games.contract import Panel
from oracle.games.segments import clock, profile
from oracle.games.segments.bands import ARTICLES
from oracle.games.segments.grid import KINDS, column, label
from oracle.games.segments.ground import SLACK, Ground, segments_for, strides
from oracle.games.segments.state import Character, Fighter, SegmentsState, SegmentsTurn
from oracle.games.segments.tactics import Tactics

_LONGEST_NAME = 22


def draw(t: SegmentsTurn) -> None:
    if t.state.board and (t.state.fight is None or t.state.fight.moved):
        t.show("story.views.art", text=_map_art(t.state))
    if t.state.fight:
        t.show("story.views.art", text=timeline_panel(t.state).art)


def conditions(state: SegmentsState, who: Character) -> list[str]:
    """The keys of all that ails it."""
    fighter, status = state.fighter(who), profile.status(state.rules, who)
    found: list[str] = [] if status == "fit" else [status]
    found += ["stable"] * (status == "dying" and who.stable)
    found += ["surprised"] * bool(fighter and fighter.surprised) + ["grappled"] * bool(state.grappling(who))
    return list(dict.fromkeys([*found, *(each.kind for each in who.conditions)]))


def letters(state: SegmentsState) -> dict[str, str]:
    """A sign for each character in play, from its name or number if possible: a capital for the PCs' side."""
    found: dict[str, str] = {}
    present = {each.name for each in state.fight.fighters} if state.fight else set()
    for who in state.characters:
        if who.square or who.name in present:
            words = [each for each in names.fold(who.name).replace("'", " ").split() if each not in ARTICLES]
            number = [each for each in words[-1:] if len(each) == 1 and each in digits]
            signs = number + [each[0] for each in words] + list("".join(words) + ascii_lowercase + digits)
            signs = [sign for sign in signs if sign.isascii() and sign.isalnum()]
            signs = [sign.upper() for sign in signs] if _side(state, who) == "pc" else signs
            found[who.name] = next((sign for sign in signs if sign not in found.values()), "?")
    return found


def _side(state: SegmentsState, who: Character) -> str:
    return next(
        (each.side for each in (state.fight.fighters if state.fight else ()) if each.name == who.name), who.side
    )


def timeline_panel(state: SegmentsState) -> Panel:
    fight, lang, now = clock.under_way(state), state.setup.lang, clock.active(state)
    rows: list[dict[str, Any]] = []
    for fighter in fight.fighters:
        who = state.find(fighter.name)
        ailments = ["gone"] if fighter.gone else conditions(state, who) + ["free"] * fighter.free
        rows.append(
            {
                "name": who.name,
                "side": fighter.side,
                "window": [fighter.first, fighter.last],
                "at": fighter.at,
                "reactions": 0 if fighter.gone or clock.flat_footed(state, who) else fighter.reactions,
                "conditions": [word(f"segments.conditions.{key}", lang) for key in ailments],
                "active": fighter is now,
            }
        )
    first, last = min(each.first for each in fight.fighters), max(each.last for each in fight.fighters)
    data = {"round": fight.round, "first": first, "last": last, "rows": rows}
    return Panel(
        "timeline", word("segments.conflict.title", lang, round=fight.round), art=_timeline_art(state, data), data=data
    )


def _timeline_art(state: SegmentsState, data: dict[str, Any]) -> str:
    lang, signs, span = state.setup.lang, letters(state), range(data["first"], data["last"] + 1)
    title = word("segments.conflict.round", lang, round=data["round"])
    width = max(len(title), *(min(_LONGEST_NAME, len(row["name"])) + 4 for row in data["rows"]))
    heads = [word(f"segments.terms.{key}", lang) for key in ("reactions", "health")]
    drawn = [title.ljust(width) + "".join(f"{at:3}" for at in span).replace("-", "−") + f"  {heads[0]}  {heads[1]}"]
    for row in data["rows"]:
        who, (first, last) = state.find(row["name"]), row["window"]
        out = not (state.fighter(who) and clock.can_act(state, who))
        cells = [" " if not first <= at <= last else "·" if out else "■" if at < row["at"] else "□" for at in span]
        name = f"{'▶' if row['active'] else ' '} {signs[who.name]} {who.name[:_LONGEST_NAME]}"
        reactions = f"{row['reactions']}/{profile.reactions(state.rules, who)}".ljust(len(heads[0]))
        health = f"{who.health}/{who.max_health}".replace("-", "−") + (
            f" (−{who.non_lethal})" if who.non_lethal else ""
        )
        ailments = ", ".join(row["conditions"])
        drawn.append(f"{name.ljust(width)}  {'  '.join(cells)}  {reactions}  {health}  {ailments}".rstrip())
    return "\n".join(drawn)


def map_panel(state: SegmentsState) -> Panel:
    ground, lang, signs = Ground(state), state.setup.lang, letters(state)
    now = clock.active(state) if state.fight else None
    tokens = [
        {
            "name": who.name,
            "letter": signs[who.name],
            "side": state.side_of(who),
            "x": who.square[0],
            "y": who.square[1],
            "squares": ground.side(who),
            "down": not profile.conscious(who),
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
        "attacks": [{"name": foe.name, "chance": float(blow.chance()), "line": said} for foe, blow, said in attacks],
    }
    return Panel("map", ground.board.name, art=_map_art(state), data=data)


def _moves(ground: Ground, fighter: Fighter) -> list[dict[str, Any]]:
    state, who = ground.state, ground.state.find(fighter.name)
    if state.grappling(who):
        return []
    most = max(strides(state.rules, who)[: clock.room(fighter)])
    beside = (
        {square for square, _, _ in ground.grid.links(ground.at(who), ground.side(who))} if fighter.quick else set()
    )
    step, move, costs = line("step", who.name), line("move", who.name), {}
    found = []
    for square, squares in ground.spread(who, {}):
        metres = squares * ground.scale
        if square in beside:
            found.append({"x": square[0], "y": square[1], "cost": 0, "line": f"{step} {label(square)}"})
        elif metres > most + SLACK:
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
    for who in sorted(placed, key=lambda who: (profile.conscious(who), who.size == "tiny")):
        (x, y), side = ground.at(who), ground.side(who)
        for row in cells[y : y + side]:
            row[x : x + side] = [signs[who.name] if profile.conscious(who) else "×"] * len(row[x : x + side])
    heads = [column(x).rjust(2) for x in range(ground.grid.width)]
    drawn = ["    " + " ".join(head[n] for head in heads) for n in (0, 1) if n or len(heads) > 26]
    drawn += [f"{number:3} {' '.join(row)}" for number, row in enumerate(cells, 1)]
    used = set("".join(ground.board.rows)) - {"."}
    legend = [f"[{sign}] {word(f'segments.maps.{kind}', lang)}" for sign, kind in KINDS.items() if sign in used]
    drawn.append("    " + "  ".join([word("segments.maps.scale", lang, scale=ground.scale), *legend]))
    where = [f"{signs[who.name]} {who.name} {label(ground.at(who))}" for who in placed]
    drawn += ["    " + " · ".join(where[at : at + 4]) for at in range(0, len(where), 4)]
    return "\n".join(drawn)
