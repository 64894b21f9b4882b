"""A long campaign of adventures: its size on disk, and the peak memory of the commands that read all of it.

`python -m tests.bench.size [TURNS]` runs this part alone.
"""

import sys
from contextlib import closing

from oracle import Campaign, Session
from tests.bench.processes import oracle, process
from tests.bench.report import run_alone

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
    title = f"The file, for each of {turns:,} turns of adventures, against the limit"
    found = [(title, "kB", path.stat().st_size / turns, BYTES_A_TURN, 1.0)]
    works = {
        **{f"export --format {form}": (path, []) for form in ("md", "html", "lonelog")},
        "export --secrets -o": (path, [folder / "all.json"]),
        "import": (folder / "imported.oracle", [folder / "all.json"]),
        "verify": (folder / "imported.oracle", []),
    }
    for line, (campaign, files) in works.items():
        _, peak = process([*oracle(campaign, line), *files])
        title = f"`{line}{' all.json' * len(files)}`: its peak memory, against the limit"
        found.append((title, "MB", peak, PEAK_BYTES, 1.0))
    return found


if __name__ == "__main__":
    run_alone(lambda folder: rows(folder, int(*sys.argv[1:] or [20_000])))
