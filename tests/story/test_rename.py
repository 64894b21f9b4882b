"""After `rename`, a campaign plays on as if the character had always had the new name."""

import json

import pytest

from oracle.engine.command import Action, Usage
from oracle.engine.turn import Context
from oracle.journal import search
from tests.support import Sandbox, Table

GAMES = ["pool", "conspirations", "segments"]
NEW = "Zoé d'Arc"


def stored(play):
    """An entity keeps its id when it is renamed, so the world is compared without its ids."""
    state = play.state.model_dump(mode="json", exclude={"renamed", "joined", "decks", "world"})
    world = play.state.world
    entities = [(each.kind, each.name, each.sheet, each.status, each.words) for each in world.entities.values()]
    return json.dumps([state, entities, world.prose], ensure_ascii=False)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_an_adventure_reaches_its_ending_with_everyone_renamed_at_every_turn(system, lang):
    play = Sandbox(system, lang=lang, seed="3")
    play("start")
    for turn in range(300):
        if not play.state.story.quest:
            break
        cast = play.game.names(play.state, "anyone")
        old, new, moves = cast[turn % len(cast)], f"Nom{turn} d'Essai", len(play.next)
        play(f'rename "{old}" "{new}"')
        assert f'"{old}"' not in stored(play)
        assert new in play.game.names(play.state, "anyone")
        assert len(play.next) == moves
        play(play.next[0])
    assert play.state.story.adventure.status in ("won", "lost")


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("pool", ["pc add {}", "npc add Rex", "npc add Ally --rank ally", "conflict start Rex", "hold Ally Rex"]),
        ("pool", ["pc add Ann", "npc add {}", "npc add Ally --rank ally", "conflict start {}", "hold Ally {}"]),
        ("pool", ["pc add Ann", "npc add Rex", "npc add {} --rank ally", "conflict start Rex", "hold {} Rex"]),
        (
            "pool",
            ["pc add Ann", "item add Ann {} --kind companion", "npc add Rex", "conflict start Rex", "item use Ann {}"],
        ),
        ("pool", ["pc add {}", "set {} stress 2", "check {} FOR --difficulty 3 --dice 1,1"]),
        ("conspirations", ["pc add {} --secret Spy", "npc add Rex", "conflict start Rex --simultaneous"]),
        ("conspirations", ["pc add {}", "check {} untrained --dice 1,2"]),
        ("segments", ["pc add {}", "npc add Rex", "conflict start"]),
    ],
)
def test_renaming_gives_the_state_of_a_campaign_that_always_used_the_new_name(system, lines):
    renamed, always = Sandbox(system, "gm", mode="gm"), Sandbox(system, "gm", mode="gm")
    renamed(*(line.format("Bruno") for line in lines), f'rename Bruno "{NEW}"')
    always(*(line.format(f'"{NEW}"') for line in lines))
    assert "Bruno" not in stored(renamed)
    assert stored(renamed) == stored(always)


def test_other_things_that_share_the_name_keep_it():
    play = Sandbox("conspirations", "gm", mode="gm")
    play("pc add Ann --trait Doctor=3", "npc add Doctor", "npc add Doctor Ames", "item add Ann Doctor bag")
    play("note --pin Doctor owes Doctor Ames a Doctor bag.", "rename Doctor Hale")
    ann = play.state.person("Ann")
    assert (ann.traits[0].name, ann.items[0].name) == ("Doctor", "Doctor bag")
    assert [npc.name for npc in play.state.npcs] == ["Hale", "Doctor Ames"]
    assert play.state.story.pins[0].text == "Hale owes Doctor Ames a Doctor bag."


def test_a_name_that_is_also_a_keyword_of_the_rules():
    play = Sandbox("pool", "gm", mode="gm")
    play("npc add boss --rank boss", r"rename boss \1 {x}")
    assert (play.state.npcs[0].name, play.state.npcs[0].rank) == (r"\1 {x}", "boss")


def test_a_renamed_suspect_is_still_the_culprit():
    play = Sandbox("pool")
    play("pc add Ann", "case start")
    play(f'rename "{play.state.story.case.culprit}" "{NEW}"')
    assert play.state.story.case.culprit == NEW
    assert NEW in [each.name for each in play.state.story.case.suspects]


@pytest.mark.parametrize("system", GAMES)
def test_refusals_and_undo(tmp_path, system):
    table = Table(tmp_path / "a.oracle", system=system, lang="fr", mode="gm")
    table("pc add Ann", "npc add Rex")
    assert table.refused("rename Ann rex").code == "name_taken"
    assert table.refused("rename Ann Ann").code == "same_name"
    assert table.refused("rename Nobody Ann").code == "unknown_name"
    before = table.state
    assert table("renommer ann ANN").fields == {"name": "ANN", "former_name": "Ann"}
    table("undo")
    assert table.state == before


def test_the_dark_secret_follows_its_owner(tmp_path):
    table = Table(tmp_path / "a.oracle", system="conspirations", mode="gm")
    table("pc add Ann --secret Spy", "rename Ann Eve", "pc add Ann")
    assert "Spy" in str(table.campaign.view("character:Eve"))
    assert "Spy" not in str(table.campaign.view("character:Ann"))


class Whisper(Action):
    usage = Usage("whisper", "chuchoter", "", "")
    to: str
    text: str

    def run(self, t):
        t.whisper(self.to, "core.verbatim", text=self.text)


def test_earlier_whispers_follow_the_character_and_not_the_name(tmp_path):
    table = Table(tmp_path / "a.oracle", mode="gm")
    journal = table.campaign.journal

    def whisper(to, text):
        table.campaign.run(Whisper(to=to, text=text), Context("gm"))

    def heard(name):
        viewer = f"character:{name}"
        read = [journal.passage(record, viewer).text for record in journal.standing()]
        found = [passage.text for passage in search.find(journal, "psst", viewer, 10)]
        assert [text for text in read if "psst" in text] == found
        return found

    table("pc add Ann", "pc add Bob")
    whisper("Ann", "psst 1")
    whisper("Bob", "psst 2")
    table("rename Ann Eve", "rename Bob Ann")
    whisper("Ann", "psst 3")
    table("pc add Bob")
    assert (heard("Eve"), heard("Ann"), heard("Bob")) == (["psst 1"], ["psst 2", "psst 3"], [])
    table("undo", "undo", "undo")
    assert (heard("Eve"), heard("Bob")) == (["psst 1"], ["psst 2"])
