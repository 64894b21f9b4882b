"""What the command line gets from the system: streams that may be closed, text in any encoding, and signals."""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence

from oracle.files import decoded

_UNDECODED = re.compile("[\udc80-\udcff]")  # how Python keeps the bytes that the locale cannot read
_BEFORE_A_PATH = ("-c", "--campaign", "play", "jouer")
_STANDARD_OUTPUT, _OBEY_ESCAPE_CODES = -11, 0x4  # Windows' STD_OUTPUT_HANDLE and ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the shell, as in `oracle show >&-`
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 (it stays open)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32" and sys.stdout.isatty() and not _enable_colour():
        os.environ["NO_COLOR"] = "1"


def arguments(words: Sequence[str]) -> list[str]:
    """A word that the locale could not decode is read as a script file is. A path keeps its bytes."""
    return [
        decoded(os.fsencode(word))
        if _UNDECODED.search(word) and before not in _BEFORE_A_PATH and not word.startswith(("-c=", "--campaign="))
        else word
        for before, word in zip(["", *words], words, strict=False)
    ]


def read_line() -> str:
    """The next line of standard input, decoded as a script file is, or "" at its end."""
    stdin = sys.stdin
    if (
        isinstance(stdin, io.TextIOWrapper)
        and isinstance(stdin.buffer, io.BufferedReader)
        and stdin.encoding != "utf-16"
    ):
        start = stdin.buffer.peek(2)[:2]
        if start not in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            return decoded(stdin.buffer.readline()) if start else ""
        stdin.reconfigure(encoding="utf-16", errors="replace")
    return stdin.readline()


def discard_output() -> None:
    """After a failed write. Python would otherwise try it again as it exits, and print a traceback."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def end_between_commits() -> None:
    """Let a commit finish before SIGTERM, or the SIGHUP of a closed terminal, ends the process.

    Python runs a signal's handler only between its own instructions, and so never inside SQLite.
    """
    import signal

    def end(number: int, _: object) -> None:
        if number != signal.SIGTERM and callable(other := signal.getsignal(signal.SIGTERM)) and other is not end:
            number = signal.SIGTERM  # the server commits in other threads, and has its own handler to wait for them
        else:
            signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:  # not under `nohup`
            signal.signal(number, end)


def _enable_colour() -> bool:
    """A Windows console prints colour codes as text until it is asked to obey them."""
    import ctypes

    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined,unused-ignore]
    kernel.GetStdHandle.restype = ctypes.c_void_p
    handle, mode = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT)), ctypes.c_ulong()
    return bool(
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        and kernel.SetConsoleMode(handle, mode.value | _OBEY_ESCAPE_CODES)
    )
