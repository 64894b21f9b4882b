import pytest

from oracle.core.text import fill, printable


@pytest.mark.parametrize(
    ("template", "name", "expected"),
    [
        ("{x:de}", "Inès", "d'Inès"),
        ("{x:de}", "Hélène", "d'Hélène"),
        ("{x:de}", "Hans", "de Hans"),
        ("{x:de}", "Yves", "d'Yves"),
        ("{x:de}", "Yann", "de Yann"),
        ("{x:de}", "le garde", "du garde"),
        ("{x:de}", "les tueurs", "des tueurs"),
        ("{x:de}", "des ombres", "d'ombres"),
        ("{x:de}", "l'indic", "de l'indic"),
        ("{x:de}", "Léa", "de Léa"),
        ("{x:à}", "le port", "au port"),
        ("{x:à}", "les docks", "aux docks"),
        ("{x:à}", "Inès", "à Inès"),
        ("{x:que}", "un témoin", "qu'un témoin"),
        ("{x:cap} {x:frappe|frappent}", "les tueurs", "Les tueurs frappent"),
        ("{x:cap} {x:frappe|frappent}", "Inès", "Inès frappe"),
        ("{x:cap} {x:frappe|frappent}", "Tueurs", "Tueurs frappent"),
    ],
)
def test_french_bends_around_a_name(template, name, expected):
    assert fill(template, "fr", {"x": name}) == expected


@pytest.mark.parametrize(
    ("value", "verb"),
    [("the killers", "are"), ("the men in the grey saloon", "are"), ("the boss", "is"), ("Silas", "is"),
     ("the Queen of Spades", "is"), ("the man in dark glasses", "is"), (0, "are"), (1, "is")],
)  # fmt: skip
def test_english_number(value, verb):
    assert fill("{x:is|are}", "en", {"x": value}) == verb


def test_zero_is_singular_in_french_and_numbers_are_french():
    assert fill("{n} {n:dé|dés}, {m} m, {b:+}", "fr", {"n": 0, "m": 1.5, "b": -2}) == "0 dé, 1,5 m, −2"


def test_an_argument_is_never_a_template():
    assert fill("{a} {b:and}", "en", {"a": "{b}", "b": ["x", "y", "z"]}) == "{b} x, y and z"


def test_terminal_commands_are_dropped():
    assert printable("a\x1b[2Jb\x9b\u202ec\n") == "a[2Jbc\n"
