"""Ways to play in tests: on a file, in memory, and as a real process."""

import subprocess
import sys
from pathlib import Path

import pytest

from oracle import Campaign, Refusal, Session, games
from oracle.core.rows import MemoryRows
from oracle.engine.run import play
from oracle.engine.state import Setup
from oracle.engine.turn import Context
from oracle.story.next_moves import next_lines
from tests import answers

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


class Table:
    """A campaign file. Calling it plays lines, and gives the last one's Result."""

    def __init__(self, path, **options):
        self.campaign = Campaign.create(path, **options)
        self.campaign.journal.db.execute("PRAGMA synchronous = OFF")
        self.session = Session(self.campaign)

    def __call__(self, *lines):
        results = [self.session.play(line) for line in lines]
        return results[-1] if results else None

    @property
    def state(self):
        return self.campaign.state()

    def refused(self, line):
        """The Refusal that the line gets, having checked that it changed nothing."""
        before = (self.campaign.turn, self.campaign.journal.document)
        with pytest.raises(Refusal) as caught:
            self(line)
        assert (self.campaign.turn, self.campaign.journal.document) == before
        assert caught.value.phrase.word("en") != caught.value.phrase.word("fr")
        return caught.value


class Sandbox:
    """The engine with no journal, for thousands of moves. The state is reloaded each turn, as from a file."""

    def __init__(self, system="pool", audience="table", **setup):
        self.game, self.audience = games.load(system), audience
        setup = {"seed": "1", "variant": next(iter(self.game.variants), None), **setup}
        self.state = self.game.begin(Setup(system=system, **setup))

    def __call__(self, *lines):
        for line in lines:
            copy = self.reloaded()
            turn = play(self.game, copy, command := self.game.grammar.parse(line), Context(self.audience))
            answers.check_fields(self.game.name, command, turn.fields)
            self.state = copy
        return turn

    def reloaded(self):
        return self.game.load(self.state.model_dump(mode="json"))

    @property
    def next(self):
        return next_lines(self.game, self.state, self.audience)

    def chances(self, line):
        return self.game.chances(self.state, self.game.grammar.parse(line))

    def refused(self, line):
        with pytest.raises(Refusal) as caught:
            self(line)
        assert caught.value.message("en") != caught.value.message("fr")
        return caught.value.code


class LongSandbox(Sandbox):
    """For a game so long that reloading its whole world would slow it: the entities are rows, as in a journal."""

    def __init__(self, *arguments, **setup):
        super().__init__(*arguments, **setup)
        self.rows = MemoryRows()

    def __call__(self, *lines):
        for line in lines:
            turn = super().__call__(line)
            self.rows.apply(self.state.world.take_changes())
        return turn

    def reloaded(self):
        (state := super().reloaded()).attach(self.rows)
        return state


def oracle(*arguments, stdin="", **options):
    """Run the command in a process of its own."""
    command = [sys.executable, "-m", "oracle", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options)


def script(name):
    """The command lines of a script in examples/."""
    lines = (EXAMPLES / name).read_text(encoding="utf-8").splitlines()
    return [line for line in map(str.strip, lines) if line and not line.startswith("#")]
