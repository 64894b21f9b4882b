import pytest

from oracle import Refusal
from oracle.engine.run import play
from oracle.engine.turn import Context
from tests.support import Sandbox


class Arena(Sandbox):
    """A segments campaign in memory, in gm mode so that nobody acts unasked."""

    def lay(self, *rows):
        context = Context("gm", read=lambda path: "\n".join(rows))
        return play(self.game, self.state, self.game.grammar.parse("map load site.txt"), context)

    def show(self, name=""):
        return self(f"show {name}").fields

    def refused(self, line):
        with pytest.raises(Refusal) as caught:
            self(line)
        assert caught.value.message("en") != caught.value.message("fr")
        return caught.value

    def row(self, name):
        return next(row for row in self("timeline").fields["timeline"]["rows"] if row["name"] == name)

    @property
    def active(self):
        return next(row["name"] for row in self("timeline").fields["timeline"]["rows"] if row["active"])


@pytest.fixture
def arena():
    def make(*lines, **setup):
        made = Arena("segments", "gm", **{"mode": "gm", **setup})
        if lines:
            made(*lines)
        return made

    return make


@pytest.fixture
def duel(arena):
    """A, who acts first, and B, each with a sword and Health to spare. The options go to A."""

    def make(options="", foe="", **setup):
        return arena(
            f"pc add A --health 500 --stat RAP=12 {options}",
            f"npc add B --health 500 {foe}",
            "item add A sword --damage 1d8",
            "item add B sword --damage 1d8",
            **setup,
        )

    return make
