"""Every answer that a test plays in this process is checked against the result that its command declares."""

import json
from functools import cache

from pydantic import ValidationError

from oracle import Campaign, Session
from oracle.api import answers

_BARE = {"lines": [], "pending": None, "next": [], "narration": None}


@cache
def _forms(game, command):
    """`do` has hundreds, so the last one that fitted is tried first."""
    return list(answers.forms(game, command))


def check(game, command, answer):
    """Strictly: an undeclared field, a missing one or a value of another type fails."""
    if not type(command).__module__.startswith("oracle."):  # a command made up by a test
        return
    text, faults = json.dumps(answer), []
    forms = _forms(game, type(command))
    for at, form in enumerate(forms):
        try:
            form.model_validate_json(text, strict=True)
        except ValidationError as error:
            faults.append([f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()])
        else:
            forms.insert(0, forms.pop(at))
            return
    raise AssertionError(
        f"`{command.usage.name}` ({game}) answers otherwise than its results.py says: {min(faults, key=len)}"
    )


def check_fields(game, command, fields):
    """For a command played with no journal, which has only its own fields."""
    is_turn = "turn" in answers.forms(game, type(command))[0].model_fields
    check(game, command, {**({"turn": 1} if is_turn else {}), **fields, **_BARE})


def watch(monkeypatch):
    in_campaign, in_session = Campaign.run, Session.run

    def campaign_run(campaign, command, *args, **options):
        retry = options.get("request_id") and campaign.journal.answered(options["request_id"])
        result = in_campaign(campaign, command, *args, **options)
        if not retry:  # a retry gets its first answer, whatever command it holds
            check(campaign.system.name, command, result.json())
        return result

    def session_run(session, command, **options):
        result = in_session(session, command, **options)
        if not (options.get("request_id") or (result.turn is not None and hasattr(command, "run"))):
            in_game = session.opened and not command.usage.anywhere
            check(session.opened.system.name if in_game else None, command, result.json())
        return result

    monkeypatch.setattr(Campaign, "run", campaign_run)
    monkeypatch.setattr(Session, "run", session_run)
