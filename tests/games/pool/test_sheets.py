import pytest

from tests.support import EXAMPLES

CAST = [
    "pc add Aénor --stat STR=4 --speciality Pistage --concept rôdeuse",
    "item add Aénor Humanité --kind corruption --die d8 --max d10",
    "item add Aénor ourse --forced --damage 3 --die d6 --corrupts Humanité --price horror",
    "item add Aénor masque --kind veil --protection 0 --bonus 0 --die empty --max d6",
    "affliction add Aénor venin --step fièvre --step délire --step coma --difficulty 2",
    "affliction advance Aénor",
    "hurt Aénor 7",
    "wound Aénor cicatrice --lasting --hampers CHA",
    "npc add Reine --phases 3 --threat 3 --giant --charms --damage 0",
    "npc trait Reine Orgueil --when charm --hidden",
    "calamity add Siège --battle --wants donjon --takes cour --objective phare",
    "calamity manifestation Siège volée --shock shock",
]


@pytest.mark.parametrize("name", ["Aénor", "Reine", "Siège"])
def test_a_sheet_comes_back_as_it_left(table, tmp_path, name):
    first, second, file = table(*CAST, mode="gm"), table(mode="gm"), tmp_path / "sheet.toml"
    file.write_text(first(f"sheet export {name}")["document"], encoding="utf-8")
    second(f'sheet import "{file}"')
    assert second(f"show {name}").fields == first(f"show {name}").fields


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ('name = "A"\n[stats]\nDEX = "high"', "stats.DEX"),
        ('name = "A"\n[[items]]\nname = "lamp"\ndie = "d7"', "items.1.die"),
        ('name = "A"\nrank = "king"', "rank"),
        ('name = "A"\nthreat = 4', "threat"),
        ('name = "A"\nhelth = 4', "helth"),
        ('name = "A"\nstress = 9', "stress"),
    ],
)
def test_a_wrong_sheet_gets_its_field_named(table, tmp_path, sheet, named):
    (tmp_path / "sheet.toml").write_text(sheet)
    assert named in str(table().refused(f'sheet import "{tmp_path / "sheet.toml"}"'))


def test_the_example_sheet(table):
    game = table(f'sheet import "{EXAMPLES / "pool-sheet.toml"}"')
    assert game("check Aénor PER --speciality Tracking --use Brume")["pool"] == 7


def test_a_players_sheet_keeps_an_affliction_and_hides_its_course(table, tmp_path):
    first = table("pc add Ada", "affliction add Ada venom --step itch --step CANARY", "affliction advance Ada")
    second, file = table(), tmp_path / "sheet.toml"
    file.write_text(first("sheet export Ada")["document"], encoding="utf-8")
    assert "CANARY" not in file.read_text(encoding="utf-8")
    second(f'sheet import "{file}"')
    assert second("show Ada")["afflictions"] == [{"name": "venom", "steps": ["itch"]}]
    assert second("affliction advance Ada", "show Ada")["health"] < 7
