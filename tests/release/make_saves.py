"""Play the stories, and keep a save of each kind of moment. docs/journal.md says how to run this."""

import io
import json
import random
import sys
import tarfile
import tempfile
from pathlib import Path

from oracle import Campaign, Refusal

from . import inside
from .stories import ADVENTURES, CASTS, GAMES, OWN_CASE, PREPARATION, SCENES


def marks(state, moved):
    """What is notable about a moment. `moved` says that a trial, a fight or a case is past its opening."""
    story, setup = state["story"], state["setup"]
    quest, trial, case = story["adventure"], story["trial"], story["case"]
    found = []
    if state["pending"]:
        found.append(f"pending-{state['pending']['kind']}-{setup['mode']}")
    elif state["offer"]:
        found.append(f"offer-{state['offer']['kind']}")
    found += [f"step-{step}" for step in sorted(inside.stored_steps(state))]
    if state.get("draft"):
        found.append("mid-creation")
    if quest and quest["status"] != "running":
        found.append(f"adventure-{quest['status']}")
    elif quest and not state["pending"]:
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
    for lang, mode in (("fr", "gm"), ("en", "solo")):
        at.begin(lang, mode)
        at.keep([f"empty-{mode}"])
        at.script(CASTS[game] + PREPARATION)
        at.keep([f"prepared-{mode}"])
        at.script(OWN_CASE[:3])
        at.keep([f"own-case-{mode}"])
        at.script([*OWN_CASE[3:], "note taken back", "undo"])
        at.keep([f"undone-{mode}"])
        at.campaign.close()
    for lines in SCENES[game]:
        for lang, mode in (("fr", "gm"), ("en", "solo"), ("en", "gm"), ("fr", "solo")) * 2:
            at.begin(lang, mode)
            at.script([*CASTS[game], "start", *lines])
            at.campaign.close()
    return at


def write(target):
    target.mkdir(parents=True, exist_ok=True)
    for game in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            at = collect(game, Path(folder))
        files = {f"{name}.oracle": data for name, data in at.saves.items()}
        files["marks.json"] = json.dumps(at.marks, indent=1).encode()
        with tarfile.open(target / f"{game}.tar.xz", "x:xz") as archive:
            for name, data in files.items():
                info = tarfile.TarInfo(name)
                info.size = len(data)
                archive.addfile(info, io.BytesIO(data))
        print(game, len(at.saves), "saves:", *sorted({mark for each in at.marks.values() for mark in each}))


if __name__ == "__main__":
    write(Path(sys.argv[1]))
