"""The story's targets, by simulation: `python -m tests.bench.story`. docs/story.md has the method."""

import argparse
import sys
from itertools import cycle, islice

from oracle.content import pack_files, packs
from tests.bench.campaigns import campaign, repeated
from tests.bench.players import Careful, Random
from tests.story.players import GAMES

PREMISES = {
    "en": [
        "a disgraced lighthouse keeper hunts the wreckers who framed her",
        "a smuggler must rescue his sister from the Iron Guild",
        "an old thief steals the crown back from Duke Orlan",
        "a nurse protects the orphanage from a crooked mayor",
    ],
    "fr": [
        "une gardienne de phare déchue traque les naufrageurs qui l'ont piégée",
        "un contrebandier doit sauver sa sœur de la Guilde de fer",
        "une infirmière protège l'orphelinat contre un maire véreux",
    ],
}


class First(Random):
    def move(self, box):
        return box.next[0]


def setups(count):
    """Each campaign has its own seed, and the next universe."""
    universes = islice(cycle(each for each in pack_files.names() if packs.load(each).folder.bundled), count)
    return [{"universe": universe, "seed": f"story {number}"} for number, universe in enumerate(universes)]


def share(played, holds):
    return 100 * sum(map(holds, played)) / len(played)


def stakes(count):
    for game in GAMES:
        careful, random = (
            [each for setup in setups(count) for each in campaign(player, 6, system=game, **setup)]
            for player in (Careful, Random)
        )
        wins = [share(played, lambda each: each.how == "victory") for played in (careful, random)]
        yield f"{game}: a careful player wins", wins[0], (55, 85)
        for name, directed in (("written", False), ("directed", True)):
            own = [each for each in careful if each.directed == directed]
            yield f"{game}: … of {name} adventures", share(own, lambda each: each.how == "victory"), None
        yield f"{game}: a random player wins", wins[1], None
        yield f"{game}: … or ends on a bargain", share(random, lambda each: each.how == "deal"), None
        yield f"{game}: the careful player's lead, in points", wins[0] - wins[1], (20, 100)
        yield f"{game}: the careful hero takes a loss or a scar", share(careful, lambda each: each.paid), (50, 100)
        yield f"{game}: an adventure has a dilemma", share(careful, lambda each: each.dilemma), None


def repetition(count):
    for lang in ("en", "fr"):
        games = zip(cycle(GAMES), setups(count), strict=False)
        campaigns = [campaign(First, 10, system=game, lang=lang, **setup) for game, setup in games]
        for number, most in ((5, 10), (10, 25)):
            again, told = map(sum, zip(*(repeated(each, number) for each in campaigns), strict=True))
            yield f"{lang}: sentences of adventure {number} that were read before", 100 * again / told, (0, most)


def premises(count):
    for lang, written in PREMISES.items():
        games = zip(cycle(GAMES), cycle(written), setups(count), strict=False)
        played = [campaign(First, 1, premise=said, system=game, lang=lang, **setup)[0] for game, said, setup in games]
        scenes = [each for adventure in played for each in adventure.scenes]
        yield f"{lang}: scenes that open on a figure of the premise", share(scenes, bool), (50, 100)
        kept = share(played, lambda each: 2 * sum(each.scenes) >= len(each.scenes))
        yield f"{lang}: … adventures in which at least half do", kept, None


PARTS = {"stakes": stakes, "repetition": repetition, "premises": premises}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=30, help="for each row")
    parser.add_argument("--only", choices=PARTS)
    options, missed = parser.parse_args(), False
    print("| Measure | % | Target |\n|---|---:|---|")
    for part in [options.only] if options.only else PARTS:
        for measure, value, target in PARTS[part](options.campaigns):
            out = target is not None and not target[0] <= value <= target[1]
            missed |= out
            wanted = f"{target[0]} to {target[1]}" + " **missed**" * out if target else ""
            print(f"| {measure} | {value:.0f} | {wanted} |", flush=True)
    sys.exit(missed)
