"""The guarantees of docs/architecture.md, under a player who types any words at any point of an adventure."""

import os
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from oracle import Refusal, Session
from oracle.api.rights import Player
from oracle.core.lines import quote
from tests.universes import UNIVERSES
from tests.world import free_lines
from tests.world.library import Library, stored

# ORACLE_RPG_TEST_SEEDS=50 makes a long hunt of it.
SEEDS = range(int(os.environ.get("ORACLE_RPG_TEST_SEEDS", 1)))
FORMATS = ("md", "html", "lonelog", "json")


def wander(play, rng, lang, moves, extra=()):
    """Yield each line with what was stored before it, and its Result or Refusal. One in four is a suggested move."""
    suggested, known = play("show").next, []
    for move in range(moves):
        if move % 5 == 0:
            world = play.state.world
            near = [*world.at(world.here), *world.find("kind:place", 3), *world.find("kind:thing", 4)]
            known = [*extra, *(each.name for each in near if each.shown_to("table"))]
        hinted = rng.random() < 0.25
        line = rng.choice(suggested[:2]) if hinted else free_lines.line(rng, lang, known)
        before = stored(play.campaign)
        try:
            answer = play(line)
        except Refusal as refusal:
            assert not hinted, f"{line} was suggested, then refused: {refusal}"
            answer = refusal
        except Exception as error:
            error.add_note(f"The line was: {line}")
            raise
        else:
            suggested = answer.next
            assert suggested, f"dead end after {line}"
        yield line, before, answer


@pytest.mark.parametrize("seed", SEEDS)
def test_any_words_get_an_answer_or_a_refusal(table, system, lang, seed):
    rng = random.Random(f"{system} {lang} {seed}")
    play = table("start", system=system, lang=lang, universe=rng.choice(UNIVERSES), seed=seed)
    for line, before, answer in wander(play, rng, lang, 100):
        if isinstance(answer, Refusal) or answer.turn is None:
            assert stored(play.campaign) == before, line
        else:
            assert answer.lines or answer.narration, line
    assert play.campaign.turn > 40 and play.state.story.scene.number > 2


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_redo_replay_forks_and_archives_keep_the_world(table, tmp_path, system, lang, seed):
    play = Library(table, system, lang, seed=seed, mode="gm" if lang == "fr" else "solo").table
    campaign, history = play.campaign, {}
    for line, before, answer in wander(play, random.Random(f"{system} {lang} {seed}"), lang, 40):
        if not isinstance(answer, Refusal) and answer.turn:
            after = history[answer.turn] = stored(campaign)
            play("undo")
            assert stored(campaign) == before, line
            play("redo")
            assert stored(campaign) == after, line
    final, shown = stored(campaign), play("world")["entities"]
    assert len(history) > 15 and len(shown) > 6
    play(f"export --secrets -o {quote(str(tmp_path / 'all.json'))}", f"backup {quote(str(tmp_path / 'copy.oracle'))}")

    with closing(sqlite3.connect(tmp_path / "copy.oracle")) as db, db:
        for cache in ("snapshot", "rows", "row_keys"):
            db.execute(f"DELETE FROM {cache}")
    with closing(Session(tmp_path / "copy.oracle")) as replayed:
        assert replayed.play("world")["entities"] == shown and replayed.campaign.journal.document == final[0]
    with closing(Session(tmp_path / "imported.oracle")) as imported:
        imported.play(f"import {quote(str(tmp_path / 'all.json'))}")
        assert stored(imported.campaign) == final
    middle = sorted(history)[len(history) // 2]
    play(f"campaign fork --turn {middle}")
    (forked, rows), (then, rows_then) = stored(play.session.campaign), history[middle]
    assert rows == rows_then and forked | {"setup": None} == then | {"setup": None}  # a fork has a name of its own


HIDDEN = [
    "list add people Xyloperson --at {library} --hidden --text Xylotext",
    "list add things Xylothing --at {library} --hidden",
    "list add things Xyloloot --at Nora --hidden",
    "list add things Xylotool --at Ada --hidden",
    "list add places Xyloplace --hidden",
    "list add threads Xylothread --hidden",
    "list add factions Xylofaction --hidden",
    "list add people Nora --secret Xylosecret",
    "world set Nora --fact Xylofact --secret",
    "world set {lamp} --fact Xylofact --secret",
    "world set {library} --fact Xylofact --secret",
    "list add things Coin --at Xyloperson",
    "list add people Otto --at Xyloplace",
    "clock add Xyloclock 2 --secret",
    "clock tick Xyloclock 2",
]


def all_that_the_table_sees(campaign):
    guest = Session(campaign, offline=True)
    guest.player = Player("character", "Ada")
    seen = []
    for line in ("world", "look", "look Nora", "look Ada", "look Coin", "list", "show", "recap", "log", "prompt"):
        with suppress(Refusal):
            seen.append(guest.play(line).json())
    return seen


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_hidden_reaches_the_players_a_prompt_or_an_export(table, model, system, lang, seed):
    gm = Library(table, system, lang, mode="gm", seed=seed)
    gm(*HIDDEN)
    play = gm.table
    for line, _, answer in wander(play, random.Random(f"{system} {lang} {seed}"), lang, 40, ["Nora", "Coin", "Otto"]):
        if not isinstance(answer, Refusal) and answer.turn:
            public = [each.text for each in answer.events if each.audience != "gm" and each.fact]
            assert "xylo" not in str([public, answer.fields, answer.brief]).lower(), line
    exports = [play(f"export --format {each}")["document"] for each in FORMATS]
    narrations = [prompt for prompt, body in zip(model.prompts, model.bodies, strict=True) if body.get("stream")]
    assert len(narrations) > 5 and "Xyloclock" in str(play("world").json())
    for seen in (*all_that_the_table_sees(play.campaign), *exports, *narrations):
        assert "xylo" not in str(seen).lower()


PRYING = {
    "en": "I look around; what am I carrying?; I examine Nora; I examine the lamp; I think about Nora; "
    "I look at myself; Who is here?; Where is Otto?; Who has the coin?; I take the coin; "
    "I ask Nora about the lamp; I go to Otto; I think",
    "fr": "je regarde autour de moi; qu'est-ce que j'ai sur moi ?; j'examine Nora; j'examine la lampe; "
    "je pense à Nora; Qui est là ?; Où est Otto ?; Qui a le coin ?; je prends le coin; "
    "je parle à Nora de la lampe; je rejoins Otto",
}


def test_a_solo_player_who_pries_is_told_nothing_hidden(game):
    game(*(each for each in HIDDEN if "--at Xylo" not in each), "list add people Otto", "list add things Coin")
    game("world reveal Xyloplace", "world set Otto --at Xyloplace", "world hide Xyloplace")
    game("world reveal Xyloperson", "world set Coin --at Xyloperson", "world hide Xyloperson")
    for line in [*(f"do {quote(each)} --yes" for each in PRYING[game.lang].split("; ")), "scene", "world", "look"]:
        result = game.table(line)
        assert "xylo" not in str([result.json(), result.brief]).lower(), line
