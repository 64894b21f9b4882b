"""A band is one sheet, and several combatants."""

import pytest

from tests.universes import world


def test_a_band_takes_the_field_one_by_one(arena):
    game = arena("pc add A --level 6 --stat RAP=30", "npc add Goblin --like goblin --count 3", 'npc add "Goblin 2"')
    game.lay("@!!!")
    assert game.show("Goblin")["count"] == 3
    turn = game("conflict start Goblin")
    order = turn.fields["order"]
    assert "Goblin 1, Goblin 3 and Goblin 4" in turn.brief.beats[0].prose
    assert sorted(each["name"] for each in order) == ["A", "Goblin 1", "Goblin 3", "Goblin 4"]
    assert [token["letter"] for token in game("map").fields["map"]["tokens"]] == ["A", "1", "3", "4"]
    game("hurt 1 8")
    assert [game.show(number)["health"] for number in "134"] == [-1, 7, 7]
    assert len(game("conflict end", "conflict start Goblin").fields["order"]) == 3  # those still standing


def test_a_band_may_join_late(duel):
    game = duel()
    game("conflict start", "npc add Rat --count 2", "conflict join Rat")
    assert game.row("Rat 1")["side"] == game.row("Rat 2")["side"] == "npc"


@pytest.mark.parametrize(
    ("lang", "member", "told"),
    [("en", "Men in raincoats 3", "one of the men in"), ("fr", "Hommes en gabardine 3", "un membre des hommes en")],
)
def test_a_universes_band_forms_anew_each_time(arena, lang, member, told):
    game = arena("pc add A", universe="noir", lang=lang)
    band = next(each for each in world("noir", lang).adversaries if each.rank == "group")
    for _ in range(2):
        game.game.add_adversary(game("rest"), band)
        assert band.name in game(f'conflict start "{band.name}"').brief.beats[0].guide
        assert [who.name for who in game.state.characters][3:] == [member]
        assert told in game(f'hurt "{member}" 9').brief.beats[0].guide.lower()
        game("conflict end")
