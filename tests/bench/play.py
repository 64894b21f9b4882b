"""Checks and turns, in new and in long campaigns."""

from functools import partial
from itertools import cycle
from statistics import median
from time import process_time

from oracle import Campaign, Session
from tests.bench import prompt
from tests.bench.processes import D20, in_rotation, on_a_copy, oracle, process

# A sheet, a check, and the faces with which it succeeds and fails.
GAMES = {
    "pool": ("pc add Inès --stat DEX=3", "check Inès DEX --difficulty 1", "6,5,2", "1,2,3"),
    "conspirations": ("pc add Inès --trait Pilote=3", "check Inès Pilote --difficulty 10", "5,5,4", "2,2,3"),
    "segments": ("pc add Inès", "check Inès agility --difficulty 11", "15", "5"),
}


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


def written_seconds(folder, game, campaigns=5):
    """The mean turn of the two written adventures, taking the first hint; then the d20 process meanwhile."""
    spent, theirs = [], []
    for number in range(campaigns):
        theirs += process(D20)[:1]
        with Session(Campaign.create(folder / f"{game}-{number}.oracle", system=game, seed=f"bench {number}")) as one:
            turns = timed_turns(one, "start", endings=2)
        spent += [took for took, _ in turns if number]  # the first campaign loads the content
    return sum(spent) / len(spent), median(theirs)


def directed_seconds(path, adventures=12):
    """The mean turn that opens a directed scene, and the mean of the others; then the d20 process meanwhile."""
    turns, theirs = [], []
    with Session(Campaign.create(path, system="pool", seed="bench")) as session:
        timed_turns(session, "start", endings=3)
        for _ in range(adventures):
            theirs += process(D20)[:1]
            turns += timed_turns(session, "next", endings=1)
    opening, others = ([took for took, opens in turns if opens == wanted] for wanted in (True, False))
    return sum(opening) / len(opening), sum(others) / len(others), median(theirs)


def timed_turns(session, line, endings):
    """Each turn's time, and whether it opened a scene."""
    turns = []
    while endings:
        start = process_time()
        result = session.play(line)
        turns.append((process_time() - start, any(each.name == "story.scenes.opens" for each in result.events)))
        line, endings = result.next[0], endings - ("ending" in result.fields)
    return turns


def rows(folder, long, turns, samples):
    files = {game: campaign(folder / f"{game}.oracle", game) for game in GAMES}
    runs = {"d20": D20, "roll": ["-m", "oracle", "roll", "6d6"]}
    runs["complication"] = ["-m", "oracle", "complication", "the rogue fails to pick the lock of the duke's cellar"]
    for game, path in files.items():
        for outcome, faces in zip(("success", "failure"), GAMES[game][2:], strict=True):
            runs[game, outcome] = on_a_copy(path, f"{GAMES[game][1]} --dice {faces}")
    for name, path in (("new", campaign(folder / "new.oracle", "pool")), ("long", long)):
        runs[name, "A check"] = oracle(path, f"{GAMES['pool'][1]} --dice {GAMES['pool'][2]}")
        runs[name, "An undo"] = oracle(path, "undo")
        runs[name, "A prompt"] = ["-m", "tests.bench.prompt", path]
    time, memory = in_rotation(runs, samples)

    yield "`oracle roll 6d6`, against the d20 process", "ms", time["roll"], time["d20"], 1.0
    yield '`oracle complication "…"`, against the d20 process', "ms", time["complication"], time["d20"], 2.0
    for game in GAMES:
        for outcome in ("success", "failure"):
            work = f"`oracle check`, {game}, {outcome}, against the d20 process"
            yield work, "ms", time[game, outcome], time["d20"], 2.0
    for work in ("A check", "An undo", "A prompt"):
        title = f"{work} after {turns:,} turns, against a new campaign"
        yield title, "ms", time["long", work], time["new", work], 1.2
        yield f"{work}: its peak memory", "MB", memory["long", work], memory["new", work], 1.2
    for game, path in files.items():
        work = f"A turn in a running process, {game}, against the d20 process"
        yield work, "ms", turn_seconds(path, game), time["d20"], 0.02
    for game in GAMES:
        work = f"A turn of a written adventure, {game}, against the d20 process"
        yield work, "ms", *written_seconds(folder, game), 0.02
    opening, others, theirs = directed_seconds(folder / "directed.oracle")
    yield "Opening a directed scene, against the d20 process", "ms", opening, theirs, 0.1
    yield "Any other turn of a directed adventure, against the d20 process", "ms", others, theirs, 0.02


def prompt_growth(long, tenth):
    with Campaign.open(long) as one, Campaign.open(tenth) as other:
        built = [[seconds(lambda each=each: prompt.build(each)) for each in (one, other)] for _ in range(30)]
    medians = map(median, zip(*built, strict=True))
    return "A prompt in a running process, against a tenth of the turns", "ms", *medians, 1.2


def whole_readings(long, tenth):
    with Session(long) as one, Session(tenth) as other:
        for line in ("export", "export --format json --secrets", "verify"):
            # The short campaign is read ten times, half before and half after, so that both meet the same noise.
            spent = [seconds(partial(each.play, line)) for each in [*[other] * 5, one, *[other] * 5]]
            each = [total / one.campaign.turn for total in (spent[5], sum(spent) - spent[5])]
            yield f"`{line}`, for each turn, against a tenth of the turns", "µs", *each, None
