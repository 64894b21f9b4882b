"""The faults that can be found in a single sentence: wrong language, invented figures, deciding for the player."""

import re
from collections.abc import Sequence

from oracle.core.names import fold
from oracle.core.text import LANGS, Lang
from oracle.narrator.guard import lexicon
from oracle.narrator.guard.expectation import Expectation
from oracle.narrator.guard.sentences import WORD, Sentence, outside_speech

_MARKUP = re.compile(
    r"""</?[a-z_|][\w|:-]*(?: \w+=[^>]*)?/?>|\[/?(?:think|inst)\]|```|[{}]|"\w+" ?: ?["\[\d]|\\n"""
    r"|^#{1,6} |^(?:\d{1,2}|[a-d])[.)] |^[*•] |^\[|\b[a-z]+_[a-z]+\b"
)
_NOTATION = re.compile(r"(?<![\w-])(?:\d+d\d+|d(?:4|6|8|10|12|20|100))(?![\w-])")
_NUMBER = re.compile(r"\d+|[^\W\d_]+")
_CHANGE = re.compile(r"(\d{1,9}) ?(?:→|->) ?(\d{1,9})")
_GAUGES = ("mechanics.stress", "mechanics.health", "mechanics.successes", "mechanics.other")
_FIGURE_BEFORE = re.compile(r"(?:\d+ ?(?:→|->) ?)?\d+[^\d,;:·.()]{0,16}$")
_FIGURE_AFTER = re.compile(r"[^\d,;·.]{0,20}\d+(?:(?: ?(?:→|->|/) ?| to | à | \()\d+)*")
_HEAD = re.compile(r"([^:·]+?) ?[:·][^:]*(?:→|->)")
_LINK = re.compile(r"[,;:]| (?:and|then|but|et|puis|mais) ")
_TAG = re.compile(r"\w+-(?:t-)?(?:vous|il|elle)\b")
_ROLLED = ("success", "partial", "failure")
_ALIKE = ("alike.assent", "alike.refusal", "alike.promise", "alike.leaving")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7ff]")
# Common words of Spanish, German, Italian and Portuguese, except those that are also English or French.
_THIRD_LANGUAGES = frozenset(
    WORD.findall(
        "el los las una unos del por con pero sus está hacia mientras cuando muy más sin puerta "
        "der das und ist nicht ein eine einen dem sich mit auf aus dich dein deine zu im "
        "che della nel nella gli sono è e più lì lo di dal sul sulla alla mentre tuo tua uno "
        "uma não você com seu sua em ao"
    )
)


def leaks(sentence: Sentence, lang: Lang) -> bool:
    if _MARKUP.search(sentence.plain):
        return True
    # A model reasons and apologises in English whatever the campaign's language.
    voice = re.sub(r"[*_]", "", outside_speech(sentence.plain)).strip()
    if any(lexicon.holds(each, "leak.anywhere", voice) for each in {lang, "en"}):
        return True
    return lexicon.holds(lang, "leak.player", voice) and not lexicon.holds(lang, "mechanics.gaming", voice)


def foreign(sentence: Sentence, lang: Lang) -> bool:
    """Whether the sentence is in the wrong language.

    A character may say a few foreign words, but the narrator may not.
    """
    voice = outside_speech(sentence.written)
    if len(_OTHER_SCRIPT.findall(voice)) > 1:
        return True
    own, other = tongues(voice, lang)
    if other > max(1, 2 * own) or (other and not own and _opens_abroad(voice, lang)) or other >= 5:
        return True
    own, other = tongues(sentence.written, lang)
    return other > max(3, 2 * own)


def tongues(text: str, lang: Lang) -> tuple[int, int]:
    """How many common words belong to `lang`, and how many to another language. Names do not count."""
    words = WORD.findall(text)
    own = sum(word.lower() in lexicon.words(lang, "own") for word in words)
    unnamed = [
        word.lower()
        for at, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=False))
        if (word.islower() or at == 0) and not after[:1].isupper()
    ]
    return own, sum(_is_foreign(word, lang) for word in unnamed)


def _is_foreign(word: str, lang: Lang) -> bool:
    return word in _THIRD_LANGUAGES or any(word in lexicon.words(each, "own") for each in LANGS if each != lang)


def _opens_abroad(text: str, lang: Lang) -> bool:
    words = WORD.findall(text)
    return len(words) > 2 and _is_foreign(words[0].lower(), lang)


def invents_mechanics(sentence: Sentence, expectation: Expectation) -> bool:
    lang, text = expectation.lang, re.sub(r"[*_]", "", sentence.plain)
    facts = [fact.lower() for fact in expectation.facts]
    if any(not any(dice in fact for fact in facts) for dice in _NOTATION.findall(text)):
        return True
    if lexicon.holds(lang, "mechanics.rules", text):
        return True
    keys = ["figures"] if lexicon.holds(lang, "mechanics.gaming", text) else ["figures", "dice"]
    claims = [found for key in keys for found in lexicon.pattern(lang, f"mechanics.{key}").finditer(text)]
    own = [fact for fact in expectation.facts if not _is_anothers(fact, expectation.pcs)]
    return not all(_is_stated(claim[0], own if _befalls_pc(claim, lang) else facts, lang) for claim in claims)


def _is_anothers(fact: str, pcs: Sequence[str]) -> bool:
    """Whether a line of the rules is about someone else. `Brute: health 8 → 6` is about the name at its start."""
    head = _HEAD.match(fact)
    if head is None or any(lexicon.holds(lang, key, head[1].lower()) for lang in LANGS for key in _GAUGES):
        return False
    return set(WORD.findall(fold(head[1]))).isdisjoint(WORD.findall(fold(" ".join(pcs))))


def _befalls_pc(claim: re.Match[str], lang: Lang) -> bool:
    return any(
        found.end() > claim.start() - 2 and found.start() <= claim.start()
        for found in lexicon.pattern(lang, "mechanics.suffered").finditer(claim.string)
    )


def _is_stated(claim: str, facts: Sequence[str], lang: Lang) -> bool:
    """Whether the rules gave this figure for the same thing. A Threat of 2 does not allow "2 damage"."""
    gauge = next((each for each in _GAUGES if lexicon.holds(lang, each, claim)), None)
    if gauge:
        facts = [figures for fact in facts for figures in _beside(gauge, fact.lower())]
    known = {number for fact in facts for number in _numbers(fact, lang)}
    known |= {str(abs(int(a) - int(b))) for fact in facts for a, b in _CHANGE.findall(fact)}
    numbers = _numbers(claim, lang)
    if len(numbers) > 1 and "1" not in claim:
        numbers.discard("1")  # the « un » of « un 6 » is an article, not a number
    return bool(numbers) and numbers <= known


def _beside(gauge: str, fact: str) -> list[str]:
    """The numbers just before and after each mention of a quantity, as in `2 damage` or `Stress 3 → 4`."""
    mentions = [found for lang in LANGS for found in lexicon.pattern(lang, gauge).finditer(fact)]
    before = [_FIGURE_BEFORE.search(fact[: each.start()]) for each in mentions]
    after = [_FIGURE_AFTER.match(fact[each.end() :]) for each in mentions]
    return [found[0] for found in before + after if found]


def _numbers(text: str, lang: Lang) -> set[str]:
    spelt = lexicon.numerals(lang)
    return {spelt.get(token, token) for token in _NUMBER.findall(text) if token.isdigit() or token in spelt}


def usurps(sentence: Sentence, previous: Sentence | None, expectation: Expectation) -> bool:
    """Whether it decides or speaks for a player's character, beyond what the player declared."""
    lang, action = expectation.lang, expectation.action.lower().replace("’", "'")
    if not all(_is_declared(each, action, lang) for each in lexicon.asserted(lang, "agency.decides", sentence.told)):
        return True
    may_talk = lexicon.holds(lang, "alike.talk", action) or (not action and expectation.outcome in _ROLLED)
    if not (may_talk or action.endswith("?")) and lexicon.asserted(lang, "agency.reports", sentence.told):
        return True
    if sentence.speech and action and _repeats(" ".join(sentence.speech), action, lang):
        return False
    if lexicon.by_subject(lang, "agency.speaks", sentence.told):
        return True
    if sentence.speech and lexicon.holds(lang, "agency.tagged", sentence.plain):
        return True
    if previous is None or not sentence.speech or sentence.told.strip(" .") != "QUOTE":
        return False
    alone = previous.told.startswith("PC ") and "NPC" not in previous.told
    return lexicon.holds(lang, "agency.beat", previous.told) or (
        alone and lexicon.holds(lang, "agency.pronoun", sentence.plain)
    )


def _is_declared(decision: re.Match[str], action: str, lang: Lang) -> bool:
    """Whether the player declared this action, in these words or in others."""
    verb = _LINK.split(decision[0])[-1]
    sequel = " ".join(WORD.findall(_LINK.split(decision.string[decision.end() :])[0])[:2])
    if _stems(f"{verb} {sequel}", lang) & _stems(action, lang):
        return True
    return any(lexicon.holds(lang, kind, verb) and lexicon.holds(lang, kind, action) for kind in _ALIKE)


def _repeats(speech: str, action: str, lang: Lang) -> bool:
    """Whether a quotation repeats what the player said. It may be reworded, if half of its words are the player's."""
    said = _stems(_TAG.sub("", speech), lang)
    if not said:
        return " ".join(WORD.findall(fold(speech))) in " ".join(WORD.findall(fold(action)))
    return 2 * len(said & _stems(action, lang)) >= len(said)


def _stems(text: str, lang: Lang) -> set[str]:
    small = lexicon.words(lang, "own") | lexicon.words(lang, "openers")
    words = [word for word in WORD.findall(re.sub(r"N?PC", "", text).lower()) if word not in small]
    return {lexicon.stem(fold(word))[:4] for word in words if len(word) > 2}
