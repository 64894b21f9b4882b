import pytest

from oracle import folders


def test_one_variable_holds_everything(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACLE_RPG_DIR", str(tmp_path))
    assert folders.config_dir() == folders.data_dir() == tmp_path
    assert folders.campaigns_dir() == tmp_path / "campaigns"
    assert folders.tables_dir() == tmp_path / "tables"


def test_the_default_is_the_platforms(monkeypatch):
    monkeypatch.delenv("ORACLE_RPG_DIR", raising=False)
    assert folders.config_dir().name == folders.data_dir().name == "oracle-rpg"


def test_a_write_creates_the_folder_and_sets_the_mode(tmp_path):
    path = tmp_path / "new" / "file"
    folders.write_atomically(path, "été", 0o600)
    assert path.read_bytes() == "été".encode()
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(UnicodeEncodeError):
        folders.write_atomically(path, "\ud800")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("file", "old")]
