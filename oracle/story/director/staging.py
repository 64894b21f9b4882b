"""Setting a situation's scene: its place, who and what is there, and the briefing that answers questions about them."""

from collections.abc import Mapping
from typing import Any

from oracle.content.situation import CAST, DEAREST, Answer, Prop, Situation
from oracle.games.contract import StoryTurn
from oracle.story.adventure import legacy, progress
from oracle.story.director import casting, goals, roles
from oracle.story.director.roles import Roles
from oracle.story.generators.draws import Wish, draw
from oracle.story.known import remember
from oracle.story.living import present, telling
from oracle.world import making, nouns
from oracle.world.entities import Entity, Kind

_SIDES = {"ally": "patron", "foes": "foes", "villain": "villain"}
_ATTITUDES = {"hostile": -2, "wary": -1, "friendly": 1}


def place_of(t: StoryTurn, situation: Situation, cast: Roles) -> Entity:
    world, (_, direction) = t.state.world, roles.directed(t)
    if own := situation.wording(t.lang).place:
        place = _prop(t, "place", own, cast)
        direction.ats[place.id] = roles.fill(t, own.at, cast)
        return place
    role = situation.place or {"finale": "lair", "opening": "home"}.get(situation.beat, "any")
    if given := cast.get(role) or cast.get("anywhere"):
        return world[given]
    here, taken = present.here(t), [cast[role] for role in ("lair", "home") if role in cast]
    chosen_by_the_player = not t.state.story.scene.goal and world.here not in taken
    if here and (role == "same" or chosen_by_the_player):
        return here
    aside = [world[id_].name for id_ in (*taken, *filter(None, [world.here]))]
    aside += [each.name for each in legacy.marks(t, "loss")]
    drawn = next((each for each in draw(t, "places", Wish(), 4) if each.name not in aside), None)
    return remember(t, "places", drawn.name, drawn.text) if drawn else here or world[taken[-1]]


def cast_props(t: StoryTurn, situation: Situation, cast: dict[str, str]) -> None:
    """Add the situation's own people and things to the cast."""
    wording = situation.wording(t.lang)
    for role, prop in wording.people.items():
        how = situation.cast.get(role, [])
        if role in cast:
            continue
        if "named" in how:
            person = casting.stranger(t, roles.fill(t, prop.name, cast), "f" if "f" in how else "m")
            _add_words(t, person, prop)
        else:
            person = _prop(t, "person", prop, cast)
        person.attitude = next((_ATTITUDES[each] for each in how if each in _ATTITUDES), 0)
        cast[role] = person.id
    for role, prop in wording.things.items():
        if role not in cast:
            cast[role] = _prop(t, "thing", prop, cast).id


def gather(t: StoryTurn, situation: Situation, cast: Roles) -> None:
    """Whoever was left here in another scene has gone about their business."""
    world, wording = t.state.world, situation.wording(t.lang)
    own = dict.fromkeys([*wording.people, *situation.cast, *wording.things])
    coming = [*situation.here, *(role for role in own if role not in (*CAST, *DEAREST))]
    coming += ["villain"] * (situation.beat == "finale")
    for person in present.people(t):
        legacy.tag(person, without=("contact",))
        if person.status != "following" and "by_hand" not in person.properties:
            person.at, person.status = None, "absent"
    for role in coming:
        one, how = world[cast[role]], situation.cast.get(role, [])
        if "away" in how:
            one.at, one.status = None, "absent"
        elif one.kind != "place" and not (one.sheet and one.kind == "thing"):
            holder = how[how.index("with") + 1] if "with" in how else ""
            one.at = present.hero(t, roles.lead_pc(t)).id if holder == "hero" else cast.get(holder, world.here)
            one.status = "following" if one.status == "following" else None
            concerned = one.kind == "person" and "person" in situation.obstacle and not present.is_foe(one)
            legacy.tag(one, *["contact"] * concerned, without=() if concerned else ("contact",))
    villain, lair = world[cast["villain"]], cast["lair"]
    if "villain" not in coming and world.here != lair and villain.status == "absent" and not progress.quest_of(t).how:
        villain.at, villain.status = lair, None
    # Whoever the scene is about answers what is said to nobody in particular.
    speakers = [*(role for role in own if role in coming and role not in CAST), "villain", "first", "foes", "ally"]
    about = [world[cast[role]] for role in speakers if role in coming]
    speaking = [each for each in about if each.kind == "person" and each.at == world.here][:1]
    world.touch(world[cast["here"]])  # "the house" is this one, before any other
    world.listener = speaking[0].id if speaking else None
    world.name(*speaking, *(world[cast[role]] for role in coming if world[cast[role]].status != "absent"))


def briefing(t: StoryTurn, id_: str, situation: Situation, cast: Roles) -> dict[str, Any]:
    """What the situation says of a role comes before what the adventure says of it."""
    world, wording = t.state.world, situation.wording(t.lang)
    quest, direction = roles.directed(t)
    general = goals.written(t, "any")
    known = {} if direction.guest else general["people"]
    listed: dict[str, list[dict[str, Any]]] = {"person": [], "thing": [], "place": []}
    slots = roles.slots(t, cast)
    for role, one in {role: world[id_] for role, id_ in cast.items()}.items():
        prop = wording.people.get(role) or wording.things.get(role) or (role == "here" and wording.place) or Prop()
        usual = known.get(role, {})
        usual = usual if present.is_near(t, one) else usual | {"text": usual.get("afar", "")}
        written = usual | prop.model_dump(exclude_defaults=True)
        said = {part: roles.filled(t, written.get(part, ""), slots) for part in ("text", "wants", "reads", "about")}
        entrance = quest.plot.villain.text if role == "villain" else quest.plot.henchmen.text if role == "foes" else ""
        looks = (entrance if present.is_near(t, one) and not prop.text else "") or said["text"] or _plainly(t, one)
        entry: dict[str, Any] = {"name": one.name, "words": prop.words, "text": looks, "plural": one.plural}
        if one.kind == "place":
            entry |= {"at": roles.at(t, one.id), "role": role}
        else:
            entry |= {"where": "opening" if present.is_near(t, one) else "away", "about": said["about"]}
            entry |= {"reads": said["reads"]} if one.kind == "thing" else {"wants": said["wants"]}
            entry |= {"side": _SIDES[role]} if role in _SIDES else {}
        if one.kind == "place" or looks:
            listed[one.kind].append(entry)
    places = {each.pop("role"): each for each in listed["place"]}
    lore = [_lore(t, each, slots, f"{id_} {at}") for at, each in enumerate(wording.lore)]
    sources = () if direction.guest else (goals.of_the_angle(t, direction), goals.written(t, direction.kind), general)
    answers = [each for source in sources for each in source.get("lore", [])]
    lore += [_lore(t, Answer.model_validate(each), slots, f"goal {at}") for at, each in enumerate(answers)]
    people, things = listed["person"], listed["thing"]
    return {
        "opening": places["here"],
        "case": places.get("home", places["here"]),
        "people": people,
        "things": things,
        "lore": lore,
    }


def _plainly(t: StoryTurn, one: Entity) -> str:
    """What is known of someone or something that no situation describes."""
    if seen := one.fact("looks"):
        return seen.text
    if one.text and not (one.text[:1].isupper() and one.text.endswith(".")):
        return t.word("story.director.who_is", who=present.noun(t, one), text=one.text.rstrip("."))
    return one.text


def _lore(t: StoryTurn, answer: Answer, slots: Mapping[str, object], key: str) -> dict[str, Any]:
    said, fact = roles.filled(t, answer.said, slots), roles.filled(t, answer.fact, slots)
    fact = fact or t.word("story.director.hearsay", who=slots[answer.by], text=telling.quoted(t, said))
    words = [roles.filled(t, each, slots) for each in answer.words]
    entry = {
        "by": _SIDES.get(answer.by, "other") if answer.by else "gm",
        "asks": answer.asks,
        "words": words,
        "answer": answer.answer,
    }
    return entry | {
        "said": said or fact,
        "fact": fact,
        "key": key,
        "speaker": str(slots[answer.by]) if answer.by else "",
    }


def _prop(t: StoryTurn, kind: Kind, prop: Prop, cast: Roles) -> Entity:
    """One that has the name of something met in another scene takes its place, unless the heroes carry that."""
    world, name = t.state.world, roles.fill(t, prop.name, cast)
    one = making.called(world, name, t.lang, kind)
    if one is None or one.sheet or one.gone or "lost" in one.properties:
        one = world.add(making.entity(kind, name, t.lang, gender=prop.gender))
    one.facts = [each for each in one.facts if each.relation not in ("looks", "reads", "holds")]
    one.gender, one.plural = prop.gender or one.gender, one.plural if prop.plural is None else prop.plural
    if kind == "place":
        one.text = roles.fill(t, prop.text, cast)
    else:
        _add_words(t, one, prop)
    return one


def _add_words(t: StoryTurn, one: Entity, prop: Prop) -> None:
    one.words = sorted({*one.words}.union(*(nouns.callings(each, t.lang) for each in prop.words)))
