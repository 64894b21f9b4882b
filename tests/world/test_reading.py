"""Which words of a line are things, which are speech, and which are a question."""

import pytest

from oracle import Campaign, Session
from oracle.core.lines import line
from oracle.intent.sentence.clauses import clauses
from oracle.intent.sentence.wondering import opened_up


@pytest.fixture
def office(tmp_path, request):
    """Nora Quill has come about her brother, and two men are on the stairs."""
    lang = request.getfixturevalue("lang")
    with Campaign.create(tmp_path / "c.oracle", lang=lang, universe="noir", seed=101) as campaign:
        session = Session(campaign, offline=True)
        session.play("start")
        yield session


def names(session):
    return {each["name"] for each in session.play("world")["entities"]}


@pytest.mark.parametrize(
    ("lang", "said", "stray"),
    [
        ("en", "I read the tag aloud, looking for names that come up more than once", "aloud looking than names"),
        ("en", "I check my revolver is loaded", "loaded"),
        ("en", "I offer to pay the funeral fees", "fees"),
        ("en", "I have seen worse than this", "seen"),
        ("fr", "J'entrouvre la porte tout doucement", "doucement"),
        ("fr", "Je note tout ça dans mon carnet", "ça"),
        ("fr", "Je regarde par la fenêtre ce qui se passe", "passe"),
        ("fr", "Montrez-moi votre main, s'il vous plaît", "plaît"),
    ],
)
def test_a_stray_word_becomes_no_entity(office, lang, said, stray):
    before = names(office)
    assert office.play(line("do", said) + " --yes").turn
    assert [name for name in names(office) - before if set(name.split()) & set(stray.split())] == []


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", "Nora, I only left an hour ago. Give me three days, please."),
        ("en", "Listen, lady, I don't work for free."),
        ("en", "Tell me about your brother."),
        ("fr", "Nora, reste ici, je reviens avant l'aube"),
        ("fr", "Pardon Nora, je ne voulais pas vous froisser"),
    ],
)
def test_words_said_to_someone_are_speech_and_no_deed(office, lang, said):
    assert office.play(line("do", said))["proposal"]["kind"] == "talk"


@pytest.mark.parametrize(
    ("lang", "said", "parts"),
    [
        ("en", "I check whether the door is locked", ["is the door locked?"]),
        ("en", "I tap the wall to see if it is hollow", ["deed", "is it hollow?"]),
        ("en", "I wonder who owns the car", ["who owns the car?"]),
        ("en", "I check the door", ["deed"]),
        ("fr", "Je creuse le sable pour voir s'il est humide", ["deed", "est-ce qu'il est humide ?"]),
        ("fr", "J'aimerais savoir qui avait la clé", ["qui avait la clé ?"]),
    ],
)
def test_a_question_inside_a_deed_is_asked(lang, said, parts):
    [clause] = clauses(said, lang)
    assert [each.text if each.shape == "question" else each.shape for each in opened_up(clause)] == parts
