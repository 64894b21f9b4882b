"""One page that needs nothing else, and prints as a book."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from oracle.core.text import printable
from oracle.journal.exports.book import Book, gauges, paragraphs


def write(book: Book) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("book.html").read_text(encoding="utf-8"))
    return printable(template.render(book=book, chapters=book.chapters(), gauges=gauges, paragraphs=paragraphs)) + "\n"
