"""A line as clauses, each with a verb, what it bears on, and what it is for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from oracle.content import deeds
from oracle.core.text import Lang
from oracle.intent.sentence import verbs
from oracle.intent.sentence.phrases import Phrase, phrases
from oracle.intent.sentence.tokens import (
    Token,
    determiners,
    is_adverb,
    second_person,
    shapes,
    small,
    tokens,
    turned,
    typed,
)

MOST_CLAUSES = 6
_QUOTED = re.compile(r'"([^"]+)"?|“([^”]+)”?|«([^»]+)»?|(?<![\w\'])\'(.+?)\'(?!\w)')
_SENTENCE = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|St|M)\.|[^.!?])+[.!?]*")
_INVERTED = re.compile(
    r"^(?:est[- ]ce qu|y[- ]a[- ]t[- ']il|qu'est[- ]ce)|\w-(?:t-)?(?:ils?|elles?|on|je|vous|tu)\b", re.I
)


@dataclass
class Clause:
    lang: Lang
    words: list[Token]
    shape: Literal["deed", "question", "speech", "statement"] = "deed"
    text: str = ""  # as it was typed
    verb: verbs.Verb | None = None
    start: int = 0  # where the verb stands, or would
    reflexive: bool = False
    clitics: list[str] = field(default_factory=list)
    negated: bool = False
    named: list[Phrase] = field(default_factory=list)
    purpose: "Clause | None" = None
    so_that: bool = False  # the purpose is a whole clause, and no infinitive
    manner: list[Token] = field(default_factory=list)  # the words before its subject
    strained: bool = False  # its verb comes from the vocabulary of checks, and so is no idle gesture
    quote: str = ""  # what is said while doing it

    @property
    def family(self) -> str | None:
        return self.verb.family if self.verb else None

    @property
    def rest(self) -> list[Token]:
        return self.words[self.start + 1 :]

    def deed(self, *, conjugated: bool = False) -> str:
        """The clause in the narrator's mouth: "hide behind your desk", « vous cacher derrière votre bureau »."""
        infinitive = self.verb.infinitive if self.verb else ""
        verb = second_person(infinitive, self.lang) if conjugated else infinitive
        before = ["vous"] * self.reflexive + self.clitics
        elided = before and before[-1] == "l"
        rest = self.rest
        if self.lang == "fr":  # a verb after « je » cannot be turned, so its clause is left out
            rest = rest[: next((max(0, at - 1) for at, each in enumerate(rest) if each.text in ("je", "j")), None)]
            while rest and rest[-1].text in small("fr", "asides", "prepositions", "joints") | {"ce"}:
                rest = rest[:-1]
        gap = "" if not typed(rest) else rest[0].before if rest[0].is_word else ", "
        return f"{' '.join(before)}{chr(39) if elided else ' '}{verb}{gap}{turned(rest, self.lang)}".strip(" !")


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
        if not speaking and after and after[0].verb and after[0].start and after[0].shape == "deed":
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
    first = _clause(words, lang, actors)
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
        if (clause := _clause(words[:cut], lang, actors)).words:
            clause.manner = opening
            yield _with_its_purpose(clause, actors)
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
    first = _clause(words[:comma], lang, actors)
    an_order = first.verb is not None and not _only_says_how(first) and not first.start
    return [] if an_order or _is_a_name(words[:comma], lang) else words[: comma + 1]


def _is_a_name(words: list[Token], lang: Lang) -> bool:
    """ "Nora, I need your help" is said to Nora."""
    return len(words) <= 2 and all(each.typed[0].isupper() and not is_adverb(each, lang) for each in words)


def _next_clause(words: list[Token], lang: Lang, actors: Collection[str]) -> int:
    first = _clause(words, lang, actors)
    speaking = bool(first.family and deeds.family(first.family).speech)
    for at in range(first.start + 1, len(words)):
        if words[at].text not in small(lang, "joints") or words[at].before == "-":
            continue
        later = _clause(words[at:], lang, actors)
        lead = {each.text for each in words[at:][: len(words[at:]) - len(later.words) + later.start]}
        subject = bool(lead & small(lang, "subjects"))
        if first.shape == "statement" and not subject:
            continue  # in "Nora takes it and runs", it is still Nora who runs
        if speaking and any(
            each.text in small(lang, "subordinators", "subjects") for each in words[first.start + 1 : at]
        ):
            # What is said goes on, unless the player plainly does something next.
            if later.verb and (lead & {"then", "puis", "ensuite"} or later.family in ("ask", "tell")):
                return at
        elif later.shape == "deed" and (later.verb or subject) and not _only_says_how(later):
            return at
    return len(words)


def _only_says_how(clause: Clause) -> bool:
    """ "…, keeping low" and « …, l'arme levée » are no second deed."""
    verb = clause.words[clause.start] if clause.start < len(clause.words) else None
    if verb is None or any(each.text in small(clause.lang, "subjects") for each in clause.words[: clause.start]):
        return False
    if clause.lang == "fr":
        return verb.text.endswith("ant") or verb.typed.endswith(("é", "ée", "és"))
    return verb.text.endswith("ing") and clause.verb is not None and not clause.verb.infinitive.endswith("ing")


def _clause(words: list[Token], lang: Lang, actors: Collection[str]) -> Clause:
    while words and words[0].text in small(lang, "joints") | {":", "?"}:
        words = words[1:]
    clause = Clause(lang, words, text=typed(words))
    at, subject = _find_verb(clause, actors)
    clause.start = at
    if at < len(words) and clause.verb is None:
        if words[at].forms & small(lang, "copulas") or (
            not subject and len(words) > 1 and _names_someone(words[at], lang)
        ):
            clause.shape = "statement"
        elif subject and (slip := verbs.mended(words[at], lang)):
            clause.verb = verbs.at([*words[:at], slip, *words[at + 1 :]], at, lang, reflexive=clause.reflexive)
    used = [each - at - 1 for each in clause.verb.used] if clause.verb else []
    clause.named = phrases(clause.rest, lang, used)
    return clause


def _names_someone(word: Token, lang: Lang) -> bool:
    return word.text in determiners(lang) | _THIRD_PERSONS or word.typed[0].isupper()


_THIRD_PERSONS = frozenset("he she they it there il elle ils elles c ca".split())  # noqa: SIM905


def _find_verb(clause: Clause, actors: Collection[str]) -> tuple[int, bool]:
    """Skip the subject and helpers, noting pronouns and negation. Gives the verb's place, and if "I" came first."""
    words, lang, subject = clause.words, clause.lang, False
    for at, word in enumerate(words):
        if word.text in small(lang, "subjects") or (
            word.text in actors and not subject and word.text not in determiners(lang)
        ):
            subject = word.text in small(lang, "subjects") or not (words[at + 1 :] and words[at + 1].text in actors)
        elif word.text in small(lang, "negations") and not (word.text == "refuse" and _refuses_outright(words, at)):
            clause.negated = True
        elif lang == "fr" and word.text in small(lang, "self"):
            clause.reflexive = True
        elif word.text in small(lang, "clitics") and (subject or _verb_follows(words, at, lang)):
            clause.clitics.append(word.text)
        elif (
            not _helps(clause, at)
            and not (is_adverb(word, lang) and not verbs.at(words, at, lang))
            and word.text != ","
        ):
            clause.verb = verbs.at(words, at, lang, reflexive=clause.reflexive) or _causative(words, at, lang)
            return at, subject
    return len(words), subject


def _causative(words: list[Token], at: int, lang: Lang) -> verbs.Verb | None:
    """« Je fais boire mon cheval » and « je le fais tourner » are harmless handling, unless a family lists them."""
    if lang == "fr" and "faire" in words[at].forms and _is_infinitive(words, at + 1):
        return verbs.Verb("touch", "faire", (at + 1,), 1)
    return None


def _refuses_outright(words: list[Token], at: int) -> bool:
    return words[at + 1 :][:1] == [] or words[at + 1].text != "to"


def _verb_follows(words: list[Token], at: int, lang: Lang) -> bool:
    """With no subject, « la » is a pronoun only before what cannot be a noun: « la prends », not « la porte »."""
    following = words[at + 1 : at + 3]
    if not following or words[at].text in ("lui", "leur", "y"):
        return bool(following)
    if following[0].text in small(lang, "clitics"):
        return True
    after = following[1].text if following[1:] else "."
    complete = after in small(lang, "prepositions", "joints") - {"de", "d", "du"} or is_adverb(following[1], lang)
    return bool(verbs.at(words, at + 1, lang)) and (complete or following[0].text.endswith(("er", "ir", "re", "ds")))


def _helps(clause: Clause, at: int) -> bool:
    """Whether this word only leads to the verb, as in "I try to", « je vais » or « j'ai »."""
    words, lang = clause.words, clause.lang
    word = words[at]
    goes = lang == "fr" and "aller" in word.forms and not clause.clitics
    if not (word.forms & small(lang, "helpers") or goes or (lang == "fr" and word.text in ("ai", "avons"))):
        return lang == "fr" and clause.reflexive and "etre" in word.forms and at + 1 < len(words)
    if word.text in ("ai", "avons"):  # « j'ai pris », but not « j'ai peur »
        return (
            at + 1 < len(words)
            and bool(re.search("[éiust]$", words[at + 1].typed))
            and bool(verbs.at(words, at + 1, lang))
        )
    if word.text in ("to", "de", "d", "a", "pas", "plus", "just", "then", "now", "first", "so", "ok", "okay", "well"):
        return True
    passed = small(lang, "helpers", "negations", "clitics", "self")
    for later in range(at + 1, len(words)):
        following = words[later]
        if goes and following.text in ("a", "de", "d", "en", "le", "la", "l") and not _is_infinitive(words, later + 1):
            return False
        if following.text in passed or is_adverb(following, lang):
            continue
        if lang == "en":
            plain = (
                word.text not in ("am", "are", "have")
                or following.text.endswith("ing")
                or words[later - 1].text == "to"
            )
            return plain and following.text not in determiners(lang) | small(lang, "pronouns") | {"nothing"}
        return _is_infinitive(words, later) and (not goes or bool(verbs.at(words, later, lang, reflexive=True)))
    return False


def _is_infinitive(words: list[Token], at: int) -> bool:
    return at < len(words) and words[at].typed.islower() and words[at].text.endswith(("er", "ir", "re"))


def _with_its_purpose(clause: Clause, actors: Collection[str]) -> Clause:
    """Cut "to open it" or "so that they fall" from a deed. After a verb of speech they are what is said."""
    words, lang = clause.words, clause.lang
    if clause.shape != "deed" or (clause.family and deeds.family(clause.family).speech):
        return clause
    for at in range(clause.start + 1, len(words) - 1):
        following = words[at + 1]
        if clause.verb and at in clause.verb.used and following.text in determiners(lang):
            continue
        if _goes_in_order_to(clause, at):
            main = _clause(words[: at + 1], lang, actors)
            main.purpose, main.text = _clause(words[at + 1 :], lang, ()), clause.text
            return main
        so_that = words[at].text in small(lang, "so") or (words[at].text == "pour" and following.text in ("que", "qu"))
        if not so_that and words[at].text not in small(lang, "purposes"):
            continue
        rest = words[at + 1 + (following.text == "that") :]
        purpose = _clause(rest, lang, ())
        verb = rest[purpose.start] if purpose.start < len(rest) else None
        plain = purpose.verb and verb and verb.typed.islower() and verb.text == purpose.verb.infinitive
        if (
            so_that
            or plain
            or (lang == "fr" and _is_infinitive(rest, purpose.start) and verb and not _is_noun(rest, purpose))
        ):
            main = _clause(words[:at], lang, actors)
            main.purpose, main.so_that, main.text = purpose, so_that, clause.text
            return main
    return clause


def _goes_in_order_to(clause: Clause, at: int) -> bool:
    """French needs no « pour » after a verb of motion: « je descends à la cave chercher du vin »."""
    if clause.lang != "fr" or clause.family not in ("go", "leave"):
        return False
    small_words = determiners("fr") | small("fr", "prepositions", "self", "clitics")
    return clause.words[at].text not in small_words and verbs.is_infinitive(clause.words[at + 1], "fr")


def _is_noun(words: list[Token], purpose: Clause) -> bool:
    """« pour le dossier » is no purpose."""
    return purpose.verb is None and words[0].text in determiners("fr") - {"les", "leur"}
