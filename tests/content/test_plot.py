"""A plot is written back exactly as the first release stored it, or old patches would not apply."""

import json

import pytest

from oracle.story.adventure.commands import Begin
from oracle.story.state import Adventure

FOE = {"name": "Vane", "rank": "boss", "ranged": False, "trait": "t", "flaw": "f", "weak_to": "wits", "text": ""}
TEXTS = ["title", "hook", "goal", "mystery", "lead", "revelation", "showdown", "victory", "defeat"]
PLOT = {
    **{key: f"the {key}" for key in TEXTS},
    "choices": [{"label": "Run", "play": "ride", "edge": "e", "gain": "g", "use": "u"}],
    "villain": FOE,
    "henchmen": FOE | {"rank": "group"},
    "lair": {"name": "", "at": "", "text": ""},
}
PATRON = {"name": "Ada", "role": "a pilot"}


@pytest.mark.parametrize(
    "rest",
    [
        {"patron": PATRON, "stock": True},
        {"patron": PATRON | {"gender": "f"}, "own": True},
        {"patron": PATRON | {"gender": "f"}, "own": True, "tags": "guns"},
    ],
)
def test_no_field_is_added_or_lost(rest):
    stored = {"plot": PLOT | rest}
    adventure = Adventure.model_validate(stored).model_copy(deep=True)
    assert adventure.plot.villain.name == "Vane"
    assert adventure.model_dump(mode="json")["plot"] == json.loads(adventure.model_dump_json())["plot"] == PLOT | rest
    assert Begin.model_validate(stored).call().args == stored
