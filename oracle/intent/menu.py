"""When a line means one of the moves already on offer: an option of the scene, or a lead of the open case."""

from oracle.engine.command import Command
from oracle.engine.decisions import Choose
from oracle.games import intents
from oracle.games.contract import StoryTurn
from oracle.intent import moves
from oracle.intent.asking.question import stems
from oracle.intent.deed import Deed
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.sentence.clauses import clauses
from oracle.story.state import SEARCHES, AccessKind
from oracle.world import nouns

# The families whose deed is what an option of that kind plays out at length.
_PLAYED_OUT = {"flee": ("flight", "ride"), "drive": ("ride",), "rest": ("rest",), "surrender": ("yield",)}
_FOLLOWS_A_LEAD = (
    "look",
    "search",
    "read",
    "ask",
    "go",
    "listen",
    "watch",
    "open",
    "follow",
    "think",
    "call",
    "tell",
    "take",
    "persuade",
)
_SAME_WORDS = 0.6  # the share of an option's words that a line must have to mean it


def meant(deed: Deed, t: StoryTurn, pc: str, rulings: list[Ruling]) -> Command | None:
    """A wrong guess is worse than none, so sharing a noun with an option is not enough."""
    moment, last = deed.moment, rulings[-1] if rulings else None
    if moment.fighting or moment.trial or (last and last.kind == "question") or deed.reading.denied:
        return None
    if lead := _lead(deed, t, last):
        approach = SEARCHES[lead]
        sense = deed.sense(pc)
        check = moves.check(deed, pc, sense) if sense and sense.approach == approach else None
        return moment.game.search(
            moment.state, intents.Search(pc, lead, check or intents.Check(pc, approach, unaided=True))
        )
    number = _option(deed, t, last)
    return Choose.of(number=number) if number else None


def _option(deed: Deed, t: StoryTurn, last: Ruling | None) -> int | None:
    decision = deed.moment.decision
    if not (decision and decision.lasting):
        return None
    said, family = stems(deed.text, t.lang), last.cast.family if last else None
    typed = {each.family for each in clauses(deed.text, t.lang)}
    shares = []
    for option in decision.options:
        label = option.text.rpartition(" (")[0] or option.text
        own = stems(label, t.lang)
        same_verb = any(each.family in typed - {None} for each in clauses(label, t.lang)[:1])
        share = len(own & said) / max(1, len(own))
        shares.append(
            share + 0.2 * same_verb if share >= 0.5 and (same_verb or len(own & said) > 1 or last is None) else 0
        )
    if max(shares, default=0) >= _SAME_WORDS + 0.1 * (last is not None) and (
        last is None or last.kind not in ("talk", "look") or max(shares) > 1
    ):
        return shares.index(max(shares)) + 1
    plays = [option.then.args.get("play") for option in decision.options]
    bound_elsewhere = last is not None and any(each.verb == "go" and not each.value for each in last.way.do)
    wanted = () if bound_elsewhere else _PLAYED_OUT.get(family or "", ())
    return next((plays.index(each) + 1 for each in wanted if each in plays), None)


def alike(deed: Deed, ruling: Ruling) -> list[Command]:
    """The scene's options that take the same approach, as other readings of an attempt."""
    decision = deed.moment.decision
    options = decision.options if decision and decision.lasting else []
    return [
        Choose.of(number=at) for at, each in enumerate(options, 1) if each.then.args.get("play") == ruling.cast.approach
    ]


def _lead(deed: Deed, t: StoryTurn, last: Ruling | None) -> AccessKind | None:
    """The lead that the words name, or the kind of lead that the ruling calls for."""
    case = deed.moment.state.story.open_case
    if case is None or case.ahead is None:
        return None
    target = last and last.cast.entity(t, "target")
    if last and (last.cast.family not in _FOLLOWS_A_LEAD or (target and target.side in ("suspect", "patron"))):
        return last.way.lead
    said = stems(deed.text, t.lang)
    scores: dict[AccessKind, int] = {}
    for access in (each for each in case.ahead.accesses if each.lead and each.kind != "divination"):
        head = stems(nouns.naming(access.lead, t.lang).head, t.lang)
        scores[access.kind] = len(said & stems(access.lead, t.lang)) + bool(head & said)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= 2 else last.way.lead if last else None
