"""Play each game with the Oracle that this Python has installed, then export, import and verify the campaign."""

import tempfile
from contextlib import closing, suppress
from pathlib import Path

from oracle import Refusal, Session

for system, lang in (("conspirations", "en"), ("pool", "fr"), ("segments", "en")):
    with tempfile.TemporaryDirectory() as folder:
        with closing(Session(Path(folder, "played.oracle"), offline=True)) as session:
            session.play(f"new --system {system} --lang {lang} --seed 1")
            result = session.play("start")
            with suppress(Refusal):  # with nobody to fight, a game may refuse, but it must not crash
                result = session.play("conflict start")
            for _ in range(80):
                result = session.play(result.next[0])
            for line in ("undo", "redo", "peek", f"export --secrets -o {folder}/all.json"):
                session.play(line)
            played = session.campaign.turn
        with closing(Session(Path(folder, "copy.oracle"))) as copy:
            copy.play(f"import {folder}/all.json")
            assert copy.play("verify")["turns"] == played
    print("played", system)
