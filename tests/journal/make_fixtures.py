"""Write a campaign per game, with what it shows, for later releases to open: `python -m tests.journal.make_fixtures`.

Run it once for each new format. The files of a released format are never written again.
"""

import json
from pathlib import Path

from oracle import Campaign, Session
from oracle.journal import schema

FIXTURES = Path(__file__).parent / "fixtures"
AUDIENCES = ("gm", "table", "character:Inès")
OPTIONS = {
    "pool": {"lang": "fr", "mode": "solo"},
    "conspirations": {"lang": "en", "mode": "gm"},
    "segments": {"lang": "fr", "mode": "gm"},
}
CASTS = {
    "pool": [
        "pc add Inès --stat DEX=3 --speciality Conduite",
        "item add Inès pistolet --damage 3 --die d8",
        "npc add Vautour --threat 2 --health 40",
        "check Inès DEX --difficulty 2",
    ],
    "conspirations": [
        "pc add Inès --trait Boxer=4 --physical Boxer --secret Informer",
        "npc add Vautour --trait Thug=3 --physical Thug",
        "check Inès Boxer --difficulty 10",
    ],
    "segments": [
        "pc add Inès --level 3 --health 60",
        "npc add Vautour --level 2 --health 60",
        "item add Inès épée --damage 1d8",
    ],
}
STORY = [
    "keep",
    "note Le cœur de l'auberge --pin",
    "note The ferryman lies --secret --pin",
    "ask Is the ferry late?",
    "case start",
    *["roll 3d6"] * 30,  # past a snapshot
    "scene On the quay",
    "conflict start Vautour",
]


def observed(session):
    """What the campaign shows, then how it goes on. This plays turns, so give it a copy."""
    seen = {"turn": session.campaign.turn, "views": {each: session.campaign.view(each) for each in AUDIENCES}}
    seen["log"] = session.play("log")["entries"]
    seen["found"] = [entry["turn"] for entry in session.play("search coeur")["entries"]]
    seen["redone"] = session.play("redo").turn
    seen["next_roll"] = session.play("roll 9d100")["faces"]
    for _ in range(4):
        session.play("undo")
    seen["after_undos"] = session.campaign.view("gm")
    return seen


def make(game, folder):
    path, draft = folder / f"{game}.oracle", folder / "draft.oracle"
    path.unlink(missing_ok=True)
    session = Session(Campaign.create(draft, "Fixture", system=game, seed="fixture", **OPTIONS[game]), offline=True)
    try:
        for line in CASTS[game] + STORY:
            result = session.play(line)
            while result.pending and line != STORY[-1]:
                result = session.play(result.next[0])
        for _ in range(3):
            result = session.play(result.next[0])
        for line in ("note taken back", "undo", "campaign rename Le Quai"):
            session.play(line)
        session.campaign.journal.conn.execute("VACUUM")
        session.campaign.journal.backup(path)
        expected = json.dumps(observed(session), ensure_ascii=False, indent=1)
        path.with_suffix(".json").write_text(expected + "\n", encoding="utf-8")
    finally:
        session.close()
        draft.unlink()


if __name__ == "__main__":
    (folder := FIXTURES / f"format-{schema.current_format()}").mkdir(parents=True, exist_ok=True)
    for name in CASTS:
        make(name, folder)
