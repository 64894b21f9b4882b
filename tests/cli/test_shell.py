"""The command as a real process."""

import json
import subprocess
import sys

import pytest

from tests.support import oracle


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_script_goes_on_after_a_refusal_and_then_exits_with_2(tmp_path):
    script = "\ufeff# a comment\nnew --seed 1\n\npc add l'indic\r\ncheck Nobody DEX\ncheck indic DEX --dice 5,1\n"
    done = oracle("-c", tmp_path / "a.oracle", "--json", "play", "-", stdin=script)
    _, added, refused, check = answers(done)
    assert done.returncode == 2
    assert (added["turn"], check["turn"], check["outcome"]) == (1, 2, "success")
    assert check["narration"]["source"] == "tables"
    assert refused["error"]["code"] == "unknown_name"
    assert done.stderr == f"Line 5: {refused['error']['message']}\n"


def test_each_answer_is_flushed_before_the_next_line_is_read():
    command = [sys.executable, "-m", "oracle", "--json", "play", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("roll 2d6 --dice 3,4", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["total"] == 7


def test_the_last_campaign_is_the_default_but_not_for_a_bare_roll():
    assert "`new`" in oracle("check", "Inès", "DEX").stderr
    file = answers(oracle("--json", "new", "Nuit blanche", "--lang", "fr"))[0]["file"]
    assert answers(oracle("pj", "ajouter", "Inès", "--json"))[0]["turn"] == 1
    assert "turn" not in answers(oracle("--json", "roll", "d6"))[0]
    assert answers(oracle("--json", "-c", file, "roll", "d6"))[0]["turn"] == 2
    assert "Vouliez-vous dire « Inès »" in oracle("jet", "Inez", "DEX").stderr


def test_no_narration_gives_mechanics_only():
    done = oracle("--json", "--no-narration", "play", "-", stdin="new\npc add A\ncheck A DEX --dice 6,6\n")
    assert (answers(done)[-1]["outcome"], answers(done)[-1]["narration"]) == ("success", None)


def test_text_never_commands_the_terminal():
    done = oracle("play", "-", stdin="new\nnote [/fin] \x1b[2J{x}\nlog\n")
    assert "\x1b" not in done.stdout
    assert done.stdout.count("[/fin] [2J{x}") == 2


@pytest.mark.parametrize("words", [["-c"], ["--frobnicate"], ["play"], ["play", "missing.txt"], ["-c", ".", "show"]])
def test_bad_arguments_get_one_line(words):
    done = oracle("--json", *words)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert set(answers(done)[0]["error"]) == {"code", "message"}


def test_help_is_where_people_look_for_it():
    assert "start | run" in oracle("--help").stdout
    assert "--difficulty" in oracle("check", "--help").stdout


def test_a_new_campaign_takes_the_users_language_and_not_the_last_campaigns():
    made = answers(oracle("--json", "play", "-", stdin="new --lang fr\nnew\n"))
    assert [each["campaign"]["lang"] for each in made] == ["fr", "en"]
