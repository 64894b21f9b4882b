"""Two players for simulated campaigns. Both take only suggested moves, and know only what the table is shown."""

import random
import re

from tests.story.players import deduce

UNKNOWN_ODDS = 0.6  # what the careful player assumes of a fight or a trial
# What the careful player thinks of each word of a menu's gain, price or risk.
_WORTH = {"progress": 3, "an edge": 2, "a bond": 1, "rest": 1, "one setback fewer": 2}
_DREAD = {"a setback": 2, "losing": 3, "a scar": 2, "an injury": 1, "a grudge": 1, "a loose end": 1}
_GIVING_UP = re.compile(r"the adventure (ends|is lost)|the villain stays")


class Random:
    """Any suggested move, with equal chances."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def hear(self, turn):
        pass

    def move(self, box):
        return self.pick(box.next)


class Careful:
    """The best of a menu by its odds, gains and prices; the suspect whom the clues leave; else the first move."""

    def __init__(self, seed):
        self.heard = ""

    def hear(self, turn):
        told = [each.text for each in turn.events if each.audience == "table"]
        self.heard = "" if "ending" in turn.fields else "\n".join([self.heard, *told, turn.brief.prose])

    def move(self, box):
        moves, setup = box.next, box.state.setup
        offer = box.state.offer_for("table")
        if moves[0].startswith("case accuse"):
            left = deduce(self.heard, setup.universe, setup.lang)
            return next((each for each in moves if any(name in each for name in left)), moves[0])
        if moves[0] == "choose 1" and offer and offer.lasting and not box.state.pending:
            scores = [worth(each.text) for each in offer.options]
            return f"choose {scores.index(max(scores)) + 1}"
        return moves[0]


def worth(label):
    how = label.rpartition(" (")[2]
    if _GIVING_UP.search(how):
        return -99
    percent = re.search(r"(\d+)%", how)
    played = re.match(r"an? (fight|chase|journey|infiltration|negotiation|case)", how)
    chance = int(percent[1]) / 100 if percent else UNKNOWN_ODDS if played else 1
    parts = dict(re.findall(r"(gain|price|risk): ([^·)]*)", how))
    if not parts:  # a written adventure's menu: an edge against a setback
        return 4 * chance - 2 if percent or played else -2 * ("setback" in how)

    def total(part, values):
        return sum(value * parts.get(part, "").count(word) for word, value in values.items())

    return chance * (total("gain", _WORTH) - total("price", _DREAD)) - (1 - chance) * total("risk", _DREAD)
