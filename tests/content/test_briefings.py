import tomllib

import pytest

from oracle import bundled
from oracle.content import briefings

FILES = sorted((bundled.RULES / "universes").glob("*/*/briefings/*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: "-".join([*path.parts[-4:-2], path.stem]))
def test_a_briefing_fits_its_adventure_and_keeps_its_secrets(path):
    universe, lang = path.parts[-4:-2]
    briefing = briefings.find(universe, lang, path.stem)
    world, cases = (
        tomllib.loads((path.parent.parent / f"{n}.toml").read_text("utf-8")) for n in ("adventures", "mysteries")
    )
    [plot] = [each for each in world["adventures"] if each["mystery"] == path.stem]
    [frame] = [each for each in cases["frames"] if each["id"] == path.stem]
    sides = {each.side: each.name for each in briefing.people if each.side != "other"}
    assert sides == {"patron": plot["patron"]["name"], "foes": plot["henchmen"], "villain": plot["villain"]}
    assert {each.name for each in briefing.suspects} == {each["name"] for each in frame["suspects"]}
    assert {each.holder for each in briefing.things} <= {"", "hero", *(each.name for each in briefing.people)}
    named = [briefing.opening, briefing.case, *briefing.people, *briefing.things]
    assert lang == "en" or all(each.gender in ("m", "f") for each in named)
    early = [
        *(each for each in named if getattr(each, "where", "") != "lair"),
        *briefing.suspects,
        *(each for each in briefing.lore if each.by != "villain"),
    ]
    early += [scene for part, scene in briefing.scenes.items() if part in ("contact", "errand", "ambush")]
    told = " ".join(each.model_dump_json() for each in early)
    for secret in (plot["villain"], plot["lair"]["name"]):
        assert secret in plot["hook"] or secret not in told


@pytest.mark.parametrize("path", FILES, ids=lambda path: "-".join([*path.parts[-4:-2], path.stem]))
def test_the_scenes_of_a_briefing_are_whole_and_name_nothing_twice(path):
    universe, lang = path.parts[-4:-2]
    briefing = briefings.find(universe, lang, path.stem)
    for part, scene in briefing.scenes.items():
        assert bool(scene.contact) == (part == "contact"), part
        assert bool(scene.foes) == (part in ("errand", "ambush", "gate")), part
        assert bool(scene.place) == (part != "gate"), part
    whole = briefing.after(list(briefing.scenes), None)
    places = [each.place for each in briefing.scenes.values() if each.place]
    named = [whole.opening, whole.case, *places, *whole.people, *whole.things]
    names = [each.name for each in [*named, *whole.suspects]]
    assert [name for name in names if names.count(name) > 1] == []
    assert lang == "en" or [each.name for each in named if each.gender not in ("m", "f")] == []
    assert {each.holder for each in whole.things} <= {"", "hero", *(each.name for each in whole.people)}
    lore = [*briefing.lore, *(each for scene in briefing.scenes.values() for each in scene.lore)]
    assert [each.fact for each in lore if bool(each.said) == (each.by == "gm")] == []
