"""Questions to the GM: what the state or the story settles is never left to the dice or to a table."""

from functools import cache

import pytest

from oracle.core.lines import quote
from oracle.engine.writing import write
from oracle.intent.asking import splitting
from oracle.intent.deed import Deed
from oracle.intent.moment import Moment
from oracle.intent.proposal import propose
from tests.support import Sandbox

GAMES = {"en": ("segments", "heroic-fantasy", "102"), "fr": ("pool", "horror", "111")}


@cache
def _state(lang, *lines):
    system, universe, seed = GAMES[lang]
    box = Sandbox(system, lang=lang, universe=universe, seed=seed, mode="solo")
    box("start", *lines)
    return box.state


def adventure(lang, *lines):
    box = Sandbox(GAMES[lang][0])
    box.state = _state(lang, *lines)
    return box


def at_the_scene(lang, part):
    """In No Flowers for Cable Street, whose scenes are written."""
    box = Sandbox("pool", lang=lang, universe="noir", seed="11", mode="solo")
    box("start", "choose 1")
    box.state.story.adventure.parts.insert(0, part)
    box(*["keep"] * bool(box.state.pending), "next")
    return box


def ask(box, question, options=""):
    turn = box(f"ask {quote(question)} {options}")
    return " ".join(turn.brief.prose.split()), any(each.tag == "roll" for each in turn.events)


def proposed(box, line):
    return propose(Deed.of(Moment(box.game, box.reloaded(), "table"), line))


def said(box, line):
    return " ".join(box(write(proposed(box, line).command)).brief.prose.split())


@pytest.mark.parametrize(
    ("lang", "question", "expected"),
    [
        ("en", "Is Elowen still with me?", "Elowen Reed is here with you."),
        ("en", "How badly am I hurt?", "42 of 42"),
        ("en", "What's in my saddlebags?", "longsword"),
        ("en", "Do I have my sword?", "longsword"),
        ("en", "Is my horse anywhere near here?", "Your horse is close by"),
        ("en", "How much money do I have?", "Enough for"),
        ("en", "Where am I now, and who's with me?", "You are in the warden's lodge. With you: Elowen Reed"),
        ("en", "What do the blue figures look like? Are they armed?", "icicles for arrows"),
        ("en", "Isn't Elowen the warden?", "the warden of the Ember Garden"),
        ("en", "Is it still snowing?", "the snow is up to the sills"),
        ("en", "What colour is the egg?", "the colour of a coal"),
        ("en", "Okay, so how long before the egg dies?", "will not last a week"),
        ("en", "What should I do now?", "bar the gates"),
        ("en", "Who had the key to this room last night?", "no name to put to that yet. Elowen Reed may know"),
        ("en", "Who am I again?", "knight errant"),
        ("en", "How long have I got?", "within the week"),
        ("en", "Is Elowen telling the truth?", "rings false"),
        ("en", "Who is Lord Quux?", "You know nothing of Lord Quux"),
        ("en", "What are my powers?", "What you work with"),
        ("en", "Is my wound serious?", "not a scratch"),
        ("en", "Does Elowen look worried?", "Towards you, Elowen Reed is warm"),
        ("en", "What does the sigil mean?", "what the sigil means"),
        ("en", "Who painted the egg?", "who painted the egg"),
        ("en", "How many feathers has the egg?", "cannot put a figure"),
        ("fr", "Pourquoi la pendule est-elle arrêtée ?", "pourquoi la pendule est arrêtée"),
        ("en", "Can I cut the ice with my sword?", "Nothing stops you from trying"),
        ("en", "Wait, do I have the egg?", "You do not have the"),
        ("en", "What do my gauntlets actually do?", "your odds will be the better"),
        ("en", "How close are the blue figures?", "a stone's throw"),
        ("en", "What's behind the hill?", "go and see"),
        ("fr", "Attends, c'est qui, les bons voisins ?", "Des gilets propres"),
        ("fr", "Est-ce que je suis blessée ?", "8 sur 8"),
        ("fr", "Qu'est-ce que j'ai dans mes sacoches ?", "la lampe torche"),
        ("fr", "Où je suis, et qui est avec moi ?", "Vous êtes dans la cuisine d'Irène. Avec vous : Irène Lemoine."),
        ("fr", "Comment fait-on taire une pendule ?", "qu'en essayant"),
    ],
)
def test_what_is_settled_is_told_without_dice(lang, question, expected):
    said, rolled = ask(adventure(lang), question)
    assert expected in said and not rolled


def test_a_chase_tells_the_lead_and_what_is_left():
    box = adventure("fr", "choose 2")
    said, rolled = ask(box, "Ils sont encore loin derrière ?")
    assert "toute votre avance" in said and not rolled
    assert all(step.name in said for step in box.state.story.trial.path.steps)
    assert not any(step.name in said for step in box.state.story.trial.peril.steps)


@pytest.mark.parametrize(
    ("lang", "question", "roll", "expected"),
    [
        ("en", "Is the bakery anywhere near here?", 1, "The bakery is near here."),
        ("en", "Is the door behind me locked?", 99, "The door behind you is not locked."),
        ("en", "Is there a back door?", 99, "There is no back door."),
        ("en", "Isn't there a cellar?", 1, "There is a cellar."),
        ("en", "Is the tea hot or cold?", 99, "Cold."),
        ("fr", "La commode a une serrure ?", 99, "La commode n'a pas de serrure."),
        ("fr", "Est-ce que je peux passer par la fenêtre ?", 1, "Vous pouvez passer par la fenêtre."),
        ("fr", "N'y a-t-il pas une cave ?", 99, "Il n'y a pas de cave."),
        ("fr", "Il n'y a pas de grenier ?", 99, "Détrompez-vous : c'est bien le cas."),
        ("fr", "Ça sent la menthe ou le gingembre ?", 1, "La menthe."),
    ],
)
def test_a_thrown_answer_is_one_plain_sentence_which_holds(lang, question, roll, expected):
    box = adventure(lang)
    assert ask(box, question, f"--dice {roll},3") == (expected, True)
    assert ask(box, question, f"--dice {100 - roll},3") == (expected, False)


def test_the_files_are_read_out_and_the_culprit_is_not():
    box = adventure("en", "case start")
    case = box.state.story.case
    habit = case.suspects[0].habits[0]
    said, rolled = ask(box, f"So a hunch. Which of the suspects {habit}?")
    assert not rolled and all(each.name in said for each in case.suspects if habit in each.habits)
    assert "no clue yet" in ask(box, "Remind me, what have I got on the thief so far?")[0]
    assert {box(f"ask Is {each.name} the culprit?").fields["answer"] for each in case.suspects} == {"withheld"}


@pytest.mark.parametrize(
    ("lang", "line", "expected"),
    [
        ("en", "So a flying mount. Okay, who rides one, and where is it?", ["Who rides one?", "Where is it?"]),
        ("en", "Are Ann and Bob here?", ["Are Ann and Bob here?"]),
        ("en", "Well?", ["Well?"]),
        ("fr", "Mais Peio est juge, non ? De quoi l'accuse-t-on ?", ["Peio est juge ?", "De quoi l'accuse-t-on ?"]),
    ],
)
def test_a_line_is_split_into_bare_questions(lang, line, expected):
    assert splitting.questions(line, lang) == expected


@pytest.mark.parametrize(
    ("lang", "question"),
    [("en", "Which of them still fit the clues?"), ("en", "Does that clear anyone?"), ("fr", "Qui reste-t-il ?")],
)
def test_the_clues_are_set_against_the_files_up_to_the_last_step(lang, question):
    box = adventure(lang, "case start")
    box.state = box.reloaded()
    discoveries = box.state.story.case.discoveries
    discoveries[0].found_by = "place"
    left = ask(box, question)[0].split(". ")[-1]
    assert [each.name in left for each in box.state.story.case.suspects] == [
        each.name not in discoveries[0].clears for each in box.state.story.case.suspects
    ]
    for each in box.state.story.case.discoveries:
        each.found_by = "place"
    last = next(each for each in ask(box, question)[0].split(". ") if box.state.story.case.culprit in each)
    assert sum(each.name in last for each in box.state.story.case.suspects) > 1


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Is there a back door?", "A ladder comes up"),
        ("Can I see any other entrance to the shed?", "A ladder comes up"),
        ("How many sentries can I see on the pier?", "One sits outside"),
        ("Do they have pistols?", "you see no gun"),
        ("Is he alone?", "Two more"),
        ("Is there a light on?", "a lamp"),
        ("What is written on the rent bag?", "courthouse steps"),
        ("What am I carrying?", "You are carrying"),
        ("Where does the ladder go?", "ladder comes up"),
        ("Is there a way to bribe him?", None),
        ("Is the boat mine?", None),
    ],
)
def test_a_scenes_lore_answers_only_what_it_accounts_for(question, expected):
    box = at_the_scene("en", "errand")
    answer, rolled = ask(box, question)
    assert (expected in answer and not rolled) if expected else "ladder" not in answer


@pytest.mark.parametrize(
    ("lang", "line"), [("en", "Which route is safer?"), ("fr", "Quelle route est la plus rapide ?")]
)
def test_to_ask_about_a_route_is_not_to_take_it(lang, line):
    box = at_the_scene(lang, "road")
    assert proposed(box, line).kind == "question"
    assert said(box, line) and box.state.story.quest.fork


def test_a_door_is_not_taken_for_what_the_guards_carry():
    assert "échelle" in ask(at_the_scene("fr", "errand"), "Y a-t-il une autre porte ?")[0]


@pytest.mark.parametrize(
    ("lang", "line", "odds"),
    [
        ("en", "Is the tea still hot?", "likely"),
        ("en", "Is the cellar locked?", "even"),
        ("fr", "Le thé est encore chaud ?", "likely"),
        ("fr", "Le palier est piégé ?", "even"),
    ],
)
def test_an_everyday_question_in_an_adventure_is_likely_to_be_so(lang, line, odds):
    assert proposed(adventure(lang), line).command.odds == odds


def test_whoever_the_hook_speaks_of_is_not_made_up_again():
    box = Sandbox("pool", lang="fr", universe="noir", seed="11", mode="solo")
    box("start")
    assert ask(box, "Il s'appelle comment, le comptable ?")[0] == "Gaston Pinson."


def test_an_edge_and_an_open_bag_can_be_asked_about():
    box = at_the_scene("en", "errand")
    assert "signs a warrant" in ask(box, "Where did this blank warrant come from?")[0]
    said(box, "I look at the rent bag")
    assert "courthouse steps" in ask(box, "What's inside?")[0]


def test_a_thing_is_not_described_for_a_question_on_one_of_its_parts():
    assert "Salt herring" not in ask(at_the_scene("en", "errand"), "Who paid for the cover?")[0]
