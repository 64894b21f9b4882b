"""What a prompt holds."""

import pytest

from oracle.engine.events import Event
from oracle.journal.records import Narration, Record
from oracle.narrator import budget

ASK = "ask Is anyone there?"


def fill(game, count):
    """Turns that each name the hero, written straight into the journal."""
    journal = game.campaign.journal
    with journal.writing():
        for _ in range(count):
            number = journal.head + 1
            tag, text = ("scene", f"Chapter {number}") if number % 50 == 0 else ("consequence", f"Inès walks {number}.")
            told = Narration(f"The road goes on and on for Inès, past milestone {number}, under a grey sky.", "tables")
            journal.append(Record(number, "play", [], events=[Event("filler", text, "table", tag)]), told=told)


def test_a_long_campaign_keeps_pins_scene_newest_turns_summary_and_old_facts(table, model):
    game = table("pc add Inès", "scene The kidnapping of the mayor", "note --pin The bridge is mined")
    fill(game, 100)
    game("note Éloïse Cœur hides the ledger under the altar", "note The baker owns a parrot")
    fill(game, 2500)
    game("scene Search the chapel")
    model.will()
    game("ask Does eloise coeur lie?")
    [prompt] = model.prompts
    expected = [
        "bridge is mined",
        "kidnapping",
        "Chapter 2400",
        "under the altar",
        "milestone 2605",
        "the chapel",
        "lie?",
    ]
    places = [prompt.rindex(each) for each in expected]
    assert places == sorted(places)
    assert "parrot" not in prompt and "milestone 1500" not in prompt
    assert 2000 < budget.tokens(prompt) <= 3000


def test_the_work_does_not_grow_with_the_campaign(table, model):
    def steps():
        ticks = []
        game.campaign.journal.conn.set_progress_handler(lambda: ticks.append(1), 100)
        game("ask Is Inès on the road?")
        game.campaign.journal.conn.set_progress_handler(None, 0)
        return len(ticks)

    game = table("pc add Inès")
    fill(game, 2500)
    early = steps()
    fill(game, 17_500)
    assert steps() < early * 1.5


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("tokens", [1000, 3000])
def test_the_budget_holds_whatever_the_user_writes(table, model, monkeypatch, lang, tokens):
    monkeypatch.setenv("ORACLE_RPG_PROMPT_BUDGET", str(tokens))
    long, model.lang = "été pluvieux " * 700, lang
    game = table("pc add Inès", *(f"npc add Guard{n}" for n in range(40)), lang=lang)
    game(*(f"note --pin Pin {n} {long}" for n in range(10)), f"scene {long}")
    model.will("", "")
    game(f"ask {long}", f"talk Guard1 {long}", f"complication {long}", "retell darker")
    assert len(model.prompts) == 5 and max(map(budget.tokens, model.prompts)) <= tokens


def test_when_pins_overflow_those_in_play_and_the_newest_stay(table, model):
    game = table("note --pin Zoltan fears bells", *(f"note --pin Fact {n} is as plain as the rest" for n in range(150)))
    game("ask Is Zoltan here?")
    pins = model.prompts[-1].partition("\n\n")[0]
    assert "Zoltan fears bells" in pins and "Fact 149 " in pins and "Fact 0 " not in pins


def test_the_start_of_the_prompt_is_the_same_from_turn_to_turn(table, model):
    table("pc add Inès", "note --pin The bridge is mined", ASK, "check Inès DEX --difficulty 1 --dice 6,6")
    first, second = model.prompts
    stable = first[: first.index("Already told")]
    assert "bridge is mined" in stable and second.startswith(stable)


@pytest.mark.parametrize(
    "line", ["note Zoltan", "note --pin Zoltan", "scene Zoltan", "ask Is it Zoltan", "npc add Zoltan"]
)
def test_what_is_undone_is_forgotten_and_what_is_redone_comes_back(table, model, line):
    for after, remembered in ((["undo"], False), (["undo", "redo"], True)):
        game = table(f"{line}-Quill", *after)
        fill(game, 80)
        game("ask Is Zoltan here?")
        assert ("Zoltan-Quill" in model.prompts[-1]) is remembered


def test_only_the_newest_telling_is_remembered(table, model):
    model.will("A heron lands.")
    table(ASK, "edit A crow lands.", ASK)
    assert "crow" in model.prompts[-1] and "heron" not in model.prompts[-1]


def test_an_old_turn_is_retold_without_what_came_after(table, model):
    table(ASK, "scene The flood", "note The dam broke", "retell --turn 1")
    assert "flood" not in model.prompts[-1] and "dam broke" not in model.prompts[-1]


def test_options_that_were_not_chosen_are_not_remembered(table, model):
    game = table(mode="gm")
    first, second, _ = (each["text"] for each in game("complication")["options"])
    game("choose 1", ASK)
    assert first in model.prompts[-1] and second not in model.prompts[-1]


def test_an_npc_knows_what_names_them_and_what_they_were_told(table, model):
    game = table("pc add Inès", "npc add Marco", "npc add Lena", "note --pin Marco runs the ferry")
    game("note --pin The gold is in the well", "note I suspect Marco", "ask Does Marco have a gun?")
    game("talk Lena Marco must never learn of the tunnel", "talk Marco My sister is called Ana", "talk Marco Well?")
    prompt = model.prompts[-1]
    assert "runs the ferry" in prompt and "called Ana" in prompt
    assert not [each for each in ("gold", "suspect", "gun", "tunnel") if each in prompt]
