"""A question set against the world: what it asks, whom it names, and a key that two wordings of it share."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self, cast

from oracle import bundled
from oracle.content.briefings import Asking
from oracle.core.inflections import plain_forms
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.phrases import Phrase
from oracle.intent.sentence.tokens import Token, determiners, small, tokens
from oracle.story.living import present
from oracle.world import making, nouns
from oracle.world.entities import Entity

_ENDINGS = {
    "en": re.compile(r"(?:ing|ed|es|s|e|y|ie[sd])$"),
    "fr": re.compile(r"(?:aient|ait|ais|ant|ent|ons|ees|[ei]r|re|e[esz]?|[iu]e?s?|[stx])$"),
}
_SUBJECT_LAST = re.compile(r", (?:(?:ce[st]?|cette|les?|la|mon|ma|mes) |l')")  # « Ils volent haut, ces engins ? »
_MOST_PIECES = 5
_ROOT = 5  # letters


def vocabulary(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"words/questions/{lang}")


@cache
def _synonyms(lang: Lang) -> dict[str, str]:
    groups = [fold(each).split() for each in vocabulary(lang)["synonyms"]]
    return {word: group[0] for group in groups for word in group}


def stem(word: str, lang: Lang) -> str:
    """One spelling for a folded word, its tenses, its plural and its plainest synonyms."""
    forms, same = plain_forms(word, lang), _synonyms(lang)
    if known := sorted(forms & same.keys()):
        word = same[known[0]]
    else:
        word = min(plain_forms(word, lang, regular=False), key=lambda each: (each == word, each))
    cut = _ENDINGS[lang].sub("", word)
    return re.sub(r"(.)\1$", r"\1", cut) if len(cut) > 2 else word


def stems(text: str, lang: Lang) -> set[str]:
    """Those of the words that carry meaning."""
    return {stem(each.text, lang) for each in tokens(text, lang) if _carries_meaning(each, lang)}


def roots(text: str, lang: Lang) -> set[str]:
    """Looser than stems: « gaucher » and « gauche » share one."""
    return {each[:_ROOT] for each in stems(text, lang)}


def _may_ask(piece: list[Token]) -> bool:
    """« Ou » without its accent offers an alternative."""
    return bool(piece) and piece[0].typed.lower() != "ou"


def _carries_meaning(word: Token, lang: Lang) -> bool:
    empty = determiners(lang) | small(lang, "prepositions", "asking", "subjects", "pronouns", "you", "joints", "self")
    return word.is_word and word.text not in empty and not word.forms & _empty(lang)


@cache
def _empty(lang: Lang) -> frozenset[str]:
    return frozenset(vocabulary(lang)["empty"].split())


@dataclass
class Question:
    finder: Referents
    text: str
    words: list[Token]
    asks: Asking

    @classmethod
    def of(cls, finder: Referents, text: str) -> Self:
        lang = finder.t.lang
        words = [each for each in tokens(text, lang) if each.is_word]
        # « où » and « ou » fold alike, so the second is spelt out of the way.
        words = [
            each._replace(text="oubien") if at > 1 and each.typed == "ou" else each for at, each in enumerate(words)
        ]
        # The question may follow its topic or a name: "And the door, where does it lead?"
        plain = [" ".join(each.text for each in words)]
        if not re.search(vocabulary(lang)["closed"], plain[0]):
            later = (tokens(each, lang) for each in re.split(r"[,.:;!]", text)[1:_MOST_PIECES])
            plain += [" ".join(each.text for each in piece if each.is_word) for piece in later if _may_ask(piece)]
        asking = vocabulary(lang)["asking"]
        asks = next((name for each in plain for name in asking if re.search(asking[name], each)), "whether")
        return cls(finder, text.strip(), words, cast(Asking, asks))

    @cached_property
    def plain(self) -> str:
        """Folded, with no punctuation."""
        return " ".join(each.text for each in self.words)

    @property
    def lang(self) -> Lang:
        return self.finder.t.lang

    def says(self, name: str) -> bool:
        return bool(re.search(vocabulary(self.lang)[name], self.plain))

    @cached_property
    def mentions(self) -> dict[int, Entity]:
        """The known entities that it names, by the place of each word that names one."""
        found: dict[int, Entity] = {}
        for at, word in enumerate(self.words):
            before = self.words[at - 1].text if at else ""
            if word.text in small(self.lang, "titles") and any(
                each.typed.istitle() for each in self.words[at + 1 : at + 2]
            ):
                continue  # Mr Patel is not every Mr
            if word.text in vocabulary(self.lang)["third"].split():
                echo = self.lang == "fr" and (
                    (word.before == "-" and found) or self.says("impersonal") or _SUBJECT_LAST.search(self.text)
                )
                one = (
                    None if echo or (word.text == "it" and self.says("impersonal")) else self.finder.pronoun(word.text)
                )
            elif (
                _carries_meaning(word, self.lang) and before not in small(self.lang, "subjects") | {"to", "you", "vous"}
            ) or (word.typed[0].isupper() and at):
                article = next(
                    (
                        each.text
                        for each in reversed(self.words[max(0, at - 2) : at])
                        if each.text in determiners(self.lang)
                    ),
                    "the",
                )
                one = self.finder.called(Phrase(self.lang, determiner=article, words=[word]))
            else:
                continue
            found |= {at: one} if one else {}
        return found

    @property
    def named(self) -> list[Entity]:
        return list({each.id: each for each in self.mentions.values()}.values())

    @property
    def others(self) -> list[Entity]:
        """The people that it names, apart from the heroes."""
        return [each for each in self.named if each.kind == "person" and each.side != "hero"]

    @property
    def called(self) -> list[Entity]:
        """Those that it names outright. Whom a pronoun stands for is only a guess."""
        third = vocabulary(self.lang)["third"].split()
        return list({one.id: one for at, one in self.mentions.items() if self.words[at].text not in third}.values())

    @cached_property
    def stems(self) -> set[str]:
        return {stem(each.text, self.lang) for each in self.words if _carries_meaning(each, self.lang)}

    @cached_property
    def rest(self) -> set[str]:
        """Its stems, apart from the names of those it mentions."""
        naming = [*(self.words[at].typed for at in self.mentions if at >= 0), *(each.name for each in self.named)]
        return self.stems - stems(" ".join(naming), self.lang)

    @cached_property
    def measure(self) -> str:
        """The kind of figure that it asks for, if any."""
        return next((each for each in ("counting", "pricing", "lasting", "distance") if self.says(each)), "")

    @cached_property
    def focus(self) -> str:
        """The stem of the noun that it asks for: "floor" in "which floor" and in "how many floors"."""
        found = re.search(vocabulary(self.lang)["focus"], self.plain)
        word = next((each for each in self.words if found and each.text == found[1]), None)
        return stem(word.text, self.lang) if word and _carries_meaning(word, self.lang) else ""

    def noun(self) -> Phrase | None:
        """The first noun after an article, known or not."""
        for at, word in enumerate(self.words[:-1]):
            if word.text in determiners(self.lang) and not (self.lang == "fr" and word.text in ("ce", "en")):
                phrase = Phrase(self.lang, determiner=word.text, words=self.words[at + 1 : at + 2])
                for end in (at + 4, at + 3, at + 2):
                    longer = replace(phrase, words=self.words[at + 1 : end])
                    joined = all(_carries_meaning(each, self.lang) or each.text in ("de", "a") for each in longer.words)
                    match = making.match_of(longer.typed, self.lang) if joined else None
                    if match and match.end == len(longer.words):
                        return longer
                if _carries_meaning(phrase.words[0], self.lang) and phrase.head not in small(self.lang, "abstract"):
                    return phrase
        return None

    def subject(self) -> Entity | None:
        """What it is about. A noun that the player takes for granted ("the door") becomes an entity."""
        noun = self.noun()
        first = min(self.mentions, default=None)
        if first is None and noun is None and self.says("in_it"):
            world = self.finder.t.state.world
            return next((each for each in map(world.get, world.named) if each and each.kind == "thing"), None)
        if first is None and self.says("this_place"):
            return present.here(self.finder.t)
        # In "the blue figures", the word before a known name only describes it.
        if noun and (first is None or self.words.index(noun.words[-1]) < first - 1) and not noun.indefinite:
            return self.finder.find(noun)
        return self.mentions[first] if first is not None else None

    def key(self, without: Entity | None = None, asks: str = "") -> str:
        """People count in their order, so that "does Ann love Bob" is not "does Bob love Ann"."""
        t, parts = self.finder.t, set[str]()
        people = [each.id for each in self.named if each.kind == "person" and each is not without]
        for at, word in enumerate(self.words):
            one = self.mentions.get(at)
            if one and one.kind != "person":
                parts.add(stem(nouns.naming(one.name, self.lang).head, self.lang))
            elif one is None and _carries_meaning(word, self.lang):
                parts.add(stem(word.text, self.lang))
        return " ".join([asks or self.asks, *people, *sorted(parts), self._scope(t.state.world.here)])

    def _scope(self, here: str | None) -> str:
        """What is going on holds for a scene, and what is so of a door holds in this place. The rest is for good."""
        t = self.finder.t
        if self.says("passing"):
            return f"in scene {t.state.story.scene.number} at {here}"
        noun = self.noun()
        match = making.match_of(noun.typed, self.lang) if noun else None
        fixture = bool(match and {"scenery", "door", "fixed", "heavy"} & set(match.motif.properties))
        if noun and noun.indefinite and any(each.kind == "person" for each in self.named):
            fixture = False  # whoever owns a boat owns it everywhere
        fixture |= any(each.kind == "thing" and present.tags(t, each) & {"door", "fixed"} for each in self.named)
        return f"at {here}" if fixture or self.says("local") else ""
