"""Maps, movement, reach, cover, climbing, swimming, jumping, and keeping pace."""

import pytest

from oracle import Refusal


def staged(game, *rows):
    """Lay out rows in which A and B mark where they stand."""
    game.lay(*(row.replace("A", ".").replace("B", ".") for row in rows))
    for y, row in enumerate(rows, 1):
        for name in set("AB") & set(row):
            game(f"place {name} {chr(65 + row.index(name))}{y}")
    return game


@pytest.mark.parametrize(
    ("metres", "cost"), [(4.5, 1), (4.6, 2), (13.5, 2), (14, 3), (27, 3), (28, 4), (45, 4), ("9 --difficult 6", 3)]
)
def test_momentum(duel, metres, cost):
    assert duel()("conflict start", f"move A --metres {metres}").fields["cost"] == cost


def test_armour_slows_and_a_sprint_is_the_longest_move(duel):
    game = duel("--item chainmail")
    assert game("move A --metres 30").fields["cost"] == 4
    assert game.refused("move A --metres 31").code == "too_far"


def test_three_brambles_and_two_flagstones(duel):
    fields = staged(duel(), "A:::....B")("conflict start", "move A F1").fields
    assert (fields["metres"], fields["cost"]) == (3 * 3 + 2 * 1.5, 2)


def test_the_path_is_the_cheapest_and_cuts_no_corner(duel):
    assert staged(duel(), "A::.", "....")("move A D1").fields["path"] == ["B2", "C2", "D1"]
    assert staged(duel(), "A#.", "...")("move A C1").fields["path"] == ["A2", "B2", "C2", "C1"]
    assert staged(duel(), "AB.").refused("move A C1").code == "no_way"


def test_each_map_has_its_scale(duel):
    game = duel()
    assert game.lay("....").state.board.scale == 1.5
    game.lay("échelle 3", "....")
    assert game("place A A1", "move A D1").fields["metres"] == 9


def test_the_free_step_costs_nothing_and_provokes_nothing(duel):
    game = staged(duel(), "..AB")
    game("conflict start")
    assert game.refused("step A A1").code == "not_adjacent"
    game("step A B1")
    assert (game.state.pending, game.row("A")["at"], game.show("A")["square"]) == (None, 0, "B1")


def test_a_walk_of_one_segment_joins_the_attack_and_a_longer_move_does_not(duel):
    game = staged(duel(), "A...B")
    game("conflict start")
    assert game.refused("attack A B").code == "out_of_reach"
    fields = game("attack A B --from D1 --dice 15,4").fields
    assert (fields["cost"], fields["damage"], game.row("A")["at"], game.row("B")["at"]) == (5, 4, 5, 0)
    assert staged(duel(), "A....B").refused("attack A B --from E1").code == "too_long_to_chain"


def test_the_colossus_strikes_at_nine_metres_and_at_whoever_comes_near(duel):
    game = staged(duel(foe="--size colossal"), "A.......B.....", *["." * 14] * 5)
    assert (game.show("B")["reach"], game.show("B")["space"], game.show("B")["ac"]) == (9, 9, 2)
    game("place A B1")
    assert game.refused("attack B A").code == "out_of_reach"  # 10.5 m
    game("place A C1")
    assert game("attack B A --dice 18,1").fields["total"] == 10
    assert game.refused("place A N6").code == "occupied"
    game("place A A1", "conflict start", "move A H1")
    assert (game.state.pending.kind, game.show("A")["square"]) == ("reaction", "C1")
    game("choose 1")
    assert (game.show("A")["square"], game.row("B")["reactions"]) == ("H1", 0)


def test_the_tiny_must_enter_their_targets_square(duel):
    game = staged(duel("--size tiny"), "AB")
    assert game.refused("attack A B").code == "out_of_reach"
    assert game("attack A B --from B1 --dice 8,1").fields["total"] == 10


@pytest.mark.parametrize(
    ("rows", "ac"),
    [
        (["A...B"], 10),
        (["A..=B"], 14),
        (["A=..B"], 10),
        (["A..%B"], 18),
        (["A.==B"], 14),
        (["A#.", "..B"], 14),
        (["A.#.B"], None),
        (["A#", "#B"], None),
    ],
)
def test_cover_comes_from_the_map(duel, rows, ac):
    game = staged(duel(), *rows)
    game("item add A longbow")
    if ac:
        assert game("attack A B --use longbow --dice 2").fields["ac"] == ac
    else:
        assert game.refused("attack A B --use longbow").code == "total_cover"


def test_range_comes_from_the_map_and_a_shot_gives_an_opening(duel):
    game = staged(duel(), "A" + "." * 12 + "B")
    game("item add A shortbow")
    assert game("attack A B --use shortbow --dice 5").fields["total"] == 3  # 19.5 m, for a range of 18
    game("place A M1", "set A RAP 20", "conflict start")
    assert game.refused("attack A B --dice 5").code == "opening_first"
    game("attack A B")
    assert game.state.pending.kind == "reaction"
    assert game("choose 2 --dice 5").fields["total"] == 5


@pytest.mark.parametrize(
    ("rows", "code", "said"),
    [
        (["....", "...", "...."], "ragged", "line 2 (row 2): 3 squares"),
        (["scale 2", "....", "..?."], "unknown_symbol", "line 3, column 3 (square C2): “?”"),
        ([".\x1b."], "unknown_symbol", "U+001B"),
        (["scale nan", "."], "bad_scale", "line 1"),
        (["; nothing"], "empty", "site.txt"),
        (["." * 101], "too_big", "line 1"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(arena, rows, code, said):
    with pytest.raises(Refusal) as caught:
        arena().lay(*rows)
    assert caught.value.code == code and said in caught.value.message()


def test_a_bad_square_is_named(duel):
    game = staged(duel(), "A.B#~")
    for square, code in {"C1": "occupied", "D1": "obstructed", "E1": "needs_a_roll", "A9": "off_map"}.items():
        refusal = game.refused(f"move A {square}")
        assert refusal.code == code and square in refusal.message()


def test_a_map_file_and_the_panels(table, tmp_path):
    (tmp_path / "cave.txt").write_text("#####\r\n@.:.!\r\n#####\r\n", encoding="utf-8-sig")
    game = table("pc add Ann --stat RAP=14", "npc add Bat", system="segments", mode="gm")
    game(f'conflict start --map "{tmp_path / "cave.txt"}"')
    shown = game("show")
    assert [(each["letter"], each["x"], each["y"], each["active"]) for each in shown["map"]["tokens"]] == [
        ("A", 0, 1, True),
        ("b", 4, 1, False),
    ]
    assert [(each["cost"], each["line"]) for each in shown["map"]["moves"]] == [
        (0, "step Ann B2"),
        (1, "move Ann C2"),
        (2, "move Ann D2"),
    ]
    game("move Ann D2")
    assert "  2 . . : A b" in game("map").lines[1]
    assert "A Ann  ■  ■  □  □  □  □  3/3" in game("timeline").lines[0]
    assert game("show")["map"]["attacks"] == [{"name": "Ann", "chance": 0.35, "line": "attack Bat Ann --use fist"}]


@pytest.mark.parametrize(("dice", "metres", "fell"), [("15", 2.25, False), ("11", 0, False), ("10,4", 0, True)])
def test_climbing_is_a_quarter_speed_and_missing_by_5_is_a_fall(duel, dice, metres, fell):
    game = duel()
    fields = game(f"climb A --difficulty 15 --dice {dice}").fields
    assert (fields["metres"], fields["fell"], game.show("A")["health"]) == (metres, fell, 496 if fell else 500)


def test_swimming_is_half_speed(duel):
    game = staged(duel(), "A~~~~.B")
    assert game.refused("move A F1").code == "no_way"
    assert game.refused("swim A E1").code == "too_far"
    assert game("swim A D1 --dice 10").fields["metres"] == 4.5
    assert game("swim A F1 --dice 9").fields["outcome"] == "failure"
    assert game.show("A")["square"] == "D1"


@pytest.mark.parametrize(("line", "metres"), [("--dice 9", 0), ("--dice 19", 1), ("--stat AGI --dice 18", 2)])
def test_a_jump_is_a_tenth_of_the_roll(duel, line, metres):
    game = staged(duel("--stat AGI=14"), "A~..B")
    assert game(f"jump A C1 {line}").fields["metres"] == metres
    assert game.show("A")["square"] == ("C1" if metres >= 1.5 else "A1")


@pytest.mark.parametrize(("pace", "free"), [("walk", 8), ("hustle", 1), ("run", 14), ("sprint", 3)])
def test_a_pace_is_free_for_a_time_then_harder_each_try(duel, pace, free):
    game = duel("--stat END=14")
    assert game(f"pace A {pace} {free}").rolled == []
    assert game(f"pace A {pace} 2 --dice 8,9").fields["outcome"] == "success"
    assert game(f"pace A {pace} --dice 9,5").fields["outcome"] == "failure"
    shown = game.show("A")
    assert (shown["non_lethal"], shown["conditions"], shown["stats"]["FOR"]) == (5, ["fatigued"], 8)
    assert game.refused(f"pace A {pace}").code == game.refused("pace A run").code == "barred"
    assert game.refused("move A --metres 20").code == "too_tired"
    assert game("rest", f"pace A {pace}").fields["kept"] == 1


def test_a_negative_endurance_forbids_sprinting(duel):
    assert duel("--stat END=9").refused("pace A sprint").code == "no_sprint"


def test_keeping_pace_decides_a_long_chase(duel):
    game = duel("--stat END=8", "--stat END=20")
    game("chase start --against B --on-foot --length 5", "chase run A --dice 19", "chase run A --dice 19")
    fields = game("chase run A --dice 19,10,1").fields  # the obstacle is passed, and the breath is gone
    assert (fields["outcome"], fields["pace_kept"], fields["chase"]["cleared"]) == ("failure", False, 2)
    assert game("chase run A --dice 19", "chase run A --dice 19").fields["chase"]["status"] == "caught"


def test_a_pursuer_with_no_sheet_tires_as_anyone_would(arena):
    game = arena("pc add A --stat END=20")
    for _ in range(2):  # and is fresh for the next chase
        game("chase start --against hounds --on-foot", "chase run A --dice 19", "chase run A --dice 19")
        # 12 rounds are beyond Endurance 10: the 9 fails DC 10, which makes up for the obstacle missed.
        assert game("chase run A --dice 2,9,1").fields["chase"]["status"] == "escaped"
    assert [who.name for who in game.state.characters] == ["A"]


def test_taking_turns_to_lead_saves_no_breath(arena):
    game = arena("pc add A", "pc add C", "npc add B --stat END=20", "chase start --against B --on-foot")
    game("chase run A --dice 19", "chase run A --dice 19")
    assert game("chase run C --dice 19,9,1").fields["pace_kept"] is False


def test_a_walk_finds_its_own_square(duel):
    game = duel()
    game.lay("@...!")
    game("conflict start")
    fields = game("attack A B --walk --dice 2").fields
    assert (fields["cost"], fields["path"]) == (1 + 4, ["B1", "C1", "D1"])
    game("pass B", "pass A")
    assert game("attack A B --walk --dice 2").fields["cost"] == 4  # already there


def test_a_move_closes_in_on_someone_as_far_as_time_allows(duel):
    game = duel()
    game.lay("@" + "." * 35 + "!")
    game("conflict start")
    assert game.refused("attack A B --walk").code == "too_far"
    assert game("move A b").fields["metres"] == 45  # a sprint
    game("pass B")
    assert game("move A B").fields["path"][-1] == "AJ1"
    assert game.refused("move A B").code == "within_reach"


def test_a_spent_pursuer_loses_whatever_the_dice(duel):
    game = duel("--stat END=20", "--stat END=3")
    game("chase start --against B --on-foot", "chase run A --dice 2,2,1", "chase run A --dice 2")
    assert game("chase run A --dice 2").fields["chase"]["status"] == "escaped"
