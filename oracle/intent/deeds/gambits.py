"""When a deed that would be safe anywhere else is a move against whoever stands in the way, and so is rolled for."""

from oracle.content import deeds
from oracle.content.briefings import Thing
from oracle.content.deeds import Way
from oracle.games.contract import StoryTurn
from oracle.intent.deeds import casting
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.phrases import Phrase
from oracle.intent.sentence.tokens import small
from oracle.story import era
from oracle.story.living import briefed, obstacle, present
from oracle.story.living.effects import Cast
from oracle.world.entities import Entity

_VIOLENT = {"attack", "shift", "throw", "break", "burn", "force", "unlisted"}
_AGAINST_A_PLACE = {"break", "burn", "douse", "light", "unlisted"}
_WORKING = _VIOLENT | _AGAINST_A_PLACE | {"handle", "use", "close", "lock", "lead", "drape", "protect", "free"}
_SLIGHT = {"put", "remove", "write", "open"}  # these need a purpose, or the showdown, to matter
_NEVER = {"wait", "gesture", "consume", "give", "show", "draw", "ready", "wear", "stash", "step", "claim", "record"}
_DODGING = {"hide", "climb", "flee", "dash", "trick"}
_BULKY = {"heavy", "table", "desk", "shelf", "crate", "barrel", "counter", "cupboard", "statue", "bench", "market"}


def raised(finder: Referents, clause: Clause, cast: Cast, way: Way, *, last: bool) -> Way:
    """The way as it is, or a roll with its effects on top."""
    petty = {clause.family, cast.family} & _NEVER or deeds.family(cast.family).file == "manners"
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


def yielding_to_a_blow(finder: Referents, clause: Clause, cast: Cast, way: Way, waiting: list[Clause]) -> Way:
    """In "I dive behind the car and fire", the shot is what is rolled for."""
    if way.roll and cast.family in _DODGING and any(each.family == "attack" for each in waiting):
        cast.family = "step"
        return casting.choose_way(finder, clause, cast, {})
    return way


def _is_a_gambit(finder: Referents, clause: Clause, cast: Cast, *, last: bool) -> bool:
    t, family = finder.t, clause.family
    if _uses_a_power(t, clause) or (last and _meets_the_trouble(finder, clause)):
        return True
    if not present.foes(t):
        return bool(cast.purpose) and family in _VIOLENT | {"use"} and _at_people(finder, clause)
    if cast.purpose and clause.purpose:
        aim = clause.purpose.family
        return not (aim and deeds.family(aim).file in ("looking", "everyday")) or obstacle.in_showdown(t)
    manner, target = casting.scene_tags(t, clause, cast), cast.entity(t, "target")
    aimed = family in ("handle", "use", "touch") and "aimed" in manner
    if (family in _VIOLENT or aimed) and _at_the_foes(finder, clause):
        return True
    if family == "shift" and "toppling" in manner and target and present.tags(t, target) & _BULKY:
        return bool(obstacle.kinds(t))
    return last and _tells_in_this_scene(finder, clause, target)


def _tells_in_this_scene(finder: Referents, clause: Clause, target: Entity | None) -> bool:
    """A deed on the surroundings is a move in the showdown, in an ambush, or against a guarded place."""
    t, family = finder.t, clause.family
    its = present.tags(t, target) if target else set()
    if obstacle.in_showdown(t):
        idle = family in ("put", "remove", "handle") and not (clause.named[1:] or _shown(finder, clause.named))
        return family in _WORKING | _SLIGHT and not idle and not its & {"cigarette", "drinkable"}
    if obstacle.is_cornered(t) and family == "open":  # nobody opens a bull pen in an ambush to see what is inside
        return not its & {"container", "readable", "door", "window", "held"}
    entry = briefed.entry_of(t, target) if target else None
    if isinstance(entry, Thing) and entry.where == "ambush" and family in _WORKING:  # it was written to be used
        return obstacle.is_cornered(t)
    guarded = bool({"barrier", "spying"} & obstacle.kinds(t))
    return guarded and family in _AGAINST_A_PLACE and not its & {"portable", "held", "edible", "yours"}


def _meets_the_trouble(finder: Referents, clause: Clause) -> bool:
    """When the scene is a fire or a flood, whatever is done to what its prose shows is a try at it."""
    if not obstacle.is_directed(finder.t) or obstacle.kinds(finder.t) <= {"person", "spying"}:
        return False
    if clause.family not in (_WORKING | _SLIGHT if clause.purpose else _WORKING):
        return False
    named = [*clause.named, *(clause.purpose.named if clause.purpose else [])]
    return any(each is None or each.kind != "person" for each in map(finder.known, _shown(finder, named)))


def _shown(finder: Referents, named: list[Phrase]) -> list[Phrase]:
    return [each for each in named if each.words and not each.mine and finder.heard(each.head, here=True)]


def _uses_a_power(t: StoryTurn, clause: Clause) -> bool:
    """ "A jolt" or "a spell" must be what the deed is done with: a magic ring is only a ring."""
    has_powers = era.of(t.state).magic
    named = any(each.head in small(clause.lang, "powers") for each in clause.named)
    return has_powers and named and clause.family in _WORKING


def _at_people(finder: Referents, clause: Clause) -> bool:
    assert clause.purpose
    named = (finder.known(each) if each.words else finder.pronoun(each.pronoun) for each in clause.purpose.nouns)
    return any(each and each.kind == "person" and each.side != "hero" for each in named)


def _at_the_foes(finder: Referents, clause: Clause) -> bool:
    """They are named, or a part of them is: "in their eyes", « la carabine de leurs mains »."""
    foe = present.foes(finder.t)[0]

    def is_theirs(phrase: Phrase | None) -> bool:
        if phrase is None or phrase.mine:
            return False
        one = finder.known(phrase) if phrase.words else finder.pronoun(phrase.pronoun, "person")
        return one is foe or is_theirs(phrase.owner)

    named = [each for each in clause.named if each.preposition not in small(clause.lang, "beside")]
    return bool({"lui", "leur"} & set(clause.clitics)) or any(map(is_theirs, named))
