"""The duties written in games/contract.py, checked on every game."""

import json
from dataclasses import asdict
from itertools import pairwise
from typing import get_args

import pytest
from pydantic import PrivateAttr, ValidationError

from oracle import Refusal, games
from oracle.core.tracks import Approach
from oracle.engine.command import Action, Names, Usage
from oracle.engine.run import play, rehearse
from oracle.engine.turn import Context
from oracle.engine.writing import write
from oracle.games import intents
from oracle.games.contract import Cost, Fights, Sheets
from oracle.story.challenges.rules import start_trial
from oracle.story.next_moves import next_commands
from oracle.story.state import TrialKind
from tests.support import Sandbox
from tests.universes import world

SECRET = "CANARY"
HERO = world("action", "en").hero.model_copy(update={"name": "Inès", "secret": SECRET})
BOSS = next(each for each in world("action", "en").adversaries if each.rank == "boss")
BOSS = BOSS.model_copy(update={"name": "Le Rival", "flaw": SECRET})


class Rule(Action):
    """Runs a function as a turn, so that the steps that it queues run too."""

    usage = Usage("rule", "règle", "", "")
    _work = PrivateAttr()

    def run(self, t):
        self._work(t)


class Box(Sandbox):
    def rule(self, work):
        command = Rule()
        command._work = work
        return self.play(command)

    def play(self, command):
        t = rehearse(self.game, self.state, command, Context(self.audience))
        self.state = self.game.load(t.state.model_dump(mode="json"))  # whatever a game does must survive a save
        return t

    def asks(self, method, *arguments):
        """Call a method that takes the state, and check that it changed nothing."""
        before = self.state.model_dump()
        answer = getattr(self.game, method)(self.state, *arguments)
        assert self.state.model_dump() == before, method
        return answer

    def follow(self, under_way):
        """Play the first suggestion until it is over. Every suggestion on the way must be legal and keep secrets."""
        for _ in range(500):
            if not (self.state.pending or under_way()):
                return
            self.asks("moves")
            moves = next_commands(self.game, self.state, self.audience)
            for move in moves:
                assert SECRET not in write(move)
                assert self.game.grammar.parse(write(move)).model_dump() == move.model_dump()
                rehearse(self.game, self.state, move, Context(self.audience, quiet=True))
            self.play(moves[0])
        pytest.fail("The first suggestion never ends it")

    def fell(self, name):
        self(f'hurt "{name}" {self.game.health(self.state)[name] + 1}')
        self.follow(lambda: False)


@pytest.fixture(params=get_args(games.SystemName))
def box(request):
    """A ready hero, and a second PC with a bare sheet."""
    box = Box(request.param)
    box.rule(lambda t: box.game.add_hero(t, HERO))
    box("pc add Marc")
    return box


@pytest.fixture
def duel(box):
    if not isinstance(box.game, Fights):
        pytest.skip("this game has no fights")
    box.rule(lambda t: box.game.add_adversary(t, BOSS))
    return box


def said_nothing(t):
    return not (t.events or t.fields or t.brief.beats or t.brief.facts)


# Who is there


def test_a_hero_is_fit_and_equipped(box):
    assert box.asks("standing", "Inès") is True
    assert {HERO.weapon.name, HERO.tool.name} == set(box.asks("belongings", "Inès"))
    assert {each.name for each in HERO.specialities} <= {each.name for each in box.asks("skills", "Inès")}


def test_cards_list_pcs_first_and_keep_secrets(duel):
    duel("pc add Zoé")
    duel.rule(lambda t: duel.game.start_fight(t, BOSS.name))
    cards = duel.asks("cards", "table")
    assert [(card.name, card.side) for card in cards] == [
        ("Inès", "pc"),
        ("Marc", "pc"),
        ("Zoé", "pc"),
        (BOSS.name, "npc"),
    ]
    for audience in ("table", "character:Marc"):
        shown = [asdict(each) for each in duel.asks("cards", audience) + duel.asks("panels", audience)]
        assert SECRET not in json.dumps(shown)
    assert SECRET in repr(duel.asks("cards", "gm"))
    assert not any(SECRET in name for kind in get_args(Names) for name in duel.asks("names", kind))


def test_pcs_who_are_down_come_last(box):
    box.fell("Inès")
    assert (box.asks("names", "pc"), box.asks("fit_pcs")) == (["Marc", "Inès"], ["Marc"])


def test_standing_needs_the_whole_name_in_any_case(duel):
    duel.fell("Marc")
    asked = ["ines", "LE RIVAL", "Marc", "Rival", "Nobody"]
    assert [duel.asks("standing", name) for name in asked] == [True, True, False, None, None]


def test_an_npc_is_announced_and_a_taken_name_is_refused(box):
    assert "Portier" in box.rule(lambda t: box.game.add_npc(t, "Portier")).events[0].text
    assert box.asks("names", "npc") == ["Portier"]
    with pytest.raises(Refusal):
        box.rule(lambda t: box.game.add_npc(t, "ines"))


def test_an_extra_comes_silently_and_can_be_attacked(box):
    assert said_nothing(box.rule(lambda t: box.game.add_extra(t, "le portier")))
    assert (box.asks("names", "npc"), box.asks("standing", "le portier")) == (["le portier"], True)
    assert box.play(box.asks("command_for", intents.Attack("Inès", "le portier"))).rolled
    box.rule(lambda t: box.game.add_extra(t, "Le Portier"))
    assert box.asks("names", "npc") == ["le portier"]


# What they carry


@pytest.mark.parametrize("item", [HERO.weapon.name, HERO.tool.name])
def test_an_item_leaves_a_sheet_and_comes_back_whole(box, item):
    before, taken = box.asks("cards", "gm")[0], []
    assert said_nothing(box.rule(lambda t: taken.append(box.game.hand_over(t, item, "Inès", "a stranger"))))
    assert item not in box.asks("belongings", "Inès") + box.asks("belongings", "Marc")
    assert said_nothing(box.rule(lambda t: box.game.receive(t, "Inès", item, json.loads(json.dumps(taken[0])))))
    after = box.asks("cards", "gm")[0]
    assert sorted(map(repr, after.fields["items"])) == sorted(map(repr, before.fields["items"]))
    box("npc add Thug")
    assert box.play(box.asks("command_for", intents.Attack("Inès", "Thug", HERO.weapon.name))).rolled


def test_an_item_goes_to_another_pc(box):
    assert said_nothing(box.rule(lambda t: box.game.hand_over(t, HERO.weapon.name, "Inès", "Marc")))
    assert [box.asks("belongings", pc) for pc in ("Inès", "Marc")] == [[HERO.tool.name], [HERO.weapon.name]]


def test_a_plain_item_needs_no_figures_and_is_held_once(box):
    box.rule(lambda t: box.game.receive(t, "Marc", "l'enveloppe", {}))
    assert box.asks("belongings", "Marc") == ["l'enveloppe"]
    with pytest.raises(Refusal):
        box.rule(lambda t: box.game.receive(t, "Marc", "L'Enveloppe", {}))
    with pytest.raises(Refusal):
        box.rule(lambda t: box.game.hand_over(t, "a crown", "Marc"))


# From an intent to a command


@pytest.mark.parametrize("approach", get_args(Approach))
@pytest.mark.parametrize("pc", ["Inès", "Marc"])
def test_a_check_rolls_at_the_odds_given_and_harder_is_never_easier(box, pc, approach):
    checks = [box.asks("command_for", intents.Check(pc, approach, difficulty)) for difficulty in (1, 2, 3)]
    odds = [box.asks("chances", check) for check in checks]
    assert all(sum(each.values()) == pytest.approx(1, abs=0.001) for each in odds)
    assert all(easier["success"] >= harder["success"] for easier, harder in pairwise(odds))
    assert odds[0]["success"] > odds[2]["success"]
    t = box.play(checks[1])
    assert t.rolled and t.fields.get("odds", odds[1]) == odds[1]


def test_a_check_uses_the_skill_named_unless_it_is_ruled_out(box):
    skill = HERO.specialities[0]
    named = intents.Check("Inès", skill.approach, skill=skill.name)
    ruled_out = intents.Check(
        "Inès", skill.approach, unhelpful=frozenset([skill.name]), unusable=frozenset([skill.name])
    )
    assert skill.name in write(box.asks("command_for", named))
    assert skill.name not in write(box.asks("command_for", ruled_out))
    assert box.asks("prepare", intents.Check("Inès", skill.approach, unaided=True)).options.given() == {}


def test_a_check_can_be_opposed(duel):
    t = duel.play(duel.asks("command_for", intents.Check("Inès", "charm", opponent=BOSS.name)))
    assert any(BOSS.name in event.text for event in t.events if event.tag in ("action", "roll"))


def test_a_search_finds_its_clue(box):
    box("case start")
    box.play(box.asks("command_for", intents.Search("Inès", "witness")))
    box.follow(lambda: False)
    assert box.state.story.case.discoveries[0].found_by == "witness"


def test_every_other_intent_gives_one_of_the_games_own_commands_or_none(duel):
    wanted = [
        *(intents.Attack("Inès", BOSS.name, barehanded=each) for each in (False, True)),
        intents.Attack("Inès", BOSS.name, HERO.weapon.name, HERO.specialities[0].name, ranged=True),
        *(intents.Care("Inès", kind, "Marc") for kind in get_args(intents.CareKind)),
        *(intents.Tactic("Inès", kind, foe) for kind in get_args(intents.TacticKind) for foe in (BOSS.name, None)),
        *(intents.Move("Inès", "C3"), intents.Rest(), intents.Rest(night=True), intents.Reroll()),
        intents.StartFight((BOSS.name,)),
    ]
    for intent in wanted:
        if (command := duel.asks("command_for", intent)) is None:
            assert not isinstance(intent, intents.Attack | intents.StartFight)
            continue
        assert duel.game.grammar.parse(write(command, "fr")).model_dump() == command.model_dump()
        understood = duel.game.intent_of(command)
        if isinstance(intent, intents.Attack):
            assert understood == intents.Attack("Inès", BOSS.name)
        else:
            assert understood == (intent if isinstance(intent, intents.Care | intents.Move) else None)


def test_nothing_is_under_way_at_first_and_a_note_has_no_odds(box):
    assert (box.asks("moves"), box.asks("busy"), box.asks("fighting")) == ([], False, False)
    assert box.asks("chances", box.game.grammar.parse("note Rain")) is None


# Costs and recovery


@pytest.mark.parametrize("cost", get_args(Cost))
def test_a_cost_that_can_be_paid_never_fells(box, cost):
    box("journey start")
    for _ in range(15):
        assert set() < set(box.asks("costs", "Inès")) <= set(get_args(Cost))
        if not box.asks("can_pay", "Inès", cost):
            break
        box.rule(lambda t: box.game.pay(t, "Inès", cost))
        box.follow(lambda: False)
        assert box.asks("standing", "Inès")


def test_a_respite_raises_the_fallen(box):
    box.fell("Inès")
    box.fell("Marc")
    assert box.asks("fit_pcs") == []
    box.rule(box.game.respite)
    assert box.asks("fit_pcs")
    box.rule(box.game.end_scene)


# Fights


def test_a_fight_runs_to_a_verdict_and_the_foe_can_come_back(duel):
    duel.rule(lambda t: duel.game.start_fight(t, BOSS.name))
    assert duel.asks("fight_round") == 1 and duel.asks("busy")
    with pytest.raises(Refusal):
        duel.rule(duel.game.end_scene)
    duel.follow(lambda: duel.game.fighting(duel.state))
    assert (duel.state.story.verdict.kind, duel.asks("fight_round")) == ("fight", None)
    duel(f'set "{BOSS.name}" health 0')
    duel.rule(lambda t: duel.game.add_adversary(t, BOSS))
    assert (duel.asks("names", "npc"), duel.asks("standing", BOSS.name)) == ([BOSS.name], True)


def test_health_is_never_below_zero(duel):
    duel.fell("Marc")
    health = duel.asks("health")
    assert health["Marc"] == 0 < health["Inès"] and len(health) == 2


def test_an_edge_shows_on_the_foes_card_and_needs_no_sheet(duel):
    duel.rule(lambda t: duel.game.grant_edge(t, BOSS.name, "the ledger"))
    assert "the ledger" in repr(duel.asks("cards", "gm")[-1])
    duel.rule(lambda t: duel.game.grant_edge(t, "A stranger", "the letter"))


def test_veiled_odds_do_not_depend_on_a_hidden_flaw(duel):
    odds = []
    for approach in get_args(Approach):
        box = Box(duel.game.name)
        box.rule(lambda t: t.system.add_hero(t, HERO))
        box.rule(lambda t, weak=approach: t.system.add_adversary(t, BOSS.model_copy(update={"weak_to": weak})))
        box.game.veil(box.state)
        odds.append(box.asks("chances", box.asks("command_for", intents.Attack("Inès", BOSS.name))))
    assert odds[0] and odds.count(odds[0]) == len(odds)


# Sheets


def test_an_exported_sheet_imports_as_it_was_and_keeps_secrets(box):
    if not isinstance(box.game, Sheets):
        pytest.skip("this game has no character files")
    sheet, other = box.asks("export_sheet", "Inès", "gm"), Box(box.game.name)
    other.rule(lambda t: other.game.import_sheet(t, json.loads(json.dumps(sheet))))
    assert other.asks("cards", "gm") == box.asks("cards", "gm")[:1]
    assert SECRET not in json.dumps(box.asks("export_sheet", "Inès", "character:Marc"))
    with pytest.raises((Refusal, ValidationError)):
        other.rule(lambda t: other.game.import_sheet(t, {"name": "Zoé", "wings": 2}))


# Trials


@pytest.mark.parametrize("kind", get_args(TrialKind))
def test_a_trial_against_a_stranger_is_won_or_lost(box, kind):
    box.rule(lambda t: start_trial(t, kind, "the stranger"))
    assert box.asks("busy")
    for check in (None, intents.Check("Inès", "charm")):
        assert box.asks("chances", box.asks("command_for", intents.TrialStep("Inès", kind, check)))
    box.follow(lambda: box.state.story.trial.status == "running")
    assert box.state.story.trial.status in ("won", "lost") and box.state.story.verdict.kind == kind


# Rehearsals


def test_a_rehearsal_copies_the_state_and_shares_its_private_attributes(box):
    class WithHandle(type(box.state)):
        _handle = PrivateAttr()

    state = WithHandle.model_validate(box.state.model_dump())
    state._handle, before = object(), state.model_dump()
    copy = state.copy_for_rehearsal()
    assert copy._handle is state._handle and copy.model_dump() == before
    play(box.game, copy, box.game.grammar.parse("start"), Context())
    assert state.model_dump() == before != copy.model_dump()
