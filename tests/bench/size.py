"""A long campaign of adventures: its size on disk, and the peak memory of the commands that read all of it.

`python -m tests.bench.size [TURNS]` runs this part alone.
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from oracle import Campaign, Session
from tests.bench.play import oracle, process

BYTES_A_TURN, PEAK_BYTES = 4_000, 200_000_000


def grow(path, turns):
    """Solo play in French, whose text is the longer, always taking the first suggested move."""
    with closing(Session(Campaign.create(path, seed="bench", lang="fr"), offline=True)) as session:
        session.campaign.journal.conn.execute("PRAGMA synchronous = OFF")
        moves = ["start"]
        while session.campaign.turn < turns:
            moves = session.play(moves[0]).next


def rows(folder, turns):
    grow(path := folder / "adventures.oracle", turns)
    yield f"The file, for each of {turns:,} turns of adventures", "kB", path.stat().st_size / turns, BYTES_A_TURN, 1.0
    works = {
        **{f"export --format {form}": (path, []) for form in ("md", "html", "lonelog")},
        "export --secrets -o": (path, [folder / "all.json"]),
        "import": (folder / "imported.oracle", [folder / "all.json"]),
        "verify": (folder / "imported.oracle", []),
    }
    for line, (campaign, files) in works.items():
        _, peak = process([*oracle(campaign, line), *files])
        yield f"`{line}{' all.json' * len(files)}`: its peak memory, against the limit", "MB", peak, PEAK_BYTES, 1.0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ORACLE_RPG_DIR"], missed = scratch, False
        for work, unit, ours, limit, _ in rows(Path(scratch), int(*sys.argv[1:] or [20_000])):
            print(f"{work}: {ours / (1e3 if unit == 'kB' else 1e6):,.2f} {unit}", flush=True)
            missed |= ours > limit
    sys.exit(missed)
