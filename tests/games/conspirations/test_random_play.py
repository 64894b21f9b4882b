"""A seeded player who types every command of the game, well or badly, and follows hints."""

import random
import re
from collections import Counter

from oracle import Refusal
from oracle.core.lines import quote
from oracle.engine.command import Action, Query
from oracle.engine.params import slots
from oracle.games.conspirations.game import GAME
from tests.support import LongSandbox

COMMANDS = [each for each in GAME.grammar.commands() if issubclass(each, Action | Query) and not each.usage.local]
OWN = {each.usage.name for each in COMMANDS if each.__module__.startswith("oracle.games")}
SWITCHES = [name for name, value in GAME.figures(None).items() if isinstance(value, bool)]
PEOPLE = ["Ana", "Idris", "Anselme", "Lune", "Bob", "les tueurs"]
WORDS = ["Boxe", "Tir", "Agilité", "Médecine", "Télépathie", "couteau", "pistolet", "vest", "plate", "Léa"]


def value(rng, slot, command, state):
    if slot.choices and rng.random() < 0.9:
        return rng.choice(slot.choices)
    if slot.shape == "dict":
        return f"{rng.choice(WORDS)}={rng.randint(1, 5)}"
    if command.usage.name == "npc reveal":
        return rng.choice(PEOPLE if slot.field == "npc" else ["motivation", *WORDS[3:5]])
    if slot.field == "figure":
        return rng.choice(SWITCHES)
    if slot.field == "value":
        return rng.choice(["on", "off"] if command.usage.name == "house" else ["0", "5", "12", "-30"])
    if slot.field == "dice":
        return ",".join(str(rng.randint(1, 6)) for _ in range(rng.randint(2, 5)))
    if re.search(r"\b(int|float)\b", str(command.model_fields[slot.field].annotation)):
        return rng.choice([0, 1, 1, 1, 2, 2, 3, 8, 25])
    if slot.param.names in ("pc", "npc", "anyone"):
        return rng.choice(GAME.names(state, slot.param.names) or PEOPLE)
    return rng.choice(PEOPLE if command.usage.name.split()[0] in ("pc", "npc", "create") else WORDS)


def typed(rng, command, state):
    lang = state.setup.lang
    words = [command.usage.alias if lang == "fr" else command.usage.name]
    for slot in slots(command):
        if slot.required or rng.random() < (0.7 if slot.positional or slot.shape == "dict" else 0.05):
            words += [] if slot.positional else [slot.label(lang)]
            count = (
                0 if slot.shape == "switch" else rng.randint(1, 2) if slot.positional and slot.shape == "list" else 1
            )
            words += [quote(value(rng, slot, command, state)) for _ in range(count)]
    return " ".join(words)


def fitting(rng, state, played):
    """Often a command of what is under way, or one that has not yet been accepted."""
    busy = ("fights", "attack") if state.fight else ("creation",) if state.draft else ()
    topical = [each for each in COMMANDS if each.__module__.endswith(busy)]
    unplayed = [each for each in COMMANDS if each.usage.name in OWN and each.usage.name not in played]
    return rng.choice(rng.choice([topical, unplayed, COMMANDS]) or COMMANDS)


def revive(play):
    """Or else most of the walk would be spent unconscious."""
    for each in play.state.people:
        name = quote(each.name)
        play(f"set {name} health {each.max_health}", f"set {name} psyche {each.max_psyche}", f"hurt {name} 1")


def wander(mode, lang, moves):
    rng, played = random.Random(f"{mode} {lang}"), Counter()
    play = LongSandbox("conspirations", "gm" if mode == "gm" else "table", mode=mode, lang=lang, universe="noir")
    play(
        "pc ready Anselme",
        "pc ready Lune",
        "npc add Bob --trait Boxe=3 --motivation Argent",
        "house gestalt on",
        "contact add Lune Léa",
    )
    while played.total() < moves:
        state, hints = play.state, play.next
        assert hints
        hinted = rng.random() < (0.9 if state.pending else 0.3)
        line = rng.choice(hints) if hinted else typed(rng, fitting(rng, state, played), state)
        if line in ("create cancel", "création abandonner") and "create skip" not in played:
            continue
        try:
            play(line)
        except Refusal as refusal:
            assert not hinted, f"{line}: {refusal}"
            assert refusal.message(lang)
            continue
        played[type(GAME.grammar.parse(line)).usage.name] += 1
        for each in play.state.people:
            assert 0 <= each.psyche <= each.max_psyche
            assert sum(wound.points for wound in each.wounds) <= each.max_health - each.health
        if played.total() % 100 == 0 and not (play.state.pending or play.state.fight):
            revive(play)
    return played


def test_five_thousand_moves_meet_no_crash_and_no_dead_end():
    assert OWN - set(wander("solo", "fr", 2500) + wander("gm", "en", 2500)) == set()
