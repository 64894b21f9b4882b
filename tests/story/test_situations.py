"""Every situation is well formed, and every one of its ways can be played."""

from collections import Counter
from typing import get_args

import pytest

from oracle.content import situations
from oracle.content.premise import Premise
from oracle.content.situation import Beat, Situation
from oracle.core.text import LANGS
from oracle.engine.turn import Context, Turn
from oracle.story.adventure import showdown
from oracle.story.director import casting, scenes
from tests.story.players import GAMES, quickly
from tests.story.situations import FILES, problems, rows_of
from tests.story.test_director import begun, pass_over

FIND = situations.find
ROWS = [(id_, row) for file in FILES for id_, row in rows_of(file).items()]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_file_of_situations_is_well_formed(file):
    assert {id_: found for id_, row in rows_of(file).items() if (found := problems(row))} == {}


def staged(id_, row, game, lang):
    """A directed adventure in this situation, whatever its conditions, with somebody in each of its roles."""
    box = begun(game, Premise(), lang=lang, seed=id_)
    pass_over(box)
    t = Turn(box.game, box.state, Context("table"))
    situation, cast = Situation.model_validate(row), dict(box.state.story.quest.direction.cast)
    for role in ("first", "second", *(role for role, how in situation.cast.items() if how[0] == "known")):
        cast[role] = casting.stranger(t).id
    for role in ("stake", "first", "second"):
        if any(each.role == role and each.tags == ["place"] and each.wanted for each in situation.when):
            cast[role] = cast["home"]
    if situation.beat == "aftermath":
        box.state.story.quest.how = "victory"
    scenes.stage(t, id_, situation, cast)
    if situation.beat == "finale":
        showdown.begin(t, box.state.story.quest)
    return box, t


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_every_way_of_a_file_can_be_played_to_its_end(file, monkeypatch):
    rows = rows_of(file)
    monkeypatch.setattr(
        situations, "find", lambda _, id_: Situation.model_validate(rows[id_]) if id_ in rows else FIND("noir", id_)
    )
    for at, (id_, row) in enumerate(rows.items()):
        box, opening = staged(id_, row, GAMES[at % 3], LANGS[at % 2])
        opened, turns = box.state, [opening]
        for move in box.next:
            box.state = opened
            turns.append(box(move))
            while box.game.busy(box.state) or box.state.pending or box.state.story.open_case:
                turns.append(quickly(box, box.next[0]))
            quest = box.state.story.quest
            assert not quest or quest.how or quest.part == "showdown" or quest.direction.scene.outcome, (id_, move)
        assert not [turn for turn in turns if "{" in turn.brief.prose + "".join(each.text for each in turn.events)], id_


def test_no_two_situations_share_an_id():
    assert [id_ for id_, count in Counter(id_ for id_, _ in ROWS).items() if count > 1] == []


def test_every_beat_has_situations():
    assert {row["beat"] for _, row in ROWS} == {*get_args(Beat)} - {"thread"}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda row: row["en"].update(opens="{nobody} waits."), "{nobody}"),
        (lambda row: row["fr"].update(opens="La maison de {villain}."), "de {villain}"),
        (lambda row: row["fr"]["things"].pop("crate"), "fr.things.crate"),
        (lambda row: row["ways"][0].update(do="lose nobody"), "nobody"),
        (lambda row: row["ways"][0].update(do="scar"), "do.scar"),
        (lambda row: row["ways"][0]["en"].pop("failed"), "en.failed"),
    ],
)
def test_a_faulty_situation_is_caught(change, problem):
    row = next(rows["the_inventory"] for file in FILES if "the_inventory" in (rows := rows_of(file)))
    change(row)
    assert problem in " ".join(problems(row))
