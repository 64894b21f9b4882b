import re
from collections import Counter

import pytest

from oracle import bundled
from oracle.content import motifs, packs, stock_scenes
from oracle.core import text
from tests.content.test_motifs import LATE

GROUPS = bundled.listing("scenes")
RANSOM = {"gives": "complications", "fr": "rançon*"}


@pytest.fixture
def called(monkeypatch):
    """How many groups of a pattern a request meets, or None if it does not call for the scene."""

    def meet(patterns, request, **fields):
        scene = stock_scenes.Scene(id="a", group="g", en=patterns, **RANSOM, **fields)
        monkeypatch.setattr(stock_scenes, "_index", lambda lang: {"complications": [("a", "g", patterns)]})
        monkeypatch.setattr(stock_scenes, "get", lambda group, id_: scene)
        calls = stock_scenes.called_for(motifs.words_of(request), "en", "complications")
        return calls[0].groups if calls else None

    return meet


@pytest.mark.parametrize(
    ("patterns", "request_", "groups"),
    [
        ("ransom", "two ransoms", 1),
        ("ransom", "he was ransomed", None),
        ("kidnap* + pay* cash", "they bring cash to the kidnappers", 2),
        ("kidnap* + pay* cash", "they bring cash", None),
        ("ransom | kidnap* + pay*", "paying the kidnappers a ransom", 2),
        ("hand*_over", "handing over the money", 1),
        ("hand*_over", "his hand is over the flame", None),
        ("guard* + guard* door", "a guard", None),
        ("*", "anything at all", 0),
    ],
)
def test_a_pattern_needs_a_word_of_each_group(called, patterns, request_, groups):
    assert called(patterns, request_) == groups


def test_a_word_can_rule_a_scene_out(called):
    assert called("ransom", "they demand a ransom", unless="demand*") is None


def test_no_id_stands_twice():
    assert [id_ for id_, count in Counter(each.id for each in stock_scenes.listed()).items() if count > 1] == []


@pytest.mark.parametrize("lang", text.LANGS)
@pytest.mark.parametrize("group", GROUPS)
def test_scenes_are_well_formed(group, lang):
    assert set(bundled.load(f"scenes/{group}")) == set(bundled.load(f"scenes/{lang}/{group}"))
    for id_ in bundled.load(f"scenes/{group}"):
        scene = stock_scenes.get(group, id_)
        periods = [packs.load(each).period for each in scene.only] or scene.periods
        assert all(packs.load(each) for each in scene.never)
        assert all(cues.strip() for cues in re.split("[|+]", getattr(scene, lang))), id_
        entries = getattr(stock_scenes.entries(scene, lang), scene.gives)
        assert len({each.text for each in entries}) >= 4, id_
        for entry in entries:
            assert "{" not in entry.text and re.search(r"[.!?…\"”»]$", entry.text), entry.text
            assert "archaic" not in periods or not re.search(LATE[lang], entry.text), entry.text
