"""The words for a ruling: the player's own deed told back to them, and the stakes of a roll."""

from collections.abc import Sequence

from oracle.content import deeds
from oracle.core.grammar import elides
from oracle.core.text import Phrase
from oracle.games.contract import StoryTurn
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses
from oracle.story.living import obstacle, telling
from oracle.story.living.effects import Cast

_SPEAK_FOR_THEMSELVES = ("", "missing", "unheard", "claim")
_ACTED = ("comfort", "greet", "threaten", "pay")  # speech that is as much a deed of the hands


def done(t: StoryTurn, ruling: Ruling) -> str:
    """It opens with the deed, so that the player sees that it was understood. Speech is answered, not repeated."""
    cast, variants = ruling.cast, ruling.way.wording(t.lang).done
    rolled = ruling.way.roll is not None
    said = _worded(t, cast, cast.family, variants, "vague_success" if rolled else "vague_done")
    spoken = cast.family in _SPEAK_FOR_THEMSELVES or (deeds.family(cast.family).speech and cast.family not in _ACTED)
    if spoken or any(map(_names_the_deed, variants)) or (variants and any(variants) and not rolled):
        return said
    if cast.is_vague(t) or not cast.worded:
        return said or ("" if ruling.kind in ("look", "talk") or cast.said else telling.line(t, "told.vague_done"))
    return f"{telling.line(t, 'told.did', did=cast.did)} {said}".strip()


def failed(t: StoryTurn, ruling: Ruling) -> str:
    """It too opens with the deed, as something tried."""
    cast, variants = ruling.cast, ruling.way.wording(t.lang).failed
    said = _worded(t, cast, f"{cast.family}.failed", variants, "vague_failure")
    if deeds.family(cast.family).speech or not cast.worded or any(map(_names_the_deed, variants)):
        return said
    trying = "plain.trying_elided" if t.lang == "fr" and elides(cast.deed) else "plain.trying"
    return f"{telling.line(t, 'told.did', did=t.word(trying, deed=cast.deed))} {said}"


def _worded(t: StoryTurn, cast: Cast, key: str, variants: Sequence[str], instead: str) -> str:
    """A wording that needs the deed gives way to a plain one when the deed has no words."""
    if cast.is_vague(t) and any(map(_names_the_deed, variants)):
        return telling.line(t, f"told.{instead}")
    return telling.variant(t, key, variants, cast.slots(t))


def _names_the_deed(wording: str) -> bool:
    return "{did" in wording or "{deed" in wording


def _following(t: StoryTurn, cast: Cast) -> list[Clause]:
    return [each for each in clauses(cast.rest, t.lang) if each.shape == "deed"] if cast.worded else []


def went_on(t: StoryTurn, cast: Cast) -> str:
    """The deed that was to follow, as part of the same exchange."""
    told = [each for each in _following(t, cast) if each.family and not deeds.family(each.family).speech]
    return telling.line(t, "told.did", did=told[0].deed(conjugated=True)) if told else ""


def still_said(t: StoryTurn, cast: Cast) -> str:
    """What the hero was going to tell someone does not hang on a deed of the hands."""
    if deeds.family(cast.family).file != "things":
        return ""
    return " ; ".join(each.text for each in _following(t, cast) if each.family in ("tell", "shout"))


def stakes(t: StoryTurn, ruling: Ruling) -> dict[str, str]:
    """What each outcome would bring, for the player to weigh before rolling."""
    cast, wording = ruling.cast, ruling.way.wording(t.lang)
    win, lose = _worded(t, cast, "", [wording.win], "vague_win"), _worded(t, cast, "", [wording.lose], "vague_lose")
    if cast.purpose and cast.sought and cast.purpose not in win:
        win = telling.line(t, "told.with_purpose", text=win, purpose=cast.purpose)
    if ruling.settles:
        key = "exchange" if obstacle.in_showdown(t) else "settling"
        win = Phrase(f"plain.with_{key}", text=win).word(t.lang)
    if following := [each.deed(conjugated=True) for each in _following(t, cast) if each.verb and each.verb.infinitive]:
        win = telling.line(t, "told.and_then", text=win, did=following[0])
    costly = "exchange_lost" if ruling.settles and obstacle.in_showdown(t) else "complication"
    return {"success": win, "failure": Phrase(f"plain.with_{costly}", text=lose).word(t.lang)}
