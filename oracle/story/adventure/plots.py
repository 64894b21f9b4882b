"""Choosing an adventure's plot: one written for the universe, or a stock one filled with the universe's names."""

from dataclasses import dataclass
from typing import TypeVar
from zlib import crc32

from oracle.content import universe
from oracle.content.adventures import STOCK_ADVENTURES, CastOutline, Outline, own_adventures
from oracle.content.cast import Adversary
from oracle.content.entries import Foe, Place
from oracle.content.model import Content
from oracle.content.plot import Lair, Patron, Plot
from oracle.core import text
from oracle.core.grammar import Gender
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import Wish, allowed, deal, draw, draw_place, draw_text, universe_of
from oracle.story.mystery import building

C = TypeVar("C", bound=Content)

# The scenes between the hook and the lair. The case reveals where the lair is, so the road always comes after it.
ROUTES = (
    ("contact", "case", "ambush", "road"),
    ("case", "errand", "road", "lull"),
    ("errand", "case", "ambush", "road", "lull"),
    ("case", "contact", "road", "lull"),
    ("contact", "errand", "case", "road"),
    ("case", "ambush", "contact", "road"),
)


@dataclass(frozen=True)
class Stranger:
    name: str
    role: str
    want: str
    flaw: str
    secret: str
    gender: Gender | None = None


def unplayed_plot(t: StoryTurn) -> Plot | None:
    """One of the universe's written adventures that this campaign has not been dealt."""
    dealt = t.state.decks.seen.get("plots", [])
    played = {each.title for each in t.state.story.legacy.past}
    fresh = [each for each in _own(t) if crc32(each.identity.encode()) not in dealt and each.title not in played]
    return make_plot(t) if allowed(t, fresh) else None


def _own(t: StoryTurn) -> list[CastOutline]:
    frames = {frame.id for frame in building.frames(t)}
    return [each for each in own_adventures(universe_of(t)) if each.mystery in frames]


def make_plot(t: StoryTurn) -> Plot:
    """A written one, or else a stock one, which only `invent adventure` asks for."""
    content, own = universe_of(t), _own(t)
    stock = universe.common(t.lang).read(STOCK_ADVENTURES)
    # The adversaries' entrances are not part of an outline: `toned_down` checks them for excluded topics.
    usable = allowed(t, [*own, *stock]) or stock
    outline = t.state.decks.deal(
        t.state.setup.seed, "plots", usable, lambda each: (isinstance(each, CastOutline),), lambda each: each.identity
    )
    if not isinstance(outline, CastOutline):
        return _stock_plot(t, outline, content.adversaries)
    foes = {each.name: each for each in content.adversaries}
    cast = {"villain": toned_down(t, foes[outline.villain]), "henchmen": toned_down(t, foes[outline.henchmen])}
    return Plot.model_validate(outline.model_dump(exclude_unset=True) | cast | {"own": True})


def make_person(t: StoryTurn) -> Stranger:
    quest = t.state.story.quest
    [person] = building.strangers(t, 1, [quest.plot.patron.name] if quest else [])
    return Stranger(
        person.name, person.role, draw_text(t, "wants"), draw_text(t, "flaws"), draw_text(t, "secrets"), person.gender
    )


def _stock_plot(t: StoryTurn, outline: Outline, foes: list[Foe]) -> Plot:
    last = t.state.story.adventure
    bosses, groups = ([each for each in foes if each.rank == rank] for rank in ("boss", "group"))
    villain = last.plot.villain if last and last.status == "lost" else deal(t, "villains", bosses)
    [patron] = building.strangers(t, 1)
    places: list[Place] = [*draw(t, "places", Wish({"friendly": [False]}), 2), draw_place(t), draw_place(t)]
    place, lair = places[:2]
    faction = next((each.name for each in draw(t, "factions", Wish())), villain.name)
    slots = {"patron": patron.name, "role": patron.role, "faction": faction}
    slots |= {"place": place.name, "at": place.at, "lair": lair.name}
    filled = _filled(outline, t.lang, slots)
    filled = filled.model_copy(update={"choices": [_filled(each, t.lang, slots) for each in outline.choices]})
    return Plot(
        **filled.model_dump(exclude_unset=True),
        patron=Patron(name=patron.name, role=patron.role),
        villain=toned_down(t, villain),
        henchmen=toned_down(t, deal(t, "henchmen", groups)),
        lair=Lair(name=lair.name, at=lair.at, text=lair.text),
        stock=True,
    )


def toned_down(t: StoryTurn, foe: Adversary) -> Adversary:
    """One who touches an excluded topic loses their entrance and their ranged weapon."""
    milder = {} if allowed(t, [foe]) else {"text": "", "ranged": False}
    return Adversary.model_validate(foe.model_dump(exclude={"tags", "monster"}) | milder)


def _filled(content: C, lang: text.Lang, slots: dict[str, str]) -> C:
    texts = {name: text.fill(each, lang, slots) for name, each in content if isinstance(each, str) and "{" in each}
    return content.model_copy(update=texts)
