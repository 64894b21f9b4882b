import re
from collections import Counter

import pytest

from oracle import bundled
from oracle.content import motifs
from oracle.core import text
from oracle.core.grammar import Noun

GROUPS = bundled.listing("motifs")
SLOTS = {"it": Noun("la chose", "f"), "npc": "Ann", "foe": "Bob", "place": "Rome"}
ARTICLE = {"en": r"(an?|some) ", "fr": r"(une?|des|du|de la) |de l'"}
LATE = {
    "en": r"\b(tele)?phones?\b|\bcomputers?\b|\bradios?\b|\bcameras?\b|\bcars?\b|\bplastic\b|\bphotograph",
    "fr": r"\btéléphon|\bordinateur|\bradios?\b|\bcaméra|\bplastique|\bphoto",
}


def every_entry(id_, lang):
    return [(name, entry) for name, listed in motifs.entries(id_, lang) for entry in listed]


@pytest.mark.parametrize("lang", text.LANGS)
@pytest.mark.parametrize("group", GROUPS)
def test_entries_are_well_formed(group, lang):
    for id_ in bundled.load(f"motifs/{group}"):
        motif = motifs.get(id_)
        for name, entry in every_entry(id_, lang):
            where = f"{id_}: {entry.text}"
            said = text.fill(f"{entry.text} {getattr(entry, 'due', '')}", lang, SLOTS)
            assert "{" not in said and re.search(r"[.!?…\"”»]$", said.strip()), where
            assert motif.kind != "deed" or "{it" not in entry.text, where
            if name in ("things", "people"):
                assert re.match(ARTICLE[lang], entry.name), where
            if name == "complications":
                assert bool(entry.thread) == bool(entry.due), where
            if "archaic" in (entry.periods or motif.periods or ["archaic"]):
                assert not re.search(LATE[lang], f"{getattr(entry, 'name', '')} {entry.text}"), where


@pytest.mark.parametrize("group", GROUPS)
def test_both_languages_are_equally_deep(group):
    for id_ in bundled.load(f"motifs/{group}"):
        english, french = (motifs.entries(id_, lang) for lang in text.LANGS)
        assert {name for name, listed in english if listed} == {name for name, listed in french if listed}, id_
        for each in (english.complications, french.complications):
            assert not each or (len(each) >= 4 and len({entry.kind for entry in each}) >= 3), id_


@pytest.mark.parametrize("lang", text.LANGS)
@pytest.mark.parametrize("group", GROUPS)
def test_each_word_calls_for_its_motif(group, lang):
    for id_ in bundled.load(f"motifs/{group}"):
        motif = motifs.get(id_)
        for word, gender in motif.words(lang):
            assert id_ in [each.motif.id for each in motifs.called_for(motifs.words_of(word), lang)], word
            assert gender or lang == "en" or motif.kind in ("deed", "occasion"), word


def test_no_id_stands_twice():
    counts = Counter(id_ for group in GROUPS for id_ in bundled.load(f"motifs/{group}"))
    assert [id_ for id_, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("said", "lang", "word"), [("the wine cellars", "en", "wine cellar"), ("dans les sous-sols", "fr", "sous-sol")]
)
def test_a_plural_phrase_is_found_whole(said, lang, word):
    assert [(each.motif.id, each.word) for each in motifs.called_for(motifs.words_of(said), lang)] == [("cellar", word)]


@pytest.mark.parametrize(
    ("said", "trains"),
    [("il est en train de lire", 0), ("en train d'attendre le train", 1), ("nous partons en train", 1)],
)
def test_an_idiom_hides_the_thing_that_it_names(said, trains):
    assert [each.motif.id for each in motifs.called_for(motifs.words_of(said), "fr")].count("train") == trains


@pytest.mark.parametrize("lang", text.LANGS)
def test_the_library_has_at_least_160_deep_motifs(lang):
    assert sum(len(motifs.entries(id_, lang).complications) >= 4 for id_ in motifs.ids()) >= 160


def test_every_motif_that_another_names_exists():
    named = set()
    for id_ in motifs.ids():
        motif = motifs.get(id_)
        needs = [need for lang in text.LANGS for each in motifs.entries(id_, lang).complications for need in each.needs]
        named |= {*filter(None, [motif.broader]), *motif.holds, *needs}
        assert motifs.lineage(id_)[-1].broader is None, f"{id_} falls back in a circle"
    assert named - set(motifs.ids()) == set()


@pytest.mark.parametrize("lang", text.LANGS)
def test_no_word_calls_for_two_motifs(lang):
    counts = Counter(word for id_ in motifs.ids() for word in {each.lower() for each, _ in motifs.get(id_).words(lang)})
    assert [word for word, count in counts.items() if count > 1] == []
