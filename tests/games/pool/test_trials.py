import pytest

CHASE = "chase start --against Thug --step near --step nearer --step nearest"


def test_a_chase_is_won_on_the_last_obstacle_even_by_a_partial(pool):
    game = pool(CHASE, "chase run Ada DEX --dice 5,1,1", "chase run Ada DEX --dice 5,1,1")
    assert "nearest" not in str(game.view)
    chase = game.fields("chase run Ada DEX --dice 5,1,1")["chase"]
    assert (chase["cleared"], chase["status"], game.state.conflict) == (3, "escaped", None)


def test_a_chase_is_lost_on_the_last_step(pool):
    game = pool("set Ada stress 2", CHASE)
    statuses = [game.fields("chase run Ada DEX --dice 1,1,1")["chase"]["status"] for _ in range(3)]
    assert (statuses, game.state.pending) == (["running", "running", "caught"], None)


def test_on_foot_it_is_con_after_the_first_obstacle(pool):
    game = pool(f"{CHASE} --on-foot", "chase run Ada DEX --dice 5,5,1")
    assert game.refused("chase run Ada DEX") == "needs_con"
    assert game.fields("chase run Ada CON")["pool"] == 2


def test_a_short_chase_plays_on_a_flaw_and_may_be_rerolled(pool):
    game = pool("npc trait Thug Heavy --when flee", "set Ada stress 1", "flee Ada Thug --dice 1,1,1")
    assert game.fields("reroll --dice 5,1,1")["outcome"] == "success"


def test_a_crew_shares_a_hull_that_is_rolled_only_for_blows(pool):
    game = pool("item add Ada van --kind vehicle --protection 1 --die d6", CHASE)
    assert game.fields("chase run Ada DEX --use van --with Bo --dice 5,5,1,1,1")["pool"] == 5
    game("attack Bo Thug --dice 1,1,2")
    assert (game["Bo"]["health"], game.die("Ada", "van")) == (7, "d4")
    game("repair Bo van --dice 5,1")
    assert game.die("Ada", "van") == "d6"
    game("attack Bo Thug --dice 1,1,1", "attack Bo Thug --dice 1,1,1")
    assert (game.refused("repair Bo van"), game.refused("chase run Ada DEX")) == ("had_repair", "needs_con")


@pytest.mark.parametrize(("vehicle", "damage"), [("car", 3), ("truck", 4), ("train", 5)])
def test_collisions(pool, vehicle, damage):
    assert pool().fields(f"attack Ada Thug --ram {vehicle} --dice 5,5,1")["damage"] == damage
    assert pool(f"danger Ada DEX --collision {vehicle} --dice 1,1,1")["Ada"]["health"] == 8 - damage


def test_an_infiltration_ends_in_a_conflict_or_an_ambush(pool):
    game = pool("infiltration start --against Thug", *["infiltration run Ada DEX --dice 1,1,1"] * 3)
    assert (game.view["infiltration"]["status"], game.view["conflict"]["foes"]) == ("alarm", ["Thug"])
    assert pool("infiltration start", "attack Ada Thug --dice 1,1,1")["Ada"]["health"] == 8
    assert pool("infiltration start", "conflict start Thug", "attack Ada Thug --dice 1,1,1")["Ada"]["health"] == 6


def test_a_journey_eats_supplies_and_no_failure_stops_it(pool):
    game = pool(
        "item add Bo water --kind supply --die d6", "journey start", "journey run Ada CON --dice 5,1,2", mode="gm"
    )
    assert (game.die("Bo", "water"), game["Bo"]["stress"]) == ("d4", 0)
    assert game.fields("journey run Ada CON --dice 1,1,1")["journey"]["cleared"] == 2
    game("choose 1")
    assert (game.die("Bo", "water"), game["Bo"]["stress"]) == ("empty", 1)


def test_a_negotiation_takes_three_concessions_and_no_health(pool):
    game = pool("negotiation start --against Thug", "negotiation run Bo CHA --dice 1,1")
    statuses = [game.fields("negotiation run Bo CHA --dice 5,1")["negotiation"]["status"] for _ in range(3)]
    assert (statuses, game["Thug"]["health"]) == (["running", "running", "agreed"], 6)
    game(
        "conflict start Thug",
        "negotiation start --against Thug",
        "house setback_dice 0",
        "negotiation run Bo CHA --dice 1,1",
    )
    assert game["Bo"]["health"] == 6


def test_a_divination_in_a_case_costs_a_shock_on_a_partial(pool):
    game = pool("case start")
    assert game.fields("case search Ada divination --stat DEX --dice 5,1,1")["discovery"]
    assert game["Ada"]["stress"] == 1


def test_a_solved_case_gives_a_lever(pool):
    game = pool("case start")
    for _ in game.state.story.case.discoveries:
        game("case search Ada place --dice 5,5")
    culprit = game.state.story.case.culprit
    game(f'case accuse "{culprit}"')
    assert (game[culprit]["threat"], game.fields(f'attack Ada "{culprit}"')["difficulty"]) == (2, 1)


def test_an_infiltration_keeps_both_its_place_and_its_guards(pool):
    game = pool()
    assert "the depot" in game("infiltration start the depot --against Thug").events[0].text
    assert game.fields("infiltration run Ada DEX --dice 5,5,1")["difficulty"] == 2
    assert game("attack Ada Thug --dice 5,5,1").events[0].text == "Conflict with Thug."


def test_a_cabin_shelters_nobody_on_foot(pool):
    game = pool("item add Ada car --kind vehicle --protection 2", "item use Ada car")
    game("chase start --against Thug --on-foot", "attack Bo Thug --dice 1,1")
    assert game["Bo"]["health"] == 6
