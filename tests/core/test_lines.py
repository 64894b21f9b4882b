import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import Refusal
from oracle.core import lines, names


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("npc add l'indic", ["npc", "add", "l'indic"]),
        ('check "Inès V" DEX', ["check", "Inès V", "DEX"]),
        (r'note il dit \"non\" "a \" b"', ["note", "il", "dit", '"non"', 'a " b']),
        ('--trait "Ancien flic"=3', ["--trait", "Ancien flic=3"]),
        (r"note $HOME ~ * C:\jeux # 1", ["note", "$HOME", "~", "*", r"C:\jeux", "#", "1"]),
    ],
)
def test_only_double_quotes_group(line, words):
    assert lines.split(line) == words


@pytest.mark.parametrize(("line", "code"), [('note "oups', "open_quote"), ("x" * 100_001, "line_too_long")], ids=[1, 2])
def test_a_broken_line_is_refused(line, code):
    with pytest.raises(Refusal) as caught:
        lines.split(line)
    assert caught.value.code == code


@given(st.lists(st.text("ab -\"\\'\t", max_size=6), max_size=4))
def test_quoting_round_trips(words):
    assert lines.split(" ".join(map(lines.quote, words))) == words


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("INES", "Inès Valcourt"), ("Ine\u0300s valcourt", "Inès Valcourt"), ("coeur noir", "Cœur Noir"),
     ("indic", "l'indic"), ("l’indic", "l'indic"), ("garde", "Garde")],
)  # fmt: skip
def test_names_match_loosely(typed, meant):
    assert names.resolve(typed, ["Inès Valcourt", "Cœur Noir", "l'indic", "Garde", "Garde du corps"]) == meant


@pytest.mark.parametrize(("typed", "said"), [("Inez", "Did you mean “Inès Roy”"), ("Roy", "Inès Roy or Luc Roy")])
def test_a_doubtful_name_is_never_guessed(typed, said):
    with pytest.raises(Refusal, match=said):
        names.resolve(typed, ["Inès Roy", "Luc Roy"])
