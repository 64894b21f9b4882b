"""Timing whole processes. A row is the work, its unit, our figure, the other's, and the highest ratio allowed."""

import shutil
import subprocess
import sys
from collections import defaultdict
from statistics import median

D20 = ["-c", "import d20; print(d20.roll('6d6'))"]
# A child inherits its parent's peak memory, so a bare interpreter starts it.
LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status != 0)
"""


def process(arguments):
    """Its CPU seconds and its peak bytes."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", LAUNCHER, *map(str, arguments)], stdout=subprocess.PIPE, check=True
    )
    return [float(figure) for figure in done.stdout.split()]


def oracle(path, line):
    return ["-m", "oracle", "-c", path, *(line.split() if isinstance(line, str) else line)]


def on_a_copy(path, line):
    """A run that plays the line on a fresh copy of the campaign, so that it always meets the same state."""
    return lambda: process(oracle(shutil.copy(path, path.with_name("copy.oracle")), line))


def in_rotation(runs, samples):
    """The median seconds and the median peak bytes of each run. They take turns, so a busy spell weighs on all alike.

    The first round compiles the bytecode and fills the cache, and is dropped.
    """
    taken = defaultdict(list)
    for _ in range(samples + 1):
        for name, run in runs.items():
            taken[name].append(run() if callable(run) else process(run))
    return [{name: median(each[at] for each in figures[1:]) for name, figures in taken.items()} for at in (0, 1)]
