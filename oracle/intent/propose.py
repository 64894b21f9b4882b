"""From words to one of the game's own moves: an attack, a step of a chase, first aid, an accusation."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import get_args

from oracle.core.text import Phrase
from oracle.core.tracks import Approach
from oracle.engine.command import Command
from oracle.engine.writing import write
from oracle.games import intents
from oracle.intent import answers, cues, moves
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.moment import distinct
from oracle.intent.reading import is_question

MOST_CANDIDATES = 9
_MOST_CHOICES = 20


@dataclass
class Doubt:
    question: Phrase
    candidates: list[Command] = field(default_factory=list)


def propose(deed: Deed) -> Command | Doubt:
    moment = deed.moment
    if asked := question(deed):
        return first_legal(deed, [asked])
    if moment.decision and (command := answers.answer(deed, moment.decision)):
        return first_legal(deed, [command])
    if moment.state.pending and moment.state.pending.lapse is None:
        return Doubt(Phrase("plain.decide_first"), moment.next)
    if not moment.pcs:
        accused = [
            deed.moment.action("case accuse", name=name) for name in moves.suspects(deed) if deed.reading.has("accuse")
        ]
        return first_legal(deed, accused) if len(accused) == 1 else Doubt(Phrase("plain.nobody"))
    if deed.by_another and not deed.reading.has("accuse"):
        return Doubt(Phrase("plain.not_a_pc"), _legal(deed, [deed.moment.action("ask", question=deed.text)]))
    return _for_a_deed(deed)


def question(deed: Deed) -> Command | None:
    said = deed.reading
    asks = is_question(deed.text, said.words, said.lang)
    if (asks or not said.sense) and cues.says(said.words, "onward", said.lang):
        return deed.moment.action("next")
    return (
        deed.moment.action("ask", question=deed.text)
        if asks and any(word.text.isalnum() for word in said.words)
        else None
    )


def choices(deed: Deed) -> dict[str, tuple[Command, Sense | None]]:
    """Every legal move that the words could mean, for a model to choose from; a plain check comes with its sense."""
    moment, guess = deed.moment, propose(deed)
    found: list[tuple[Command, Sense | None]] = [(guess, deed.reading.sense)] if isinstance(guess, Command) else []
    for pc in deed.actors[:1]:
        senses = [_sense_of(deed, approach) for approach in get_args(Approach)]
        found += [(command, sense) for sense in senses for command in _ways(deed, [pc], [sense])]
        blows = [Sense("force", "melee"), Sense("agility", "shoot")]
        found += [(command, None) for command in _ways(deed, [pc], blows if moves.targets(deed) else [])]
        if moment.case:
            found += [(moves.search(deed, pc, access), None) for access in ("place", "witness", "document")]
    others = [*moment.moves, *(deed.moment.action("case accuse", name=name) for name in moves.suspects(deed))]
    found += [(command, None) for command in [deed.moment.action("ask", question=deed.text), *others]]
    unique = {write(command): (command, sense) for command, sense in reversed(found)}
    legal = [
        text for text in dict.fromkeys(write(command) for command, _ in found) if not moment.refusal(unique[text][0])
    ]
    return {text: unique[text] for text in legal[:_MOST_CHOICES]}


def candidates(deed: Deed) -> list[Command]:
    """What to offer when the words are not understood: the approaches that they hint at, or else all."""
    moment = deed.moment
    hinted = [approach for approach, _ in deed.reading.ranking if approach]
    senses = [_sense_of(deed, each) for each in (hinted if len(hinted) > 1 else [*hinted, *get_args(Approach)])]
    ways = _ways(deed, deed.actors[:1], senses)
    busy = moment.fighting or moment.trial or moment.decision
    return _distinct([*(moment.next[:4] if busy else []), *ways])


def _for_a_deed(deed: Deed) -> Command | Doubt:
    pc = deed.actors[0]
    sense = deed.sense(pc)
    if len(deed.actors) == 1 and (place := moves.destination(deed, pc)):
        return first_legal(deed, deed.moment.commands(intents.Move(pc, place)))
    if (
        (sense is None or sense.name in ("onward", "wait"))
        and (lead := moves.lead_named(deed))
        and not deed.reading.denied
    ):
        return first_legal(deed, [moves.search(deed, pc, lead)])
    if sense is None:
        denied = deed.reading.denied and not deed.reading.scores
        return Doubt(Phrase("plain.what_instead" if denied else "plain.how"), candidates(deed))
    if sense.name == "accuse" and deed.moment.case and len(named := moves.suspects(deed)) != 1:
        accused = [deed.moment.action("case accuse", name=name) for name in named or deed.moment.case["suspects"]]
        return Doubt(Phrase("plain.whom"), _legal(deed, accused))
    if len(deed.actors) > 1 and len(ways := _ways(deed, deed.actors, [sense])) > 1:
        return Doubt(Phrase("plain.who"), ways)
    if sense.name in moves.BLOWS and len(foes := moves.targets(deed)) > 1:
        blows = [command for foe in foes for command in _legal(deed, moves.attacks(deed, pc, foe, sense), 1)]
        one_band = len({foe.rstrip("0123456789") for foe in foes}) == 1  # any of them will do
        if len(blows := _distinct(blows)) > 1 and not one_band:
            return Doubt(Phrase("plain.whom"), blows)
        if blows:
            return blows[0]
    return first_legal(deed, moves.commands_for(deed, pc, sense))


def _sense_of(deed: Deed, approach: Approach) -> Sense:
    hinted = [sense for sense in deed.reading.scores if sense.approach == approach]
    return max(hinted, key=deed.reading.scores.__getitem__, default=Sense(approach, ""))


def _ways(deed: Deed, pcs: list[str], senses: list[Sense]) -> list[Command]:
    pairs = [(pc, sense) for pc in pcs[:MOST_CANDIDATES] for sense in dict.fromkeys(senses)]
    return _distinct(command for pc, sense in pairs for command in _legal(deed, moves.commands_for(deed, pc, sense), 1))


def _distinct(commands: Iterable[Command]) -> list[Command]:
    return distinct(commands)[:MOST_CANDIDATES]


def _legal(deed: Deed, commands: Iterable[Command], most: int = MOST_CANDIDATES) -> list[Command]:
    return list(islice((each for each in commands if not deed.moment.refusal(each)), most))


def first_legal(deed: Deed, commands: Iterable[Command]) -> Command | Doubt:
    """If none is legal, the rules say why."""
    refusal = None
    for command in commands:
        if (refusal := deed.moment.refusal(command)) is None:
            return command
    if refusal:
        return Doubt(refusal.phrase, deed.moment.next)
    return Doubt(Phrase("plain.how"), candidates(deed) if deed.moment.pcs else [])
