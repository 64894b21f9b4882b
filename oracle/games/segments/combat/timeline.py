"""The timeline of a round, one row for each fighter: as data for a page, and as text for a terminal."""

from typing import Any

from oracle.core.text import word
from oracle.games.display import Panel
from oracle.games.segments.characters import profile
from oracle.games.segments.characters.labels import conditions, letters
from oracle.games.segments.combat import turn_order
from oracle.games.segments.state import SegmentsState

_LONGEST_NAME = 22


def timeline_panel(state: SegmentsState) -> Panel:
    fight, lang, now = turn_order.current_fight(state), state.setup.lang, turn_order.active(state)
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
                "reactions": 0 if fighter.gone or turn_order.flat_footed(state, who) else fighter.reactions,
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
        out = not (state.fighter(who) and turn_order.can_act(state, who))
        cells = [" " if not first <= at <= last else "·" if out else "■" if at < row["at"] else "□" for at in span]
        name = f"{'▶' if row['active'] else ' '} {signs[who.name]} {who.name[:_LONGEST_NAME]}"
        reactions = f"{row['reactions']}/{profile.reactions(state.rules, who)}".ljust(len(heads[0]))
        health = f"{who.health}/{who.max_health}".replace("-", "−") + (
            f" (−{who.non_lethal})" if who.non_lethal else ""
        )
        ailments = ", ".join(row["conditions"])
        drawn.append(f"{name.ljust(width)}  {'  '.join(cells)}  {reactions}  {health}  {ailments}".rstrip())
    return "\n".join(drawn)
