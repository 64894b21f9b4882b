"""A noun that the world does not know yet: whether the prose has used it, and the entity that it becomes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from oracle.content import motifs
from oracle.core.grammar import Gender, capitalised
from oracle.core.inflections import singular
from oracle.core.names import fold
from oracle.games.contract import StoryTurn
from oracle.intent.sentence.phrases import Phrase
from oracle.intent.sentence.tokens import small, turned
from oracle.story.living import furnishing, present
from oracle.world import making, nouns
from oracle.world.entities import Entity, Kind

CERTAIN, LIKELY, EVEN = 100, 75, 50
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»')
_GRANTED = {"scenery", "door", "body"}
_SCARCE = {"ranged", "valuable", "vehicle", "key", "magic"}
_NOT_CARRIED = {"fixed", "heavy", "vehicle"}


class Heard(NamedTuple):
    here: bool
    article: str  # the word before it


def heard(t: StoryTurn, head: str, *, here: bool = False) -> Heard | None:
    """Where the prose last used this noun. What someone only spoke of is not here."""
    world, place = t.state.world, present.here(t)
    own = [place.text, *(each.text for each in place.facts)] if place else []
    found = None
    for at, sentence in reversed(list(enumerate([*world.prose, *own]))):
        if head[:3] not in fold(sentence):
            continue
        if at >= world.prose_here and (article := _word_before(t, head, _QUOTED.sub(" ", sentence))) is not None:
            return Heard(here=True, article=article)
        if not here and found is None and (article := _word_before(t, head, sentence)) is not None:
            found = Heard(here=False, article=article)
    return found


def _word_before(t: StoryTurn, head: str, sentence: str) -> str | None:
    words = motifs.words_of(sentence)
    pairs = zip(["", *words], words, strict=False)
    return next((before for before, word in pairs if singular(word, t.lang) == head), None)


@dataclass
class Mention:
    t: StoryTurn
    phrase: Phrase
    aim: str  # the kind that the verb calls for; a `listener` is a person whatever the word
    owner: Entity | None
    hero: Entity | None

    def __post_init__(self) -> None:
        typed, lang = self.phrase.typed, self.t.lang
        as_a_place = making.match_of(typed, lang, "place") if self.aim == "place" else None
        self.match = as_a_place or making.match_of(typed, lang)
        self.heard = heard(self.t, self.phrase.head)
        self.in_sight = bool(self.heard and self.heard.here)

    def entity(self) -> Entity:
        """It is not in the world yet."""
        t, match, kind = self.t, self.match, self._kind()
        gender = nouns.gender_by_article(self.phrase.determiner) or (match and match.gender)
        if not gender and self.heard and t.lang == "fr":
            gender = nouns.gender_by_article(self.heard.article)
        one = making.entity(kind, self._name(gender), t.lang, gender=gender)
        if match and (making.kind_of(match) == kind or match.motif.kind == "occasion"):
            one.motif = match.motif.id
        if kind != "place":
            one.at, one.status = (None, "absent") if self._is_elsewhere(one) else (self._holder(one), None)
        return one

    def chance(self, one: Entity) -> int:
        """What the player says of harmless scenery, or of their own pockets, is true. The rest is for the oracle."""
        properties, phrase = _properties(one), self.phrase
        if self.in_sight or one.status:
            return CERTAIN
        if not furnishing.exists_here(self.t, one.motif):
            return 0
        if one.kind == "place" or properties & _GRANTED or self._is_usual(one) or one.motif == "money":
            return CERTAIN
        if one.kind == "person":
            return LIKELY if phrase.determiner in ("a", "an", "un", "une") else CERTAIN
        won = self.t.state.story.quest.edges if self.t.state.story.quest else []
        if any(phrase.head in motifs.words_of(each.name) for each in won) or (
            self.owner and present.is_foe(self.owner)
        ):
            return CERTAIN
        if "vehicle" in properties and not phrase.indefinite:
            return CERTAIN
        if not properties & _SCARCE or (phrase.mine and not properties & {"valuable", "magic"}):
            return CERTAIN
        return EVEN if properties & {"valuable", "magic", "key"} else LIKELY

    def _kind(self) -> Kind:
        phrase, match, aim = self.phrase, self.match, self.aim
        if phrase.proper and not phrase.determiner and not (match and phrase.words[1:]):
            return "place" if aim == "place" and phrase.preposition != "chez" else "person"
        if match and aim == "thing" and phrase.mine:
            return "person" if making.kind_of(match) == "person" else "thing"  # "my canteen" is no dining hall
        if match and aim == "thing" and making.kind_of(match) == "person" and self._is_an_object(match):
            return "thing"
        if match:
            is_a_venue = aim == "place" and (match.motif.kind == "occasion" or phrase.proper)
            return "place" if is_a_venue else making.kind_of(match)
        if aim == "listener" or (
            aim == "person" and ((phrase.sounds_like_a_person and not phrase.words[1:]) or not self.t.state.story.quest)
        ):
            return "person"
        leads_there = phrase.preposition in small(phrase.lang, "destinations") or not phrase.preposition
        is_somewhere = phrase.proper or (
            not self.in_sight and not phrase.indefinite and bool(self.heard or phrase.preposition)
        )
        return "place" if aim == "place" and leads_there and is_somewhere else "thing"

    def _is_an_object(self, match: motifs.Match) -> bool:
        """A smoked eel has no feelings, and neither has the « mouchard » that one sticks under a table."""
        if "animal" in match.motif.properties:
            return bool(self.phrase.words[1:])
        return (
            self.phrase.indefinite and not self.phrase.preposition and not self.heard and bool(self.t.state.story.quest)
        )

    def _name(self, gender: Gender | None) -> str:
        phrase, lang = self.phrase, self.t.lang
        bare = turned(phrase.words, phrase.lang)
        if phrase.proper and not phrase.determiner and not phrase.owner:
            return capitalised(bare)
        if lang == "en" and phrase.owner and phrase.owner.proper and not self.owner:
            return f"{phrase.owner.typed}'s {bare}"
        if phrase.mine:
            return f"{'your' if lang == 'en' else 'vos' if phrase.plural else 'votre'} {bare}"
        name = nouns.definite(bare, lang, gender or nouns.gender_by_ending(phrase.head), plural=phrase.plural)
        says_whose = lang == "fr" and phrase.owner and phrase.owner.words
        guessed = phrase.owner and phrase.owner.pronoun and (self.aim == "place" or present.people(self.t)[2:])
        if self.owner and self.owner.kind == "person" and not (says_whose or guessed or self.owner.plural):
            return self.t.word("world.told.owned", bare=bare, name=name, owner=present.noun(self.t, self.owner))
        return name

    def _is_elsewhere(self, one: Entity) -> bool:
        """Someone or something rare that has only been spoken of, or someone whom the hero sets out to see."""
        phrase, properties = self.phrase, _properties(one)
        if self.in_sight:
            return False
        if one.kind == "person" and (self.aim == "place" or phrase.preposition in ("for", "pour", "about", "chez")):
            return not self._is_usual(one)
        is_rare = one.kind == "person" or bool(properties & _SCARCE) or phrase.proper
        return bool(self.heard) and is_rare and not phrase.mine and not properties & _GRANTED

    def _holder(self, one: Entity) -> str | None:
        owner, properties = self.owner, _properties(one)
        if one.kind == "thing" and owner and present.is_near(self.t, owner):
            carried = owner.kind != "person" or not properties & _NOT_CARRIED
            return owner.id if carried else self.t.state.world.here
        in_a_pocket = "pocket" in properties and self.phrase.indefinite and not self.in_sight
        return self.hero.id if self.hero and in_a_pocket else self.t.state.world.here

    def _is_usual(self, one: Entity) -> bool:
        """Whether such places hold one, as a bar has its barman."""
        here = present.here(self.t)
        lineage = motifs.lineage(present.motif(self.t, here)) if here else []
        return bool({each.id for each in motifs.lineage(one.motif)} & {id_ for each in lineage for id_ in each.holds})


def _properties(one: Entity) -> set[str]:
    return {name for each in motifs.lineage(one.motif)[:1] for name in each.properties}
