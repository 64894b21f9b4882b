"""HTML: one page that needs no other file, and prints as a book."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from oracle.core.text import printable
from oracle.journal.exports.book import Book, gauges, paragraphs


def write(book: Book) -> Iterator[str]:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("book.html").read_text(encoding="utf-8"))
    openings = [chapter.opening for chapter in book.chapters()]  # the contents come first, so the story is read twice
    pieces = template.stream(book=book, openings=openings, gauges=gauges, paragraphs=paragraphs)
    pieces.enable_buffering(200)
    yield from map(printable, pieces)
    yield "\n"
