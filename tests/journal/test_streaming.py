"""A long campaign stays small on disk, and is never held whole in memory."""

import io
import json
import lzma
import tracemalloc
import zlib
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle import Session, bundled
from oracle.engine.events import Event
from oracle.journal.exports import json_reader
from oracle.journal.records import Record
from tests.journal.make_fixtures import FIXTURES
from tests.journal.test_durability import play

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(1)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.dictionaries(st.text(), VALUES, max_size=4), st.sampled_from([None, 2]))
def test_json_is_read_the_same_wherever_a_chunk_ends(document, indent):
    reader, found = json_reader.JsonReader(Trickle(json.dumps(document, indent=indent))), {}
    for key in reader.members():
        found[key] = list(reader.items()) if isinstance(document[key], list) else reader.value()
    assert found == document


@pytest.mark.parametrize("text", ['{"a":1,}', '{"a":[1 2]}', '{"a":1} 2', "{1:2}", '{"a":[1,', '{"a":"' + "x" * 999])
def test_what_is_not_json_is_refused(text):
    reader = json_reader.JsonReader(io.StringIO(text))
    with pytest.raises(ValueError):
        for _ in reader.members():
            reader.skip()


def test_an_adventure_takes_under_4_kb_a_turn(table):
    game, hints = table(lang="fr"), ["start"]
    empty = game.campaign.path.stat().st_size
    for _ in range(200):
        hints = game(hints[0]).next
    assert (game.campaign.path.stat().st_size - empty) / game.campaign.turn < 4000


def test_exports_import_and_verify_hold_a_small_part_of_the_campaign(table, tmp_path):
    game, turns, text = table(), 500, "x" * 8000
    journal = game.campaign.journal
    lines = [f"export --secrets -o {tmp_path}/all.{suffix}" for suffix in ("md", "html", "lonelog", "json")]

    def peaks(copy):
        for path, line in [
            *((game.campaign.path, line) for line in [*lines, "verify"]),
            (copy, f"import {tmp_path}/all.json"),
        ]:
            tracemalloc.start()
            play(path, line)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield line, peak

    list(peaks(tmp_path / "warm.oracle"))  # loads every module
    with journal.writing():
        for number in range(1, turns + 1):
            changes = [
                ["add", ["rows", "a"], {"keys": [], "text": text}],
                ["remove", ["rows", "a"], {"keys": [], "text": text}],
            ]
            events = [Event("scene", f"Scene {number}", "table", "scene"), Event("filler", text, "table")]
            journal.append(Record(number, "play", changes, events=events))
    assert {line: peak for line, peak in peaks(tmp_path / "copy.oracle") if peak > turns * len(text)} == {}
    assert play(tmp_path / "copy.oracle", "verify")["turns"] == turns


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_export_of_the_first_release_still_imports(tmp_path, encoding):
    exported = lzma.decompress((FIXTURES / "format-1" / "pool-export.json.xz").read_bytes()).decode()
    (tmp_path / "old.json").write_text(exported, encoding=encoding)
    expected = json.loads((FIXTURES / "format-1" / "pool.json").read_text(encoding="utf-8"))
    with closing(Session(tmp_path / "a.oracle")) as session:
        assert session.play(f"import {tmp_path}/old.json").turn == expected["turn"]
        assert session.play("log")["entries"] == expected["log"] and session.play("verify")["ok"]


def test_the_phrases_that_stored_turns_point_to_never_change():
    assert zlib.crc32(bundled.read("journal-phrases.txt").encode()) == 3455005844
