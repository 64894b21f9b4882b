"""Markdown that suits Obsidian: properties, a heading a scene, and callouts."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from oracle.core.audience import TABLE
from oracle.core.text import printable
from oracle.engine.events import Event
from oracle.journal.exports.book import Book, gauges, one_line, paragraphs, spaced
from oracle.journal.records import Passage

# Only what CommonMark or Obsidian would read as markup, so that the file stays pleasant to read as it is.
_MARKUP = re.compile(
    r"[\\`*|~$^]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|#(?=\S|$)|\[(?=[\[!])|\](?=[(:])|%(?=%)|=(?==)"
    r"|^[-+=>#]|(?<=\d)[.)](?= |$)"
)


def write(book: Book) -> Iterator[str]:
    return spaced(_blocks(book))


def _blocks(book: Book) -> Iterator[str]:
    yield properties(title=book.title, ruleset=book.ruleset, genre=book.view["campaign"]["universe"], lang=book.lang)
    yield f"# {escaped(book.title)}"
    for chapter in book.chapters():
        if chapter.opening:
            yield f"## {escaped(chapter.opening.text)}"
        for passage in chapter.passages:
            yield from _passage(book, passage)
    if book.view["pcs"]:
        yield f"## {book.word('cast')}"
    for card in book.view["pcs"]:
        yield f"### {escaped(card['name'])}"
        yield escaped(gauges(card))
        rows = (book.word("row", label=label, text=said) for label, said in card["sheet"]["rows"])
        yield "\n".join(f"- {escaped(row)}" for row in rows)


def escaped(said: str) -> str:
    """The text on one line, escaped so that none of it is read as markup."""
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
