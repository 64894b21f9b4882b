"""Finding situations: the generic ones, and a universe's own.

An index says when each one may occur, so that a file is read only when one of its situations is dealt.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from oracle import bundled
from oracle.content import pack_files
from oracle.content.situation import CAST, DEAREST, Situation, texts
from oracle.core.text import SLOT

FILE = "situations.toml"  # a universe's own, beside its pack.toml


class Card(NamedTuple):
    """What the director must know of a situation to deal it."""

    id: str
    file: str  # empty for a universe's own
    beat: str
    when: str
    motifs: list[str]
    roles: list[str]  # those of the adventure's cast that it names
    central: list[str]  # those that its opening shows or its effects touch


def cards(universe: str, beat: str) -> list[Card]:
    own = [each for each in _own_cards(pack_files.find(universe)) if each.beat == beat]
    return [*own, *(each for each in _common().values() if each.beat == beat)]


def find(universe: str, id_: str) -> Situation | None:
    """None if a campaign's pack has lost it since it was dealt."""
    folder = pack_files.find(universe)
    if folder and id_ in _own_rows(folder):
        return _own(folder, id_)
    return _generic(id_) if id_ in _common() else None


@cache
def listed() -> dict[str, Situation]:
    """Those in which a thread comes due."""
    return {id_: _generic(id_) for id_, each in _common().items() if each.beat == "thread"}


def card(id_: str, file: str, row: dict[str, Any]) -> Card:
    def named(*parts: object) -> list[str]:
        slots = {slot[1].removesuffix("_at") for said in texts(list(parts)) for slot in SLOT.finditer(said)}
        return [role for role in (*CAST, *DEAREST) if role in slots or role in acted_on]

    ways = row.get("ways", [])
    written = [row.get(key, "") for key in ("place", "here", "arrives", "settled", "failed", "left")]
    written += [way.get(key, "") for way in ways for key in ("do", "fail", "against")]
    written += ["foes" for way in ways if way.get("play") in ("fight", "chase", "ride") and "against" not in way]
    acted_on = set(re.findall(r"\w+", " ".join(texts(written))))
    openings = [row[lang]["opens"] for lang in ("en", "fr")]
    roles = named(row["en"], row["fr"], [[way.get("en"), way.get("fr")] for way in ways])
    motifs = " ".join(texts(row.get("motifs", ""))).split()
    when = "; ".join(texts(row.get("when", "")))
    return Card(id_, file, row.get("beat", "thread"), when, motifs, roles, named(openings))


@bundled.index_of("situations/*")
def _index(folder: str) -> list[tuple[Any, ...]]:
    files = {name: bundled.load(f"{folder}/{name}") for name in bundled.listing(folder)}
    return [tuple(card(id_, name, row)) for name, rows in files.items() for id_, row in rows.items()]


@cache
def _common() -> dict[str, Card]:
    return {row[0]: Card(*row) for row in _index("situations")}


@cache
def _generic(id_: str) -> Situation:
    return Situation.model_validate(bundled.load(f"situations/{_common()[id_].file}")[id_])


@lru_cache(maxsize=16)
def _own_rows(folder: pack_files.Folder) -> dict[str, Any]:
    rows = folder.read(FILE) if folder.has(FILE) else {}
    if rows and not folder.bundled:
        from oracle.content.situation_checks import refuse_faults  # only a user's pack needs them

        refuse_faults(rows, folder.path_of(FILE))
    return rows


@lru_cache(maxsize=16)
def _own_cards(folder: pack_files.Folder | None) -> list[Card]:
    return [card(id_, "", row) for id_, row in _own_rows(folder).items()] if folder else []


@lru_cache(maxsize=256)
def _own(folder: pack_files.Folder, id_: str) -> Situation:
    return Situation.model_validate(_own_rows(folder)[id_])
