"""Building a case that the players can solve by deduction: who did it, and whom each clue rules out."""

from collections.abc import Sequence

from oracle.content import universe
from oracle.content.entries import Role
from oracle.content.mysteries import AXES, BLANK_FRAME, FRAMES, MOTIVES, STOCK_FRAMES, Axis, Character, Frame, Lead
from oracle.core import text
from oracle.core.names import fold
from oracle.core.tracks import Mark, Track
from oracle.games.contract import StoryTurn
from oracle.story.generators import fit
from oracle.story.generators.draws import Wish, allowed, deal, draw, draw_place, universe_of
from oracle.story.state import Access, AccessKind, Case, Discovery, Suspect

USUAL_SUSPECTS = 6
FEWEST_SUSPECTS = 4

# Each suspect's side of the three axes. Suspects come in pairs that differ only on the last axis, so at least
# two remain until the last discovery, whoever is guilty.
_SIDES = [(0, 0, 0), (0, 0, 1), (1, 0, 0), (1, 0, 1), (0, 1, 0), (0, 1, 1), (1, 1, 0), (1, 1, 1)]
MOST_SUSPECTS = len(_SIDES)


def from_frame(t: StoryTurn, frame_id: str | None = None) -> Case:
    frame = _frame(t, frame_id)
    people = [each for each in frame.suspects if allowed(t, [each.model_copy(update={"motive": ""})])]
    patron = [t.state.story.quest.plot.patron.name] if t.state.story.quest else []
    people += strangers(t, USUAL_SUSPECTS - len(people), patron + [each.name for each in people])
    guilty = t.dice.pick(people, "culprit")
    suspects = [Suspect(name=each.name, role=each.role) for each in people]
    discoveries = lay_clues(t, suspects, guilty.name, frame.axes)
    truth = truth_of(t, guilty.name, frame, "".join(allowed(t, [guilty.motive])))
    return assemble(frame.title, frame.hook, truth, guilty.name, suspects, discoveries, plan_of(t, frame))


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


def lay_clues(
    t: StoryTurn, suspects: Sequence[Suspect], culprit: str, own_axes: Sequence[Axis] = ()
) -> list[Discovery]:
    """Give each suspect habits, regardless of who is guilty, and return the discoveries that identify the culprit."""
    sides = dict(zip(t.dice.shuffled([each.name for each in suspects], "files"), _SIDES, strict=False))
    discoveries, left = [], sorted(sides, key=fold)
    for at, axis in enumerate(_axes(t, own_axes, suspects)):
        flip = t.dice.pick((0, 1), "side")
        side = {name: each[at] ^ flip for name, each in sides.items()}
        if len(set(side.values())) == 1:
            continue
        for suspect in suspects:
            suspect.habits.append(axis.traits[side[suspect.name]])
        if cleared := [name for name in left if side[name] != side[culprit]]:
            left = [name for name in left if name not in cleared]
            discoveries.append(_discovery(axis, side[culprit], cleared))
    return discoveries


def strangers(t: StoryTurn, count: int, taken: Sequence[str] = ()) -> list[Character]:
    """People of this universe. Those whom the campaign has already met are used only when the others run out."""
    if not count:
        return []
    used = {fold(name) for name in taken}
    met = {each.name for each in t.state.listed("people")}
    drawn = [*draw(t, "names", Wish(), count), *t.dice.shuffled(universe_of(t).names, "strangers")]
    free = {each.name: each for each in drawn if fold(each.name) not in used}
    people = sorted(free.values(), key=lambda each: each.name in met)[:count]
    roles = [*draw(t, "roles", Wish(), count), *[Role(m="", f="")] * count]
    pairs = zip(people, roles, strict=False)
    return [Character(name=each.name, gender=each.gender, role=role.of(each.gender)) for each, role in pairs]


def blank_frame(t: StoryTurn) -> Frame:
    """The frame for a case in the GM's own words, vague enough to contradict none of them."""
    return universe.common(t.lang).read(BLANK_FRAME)


def truth_of(t: StoryTurn, culprit: str, frame: Frame, motive: str = "") -> str:
    """Who did it, why and how, and where the proof is hidden."""
    means = t.dice.pick(allowed(t, frame.means) or blank_frame(t).means, "means")
    at = t.dice.pick([each.at for each in allowed(t, frame.places)] or [draw_place(t).at], "proof")
    motive = motive or deal(t, "motives", universe.common(t.lang).read(MOTIVES))
    return text.word("story.cases.truth", t.lang, culprit=culprit, motive=motive, means=means, at=at)


def plan_of(t: StoryTurn, frame: Frame) -> list[Mark]:
    return [step.mark() for step in (frame.plan if allowed(t, [frame.plan]) else blank_frame(t).plan)]


def frames(t: StoryTurn) -> list[Frame]:
    """The frames whose premise touches no excluded topic, the universe's own first."""
    listed = universe_of(t).read(FRAMES) + universe.common(t.lang).read(STOCK_FRAMES)
    return [frame for frame in listed if allowed(t, [[frame.title, frame.hook, *frame.tags.split()]])]


def _frame(t: StoryTurn, frame_id: str | None) -> Frame:
    usable, own = frames(t) or [blank_frame(t)], universe_of(t).read(FRAMES)
    wanted = [frame for frame in usable if frame.id == frame_id] or usable
    return t.state.decks.deal(
        t.state.setup.seed, "frames", wanted, lambda each: (each in own,), lambda each: each.title
    )


def _axes(t: StoryTurn, own: Sequence[Axis], suspects: Sequence[Suspect]) -> list[Axis]:
    """Three axes. Common ones replace those that the frame lacks or that the campaign excludes."""
    axes = t.dice.shuffled(allowed(t, own), "axes")
    spare = list(universe.common(t.lang).read(AXES))
    if axes:  # a frame may ask about hands or height too, and two such axes could disagree
        spare = [axis for axis in spare if axis.spare]
    roles = fit.stems(" ".join(each.role for each in suspects))
    while len(axes) < len(_SIDES[0]):
        # A witness called "the caretaker" would be taken for the suspect of that name, and so clear them.
        apart = [axis for axis in spare if not roles & fit.stems(axis.witness.lead)]
        axes.append(deal(t, "axes", apart or spare))
        spare.remove(axes[-1])
    return axes


def _discovery(axis: Axis, side: int, clears: list[str]) -> Discovery:
    leads: dict[AccessKind, Lead] = {"place": axis.place, "witness": axis.witness, "document": axis.document}
    accesses = [Access(kind=kind, lead=each.lead, text=each.found[side]) for kind, each in leads.items()]
    accesses.append(Access(kind="divination", text=axis.visions[side]))
    return Discovery(question=axis.name, text=axis.findings[side], clears=clears, accesses=accesses)
