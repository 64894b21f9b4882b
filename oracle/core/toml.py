"""Reading TOML that a user wrote or was given.

Python's parser takes quadratic time on a long dotted key, and recurses once for each open bracket. One quick pass
over the text refuses both before the parser starts.
"""

import re
import tomllib
from typing import Any

from oracle.core.errors import Refusal

MAX_DEPTH = 20  # the parts of one dotted key, and the brackets open at once
MAX_WORD = 1000  # the characters of a number or of an unquoted key

# A string's closing quotes are optional here, so that an unclosed string is not scanned again from each later quote.
_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\[^\n]?)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"""
    r"|(?P<word>[\w-]++)|(?P<dot>\.)|(?P<open>[\[{])|(?P<close>[\]}])|(?P<end>[=,\n])",
    re.DOTALL,
)


def loads(source: str, file: str) -> dict[str, Any]:
    """Like `tomllib.loads`, whose ValueError it lets through. Past the limits above, it raises a Refusal."""
    parts, depth = 1, 0
    for token in _TOKEN.finditer(source):
        kind = token.lastgroup
        if kind == "dot":
            parts += 1
        elif kind in ("open", "close", "end"):
            parts, depth = 1, depth + (kind == "open") - (kind == "close")
        if parts > MAX_DEPTH or depth > MAX_DEPTH or (kind == "word" and len(token[0]) > MAX_WORD):
            line = source.count("\n", 0, token.start()) + 1
            raise Refusal("core.toml.not_toml", file=file, line=line, depth=MAX_DEPTH, length=MAX_WORD)
    return tomllib.loads(source)
