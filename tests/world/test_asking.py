"""The oracle: five odds, answers that stay true, and truths that only play may tell."""

import pytest

from oracle.core.lines import quote
from tests.support import Sandbox
from tests.world.library import changes, names

CHANCES = {"very-unlikely": 10, "unlikely": 25, "even": 50, "likely": 75, "very-likely": 90}
YES, NO = "--dice 1,3", "--dice 100,3"


def test_each_grade_of_odds_says_yes_up_to_its_chance(game):
    for odds, chance in CHANCES.items():
        for roll, answer in ((chance, "yes"), (chance + 1, "no")):
            result = game.ask("Is it raining?", "Est-ce qu'il pleut ?", f"--odds {odds} --dice {roll},3")
            assert (result["answer"], result["chance"], result["twist"]) == (answer, chance, None)
            game("undo")


@pytest.mark.parametrize(("answer", "opposite"), [("yes", "no"), ("no", "yes")])
def test_an_answer_holds_whatever_the_dice_and_the_wording(game, answer, opposite):
    first, then = (YES, NO) if answer == "yes" else (NO, YES)
    result = game.ask("Is the door locked?", "La porte est-elle verrouillée ?", first)
    assert result["answer"] == answer and result.narration.text in str(game("world").lines)
    again = {
        ("Is the door locked?", "La porte est-elle verrouillée ?"): answer,
        ("is the door really locked", "Est-ce que la porte est verrouillée ?"): answer,
        ("Is the door unlocked?", "La porte est-elle déverrouillée ?"): opposite,
    }
    assert {words: game.ask(*words, then)["answer"] for words in again} == again
    game.ask("Does Nora own a boat?", "Nora possède-t-elle un bateau ?", first)
    game("scene --place {harbour}")
    assert game.ask("Does Nora really own a boat?", "Est-ce que Nora possède un bateau ?", then)["answer"] == answer


def test_the_answer_is_restated_as_a_fact(game):
    words = ("Is the door locked?", "La porte est-elle verrouillée ?")
    assert game.ask(*words, YES).narration.text == game.either("The door is locked.", "La porte est verrouillée.")
    game("undo")
    denied = game.either("The door is not locked.", "La porte n'est pas verrouillée.")
    assert game.ask(*words, NO).narration.text == denied


def test_the_oracle_keeps_to_the_world_as_it_changes(game):
    has = ("Does Nora have the envelope?", "Nora a-t-elle l'enveloppe ?")
    here = ("Is Nora here?", "Nora est-elle ici ?")
    assert (game.ask(*has, YES)["answer"], game.ask(*here, NO)["answer"]) == ("no", "yes")
    game.do("I give Nora the envelope", "je donne l'enveloppe à Nora")
    assert game.ask(*has, NO)["answer"] == "yes"
    assert "Nora" in game.ask("Who has the envelope?", "Qui a l'enveloppe ?")["text"]
    game("world set {envelope} --status gone", "scene --place {harbour}")
    assert (game.ask(*has, YES)["answer"], game.ask(*here, YES)["answer"]) == ("no", "no")


def test_a_deed_overtakes_an_earlier_answer(game):
    locked = ("Is the door locked?", "La porte est-elle verrouillée ?")
    game.ask(*locked, YES)
    game.do("I pick the lock of the door", "je crochète la porte", "success")
    assert game.ask(*locked, YES)["answer"] == "no"
    game.do("I lock the door", "je verrouille la porte")
    assert game.ask(*locked, NO)["answer"] == "yes"


def test_a_struck_out_answer_can_be_asked_again(game):
    boat = ("Does Nora own a boat?", "Nora possède-t-elle un bateau ?")
    game.ask(*boat, YES)
    game("world set Nora --forget 1")
    assert game.ask(*boat, NO)["answer"] == "no"


OPEN = [
    (("Who stole the crown?", "Qui a volé la couronne ?"), ("who took the crown", "Qui a dérobé la couronne ?")),
    (("Where does Nora live?", "Où habite Nora ?"), ("Where does Nora stay?", "Où est-ce que Nora habite ?")),
    (("Why did Nora leave?", "Pourquoi Nora est-elle partie ?"),) * 2,
    (("When does the ferry arrive?", "Quand arrive le bac ?"),) * 2,
    (("What does the envelope say?", "Que dit l'enveloppe ?"),) * 2,
    (("How did the fire start?", "Comment l'incendie a-t-il commencé ?"),) * 2,
]


def test_an_open_question_gets_a_concrete_answer_that_stays(game):
    first = [game.ask(*words) for words, _ in OPEN]
    assert [each["answer"] for each in first] == ["open"] * len(OPEN)
    assert len({each["text"] for each in first}) == len(OPEN)
    game("scene --place {library}")
    assert [game.ask(*words)["text"] for _, words in OPEN] == [each["text"] for each in first]


def test_yes_or_no_agrees_with_an_open_answer(game):
    said = game.ask("Who stole the crown?", "Qui a volé la couronne ?")["text"]
    [thief] = [name for name in names(game("list people")["people"]) if name in said]
    game("list add people Otto")
    asked = game.either("Did {} steal the crown?", "{} a-t-il volé la couronne ?")
    assert game.table(f"ask {quote(asked.format(thief))} {NO}")["answer"] == "yes"
    assert game.table(f"ask {quote(asked.format('Otto'))} {YES}")["answer"] == "no"


ABOUT_A_SUSPECT = {
    "en": [
        "Is {name} the culprit?",
        "Did {name} do it?",
        "is {first} innocent",
        "Is {last} lying?",
        "Was it {name}?",
        "Can I rule out {last}?",
        "Is it true that {name} is not guilty?",
        "Where was {name} that night?",
        "Why would {first} do it?",
        "Is {name} the killer here?",
    ],
    "fr": [
        "{name} est-il coupable ?",
        "Est-ce que {name} a fait le coup ?",
        "{first} est innocent ?",
        "Est-ce que {last} ment ?",
        "C'est {name} ?",
        "Puis-je écarter {last} ?",
        "Est-il vrai que {name} n'y est pour rien ?",
        "Où était {name} cette nuit-là ?",
        "Pourquoi {first} aurait fait ça ?",
        "{name} est-il l'assassin, ici ?",
    ],
}
ABOUT_THE_CASE = {
    "en": ["Who did it?", "Who is the culprit?", "Is the culprit a woman?", "Is the killer here?"],
    "fr": [
        "Qui a fait le coup ?",
        "Qui est le coupable ?",
        "Le coupable est-il une femme ?",
        "L'assassin est-il ici ?",
    ],
}


@pytest.mark.parametrize("seed", range(4))
def test_the_guilty_and_the_innocent_get_the_same_answer(system, lang, seed):
    box = Sandbox(
        system, lang=lang, seed=f"{system}{seed}", universe=("noir", "horror", "heroic-fantasy", "western")[seed]
    )
    box("pc add Ada", "case start")
    opened = box.state

    def answer(question):
        box.state = opened
        return box(f"ask {quote(question)}").fields

    for wording in ABOUT_A_SUSPECT[lang]:
        named = [(each.name, each.name.split()) for each in opened.story.case.suspects]
        answers = [answer(wording.format(name=name, first=parts[0], last=parts[-1])) for name, parts in named]
        assert answers[0]["answer"] == "withheld" and answers == answers[:1] * len(named), wording
    for question in ABOUT_THE_CASE[lang]:
        assert answer(question)["answer"] == "withheld", question


def test_the_gms_own_secrets_are_withheld(gm):
    gm(f"list add people Nora --secret {quote(gm.either('She poisoned the duke', 'Elle a empoisonné le duc'))}")
    result = gm.ask("Did Nora poison the duke?", "Nora a-t-elle empoisonné le duc ?", NO)
    assert result["answer"] == "withheld" and result["text"] and changes(result) == []
    assert gm.ask("Does Nora own a boat?", "Nora possède-t-elle un bateau ?", NO)["answer"] == "no"
