"""What people answer: in the player's own terms, from what they could know, and giving no secret away."""

import re
from functools import cache

import pytest

from oracle.core.lines import quote
from oracle.intent.talking import english, french
from oracle.intent.talking.asked import pledge
from oracle.world.entities import Entity
from tests.support import Sandbox

GRAMMARS = {"en": english, "fr": french}
NORA = Entity(id="nora", kind="person", name="Nora", gender="f", words=["nora"])


@pytest.mark.parametrize(
    ("lang", "asked", "yes", "no"),
    [
        ("en", "Did you see my horse", "I saw your horse", "I did not see your horse"),
        ("en", "Have you ever met the mayor", "I have met the mayor", "I have never met the mayor"),
        ("en", "Was your brother in debt", "my brother was in debt", "my brother was not in debt"),
        ("en", "Did the archers take the egg", "the archers took the egg", "the archers did not take the egg"),
        ("en", "Did anyone threaten you", "someone threatened me", "nobody threatened me"),
        ("en", "Did anybody strange come by", "somebody strange came by", "nobody strange came by"),
        ("en", "Does Ben drink", "Ben drinks", "Ben does not drink"),
        ("en", "Can I trust you", "you can trust me", "you cannot trust me"),
        ("fr", "Avez-vous vu mon cheval", "j'ai vu votre cheval", "je n'ai pas vu votre cheval"),
        ("fr", "Vous avez des enfants", "j'ai des enfants", "je n'ai pas d'enfants"),
        ("fr", "Votre père était-il fermier", "mon père était fermier", "mon père n'était pas fermier"),
        ("fr", "Y a-t-il un médecin", "il y a un médecin", "il n'y a pas de médecin"),
        ("fr", "Est-ce que tu connais ma sœur", "je connais votre sœur", "je ne connais pas votre sœur"),
        ("fr", "Vous aviez déjà vu cette porte", "j'avais déjà vu cette porte", "je n'avais jamais vu cette porte"),
        ("fr", "Vous souvenez-vous de moi", "je me souviens de vous", "je ne me souviens pas de vous"),
    ],
)
def test_a_question_is_said_back_as_its_answer(lang, asked, yes, no):
    grammar = GRAMMARS[lang]
    said = grammar.swapped(asked)
    assert (grammar.stated(said, yes=True), grammar.stated(said, yes=False)) == (yes, no)


@pytest.mark.parametrize(
    ("lang", "asked", "expected"),
    [
        ("en", "Where is the tape", "where the tape is"),
        ("en", "Where does Thorne keep it", "where Thorne keeps it"),
        ("en", "What is the second set of figures for", "what the second set of figures is for"),
        ("fr", "Tu étais dans quelle compagnie", "dans quelle compagnie j'étais"),
        ("en", "Who moved the stone", "who moved the stone"),
        ("fr", "Où Thrale garde-t-il le titre", "où Thrale garde le titre"),
        ("fr", "Qu'est-ce que vous avez mangé", "ce que j'ai mangé"),
    ],
)
def test_what_is_not_known_is_named(lang, asked, expected):
    assert GRAMMARS[lang].embedded(GRAMMARS[lang].swapped(asked)) == expected


@pytest.mark.parametrize(
    ("lang", "written", "expected"),
    [
        ("en", "wants to read their own police file", "I want to read my own police file"),
        ("en", "does crosswords and never touches cards", "I do crosswords and never touch cards"),
        ("en", "lives on tins and distrusts fresh food", "I live on tins and distrust fresh food"),
        ("en", "wears a scarf and goggles", "I wear a scarf and goggles"),
        ("en", "speaks the aliens' tongue, but not their song", "I speak the aliens' tongue, but not their song"),
        ("fr", "raffole du sucré et fuit le sel", "je raffole du sucré et fuis le sel"),
        ("fr", "veut se délier d'un serment", "je veux me délier d'un serment"),
        ("fr", "boit son café noir et déteste le sucre", "je bois mon café noir et déteste le sucre"),
    ],
)
def test_a_want_or_a_habit_is_told_in_the_first_person(lang, written, expected):
    assert GRAMMARS[lang].of_myself(written, NORA) == expected


@pytest.mark.parametrize(
    ("lang", "said", "reported", "expected"),
    [
        ("en", "Nora, please warn my sister.", False, "I will warn your sister"),
        ("en", "to lock her door", True, "I will lock my door"),
        ("en", "to hide her in the attic", True, "I will hide her in the attic"),
        ("en", "to see her permit", True, ""),
        ("en", "The night is young.", False, ""),
        ("fr", "d'aller dormir chez une amie", True, "je vais aller dormir chez une amie"),
        ("fr", "Nora, fermez votre porte.", False, "je ferme ma porte"),
    ],
)
def test_a_request_becomes_a_promise(lang, said, reported, expected):
    assert pledge(said, NORA, lang, reported=reported) == expected


@cache
def _state(lang, *lines):
    box = Sandbox("pool", lang=lang, universe={"en": "noir", "fr": "western"}[lang], seed="1", mode="solo")
    box("start", *lines)
    return box.state


def reply(lang, who, said, *lines):
    box = Sandbox("pool")
    box.state = _state(lang, *lines)
    return box(f"talk {quote(who)} {quote(said)}").brief.prose


@pytest.mark.parametrize(
    ("lang", "who", "said", "expected"),
    [
        ("en", "Nora", "What exactly did your brother say was on the tape?", "harbour contracts"),
        ("en", "Nora", "Who had the key to the building last night?", "the night editor"),
        ("en", "Nora", "Tell me about Danny.", "never finished a meal"),
        ("en", "Nora", "And the keys?", "The morgue gave them to me"),
        ("fr", "Inez", "Et les pêchers ?", "Six cents arbres"),
        ("en", "Nora", "Where does the mayor buy his hats?", "where the mayor buys his hats"),
        ("en", "Nora", "I found a matchbook in his coat.", "“A matchbook? "),
        ("fr", "Inez", "Parlez-moi de ce colonel Thrale, c'est quel genre d'homme ?", "quarante fusils"),
        ("fr", "Inez", "Que pensez-vous du juge ?", "Honnête, et pressé"),
        ("fr", "Inez", "Qui a vu ce papier pour la dernière fois ?", "la banquière"),
    ],
)
def test_the_patron_answers_what_was_asked(lang, who, said, expected):
    assert expected in reply(lang, who, said)


@pytest.mark.parametrize(
    ("lang", "who", "said"),
    [("fr", "Inez", "C'est arrivé quand, exactement ?"), ("fr", "Inez", "Il y avait combien d'hommes ?")],
)
def test_an_open_question_is_not_answered_yes_or_no(lang, who, said):
    assert not re.search(r"«\s(?:Oui|Non)\b", reply(lang, who, said))


def test_asking_for_a_suspicion_is_no_accusation():
    suspect = _state("en", "case start").story.case.suspects[0].name
    assert not re.search("accusation|Prove it", reply("en", suspect, "Who do you think did it?", "case start"))


def test_the_culprit_gives_nothing_away_until_unmasked():
    case = _state("en", "case start").story.case
    denials = {reply("en", each.name, "You did it. Why?", "case start").split("“")[1] for each in case.suspects}
    assert len(denials) == 1
    unmasked = reply("en", case.culprit, "Why did you do it?", "case start", f"case accuse {quote(case.culprit)}")
    assert case.truth.split(". ")[0] in unmasked
