"""When a deed that would be safe anywhere else is a move against whoever stands in the way, and so is rolled for."""

from oracle.content import deeds
from oracle.content.deeds import Way
from oracle.games.contract import StoryTurn
from oracle.intent.deeds import casting
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.tokens import small
from oracle.story import era
from oracle.story.living import briefed, obstacle, present
from oracle.story.living.effects import Cast
from oracle.world.entities import Entity

_VIOLENT = ("attack", "shift", "throw", "break", "burn", "force", "unlisted")
_AGAINST_A_PLACE = ("break", "burn", "douse", "light", "unlisted")
_BOLD = (
    *_VIOLENT,
    "put",
    "handle",
    "use",
    "douse",
    "light",
    "write",
    "close",
    "lock",
    "open",
    "lead",
    "drape",
    "protect",
    "free",
)
_BULKY = {"heavy", "table", "desk", "shelf", "crate", "barrel", "counter", "cupboard", "statue", "bench", "market"}
_NEVER = ("wait", "gesture", "consume", "give", "show", "draw", "ready", "wear", "stash", "step", "claim", "record")


def raised(finder: Referents, clause: Clause, cast: Cast, way: Way, *, last: bool) -> Way:
    """The way as it is, or a roll with its effects on top."""
    petty = {clause.family, cast.family} & set(_NEVER) or deeds.family(cast.family).file == "manners"
    if way.roll or way.kind != "act" or petty or not _is_a_gambit(finder, clause, cast, last=last):
        return way
    own = [
        each
        for each in way.do
        if (each.verb == "status" and each.value != "off") or (each.verb == "move" and each.value != "other")
    ]
    cast.family = "trick"
    roles = {role: finder.t.state.world[id_] for role, id_ in cast.roles.items()}
    trick = casting.choose_way(finder, clause, cast, roles)
    return trick.model_copy(update={"do": [*own, *trick.do]})


def _is_a_gambit(finder: Referents, clause: Clause, cast: Cast, *, last: bool) -> bool:
    t, family = finder.t, clause.family
    if "powers" in casting.scene_tags(t, clause, cast) and _has_powers(t):
        return True
    if last and family in _BOLD and _meets_the_trouble(finder, clause):
        return True
    if not present.foes(t):
        return (
            bool(cast.purpose) and family in ("break", "throw", "burn", "force", "use") and _at_people(finder, clause)
        )
    if cast.purpose and clause.purpose:
        aim = clause.purpose.family
        return not (aim and deeds.family(aim).file in ("looking", "everyday")) or obstacle.in_showdown(t)
    aimed = family in ("handle", "use", "touch") and "aimed" in casting.scene_tags(t, clause, cast)
    if (family in _VIOLENT or cast.family == "shift" or aimed) and _at_the_foes(finder, clause):
        return True
    target = cast.entity(t, "target")
    its = present.tags(t, target) if target else set()
    if (
        last
        and family in _BOLD
        and _is_a_lever(t, target)
        and obstacle.is_cornered(t)
        and family not in ("put", "open")
    ):
        return True
    if family == "open" and obstacle.is_cornered(t) and not its & {"container", "readable", "door", "window", "held"}:
        return last  # nobody opens a bull pen in an ambush to see what is inside
    if family == "shift" and its & _BULKY and "toppling" in casting.scene_tags(t, clause, cast):
        return bool(obstacle.kinds(t))
    if obstacle.in_showdown(t) and not its & {"cigarette", "drinkable"}:
        return (
            last
            and family in _BOLD
            and (
                family not in ("put", "remove", "handle")
                or bool(clause.named[1:])
                or _names_what_is_shown(finder, clause)
            )
        )
    small_thing = its & {"portable", "held", "edible", "yours"}
    return last and bool({"barrier", "spying"} & obstacle.kinds(t)) and family in _AGAINST_A_PLACE and not small_thing


def _meets_the_trouble(finder: Referents, clause: Clause) -> bool:
    """When the scene is a fire or a flood, whatever is done to what its prose shows is a try at it."""
    if not obstacle.is_directed(finder.t) or obstacle.kinds(finder.t) <= {"person", "spying"}:
        return False
    named = [*clause.named, *(clause.purpose.named if clause.purpose else [])]
    shown = [
        finder.known(each) for each in named if each.words and not each.mine and finder.heard(each.head, here=True)
    ]
    idle = clause.family in ("put", "write", "open", "remove") and not clause.purpose
    return not idle and any(each is None or each.kind != "person" for each in shown)


def _names_what_is_shown(finder: Referents, clause: Clause) -> bool:
    return any(each.words and not each.mine and finder.heard(each.head, here=True) for each in clause.named)


def _is_a_lever(t: StoryTurn, thing: Entity | None) -> bool:
    """What a written scene shows is there to be turned against the foes."""
    entry = briefed.entry_of(t, thing) if thing and thing.kind == "thing" else None
    return getattr(entry, "where", "") == "ambush"


def _has_powers(t: StoryTurn) -> bool:
    return era.of(t.state).magic or t.state.setup.universe == "superheroes"


def yielding_to_a_blow(finder: Referents, clause: Clause, cast: Cast, way: Way, waiting: list[Clause]) -> Way:
    """In "I dive behind the car and fire", the shot is what is rolled for."""
    if (
        way.roll
        and cast.family in ("hide", "climb", "flee", "dash", "trick")
        and any(each.family == "attack" for each in waiting)
    ):
        cast.family = "step"
        return casting.choose_way(finder, clause, cast, {})
    return way


def _at_people(finder: Referents, clause: Clause) -> bool:
    assert clause.purpose
    named = (finder.known(each) if each.words else finder.pronoun(each.pronoun) for each in clause.purpose.nouns)
    return any(each and each.kind == "person" and each.side != "hero" for each in named)


def _at_the_foes(finder: Referents, clause: Clause) -> bool:
    """They are named, or a part of them is: "in their eyes", « dans leurs jambes »."""
    foe, lang = present.foes(finder.t)[0], clause.lang
    if {"lui", "leur"} & set(clause.clitics):
        return True
    for phrase in (each for each in clause.named if each.preposition not in small(lang, "beside")):
        owner = phrase.owner if phrase.owner and not phrase.mine else None
        owner = (owner and owner.owner) or owner  # « la carabine de leurs mains »
        theirs = (
            owner and (owner.pronoun in small(lang, "theirs") and finder.pronoun(owner.pronoun, "person") is foe)
        ) or bool(owner and finder.could_be_one_of(owner, foe))
        one = finder.known(phrase) if phrase.words else finder.pronoun(phrase.pronoun, "person")
        if one is foe or theirs:
            return True
    return False
