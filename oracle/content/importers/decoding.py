"""From the bytes that editors and spreadsheets save to text with `\\n` line ends."""

import codecs
import re

from oracle.core.errors import Refusal
from oracle.core.text import Phrase

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
# Excel's three legacy CSV flavours: Windows, Macintosh and MS-DOS.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(r"[éèêàâçîïôùûœëáíóúñäöüß«»–—]|(?<![^\W\d])[ÉÀ]|(?<=\w)(?:’|…(?!\w))")
_INVISIBLE = re.compile("[\ufeff\u200b]|\x1b\\[[0-9;]{0,20}m")
_STRAY = re.compile("[\udc80-\udcff]")


def decode(data: bytes, warnings: list[Phrase]) -> str:
    if data.startswith(_BINARY):
        raise Refusal("importers.not_text")
    try:
        text = data.decode(_unicode_form(data))
    except UnicodeDecodeError:
        text = _mended(data)
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        raise Refusal("importers.not_text")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (lost := text.find("\ufffd")) >= 0:
        warnings.append(Phrase("importers.lost_characters", line=text.count("\n", 0, lost) + 1))
    return _INVISIBLE.sub("", text)


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) * 4 > len(data[:2000]):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _mended(data: bytes) -> str:
    """Decode line by line. Lines that are not UTF-8 are read in the old encoding that gives the likeliest letters."""
    lines = data.decode("utf-8", "surrogateescape").split("\n")
    foreign = {i: line.encode("utf-8", "surrogateescape") for i, line in enumerate(lines) if _STRAY.search(line)}
    sample = b"\n".join(foreign.values())[:100_000]
    encoding = max(_LEGACY, key=lambda each: len(_LIKELY.findall(sample.decode(each, "replace"))))
    for index, raw in foreign.items():
        lines[index] = raw.decode(encoding, "replace")
    return "\n".join(lines)
