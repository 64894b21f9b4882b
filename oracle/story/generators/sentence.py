"""The motifs of a GM's sentence. A word counts as a noun or as a deed only where one can stand."""

import re
import unicodedata
from functools import cache
from typing import Any

from oracle import bundled
from oracle.content import motifs
from oracle.content.motifs import Match
from oracle.core.grammar import Gender, elides
from oracle.core.inflections import plain_forms, singular
from oracle.core.names import fold
from oracle.core.text import Lang

MOST_WORDS = 120  # of a longer request, only the start is read
_TOKEN = re.compile(r"[^\W_]+|[,.;:!?()]")
_MOST_MODIFIERS = 3


def vocabulary(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"words/situations/{lang}")


@cache
def _listed(name: str, lang: Lang) -> frozenset[str]:
    return frozenset(vocabulary(lang).get(name, "").split())


class Sentence:
    def __init__(self, said: str, lang: Lang, period: str = "") -> None:
        self.period = period
        self.said, self.lang = unicodedata.normalize("NFC", said), lang
        self.tokens = list(_TOKEN.finditer(self.said))[:MOST_WORDS]
        self.words = ["".join(motifs.words_of(each[0])) or "," for each in self.tokens]

    def small_words(self) -> int:
        """How much it looks like its language."""
        lists = ("determiners", "prepositions", "joining")
        return sum(self.holds(at, *lists) for at, word in enumerate(self.words) if word not in ("a", "s", "on"))

    def says(self, name: str) -> bool:
        return bool(re.search(rf"\b(?:{vocabulary(self.lang)[name]})\b", " ".join(self.words)))

    def follows(self, at: int, name: str) -> bool:
        """Whether the word at `at` comes straight after one of these turns of phrase, or after it and a determiner."""
        ends = [at, *([at - 1] if self.holds(at - 1, "determiners") else [])]
        return any(re.search(rf"\b(?:{vocabulary(self.lang)[name]})$", " ".join(self.words[:end])) for end in ends)

    def holds(self, at: int, *lists: str, only: Match | None = None) -> bool:
        if not 0 <= at < len(self.words) or (only and only.end - only.start > 1):
            return False
        return any(self.words[at] in _listed(name, self.lang) for name in lists)

    def opens_clause(self, at: int) -> bool:
        return at == 0 or self.words[at - 1] == "," or self.holds(at - 1, "joining")

    def is_name(self, at: int) -> bool:
        written = self.tokens[at][0] if 0 < at < len(self.tokens) else ""
        return written[:1].isupper() and written[1:].islower() and self.tokens[at - 1][0] not in ".!?:"

    def matches(self) -> list[Match]:
        found = motifs.every_match(self.words, self.lang)
        # The catalogue's "tail the" also stands for "tail his" and "tail Marco".
        article = "the" if self.lang == "en" else "le"
        blurred = [
            article if self.holds(at, "determiners") or self.is_name(at) else word for at, word in enumerate(self.words)
        ]
        deeds = {at for each in found if each.motif.kind == "deed" for at in range(each.start, each.end)}
        loose = motifs.every_match(blurred, self.lang)
        found += [each for each in loose if each.motif.kind == "deed" and each.start not in deeds]
        idioms = self._idioms()
        found = [
            each
            for each in found
            if not set(range(each.start, each.end)) <= idioms
            and (self._stands_as_noun(each) if self.is_noun(each) else self._stands_as_deed(each))
        ]
        found = [self._in_its_sense(each) for each in found]
        covered = idioms | {at for each in found for at in range(each.start, each.end)}
        found += [each for at in range(len(self.words)) if at not in covered for each in self._uncatalogued(at)]
        kept = {(each.start, each.motif.id): each for each in found if not any(self._hides(o, each) for o in found)}
        return sorted(kept.values(), key=lambda each: each.start)

    def _in_its_sense(self, match: Match) -> Match:
        sense = vocabulary(self.lang)["senses"].get(match.word)
        if sense and re.search(rf"\b(?:{sense['near']})\b", " ".join([*self.words, self.period])):
            return match._replace(motif=motifs.get(sense["is"]))
        return match

    def _uncatalogued(self, at: int) -> list[Match]:
        """A word of several senses, if it stands where only one is possible."""
        word, opener = self.words[at], self.determiner(at)
        if word in vocabulary(self.lang)["senses"] and opener is not None and self.holds(opener, "determiners"):
            unknown = Match(motifs.get("something"), at, at + 1, word, "f" if self.lang == "fr" else None)
            if (known := self._in_its_sense(unknown)) is not unknown:
                return [known]
        if opener is not None and (opener == at - 1 or (self.holds(opener, "determiners") and not word.endswith("s"))):
            listed = _extra("nouns", self.lang).get(singular(word, self.lang))
            if listed and self._stands_as_noun(match := Match(motifs.get(listed[0]), at, at + 1, *listed[1:])):
                return [match]
        if (opener == at - 1 and self.holds(opener, "determiners")) or self.is_name(at):
            return []
        verbs = _extra("verbs", self.lang)
        found = [verbs[form] for form in sorted(plain_forms(word, self.lang)) if form in verbs]
        senses = [self._in_its_sense(Match(motifs.get(id_), at, at + 1, verb, None)) for id_, verb, _ in found[:1]]
        return [each._replace(word="") for each in senses]  # a verb gives no noun to quote

    def _idioms(self) -> set[int]:
        line, inside = " ".join(self.words), set[int]()
        for idiom in re.finditer(rf"\b(?:{vocabulary(self.lang)['idioms']})e?\b", line):
            inside.update(range(line.count(" ", 0, idiom.start()), line.count(" ", 0, idiom.end()) + 1))
        return inside

    def _hides(self, longer: Match, match: Match) -> bool:
        if not (longer.start <= match.start and match.end <= longer.end) or longer[1:3] == match[1:3]:
            return False
        if longer.motif.kind == "occasion" and (match.motif.kind == "setting" or "vehicle" in match.motif.properties):
            # A train robbery has its train, but a sea of people has no sea.
            return self.words[match.end : match.end + 1] in (["of"], ["de"], ["du"], ["d"])
        if match.motif.kind == "setting" and longer.motif.kind == "deed" and longer.start == match.start:
            return self.lang == "fr" or self.holds(
                match.end, "determiners", "prepositions"
            )  # a prison break has its prison
        # The lock of "pick the lock" is still there.
        is_object = match.start > longer.start and self.holds(match.start - 1, "determiners")
        return not (longer.motif.kind == "deed" and match.motif.kind == "thing" and is_object)

    def is_noun(self, match: Match) -> bool:
        if match.motif.kind != "occasion":
            return match.motif.kind != "deed"
        return bool(match.gender) if self.lang == "fr" else self._as_listed(match) and match.end - match.start == 1

    def _as_listed(self, match: Match) -> bool:
        """Whether its first word is the catalogue's own, or its plural, and not some tense of it."""
        return singular(self.words[match.start], self.lang) == singular(motifs.words_of(match.word)[0], self.lang)

    def determiner(self, at: int) -> int | None:
        """Where the determiner or the preposition stands that opens the phrase of the noun at `at`."""
        for before in range(at - 1, max(-1, at - 2 - _MOST_MODIFIERS), -1):
            if self.holds(before, "determiners", "prepositions"):
                # In « il la porte », « la » is a pronoun.
                pronoun = self.words[before] in ("le", "la", "les", "l", "leur", "en")
                return None if pronoun and self.lang == "fr" and self.holds(before - 1, "before_verbs") else before
            if not self._modifies(before):
                break
        return None

    def _modifies(self, at: int) -> bool:
        word = self.words[at]
        if self.lang == "fr":
            return word.isdigit() or bool({word, singular(word, "fr")} & _listed("adjectives", "fr"))
        if word in (",", "to") or self.holds(at, "before_verbs", "being", "joining", "heroes", "callings", "failing"):
            return False
        return singular(word, "en") == word

    def _stands_as_noun(self, match: Match) -> bool:
        at, opener = match.start, self.determiner(match.start)
        doubtful = match.end - at == 1 and singular(self.words[at], self.lang) in _doubtful(self.lang)
        if self.lang == "fr":
            if not self._as_listed(match) or not self._same_accents(match, opener):
                return False
            if opener is None:
                return self.opens_clause(at) and not (doubtful and self.holds(match.end, "determiners"))
            return self.gender(opener) in (None, match.gender) or self._either_gender(match)
        if opener == at - 1:
            return True
        takes_object = self.holds(match.end, "determiners", "objects") and self.words[match.end] not in ("s", "that")
        if not doubtful:
            if takes_object and self.words[at - 1] == "to":
                return False
            return not self.holds(at - 1, "before_verbs") and not (self.is_name(at) and opener is None and takes_object)
        if takes_object or self.holds(at - 1, "before_verbs", "being"):
            return False
        plural = singular(self.words[at], "en") != self.words[at]
        after_person = at > 0 and any(
            each.motif.kind == "person" for each in motifs.every_match([self.words[at - 1]], "en")
        )
        return self.opens_clause(at) or (opener is not None and not (plural and after_person))

    def _same_accents(self, match: Match, opener: int | None) -> bool:
        """« fermé » is no farm. « marche » may be a market typed in haste, but only after its article."""
        typed, listed = self.tokens[match.start][0].lower().rstrip("sx"), match.word.split()[0].lower().rstrip("sx")
        if typed.endswith(("é", "ée")) and not listed.endswith(("é", "ée")):
            return False
        return not (listed.endswith("é") and typed.endswith("e")) or (opener is not None and self.gender(opener) == "m")

    def gender(self, opener: int) -> Gender | None:
        if self.words[opener] in ("mon", "ton", "son"):
            return None if elides(self.words[opener + 1]) else "m"
        return "m" if self.holds(opener, "masculine") else "f" if self.holds(opener, "feminine") else None

    def _either_gender(self, match: Match) -> bool:
        """« la pilote » and « la capitaine » are listed as men."""
        listed = [gender for word, gender in match.motif.words("fr") if word == match.word]
        return match.motif.kind == "person" and match.word.split()[0].endswith(("e", "f")) and listed == ["m"]

    def _stands_as_deed(self, match: Match) -> bool:
        at = match.start
        if self.is_name(at):
            return False
        if self.determiner(at) == at - 1 and self.holds(at - 1, "determiners") and self.words[at - 1] != "that":
            # "the search" is a deed, and "the hidden door" is not. A flooded cellar has its flood, though.
            if self.lang == "fr" and self.words[at].endswith(("ent", "ait", "ons", "ez")):
                return True  # « les gardes les poursuivent »
            return self._as_listed(match) or match.motif.kind == "occasion" or self.words[at].endswith("ing")
        return True


@cache
def _doubtful(lang: Lang) -> frozenset[str]:
    return frozenset(singular(each, lang) for each in _listed("doubtful", lang))


@cache
def _extra(table: str, lang: Lang) -> dict[str, tuple[str, str, Gender | None]]:
    """By folded word: its motif, its spelling and its gender."""
    found = {}
    for id_, written in vocabulary(lang)[table].items():
        for word, gender in motifs.listed(written):
            found[singular(fold(word), lang) if table == "nouns" else fold(word)] = (id_, word, gender)
    return found
