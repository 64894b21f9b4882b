"""The setting in which every part of the benchmark runs, and its table, as docs/speed.md shows it."""

import os
import platform
import sys
import tempfile
from pathlib import Path

_SCALES = {"ms": 1e3, "µs": 1e6, "kB": 1e-3, "MB": 1e-6}


def run_alone(measure):
    """Print the rows that `measure` gives for a scratch folder, then exit, with 1 if a target is missed."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("ORACLE_RPG_", "PYTHONDONTWRITE"))]:
            del os.environ[name]
        # Both sides run from compiled bytecode, as they do once installed.
        os.environ.update(ORACLE_RPG_DIR=folder, ORACLE_RPG_LANG="en", PYTHONPYCACHEPREFIX=f"{folder}/bytecode")
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Work | Oracle | Against | Ratio | Target |\n|---|---:|---:|---:|---|", flush=True)
        missed = [_print_row(*row) for row in measure(Path(folder))]
    sys.exit(any(missed))


def _print_row(work, unit, ours, theirs, most):
    missed = most is not None and ours / theirs > most
    figures = " | ".join(f"{value * _SCALES[unit]:,.1f} {unit}" for value in (ours, theirs))
    target = "" if most is None else f"≤ {most}" + " **missed**" * missed
    print(f"| {work} | {figures} | {ours / theirs:.3f} | {target} |", flush=True)
    return missed
