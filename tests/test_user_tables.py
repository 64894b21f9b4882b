import pytest

from oracle.content import user_tables
from oracle.core.errors import Refusal
from oracle.notation.tables import Row, Table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACLE_RPG_DIR", str(tmp_path))
    return tmp_path / "tables"


def table(name, text):
    return Table(name, "1d1", (Row(1, 1, text),), "Zine", "CC0")


def test_names_match_whatever_their_case_and_accents():
    user_tables.add([table("Dégâts de feu", "a")])
    assert user_tables.get("DEGATS DE FEU") == user_tables.get("feu") == table("Dégâts de feu", "a")


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c:*?", "竜", "x" * 300])
def test_any_name_stays_in_the_folder(name, folder):
    user_tables.add([table(name, "a")])
    assert [path.parent for path in folder.parent.rglob("*.json")] == [folder]
    assert user_tables.get(name).name == name


def test_a_different_table_is_never_overwritten():
    user_tables.add([table("A", "[[B]]"), table("B", "old")])
    for _ in range(2):
        user_tables.add([table("A", "[[B]]"), table("B", "new")])
        assert user_tables.listing()[0] == [
            table("A", "[[B]]"),
            table("A (2)", "[[B (2)]]"),
            table("B", "old"),
            table("B (2)", "new"),
        ]
    assert user_tables.add([table("B", "newer")]) == [table("B (3)", "newer")]
    user_tables.add([table("B", "newest")], replace=True)
    assert user_tables.get("B") == table("B", "newest")


def test_removal_takes_the_whole_name():
    user_tables.add([table("Old roads", "a")])
    with pytest.raises(Refusal, match="whole name"):
        user_tables.remove("roads")
    assert user_tables.remove("old roads") == "Old roads"
    assert user_tables.listing() == ([], [])


@pytest.mark.parametrize(("content", "code"), [("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer")])
def test_an_unreadable_file_is_named_and_kept(content, code, folder):
    user_tables.add([table("A", "a")])
    [path] = folder.iterdir()
    path.write_text(content)
    assert user_tables.add([table("A", "a")])[0].name == "A (2)"
    assert [warning.key for warning in user_tables.listing()[1]] == [f"tables.{code}_table"]
    assert path.read_text() == content


def test_an_unwritable_folder_is_a_refusal(folder):
    folder.write_text("in the way")
    with pytest.raises(Refusal, match="cannot be written"):
        user_tables.add([table("A", "a")])
