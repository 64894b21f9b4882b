"""Whole commands in a large world, and what reading a line costs. `python -m tests.bench.world` runs this part."""

from itertools import cycle

from oracle import Campaign, Session
from oracle.core import lines
from oracle.engine.command import Action, Usage
from oracle.engine.turn import Context
from oracle.world import making
from oracle.world.entities import Fact
from tests.bench.processes import D20, in_rotation, on_a_copy
from tests.bench.report import run_alone

ENTITIES = 5000
RISKY, SAFE = "I climb the wall", "I sit down and look at my hands"
# The lines' own nouns are among these, so that they find many namesakes.
THINGS = ("wall", "door", "lantern", "letter", "knife", "crate", "hand")
PLACES = ("warehouse", "tavern", "alley", "station", "bridge")


class Populate(Action):
    """Ten places that the hero has left behind, each with three people, five things and a thread."""

    usage = Usage("populate", "peupler", "", "")

    def run(self, t):
        world, things, places = t.state.world, cycle(THINGS), cycle(PLACES)

        def add(kind, name, at=None):
            one = world.add(making.entity(kind, f"{name} {world.count}", t.lang))
            one.at, one.properties = at, ["listed"]
            one.facts = [Fact(relation="looks", text=f"Nobody has given {one.name} a thought for years.")]
            return one

        for _ in range(10):
            place = add("place", f"the {next(places)} of district")
            for name in ("Marta Lenoir", "Victor Hale", "the guard of gate"):
                add("person", name, place.id)
            for _ in range(5):
                add("thing", f"the {next(things)} of lot", place.id)
            add("thread", "the debt of year")


def campaign(path, entities=0):
    """The opening scene of an adventure, in a world that holds this many more entities."""
    with Session(Campaign.create(path, seed="bench")) as session:
        session.play("start")
        for _ in range(entities // 100):
            session.campaign.run(Populate(), Context())
        assert session.campaign.journal.rows.count() >= entities
    return path


def proposed(path, words):
    with Session(path) as session:
        return session.play(["do", words]).fields["proposal"]


def rows(folder, samples):
    new, large = campaign(folder / "new-world.oracle"), campaign(folder / "large-world.oracle", ENTITIES)
    for path in (new, large):  # a line that only got a question would be timed for less work
        kinds = [proposed(path, words)["kind"] for words in (RISKY, SAFE)]
        assert kinds[0] == "attempt" and kinds[1] in ("act", "look"), kinds
    attempt = lines.split(proposed(new, RISKY)["line"])
    commands = {
        "`check`": attempt[: attempt.index("--to")],
        "`look`": "look",
        "`do … --yes`": f"do {RISKY} --yes",
        "`ask`": "ask Who is following me?",
    }
    runs = {(name, path): on_a_copy(path, line) for name, line in commands.items() for path in (new, large)}
    alone = {"attempt": attempt, "safe": f"do {SAFE} --yes", "note": f"note {SAFE}"}
    time, _ = in_rotation({**runs, **{name: on_a_copy(new, line) for name, line in alone.items()}, "d20": D20}, samples)
    for name in commands:
        yield (
            f"{name} with {ENTITIES:,} entities, against a new campaign",
            "ms",
            time[name, large],
            time[name, new],
            1.3,
        )
    for work, added in (
        ("a risky line adds to the command that it proposes", time["`do … --yes`", new] - time["attempt"]),
        ("a safe line adds to a `note`", time["safe"] - time["note"]),
    ):
        yield f"What reading {work}, against the d20 process", "ms", added, time["d20"], 0.5


if __name__ == "__main__":
    run_alone(lambda folder: rows(folder, samples=5))
