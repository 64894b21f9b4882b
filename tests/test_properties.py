"""The guarantees of docs/architecture.md, under a seeded player who types any command of any game."""

import json
import random
import sqlite3

import pytest

from oracle import Campaign, Refusal
from oracle.core.lines import quote
from oracle.engine import run
from oracle.engine.command import Action, Query
from oracle.engine.params import slots
from oracle.engine.turn import Context

GAMES = ["pool", "conspirations", "segments"]
WORDS = [
    "l'indic",
    "Cœur {noir}",
    "[/fin]",
    "<b>",
    "1d6",
    "d8",
    "stress",
    "health",
    "DEX",
    "B2",
    "0",
    "1",
    "2",
    "3",
    "-1",
]


def random_line(rng, play):
    game, state = play.campaign.system, play.state
    command = rng.choice([each for each in game.grammar.commands() if issubclass(each, Action | Query)])
    words = [command.usage.name]
    for slot in slots(command):
        if slot.required or rng.random() < (0.5 if slot.positional else 0.08):
            known = game.names(state, slot.param.names) if slot.param.names else slot.choices
            value = rng.choice(known or WORDS)
            value += f"={rng.randint(1, 4)}" if slot.shape == "dict" else ""
            words += [] if slot.positional else [slot.flag]
            words += [] if slot.shape == "switch" else [quote(value)]
    return " ".join(words)


def wander(play, seed, moves):
    """Yield each line with the document before it, and its Result or Refusal. Half the lines are suggested."""
    rng, suggested = random.Random(seed), ["start"]
    for _ in range(moves):
        hinted = rng.random() < 0.5
        line = rng.choice(suggested) if hinted else random_line(rng, play)
        before = play.campaign.journal.document
        try:
            answer = play(line)
            suggested = answer.next
            assert suggested, f"dead end after {line}"
        except Refusal as refusal:
            assert not hinted, f"{line} was suggested, then refused: {refusal}"
            answer = refusal
        yield line, before, answer


@pytest.mark.parametrize(
    ("seed", "mode", "lang"), [(1, "solo", "fr"), (2, "gm", "en"), (3, "solo", "en"), (4, "gm", "fr")]
)
@pytest.mark.parametrize("system", GAMES)
def test_refusals_change_nothing_undo_restores_and_replay_agrees(table, system, seed, mode, lang):
    play = table(system=system, seed=seed, mode=mode, lang=lang)
    journal, grammar, head = play.campaign.journal, play.session.grammar, 0
    for line, before, answer in wander(play, seed, 250):
        if isinstance(answer, Refusal):
            assert (journal.document, journal.head) == (before, head), line
            assert answer.message()
            continue
        assert play("peek")["campaign"]["system"] == system
        for move in answer.next:
            assert grammar.parse(grammar.translate(move, "fr")) == grammar.parse(move)
        if journal.head > head:
            after = journal.document
            play("undo")
            assert journal.document == before, line
            play("redo")
            assert journal.document == after, line
        head = journal.head
    assert head > 200
    with sqlite3.connect(play.campaign.path) as db:
        db.execute("DELETE FROM snapshot")
    with Campaign.open(play.campaign.path) as replayed:
        assert json.dumps(replayed.journal.document) == json.dumps(journal.document)


SECRETS = {
    "pool": ["npc add Rival", "chase start --against Rival --step close --step CANARY1 --step CANARY2"],
    "conspirations": ["pc add Ada --trait Spy=3 --secret CANARY1", "pc add Bo", "npc add Rival --secret CANARY2"],
    "segments": [],
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", GAMES)
def test_no_canary_reaches_a_solo_player(table, system, seed):
    play = table(system=system, seed=f"CANARY-seed-{seed}")
    hidden = ["note --secret CANARY3", "note --secret --pin CANARY4", "case start A ghost --truth CANARY5"]
    shown = [play(line) for line in ["start", *SECRETS[system], *hidden]]
    rng = random.Random(seed)
    for _ in range(12):
        shown.append(play(rng.choice(["ask Is it dark?", "complication", "clue", "roll 2d6", "note hello"])))
    looks = ["show", "recap", "log", "search CANARY3", "undo", "redo"]
    shown += [play(line) for line in looks + [f"export --format {each}" for each in ("md", "html", "lonelog", "json")]]
    for result in shown:
        assert "CANARY" not in json.dumps(result.json()).replace("“CANARY3”", "").replace("\\u201cCANARY3", "")
        assert "CANARY" not in repr(result.brief)
    assert all(f"CANARY{n}" in json.dumps(play("peek").json()) for n in (4, 5))


@pytest.mark.parametrize("system", GAMES)
def test_every_suggested_move_can_be_rehearsed_for_its_odds(table, system):
    play, moves = table(system=system, seed=5), ["start"]
    for _ in range(40):
        moves = play(moves[0]).next
        game = play.campaign.system
        for odds in filter(None, (game.chances(play.state, game.grammar.parse(move)) for move in moves)):
            assert sum(odds.values()) == pytest.approx(1, abs=0.01)
    assert play.campaign.turn == 40


@pytest.mark.parametrize("system", GAMES)
def test_a_right_accusation_plays_in_a_simulation_too(table, system):
    play = table("pc add Ada", "case start", system=system)
    game, state = play.campaign.system, play.state
    accuse = game.grammar.parse(["case", "accuse", play("peek")["case"]["culprit"]])
    assert run.play(game, state, accuse, Context(quiet=True)).fields["correct"] is True
