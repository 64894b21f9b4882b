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
    told = " ".join(each.model_dump_json() for each in early)
    for secret in (plot["villain"], plot["lair"]["name"]):
        assert secret in plot["hook"] or secret not in told
