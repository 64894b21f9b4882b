"""`oracle [-c FILE] [--json] [--offline] [--no-narration] [COMMAND …]`"""

import gc
import io
import os
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Imports make many objects and no garbage: collecting meanwhile only slows the start.
    gc.disable()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if {"roll", "lancer"} & set(words[:2]):
        from oracle.frontends.cli.quick import quick_roll

        if quick_roll(words):
            gc.enable()
            return 0
    from oracle.frontends.cli.shell import Shell

    gc.freeze()
    gc.set_threshold(50_000)  # the game and the command are still to be imported
    gc.enable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it would read the metadata of every package
    shell = Shell()
    try:
        return shell.start(words)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would flush it again
        return 141
    finally:
        shell.session.close()
        gc.freeze()  # spares the exit a last collection of every module
