"""Cutting a line into clauses: deeds, questions, statements and speech."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from oracle.content import deeds
from oracle.core.text import Lang
from oracle.intent.sentence import verbs
from oracle.intent.sentence.clause import Clause, clause_of, with_its_purpose
from oracle.intent.sentence.tokens import (
    Token,
    determiners,
    is_adverb,
    shapes,
    small,
    tokens,
    typed,
)

MOST_CLAUSES = 6
_QUOTED = re.compile(r'"([^"]+)"?|“([^”]+)”?|«([^»]+)»?|(?<![\w\'])\'(.+?)\'(?!\w)')
_SENTENCE = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|St|M)\.|[^.!?])+[.!?]*")
_INVERTED = re.compile(
    r"^(?:est[- ]ce qu|y[- ]a[- ]t[- ']il|qu'est[- ]ce)|\w-(?:t-)?(?:ils?|elles?|on|je|vous|tu)\b", re.I
)


def clauses(line: str, lang: Lang, actors: Collection[str] = ()) -> list[Clause]:
    """`actors` are the folded words of the PCs' names, which may stand for "I"."""
    found: list[Clause] = []
    end = 0
    for quoted in _QUOTED.finditer(line):
        before = list(_unquoted(line[end : quoted.start()], lang, actors))
        found += before
        _add_speech(found, next(filter(None, quoted.groups())).strip(), lang, introduced=bool(before))
        end = quoted.end()
    after = list(_unquoted(line[end:], lang, actors))
    if end and after and (after[0].family in ("tell", "ask") or after[0].verb is None) and found[-1].shape == "speech":
        after[0].quote, after[0].verb = found.pop().text, after[0].verb or verbs.Verb("tell", "", (), 0)
    return found + after


def sentences(line: str) -> list[str]:
    return [each.strip() for each in _SENTENCE.findall(line) if each.strip()]


def without_fillers(sentence: str, lang: Lang) -> str:
    return re.sub(shapes(lang)["fillers"], "", sentence)


def _add_speech(found: list[Clause], said: str, lang: Lang, *, introduced: bool) -> None:
    last = found[-1] if found else None
    if last and last.quote and not introduced:
        last.quote += f" {said}"
    elif (
        last and introduced and last.family and (deeds.family(last.family).speech or last.family in ("write", "shout"))
    ):
        last.quote = said
    else:
        found.append(Clause(lang, tokens(said, lang), "speech", said))


def _unquoted(line: str, lang: Lang, actors: Collection[str]) -> Iterator[Clause]:
    opening, colon, said = line.partition(":")
    if colon and said.strip() and (before := list(_unquoted(opening, lang, actors))) and before[-1].shape == "deed":
        after = list(_unquoted(said, lang, actors))
        speaking = before[-1].family and deeds.family(before[-1].family).speech
        next_deed = after and after[0].verb and after[0].start and after[0].shape == "deed"
        wonders = after and after[0].shape == "question" and before[-1].family in ("look", "search", "listen", "watch")
        if not speaking and (next_deed or wonders):
            before += after  # "I take no chances: I draw my gun"
        else:
            _add_speech(before, said.strip(), lang, introduced=True)
        yield from before
        return
    for whole in sentences(line):
        sentence = without_fillers(whole, lang)
        if offered := re.match(shapes(lang)["asking_leave"], sentence):  # the best answer is to let them try
            sentence = f"{'I' if lang == 'en' else 'je'} {sentence[offered.end() :]}".rstrip(" ?")
        if re.match(shapes(lang)["asking_for_a_look"], sentence):
            sentence = "I look around" if lang == "en" else "je regarde"
        words = tokens(sentence, lang)
        if not any(each.is_word for each in words):
            continue
        if _is_question(sentence, words, lang):
            yield from _with_a_question(sentence, words, lang, actors)
        else:
            yield from _deeds(words, lang, actors)


def _is_question(sentence: str, words: list[Token], lang: Lang) -> bool:
    first = words[0].text
    if "?" in sentence:
        return True
    if first in small(lang, "subjects") or len(words) < 2 or any(each.text == "," for each in words):
        return False
    if lang == "fr":
        return (
            bool(_INVERTED.search(sentence)) and not sentence.split("-")[0].endswith("ez")
        ) or first in _FRENCH_ASKING
    asked_of = determiners(lang) | small(lang, "subjects", "pronouns") | {"he", "she", "they", "you"}
    opens = first in small(lang, "openers") - {"have", "do"} and (
        words[1].text in asked_of or words[1].typed[0].isupper()
    )
    return (
        opens
        or first in small(lang, "asking") - {"when"}
        or (first == "do" and words[1].text in ("i", "we", "you", "they"))
    )


_FRENCH_ASKING = ("qui", "que", "qu", "ou", "pourquoi", "comment", "combien", "quel", "quelle", "quels", "quelles")


def _with_a_question(sentence: str, words: list[Token], lang: Lang, actors: Collection[str]) -> Iterator[Clause]:
    """ "I open the drawer, what is inside?" is a deed and then a question, and "I ask her why?" is only a deed."""
    first = clause_of(words, lang, actors)
    if words[0].text in small(lang, "subjects") and first.family:
        comma = next((at for at, each in enumerate(words) if each.text == ","), 0)
        if deeds.family(first.family).speech:
            yield from _deeds(words, lang, actors)
            return
        if comma:
            yield from _deeds(words[:comma], lang, actors)
            sentence, words = typed(words[comma + 1 :]), words[comma + 1 :]
    yield Clause(lang, words, "question", sentence)


def _deeds(words: list[Token], lang: Lang, actors: Collection[str]) -> Iterator[Clause]:
    opening = _opening_phrase(words, lang, actors)
    if opening and opening[0].text in small(lang, "if_words", "unless"):
        yield Clause(lang, words, "statement", typed(words))  # "if he moves, I shoot" is no shot yet
        return
    words = words[len(opening) :]
    while words:
        cut = _next_clause(words, lang, actors)
        if (clause := clause_of(words[:cut], lang, actors)).words:
            clause.manner = opening
            yield with_its_purpose(clause, actors)
        words = words[cut:]


def _opening_phrase(words: list[Token], lang: Lang, actors: Collection[str]) -> list[Token]:
    """What comes before the subject and only sets the scene: "keeping low," in "keeping low, I cross the yard"."""
    subjects = small(lang, "subjects")
    comma = next((at for at, each in enumerate(words[:-1]) if each.text == "," and words[at + 1].text in subjects), 0)
    if not comma and words[0].text in small(lang, "prepositions") | small(lang, "mine"):
        subject = next((at for at, each in enumerate(words[:8]) if each.text in ("i", "je", "j")), 0)
        return words[:subject]
    if not comma or words[0].text in subjects | set(actors) or words[comma + 1 :][1:] == []:
        return []
    first = clause_of(words[:comma], lang, actors)
    an_order = first.verb is not None and not _only_says_how(first) and not first.start
    return [] if an_order or _is_a_name(words[:comma], lang) else words[: comma + 1]


def _is_a_name(words: list[Token], lang: Lang) -> bool:
    """ "Nora, I need your help" is said to Nora."""
    return len(words) <= 2 and all(each.typed[0].isupper() and not is_adverb(each, lang) for each in words)


def _next_clause(words: list[Token], lang: Lang, actors: Collection[str]) -> int:
    first = clause_of(words, lang, actors)
    speaking = bool(first.family and deeds.family(first.family).speech)
    for at in range(first.start + 1, len(words)):
        if words[at].text not in small(lang, "joints") or words[at].before == "-":
            continue
        later = clause_of(words[at:], lang, actors)
        lead = {each.text for each in words[at:][: len(words[at:]) - len(later.words) + later.start]}
        subject = bool(lead & small(lang, "subjects"))
        if first.shape == "statement" and not subject:
            continue  # in "Nora takes it and runs", it is still Nora who runs
        between = {each.text for each in words[first.start + 1 : at]} - ({"de", "d"} if subject else {"for", "about"})
        between -= set() if _has_a_request(words[first.start : at], lang) else {"to"}
        if speaking and between & small(lang, "subordinators", "subjects"):
            # What is said goes on, unless the player plainly does something next.
            if later.verb and (lead & {"then", "puis", "ensuite"} or later.family in ("ask", "tell")):
                return at
        elif later.shape == "deed" and not _only_says_how(later) and _goes_on(first, later, words[at]):
            return at
    return len(words)


def _has_a_request(words: list[Token], lang: Lang) -> bool:
    """ "To leave" is one, and "to the professor" is not."""
    following = (after for word, after in pairwise(words) if word.text == "to")
    return any(
        each.typed.islower() and each.text not in determiners(lang) | small(lang, "pronouns") for each in following
    )


def _goes_on(first: Clause, later: Clause, joint: Token) -> bool:
    """Whether the words after a joint are another deed, and no posture, remark or second object."""
    lang = first.lang
    if later.start >= len(later.words):
        return False
    verb, following = later.words[later.start], later.rest[:1]
    if later.is_own:
        a_remark = later.words[0].text == "on" and first.words[0].text != "on" and joint.text == ","
        return not a_remark or bool(later.family and deeds.family(later.family).file == "moving")
    has_an_object = bool(following) and following[0].text in determiners(lang) | small(lang, "pronouns")
    if later.verb is None:  # "…and buff the brass"
        return lang == "en" and first.is_own and has_an_object and not later.start and _could_be_a_verb(verb, joint)
    if lang == "fr":
        return True
    is_a_posture = joint.text == "," and verb.forms & small(lang, "posture") and not has_an_object
    return not is_a_posture and not (first.is_own and verb.text.endswith("s") and verb.text != later.verb.infinitive)


def _could_be_a_verb(word: Token, joint: Token) -> bool:
    small_words = determiners("en") | small("en", "prepositions", "asides", "pronouns", "remarking", "subordinators")
    return joint.text in ("and", "then") and word.text not in small_words and bool(verbs.unlisted(word, "en"))


def _only_says_how(clause: Clause) -> bool:
    """ "…, keeping low" and « …, l'arme levée » are no second deed."""
    verb = clause.words[clause.start] if clause.start < len(clause.words) else None
    if verb is None or any(each.text in small(clause.lang, "subjects") for each in clause.words[: clause.start]):
        return False
    if clause.lang == "fr":
        return verb.text.endswith("ant") or verb.typed.endswith(("é", "ée", "és"))
    if any(each.text in ("start", "begin", "try") for each in clause.words[: clause.start]):
        return False
    return verb.text.endswith("ing") and clause.verb is not None and not clause.verb.infinitive.endswith("ing")
