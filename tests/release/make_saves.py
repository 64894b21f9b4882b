"""Play the stories, and keep a save of each kind of moment."""

import random
from pathlib import Path

from oracle import Campaign, Refusal

from . import inside
from .stories import ADVENTURES, CASTS, OWN_CASE, PREPARATION, SCENES


def stored_steps(value):
    """The names of the steps that wait anywhere in a state."""
    if isinstance(value, dict):
        own = {value["step"]} if value.keys() == {"step", "args"} else set()
        return own.union(*map(stored_steps, value.values()))
    return set().union(*map(stored_steps, value)) if isinstance(value, list) else set()


def marks(state, moved):
    """What is notable about a moment. `moved` says that a trial, a fight or a case is past its opening."""
    story, setup = state["story"], state["setup"]
    quest, trial, case = story["adventure"], story["trial"], story["case"]
    found = []
    if state["pending"]:
        found.append(f"pending-{state['pending']['kind']}-{setup['mode']}")
    elif state["offer"]:
        found.append(f"offer-{state['offer']['kind']}")
    found += [f"step-{step}" for step in sorted(stored_steps(state))]
    if state.get("draft"):
        found.append("mid-creation")
    if quest and quest["status"] != "running":
        found.append(f"adventure-{quest['status']}")
    elif quest and not state["pending"] and (setup["mode"] == "solo" or quest["part"] == "showdown"):
        found.insert(0, f"scene-{quest['part']}-{setup['mode']}")
    if moved and trial and trial["status"] == "running":
        found.append(f"mid-{trial['kind']}-{setup['mode']}")
    if moved and (state.get("fight") or state.get("conflict")):
        found.append(f"mid-fight-{setup['mode']}")
    if case and case["status"] == "open" and any(each["found_by"] for each in case["discoveries"]):
        found.append(f"mid-case-{setup['mode']}")
    return found


class Collector:
    def __init__(self, game, folder):
        self.game, self.folder = game, folder
        self.saves, self.marks, self.count = {}, {}, 0

    def begin(self, lang, mode, universe=None):
        self.count += 1
        self.path, self.pick = self.folder / f"{self.game}-{self.count}.oracle", random.Random(self.count).choice
        options = {"system": self.game, "lang": lang, "mode": mode, "universe": universe}
        options["variant"] = "raw" if self.game == "pool" and self.count % 3 == 0 else None
        self.campaign = Campaign.create(self.path, seed=f"release-{self.count}", **options)

    def play(self, line):
        result = self.campaign.do(line)
        moved = not line.startswith(("choose", "next")) and "start" not in line.split()
        self.keep(marks(inside.document(self.campaign), moved))
        return result

    def keep(self, found):
        """Close the campaign and copy its file, as a player would."""
        new = [mark for mark in found if not any(mark in each for each in self.marks.values())]
        if new:
            name = f"{new[0]}-{self.campaign.lang}"
            self.campaign.close()
            assert not Path(f"{self.path}-wal").exists()
            self.saves[name], self.marks[name] = self.path.read_bytes(), found
            self.campaign = Campaign.open(self.path)

    def script(self, lines):
        for line in lines:
            try:
                result = self.play(line)
            except Refusal:
                continue
            while result.pending:
                result = self.play("keep" if "keep" in result.next else self.pick(result.next))

    def adventure(self):
        result = self.play("start")
        while "ending" not in result.fields:
            free = result.next[0].startswith("choose")
            result = self.play(
                self.pick([m for m in result.next if m.startswith("choose")]) if free else result.next[0]
            )


def collect(game, folder):
    at = Collector(game, folder)
    for setup in ADVENTURES * 2:
        at.begin(*setup)
        at.adventure()
        at.campaign.close()
    at.begin("fr", "gm")
    at.keep(["empty"])
    at.script(CASTS[game] + PREPARATION + OWN_CASE[:3])
    at.keep(["prepared"])
    at.script([*OWN_CASE[3:], "note taken back", "undo"])
    at.keep(["undone"])
    at.campaign.close()
    for lines in SCENES[game]:
        for lang, mode in (("fr", "gm"), ("en", "solo"), ("en", "gm"), ("fr", "solo")) * 2:
            at.begin(lang, mode)
            at.script([*CASTS[game], "start", *lines])
            at.campaign.close()
    return at
