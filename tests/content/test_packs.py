"""A user's pack plays like a bundled one, and a faulty one is refused with its file, its field and the fix."""

import re
import shutil

import pytest

from oracle import Campaign, Refusal, Session, bundled, folders
from oracle.commands.campaigns import New
from oracle.content import checking, packs, universe
from oracle.core.text import LANGS
from oracle.engine.params import slots
from oracle.engine.state import Setup
from tests.story.players import GAMES, first, play_out
from tests.support import EXAMPLES, ROOT, Sandbox
from tests.universes import UNIVERSES


def install(name="lighthouse", source=EXAMPLES / "packs/lighthouse"):
    folder = shutil.copytree(source, folders.data_dir() / "packs" / name)
    edit(folder / "pack.toml", f'id = "{source.name}"', f'id = "{name}"')
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def refusal(tmp_path, name="lighthouse", **options):
    with pytest.raises(Refusal) as caught:
        Campaign.create(tmp_path / "new.oracle", universe=name, **options)
    assert not (tmp_path / "new.oracle").exists()
    assert caught.value.message("en") != caught.value.message("fr")
    return caught.value


def test_the_bundled_packs_keep_their_released_order_and_defaults():
    assert tuple(packs.ids()) == UNIVERSES
    defaults = {game: packs.default_for(game, "fr") for game in GAMES}
    assert defaults == {"pool": "action", "conspirations": "noir", "segments": "heroic-fantasy"}
    assert Setup.model_validate({"seed": "1"}).universe == "action"
    assert (packs.load("western").period, packs.load("western").magic) == ("steam", False)


@pytest.mark.parametrize("name", UNIVERSES)
def test_a_bundled_pack_passes_the_check_that_a_users_pack_gets(name):
    for lang in LANGS:
        checking.check(packs.load(name), lang, GAMES)


def test_no_code_names_a_universe():
    # "action" is also a kind of line, and "horror" a degree of shock: they count only beside the word "universe".
    plain = "|".join(name for name in UNIVERSES if name not in ("action", "horror"))
    named = re.compile(
        rf"""["'`/=](?:{plain})["'`/\]]|^\s*(?:{plain}):|(?i:universe|looks).*["'.](?:action|horror)\b"""
    )
    code = [path for path in (ROOT / "oracle").rglob("*") if path.suffix in (".py", ".js", ".css", ".html")]
    lines = [(path.name, line) for path in code for line in path.read_text("utf-8").splitlines()]
    assert named.search('universe: str = "action"') and named.search("  noir: [212],")
    assert [(file, line) for file, line in lines if named.search(line)] == []


@pytest.mark.parametrize("system", GAMES)
def test_the_smallest_pack_plays_whole_adventures(system):
    install()
    box = Sandbox(system, universe="lighthouse")
    assert "Tamsin Carne" in box("start").events[0].text
    play_out(box, first, endings=2)
    assert box.state.world[box.state.story.legacy.past[0].cast["villain"]].name == "Captain Vane"


def test_a_users_pack_is_offered_wherever_universes_are(tmp_path):
    install()
    [flag] = [slot for slot in slots(New) if slot.field == "universe"]
    assert flag.choices == (*UNIVERSES, "lighthouse")
    assert New.model_json_schema()["properties"]["universe"]["anyOf"][0]["enum"] == [*UNIVERSES, "lighthouse"]
    assert "lighthouse" in "\n".join(Session().play("help new").lines)
    assert Session().play("new --universe Lighthouse")["campaign"]["name"] == "The Lighthouse Coast"
    assert "Fog rolls in" in "\n".join(Session().play("complication -n 3").lines)


@pytest.mark.parametrize("name", ["atlantis", "generic", "../universes/noir", "noir/", "."])
def test_an_unknown_universe_keeps_its_released_codes(tmp_path, name):
    install()
    assert refusal(tmp_path, name).code == "unknown_name"
    with pytest.raises(Refusal, match="kids, lighthouse") as caught:
        Session().play(f"clue --universe {name}")
    assert caught.value.code == "bad_argument"


def test_a_users_pack_comes_before_a_bundled_one_and_may_be_a_default():
    edit(install("noir") / "pack.toml", "magic = false", "magic = true\ngames.segments.default = true")
    assert packs.load("noir").magic and universe.load("noir", "en").hero.name == "Tamsin Carne"
    assert (packs.default_for("segments", "en"), packs.default_for("segments", "fr")) == ("noir", "heroic-fantasy")


def test_an_edit_is_seen_without_restarting_and_a_removed_pack_is_reported(table):
    folder = install()
    game = table(universe="lighthouse")
    edit(folder / "en/world.toml", "Tamsin Carne", "Tamsin\\u001b\\u00a0Carnegie")
    assert "Tamsin Carnegie" in game("start").lines[0]
    shutil.rmtree(folder)
    assert str(folder.parent) in game.refused("complication").message()
    assert game("recap").lines


def test_a_faulty_pack_hides_no_other(tmp_path):
    (install() / "pack.toml").unlink()
    assert "pack.toml" in refusal(tmp_path).message()
    assert tuple(pack.id for pack in packs.available()) == UNIVERSES
    assert Session().play("new")["campaign"]["universe"] == "action"


def test_a_language_that_the_pack_lacks_is_refused(tmp_path):
    install()
    assert "--lang en" in refusal(tmp_path, lang="fr").message()


WORLD, MISHAPS, PLOTS = "en/world.toml", "en/complications.toml", "en/adventures.toml"
FAULTS = [
    ("pack.toml", '"modern"', '"jazz"', "field period: .*archaic, steam, modern, digital, future"),
    ("pack.toml", "magic = false", "", "field magic: it is missing"),
    ("pack.toml", 'id = "mine"', 'id = "noir"', "field id: .*same name"),
    ("pack.toml", "games.conspirations", "games.conspiration", "field games: .*“conspirations”"),
    ("pack.toml", "conspirations]", 'segments]\nmaps = ["../x"]', r"field games.segments.maps: .*yard"),
    (WORLD, 'gender = "f" }', 'gender = "x" }', r"field names\[1\].gender: .*f, m"),
    (WORLD, "Lorna Kessler", "Vera Malone", r"field names\[2\].name: .*twice"),
    (WORLD, "Lorna Kessler", "x" * 121, r"field names\[2\].name: .*120 characters"),
    (WORLD, "Lorna Kessler", " ", r"field names\[2\].name: it is empty"),
    (WORLD, "twists = [", "twist = [", "field twist: .*“twists”"),
    (WORLD, "Forty rooms", "{npc} rooms", r"field places\[2\].text: \{npc\} cannot be filled"),
    (WORLD, 'rank = "minion"', 'rank = "minion', "not valid TOML.*line"),
    (WORLD, "flaws = [", "flaws = [" + '"a",' * 1000, "field flaws: .*1000 at most"),
    (WORLD, "flaws = [", "flaws = [" + "[" * 9 + "]" * 9 + ",", "8 levels"),
    (WORLD, "flaws = [", "flaws = " + "[" * 5000, "20"),
    (WORLD, "flaws = [", "#" + "x" * 1_000_000 + "\nflaws = [", "1 MB"),
    (MISHAPS, "{npc}", "{friend}", r"field entries\[6\].text: .*\{npc\}, \{place\} or \{foe\}"),
    (MISHAPS, "{npc}", "{npc:+}", r"field entries\[6\].text: .*not a known slot"),
    (MISHAPS, '"blood"', '"blod"', r"field entries\[2\].tags: .*“blood”"),
    (PLOTS, 'villain = "', 'villain = "Mr ', r"field adventures\[1\].villain: .*Commissioner Thorne, Augusta Crane"),
    (PLOTS, 'mystery = "', 'mystery = "x', r"field adventures\[1\].mystery: .*newsroom"),
    ("en/mysteries.toml", "traits = [", 'traits = ["a", ', r"field frames\[1\].axes\[1\].traits: .*2 at most"),
]


@pytest.mark.parametrize(("file", "old", "new", "expected"), FAULTS, ids=[each[3] for each in FAULTS])
def test_a_fault_is_refused_with_its_file_field_and_fix(tmp_path, file, old, new, expected):
    path = install("mine", bundled.RULES / "universes/noir") / file
    edit(path, old, new)
    message = refusal(tmp_path, "mine").message()
    assert str(path) in message and re.search(expected, message), message


def test_a_misnamed_file_is_not_taken_for_a_missing_one(tmp_path):
    folder = install()
    (folder / MISHAPS).rename(folder / "en/complications.toml.txt")
    assert refusal(tmp_path).code == "stray_pack_file"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_saved_on_windows_reads_the_same(encoding):
    file = install() / WORLD
    file.write_bytes(file.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert universe.load("lighthouse", "en").names[1].name == "Zoë Trevail"


def test_a_draw_validates_only_the_deck_that_it_needs():
    edit(install() / WORLD, 'rank = "boss"', 'rank = "king"')
    assert len(Session().play("obstacle --universe lighthouse -n 1 --seed 1")["options"]) == 1
    with pytest.raises(Refusal, match=r"adversaries\[2\].rank"):
        Session().play("invent adventure --universe lighthouse")


def test_a_users_briefing_is_played_and_a_faulty_one_is_refused(tmp_path):
    briefing = install("mine", bundled.RULES / "universes/noir") / "en/briefings/newsroom.toml"
    edit(briefing, "a small brass one", "a tiny jade one")
    with Campaign.create(tmp_path / "c.oracle", universe="mine", lang="en", seed=101) as campaign:
        session = Session(campaign, offline=True)
        session.play("start")
        assert "a tiny jade one" in session.play('do "I examine the keys" --yes').narration.text
    edit(briefing, 'by = "patron"', "by = 3")
    message = refusal(tmp_path, "mine", lang="en").message("en")
    assert "newsroom.toml" in message
    assert "lore" in message
