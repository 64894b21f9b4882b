from collections import Counter
from pathlib import Path

import pytest

from oracle.core.text import LANGS
from oracle.intent import cues, reading
from oracle.intent.words import forms, split

APPROACHES = {"FOR": "force", "DEX": "agility", "CON": "endurance", "INT": "wits", "PER": "notice", "CHA": "charm"}


def understood(text, lang):
    if reading.is_question(text, split(text, lang), lang):
        return "ask"
    sense = reading.of(text, lang).sense
    return (sense and sense.approach) or "none"


def test_everyday_actions_are_understood():
    seen, missed = Counter(), {lang: [] for lang in LANGS}
    for line in Path(__file__).with_name("actions.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("=="):
            _, lang, label = line.split()
        elif not line.startswith("#"):
            texts = line.split(" | ")
            seen[lang] += len(texts)
            missed[lang] += [text for text in texts if understood(text, lang) != APPROACHES.get(label, label)]
    for lang in LANGS:
        assert seen[lang] > 300 and len(missed[lang]) <= seen[lang] * 0.03, missed[lang]


@pytest.mark.parametrize(
    ("lang", "plain", "inflected"),
    [
        ("en", "creep", "creeps crept creeping"),
        ("en", "pry", "pries pried prying"),
        ("en", "stab", "stabbed stabbing"),
        ("en", "analyse", "analyzed analysing"),
        ("fr", "convaincre", "convaincs convainc convainquons convaincu convaincrai"),
        ("fr", "nager", "nageons nageait nagerai"),
        ("fr", "mentir", "mens ment mentez menti"),
        ("fr", "resoudre", "resous resolvons resolu"),
        ("fr", "feindre", "feins feignons"),
        ("fr", "soudoyer", "soudoie soudoyons"),
        ("fr", "apercevoir", "apercois apercu"),
    ],
)
def test_a_verb_is_known_in_any_tense(lang, plain, inflected):
    assert [each for each in inflected.split() if plain not in forms(each, lang)] == []


@pytest.mark.parametrize(
    ("lang", "text", "meant"),
    [
        ("en", "I don't attack, I hide", "agility"),
        ("en", "Instead of fighting I bluff", "charm"),
        ("en", "I never lie", "none"),
        ("en", "I try not to be seen", "agility"),
        ("fr", "Je ne frappe pas, je négocie", "charm"),
        ("fr", "Au lieu de fuir, je frappe", "force"),
        ("fr", "je tire pas", "none"),
        ("fr", "je la porte", "force"),
        ("fr", "j'ouvre la porte", "none"),
    ],
)
def test_negation_and_word_class(lang, text, meant):
    assert understood(text, lang) == meant


def test_both_languages_have_the_same_senses():
    assert [sense for sense, _ in cues.senses("en")] == [sense for sense, _ in cues.senses("fr")]
