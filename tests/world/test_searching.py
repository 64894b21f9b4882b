"""Looks and searches in an adventure: what is rolled for, and what is then told."""

import re

import pytest

from oracle.core import text
from oracle.core.lines import quote
from oracle.story.living import finds
from oracle.world import making
from tests.support import Sandbox
from tests.world.test_questions import adventure, proposed, said


def no_scene(lang):
    box = Sandbox("pool", lang=lang, mode="solo")
    box("pc add Ada")
    return box


@pytest.mark.parametrize("game", [no_scene, adventure, lambda lang: adventure(lang, "case start")])
@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "I search for a hidden door"),
        ("en", "I look for a secret way out"),
        ("en", "I check the wall for a secret passage"),
        ("en", "I search the desk to find a hidden microphone"),
        ("en", "I tap the walls, looking for a hidden compartment"),
        ("en", "I check whether there is a trapdoor"),
        ("en", "I look for anything hidden"),
        ("fr", "Je cherche une porte dérobée"),
        ("fr", "Je fouille la salle à la recherche d'un passage secret"),
        ("fr", "Je sonde les murs pour trouver un passage caché"),
        ("fr", "Je tapote les murs à la recherche d'une cache"),
        ("fr", "Je vérifie s'il y a un double fond"),
    ],
)
def test_a_search_for_something_hidden_is_rolled(game, lang, line):
    found = proposed(box := game(lang), line)
    assert found.kind == "attempt" and found.stakes
    assert 0 < box.game.chances(box.reloaded(), found.command)["success"] < 1


@pytest.mark.parametrize(
    ("lang", "line", "expected", "unwanted"),
    [
        ("en", "I check that my sword is sharp", "All is in order", "With you"),
        ("en", "I look at the ceiling. Is it raining?", "raining", "ordinary"),
        ("en", "I look at the emblem", "draw from memory", "ordinary"),
        ("en", "I read the orders", "keep an eye on", "routine"),
        ("en", "I look out over the battlements", "battlements", "You notice"),
        ("en", "I shine my torch at the nest", "cartwheel", "in order"),
        ("en", "I look at Elowen's hands", "no eyebrows", "first sight"),
        ("en", "I reread my notes", "You are here to", "pages"),
        ("fr", "J'inspecte la pièce à la lampe torche", "Avec vous", "en ordre"),
        ("fr", "Je vérifie que ma lampe marche", "Tout est en ordre", "Avec vous"),
        ("fr", "Je cherche de quoi écrire", "de quoi écrire", "l'écrire"),
    ],
)
def test_a_look_tells_what_was_looked_at(lang, line, expected, unwanted):
    told = said(adventure(lang), line)
    assert expected in told and unwanted not in told


def test_a_search_adds_no_clue_to_an_open_case():
    box = adventure("en", "case start")
    told = said(box, "I search the windowsill for footprints")
    assert "adds nothing to what you know" in told
    assert not any(each.found_by for each in box.state.story.case.discoveries)


def test_both_languages_have_the_same_finds():
    english, french = (
        [(each.id, each.sort, each.chance, len(each.found), bool(each.missing)) for each in finds.listed(lang)]
        for lang in text.LANGS
    )
    assert english == french
    for each in (kind for lang in text.LANGS for kind in finds.listed(lang)):
        assert re.compile(each.cue)
        assert {slot[1] for line in each.found for slot in text.SLOT.finditer(line)} <= {"place", "foes"}


def test_the_proof_is_in_its_hiding_place_wherever_that_is_searched():
    box = adventure("en", "case start")
    box(f"case accuse {quote(box.state.story.case.culprit)}")
    world = box.state.world
    cache = world[making.called(world, "the proof", "en").at].name
    box("scene --place Yonder")
    assert "You find the proof" in said(box, f"I search {cache}")
