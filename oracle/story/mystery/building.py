"""Building a case that can be solved by thinking: the engine fixes who did it and what each clue rules out."""

from collections.abc import Sequence
from typing import get_args

from oracle.content import universe
from oracle.content.universe import GENERIC, Entry
from oracle.core import text
from oracle.core.names import fold
from oracle.core.tracks import Mark, Track
from oracle.games.contract import StoryTurn
from oracle.story.generators import fit
from oracle.story.generators.draws import Wish, allowed, deal, draw, one
from oracle.story.state import Access, AccessKind, Case, Discovery, Suspect

USUAL_SUSPECTS = 6
FEWEST_SUSPECTS = 4

# Each suspect's side of the three axes. They come in pairs that only the last axis parts, so that until the
# last discovery no file stands out, whoever is guilty.
_SIDES = [(0, 0, 0), (0, 0, 1), (1, 0, 0), (1, 0, 1), (0, 1, 0), (0, 1, 1), (1, 1, 0), (1, 1, 1)]
MOST_SUSPECTS = len(_SIDES)


def from_tables(t: StoryTurn, frame_id: str | None = None) -> Case:
    frame = _frame(t, frame_id)
    people = [each for each in frame.get("suspects", []) if allowed(t, [{**each, "motive": ""}])]
    patron = [t.state.story.quest.plot["patron"]["name"]] if t.state.story.quest else []
    people += strangers(t, USUAL_SUSPECTS - len(people), patron + [each["name"] for each in people])
    guilty = t.dice.pick(people, "culprit")
    suspects = [Suspect(name=each["name"], role=each["role"]) for each in people]
    discoveries = weave(t, suspects, guilty["name"], frame.get("axes", []))
    truth = truth_of(t, guilty["name"], frame, "".join(allowed(t, [guilty.get("motive", "")])))
    return assemble(frame["title"], frame["hook"], truth, guilty["name"], suspects, discoveries, plan_of(t, frame))


def assemble(
    title: str,
    hook: str,
    truth: str,
    culprit: str,
    suspects: Sequence[Suspect],
    discoveries: list[Discovery],
    plan: Sequence[Mark],
) -> Case:
    listed = sorted(suspects, key=lambda each: fold(each.name))  # so that their order says nothing
    steps = Track(steps=list(plan))
    return Case(
        title=title, hook=hook, truth=truth, culprit=culprit, suspects=listed, discoveries=discoveries, plan=steps
    )


def weave(t: StoryTurn, suspects: Sequence[Suspect], culprit: str, own_axes: Sequence[Entry] = ()) -> list[Discovery]:
    """Write the suspects' files, knowing nothing of the culprit; then the discoveries that single the culprit out."""
    sides = dict(zip(t.dice.shuffled([each.name for each in suspects], "files"), _SIDES, strict=False))
    discoveries, left = [], sorted(sides, key=fold)
    for at, axis in enumerate(_axes(t, own_axes, suspects)):
        flip = t.dice.pick((0, 1), "side")
        side = {name: each[at] ^ flip for name, each in sides.items()}
        if len(set(side.values())) == 1:
            continue
        for suspect in suspects:
            suspect.habits.append(axis["traits"][side[suspect.name]])
        if cleared := [name for name in left if side[name] != side[culprit]]:
            left = [name for name in left if name not in cleared]
            discoveries.append(_discovery(axis, side[culprit], cleared))
    return discoveries


def strangers(t: StoryTurn, count: int, taken: Sequence[str] = ()) -> list[Entry]:
    """People of this universe whom the campaign has not met, as far as its names last."""
    if not count:
        return []
    table = universe.world(t.state.setup.universe, t.lang)["names"]
    used = {fold(name) for name in taken}
    met = {each.name for each in t.state.story.people}
    drawn = draw(t, "names", Wish(), count) + t.dice.shuffled(table, "strangers")
    free = {each["name"]: each for each in drawn if fold(each["name"]) not in used}
    people = sorted(free.values(), key=lambda each: each["name"] in met)[:count]
    roles = draw(t, "roles", Wish(), count) + [{"m": "", "f": ""}] * count
    return [{**each, "role": role[each.get("gender", "m")]} for each, role in zip(people, roles, strict=False)]


def stock(t: StoryTurn) -> Entry:
    """What any universe's cases and adventures may draw on."""
    return universe.table(GENERIC, t.lang, "plots")


def truth_of(t: StoryTurn, culprit: str, frame: Entry, motive: str = "") -> str:
    """Who, why, how and where."""
    means = t.dice.pick(allowed(t, frame["means"]) or stock(t)["blank"]["means"], "means")
    place = t.dice.pick(allowed(t, frame.get("places", [])) or [one(t, "places")], "proof")
    motive = motive or deal(t, "motives", stock(t)["motives"])
    return text.word("story.cases.truth", t.lang, culprit=culprit, motive=motive, means=means, at=place["at"])


def plan_of(t: StoryTurn, frame: Entry) -> list[Mark]:
    steps = frame["plan"] if allowed(t, [frame["plan"]]) else stock(t)["blank"]["plan"]
    return [Mark(name=step["name"], text=step["sign"], source="tables") for step in steps]


def frames(t: StoryTurn) -> list[Entry]:
    """Those whose premise the campaign allows, the universe's own first."""
    own = universe.table(t.state.setup.universe, t.lang, "mysteries")["frames"]
    listed = [{**frame, "own": True} for frame in own] + stock(t)["frames"]
    return [frame for frame in listed if allowed(t, [{key: frame.get(key, "") for key in ("title", "hook", "tags")}])]


def _frame(t: StoryTurn, frame_id: str | None) -> Entry:
    usable = frames(t) or [stock(t)["blank"]]
    wanted = [frame for frame in usable if frame.get("id") == frame_id] or usable
    seed = t.state.setup.seed
    return t.state.decks.deal(seed, "frames", wanted, lambda each: ("own" in each,), lambda each: str(each["title"]))


def _axes(t: StoryTurn, own: Sequence[Entry], suspects: Sequence[Suspect]) -> list[Entry]:
    """Three axes. Generic ones stand in for those that the frame lacks or the campaign excludes."""
    axes = t.dice.shuffled(allowed(t, own), "axes")
    spare = list(universe.table(GENERIC, t.lang, "mysteries")["axes"])
    if axes:  # a frame may ask about hands or height too, and two such axes could disagree
        spare = [axis for axis in spare if axis.get("spare")]
    roles = fit.stems(" ".join(each.role for each in suspects))
    while len(axes) < len(_SIDES[0]):
        # A witness called "the caretaker" would be taken for the suspect of that name, and so clear them.
        apart = [axis for axis in spare if not roles & fit.stems(axis["witness"]["lead"])]
        axes.append(deal(t, "axes", apart or spare))
        spare.remove(axes[-1])
    return axes


def _discovery(axis: Entry, side: int, clears: list[str]) -> Discovery:
    accesses = [
        Access(kind=kind, lead=axis[kind]["lead"], text=axis[kind]["found"][side])
        if kind in axis
        else Access(kind=kind, text=axis["visions"][side])
        for kind in get_args(AccessKind)
    ]
    return Discovery(question=axis["name"], text=axis["findings"][side], clears=clears, accesses=accesses)
