"""Words typed at the prompt: whether they are speech, who hears them, and what kind of reply they get."""

import re
from functools import cache

import pytest

from oracle import bundled
from oracle.core.text import LANGS
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.intent.deed import Deed
from oracle.intent.moment import Moment
from oracle.intent.proposal import propose
from oracle.intent.talking import replying
from tests.support import Sandbox

ADVENTURES = {"en": ("noir", "newsroom"), "fr": ("western", "grant")}
WORDINGS = {"patron", "foes", "villain", "suspect", "cleared", "culprit", "contact", "ally", "beaten", "stranger"}
WORDINGS |= {"warm", "plain", "cold"}


@cache
def _opened(universe, mystery, lang, at_the_case):
    boxes = (Sandbox("pool", lang=lang, universe=universe, seed=str(seed), mode="solo") for seed in range(1, 40))
    box = next(each for each in boxes if each("start").state.story.quest.plot.mystery == mystery)
    for _ in range(60 if at_the_case else 0):
        if not box.state.story.open_case:
            box("keep" if "keep" in box.next else box.next[0])
    return box.state


class Talk:
    def __init__(self, lang, adventure=None, at_the_case=False):
        self.box = Sandbox("pool")
        self.box.state = _opened(*(adventure or ADVENTURES[lang]), lang, at_the_case)

    def propose(self, said):
        return propose(Deed.of(Moment(self.box.game, self.box.reloaded(), "table"), said))

    def __call__(self, said):
        found, state = self.propose(said), self.box.reloaded()
        assert found.kind == "talk"
        turn = play(self.box.game, state, found.command, Context("table"))
        self.box.state = state
        return turn.brief.prose


@pytest.mark.parametrize(
    ("lang", "said", "expected"),
    [
        ("en", "I've seen something like this before.", "know more of such things"),
        ("en", "I lost my own brother in the war.", "gets over it"),
        ("en", "Keep your money, Nora.", "generous"),
        ("en", "Thank you, Nora. Go home and lock your door.", "I will go home and lock my door"),
        ("en", "I tell Nora that she can pay me when this is over.", "generous"),
        ("en", "Nora, are you sure about that?", "swear to it|stand by"),
        ("en", "Nora, why did you paint the ceiling?", "The ceiling\\? (Fear|It seemed)"),
        ("en", "Nora, what's in this for me? I charge forty a day.", "Forty dollars"),
        ("en", "Stay here, Nora, and take my revolver.", "stay right here.*takes|stay right here.*accepts"),
        ("en", "I ask Nora for a pen", "holds out the pen"),
        ("en", "Nora, could you lend me something to keep the tape dry?", "All right|I can do that"),
        ("fr", "Moi aussi, j'ai perdu quelqu'un.", "Je vous plains"),
        ("fr", "Inez, retournez au verger et ne parlez de ça à personne.", "je retourne au verger et je ne parle"),
        ("fr", "Je dis à Inez de se taire et de ne pas sortir.", "Plus un mot|je vais me taire et je ne vais pas"),
        ("fr", "Inez, buvez votre café.", "je bois mon café"),
        ("fr", "Inez, attends-moi au pont.", "je vous attends au pont"),
        ("fr", "Inez, vous qui savez tout : où se cache le facteur ?", "où se cache le facteur"),
    ],
)
def test_a_friend_answers_a_speech_by_its_kind(lang, said, expected):
    assert re.search(expected, Talk(lang)(said))


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", "Nora, you look tired. Something you want to drink?"),
        ("en", "Nora, didn't you ever think of moving, or of selling up?"),
        ("en", "I tell Nora that she can call me if her sister comes back."),
        ("fr", "Inez, le vieux puits, il est profond, non ?"),
        ("fr", "Inez, vous qui êtes d'ici, vous rentrez comment, le soir ?"),
    ],
)
def test_a_tangled_sentence_is_not_said_back(lang, said):
    reply = Talk(lang)(said).lower().split()
    typed = said.lower().split()
    assert not any(typed[at : at + 3] == reply[to : to + 3] for at in range(len(typed) - 2) for to in range(len(reply)))


@pytest.mark.parametrize(
    ("said", "stakes"),
    [
        ("Le ruisseau est à tout le monde, et votre colonel le sait.", "font hésiter les cirés jaunes"),
        ("Holà ! J'apporte un message pour le colonel.", "les cirés jaunes vous croient"),
        ("Le premier qui avance, je l'abats.", "les cirés jaunes cèdent"),
    ],
)
def test_words_meant_for_the_foes_are_an_attempt_on_them(said, stakes):
    assert stakes in Talk("fr").propose(said).stakes["success"]


def test_a_question_goes_to_whoever_has_just_spoken_unless_it_is_for_the_gm():
    talk = Talk("en")
    assert talk.propose("What are rents like these days?").kind == "question"
    talk("Nora, how are you holding up?")
    assert talk.propose("What are rents like these days?").kind == "talk"
    assert [talk.propose(each).kind for each in ("Is she lying?", "Is there a back door?", "Is the rent high?")] == [
        "question"
    ] * 3


@pytest.mark.parametrize(
    ("said", "axis"),
    [
        ("do you have any pets?", "cat|dog"),
        ("which hand do you write with?", "handed"),
        ("show me your hands.", "handed"),
    ],
)
def test_a_suspect_is_asked_for_a_habit_by_any_word_of_its_theme(said, axis):
    talk = Talk("en", ("horror", "spare-keys"), at_the_case=True)
    suspect = talk.box.state.story.case.suspects[0]
    [habit] = [each for each in suspect.habits if re.search(axis, each)]
    assert habit.split(" ", 1)[1] in talk(f"{suspect.name}, {said}")


@pytest.mark.parametrize(
    "said", ["how much did they pay you?", "why are you stealing the keys?", "why did you go there?"]
)
def test_a_suspect_never_says_a_loaded_question_back(said):
    talk = Talk("en", ("horror", "spare-keys"), at_the_case=True)
    assert not re.search(r"paid me|[Ww]hy I", talk(f"{talk.box.state.story.case.suspects[0].name}, {said}"))


def test_everyone_gives_an_alibi_when_all_are_asked():
    talk = Talk("en", ("horror", "spare-keys"), at_the_case=True)
    reply = talk("Where were you all that night?")
    assert all(f"{each.name}: “" in reply for each in talk.box.state.story.case.suspects)


def test_one_word_of_a_habit_does_not_call_it_up():
    talk = Talk("en", ("low-fantasy", "dyke-master"), at_the_case=True)
    suspect = talk.box.state.story.case.suspects[0]
    assert "stilts" not in talk(f"{suspect.name}, did you want the fen drained?")


@pytest.mark.parametrize(
    ("lang", "said", "expected", "is_sure"),
    [
        ("fr", "Inez, vous avez prévenu les gendarmes ?", "shérif", True),
        ("fr", "Inez, depuis quand la rivière est-elle à sec ?", "Mardi", False),
        ("en", "Nora, what's in it for me?", "Forty dollars", True),
    ],
)
def test_lore_is_found_under_other_words(lang, said, expected, is_sure):
    reply = Talk(lang)(said)
    assert expected in reply and ("?" not in reply.split(expected)[0]) == is_sure


@pytest.mark.parametrize("file", ["questions", "remarks"])
def test_a_topic_is_well_formed_and_the_same_in_both_languages(file):
    for name, row in bundled.load(f"speech/{file}").items():
        assert row["en"].keys() == row["fr"].keys() <= {"cue", "lore", *WORDINGS}, name
        assert row.keys() <= {*LANGS, "only", "never", "first", "spare", "does", "lasting", "echo"}, name
        assert set(f"{row.get('only', '')} {row.get('never', '')}".split()) <= WORDINGS, name
        assert row.get("does", "name") in replying.DOES, name
        for lang in LANGS:
            assert row[lang]["cue"].isascii() and not re.search(row[lang]["cue"], "zzz"), name
