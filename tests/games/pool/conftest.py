import pytest

from oracle.story.views import view
from tests.support import Sandbox


class Pool(Sandbox):
    """A pool game in memory. `game["Ada"]` is her card, as the game's audience sees it."""

    def __getitem__(self, name):
        seen = self.view
        return next(card for card in seen["pcs"] + seen["npcs"] if card["name"] == name)

    @property
    def view(self):
        return view(self.game, self.state, self.audience)

    def fields(self, *lines):
        return self(*lines).fields

    def die(self, owner, item):
        return next(each["die"] for each in self[owner]["items"] if each["name"] == item)


@pytest.fixture
def pool():
    """Ada (DEX 3, Lore), Bo, and a Thug of Threat 2; then the lines given."""

    def make(*lines, **setup):
        game = Pool(audience="gm" if setup.get("mode") == "gm" else "table", **setup)
        game("pc add Ada --stat DEX=3 --speciality Lore", "pc add Bo", "npc add Thug --threat 2", *lines)
        return game

    return make
