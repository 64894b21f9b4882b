"""The JSON fields that each command answers with, from real play.

Many depend on the dice and the tables. So a release freezes each field with the script that showed it most often,
and the test plays that script with one seed after another until it has seen them all.
"""

import json
import random
from collections import Counter
from contextlib import closing
from pathlib import Path

from oracle import Campaign, Refusal, Session

from .outside import elsewhere
from .promises import of_answer
from .tours import ADVENTURE, FILES

SEEDS_TO_FREEZE, LEAST_SEEN, SEEDS_TO_TEST = 24, 5, 64
_COMMON = ("lines", "pending", "next", "narration", "notices")  # frozen once, not for each command
_ENUMERATED = ("outcome", "answer", "status", "ending")
# A frozen line that was proposed as a roll and needs none, with words that must still give a roll's fields.
_READ_OTHERWISE = {"do I look around": ["do Inès searches for a hidden door"]}


class Player:
    def __init__(self, session, names, seed):
        self.session, self.names, self.pick, self.seen = session, names, random.Random(seed).choice, set()

    def play(self, line):
        result = self.session.play(line)
        answer, words = json.loads(json.dumps(result.json())), line.split()
        name = " ".join(words[:2]) if " ".join(words[:2]) in self.names else words[0]
        common = {key: answer.pop(key) for key in _COMMON if key in answer}
        self.seen |= {name, *(f"{name} | {path}" for path in of_answer(answer))}
        self.seen |= {f"any | {path}" for path in of_answer(common)}
        self.seen |= {f"any | {key} = {answer[key]}" for key in _ENUMERATED if isinstance(answer.get(key), str)}
        self.seen |= {f"any | tag = {each['tag']}" for each in common["lines"]}
        if name == "sheet export":
            Path("sheet.toml").write_text(answer["document"].replace("Inès", "Sosie"), encoding="utf-8")
        return result

    def adventure(self):
        result = self.play("start")
        for _ in range(400):
            choices = [move for move in result.next if move.startswith("choose")]
            result = self.play(self.pick(choices) if result.next[0] in choices else result.next[0])
            if "ending" in result.json():
                return

    def script(self, lines):
        """A line that the moment refuses is skipped, and a decision is answered unless the next line does it."""
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            try:
                result = self.adventure() if line == ADVENTURE else self.play(line)
            except Refusal:
                continue
            while result and result.pending and not following.startswith("reroll"):
                result = self.play(self.pick(result.next))


def played(game, lines, names, seed):
    options = {"system": game, "seed": seed, "mode": ("gm", "solo")[seed % 2], "lang": ("en", "fr")[seed // 2 % 2]}
    options["variant"] = "raw" if game == "pool" and seed % 3 == 1 else None
    with elsewhere(), closing(Session(Campaign.create("a.oracle", **options), offline=True)) as session:
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        player = Player(session, names, seed)
        player.script(lines)
    return player.seen


def survey(game, scripts, names):
    counts = [
        Counter(field for seed in range(SEEDS_TO_FREEZE) for field in played(game, lines, names, seed))
        for lines in scripts
    ]
    tours = [{"lines": lines, "fields": []} for lines in scripts]
    for field in sorted(set().union(*counts)):
        best = max(range(len(scripts)), key=lambda at: counts[at][field])
        if counts[best][field] >= LEAST_SEEN:
            tours[best]["fields"].append(field)
        else:
            print(f"Too rare to freeze: {game} {field}")
    return {"names": sorted(names), "tours": [tour for tour in tours if tour["fields"]]}


def _extended(lines):
    return [each for line in lines for each in (line, *_READ_OTHERWISE.get(line, ()))]


def missing(game, frozen):
    seen, lost = set(), []
    for tour in frozen["tours"]:
        for seed in range(SEEDS_TO_TEST):
            if seen.issuperset(tour["fields"]):
                break
            seen |= played(game, _extended(tour["lines"]), set(frozen["names"]), seed)
        lost += tour["fields"]
    return [field for field in lost if field not in seen]
