import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oracle.core.lines import quote
from oracle.journal import search
from oracle.journal.records import Narration

NOTES = [
    "Le Cœur de l’Auberge",
    "A half-elf asks: who?",
    "Straße [/fin]",
    "Finally ??? 🎲",
    "東京の夜",
    'NEAR "x" OR y*',
]


def turns(result):
    return [entry["turn"] for entry in result["entries"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *[(text, [1]) for text in ("coeur", "CŒUR", "l'auberge", "auber", "auberge coeur")],
        *[(text, [2]) for text in ("half-elf", "who?")],
        *[(text, [3]) for text in ("strasse", "[/fin]")],
        *[(text, [4]) for text in ("???", "🎲")],
        ("fin", [3, 4]),
        ("東京", [5]),
        ('NEAR "x" OR', [6]),
        ("coeur elf", []),
        ("%", []),
    ],
)
def test_search_takes_any_text_and_ignores_case_accents_and_ligatures(table, query, expected):
    play = table(*(f"note {quote(note)}" for note in NOTES))
    assert turns(play(f"search {quote(query)}")) == expected


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text(st.characters(exclude_categories=["Cc", "Cf", "Cs", "Z", "M"]), min_size=1, max_size=30))
def test_whatever_was_noted_is_found_by_its_own_text(table, text):
    play = table(f"note -- {quote('a ' + text)}")
    assert [each.turn for each in search.find(play.campaign.journal, "a " + text, "table", 5)] == [1]


def test_secrets_undone_turns_and_old_narrations_are_not_found(table):
    play = table("note wolf", "note --secret wolf", "note wolf cub", "undo")
    journal = play.campaign.journal
    assert turns(play("search wolf")) == turns(play("log")) == [1]
    assert [each.turn for each in search.recall(journal, ["wolf"], "gm", 9)] == [2, 1]
    assert turns(play("redo", "search wolf")) == [1, 3]
    assert turns(play("log -n 2")) == [1, 3]
    assert turns(play("search wolf -n 1")) == [3]
    with journal.writing():
        journal.add_narration(1, Narration("It howls.", "model"))
        journal.add_narration(1, Narration("It sleeps.", "user"))
    assert turns(play("search howls")) == []
    assert play("search sleeps wolf")["entries"] == [{"turn": 1, "text": "wolf\nIt sleeps."}]


def test_recall_puts_the_rare_word_first_and_works_no_harder_in_a_long_campaign(table):
    play, steps = table("note Inès buries the silver key"), []
    journal = play.campaign.journal
    for more in (40, 400):
        play(*["note Inès walks on"] * more)
        steps.append(0)
        journal.conn.set_progress_handler(lambda: steps.append(steps.pop() + 1), 10)
        found = search.recall(journal, ["Inès", "silver key", "'", ""], "table", 3, before=journal.head)
        journal.conn.set_progress_handler(None, 0)
        assert [each.turn for each in found] == [1, journal.head - 1, journal.head - 2]
    assert steps[1] < 1.5 * steps[0]


@pytest.mark.parametrize(("mode", "lang"), [("solo", "fr"), ("gm", "en")])
def test_peek_shows_each_secret_note_that_stands(table, mode, lang):
    notes = ["note --secret FIRST", "note --secret --pin PINNED", "note OPEN", "note --secret UNDONE", "undo"]
    game = table(*notes, mode=mode, lang=lang)
    shown = "\n".join(game("peek").lines)
    assert game("peek")["secret_notes"] == ["FIRST", "PINNED"] and "FIRST" not in str(game("show").json())
    assert [shown.count(word) for word in ("FIRST", "PINNED", "UNDONE")] == [1, 1, 0]
