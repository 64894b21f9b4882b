import json
import random
import re

import pytest

from oracle import Session, bundled
from oracle.content.adventures import own_adventures
from oracle.core import topics
from oracle.core.lines import line
from oracle.story.adventure.showdown import Exchange
from oracle.story.state import Prize
from tests.story.players import GAMES, first, play_out, seen
from tests.support import Sandbox
from tests.universes import UNIVERSES, world


def at_showdown(setbacks=0, edges=(), system="pool"):
    box = Sandbox(system)
    box("start")
    quest = box.state.story.quest
    quest.parts, quest.fork, quest.setbacks = ["showdown"], None, setbacks
    quest.edges = [Prize(name=name, use=f"You use {name}.", approach="force") for name in edges]
    box("next")
    return box


@pytest.mark.parametrize("universe", UNIVERSES)
@pytest.mark.parametrize("system", GAMES)
def test_suggested_moves_reach_an_ending(system, universe):
    at = UNIVERSES.index(universe) + GAMES.index(system)
    for n, pick in enumerate([first, random.Random(at).choice][: 1 + (at % 3 == 0)]):  # each universe wanders once
        mode, audience = ("gm", "gm") if at % 5 == n else ("solo", "table")
        box = Sandbox(system, audience, universe=universe, lang=("en", "fr")[(at + n) % 2], seed=str(at), mode=mode)
        turns = play_out(box, pick, reload=pick is not first)
        quest = box.state.story.adventure
        last_words = {"victory": quest.plot.victory, "defeat": quest.plot.defeat}.get(
            quest.how, quest.plot.villain.name[1:]
        )
        assert last_words in turns[-1].brief.prose
        assert box.state.story.case.status != "open" and box.next[0] == "next"
        assert not [turn for turn in turns if "{" in turn.brief.prose + "".join(each.text for each in turn.events)]


def test_further_adventures_differ_and_the_state_stops_growing():
    box, titles, routes, sizes = Sandbox(universe="western", lang="fr"), [], set(), []
    for _ in range(12):
        while not box.state.story.quest:  # a thread may come due between two adventures
            box(box.next[0])
        titles.append(box.state.story.quest.plot.title)
        play_out(box, first)
        ended = box.state.story.adventure
        routes.add(tuple(each for each in ended.deeds if each.startswith("•")))
        sizes.append(len(box.state.story.model_dump_json()))
    assert set(titles[:2]) == {each.title for each in own_adventures(world("western", "fr"))}
    assert len(set(titles[:6])) == 6 and len(routes) == 12
    assert sizes[-1] < 1.5 * sizes[5]
    assert all(faction.plan.done for faction in box.state.story.factions) and box.state.story.factions


@pytest.mark.parametrize(
    ("universe", "lang"), [("horror", "fr"), ("grimdark", "en"), ("western", "fr"), ("noir", "en")]
)
def test_an_adventure_keeps_clear_of_excluded_topics(universe, lang):
    box, excluded = Sandbox(universe=universe, lang=lang), list(bundled.load("topics")["topics"])
    box.state.style.excluded = excluded
    box("pc add Ada")
    for turn in play_out(box, first, endings=2):
        said = [each.text for each in turn.events if each.name.startswith("story.")]
        if not any(each.name.startswith("pool.") for each in turn.events):
            said.append(turn.brief.prose)
        assert [each for each in said if topics.mentions(each, excluded, lang)] == []


def test_start_brings_the_ready_hero_only_if_there_is_no_pc(table):
    result = table(universe="kids")("start")
    assert world("kids", "en").hero.name in result.lines[0] and result.next == ["choose 1", "choose 2"]
    solo = table("pc add Ada", "start")
    assert [pc["name"] for pc in solo("show")["pcs"]] == ["Ada"]
    assert solo.refused("start").code == "already_started"
    assert solo("next adventure")["adventure"]["title"] != solo("undo", "show")["adventure"]["title"]


def test_a_choice_waits_through_questions_and_comes_back_after_a_generator(table):
    solo = table()
    fork = solo("start")["options"]
    assert solo("ask Is it raining?").next == ["choose 1", "choose 2"]
    assert solo("clue", "ask Well?").next[:2] == ["choose 1 --among story", "choose 2 --among story"]
    assert solo("next")["options"] == fork
    assert fork[0]["text"] in " ".join(solo("recap").lines)


@pytest.mark.parametrize(
    ("game", "setbacks", "lost"),
    [
        ("pool", 0, 0),
        ("pool", 1, 1),
        ("pool", 2, 1),
        ("pool", 3, 2),
        ("conspirations", 0, 0),
        ("conspirations", 2, 1),
        ("segments", 4, 0),
        ("segments", 5, 1),
    ],
)
def test_setbacks_give_the_villain_a_head_start(game, setbacks, lost):
    assert at_showdown(setbacks, system=game).state.story.quest.exchanges == [0, lost]


def test_an_edge_does_not_ease_an_approach_that_the_villain_has_seen():
    box = at_showdown(edges=["the rope", "the hook"])
    box("choose 1 --dice 5,1")
    [again] = [each.then for each in box.state.offer.options if "the hook" in each.text]
    assert Exchange.model_validate(again.args).difficulty == 2


def test_an_edge_eases_one_exchange_and_a_partial_scores_for_both():
    box = at_showdown(edges=["the rope"])
    turn = box("choose 1 --dice 5,1")  # the hero has 2 in strength
    assert turn.fields["outcome"] == "success" and "You use the rope." in turn.brief.prose
    assert (box.state.story.quest.exchanges, box.state.story.quest.edges) == ([1, 0], [])
    box.state.offer.options[0].then = Exchange(label="Heave", approach="force").call()
    box("choose 1 --dice 5,1", "keep")  # without an edge it takes two successes
    assert box.state.story.quest.exchanges == [2, 1]


def test_a_fork_states_the_odds_of_its_tests():
    label = at_showdown(edges=["the rope"]).state.offer.options[0].text
    assert label == "Play your edge: the rope (strength, 56%)"  # two dice, one success: 1 − (2/3)²


def test_the_villain_and_peoples_secrets_stay_hidden_until_earned():
    for seed in range(4):
        box = Sandbox(seed=str(seed), universe="noir")
        box("start", "list add people Zed --secret CANARY", "list add factions Guild --step one --step CANARY")
        plot = box.state.story.quest.plot
        secrets = dict.fromkeys(("showdown", "victory", "defeat"), "CANARY")
        villain = plot.villain.model_copy(update={"name": "CANARY"})
        box.state.story.quest.plot = plot.model_copy(update={"villain": villain, **secrets})
        while True:
            shown = seen(box(box.next[0])) + seen(box("show")) + seen(box("recap")) + str(box.next)
            if box.state.story.quest.villain_known:
                break
            assert "CANARY" not in shown
        assert "CANARY" in shown


def test_tension_upsets_scenes_and_events_touch_the_lists():
    def scenes(tension):
        box = Sandbox()
        box("list add people Zed", "list add places the mill", "list add threads the lost ring")
        box('list add factions the Guild --step "the tolls: Tolls go up."')
        for _ in range(200):
            box.state.story.tension = tension
            yield box("scene Go on")

    calm, tense = list(scenes(1)), list(scenes(9))
    assert 5 <= sum(bool(turn.fields["surprise"]) for turn in calm) <= 37  # 10%
    assert sum(bool(turn.fields["surprise"]) for turn in tense) >= 163  # 90%
    told = " ".join(map(seen, tense))
    assert all(name in told for name in ("Zed", "the mill", "the lost ring", "Tolls go up."))


def test_lists_are_edited_and_keep_their_secrets(table):
    solo = table('list add person Zoé --text "a pilot"', "liste ajouter gens zoe --secret CANARY")
    assert solo("list people")["people"] == [{"name": "Zoé", "text": "a pilot"}]
    assert solo("peek")["known_people"][0]["secret"] == "CANARY"
    assert solo.refused("list remove people Zoo").code == "unknown_name"
    assert solo("list remove people ZOE", "list")["people"] == []


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("npc", {"want", "secret", "flaw"}), ("place", set()), ("faction", {"plan"}), ("adventure", {"goal", "villain"})],
)
def test_inventing_needs_no_campaign(kind, fields):
    made = Session().play(f"invent {kind} -n 2 --universe jrpg --lang fr --seed 3")["options"]
    assert len({each["name"] for each in made}) == 2
    assert all(each[field] for each in made for field in {"name", "text"} | fields)


def test_an_invented_person_joins_when_chosen_and_keeps_a_secret_from_a_solo_player(table):
    solo = table()
    shown = [solo("invent npc")]
    assert solo.state.listed("people") == []
    shown += [solo("choose 1"), solo("list"), solo("log")]
    [person] = solo.state.listed("people")
    assert person.name == shown[0]["options"][0]["name"] and person.secret
    assert not [each for each in shown if person.secret in json.dumps(each.json(), ensure_ascii=False)]


@pytest.mark.parametrize("system", GAMES)
def test_the_story_goes_on_when_nobody_is_fit(system):
    box = Sandbox(system)
    box("start")
    box(line("set", box.game.names(box.state, "pc")[0], "health", 0))
    assert "ending" in play_out(box, first)[-1].fields


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("universe", ["action", "kids", "post-apocalypse", "space-opera", "western"])
def test_a_mount_is_suggested_only_for_riding(universe, lang):
    mount = world(universe, lang).hero.tool.name
    box = Sandbox(universe=universe, lang=lang)
    box("start", "npc add Rex", "chase start --against Rex")
    assert mount in box.next[0] and not re.search("Climbing|Grimper", box.next[0])
    for opening in ("chase end", "chase start --against Rex --on-foot"), ("chase end", "infiltration start"):
        box(*opening)
        assert " run " in box.next[0] and not re.search(f"{mount}|Driving|Conduite|Riding|Pilot", str(box.next))


def test_the_showdown_offers_its_likeliest_move_first_and_no_car():
    box = at_showdown()
    for _ in range(8):
        box.state.story.quest.fork = None
        odds = [int(each) for each in re.findall(r"(\d+)%", str(box("next").fields["options"]))]
        # Her best is four dice for two successes: 1 − (2/3)⁴ − 4 × (1/3) × (2/3)³, unless Streetwise makes it five.
        assert len(odds) == 3 and odds == sorted(odds, reverse=True) and set(odds) <= {11, 26, 41, 54}


def test_taking_the_first_move_runs_from_the_same_foe_once_and_repeats_no_line():
    for seed in range(6):
        turns = play_out(Sandbox(seed=str(seed)), first)
        assert sum(each.name == "story.chase.opens" for turn in turns for each in turn.events) == 1
        clearing = [
            beat.prose for turn in turns for beat in turn.brief.beats if beat.guide.startswith("The heroes get")
        ]
        assert len(set(clearing)) == len(clearing) > 3


def test_an_adventures_case_is_introduced_before_its_files():
    box = Sandbox()
    box("start")
    quest = box.state.story.quest
    quest.parts, quest.fork, quest.surprises = ["case"], None, 2
    assert [each.text for each in box("next").events][1] == quest.plot.lead


@pytest.mark.parametrize("system", GAMES)
def test_another_adventure_is_suggested_only_when_it_can_begin(system):
    box = Sandbox(system)
    box("start", "journey start", "invent adventure")
    assert "choose 1" not in box.next
    title = box("journey end", "invent adventure").fields["options"][0]["name"]
    assert box(box.next[0]).fields["adventure"]["title"] == title


def test_the_first_hint_is_what_the_step_ahead_calls_for():
    box = Sandbox(universe="horror")  # its hero is far better at charm than at crawling
    box("start", "infiltration start")
    box.state.story.trial.path.ahead.approach = "agility"
    assert " DEX" in box.next[0] and " CHA" in box.next[1]


def test_no_event_sends_the_heroes_to_the_lair_before_its_time():
    box = Sandbox(universe="space-opera")
    box("start")
    lair = box.state.story.quest.plot.lair.name
    box(line("list add places", lair), "list add places the mill")
    drawn = " ".join(each["text"] for each in box("complication -n 100").fields["options"])
    assert "the mill" in drawn and lair not in drawn
