"""Casting a clause's nouns in the roles of a deed, and choosing the way that it goes."""

from oracle.content import deeds
from oracle.content.deeds import Way
from oracle.core.names import fold
from oracle.core.text import Phrase as Sentence
from oracle.games.contract import StoryTurn, game
from oracle.intent.deeds import mentions
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Unclear
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.phrases import Phrase
from oracle.intent.sentence.tokens import shapes, small
from oracle.story import era
from oracle.story.living import briefed, effects, obstacle, present, telling, travel
from oracle.story.living.effects import Cast
from oracle.world import nouns
from oracle.world.entities import Entity
from oracle.world.rules import Effect

_MOST_NOUNS = 3
_MOST_REDIRECTIONS = 8
_HANDED_OVER = ("give", "show", "pay", "throw")  # their target is the thing, in whatever order the nouns come


def cast_nouns(finder: Referents, clause: Clause, family: str) -> dict[str, Entity]:
    """The `target`, the `tool` and one `other`."""
    aim, lang = deeds.family(family).aim, clause.lang
    finder.by_hand = deeds.family(family).file != "looking"
    # A deed whose own object is unknown does not fall on the next noun: "I tear up the plans in front of her".
    has_an_object = finder.by_hand and (aim == "thing" or family == "hide") and clause.has_an_object
    roles: dict[str, Entity] = {}
    for phrase in _worth_casting(clause, family):
        instrument = phrase.preposition in small(lang, "instrumental")
        wanted = "thing" if instrument else aim if "target" not in roles else "any"
        if family in _HANDED_OVER and (phrase.preposition in ("to", "a") or "target" in roles):
            wanted = "person" if phrase.preposition or phrase.pronoun or phrase.proper else "thing"
        one = _cast_one(finder, phrase, wanted, family, roles)
        if one is None or (one is finder.hero and family not in ("heal", "look")):
            continue
        if (
            one.kind == "person"
            and aim == "thing"
            and (instrument or phrase.preposition in small(lang, "beside"))
            and family not in ("give", "drape")
        ):
            continue
        if (
            family == "give"
            and one.kind == "thing"
            and not phrase.preposition
            and "target" in roles
            and roles["target"].kind == "thing"
        ):
            continue  # "a blanket and a coffee" are both given
        second = "target" in roles or (has_an_object and phrase.preposition not in ("", *small(lang, "particles")))
        role = "tool" if instrument and one.kind == "thing" else "other" if instrument or second else "target"
        if role == "other" and family in _HANDED_OVER and one.kind == "person":  # "across the table to her"
            roles[role] = one
        roles.setdefault(role, one)
    return _in_their_places(finder, family, roles)


def _worth_casting(clause: Clause, family: str) -> list[Phrase]:
    """The object comes first."""
    lang = clause.lang
    phrases = [Phrase(lang, pronoun=word, preposition=_CLITICS.get(word, "")) for word in clause.clitics]
    phrases += [each for each in clause.named if names_something(each) and each.preposition not in _MANNER]
    if family in ("search", "look") and not _seeks(clause):
        phrases = [each for each in phrases if each.preposition != "for"]
    if family in ("go", "leave", "approach", "flee", "drive", "sneak"):  # neither the road nor the luggage is the goal
        luggage = next((at for at, each in enumerate(phrases) if at and each.preposition in ("with", "avec")), None)
        phrases = [each for each in phrases[:luggage] if each.head not in small(lang, "paths")]
    phrases.sort(key=lambda each: bool(each.preposition) and each.preposition not in small(lang, "particles"))
    return phrases[:_MOST_NOUNS]


def _in_their_places(finder: Referents, family: str, roles: dict[str, Entity]) -> dict[str, Entity]:
    target, other = roles.get("target"), roles.get("other")
    if family in ("take", "steal") and target and other and other.kind == "person" and target.id in finder.made:
        target.at, target.status = other.id, None  # "I take the plans from him" says that he has them
    if family == "take" and target and other and target.id in finder.made and "body" in present.tags(finder.t, target):
        return {"target": other}  # « je garde la main sur ma dague » is about the dagger
    if family in _HANDED_OVER and target and target.kind == "person" and family != "throw":
        roles = {**roles, "other": target, "target": other} if other else {"other": roles.pop("target"), **roles}
    return roles


def names_something(phrase: Phrase) -> bool:
    """ "Her voice" names nothing of its own, but it does point at her."""
    return phrase.head not in small(phrase.lang, "abstract") or (
        phrase.head in small(phrase.lang, "aspects") and phrase.owner is not None
    )


def _cast_one(finder: Referents, phrase: Phrase, aim: str, family: str, roles: dict[str, Entity]) -> Entity | None:
    """A wrong noun is worse than none, so only the deed's own object may be a word that nothing vouches for."""
    apart, foes = [each.id for each in roles.values()], present.foes(finder.t)
    if foes and family in _HOSTILE and aim != "thing" and finder.could_be_one_of(phrase, foes[0]):
        return foes[0]
    if phrase.pronoun:
        return finder.pronoun(phrase.pronoun, aim, apart)
    if family in ("make", "buy", "wear") and not roles and phrase.indefinite and phrase.determiner:
        return finder.new(phrase, "thing")
    if phrase.aside:
        return finder.called(phrase, aim, apart) if phrase.determiner or phrase.proper else None
    is_object = (not roles or (family in _HANDED_OVER and not phrase.preposition)) and bool(
        phrase.determiner or phrase.owner
    )
    is_a_manner = finder.by_hand and phrase.preposition in ("a", "en", "by") and not (phrase.determiner or phrase.owner)
    if is_object or phrase.proper or (finder.vouched_for(phrase) and not is_a_manner):  # « à cheval » names no horse
        return finder.find(phrase, aim, apart)
    return finder.known(phrase, aim, apart)


_HOSTILE = ("attack", "grab", "bind", "distract", "throw")
_CLITICS = {"lui": "a", "leur": "a", "y": "a", "en": "de"}
_MANNER = ("like", "as", "comme", "without", "sans", "during", "until", "before", "after", "avant", "apres", "than")


def with_bystanders(t: StoryTurn, hero: Entity, roles: dict[str, Entity]) -> dict[str, Entity]:
    """The roles that the scene casts by itself."""
    world, company = t.state.world, present.company(t)
    target = roles.get("target")
    holder = world.get(target.at) if target and not world.is_concealed(target) else None
    for one in roles.values():
        owner = world.get(one.at)
        if owner and owner.side == "hero" and owner is not hero:
            raise Unclear(Sentence("plain.not_yours", name=one.name, owner=owner.name))
    carried = [each for each in world.at(hero.id) if "weapon" in present.tags(t, each)]
    found = {
        "hero": hero,
        "here": present.here(t),
        "holder": holder if holder and holder.kind == "person" and holder is not hero else None,
        "foe": next(iter(present.foes(t)), None),
        "friend": next((each for each in company if (each.attitude or 0) > 0), None),
        "witness": next((each for each in company if each.id == world.listener), next(iter(company), None)),
        "weapon": max(carried, key=lambda each: (each.status == "drawn", bool(each.sheet)), default=None),
        "behind": world.get(next(iter(world.behind), None)),
        "thread": world.get(world.situation.roles["thread"]) if world.situation else None,
    }
    return {role: one for role, one in found.items() if one} | roles


def scene_tags(t: StoryTurn, clause: Clause, cast: Cast) -> set[str]:
    """What a condition can ask of the role `scene`: the state of play, and how the player put it."""
    story, lang = t.state.story, clause.lang
    found = {f"needs_{each}" for each in obstacle.kinds(t)} | {f"request_{cast.request}", f"verb_{clause.family}"}
    words = {form for each in (*clause.manner, *clause.words) for form in each.forms}
    found |= {manner for manner, listed in shapes(lang)["manners"].items() if words & set(listed.split())}
    flags = {
        "blocked": obstacle.kinds(t),
        "showdown": obstacle.in_showdown(t),
        "case": story.open_case,
        "adventure": story.quest,
        "lead_open": story.open_case and story.open_case.ahead,
        "fight": game(t).fighting(t.state),
        "magic": era.of(t.state).magic,
        "direct": clause.clitics or any(not each.preposition for each in clause.named[:1]),
        "naming_something": clause.clitics or clause.named,
        "to_someone": any(each.preposition in ("to", "a") for each in clause.named),
        "as_a_favour": any(each.preposition in ("for", "pour") for each in clause.named),
        "making_for": any(each.preposition == "for" for each in clause.named[:1]),
        "directed": obstacle.is_directed(t),
        "two_objects": len([each for each in clause.named[:2] if not each.preposition]) == 2,
        "at_leisure": story.quest and not (obstacle.kinds(t) or story.open_case or cast.rest or cast.purpose),
        "to_the_lair": story.quest
        and story.quest.part in ("road", "lull")
        and _names(clause, story.quest.plot.lair.name),
        "on_an_errand": _fetches_what_is_wanted(t, clause),
        "one_of": any(each.determiner in ("a", "an", "un", "une") for each in clause.named[:1]),
        "on_the_way": any(each.head in small(lang, "paths") for each in clause.named),
        "purpose": cast.purpose,
        "for_something": cast.sought and not cast.purpose,
        "particular": any(each.words[2:] or (each.words and names_something(each)) for each in clause.named),
        "for_a_trace": cast.sought and cast.sought.trace,
        "followed": cast.rest,
        "cornered": obstacle.is_cornered(t),
        "wired": era.of(t.state).period in ("modern", "digital", "future"),
        "bound_for": any(each.preposition in ("to", "towards", "vers", "jusqu") for each in clause.named[1:]),
        "figurative": any(each.head in small(lang, "abstract") for each in clause.named[:2]),
        "aimed": any(each.preposition in ("at", "onto", "sur", "contre") for each in clause.named),
        "seeking": _seeks(clause),
        "strained": clause.strained,
        "reflexive": clause.reflexive,
        "request": cast.request,
        "words": cast.said,
    }
    return found | {name for name, holds in flags.items() if holds}


def _fetches_what_is_wanted(t: StoryTurn, clause: Clause) -> bool:
    """A contact's scene says what they want, and the hero may go and see to it at once."""
    quest = t.state.story.quest
    if not (quest and quest.fork and quest.part == "contact"):
        return False
    if any(
        each.words and mentions.heard(t, each.head, here=True) and not each.owner
        for each in clause.named[:1]
        if each.preposition
    ):
        return False  # they are only crossing the room
    aims = [
        *(clause.purpose.named if clause.purpose else []),
        *(each for each in clause.named[1:] if each.preposition == "for"),
    ]
    only_looks = clause.purpose and clause.purpose.family in ("look", "read", "listen", "ask", "tell")
    return not only_looks and any(each.words and mentions.heard(t, each.head, here=True) for each in aims)


def _names(clause: Clause, name: str) -> bool:
    return any(each.head in nouns.naming(name, clause.lang).words for each in clause.named)


def _seeks(clause: Clause) -> bool:
    """Whether the target is what is looked for, and not where: "I look for a rope", but not "I search the shed"."""
    first = next((each for each in clause.named if each.head not in small(clause.lang, "abstract")), None)
    direct = bool(clause.verb and fold(clause.verb.infinitive) in small(clause.lang, "seeking"))
    return first is not None and (first.preposition == "for" or (direct and not first.preposition))


def _tags_of(finder: Referents, role: str, one: Entity) -> set[str]:
    """What a condition can ask of an entity, given what this line has made of it."""
    t, is_new = finder.t, one.id in finder.made
    assert finder.hero
    flags = {
        "new": is_new,
        "unvouched": is_new and not (one.motif or any(map(finder.heard, one.words))),
        "shown": role == "target" and any(finder.heard(each, here=True) for each in one.words),
        "next_door": travel.is_next_door(t, one),
        "adjoining": one.kind == "place" and travel.is_nearby(t, one),
        "left_behind": travel.was_left_behind(t, one),
        "site": travel.is_a_site(t, one),
        "written": briefed.entry_of(t, one),
    }
    return present.tags(t, one, finder.hero.id) | {name for name, holds in flags.items() if holds}


def choose_way(finder: Referents, clause: Clause, cast: Cast, roles: dict[str, Entity]) -> Way:
    """The first way whose conditions hold. It may send the deed on to another family, which `cast` then names."""
    t = finder.t
    first, asked = list[Effect](), cast.family
    assert finder.hero
    for _ in range(_MOST_REDIRECTIONS):
        everyone = with_bystanders(t, finder.hero, roles)
        cast.roles = {role: one.id for role, one in everyone.items()}
        tags = {role: _tags_of(finder, role, one) for role, one in everyone.items()}
        tags["scene"] = scene_tags(t, clause, cast)
        way = next((each for each in deeds.ways(cast.family) if all(one.holds(tags) for one in each.when)), None)
        if way is None:
            break
        pairs = [each.split("=") for each in way.roles.split()]
        roles = {role: one for role, one in roles.items() if role not in dict(pairs)}
        roles |= {role: everyone[source] for role, source in pairs if source in everyone}
        cast.request = cast.request or way.request
        first += way.first
        if way.like == "resume":  # the hero has to get there first, so the rest is read from there
            effects.apply(t, way.first, cast)
            cast.family, first = asked, []
            continue
        if way.like:
            asked = cast.family if way.like == "unheard" else asked
            cast.family = way.like
            continue
        cast.roles = {role: one.id for role, one in with_bystanders(t, finder.hero, roles).items()}
        if question := way.wording(t.lang).ask:
            raise Unclear(Sentence("core.verbatim", text=telling.variant(t, "", question, cast.slots(t))))
        return way.model_copy(update={"first": first})
    raise Unclear(Sentence("plain.how"))
