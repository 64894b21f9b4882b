"""Words that answer a decision: "the second one", "I try again", "take the tunnel"."""

from oracle.core.names import fold
from oracle.engine.command import Command
from oracle.engine.decisions import Choose, Keep
from oracle.engine.state import Pending
from oracle.intent import reading
from oracle.intent.deed import Deed
from oracle.intent.mentions import overlap
from oracle.intent.words import content, listed, vocabulary


def answer(deed: Deed, decision: Pending, *, by_wording: bool = True) -> Command | None:
    if "keep" in decision.answers and (command := _reroll_or_keep(deed, decision)):
        return command
    listed = decision.options and not deed.reading.denied
    if listed and (number := _number(deed, decision) or (by_wording and _worded(deed, decision))):
        return Choose.of(number=number)
    typed = {word.text for word in deed.reading.words}
    named = [each for each in map(deed.moment.game.grammar.stored, decision.answers) if _is_named(deed, each, typed)]
    return named[0] if len(named) == 1 else None


def _is_named(deed: Deed, command: Command, typed: set[str]) -> bool:
    sense, name = deed.reading.sense, command.usage.name
    if name == "attack":
        return sense is not None and sense.name in ("melee", "shoot")
    return name in typed and name not in ("keep", "reroll") and not deed.reading.denied


def _reroll_or_keep(deed: Deed, decision: Pending) -> Command | None:
    said = deed.reading
    meant, brief = said.sense.name if said.sense else None, len(said.words) <= 3
    if meant == "reroll" or (meant is None and brief and said.holds("yes")):
        rerolls = [line for line in decision.answers if line.startswith("reroll")]
        inspired = [line for line in rerolls if "inspiration" in line and "inspiration" in fold(deed.text)]
        return deed.moment.game.grammar.stored((inspired or rerolls)[0]) if rerolls else None
    bare = meant is None and brief and (said.holds("no") or any(word.text == "keep" for word in said.words))
    return Keep.of() if meant == "keep" or bare or (meant is None and "reroll" in said.denied) else None


def _number(deed: Deed, decision: Pending) -> int | None:
    """Only when the words say nothing else: "I open the second door" is a deed."""
    lang, count = deed.reading.lang, len(decision.options)
    ordinals = [fold(each).split() for each in vocabulary(lang)["grammar"]["ordinals"]]
    numbers = {word: n for n, words in enumerate(ordinals, 1) for word in words}
    numbers |= {str(n): n for n in range(1, count + 1)} | dict.fromkeys(("last", "dernier", "derniere"), count)
    words = deed.reading.words
    if any(word.text not in numbers and not word.forms & listed(lang, "choosing") for word in content(words, lang)):
        return None
    number = next((numbers[word.text] for word in words if word.text in numbers), None)
    return number if number and number <= count else None


def _worded(deed: Deed, decision: Pending) -> int | None:
    """The one option that shares most with the words. One that blocks nothing must share a good deal."""
    said, sense = deed.reading, deed.reading.sense
    alike = [sense is not None and reading.of(each.text, said.lang).sense == sense for each in decision.options]
    scores = [
        overlap(said.words, option.text, said.lang) + same for option, same in zip(decision.options, alike, strict=True)
    ]
    blocking = decision is deed.moment.state.pending and decision.lapse is None
    needed = 1 if blocking or (sense is None and len(content(said.words, said.lang)) <= 2) else 2
    best = max(scores)
    return scores.index(best) + 1 if best >= needed and scores.count(best) == 1 else None
