"""Splitting a typed line into words. Double quotes group words, apostrophes are letters, and nothing is expanded."""

import re

from oracle.core.errors import Refusal

MAX_LINE = 100_000

_WORD = re.compile(r'(?:\\"|[^\s"]|"(?:\\"|\\(?!")|[^"\\])*+")++|"')
_QUOTE = re.compile(r'\\"|"')


class Quoted(str):
    """A word that began with a quote. It is treated as text, even if it looks like a flag."""


def split(line: str) -> list[str]:
    if len(line) > MAX_LINE:
        raise Refusal("core.line_too_long", limit=MAX_LINE)
    words: list[str] = []
    for raw in _WORD.findall(line):
        if raw == '"':
            raise Refusal("core.open_quote")
        word = _QUOTE.sub(lambda quote: '"' if len(quote[0]) == 2 else "", raw)
        words.append(Quoted(word) if raw.startswith('"') else word)
    return words


def quote(word: object) -> str:
    """Quote a value if it needs it, so that `split` reads it back as one word."""
    text = str(word)
    if text and not re.search(r'[\s"]|^-\D', text):
        return text
    # A backslash before the closing quote would escape it, so those at the end stand outside.
    body = text.rstrip("\\")
    return '"' + body.replace('"', '\\"') + '"' + text[len(body) :]


def line(command: str, *values: object, **flags: object) -> str:
    """`line("check", "Inès V", "DEX", difficulty=2)`. A flag that is None or False is left out."""
    words = [command, *map(quote, values)]
    for name, value in flags.items():
        if value is not None and value is not False:
            words.append("--" + name.replace("_", "-"))
            if value is not True:
                words.append(quote(value))
    return " ".join(words)
