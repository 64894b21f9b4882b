"""Markdown that suits Obsidian: properties, a heading a scene, and callouts."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from oracle.core.audience import TABLE
from oracle.core.text import printable
from oracle.engine.events import Event
from oracle.journal.exports.book import Book, gauges, joined, one_line, paragraphs
from oracle.journal.records import Passage

# Only what CommonMark or Obsidian would read as markup, so that the file stays pleasant to read as it is.
_MARKUP = re.compile(
    r"[\\`*|~$^]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|#(?=\S|$)|\[(?=[\[!])|\](?=[(:])|%(?=%)|=(?==)"
    r"|^[-+=>#]|(?<=\d)[.)](?= |$)"
)


def write(book: Book) -> str:
    setup = book.view["campaign"]
    blocks = [properties(title=book.title, ruleset=book.ruleset, genre=setup["universe"], lang=book.lang)]
    blocks.append(f"# {escaped(book.title)}")
    for chapter in book.chapters():
        if chapter.opening:
            blocks.append(f"## {escaped(chapter.opening.text)}")
        for passage in chapter.passages:
            blocks += _passage(book, passage)
    if book.view["pcs"]:
        blocks.append(f"## {book.word('cast')}")
    for card in book.view["pcs"]:
        blocks += [f"### {escaped(card['name'])}", escaped(gauges(card))]
        rows = (book.word("row", label=label, text=said) for label, said in card["sheet"]["rows"])
        blocks.append("\n".join(f"- {escaped(row)}" for row in rows))
    return joined(blocks)


def escaped(said: str) -> str:
    """One line of text that stays text."""
    line = one_line(said)

    def escape(sign: re.Match[str]) -> str:
        harmless = sign[0] in ".)" and not line[: sign.start()].isdigit()  # it only starts a list after a number
        return sign[0] if harmless else "\\" + sign[0]

    return _MARKUP.sub(escape, line).replace("<", "&lt;")


def properties(**values: str) -> str:
    quoted = {key: json.dumps(one_line(value), ensure_ascii=False) for key, value in values.items()}
    lines = [re.sub(r"[<\[`]", lambda sign: f"\\u{ord(sign[0]):04x}", f"{key}: {each}") for key, each in quoted.items()]
    return "\n".join(["---", *lines, "---"])


def fenced(body: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}{language}\n{printable(body)}\n{fence}"


def prose(passage: Passage) -> list[str]:
    return [escaped(each) for each in paragraphs(passage.narration.text)] if passage.narration else []


def _passage(book: Book, passage: Passage) -> Iterator[str]:
    for (secret, note), events in groupby(passage.events, lambda event: (event.audience != TABLE, event.tag == "note")):
        lines = [f"[!warning]- {book.word('screen')}"] if secret else ["[!note]"] * note
        lines += [line for event in events for line in _lines(event)]
        yield "\n".join(f"> {line}" for line in lines).rstrip()
    yield from prose(passage)


def _lines(event: Event) -> list[str]:
    if event.tag == "art":
        return fenced(event.text).split("\n")
    stress = "**" if event.tag in ("action", "question", "result", "scene") else ""
    return [f"{stress}{escaped(line)}{stress}  " for line in paragraphs(event.text)]  # two spaces keep the break
