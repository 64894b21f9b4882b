"""Reading a user's text file, however their editor saved it."""

import codecs
import os
from pathlib import Path

from oracle.core.errors import Refusal

MAX_BYTES = 2_000_000


def read_text(path: str, limit: int = MAX_BYTES) -> str:
    return decoded(read_bytes(path, limit)).replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: str, limit: int = MAX_BYTES) -> bytes:
    try:
        file = Path(os.path.expanduser(path))
        if not file.is_file():
            raise Refusal("commands.files.no_such_file", file=path)
        with file.open("rb") as stream:
            content = stream.read(limit + 1)
    except (OSError, ValueError):
        raise Refusal("commands.files.unreadable", file=path) from None
    if len(content) > limit:
        raise Refusal("commands.files.too_big", file=path, megabytes=limit // 1_000_000)
    return content


def decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
