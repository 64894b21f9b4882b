"""Hints offer what could help, and nothing else."""

import pytest

from oracle.content import universe
from oracle.engine.turn import Context, Turn
from tests.support import Sandbox

RIDES = {
    "action": ("Driving", "Conduite", "sports car", "voiture de sport"),
    "western": ("Riding", "Équitation", "mare", "jument"),
    "space-opera": ("Piloting", "Pilotage", "courier ship", "aviso"),
    "post-apocalypse": ("motorbike", "moto à"),
    "kids": ("bicycle", "vélo"),
    "jrpg": ("glider", "planeur"),
}


def hero_hints(name, lang, opening):
    game = Sandbox(universe=name, lang=lang)
    game.game.add_hero(Turn(game.game, game.state, Context()), universe.load(name, lang).hero)
    game("npc add Thug", opening)
    return "\n".join(game.next)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("name", RIDES)
def test_a_heros_ride_is_offered_in_a_driven_chase_alone(name, lang):
    def offered(opening):
        hints = hero_hints(name, lang, opening)
        return [each for each in RIDES[name] if each in hints]

    assert len(offered("chase start --against Thug --obstacle bridge")) == len(RIDES[name]) // 2
    for opening in (
        "chase start --against Thug --on-foot",
        "infiltration start --obstacle door",
        "conflict start Thug",
    ):
        assert offered(opening) == []


def test_climbing_helps_on_foot_and_not_on_a_bicycle():
    assert "Climbing" in hero_hints("kids", "en", "chase start --against Thug --on-foot --obstacle wall")
    assert "Climbing" not in hero_hints("kids", "en", "chase start --against Thug --obstacle hill")


def test_a_speciality_with_no_characteristic_is_read_by_its_name(pool):
    game = pool("pc add Inès --stat DEX=4 --speciality Tir --speciality Conduite", "remove Ada", "remove Bo")
    game("chase start --against Thug --obstacle pont")
    assert game.next[0] == "chase run Inès DEX --speciality Conduite"
    game("chase end", "conflict start Thug")
    assert game.next[0] == "attack Inès Thug --stat DEX --speciality Tir"


def test_a_passenger_helps_shoots_if_armed_and_patches_a_worn_hull(pool):
    game = pool("item add Ada car --kind vehicle --die d6 --max d8", "chase start --against Thug --obstacle bridge")
    assert "chase run Ada DEX --with Bo --use car" in game.next
    assert not any(line.startswith(("attack", "repair")) for line in game.next)
    game("item add Bo pistol --damage 2", "item use Ada car")
    assert {"attack Bo Thug --stat DEX --use pistol", "repair Bo car"} <= set(game.next)
