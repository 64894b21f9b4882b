"""From words to one legal line, or to a question. Nothing here rolls or changes anything."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import get_args

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.core.tracks import Approach
from oracle.intent import answers, cues, moves
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.moment import Line
from oracle.intent.reading import is_question

_MOST_CANDIDATES = 9
_MOST_CHOICES = 20
_NOT_THIS_GAME = ("unknown_command", "incomplete_command", "unknown_flag", "extra_word", "missing_argument")


@dataclass
class Doubt:
    question: Phrase
    candidates: list[Line] = field(default_factory=list)


def propose(deed: Deed) -> Line | Doubt:
    moment = deed.moment
    if asked := question(deed):
        return _first_legal(deed, [asked])
    if moment.decision and (line := answers.answer(deed, moment.decision)):
        return _first_legal(deed, [line])
    if moment.state.pending and moment.state.pending.lapse is None:
        return Doubt(Phrase("plain.decide_first"), [moment.line(each) for each in moment.next])
    if not moment.pcs:
        accused = [Line("case accuse", (name,)) for name in moves.suspects(deed) if deed.reading.has("accuse")]
        return _first_legal(deed, accused) if len(accused) == 1 else Doubt(Phrase("plain.nobody"))
    if deed.by_another and not deed.reading.has("accuse"):
        return Doubt(Phrase("plain.not_a_pc"), _legal(deed, [Line("ask", (deed.text,))]))
    return _for_a_deed(deed)


def question(deed: Deed) -> Line | None:
    said = deed.reading
    asks = is_question(deed.text, said.words, said.lang)
    if (asks or not said.sense) and cues.says(said.words, "onward", said.lang):
        return Line("next")
    return Line("ask", (deed.text,)) if asks and any(word.text.isalnum() for word in said.words) else None


def choices(deed: Deed) -> dict[str, tuple[Line, Sense | None]]:
    """Every legal move that the words could mean, for a model to choose from; a plain check comes with its sense."""
    moment, guess = deed.moment, propose(deed)
    found: list[tuple[Line, Sense | None]] = [(guess, deed.reading.sense)] if isinstance(guess, Line) else []
    for pc in deed.actors[:1]:
        senses = [_sense_of(deed, approach) for approach in get_args(Approach)]
        found += [(line, sense) for sense in senses for line in _ways(deed, [pc], [sense])]
        blows = [Sense("force", "melee"), Sense("agility", "shoot")]
        found += [(line, None) for line in _ways(deed, [pc], blows if moves.targets(deed) else [])]
        if moment.case:
            found += [(Line("case search", (pc, access)), None) for access in ("place", "witness", "document")]
    others = [*moment.moves, *(Line("case accuse", (name,)) for name in moves.suspects(deed))]
    found += [(line, None) for line in [Line("ask", (deed.text,)), *others]]
    unique = {str(line): (line, sense) for line, sense in reversed(found)}
    legal = [text for text in dict.fromkeys(str(line) for line, _ in found) if not moment.refusal(text)]
    return {text: unique[text] for text in legal[:_MOST_CHOICES]}


def candidates(deed: Deed) -> list[Line]:
    """What to offer when the words are not understood: the approaches that they hint at, or else all."""
    moment = deed.moment
    hinted = [approach for approach, _ in deed.reading.ranking if approach]
    senses = [_sense_of(deed, each) for each in (hinted if len(hinted) > 1 else [*hinted, *get_args(Approach)])]
    ways = _ways(deed, deed.actors[:1], senses)
    busy = moment.fighting or moment.trial or moment.decision
    return _distinct([*(map(moment.line, moment.next[:4]) if busy else []), *ways])


def _for_a_deed(deed: Deed) -> Line | Doubt:
    pc = deed.actors[0]
    sense = deed.sense(pc)
    if len(deed.actors) == 1 and (place := moves.destination(deed, pc)):
        return _first_legal(deed, [Line("move", (pc, place))])
    if (
        (sense is None or sense.name in ("onward", "wait"))
        and (lead := moves.lead_named(deed))
        and not deed.reading.denied
    ):
        return _first_legal(deed, [Line("case search", (pc, lead))])
    if sense is None:
        denied = deed.reading.denied and not deed.reading.scores
        return Doubt(Phrase("plain.what_instead" if denied else "plain.how"), candidates(deed))
    if sense.name == "accuse" and deed.moment.case and len(named := moves.suspects(deed)) != 1:
        accused = [Line("case accuse", (name,)) for name in named or deed.moment.case["suspects"]]
        return Doubt(Phrase("plain.whom"), _legal(deed, accused))
    if len(deed.actors) > 1 and len(ways := _ways(deed, deed.actors, [sense])) > 1:
        return Doubt(Phrase("plain.who"), ways)
    if sense.name in moves.BLOWS and len(foes := moves.targets(deed)) > 1:
        blows = [line for foe in foes for line in _legal(deed, moves.attacks(deed, pc, foe, sense), 1)]
        if len(blows := _distinct(blows)) > 1:
            return Doubt(Phrase("plain.whom"), blows)
        if blows:
            return blows[0]
    return _first_legal(deed, moves.lines_for(deed, pc, sense))


def _sense_of(deed: Deed, approach: Approach) -> Sense:
    hinted = [sense for sense in deed.reading.scores if sense.approach == approach]
    return max(hinted, key=deed.reading.scores.__getitem__, default=Sense(approach, ""))


def _ways(deed: Deed, pcs: list[str], senses: list[Sense]) -> list[Line]:
    pairs = [(pc, sense) for pc in pcs[:_MOST_CANDIDATES] for sense in dict.fromkeys(senses)]
    return _distinct(line for pc, sense in pairs for line in _legal(deed, moves.lines_for(deed, pc, sense), 1))


def _distinct(lines: Iterable[Line]) -> list[Line]:
    return list({str(line): line for line in lines}.values())[:_MOST_CANDIDATES]


def _legal(deed: Deed, lines: Iterable[Line], most: int = _MOST_CANDIDATES) -> list[Line]:
    legal = (line for line in lines if not deed.moment.refusal(line))
    return [line for _, line in zip(range(most), legal, strict=False)]


def _first_legal(deed: Deed, lines: Iterable[Line]) -> Line | Doubt:
    """If none is legal, the rules say why."""
    refusals: list[Refusal] = []
    for line in lines:
        if (refusal := deed.moment.refusal(line)) is None:
            return line
        refusals.append(refusal)
    reason = next((each.phrase for each in reversed(refusals) if each.code not in _NOT_THIS_GAME), None)
    if reason:
        return Doubt(reason, [deed.moment.line(each) for each in deed.moment.next])
    return Doubt(Phrase("plain.how"), candidates(deed) if deed.moment.pcs else [])
