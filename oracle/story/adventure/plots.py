"""The makings of an adventure: the universe's own, or a stock one cast with this campaign's names."""

from typing import Any

from oracle.content import universe
from oracle.content.universe import Entry
from oracle.core import text
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import Wish, allowed, deal, draw, one
from oracle.story.mystery import building

# The scenes between the hook and the lair. What follows the case knows where the lair is.
ROUTES = (
    ("contact", "case", "ambush", "road"),
    ("case", "errand", "road", "lull"),
    ("errand", "case", "ambush", "road", "lull"),
    ("case", "contact", "road", "lull"),
    ("contact", "errand", "case", "road"),
    ("case", "ambush", "contact", "road"),
)


def make_plot(t: StoryTurn) -> Entry:
    world = universe.world(t.state.setup.universe, t.lang)
    cast = {each["name"]: each for each in world["adversaries"]}
    frames = {frame["id"] for frame in building.frames(t)}
    own = [{**plot, "own": True} for plot in world["adventures"] if plot["mystery"] in frames]
    stock = building.stock(t)["adventures"]
    # The two adversaries are named in the texts, but their entrances are checked apart.
    usable = allowed(t, own + stock) or stock
    seed = t.state.setup.seed
    plot = t.state.decks.deal(seed, "plots", usable, lambda each: ("own" in each,), lambda each: str(each["title"]))
    if "own" not in plot:
        return _cast(t, plot, list(cast.values()))
    return {**plot, "villain": _cleaned(t, cast[plot["villain"]]), "henchmen": _cleaned(t, cast[plot["henchmen"]])}


def make_person(t: StoryTurn) -> dict[str, str]:
    quest = t.state.story.quest
    [person] = building.strangers(t, 1, [quest.plot["patron"]["name"]] if quest else [])
    traits = {trait: one(t, f"{trait}s")["text"] for trait in ("want", "flaw", "secret")}
    return {"name": person["name"], "role": person["role"], **traits}


def _cast(t: StoryTurn, plot: Entry, adversaries: list[Entry]) -> Entry:
    last = t.state.story.adventure
    bosses, groups = ([each for each in adversaries if each["rank"] == rank] for rank in ("boss", "group"))
    villain = last.plot["villain"] if last and last.status == "lost" else deal(t, "villains", bosses)
    [patron] = building.strangers(t, 1)
    place, lair = [*draw(t, "places", Wish({"friendly": [False]}), 2), one(t, "places"), one(t, "places")][:2]
    faction = one(t, "factions")["name"] or villain["name"]
    slots = {"patron": patron["name"], "role": patron["role"], "faction": faction}
    slots |= {"place": place["name"], "at": place["at"], "lair": lair["name"]}
    filled: Entry = _filled(plot, t.lang, slots)
    return filled | {
        "patron": {"name": patron["name"], "role": patron["role"]},
        "villain": _cleaned(t, villain),
        "henchmen": _cleaned(t, deal(t, "henchmen", groups)),
        "lair": {key: lair[key] for key in ("name", "at", "text")},
        "stock": True,
    }


def _cleaned(t: StoryTurn, adversary: Entry) -> Entry:
    """An adversary, without an entrance that touches an excluded topic."""
    kept = {key: value for key, value in adversary.items() if key != "tags"}
    return kept if allowed(t, [adversary]) else kept | {"text": "", "ranged": False}


def _filled(value: Any, lang: text.Lang, slots: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, lang, slots) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, lang, slots) for each in value]
    return text.fill(value, lang, slots)
