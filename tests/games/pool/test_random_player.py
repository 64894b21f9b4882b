"""A seeded player who tries every command, with any arguments, and checks the state after each legal move."""

import random
import re
from typing import get_args

import pytest

from oracle import Refusal
from oracle.core.lines import quote
from oracle.engine.command import Action
from oracle.engine.params import slots
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.engine.writing import write
from oracle.games.pool.game import GAME
from oracle.games.pool.state import LADDER, SWITCHED, Kind
from oracle.story.next_moves import next_lines
from oracle.story.views import view
from tests.support import Sandbox

MOVES, SITTING = 2500, 125
CANARY = "zzcanary"
COMMANDS = [
    command
    for command in GAME.grammar.commands()
    if issubclass(command, Action)
    and (".pool." in command.__module__ or command.usage.name in ("scene", "case start", "case search", "keep"))
]
OPENING = [
    "pc add Ada --stat DEX=4 --speciality Lore",
    "pc add Bo --stat FOR=4",
    "npc add Hound --rank ally",
    "npc add Rats --rank minion",
    "npc add Queen --rank boss --threat 2 --charms",
    "npc add Ogre --giant --threat 2",
    f"npc trait Queen {CANARY} --hidden --when DEX",
    "item add Ada Soul --kind corruption --die d4",
    "item add Ada Fang --damage 2 --area --die d6 --corrupts Soul",
    "item add Bo Wolf --forced --damage 3 --protection 1 --die d6",
    "item add Ada Totem --die d4",
    "item add Ada Hawk --kind form --focus Totem --bonus 1 --helps PER --helps DEX",
    "item add Ada Cart --kind vehicle --die d4 --protection 1",
    "item add Ada Gun --damage 3 --mounted Cart",
    *(f"item add Bo {kind} --kind {kind} --die d4 --protection 1" for kind in get_args(Kind) if kind != "corruption"),
]


def any_line(rng, state):
    command = rng.choice(COMMANDS)
    words = [command.usage.name]
    for slot in slots(command):
        if slot.field == "dice" or not (slot.required or rng.random() < (0.5 if slot.positional else 0.09)):
            continue
        words += [] if slot.positional else [slot.flag]
        words += [] if slot.shape == "switch" else [quote(any_value(rng, state, command, slot))]
    if command.usage.name == "charm":
        words += ["--use", quote(rng.choice(GAME.names(state, "item") or ["x"]))]
    return " ".join(words)


def any_value(rng, state, command, slot):
    if slot.shape == "dict":
        return f"{rng.choice(slot.choices)}={rng.randint(1, 5)}"
    if slot.choices:
        return rng.choice(slot.choices)
    if "int" in str(command.model_fields[slot.field].annotation):
        return rng.choice([0, 1, 1, 2, 2, 3, 6, -1])
    known = {
        "faction": [each.name for each in state.story.factions],
        "calamity": [npc.name for npc in state.npcs if npc.calamity],
    }.get(slot.field) or (slot.param.names and GAME.names(state, slot.param.names))
    return rng.choice(known or ["Ash", "Elm", "Fir", "Oak", "vision", "les {pins}"])


def check_invariants(state):
    rules, pcs, npcs = state.rules, [pc.name for pc in state.pcs], [npc.name for npc in state.npcs]
    assert len({*pcs, *npcs}) == len(pcs) + len(npcs)
    for pc in state.pcs:
        assert 0 <= pc.health <= rules.health and 0 <= pc.stress <= rules.stress_max and pc.inspiration >= 0
        assert pc.sway is None or pc.sway.by in pcs + npcs
        assert not any(each.course.complete for each in pc.afflictions)
        assert sum(item.active and item.kind == "form" for item in pc.items) <= 1
        for item in pc.items:
            assert item.die is None or (item.die in LADDER and item.die <= item.most)
            assert not item.active or item.kind in (*SWITCHED, "companion")
            assert item.on in (None, *pcs)
            dice = {each.name: each.die for each in pc.items}
            assert item.mounted in (None, *dice) and (not item.focus or dice[item.focus] == item.die)
    for npc in state.npcs:
        assert 0 <= npc.health <= npc.most and 1 <= npc.phase <= npc.phases
        assert npc.called_by in (None, *pcs) and npc.held_by in (None, *npcs)
        assert state.conflict or (npc.hindered is None and npc.held_by is None)
    trial = state.story.trial
    chasing = bool(trial and trial.kind == "chase" and trial.status == "running")
    assert chasing == bool(state.conflict and state.conflict.chase)
    if conflict := state.conflict:
        assert set(conflict.foes) <= set(npcs) and set(conflict.acted) <= set(pcs)
        assert len(conflict.acted) == len(set(conflict.acted))
    assert state.pending or not state.agenda


def attempt(state, line, audience):
    copy = GAME.load(state.model_dump(mode="json"))
    return play(GAME, copy, GAME.grammar.parse(line), Context(audience))


def sitting(seed, variant, lang, mode, played):
    rng, audience = random.Random(seed), "gm" if mode == "gm" else "table"
    box = Sandbox(variant=variant, lang=lang, mode=mode, seed=str(seed), audience=audience)
    box(*OPENING)
    state, moves = box.state, 0
    while moves < SITTING:
        own = state.pending.lines if state.pending else [write(move) for move in GAME.moves(state)]
        hinted = own and rng.random() < (0.7 if state.pending else 0.3)
        line = rng.choice(own) if hinted else any_line(rng, state)
        try:
            t = attempt(state, line, audience)
        except Refusal as refusal:
            assert refusal.message(lang)
            # A correction made during the offer may bar its reroll; `keep` is always left.
            assert not hinted or line.startswith("reroll"), f"{line}: {refusal}"
            continue
        state, moves = t.state, moves + 1
        played.add(GAME.grammar.parse(line).usage.name)
        check_invariants(state)
        assert not any(re.search(r"\bNone\b|Phrase|\w\.\w+\.\w+_", event.text) for event in t.events), line
        assert next_lines(GAME, state, audience) or not state.pcs, line
        if moves % 10 == 0 and any(each.name == CANARY and each.hidden for n in state.npcs for each in n.traits):
            assert CANARY not in f"{view(GAME, state, 'table')}{t.fields}{t.brief}{GAME.moves(state)}"
    return state, audience


def play_out(state, audience):
    """The first hint, again and again, brings whatever is under way to an end."""
    for _ in range(400):
        if not (lines := state.pending.lines if state.pending else [write(move) for move in GAME.moves(state)]):
            return
        state = attempt(state, lines[0], audience).state
    pytest.fail(f"No end to {lines[0]}")


@pytest.mark.parametrize(
    ("variant", "lang", "mode"),
    [("blockbuster", "en", "solo"), ("blockbuster", "fr", "gm"), ("raw", "fr", "solo"), ("raw", "en", "gm")],
)
def test_ten_thousand_legal_moves_break_nothing(variant, lang, mode):
    played = set()
    for number in range(MOVES // SITTING):
        play_out(*sitting(f"{variant}{mode}{number}", variant, lang, mode, played))
    assert len(played) >= 0.85 * len(COMMANDS), {each.usage.name for each in COMMANDS} - played
