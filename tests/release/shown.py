"""What a save shows, and how that is compared: a later release may add fields and reword what is for people."""

import json
import re

from . import inside

AUDIENCES = ("gm", "table", "character:Inès")
DRAWN = {"panels", "sheet", "art", "label"}  # laid out anew by each release
PROSE = "(any text)"
_TOKEN = re.compile(r"[a-z_-]*|[A-Z]{3}|[A-Z]\d+|[\dd+-]+")  # an enumerated value, a square, or dice


def observe(session, campaign):
    """Look, undo, redo, and roll. This leaves the campaign in the state that it had."""
    seen = {"turn": campaign.turn, "verified": session.play("verify")["turns"], "log": session.play("log")["entries"]}
    seen["found"] = [entry["turn"] for entry in session.play("search coeur")["entries"]]
    seen["opened"] = moment(session, campaign, AUDIENCES)
    if seen["log"]:
        session.play("undo")
        seen["undone"] = moment(session, campaign)
        session.play("redo")
        seen["redone"] = moment(session, campaign)
    seen["next_roll"] = session.play("roll 9d100")["faces"]
    session.play("undo")
    return json.loads(json.dumps(seen))


def moment(session, campaign, audiences=("gm",)):
    views = {each: campaign.view(each) for each in audiences}
    return {"state": inside.document(campaign), "pending": session.play("show").pending, "views": views}


def without_prose(seen):
    """What to freeze. Text that the file stores must stay as it is; text worded on opening may change."""
    for each in (seen[key] for key in ("opened", "undone", "redone") if key in seen):
        stored = set(_strings(each["state"]))
        each["views"], each["pending"] = _blanked(each["views"], stored), _blanked(each["pending"], stored)
    return seen


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _blanked(value, stored):
    if isinstance(value, dict):
        return {key: _blanked(each, stored) for key, each in value.items() if key not in DRAWN}
    if isinstance(value, list):
        return [_blanked(each, stored) for each in value]
    return PROSE if isinstance(value, str) and value not in stored and not _TOKEN.fullmatch(value) else value


def differences(expected, found, place=""):
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, each in expected.items():
            if key in found:
                yield from differences(each, found[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is missing"
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for at, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{place}/{at}")
    elif expected != found and not (expected == PROSE and isinstance(found, str)):
        yield f"{place} was {expected!r}, and is {found!r}"
