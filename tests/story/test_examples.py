import pytest

from oracle import Session
from tests.story.transcripts import STORIES, render
from tests.support import EXAMPLES, script


def test_the_cannery_ghost():
    session = Session(offline=True)
    *_, opened, paint, wait, debts, fog, trap = [session.play(line) for line in script("cannery-ghost.play")]
    case = session.play("peek")["case"]
    session.close()

    assert case["plan"] == ["the sale signed", "the workers dismissed", "the cannery razed"]
    for discovery in case["discoveries"]:
        assert [each["kind"] for each in discovery["accesses"]] == ["place", "witness", "document", "divination"]
    assert opened["case"]["leads"][0]["text"] == "the gangway rail"
    assert (paint["outcome"], paint["discovery"]) == ("success", "The ghost leaves smears of paint.")
    assert paint["case"]["signs"] == []
    assert wait["case"]["signs"] == ["the sale signed"] and "SOLD" in wait.narration.text
    assert (debts["outcome"], debts["discovery"]) == ("failure", "The caretaker is deep in debt.")
    assert debts["case"]["signs"] == ["the sale signed", "the workers dismissed"]
    assert fog["discovery"] == "The fog comes from a machine in the cellar."
    assert trap["correct"] is True and case["culprit"] == "the caretaker" and case["status"] == "solved"


@pytest.mark.parametrize("name", STORIES)
def test_a_transcript_is_what_its_script_plays(name):
    played, last = render(name, script(f"{name}.play"))
    assert "ending" in last.fields
    assert played == (EXAMPLES / f"{name}.md").read_text(encoding="utf-8"), "python -m tests.story.transcripts"
