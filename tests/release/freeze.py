"""Freeze the Oracle that Python imports into a new folder. docs/authors/campaign-file.md says how to run this."""

import sys
from contextlib import closing
from pathlib import Path

from oracle import Campaign, Session

from . import answers, frozen, inside, make_saves, outside, shown, surface, tours
from .stories import GAMES


def freeze_game(folder, game):
    names = {name for name, _, _ in inside.commands(game)}
    answered = answers.survey(game, tours.scripts(game), names)
    print(game, "never answered:", sorted(names.difference(*(tour["fields"] for tour in answered["tours"]))))
    with outside.elsewhere():
        collected = make_saves.collect(game, Path.cwd())
        contents = {"marks.json": collected.marks, "answers.json": answered}
        for name, data in collected.saves.items():
            Path(f"{name}.oracle").write_bytes(data)
            campaign = Campaign.open(f"{name}.oracle")
            with closing(Session(campaign, offline=True)) as session:
                seen = shown.without_prose(shown.observe(session, campaign))
            contents |= {f"{name}.oracle": data, f"{name}.json": seen}
    frozen.write(folder, game, contents)


if __name__ == "__main__":
    (target := Path(sys.argv[1]).resolve()).mkdir()
    frozen.write(target, "surface", {f"{name}.json": sorted(part()) for name, part in surface.PARTS.items()})
    for each in GAMES:
        freeze_game(target, each)
