"""Every way of rules/deeds and rules/situations is well formed."""

from typing import get_args

import pytest

from oracle import bundled
from oracle.content import deeds, motifs, situations
from oracle.content.situation import texts
from oracle.core import text
from oracle.games.contract import Cost
from oracle.story.living import senses
from tests.world.library import LANGS

# Those that a clause or the scene can cast. Only the hero is always there.
ROLES = {"hero", "target", "other", "tool", "here", "holder", "foe", "friend", "witness", "weapon", "behind", "thread"}
WORDS = {"deed", "did", "said", "purpose"}
OBSTACLES = {"trouble", "person", "foes", "spying", "journey", "barrier"}
FAMILIES = [name for name in deeds.names() if name != "unrolled"]


def catalogue(name):
    return set(bundled.load(f"text/world/{name}"))


def check_effects(effects, roles):
    values = {
        "move": {"away", "gone", "nowhere", "afar", "here", *roles},
        "bring": {"", "quietly"},
        "go": {"", "away", "outside", "lead", "trail", "next_door", "landmark"},
        "status": {"none", "on_the_line", "off_the_line", *text.entry("world.told.statuses")["en"]},
        "attitude": {f"{by:+}" for by in range(-4, 5) if by},
        "advance": {"", *map(str, range(-9, 10)), *(f"+{by}" for by in range(10))},
        "remember": catalogue("memories"),
        "react": catalogue("reactions"),
        "learn": {"sought", *senses.WAYS},
        "open": {key.removesuffix("_with") for key in catalogue("threads") if key.endswith("_with")},
        "pay": {"setback", *get_args(Cost)},
    }
    for effect in effects:
        assert effect.role in roles, effect
        if effect.verb == "settle":
            assert set(effect.value.split("/")) <= {"", *OBSTACLES}, effect
        else:
            assert effect.value in values.get(effect.verb, {""}), effect


def slots(*wordings):
    return {slot[1] for said in texts([each.model_dump() for each in wordings]) for slot in text.SLOT.finditer(said)}


def check_wording(way):
    english, french = (way.wording(lang).model_dump() for lang in LANGS)
    assert {key for key, said in english.items() if any(said)} == {key for key, said in french.items() if any(said)}, (
        way
    )
    assert way.roll or not (way.fail or english["failed"] or way.hard), f"nothing rolls for {way}"
    assert english["edge"] or not any(each.verb == "edge" for each in way.do), f"its edge has no name: {way}"


def cast_by(way, earlier):
    """The roles that are sure to be cast when this way is taken, given that none of the earlier ones was."""
    cast = {"hero", *(each.role for each in way.when if each.wanted)}
    for other in earlier:
        # An earlier way is ruled out by its one condition that this way does not share.
        left = [each for each in other.when if each not in way.when]
        cast |= {left[0].role} if len(left) == 1 and not left[0].wanted else set()
    cast |= {"holder"} if any(each.wanted and each.tags == ["guarded"] for each in way.when) else set()
    cast |= {"target"} if "holder" in cast else set()
    pairs = dict(each.split("=") for each in way.roles.split())
    return {role for role in ROLES if pairs.get(role, role) in cast}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_well_formed(family):
    ways = list(deeds.ways(family))
    assert not ways[-1].when and all(each.when for each in ways[:-1]), "only the last way is taken whatever holds"
    assert deeds.family(family).motif == "" or motifs.lineage(deeds.family(family).motif)
    for way in ways:
        assert way.like in ("", "resume", *FAMILIES), way
        assert {each.role for each in way.when} <= {"scene", *ROLES}, way
        assert set(way.roles.replace("=", " ").split()) <= {"nothing", *ROLES}, way
        assert not (way.like and (way.do or way.roll)), f"a way that sends the deed on does nothing itself: {way}"
        assert not way.roll or all(each.win and each.lose and each.failed for each in (way.en, way.fr)), way
        assert not way.roll or way.do, f"a success always gets something: {way}"
        check_effects([*way.first, *way.do, *way.fail], {"found", *ROLES})
        check_wording(way)
    uncast = {at: slots(way.en, way.fr) - WORDS - cast_by(way, ways[:at]) for at, way in enumerate(ways)}
    assert {ways[at].en.model_dump_json(exclude_defaults=True): each for at, each in uncast.items() if each} == {}


def test_there_are_forty_families_with_verbs_in_both_languages():
    english, french = ({name for name, verbs in deeds.verbs(lang) if verbs} for lang in LANGS)
    assert english == french and len(english) >= 40


def test_no_way_is_written_for_a_family_that_does_not_exist():
    for file in {deeds.family(name).file for name in deeds.names()}:
        assert {deeds.family(name).file for name in bundled.load(f"deeds/{file}")} == {file}


@pytest.mark.parametrize("lang", LANGS)
def test_talk_knows_what_to_make_of_every_family_that_a_topic_names(lang):
    named = {row["family"] for row in bundled.load(f"speech/{lang}").values() if "family" in row}
    assert named <= {way.like for way in deeds.ways("unrolled")} <= set(FAMILIES)
    for way in deeds.ways("unrolled"):
        check_effects(way.do, {"hero", "target"})


def test_every_status_has_its_word_in_both_languages():
    statuses = text.entry("world.told.statuses")
    assert statuses["en"].keys() == statuses["fr"].keys()


@pytest.mark.parametrize("id_", situations.listed())
def test_a_situation_is_well_formed(id_):
    situation = situations.listed()[id_]
    roles = {"hero", "thread", *(each.role for each in situation.arrives)}
    assert set(situation.obstacle.split()) <= OBSTACLES and len(situation.ways) >= 2
    assert slots(situation.en, situation.fr) <= {"outcome", "cause", *roles}
    assert situation.settled and situation.left
    check_effects([*situation.arrives, *situation.settled, *situation.left], roles)
    for way in situation.ways:
        assert way.en.label and way.en.done and way.do and slots(way.en, way.fr) <= roles, way
        assert not way.roll or (way.en.failed and way.fail), way
        check_effects([*way.do, *way.fail], roles)
        check_wording(way)
