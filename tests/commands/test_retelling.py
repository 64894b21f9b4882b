import pytest

from oracle.journal import requests

CHECK = "check Inès DEX --difficulty 1 --dice 6,6"


def test_retelling_changes_the_words_alone(table, model):
    model.will("A heron lands.", "A crow lands.")
    game = table("pc add Inès", CHECK, "note later")
    before = (game.campaign.turn, game.state)
    result = game("retell darker")
    assert (result.turn, result.narration.text, (game.campaign.turn, game.state)) == (2, "A crow lands.", before)
    assert "darker" in model.prompts[1]
    log = str(game("log")["entries"])
    assert "crow" in log and "heron" not in log


def test_offline_each_retelling_differs_from_the_last(table):
    game = table("pc add Inès")
    first, second, third = (game(line).narration for line in (CHECK, "retell", "retell"))
    assert first != second != third and second.source == "tables"


def test_an_edit_is_the_users_and_can_be_searched(table):
    game = table("pc add Inès", CHECK, CHECK)
    assert game("edit The hinge squeals. --turn 2")["narration"] == {"text": "The hinge squeals.", "source": "user"}
    assert [each["turn"] for each in game("search squeals")["entries"]] == [2]
    assert game.campaign.turn == 3


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("retell", "nothing_told"),
        ("edit x", "nothing_told"),
        ("retell --turn 1", "not_narrated"),
        *((f"edit x --turn {turn}", "no_such_turn") for turn in (2, 3, 4, 99)),
    ],
)
def test_only_a_turn_that_stands_in_the_open_can_be_reworded(table, line, code):
    assert table("pc add Inès", "note --secret hush", CHECK, "undo").refused(line).code == code


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_the_prompt_shown_is_the_one_sent(table, model, monkeypatch, provider):
    monkeypatch.setenv("ORACLE_RPG_PROVIDER", provider)
    model.will(401)
    [shown] = table("pc add Inès", CHECK)("prompt")["prompts"]
    [sent] = model.bodies
    system = [{"role": "system", "content": sent["system"]}] if provider == "anthropic" else []
    assert shown["messages"] == system + sent["messages"] and len(shown["messages"]) == 2


def test_tokens_add_up_by_turn_and_campaign_undone_or_not(table, model):
    model.will("Rain falls.", "", "Rain falls.")
    result = table("pc add Inès", CHECK, CHECK, "undo")("usage")
    assert [(each["turn"], each["requests"], each["prompt_tokens"]) for each in result["turns"]] == [
        (2, 1, 11),
        (3, 2, 22),
    ]
    assert (result["total"]["prompt_tokens"], result["total"]["completion_tokens"]) == (33, 15)


def test_old_prompts_keep_their_figures_only(table, model, monkeypatch):
    monkeypatch.setattr(requests, "PROMPTS_KEPT", 2)
    game = table("pc add Inès", CHECK, CHECK, CHECK)
    assert [bool(game(f"prompt {turn}")["prompts"][0]["messages"]) for turn in (2, 3, 4)] == [False, True, True]
    assert game("usage")["total"]["prompt_tokens"] == 33
