"""Lonelog notation in its digital form: the shorthand in code blocks, and the prose between them."""

from collections.abc import Iterator
from typing import Any

from oracle.engine.events import Event
from oracle.journal.exports import md
from oracle.journal.exports.book import SCENE, Book, one_line, spaced

_SYMBOLS = {"action": "@", "question": "?", "roll": "d:", "result": "->"}
_TAG_SIGNS = str.maketrans("[]|", "()/")


def write(book: Book) -> Iterator[str]:
    return spaced(_blocks(book))


def _blocks(book: Book) -> Iterator[str]:
    yield md.properties(title=book.title, ruleset=book.ruleset, genre=book.view["campaign"]["universe"])
    yield f"# {md.escaped(book.title)}"
    for chapter in book.chapters():
        _, number, context = SCENE.split(chapter.opening.text, maxsplit=1) if chapter.opening else ("", "", "")
        if number:
            yield f"### S{number}" + (f" *{md.escaped(context)}*" if context else "")
        sequences: list[str] = []
        for passage in chapter.passages:
            sequences.append("\n".join(_line(book, event) for event in passage.events))
            if passage.narration:
                yield _block(sequences)
                yield from md.prose(passage)
                sequences = []
        yield _block(sequences)
    yield _block(["\n".join(_tags(book))])


def _block(sequences: list[str]) -> str:
    return md.fenced("".join(spaced(sequences)).rstrip(), "lonelog") if any(sequences) else ""


def _line(book: Book, event: Event) -> str:
    said = one_line(book.said(event))
    if event.tag == "art":
        return f"\\---\n{book.said(event)}\n---\\"
    if event.tag in ("note", "info"):
        return book.word("meta", text=said)
    if event.tag == "roll":
        said = " -> ".join(said.rsplit(" → ", 1))
    return f"{_SYMBOLS.get(event.tag, '=>')} {said}"


def _tags(book: Book) -> Iterator[str]:
    """Where everyone and everything stands at the end."""
    for side, kind in (("pcs", book.word("pc")), ("npcs", "N")):
        for card in book.view[side]:
            yield _tag(kind, card["name"], *(f"{each['label']} {each['value']}" for each in card["sheet"]["gauges"]))
    for panel in book.view["panels"]:
        if steps := panel["steps"]:
            yield _tag(book.word("track"), f"{panel['title']} {sum(step['done'] for step in steps)}/{len(steps)}")


def _tag(kind: str, *parts: Any) -> str:
    return f"[{kind}:{'|'.join(one_line(part).translate(_TAG_SIGNS) for part in parts)}]"
