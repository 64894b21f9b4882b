import tomllib

import pytest

from oracle import Refusal, bundled
from oracle.core import toml

HOSTILE = [
    "a." * 30000 + "a=1",
    "[" + '"a" . ' * 30000 + "a]",
    "x = {" + "'a'." * 21 + "a=1}",
    "x = " + "[" * 21 + "]" * 21,
    "x = " + "{a=" * 5000,
    "x = 0x" + "f" * 5000,
    'x = """a\\"""""\n' + "a." * 21 + "a=1",
    "x = '''a\\'''''\n" + "a." * 21 + "a=1",
]


@pytest.mark.parametrize("source", HOSTILE, ids=range(len(HOSTILE)))
def test_hostile_toml_is_refused_before_the_parser_sees_it(source, monkeypatch):
    monkeypatch.delattr(toml, "tomllib")
    with pytest.raises(Refusal, match=f"a.toml cannot be read: line {source.count(chr(10)) + 2} "):
        toml.loads(f"name = 'Ann'\n{source}", "a.toml")


def test_dots_and_brackets_in_strings_comments_and_numbers_do_not_count():
    noise = "a.[{" * 500
    source = f"""a = "\\"{noise}" # {noise}\nb = '{noise}'\nc = '''\n''{noise}'''\nd = \"""\n""{noise}\"""
e = [{"1.5, " * 99}]\n{"f." * 19}f = {"[" * 20}{"]" * 20}"""
    assert toml.loads(source, "a.toml") == tomllib.loads(source)


def test_our_own_largest_files_are_within_the_limits():
    for path in sorted(bundled.RULES.rglob("*.toml"), key=lambda path: path.stat().st_size)[-5:]:
        assert toml.loads(path.read_text(encoding="utf-8"), path.name)


def test_a_hostile_sheet_is_refused(table, tmp_path):
    (tmp_path / "sheet.toml").write_text(HOSTILE[0])
    assert "more than 20 levels" in str(table().refused(f"sheet import {tmp_path}/sheet.toml"))
