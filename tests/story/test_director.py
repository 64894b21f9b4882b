"""Directed adventures: how they are cast and dealt, what they remember, and what they cost."""

from itertools import pairwise

import pytest

from oracle import bundled
from oracle.content import situations
from oracle.content.premise import Figure, Premise
from oracle.core import text
from oracle.core.errors import Refusal
from oracle.engine.state import Call, Option, Pending
from oracle.games.contract import conclude
from oracle.world.entities import Fact
from tests.bench.campaigns import campaign, repeated, sentences, templates
from tests.bench.players import Careful, Random, worth
from tests.content.test_packs import install
from tests.story.players import GAMES, first, play_out, quickly, seen
from tests.support import Sandbox

LIGHTHOUSE = Premise(
    text="a keeper hunts the wreckers",
    kind="revenge",
    villain=Figure(name="the wreckers", kind="faction", plural=True),
    ally=Figure(name="Ida Marsh", kind="person", gender="f"),
    home=Figure(name="the lighthouse", kind="place", at="at the lighthouse"),
    stake=Figure(name="your brother", kind="person", gender="m"),
    lair=Figure(name="the cove", kind="place", at="in the cove"),
)


def step(box, name, **args):
    """Play a stored step, as choosing its option would."""
    box.state.put_offer(
        Pending(kind="test", question="?", audience="table", options=[Option(text="", then=Call(step=name, args=args))])
    )
    return box("choose 1")


def begun(game="pool", premise=LIGHTHOUSE, **setup):
    box = Sandbox(game, universe="noir", **setup)
    step(box, "director.begin", premise=premise.model_dump())
    return box


def role(box, name):
    return box.state.world[box.state.story.adventure.direction.cast[name]]


def marks(box, kind):
    return [each.name for each in box.state.story.legacy.marks if each.kind == kind]


def with_only(monkeypatch, **ids):
    """Leave one situation for each of these beats."""
    every = situations.cards
    monkeypatch.setattr(
        situations,
        "cards",
        lambda pack, beat: [each for each in every(pack, beat) if ids.get(beat, each.id) == each.id],
    )


def until(box, part):
    while box.state.story.quest.part != part:
        quickly(box, box.next[0])
    return box


def pass_over(box):
    """Take away the scene's choice, at no cost."""
    box.state.story.quest.fork = None
    box.state.withdraw(*box.state.offers)


def at_the_finale(box, exchanges):
    pass_over(box)
    step(box, "director.finale")
    quest = box.state.story.quest
    quest.exchanges, quest.moves = exchanges, []
    pass_over(box)
    box("next")
    return box


def take(box, words):
    [number] = [at for at, each in enumerate(box.state.story.quest.fork.options, 1) if words in each.text]
    return box(f"choose {number}")


def test_a_group_that_wronged_the_hero_gets_a_leader():
    box = begun()
    assert role(box, "foes").name == "the wreckers" and not role(box, "villain").plural
    assert f"{role(box, 'villain').name} is the leader of the wreckers." in box.state.story.quest.plot.hook


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_the_first_move_ends_an_adventure_that_has_its_dilemma(game, lang):
    box = begun(game, Premise(), lang=lang, seed=f"{game} {lang}")
    turns = play_out(box, first, reload=True)
    beats = box.state.story.adventure.direction.beats
    assert beats[0] == "opening" and beats.count("dilemma") == 1 and "finale" in beats and 6 <= len(beats) <= 10
    assert not [turn for turn in turns if "{" in turn.brief.prose + "".join(each.text for each in turn.events)]


def test_a_scene_answers_from_its_own_briefing_and_takes_a_way_in_words(monkeypatch, table):
    with_only(monkeypatch, opening="the_runner_at_dawn")
    table = table('start "a keeper hunts the wreckers"')
    while not table.state.story.quest:
        table("choose 1")
    assert "my own street" in table('do "Why did you run?" --yes').narration.text
    table('do "You can sleep here tonight" --yes')
    assert [each.kind for each in table.state.story.legacy.marks] == ["bond"]


def test_a_dilemma_is_between_what_the_player_cared_for(monkeypatch):
    with_only(monkeypatch, dilemma="two_messengers")
    box = begun()
    box("list add people Zoé", "world set Zoé --attitude 2")
    zoe = next(each for each in box.state.world.entities.values() if each.name == "Zoé")
    zoe.facts += [Fact(relation="gift", text=f"Gift {number}.") for number in range(3)]
    cast = until(box, "dilemma").state.story.quest.direction.scene.roles
    assert zoe.id in (cast["first"], cast["second"])
    box("choose 1")
    assert "lost" in box.state.world[cast["second"]].properties


def test_the_villains_plan_ends_by_taking_something_and_forces_the_finale():
    box = begun()
    direction = box.state.story.quest.direction
    direction.beats.append("dilemma")
    told = " ".join(seen(step(box, "director.delay")) for _ in range(2 * len(direction.plan)))
    assert all(each[:20] in told for each in direction.plan) and marks(box, "loss") == [role(box, direction.takes).name]
    pass_over(box)
    box("next")
    assert box.state.story.quest.part == "showdown"


def test_going_to_the_lair_brings_the_finale_on_at_a_disadvantage():
    box = begun("conspirations")
    pass_over(box)
    assert "not ready" in box('deed Gabriel "I go to the cove"').events[-1].text
    assert box.state.story.quest.part == "opening"
    box('deed Gabriel "I go to the cove"')
    assert box.state.story.quest.part == "showdown"
    assert box.state.story.quest.exchanges[1] > 0 and len(box.state.story.quest.direction.beats) == 2


@pytest.mark.parametrize(
    ("words", "how", "ending", "losses"),
    [
        ("bargain", "deal", "costly_victory", 0),
        ("Run while", "flight", "defeat", 0),
        ("yourself up", "surrender", "defeat", 1),
    ],
)
@pytest.mark.parametrize("directed", [True, False])
def test_a_showdown_can_end_without_its_exchanges(directed, words, how, ending, losses):
    box = at_the_finale(begun(), [1, 2]) if directed else Sandbox(universe="noir")
    if not directed:
        box("start")
        quest = box.state.story.quest
        quest.parts, quest.part, quest.exchanges = [], "showdown", [1, 2]
        pass_over(box)
        box("next")
    turn = take(box, words)
    assert len(marks(box, "loss")) == losses
    while "ending" not in turn.fields:
        turn = box(box.next[0])
    assert (turn.fields["ending"], turn.fields["ended_by"]) == (ending, how)


def test_whoever_won_comes_back_with_what_they_took():
    box = at_the_finale(begun(), [1, 2])
    villain = role(box, "villain").id
    box("surrender")
    assert marks(box, "loss") == ["your brother"]
    box("next adventure")
    direction = box.state.story.quest.direction
    assert (direction.kind, direction.cast["villain"], role(box, "stake").name) == ("rescue", villain, "your brother")
    assert "You gave yourself up" in role(box, "villain").fact("faced").text


def test_the_motivation_comes_to_its_finale_in_the_fifth_adventure_and_play_goes_on():
    box = Sandbox(universe="noir", seed="motive")
    told = []
    for _ in range(7):
        told.append(" ".join(seen(turn) for turn in play_out(box, first)))
    past, kept = box.state.story.legacy.past, box.state.story.legacy
    assert [each.reckoning for each in past[:5]] == [False] * 4 + [True] and not past[6].reckoning
    assert past[4].cast["villain"] == kept.nemesis and box.state.world[kept.nemesis].name in told[3]
    assert "grey wax" in told[2] and "has a name" not in told[2]
    for before, after in pairwise(past):
        assert before.how != "victory" or before.cast["villain"] != after.cast["villain"]


def test_a_faction_that_completes_its_plan_takes_a_place():
    box = Sandbox(universe="noir")
    box("start", *["next adventure"] * 4)
    done = next(each for each in box.state.story.factions if each.plan.complete)
    faction = next(
        each for each in box.state.world.entities.values() if each.name == done.name and each.kind == "faction"
    )
    assert box.state.world[faction.fact("rules").value].fact("ruled")


@pytest.mark.parametrize("game", GAMES)
def test_one_obstacle_of_a_chase_can_be_paid_for(game):
    box = Sandbox(game, universe="noir")
    box("start", "npc add Vautour", "chase start --against Vautour --on-foot --length 2")
    ways = [each for each in box.next if each.startswith("chase pay")]
    carried = box.game.belongings(box.state, "Gabriel Roche")
    assert len(ways) == 2
    box(ways[1])
    assert box.state.story.trial.path.done == 1 and box.game.belongings(box.state, "Gabriel Roche") == carried[:-1]
    assert box.refused(ways[0]) == "already_paid"
    box.state.story.trial.paid, health = False, box.game.health(box.state)
    box(ways[0])
    assert box.state.story.trial.status == "won" and not box.game.busy(box.state)
    assert game == "pool" or box.game.health(box.state) != health


def test_a_car_is_not_thrown_at_the_pursuers():
    box = Sandbox("segments", universe="action")
    box("start", "npc add Vautour", "chase start --against Vautour")
    assert not [each for each in box.next if each.startswith("chase pay") and "car" in each]
    assert box.refused('chase pay Inès "sports car"') == "cannot_drop"


def test_a_careful_player_does_better_than_a_random_one():
    wins = [
        sum(each.how == "victory" for seed in "abc" for each in campaign(player, 3, system="pool", seed=seed))
        for player in (Careful, Random)
    ]
    assert wins[0] > wins[1]
    assert worth("Run (wits, 90% · gain: progress · risk: a setback)") > worth("Pay (gain: progress · price: a scar)")


def test_the_simulation_counts_a_template_once_whatever_fills_it():
    with templates() as template_of:
        told = [text.word("story.legacy.loss", "en", name=name) for name in ("Ida", "the mill")]
    assert {template_of[each] for said in told for each in sentences(said)} == {"you have lost _"}
    again, count = repeated(campaign(Careful, 3, seed="again"), 3)
    assert again < count


@pytest.mark.parametrize("play", ["journey", "infiltration", "negotiation", "ride", "case"])
@pytest.mark.parametrize("game", GAMES)
def test_a_way_can_play_any_trial(monkeypatch, game, play):
    with_only(monkeypatch, opening="the_inventory")
    monkeypatch.setattr(situations.find("noir", "the_inventory").ways[1], "play", play)
    box = begun(game)
    box("choose 2")
    assert box.state.story.quest.playing
    while not box.state.story.quest.direction.scene.outcome:
        assert box.next[0] != "next"
        box(box.next[0])
    assert box.state.story.quest.edges or box.state.story.quest.setbacks


def test_a_game_is_handed_the_procedures_that_it_offers(monkeypatch):
    with_only(monkeypatch, opening="the_inventory")
    monkeypatch.setattr(situations.find("noir", "the_inventory").ways[1], "play", "duel at dawn")
    assert len(begun().state.story.quest.fork.options) == 2
    staged, game = [], type(Sandbox().game)
    monkeypatch.setattr(game, "procedures", lambda *_: ["duel"])
    monkeypatch.setattr(game, "stage", lambda _, t, staging: (staged.append(staging), conclude(t, "duel", won=True)))
    box = begun()
    box("choose 2")
    assert [(each.name, each.argument, each.against.name) for each in staged] == [("duel", "at dawn", "the wreckers")]
    assert box.state.story.quest.direction.scene.outcome == "success"


def test_an_adventure_outlives_its_last_hero():
    box = begun()
    box("remove Gabriel")
    play_out(box, first)
    assert box.game.names(box.state, "pc")


def test_a_packs_own_situation_is_dealt_and_a_faulty_one_is_refused():
    file = install() / "situations.toml"
    written = (bundled.RULES / "situations" / "first.toml").read_text(encoding="utf-8").partition("[the_runner")[0]
    file.write_text(written.replace("the_inventory", "our_own"), encoding="utf-8")
    assert "our_own" in [each.id for each in situations.cards("lighthouse", "opening")]
    file.write_text(written.replace("{ally:cap}", "{alley:cap}"), encoding="utf-8")
    with pytest.raises(Refusal) as caught:
        situations.cards("lighthouse", "opening")
    assert "{alley:cap}" in caught.value.message("en") and "situations.toml" in caught.value.message("fr")


def test_renaming_a_character_spelt_like_an_id_leaves_the_cast_whole(table):
    game = table("start", "next adventure", "next adventure", universe="noir")
    cast = game.campaign.state().story.adventure.direction.cast
    game(f"npc add {cast['home']}", f"rename {cast['home']} Zed", "npc add stake", "rename stake Yan")
    assert game.campaign.state().story.adventure.direction.cast == cast
    assert game("next adventure")["adventure"]["status"] == "running"
