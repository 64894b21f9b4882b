"""What each motif of a sentence is to the situation: who the heroes are, whose deed it is, and what the GM calls it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from oracle.content import motifs
from oracle.content.motifs import Match, Motif
from oracle.core.grammar import Noun
from oracle.story.generators.sentence import Sentence, vocabulary
from oracle.world import nouns

_SUFFERED = ("escape", "chase", "fight", "travel")  # the heroes are in it, whoever started it
# These occasions leave a kind of motif no part to play: a dead singer does nothing, and a wreck has no failing brakes.
_SIDELINED = {
    "murder": "person", "mauling": "person", "disappearance": "person", "lost-animal": "person",
    "lost-contact": "person", "breakdown": "thing", "crash": "thing", "near-disaster": "thing", "shortage": "thing",
    "payday": "thing", "darkness": "thing", "alibi": "person", "ransacked": "person", "mind-control": "person",
    "lost-memory": "person", "frame-up": "person",
}  # fmt: skip

# `aside`: it only qualifies something else, as the duke does his cellar. `theirs`: a deed that is not the heroes'.
Role = Literal["plain", "aside", "failed", "theirs"]


@dataclass(frozen=True)
class Mention:
    motif: Motif
    noun: Noun | None = None  # the GM's own words for it, with an article
    role: Role = "plain"
    asked: bool = True  # it comes from the request, and not from the scene


class Situation(Sentence):
    def mentions(self) -> list[Mention]:
        """In their order, each motif once. The heroes are left out."""
        matches = self.matches()
        hero = self._hero(matches)
        others = [each for each in matches if each is not hero and not self.holds(each.start, "heroes", only=each)]
        found: dict[str, Mention] = {}
        for match in others:
            mention = Mention(match.motif, self._noun(match), self._role(match, others))
            if match.motif.id == "escape" and mention.role == "theirs":
                mention = Mention(motifs.get("chase"))
            elif match.motif.id == "disappearance" or mention.role == "theirs" or match.motif.id == "theft":
                mention = self._loss(mention, match, others)
            if mention.motif.id not in found or found[mention.motif.id].role == "aside":
                found[mention.motif.id] = mention
        if not {"murder", "mauling"} & set(found) and any(map(self._is_dead, others)):
            found["murder"] = Mention(motifs.get("murder"))
        idle = {_SIDELINED.get(id_) for id_ in found}
        kept = [replace(each, role="aside") if each.motif.kind in idle else each for each in found.values()]
        return [*kept, *self._trade(hero, others)]

    def _is_dead(self, match: Match) -> bool:
        """As in "the dead singer" and « un notaire assassiné »."""
        beside = self.words[: match.start][-1:] if self.lang == "en" else self.words[match.end :][:1]
        human = match.motif.kind == "person" and not {"animal", "magic"} & set(match.motif.properties)
        return human and bool(re.fullmatch(vocabulary(self.lang)["dead"], "".join(beside)))

    def _trade(self, hero: Match | None, others: list[Match]) -> list[Mention]:
        """A hacker who fails at nothing that the catalogue knows has failed at hacking."""
        deed = hero and vocabulary(self.lang)["trades"].get(hero.motif.id)
        if deed and (self._fails() or not others) and not any(each.motif.kind == "deed" for each in others):
            return [Mention(motifs.get(deed))]
        return []

    def _fails(self) -> bool:
        return any(self.holds(at, "failing") for at in range(len(self.words)))

    def _loss(self, mention: Mention, loss: Match, matches: list[Match]) -> Mention:
        """A child disappears, but a necklace is stolen, and cattle leave traces of their own."""
        if loss.motif.id not in ("disappearance", "theft", "steal"):
            return mention
        lost = [
            each for each in matches if each.motif.kind in ("person", "thing") and self._role(each, matches) != "aside"
        ]
        if not (nearest := min(lost, key=lambda each: abs(each.start - loss.start), default=None)):
            return mention
        if nearest.motif.id == "horse" or "animal" in nearest.motif.properties:
            return Mention(motifs.get("lost-animal"), role=mention.role)
        is_goods = nearest.motif.kind == "thing" and "vehicle" not in nearest.motif.properties
        return Mention(motifs.get("theft")) if is_goods and loss.motif.id == "disappearance" else mention

    def _hero(self, matches: list[Match]) -> Match | None:
        """The person who opens the sentence, if they fail at something or follow an adventurer's calling."""
        first = next((each for each in matches if each.motif.kind == "person"), None)
        if first is None or self.words[first.end : first.end + 1] == ["s"]:
            return None
        opener = self.determiner(first.start)
        start = first.start if opener is None else opener
        if self.words[start] in ("my", "our", "notre", "nos") and self.holds(first.end - 1, "callings"):
            return first
        if not self.opens_clause(start) or self.words[start] in ("a", "an", "un", "une", "des"):
            return None
        if any(self.holds(at, "heroes") for at in range(first.end, len(self.words))):
            return None
        if any(self.holds(at, "heroes") for at in range(first.start)):
            return None
        fails = any(self.holds(at, "failing") for at in range(first.end, first.end + 3))
        return first if fails or (self.holds(first.end - 1, "callings") and first.end < len(self.words)) else None

    def _role(self, match: Match, matches: list[Match]) -> Role:
        at = match.start
        if match.motif.id == "fight" and self.follows(at, "absent"):
            return "aside"  # "after the battle"
        if match.motif.kind == "deed":
            doer = next((each for each in matches if each.motif.kind == "person" and 0 <= at - each.end <= 2), None)
            if match.motif.id in _SUFFERED and match.motif.id != "escape":
                return "plain"
            if doer and self._is_subject(doer) and "," not in self.words[doer.end : at]:
                return "theirs"
            if self.holds(at - 1, "others") or self.holds(at - 2, "others") or self._is_done(match):
                return "theirs"
            return "failed" if self._fails() else "plain"
        if match.motif.kind == "occasion" and self.lang == "en" and match.motif.id != "night":
            return "plain"  # a wedding cake has its wedding, but an all-night diner may be met at noon
        if match.motif.kind != "occasion" and self.follows(at, "absent"):
            return "aside"
        if self.lang == "en":
            follows = [
                each
                for each in matches
                if each.start == match.end and each.motif.kind in ("thing", "person", "setting")
            ]
            owns = self.words[match.end : match.end + 1] == ["s"]
            qualifies = follows and (match.motif.kind != "setting" or follows[0].motif.kind == "setting")
            compound = not any(each.start == match.end for each in matches)
            if compound and re.fullmatch(vocabulary("en")["noun_endings"], "".join(self.words[match.end :][:1])):
                return "aside"
            return "aside" if owns or qualifies else "plain"
        opener = self.determiner(at) or 0
        of = opener - 1 if self.words[opener] in ("la", "l", "un", "une") and opener else opener
        # « la cave du duc » is a cellar first, and « le grenier du manoir » an attic.
        owns_what = {"person": ("setting", "thing"), "setting": ("setting",)}.get(match.motif.kind, ())
        owned = any(each.end == of and each.motif.kind in owns_what for each in matches)
        return "aside" if owned and self.words[of] in ("de", "d", "du", "des") else "plain"

    def _is_done(self, deed: Match) -> bool:
        """Whether it is a past participle, as in "stolen jewels" and « le tableau a été volé »."""
        at, typed = deed.start, self.tokens[deed.start][0].lower()
        if deed.motif.id in _SUFFERED:
            return False
        if self.lang == "fr":
            return typed.rstrip("s").endswith(("é", "ée")) and self.words[at - 1] not in (
                "a",
                "ont",
                "ai",
                "sont",
                "est",
            )
        # A GM's note drops its subject: "fibbed to the teacher" is the heroes' doing.
        bare = deed.end == 1 and self.words[1:2] != ["to"] and not self.holds(1, "determiners", "prepositions")
        return typed.endswith(("ed", "en")) and (bare or self.holds(at - 1, "being", "prepositions", "determiners"))

    def _is_subject(self, person: Match) -> bool:
        opener = self.determiner(person.start)
        return self.opens_clause(person.start if opener is None else opener)

    def _noun(self, match: Match) -> Noun | None:
        """With a definite article, and with the owner or the name that the GM gave it."""
        opener, end = self.determiner(match.start), match.end
        if not match.word or match.motif.kind == "deed" or (match.motif.kind == "occasion" and not self.is_noun(match)):
            return None
        if match.motif.kind == "occasion" and not (opener is not None and self.holds(opener, "determiners")):
            return None
        bare = self._written(match.start, end)
        if not self.is_name(match.start) and not match.word[:1].isupper():
            bare = bare.lower()
        named = match.motif.kind == "person" and self.is_name(end)
        if self.lang == "fr":
            typed, listed = self.words[match.start], motifs.words_of(match.word)[0]
            plural = typed != listed or (opener is not None and self.holds(opener, "plural"))
            gender = (self.gender(opener) if opener is not None else None) or match.gender or "m"
            bare = bare if plural or self.is_name(match.start) else match.word  # with its accents
            bare += f" {self.tokens[end][0]}" if named else ""
            return Noun(nouns.definite(bare, "fr", gender, plural=plural), gender, plural)
        plural = nouns.naming(f"the {bare.lower()}", "en").plural
        human = match.motif.kind == "person" and not {"animal", "group"} & set(match.motif.properties)
        gender = match.gender or ("m" if human else "n")
        if named:
            return Noun(self._written(match.start, end + 1).title(), gender, plural)
        if opener is not None and opener >= 2 and self.words[opener] == "s":
            owner = self.tokens[opener - 1][0]
            if self.is_name(opener - 1) and not self.holds(opener - 2, "determiners"):
                return Noun(f"{owner}'s {bare}", gender, plural)
            if self.words[opener - 2] == "the" and not self.holds(opener - 1, "heroes", "callings"):
                return Noun(f"the {owner}'s {bare}", gender, plural)
        return Noun(f"the {bare}", gender, plural)

    def _written(self, start: int, end: int) -> str:
        return " ".join(self.said[self.tokens[start].start() : self.tokens[end - 1].end()].split())
