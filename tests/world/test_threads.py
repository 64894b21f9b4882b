"""Loose ends come due as situations, and a success in the player's own words settles a scene."""

import pytest

from oracle.content import situations
from oracle.engine.turn import Context, Turn
from oracle.story.complications import Befall
from oracle.story.living import threads
from tests.support import Sandbox
from tests.world.library import FACES, Library, changes

PROMISE = ("I promise Nora to find her brother", "je promets à Nora de retrouver son frère")
# What makes each situation the one to be dealt: the sort of its thread, and what its author said would happen.
THREADS = {
    "as_written": ("trouble", "The butler is at the door."),
    "promise_called_in": ("promise", ""),
    "debt_collected": ("debt", ""),
    "time_is_up": ("deadline", ""),
    "word_comes_back": ("message", ""),
    "trouble_arrives": ("trouble", ""),
}


def scenes_until_due(box):
    for count in range(1, 6):
        box("scene")
        if box.state.world.situation:
            return count
    return None


def test_a_promise_comes_due_and_she_comes_to_find_you(game):
    game.do(*PROMISE)
    [thread] = game.threads()
    opened = [game("scene --place {harbour}") for _ in range(2)]
    opened += [] if "options" in opened[-1].fields else [game("scene")]
    assert "options" not in opened[0].fields and thread["name"] in changes(opened[-1])[0]
    assert game.holds("harbour", "Nora") and opened[-1].next[:2] == ["choose 1", "choose 2"]
    game("choose 1")
    assert (game.threads(), game["Nora"]["attitude"]) == ([], 2)


@pytest.mark.parametrize(
    ("words", "situation"),
    [
        (("Nora saw everything.", "Nora a tout vu."), "trouble_arrives"),
        (("You owe the porter a favour.", "Vous devez une faveur au portier."), "debt_collected"),
        (("The ship sails before dawn.", "Le navire part avant l'aube."), "time_is_up"),
        (("The rain gets heavier.", "La pluie redouble."), None),
    ],
)
def test_a_complication_that_names_a_person_a_debt_or_a_deadline_comes_due(system, lang, words, situation):
    box = Sandbox(system, lang=lang)
    box("pc add Ada", "list add people Nora")
    Befall(pc="Ada", cost="time", text=words[lang == "fr"]).run(Turn(box.game, box.state, Context("table")))
    assert scenes_until_due(box) in ((2, 3) if situation else (None,))
    assert (box.state.world.situation and box.state.world.situation.id) == situation


def test_a_full_clock_comes_due(game):
    game("clock add Flood 2", "clock tick Flood")
    assert "options" not in game("scene").fields
    game("clock tick Flood")
    assert "Flood" in changes(game("scene"))[0]


def come_due(system, lang, id_):
    box = Sandbox(system, lang=lang)
    box("pc add Ada", "list add people Nora")
    sort, outcome = THREADS[id_]
    t = Turn(box.game, box.state, Context("table"))
    threads.open_(t, "Matter", sort, about=box.state.world["nora"], outcome=outcome)
    assert scenes_until_due(box) and box.state.world.situation.id == id_
    return box


@pytest.mark.parametrize("id_", THREADS)
def test_each_way_out_of_a_situation_closes_its_thread_or_puts_it_off(system, lang, id_):
    box = come_due(system, lang, id_)
    opened, situation = box.state, situations.listed()[id_]
    exits = [("scene", situation.left)]
    for number, way in enumerate(situation.ways, 1):
        if way.roll:
            exits += [(f"choose {number} --dice {FACES[system]['success']}", way.do)]
            exits += [(f"choose {number} --dice {FACES[system]['failure']}", way.fail)]
        else:
            exits += [(f"choose {number}", way.do)]
    for line, effects in exits:
        box.state = opened
        told = box(line).brief.prose
        told += box("keep").brief.prose if box.state.pending else ""
        world, scene = box.state.world, opened.story.scene.number
        assert told and world.situation is None and not box.state.offers, line
        if any(each.verb == "close" for each in effects):
            assert world["matter"].status == "closed", line
        else:
            assert world["matter"].status is None and world["matter"].due > scene, line
        shift = sum(int(each.value) for each in effects if each.verb == "attitude")
        assert world["nora"].attitude == shift, line


def test_every_situation_about_a_thread_is_played_here():
    about_threads = {id_ for id_, each in situations.listed().items() if any(one.role == "thread" for one in each.when)}
    assert about_threads == set(THREADS)


def test_a_situation_outlives_the_pc_that_it_came_for(system, lang):
    box = come_due(system, lang, "trouble_arrives")
    box("pc add Bo", "pc remove Ada" if system == "conspirations" else "remove Ada", "choose 2")
    assert box.state.world["matter"].status == "closed"


@pytest.mark.parametrize(("outcome", "open_threads"), [("success", 0), ("failure", 1)])
def test_a_success_in_the_players_words_settles_a_situation(game, outcome, open_threads):
    game.do(*PROMISE)
    [thread] = game.threads()
    while "options" not in game("scene").fields:
        assert game.table.state.story.scene.number < 6
    game.do("I threaten Nora", "je menace Nora", outcome)
    assert [each["id"] for each in game.threads()].count(thread["id"]) == open_threads
    assert ("choose 1" in game("show").next) == bool(open_threads)


@pytest.mark.parametrize("universe", ["noir", "heroic-fantasy"])
def test_a_success_in_the_players_words_settles_an_adventures_scene_as_an_option_does(table, system, lang, universe):
    game = Library(table, system, lang, universe=universe)
    assert "choose 1" in game("start").next
    words = ("I create a diversion and slip away", "je fais diversion et je m'éclipse")
    stakes = game.propose(*words)["proposal"]["stakes"]
    assert game.either("settles the scene", "règle la scène") in stakes["success"]
    result = game.do(*words, "success")
    assert result.next[0] == "next" and len(game("show")["adventure"]["edges"]) == 1
    assert game("next")["adventure"]["part"] != "hook"
