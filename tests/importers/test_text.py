import json
import random
from pathlib import Path

import pytest

from oracle.content.importers import MAX_BYTES, read
from oracle.core.errors import Refusal

FILES = Path(__file__).parent / "files"
EXPECTED = [tuple(row.values()) for row in json.loads((FILES / "expected.json").read_bytes())]
SOUND = sorted(path.name for path in FILES.glob("[a-z]*") if not path.name.startswith("refused"))


def rows(table):
    return [row[:3] for row in table.rows]


def brief(table):
    return f"{table.dice}: " + "; ".join(f"{row.min}-{row.max} {row.text}" for row in table.rows)


def kinds(imported):
    return [warning.key.rpartition(".")[2] for warning in imported.warnings]


@pytest.mark.parametrize("name", SOUND)
def test_every_form_gives_the_same_table(name):
    [table], warnings = read((FILES / name).read_bytes(), name)
    assert (table.dice, rows(table), warnings) == ("1d100", EXPECTED, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_encodings_separators_titles_and_blank_rows(encoding, separator, end):
    cells = [["Ennuis", ""], [], ["Min", "Max", "Texte"], ["", "", ""]]
    cells += [[str(low), str(high), f'"{text}"', ""] for low, high, text in EXPECTED]
    [table] = read(end.join(map(separator.join, cells)).encode(encoding)).tables
    assert (table.name, rows(table)) == ("Ennuis", EXPECTED)


@pytest.mark.parametrize(
    ("text", "table", "warnings"),
    [
        ("Rat\nWolf, grey\n3 bats\nOwl", "1d4: 1-1 Rat; 2-2 Wolf, grey; 3-3 3 bats; 4-4 Owl", []),
        ("Beasts:\n- Rat\n- Wolf", "1d2: 1-1 Rat; 2-2 Wolf", ["read_as_title"]),
        ('result\n"Rat, wet"\nWolf', "1d2: 1-1 Rat, wet; 2-2 Wolf", []),
        ("1. Rat\n1. Wolf", "1d2: 1-1 Rat; 2-2 Wolf", []),
        ("1. Rat\n2) Wolf\n3: Owl\n4 - Bat", "1d4: 1-1 Rat; 2-2 Wolf; 3-3 Owl; 4-4 Bat", []),
        ("3x Rat\nWolf ^2\nOwl (x4)\nBat", "1d10: 1-3 Rat; 4-5 Wolf; 6-9 Owl; 10-10 Bat", []),
        ("70% Rat\n30 % Wolf", "1d100: 1-70 Rat; 71-100 Wolf", []),
        ("Rat (3)\nWolf (1)", "1d4: 1-3 Rat; 4-4 Wolf", []),
        ("5: Rat\n1: Wolf\n1: Owl", "1d7: 1-5 Rat; 6-6 Wolf; 7-7 Owl", ["read_as_weights"]),
        ("Rat;2\nWolf;1", "1d3: 1-2 Rat; 3-3 Wolf", ["read_as_weights"]),
        ("1-5 Rats, 3\n6-10 Wolves; 2", "1d10: 1-5 Rats, 3; 6-10 Wolves; 2", []),
        ("Rat,3\nWolf,1", "1d4: 1-3 Rat; 4-4 Wolf", ["read_as_weights"]),
        ("Texte;Poids\nRat;1,5\nLoup;0,5\nOurs;0", "1d4: 1-3 Rat; 4-4 Loup", ["no_range"]),
        ("weight,text\n1,Rat\n2,Wolf", "1d3: 1-1 Rat; 2-3 Wolf", []),
        ("65x Rat\nWolf", "1d066: 1-65 Rat; 66-66 Wolf", []),
        ("2d6 Mood\n6 or less Foe\n7-9 Wary\n10+ Ally", "2d6: 2-6 Foe; 7-9 Wary; 10-12 Ally", []),
        ("2-7 Foe\n8-12 Ally", "2d6: 2-7 Foe; 8-12 Ally", ["assumed_dice"]),
        ("11-36 Foe\n41-66 Ally", "d66: 11-36 Foe; 41-66 Ally", []),
        ("4dF;Issue\n-4 à -1;Non\n0 à +4;Oui", "4dF: -4--1 Non; 0-4 Oui", []),
        ("01-99 Rat\n00 Wolf", "1d100: 1-99 Rat; 100-100 Wolf", []),
        ("d100\n00-49 Rat\n50-99 Wolf", "1d100-1: 0-49 Rat; 50-99 Wolf", []),
        ("d4;R\n1, 3;Rat\n2 ou 4;Loup", "1d4: 1-1 Rat; 2-2 Loup; 3-3 Rat; 4-4 Loup", []),
        ("d4,R\n1-4,Rat\n5,Wolf", "1d4: 1-4 Rat; 5-5 Wolf", ["out_of_reach"]),
        ("d4,R\n1-2,Rat\n,Note\n3-4,Wolf", "1d4: 1-2 Rat; 3-4 Wolf", ["no_range"]),
        ("d4,R\n1-2,Rat\nd4,R\n3-4,", "1d4: 1-2 Rat; 3-4 —", ["no_text"]),
        ("d4,R\n3-4,Wolf\n1-2,Rat, wet, cross", "1d4: 1-2 Rat, wet, cross; 3-4 Wolf", []),
        ('1,"Halt\n2,"Two\nlines"', '1d2: 1-1 "Halt; 2-2 Two lines', []),
        ("d4,A,d4,A\n1,Rat,3,Owl\n2,Wolf,4,Bat", "1d4: 1-1 Rat; 2-2 Wolf; 3-3 Owl; 4-4 Bat", []),
        (",roll,result\n0,1.0,Rat\n1,2.0,Wolf", "1d2: 1-1 Rat; 2-2 Wolf", []),
        ("d2,Item,Price\n1,Rope,5\n2,Lamp,12", "1d2: 1-1 Rope — 5; 2-2 Lamp — 12", ["joined_columns"]),
        ("Min,Max,Text\n1.0,3.0,Rat\n4.0,4.0,Wolf", "1d4: 1-3 Rat; 4-4 Wolf", []),
        ("d2,Gold\n1,50\n2,200", "1d2: 1-1 50; 2-2 200", []),
        (
            "1 A gang of\n12 rats\n47\n2 Wolf",
            "1d2: 1-1 A gang of 12 rats; 2-2 Wolf",
            ["joined_line", "ignored_line"],
        ),
        ("1 A ﬁre\n2 Wolf\n\nPage twelve", "1d2: 1-1 A fire; 2-2 Wolf", ["ignored_line"]),
        ("1 A\xa0rat\xa0!\n2 \x1b[32mWolf", "1d2: 1-1 A rat\xa0!; 2-2 Wolf", []),
        ('```json\n// saved\n["Rat", "Wolf"]\n```', "1d2: 1-1 Rat; 2-2 Wolf", []),
        ("1 Rat\x1b[2J\n2 {x} [y]", "1d2: 1-1 Rat[2J; 2-2 {x} [y]", []),
    ],
)
def test_text_as_people_write_it(text, table, warnings):
    imported = read(text.encode())
    assert ([brief(each) for each in imported.tables], kinds(imported)) == ([table], warnings)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ((FILES / "refused-gap.csv").read_bytes(), "61–70"),
        ((FILES / "refused-dates.csv").read_bytes(), "Row 3 (“Un garde”) has the date “05-oct”"),
        (b"1-4,a\n10/05/2024,b\n11-20,c", "Row 2 (“b”) has the date"),
        (b"1-4 a\n05-oct b\n11-20 c", "Row 2 (“b”) has the date"),
        (b"1-4,a\n45570,b\n11-20,c", "Row 2 (“b”) has the date"),
        (b"d20,r\n1-Apr,a\n10-May,b\n11-20,c", "Row 2 (“a”) has the date"),
        (b"d100\n1-30 a\n31-60 b", "61–100"),
        (b"1-4,a\n4-6,b", "Rows 1 and 2 both cover 4"),
        (b"1 a\n2 b\n2 c\n3 d", "Rows 2 and 3 both cover 2"),
        (b"1-4,a\n5-1O,b\n11-20,c", "row 2 (“5-1O b”)"),
        (b"1-4,a\n8-5,b", "8–5"),
        (b"1-999999999 a", "1000000 sides"),
        (b"PK\x03\x04", "Save the table as CSV"),
        (b" \n", "No table"),
        (b"roll,result\n1-5,\n6-10,", "No table"),
        (b"Min\tMax\tText\n", "No table"),
        (b'{"a": 1}', "No table"),
        (b'{"results": [', "line 1, column 14"),
        (b'[{"a":' * 50_000, "64 deep"),
        (b"a" * (MAX_BYTES + 1), "20 MB"),
        (b"# a\n|-|-|\n" + b"|" * 3_000_000, "2000000 cells"),
        (b"# a\n|-|-|\n" + b"|" * 500_000, "Row 3 has more"),
        (b"[" + b'"a",' * 100_001 + b'"a"]', "100000 rows"),
        (b"{}" * 100_002, "100000 rows"),
        (b"a\n" * 300_000, "100000 rows"),
        (b"1 " + b"a" * 10_001 + b"\n2 b", "10000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_are_named(data, named):
    with pytest.raises(Refusal) as refused:
        read(data)
    assert named in refused.value.message("en")


@pytest.mark.parametrize(
    "text",
    [
        "d2 Beasts\n1 Rat\n2 Wolf\n\nd2 Moods\n1 Calm\n2 Cross",
        "d2;Beasts\n1;Rat\n2;Wolf\n;\nd2;Moods\n1;Calm\n2;Cross",
        "d2;Beasts;;d2;Moods\n1;Rat;;1;Calm\n2;Wolf;;2;Cross",
        "Beasts\tMoods\nRat\tCalm\nWolf\tCross",
        "# Beasts\n- Rat\n- **Wolf**\n## Moods (d2)\n\nd2 | What\n-|-\n1 | Calm\n2 | [Cross](x.md)",
    ],
)
def test_a_file_may_hold_several_tables(text):
    assert {table.name: brief(table) for table in read(text.encode()).tables} == {
        "Beasts": "1d2: 1-1 Rat; 2-2 Wolf",
        "Moods": "1d2: 1-1 Calm; 2-2 Cross",
    }


def test_a_column_of_ranges_for_each_region():
    near, far = read(b"Near,Far,Result\n1-3,1,Rat\n4,2-4,Wolf").tables
    assert (near.name, brief(near)) == ("Near", "1d4: 1-3 Rat; 4-4 Wolf")
    assert (far.name, brief(far)) == ("Far", "1d4: 1-1 Rat; 2-4 Wolf")


def test_a_faulty_table_among_others_is_named_and_left_out():
    tables, [warning] = read(b"# A\n1. Rat\n2. Wolf\n# B\n|d4|R|\n|-|-|\n|1-3|Owl|")
    assert [table.name for table in tables] == ["A"]
    assert warning.word("en").startswith("B: Not imported. No row covers 4")


def test_obsidian_links_and_credits():
    note = (
        "---\nsource: My zine\nlicense: CC0\n---\n# Road\nRoll daily.\n|d2|R|\n|-|-|\n"
        "|1|`dice: 1d6` [[Note^pack\\|wolves]]|\n|2|`dice: [[Note#Pack]]` a\\|b|\n"
        "# Pack\n- Wolves\n- Dogs\n\n^pack"
    )
    imported = read(note.encode(), name="Zine")
    road, pack = imported.tables
    assert [row.text for row in road.rows] == ["[[1d6]] [[Zine / Pack]]", "[[Zine / Pack]] a|b"]
    assert (pack.name, pack.source, pack.licence) == ("Zine / Pack", "My zine", "CC0")
    assert kinds(imported) == ["ignored_line"]


@pytest.mark.parametrize("name", SOUND)
def test_damaged_files_import_or_are_refused(name):
    chance, sound = random.Random(name), (FILES / name).read_bytes()
    for _ in range(60):
        data = bytearray(sound)
        at = chance.randrange(len(data))
        data[at : at + chance.randrange(6)] = chance.choices(b'019-,;|"\n\t [{\xe9', k=chance.randrange(3))
        try:
            tables = read(bytes(data)).tables
        except Refusal as refusal:
            assert "\n" not in refusal.message("fr")
        else:
            assert all(row.min <= row.max and row.text for table in tables for row in table.rows)
