"""Whole processes and turns. Each row is the work, its unit, our figure, the other's, and the highest ratio allowed."""

import subprocess
import sys
from collections import defaultdict
from itertools import cycle
from statistics import median
from time import process_time

from oracle import Campaign, Session
from tests.bench import prompt

D20 = ["-c", "import d20; print(d20.roll('6d6'))"]
# A sheet, a check, and the faces with which it succeeds and fails.
GAMES = {
    "pool": ("pc add Inès --stat DEX=3", "check Inès DEX --difficulty 1", "6,5,2", "1,2,3"),
    "conspirations": ("pc add Inès --trait Pilote=3", "check Inès Pilote --difficulty 10", "5,5,4", "2,2,3"),
    "segments": ("pc add Inès", "check Inès agility --difficulty 11", "15", "5"),
}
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
    return ["-m", "oracle", "-c", path, *line.split()]


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def grow(session, game, turns):
    """Evenings of play in which one name is in nearly every turn."""
    check = GAMES[game][1]
    evening = [
        check,
        "keep",
        "ask Does Inès know the ferryman?",
        check,
        "keep",
        "note Inès owes the ferryman {n} coins",
    ]
    evening = [
        *evening * 4,
        "roll 2d6",
        "undo",
        "rest night" if game == "pool" else "note Night",
        "scene Inès, day {n}",
    ]
    lines = cycle(evening)
    while (turn := session.campaign.turn) < turns:
        session.play(next(lines).format(n=turn))


def campaign(path, game, turns=0):
    with Campaign.create(path, system=game, seed="bench") as made:
        made.journal.conn.execute("PRAGMA synchronous = OFF")
        made.do(GAMES[game][0])
        grow(Session(made), game, turns)
        for line in (f"{GAMES[game][1]} --dice {GAMES[game][2]}", "keep"):
            made.do(line)
    return path


def turn_seconds(path, game, count=200):
    """The mean check with its prose and its durable commit, on the seed's dice; what it costs the PC is undone."""
    session, spent = Session(path), []
    for _ in range(count + 20):
        spent.append(seconds(lambda: session.play(GAMES[game][1])))
        session.play("undo")
        session.play("roll d6")
    session.close()
    return sum(spent[20:]) / count


def adventure_seconds(path, game, count=300):
    """The mean turn of scenes, cases, chases and fights, taking the first hint; then the d20 process meanwhile."""
    session = Session(Campaign.create(path, system=game, seed="bench"))
    hints, spent, theirs = ["start"], [], []
    for turn in range(count + 50):
        theirs += process(D20)[:1] if turn % 50 == 0 else []
        start = process_time()
        hints = session.play(hints[0]).next
        spent.append(process_time() - start)
    session.close()
    return sum(spent[50:]) / count, median(theirs)


def rows(folder, turns, samples):
    files = {game: campaign(folder / f"{game}.oracle", game) for game in GAMES}
    long, tenth = (campaign(folder / f"{length}.oracle", "pool", length) for length in (turns, turns // 10))
    works = {"d20": D20, "roll": ["-m", "oracle", "roll", "6d6"]}
    works["complication"] = ["-m", "oracle", "complication", "the rogue fails to pick the lock of the duke's cellar"]
    for name, (game, path) in {**{game: (game, path) for game, path in files.items()}, "long": ("pool", long)}.items():
        for outcome, faces in zip(("success", "failure"), GAMES[game][2:], strict=True):
            works[name, outcome] = oracle(path, f"{GAMES[game][1]} --dice {faces}")
            works[name, f"undo {outcome}"] = oracle(path, "undo")
        if game == "pool":
            works[name, "prompt"] = ["-m", "tests.bench.prompt", path]
    # In rotation, so that a busy spell weighs on every side alike. The first round compiles, and is dropped.
    taken = defaultdict(list)
    for _ in range(samples + 1):
        for name, arguments in works.items():
            taken[name].append(process(arguments))
    time, memory = ({name: median(run[at] for run in runs[1:]) for name, runs in taken.items()} for at in (0, 1))

    yield "`oracle roll 6d6`, against the d20 process", "ms", time["roll"], time["d20"], 1.0
    yield '`oracle complication "…"`, against the d20 process', "ms", time["complication"], time["d20"], 2.0
    for game in GAMES:
        for outcome in ("success", "failure"):
            yield (
                f"`oracle check`, {game}, {outcome}, against the d20 process",
                "ms",
                time[game, outcome],
                time["d20"],
                2.0,
            )
    for key, work in (("success", "A check"), ("undo success", "An undo"), ("prompt", "A prompt")):
        title = f"{work} after {turns:,} turns, against a new campaign"
        yield title, "ms", time["long", key], time["pool", key], 1.2
        yield f"{work}: its peak memory", "MB", memory["long", key], memory["pool", key], 1.2
    for game, path in files.items():
        yield (
            f"A turn in a running process, {game}, against the d20 process",
            "ms",
            turn_seconds(path, game),
            time["d20"],
            0.02,
        )
    for game in GAMES:
        spent = adventure_seconds(folder / f"{game}-adventure.oracle", game)
        yield f"A turn of a solo adventure, {game}, against the d20 process", "ms", *spent, 0.02
    yield from growth(long, tenth)


def growth(long, tenth):
    sessions = [Session(long), Session(tenth)]
    built = [[seconds(lambda s=session: prompt.build(s.campaign)) for session in sessions] for _ in range(30)]
    yield (
        "A prompt in a running process, against a tenth of the turns",
        "ms",
        *map(median, zip(*built, strict=True)),
        1.2,
    )
    for line in ("export", "export --format json --secrets", "verify"):
        # The short campaign is read ten times for each reading of the long one, so that both meet the same noise.
        lots = ([sessions[0]], [sessions[1]] * 10)
        spent = [[seconds(lambda lot=lot, line=line: [s.play(line) for s in lot]) for lot in lots] for _ in range(3)]
        each = [median(column) / sessions[0].campaign.turn for column in zip(*spent, strict=True)]
        yield f"`{line}`, for each turn, against a tenth of the turns", "µs", *each, None
    for session in sessions:
        session.close()
