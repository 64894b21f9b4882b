"""Every option of every command, sent from Ann's link. The cases come from the grammar, so new commands are covered.

Anna and the NPC may suffer from what Ann does, or be healed by it. What is theirs to spend or decide stays.
"""

import re
from itertools import product
from typing import get_args

import pytest

from oracle import Refusal, games
from oracle.api import rights
from oracle.api.rights import Player
from oracle.commands import SESSION_COMMANDS
from oracle.engine.command import Action
from oracle.engine.grammar import Grammar
from oracle.engine.params import slots
from oracle.engine.parsing import build
from oracle.engine.run import play
from oracle.engine.turn import Context
from tests import answers
from tests.support import Sandbox

ANN = Player("character", "Ann", remote=True)
PEOPLE = ["Ann", "Anna", "Thug"]

# For each game: a party with things to spend, the situations to try, and the words that an option may be given.
PARTIES = {
    "pool": [
        *(f"pc add {name} --speciality Boxing" for name in ("Ann", "Anna")),
        "npc add Thug --health 90",
        *("item add Ann Sword --damage 1 --die d8", "item add Ann Veil --kind effect --bonus 1"),
        *("item add Anna Torch --bonus 1 --die d8", "item add Anna Ward --kind effect --bonus 1 --die d8"),
        *("set Ann health 4", "set Anna health 4", "set Ann stress 2", "set Anna stress 2"),
    ],
    "conspirations": [
        *(f"pc add {name} --trait Boxing=3 --trait Medicine=3 --power Telepathy=2 --health 90" for name in PEOPLE[:2]),
        "npc add Thug --trait Boxing=3 --power Telepathy=2 --health 90",
        *("item add Ann Bow --weapon crossbow", "hurt Ann 3", "hurt Anna 3", "experience award Ann 9"),
    ],
    "segments": [
        *("pc add Ann --health 90 --stat RAP=18", "pc add Anna --health 90", "npc add Thug --health 90"),
        *(
            "item add Ann Sword --damage 1d8",
            "item add Ann Bow --damage 1d6 --range 30",
            "item add Anna Torch --damage 1d4",
        ),
    ],
}
SITUATIONS = {
    "pool": ["", "conflict start Thug", "case start", "chase start --against Thug", "journey start"],
    "conspirations": ["", "conflict start Thug --simultaneous", "case start", "chase start --against Thug"],
    "segments": ["", "conflict start Thug", "case start", "chase start --against Thug"],
}
WORDS = ["Boxing", "Telepathy", "Sword", "Bow", "Veil", "Torch", "Ward", "1", "2"]

# What another character may undergo. Any other field of theirs is for them, or the GM, to change.
SUFFERED = {
    "pool": {"health", "wounds", "stress", "sway", "afflictions", "had", "hindered"},
    "conspirations": {"health", "wounds", "lost", "before", "off_balance", "defended_with"},
    "segments": {"health", "conditions", "non_lethal", "held_by", "efforts"},
}


def values_for(slot):
    if slot.shape == "switch":
        return [True]
    words = PEOPLE if slot.param.names in ("pc", "npc", "anyone") else [*slot.choices[:3], *WORDS]
    if slot.shape == "dict":
        return [{word: "1"} for word in words[:2]]
    return [[word] for word in words] if slot.shape == "list" else words


def built(kind, values):
    try:
        return build(kind, values)
    except Refusal:
        return None


def commands_of(kind):
    """The command with each value of its required arguments; and, on top of those, each option with each value."""
    required = [slot for slot in slots(kind) if slot.required]
    fitting = [values_for(slot) if slot.param.names else slot.choices[:1] or ["1"] for slot in required]
    for given in product(*fitting):
        base = {slot.field: value for slot, value in zip(required, given, strict=True)}
        options = [{slot.field: value} for slot in slots(kind) if not slot.required for value in values_for(slot)]
        yield base, options


def others(document):
    """Every field of every record in the state that bears the name of Anna or of the NPC."""
    found = {}

    def visit(value, path):
        if isinstance(value, dict) and value.get("name") in PEOPLE[1:]:
            found.update({(path, value["name"], field): each for field, each in value.items()})
        elif isinstance(value, dict | list):
            for key, each in value.items() if isinstance(value, dict) else enumerate(value):
                visit(each, f"{path}.{key}" if isinstance(value, dict) else path)

    visit({key: each for key, each in document.items() if key not in ("story", "rules", "world")}, "")
    return found


def sent(game, document, command):
    """The state after Ann's link has sent the command, or the code of its refusal."""
    state = game.load(document)
    try:
        rights.check_command(ANN, command)
        rights.check_move(ANN, game, state, command)
        answers.check_fields(game.name, command, play(game, state, command, Context(ANN.viewer)).fields)
    except Refusal as refusal:
        return refusal.code
    return state.model_dump(mode="json")


@pytest.mark.parametrize(("system", "situation"), [(name, each) for name in PARTIES for each in SITUATIONS[name]])
def test_no_option_decides_or_spends_for_anyone_else(system, situation):
    box = Sandbox(system, "gm", mode="gm")
    box(*PARTIES[system], *filter(None, [situation]))
    game, document = box.game, box.state.model_dump(mode="json")
    before, faults, played = others(document), set(), 0
    for kind in game.grammar.commands():
        if not (issubclass(kind, Action) and rights.may_send(ANN, kind)):
            continue
        for base, options in commands_of(kind):
            plain = built(kind, base)
            if plain is None or (first := sent(game, document, plain)) in ("forbidden", "unknown_name"):
                continue
            for option in [{}, *options]:
                after = (command := built(kind, base | option)) and sent(game, document, command) if option else first
                if not isinstance(after, dict):
                    continue
                played += 1
                changed = {key[1:] for key, value in others(after).items() if before.get(key, value) != value}
                faults |= {(kind.usage.name, *option, *each) for each in changed if each[1] not in SUFFERED[system]}
    assert not faults, " ".join(map(str, sorted(faults)))
    assert played > 100


@pytest.mark.parametrize("system", PARTIES)
def test_an_option_described_as_someone_elses_says_whose_it_is(system):
    """Picking another's trait changes nothing in the state, so the test above cannot see it. The help text can."""
    circumstances = {"target_moving", "cover", "flat_footed", "touch", "flaw", "against", "stat"}
    undeclared = [
        (kind.usage.name, slot.field)
        for kind in games.load(system).grammar.commands()
        if rights.may_send(ANN, kind)
        for slot in slots(kind)
        if re.match(r"The (target|opponent|rival|defender)\b|Theirs?\b", slot.param.en)
        and not (slot.param.names in ("pc", "npc", "anyone") or slot.field in circumstances)
        and not rights.decides_for(kind, slot)
    ]
    assert undeclared == []


def test_every_game_is_tried():
    assert set(PARTIES) == set(get_args(games.SystemName))


@pytest.mark.parametrize("system", PARTIES)
def test_every_other_command_is_closed_or_only_reads(system):
    game = games.load(system)
    for kind in Grammar({**game.features, **SESSION_COMMANDS}, game.roll_options).commands():
        usage = kind.usage
        if rights.may_send(ANN, kind):
            assert rights.only_reads(kind) or issubclass(kind, Action), usage.name
            assert not (usage.local or usage.gm_only), usage.name
        assert rights.may_send(Player("table"), kind) <= rights.only_reads(kind), usage.name
        fields = {slot.field for slot in slots(kind)}
        assert {usage.acts, *(slot.param.decides_for for slot in slots(kind))} <= {None, *fields}, usage.name
