"""Questions, generators, and how a draw suits its moment."""

from collections import Counter

import pytest

from oracle import Session
from oracle.content import entries
from oracle.core import text, topics
from oracle.engine.run import play
from oracle.engine.turn import Context, Turn
from oracle.story.generators.draws import Wish, draw
from tests.support import Sandbox
from tests.universes import GENERIC, UNIVERSES, table


def tags_of(said, deck, universe, lang):
    """The tags of the entry that a filled text came from."""
    for entry in table(universe, lang, deck)["entries"] + table(GENERIC, lang, deck)["entries"]:
        if max(text.SLOT.sub("|", entry["text"]).split("|"), key=len) in said:
            return set(entry["tags"].split())
    raise AssertionError(said)


def options(result):
    return [each["text"] for each in result.fields["options"]]


@pytest.mark.parametrize(
    ("odds", "dice", "answer", "twist"),
    [
        ("unlikely", "25,3", "yes", None),
        ("unlikely", "26,6", "no", "and"),
        ("even", "50,1", "yes", "but"),
        ("even", "51,2", "no", None),
        ("likely", "75,6", "yes", "and"),
        ("probable", "76,1", "no", "but"),
    ],
)
def test_the_answer_follows_the_stated_odds(odds, dice, answer, twist):
    result = Session().play(f"ask Is the door locked? --odds {odds} --dice {dice}")
    assert (result["answer"], result["twist"]) == (answer, twist)
    assert f"{result['chance']}%" in result.lines[0]
    assert result.narration.text.startswith("…") == bool(twist)


def test_a_question_in_a_campaign_is_a_narrated_turn(table):
    result = table(lang="fr")("question Pleut-il ? --dés 12,6")
    assert result.turn == 1 and result.lines[-1] == "Oui, et…" and result.narration.source == "tables"


@pytest.mark.parametrize("command", ["complication", "obstacle", "clue"])
def test_own_entries_come_first_and_none_repeats(command):
    own = table("western", "fr", f"{command}s")["entries"]
    result = Session().play(f"{command} -n 100 --universe western --lang fr --seed 1")
    drawn = options(result)
    assert 60 <= len(drawn) == len(set(drawn)) < 100 and str(len(drawn)) in result.lines[-1]
    assert {entry["text"] for entry in own if "{" not in entry["text"]} <= set(drawn[: len(own)])
    assert drawn == options(Session().play(f"{command} -n 100 --universe western --lang fr --seed 1"))


def test_a_campaign_repeats_nothing_until_the_deck_is_spent():
    box = Sandbox(universe="noir")
    drawn = [said for _ in range(20) for said in options(box("obstacle"))]
    assert len(set(drawn)) == 60


@pytest.mark.parametrize(
    ("request_", "lang", "tag"),
    [("across the rooftops", "en", "rooftop"), ("dans les Égouts", "fr", "sewer"), ("sewers", "fr", "sewer")],
)
@pytest.mark.parametrize("universe", UNIVERSES)
def test_obstacles_suit_the_request_in_either_language(universe, request_, lang, tag):
    drawn = Session().play(f"obstacle {request_} -n 2 --universe {universe} --lang {lang}")["options"]
    assert [tag in each["about"] for each in drawn] == [True, True]


@pytest.mark.parametrize("universe", UNIVERSES)
def test_complications_for_a_rooftop_chase_are_about_one(universe):
    drawn = Session().play(f"complication rooftop chase -n 2 --universe {universe}")["options"]
    assert {each["about"][0] for each in drawn} <= {"rooftop", "chase"}


def test_the_words_of_a_request_find_an_entry():
    [said] = options(Session().play("obstacle a helicopter and a scrapyard -n 1 --universe action"))
    assert "helicopter" in said and "scrapyard" in said


def test_a_mishap_needs_only_what_holds_here():
    box = Sandbox(mode="gm")
    box("scene Find the fuse box --place cellar")
    t = Turn(box.game, box.state, Context())
    needed = Counter()
    for _ in range(150):
        [entry] = draw(t, "complications", Wish(approach="agility"))
        tags = set(entry.tags.split())
        assert not tags & (entries.SITUATIONS | entries.CONDITIONS)
        assert not tags & entries.SETTINGS or "underground" in tags
        assert not tags & entries.APPROACHES or "agility" in tags
        needed.update(tags)
    assert needed["agility"]


def test_only_the_chosen_option_becomes_fact(table):
    gm = table("list add people Zorglub", mode="gm")
    offered = gm("complication -n 60")
    assert offered.pending is None and offered.next[0] == "choose 1"
    assert any("Zorglub" in said for said in options(offered))
    gm("choose 2")
    log = " ".join(entry["text"] for entry in gm("log")["entries"])
    assert [said in log for said in options(offered)[:3]] == [False, True, False]
    gm("clue", "ask Well?", "dismiss")
    assert gm.refused("choose 1").code == "nothing_to_choose"


def test_a_borrowed_universe_and_language_are_given_back(table):
    gm = table()
    [said] = options(gm("clue -n 1 --universe kids --lang fr"))
    assert tags_of(said, "clues", "kids", "fr") is not None
    assert (gm.state.setup.universe, gm.state.setup.lang) == ("action", "en")


def test_a_model_writes_few_options_and_the_tables_many():
    box = Sandbox()

    def played(line, invented):
        return play(box.game, box.state.model_copy(deep=True), box.game.grammar.parse(line), Context(invented=invented))

    [order] = played("clue a locked attic", {}).orders
    assert "a locked attic" in order.instruction
    made = played("clue a locked attic", {order: {"option_1": "Dust.", "option_2": "dust.", "option_3": "A key."}})
    assert [each["source"] for each in made.fields["options"]] == ["model", "model", "tables"]
    assert played("clue -n 11", {}).orders == []


def test_the_users_table_replaces_a_deck(table, tmp_path):
    (tmp_path / "mine.txt").write_text("1 A goat {escapes}\n2 The roof leaks\n")
    gm = table(f"table import {tmp_path / 'mine.txt'} --name mine", "table use mine --as complication --replace")
    result = gm("complication")
    assert sorted(options(result)) == ["A goat {escapes}", "The roof leaks"]
    assert {each["source"] for each in result["options"]} == {"user"}


@pytest.mark.parametrize("lang", text.LANGS)
def test_excluded_topics_are_never_drawn(lang):
    box, excluded = Sandbox(universe="horror", lang=lang), ["blood", "corpses", "insects", "drowning"]
    lines = [f"{command} -n 100" for command in ("complication", "obstacle", "clue")]
    assert any(topics.mentions(said, excluded, lang) for line in lines for said in options(box(line)))
    box.state.style.excluded = excluded
    assert not [said for line in lines for said in options(box(line)) if topics.mentions(said, excluded, lang)]


def test_an_obstacle_is_shown_under_its_name(table):
    gm = table(mode="gm")
    offered = gm("obstacle tram rails -n 1")
    name, _, said = offered.lines[0].removeprefix("  1. ").partition(": ")
    assert name.startswith("The ") and options(offered)[0].endswith(said)
    chosen = gm("choose 1")
    assert name in chosen.lines[0] and chosen["chosen"] == options(offered)[0]


@pytest.mark.parametrize(
    ("lang", "question", "yes", "no"),
    [
        ("en", "Are the doors locked?", "The doors are locked.", "The doors are not locked."),
        ("en", "Is the guard lying?", "The guard is lying.", "The guard is not lying."),
        ("fr", "Le garde est-il armé ?", "Le garde est armé.", "Le garde n'est pas armé."),
        ("fr", "Y a-t-il une échelle ?", "Il y a une échelle.", "Il n'y a pas d'échelle."),
    ],
)
def test_a_plain_answer_restates_the_question(lang, question, yes, no):
    assert [Sandbox(lang=lang)(f'ask "{question}" --dice {roll},3').brief.prose for roll in (1, 100)] == [yes, no]
