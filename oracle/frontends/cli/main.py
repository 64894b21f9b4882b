"""`oracle [-c FILE] [--json] [--offline] [--no-narration] [COMMAND …]`"""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from oracle.frontends.cli import console

if TYPE_CHECKING:
    from oracle.frontends.cli.shell import Shell

# What a shell reports for a program ended by Ctrl-C, and by a closed pipe.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    console.prepare()
    try:
        status = _run(console.arguments(sys.argv[1:] if arguments is None else arguments), is_process=arguments is None)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        pipe_closed = error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)
        if not pipe_closed:
            _report(error)
        console.discard_output()
        return PIPE_CLOSED if pipe_closed else 2
    return status


def _run(words: list[str], *, is_process: bool) -> int:
    # Imports make many objects and no garbage, so collecting during them would only slow the start.
    gc.disable()
    if {"roll", "lancer"} & set(words[:2]):
        from oracle.frontends.cli.quick import quick_roll

        if quick_roll(words):
            gc.enable()
            return 0
    if is_process:
        from oracle.frontends.cli import startup

        startup.shorten()
    from oracle.frontends.cli.shell import Shell

    gc.freeze()
    gc.set_threshold(50_000)  # the game and the command are still to be imported
    gc.enable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or pydantic would read the metadata of every package
    if is_process:
        console.end_between_commits()
    shell = Shell()
    try:
        return shell.start(words, _converse)
    finally:
        shell.session.close()
        gc.freeze()  # or Python would spend time collecting every module as it exits


def _converse(shell: "Shell") -> int:
    from oracle.frontends.cli.prompt import converse

    return converse(shell)


def _report(error: OSError) -> None:
    from oracle.core.text import printable, word
    from oracle.language import user_language

    with suppress(OSError):
        message = word("commands.files.system_error", user_language(), reason=str(error))
        print(printable(message), file=sys.stderr, flush=True)
