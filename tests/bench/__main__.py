"""Every speed target in one run, in CPU time: `python -m tests.bench`. It exits with 1 if one is missed."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from tests.bench import crowded_map, dice, play, size


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=20_000, help="the length of the long campaign")
    parser.add_argument("--samples", type=int, default=15, help="runs of each process")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("ORACLE_RPG_", "PYTHONDONTWRITE"))]:
            del os.environ[name]
        # Both sides run from compiled bytecode, as they do once installed.
        os.environ.update(ORACLE_RPG_DIR=folder, ORACLE_RPG_LANG="en", PYTHONPYCACHEPREFIX=f"{folder}/bytecode")
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Work | Oracle | Against | Ratio | Target |\n|---|---:|---:|---:|---|", flush=True)
        rows = [*play.rows(Path(folder), options.turns, options.samples), *crowded_map.rows(Path(folder)), *dice.rows()]
        rows += size.rows(Path(folder), options.turns)
    missed = 0
    for work, unit, ours, theirs, most in rows:
        missed += (miss := most is not None and ours / theirs > most)
        scale = {"ms": 1e3, "µs": 1e6, "kB": 1e-3, "MB": 1e-6}[unit]
        figures = " | ".join(f"{value * scale:,.1f} {unit}" for value in (ours, theirs))
        target = "" if most is None else f"≤ {most}" + " **missed**" * miss
        print(f"| {work} | {figures} | {ours / theirs:.3f} | {target} |")
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(main())
