"""The shared trials, in Conspirations: an untrained roll is two dice, and must beat 7."""

WIN, LOSE = "--difficulty 7 --dice 6,6", "--difficulty 7 --dice 1,2"


def campaign(table, *lines):
    return table("pc add Ada", *lines, system="conspirations")


def test_a_chase_is_won_at_its_last_obstacle_and_hides_its_steps(table):
    solo = campaign(table, "chase start --obstacle gate --obstacle canal --step near --step CANARY")
    slipped = solo(f"chase run Ada {LOSE}")
    assert slipped["chase"]["steps"] == ["near"] and "CANARY" not in str(slipped.json())
    assert solo(f"chase run Ada {WIN}")["chase"]["cleared"] == 1
    assert solo(f"chase run Ada {WIN}")["chase"]["status"] == "escaped"


def test_three_failures_raise_the_alarm(table):
    solo = campaign(table, "infiltration start the bank")
    statuses = [solo(f"infiltration run Ada {LOSE}")["infiltration"]["status"] for _ in range(3)]
    assert statuses == ["running", "running", "alarm"]


def test_a_failed_stage_costs_and_the_journey_goes_on(table):
    result = campaign(table, "journey start --stage pass --stage ford")(f"journey run Ada {LOSE}")
    assert result["journey"]["cleared"] == 1 and any(each.startswith("Complication") for each in result.lines)


def test_a_trial_can_be_given_up_and_only_one_runs(table):
    solo = campaign(table)
    assert solo("chase start --on-foot").next[-1] == "chase end"
    assert solo.refused("journey start").code == "already_running"
    solo("chase end")
    assert solo.refused("chase run Ada").code == "not_running"
