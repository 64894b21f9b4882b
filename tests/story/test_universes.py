"""Every universe keeps to docs/authors/packs.md."""

from typing import get_args

import pytest

from oracle import bundled
from oracle.content import entries
from oracle.core import text, topics
from oracle.games.contract import Cost
from tests.test_declarations import slots_in, strings
from tests.universes import GENERIC, UNIVERSES, table

TOPICS = set(bundled.load("topics")["topics"])
TAGS = entries.APPROACHES | entries.SITUATIONS | entries.SETTINGS | entries.CONDITIONS | TOPICS
DECKS = {
    "complications": ("kind", set(get_args(Cost))),
    "obstacles": ("mode", {"foot", "ride", "any"}),
    "clues": ("access", {"place", "witness", "document"}),
}
FILES = [*DECKS, "world", "mysteries", "adventures"]
each_universe = pytest.mark.parametrize(("universe", "lang"), [(u, lang) for u in UNIVERSES for lang in text.LANGS])


def tags_in(value):
    if isinstance(value, dict):
        yield from value.get("tags", "").split()
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tags_in(each)


def check_axis(axis):
    pairs = [axis[key] for key in ("traits", "findings", "visions")]
    pairs += [axis[kind]["found"] for kind in ("place", "witness", "document")]
    assert all(len(pair) == len(set(pair)) == 2 for pair in pairs), axis["name"]
    assert all(axis[kind]["lead"] for kind in ("place", "witness", "document"))


def check_choices(adventure):
    assert len(adventure["choices"]) == 2
    for choice in adventure["choices"]:
        assert choice["play"] in entries.APPROACHES | {"flight", "ride"}
        assert all(choice[key] for key in ("label", "edge", "gain", "use"))


@each_universe
def test_each_deck_has_thirty_of_its_own_and_sixty_in_all(universe, lang):
    for deck, (field, values) in DECKS.items():
        own, generic = (table(each, lang, deck)["entries"] for each in (universe, GENERIC))
        assert len({entry["text"] for entry in own}) == len(own) >= 30
        assert len({entry["text"] for entry in own + generic}) >= 60
        assert values - {"any"} <= {entry[field] for entry in own} <= values
        assert {entry[field] for entry in generic} <= values


@pytest.mark.parametrize("lang", text.LANGS)
@pytest.mark.parametrize("universe", [*UNIVERSES, GENERIC])
def test_tags_slots_and_typography(universe, lang):
    for file in FILES:
        if (universe, file) == (GENERIC, "adventures"):
            continue
        data = dict(table(universe, lang, file))
        assert set(tags_in(data)) <= TAGS
        slotted = [data.pop(key, []) for key in ("entries", "events", "twists")]
        assert slots_in(slotted) <= {"npc", "place", "foe"} and not slots_in(data)
        for said in strings([slotted, data]):
            filled = text.fill(said, lang, dict.fromkeys(("npc", "place", "foe"), "Ada"))
            assert not set("{}") & set(filled), said
            assert lang == "en" or not set('’"') & set(said), said
            assert lang == "en" or not any(f" {word} {{" in said for word in ("de", "à", "que")), said


@each_universe
def test_the_world_holds_together(universe, lang):
    data = table(universe, lang, "world") | table(universe, lang, "adventures")
    ranks = {each["name"]: each["rank"] for each in data["adversaries"]}
    assert set(ranks.values()) == {"minion", "group", "npc", "boss"}
    assert all(each["weak_to"] in entries.APPROACHES for each in data["adversaries"])
    assert set(data["hero"]["approaches"]) == entries.APPROACHES
    assert min(len(data[key]) for key in ("names", "roles", "places")) >= 8
    assert all(each["approach"] in entries.APPROACHES for each in data["legs"] + data["guards"])
    assert all(len(faction["plan"]) == 4 for faction in data["factions"])
    frames = {frame["id"] for frame in table(universe, lang, "mysteries")["frames"]}
    for adventure in data["adventures"]:
        assert (ranks[adventure["villain"]], ranks[adventure["henchmen"]]) == ("boss", "group")
        assert adventure["mystery"] in frames
        check_choices(adventure)


@each_universe
def test_no_frame_names_a_suspect_before_the_end(universe, lang):
    frames = table(universe, lang, "mysteries")["frames"]
    assert len(frames) >= 2
    for frame in frames:
        assert [len(frame[key]) for key in ("suspects", "axes", "plan")] == [6, 3, 3]
        told = " ".join(strings([frame["hook"], frame["plan"], frame["axes"]]))
        assert not [each for each in frame["suspects"] if each["name"] in told]
        for axis in frame["axes"]:
            check_axis(axis)


@pytest.mark.parametrize("lang", text.LANGS)
def test_the_stock_plots(lang):
    stock = table(GENERIC, lang, "plots")
    for adventure in stock["adventures"]:
        assert adventure["mystery"] in [frame["id"] for frame in stock["frames"]]
        assert slots_in(adventure) <= {"patron", "role", "faction", "place", "at", "lair"}
        check_choices(adventure)
    for axis in table(GENERIC, lang, "mysteries")["axes"]:
        check_axis(axis)


@pytest.mark.parametrize("lang", text.LANGS)
def test_what_no_campaign_can_filter_touches_no_topic(lang):
    entries = [each for name in bundled.listing("text/story") for each in bundled.load(f"text/story/{name}").items()]
    lines = [each[lang] for key, each in entries if not key.startswith("ban_")]  # these offer to leave a thing out
    lines.append(table(GENERIC, lang, "plots")["blank"])
    assert [said for said in strings(lines) if topics.mentions(said, TOPICS, lang)] == []


@pytest.mark.parametrize("lang", text.LANGS)
def test_the_tables_for_children_touch_no_grim_topic(lang):
    grim = ["blood", "corpses", "torture", "drugs", "alcohol", "slavery", "guns", "sex", "suicide"]
    tables = [table(each, lang, file) for each in ("kids", GENERIC) for file in FILES[:-1]]
    tables += [table("kids", lang, "adventures"), table(GENERIC, lang, "plots")]
    assert [said for said in strings(tables) if topics.mentions(said, grim, lang)] == []
