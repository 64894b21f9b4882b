"""What comes of a deed once it is read: whether it needs a roll, and what is told of it."""

import re

import pytest

from oracle import Campaign, Session
from oracle.content import deeds, situations
from oracle.core import text
from oracle.core.lines import line
from oracle.story.living import senses


@pytest.fixture
def office(tmp_path, request):
    """Nora Quill has come about her brother, and two men are on the stairs."""
    lang = request.getfixturevalue("lang") if "lang" in request.fixturenames else "en"
    with Campaign.create(tmp_path / "c.oracle", lang=lang, universe="noir", seed=101) as campaign:
        session = Session(campaign, offline=True)
        session.play("start")
        yield session


def told(session, said):
    """The narration of a line that must need no roll."""
    result = session.play(line("do", said) + " --if-safe")
    assert result.turn, result.fields.get("proposal")
    return result.narration.text


def rolled(session, said, dice):
    command = session.play(line("do", said)).fields["proposal"]["line"]
    result = session.play(f"{command} --dice {dice}")
    return (session.play("keep") if result.pending and result.pending["kind"] == "reroll" else result).narration.text


def place(session):
    return session.play("look")["here"]["name"]


ORDINARY = {
    "en": {
        "I throw my jacket over her shoulders": "You throw your jacket over her shoulders.",
        "I show her my revolver and ask who rang": "You show her your revolver.",
        "I stare at the raincoats": "You stare at the raincoats.",
        "I pull the envelope from the shelf": "You pull the envelope from the shelf.",
        "I shake the keys": "You shake the keys.",
        "I push a glass to her": "You push a glass to her.",
        "I take a drag": "You take a drag.",
        "I hang up": "You hang up.",
        "I check my wounds": "You check your wounds.",
        "I dust the desk for prints": "You dust the desk for prints.",
        "I shout for help": "You shout for help.",
        "I saddle my horse": "You saddle your horse.",
        "I take a deep breath": "You take a deep breath.",
        "I lie on the floor": "You lie on the floor.",
        "I whisper a prayer": "You whisper a prayer,",
        "I examine the stapler": "You examine the stapler.",
    },
    "fr": {
        "Je saute en selle": "Vous sautez en selle.",
        "Je monte à cheval": "Vous montez à cheval.",
        "Je roule une cigarette": "Vous roulez une cigarette.",
        "Je frappe à la porte": "Vous frappez à la porte.",
        "Je réveille Nora": "Vous réveillez Nora.",
        "Je prends le pouls de Nora": "Vous prenez le pouls de Nora.",
        "Je débranche le téléphone": "Vous débranchez le téléphone.",
        "Je me cale dans mon fauteuil": "Vous vous calez dans votre fauteuil.",
        "Je frappe du poing sur la table": "Vous frappez du poing sur la table.",
        "Je laisse une pièce sur la table": "Vous laissez une pièce sur la table.",
        "Je lève les mains": "Vous levez les mains.",
        "Je coupe du pain": "Vous coupez du pain.",
    },
}


@pytest.mark.parametrize(
    ("lang", "said", "opening"), [(lang, *pair) for lang, lines in ORDINARY.items() for pair in lines.items()]
)
def test_an_ordinary_deed_happens_and_is_told_back(office, lang, said, opening):
    assert told(office, said).startswith(opening)
    assert place(office) in ("your office", "votre bureau")


@pytest.mark.parametrize(
    ("lang", "said", "stat"),
    [
        ("en", "I shove the raincoats", "FOR"),
        ("en", "I kick down the door", "FOR"),
        ("en", "I pick the locker's lock", "DEX"),
        ("fr", "Je tire en l'air", "CHA"),
    ],
)
def test_real_opposition_still_needs_a_roll(office, lang, said, stat):
    assert f" {stat} " in office.play(line("do", said)).fields["proposal"]["line"]


@pytest.mark.parametrize("thing", ["the stapler", "the sandwich"])
def test_no_detail_is_made_up_for_what_no_motif_fits(office, thing):
    about_it, instead = told(office, f"I examine {thing}").split(" Your eye goes instead to ")
    assert about_it.removeprefix(f"You examine {thing}. ") in text.entry("world.looking.ordinary")["en"]
    assert instead.startswith("the reporter's keys")


def test_a_search_says_whether_the_thing_is_there_and_keeps_to_it(office):
    first, again = (told(office, "I search the desk for a map") for _ in range(2))
    assert first.removeprefix("You search the desk for a map. ") in ("You find a map.", "You find nothing of the kind.")
    assert ("nothing of the kind" in first) == ("nothing of the kind" in again)


def test_a_search_does_not_turn_up_what_the_plot_hides(office):
    assert "is not there" in told(office, "I search the desk for the tape")


def test_a_purpose_yields_its_thing(office):
    said = rolled(office, "I pick the locker's lock to get the timetable", "6,6")
    assert "You find the timetable." in said
    assert "the timetable" in told(office, "I check my pockets")


def test_moving_furniture_finds_nothing(office):
    assert "You find" not in told(office, "I push the desk")


@pytest.mark.parametrize("dice", ["6,6", "1,1"])
def test_words_to_a_friend_do_not_hang_on_the_roll(office, dice):
    said = rolled(office, "I wedge a chair under the door and tell Nora to hide", dice)
    assert "Nora Quill gets out of sight" in said


def test_someone_far_off_is_phoned_and_not_visited(office):
    office.play("choose 1")
    office.play(line("do", "I go to the harbour") + " --yes")
    assert "Nora Quill is not here" in told(office, "I ask Nora about the tape")
    assert "Nora Quill answers" in told(office, "I phone Nora")
    assert "not here" not in told(office, "I ask Nora about the tape")
    assert place(office) == "the harbour"
    told(office, "I hang up")
    assert "Nora Quill is not here" in told(office, "I ask Nora about the tape")


def test_a_place_is_described_once(office):
    assert "You notice" in told(office, "I go to the kitchen")
    told(office, "I go back to my office")
    assert told(office, "I go to the kitchen") == "You go to the kitchen."


def test_every_way_names_what_exists():
    ways = [way for name in deeds.names() for way in deeds.ways(name)]
    ways += [way for situation in situations.listed().values() for way in situation.ways]
    effects = [effect for way in ways for effect in (*way.first, *way.do, *way.fail)]
    assert {way.like for way in ways} - {"", "resume"} <= set(deeds.names())
    assert {each.value for each in effects if each.verb == "learn"} <= {*senses.WAYS, "sought"}
    for each in effects:
        if each.verb in ("react", "remember"):
            assert text.entry(f"world.{'reactions' if each.verb == 'react' else 'memories'}.{each.value}")


def test_a_name_is_read_once_and_for_all(office):
    first, again = (told(office, "I read the name on the peg") for _ in range(2))
    assert first == again
    assert re.fullmatch(r"You read the name on the peg\. The name is [A-Z]\w+ [A-Z]\w+\.", first)


def test_an_unlisted_verb_on_a_harmless_thing_happens(office):
    office.play("choose 1 --dice 6,6")
    assert told(office, "I burnish the lamp").startswith("You burnish the lamp.")
