"""Cuts prose into sentences, and works out who each one is about."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.narrator.guard import lexicon

WORD = re.compile(r"[^\W\d_]+")
_QUOTED = r"""«[^»\n]*»?|“[^”\n]*”?|"[^"\n]*"?|(?<![^\s:—])['‘](?=[A-ZÀ-Ý])[^\n]*?(?:[,.!?…—]['’](?!\w)|(?=\n)|\Z)"""
_QUOTE = re.compile(_QUOTED)
_SPEECH = re.compile(rf"^[—–-] ?\w.*|{_QUOTED}")
_STOP = re.compile(rf"(?P<quote>{_QUOTED})|[.!?…]+[*_)]*|\n")
_ABBREVIATION = re.compile(r"(?<![\w'’])(?:Mrs?|Ms|Dr|St|Sgt|Lt|Capt|Prof|Mme|Mlle|MM|[A-Z])\Z")
_GAP = re.compile(r"[*_)]*\s+(?=\S)")
_DASHED = re.compile(r"\s*[—–-] ?\w")


@dataclass(frozen=True)
class Sentence:
    written: str
    plain: str  # in lower case, with PC for a player character's name
    told: str  # the same, with QUOTE for speech, NPC for anyone else and HE for a pronoun that means a PC
    speech: tuple[str, ...]


def first_end(text: str) -> int | None:
    """Where the first sentence ends, once the text after it confirms that. A quotation stays with its "she says"."""
    for stop in _STOP.finditer(text):
        before = text[: stop.start()]
        if stop[0] == "\n":
            if before.strip():
                return stop.start()
            continue
        gap = _GAP.match(text, stop.end())
        if not gap or text[gap.end()].islower() or text[gap.end()] in "»,:;!?" or _DASHED.match(text):
            continue
        if stop["quote"] and not re.search(r"\.\s?\W$", stop[0]):
            continue
        if not (stop[0] == "." and (_ABBREVIATION.search(before) or before.strip().isdigit())):
            return stop.end() + len(gap[0].rstrip())
    return None


def outside_speech(text: str) -> str:
    return _SPEECH.sub(" ", text.strip())


def is_finished(last: str, lang: Lang) -> bool:
    text = last.rstrip("*_) \n")
    quotes = _QUOTE.findall(text)
    if quotes and text.endswith(quotes[-1]):
        closed = len(quotes[-1]) > 1 and quotes[-1][-1] in "»”\"'’"
        return closed and not re.search(r",\s?\W$", text)
    if trailing := re.search(r"(\w+)'? ?(?:\.\.\.|…)$", text):
        return trailing[1].lower() not in lexicon.words(lang, "dangling")
    return text.rstrip("»”\"'’ \u00a0\u202f").endswith((".", "!", "?", "…"))


class Reader:
    """Reads sentences in order, since a pronoun stands for the last person named."""

    def __init__(self, lang: Lang, pcs: Sequence[str]) -> None:
        self._lang = lang
        small = lexicon.words(lang, "own") | lexicon.words(lang, "openers")
        parts = [[part for part in WORD.findall(fold(name)) if part not in small] for name in pcs]
        # A title such as "Captain" may mean other people, so it counts only if it is the character's whole name.
        self._names = {
            part for name in parts for part in name if len(name) == 1 or part not in lexicon.words(lang, "people")
        }
        self._about_pc = False

    def read(self, written: str) -> Sentence:
        text = " ".join(unicodedata.normalize("NFC", written).split())
        text = re.sub(r"(?<=\w)[’ʼ](?=\w)", "'", text)
        named = re.sub(r"PC(?:[ -]PC)+", "PC", WORD.sub(self._name, text))
        plain = WORD.sub(lambda word: word[0] if word[0] == "PC" else word[0].lower(), named)
        bare = _SPEECH.sub("QUOTE", re.sub(r"[*_]", "", named))
        told = re.sub(r"NPC(?: NPC)+", "NPC", WORD.sub(self._role, bare))
        return Sentence(text, plain, told, tuple(_SPEECH.findall(text)))

    def _name(self, word: re.Match[str]) -> str:
        """Recognise a name only if it has a capital, so that a character called Rose is not confused with a rose."""
        return "PC" if word[0][0].isupper() and fold(word[0]) in self._names else word[0]

    def _role(self, word: re.Match[str]) -> str:
        lower = word[0].lower()
        if word[0] in ("PC", "QUOTE"):
            self._about_pc |= word[0] == "PC" and word.start() < 30 and not self._other_before(word)
            return word[0]
        if lower in lexicon.words(self._lang, "pronouns"):
            return "HE" if self._about_pc else lower
        common = lower in lexicon.words(self._lang, "own") or lower in lexicon.words(self._lang, "openers")
        person = not {lower, lower.removesuffix("s")}.isdisjoint(lexicon.words(self._lang, "people"))
        capital = word[0][0].isupper() and not common
        if person or capital:
            self._about_pc = False
        return "NPC" if person or (capital and word.start() > 0) else lower

    def _other_before(self, word: re.Match[str]) -> bool:
        """Whether the clause already has another subject, to which a later pronoun more likely refers."""
        clause = re.split(r"[,;:]|QUOTE", word.string[: word.start()])[-1]
        return len(clause.split()) > 1
