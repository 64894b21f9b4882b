"""From a noun phrase to an entity: one that is known, one that the prose has just mentioned, or a new one."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property

from oracle.content import motifs
from oracle.content.briefings import Named
from oracle.core.inflections import singular
from oracle.core.text import Phrase as Sentence
from oracle.games.contract import StoryTurn
from oracle.intent.deeds import mentions, pronouns
from oracle.intent.deeds.ruling import Unclear
from oracle.intent.sentence.phrases import Phrase
from oracle.intent.sentence.tokens import small
from oracle.story.generators.draws import universe_of
from oracle.story.living import briefed, obstacle, present, travel
from oracle.world import making, nouns
from oracle.world.entities import Entity, Kind

_PRINCIPALS = ("foes", "villain", "patron")
_DESCRIBES = re.compile(r"(?:..[^e]ed|...ing|ready|free|loose|clean|dry|safe|low|high|full|empty|awake|quiet|steady)$")


def _is_called(entry: Named, phrase: Phrase) -> bool:
    return any(" " in each and set(nouns.naming(each, phrase.lang).words) <= phrase.stems for each in entry.words)


@dataclass
class Referents:
    """New entities go straight into the world, so read on a copy of the state unless the line is being played."""

    t: StoryTurn
    hero: Entity | None
    just_named: Sequence[str] = ()  # what the clause before was about
    unsure: dict[str, int] = field(default_factory=dict)  # ids for the oracle to confirm, each with its chance in 100
    made: set[str] = field(default_factory=set)
    by_hand: bool = False  # the deed changes what it names, so a loose match will not do

    @cached_property
    def near(self) -> list[Entity]:
        here = present.here(self.t)
        return [*present.within_reach(self.t), *([here] if here else [])]

    def find(self, phrase: Phrase, aim: str = "any", apart: Collection[str] = ()) -> Entity | None:
        if phrase.pronoun:
            return self.pronoun(phrase.pronoun, aim, apart)
        phrase, owner = self._trimmed(phrase), self._owner(phrase)
        if owner and owner.kind == "person" and phrase.head in small(phrase.lang, "aspects"):
            return owner
        return self.known(phrase, "person" if aim == "listener" else aim, apart) or self.new(phrase, aim)

    def vouched_for(self, phrase: Phrase) -> bool:
        """Whether a motif or the prose says that this word is a noun."""
        heard = self.heard(phrase.head)
        return bool(self._match(self._trimmed(phrase)) or (heard and (phrase.determiner or phrase.owner)))

    def could_be_one_of(self, phrase: Phrase, foes: Entity) -> bool:
        """ "Them" and "the sergeant" are the foes, when it comes to blows."""
        if phrase.pronoun:
            return foes.plural and phrase.pronoun in ("them", "one", "les", "leur", "eux")
        if phrase.proper or self.called(phrase):
            return False
        return making.kind_of(self._match(phrase)) == "person"

    def pronoun(self, word: str, aim: str = "any", apart: Collection[str] = ()) -> Entity | None:
        if word in small(self.t.lang, "self", "mine") | {"me", "us", "moi"}:
            return self.hero
        return pronouns.stands_for(self.t, word, aim, apart, self.just_named)

    def known(self, phrase: Phrase, aim: str = "any", apart: Collection[str] = ()) -> Entity | None:
        foes = present.foes(self.t)
        if foes and foes[0].plural and phrase.head in small(phrase.lang, "one_of_them") and aim != "thing":
            return self.called(phrase, aim, apart) or foes[0]
        return self.called(phrase, aim, apart) or self._by_kind(phrase, apart) or self._slip_for(phrase)

    def called(self, phrase: Phrase, aim: str = "any", apart: Collection[str] = ()) -> Entity | None:
        """An entity, or an entry of the adventure's briefing, that goes by these words."""
        t, head = self.t, phrase.head
        words = [
            head,
            *(singular(each.text, t.lang) for each in phrase.words if each.typed[0].isupper() and not phrase.owner),
        ]
        far = [each for word in dict.fromkeys(words) for each in t.state.world.find(f"word:{word}", 12)]
        listed = [each for each in {one.id: one for one in [*self.near, *far]}.values() if each.id not in apart]
        called = [each for each in listed if each.shown_to("table") and set(words) & set(each.words)]
        called = [each for each in called if each.kind in ("person", "thing", "place") and self._could_be(phrase, each)]
        if len(phrase.words) == 1:  # "the house" is this one, if it is one
            here = [each for each in called if each.id == t.state.world.here]
            called = [each for each in called if each.kind != "place"] + here if here else called
        written = [
            each for each in briefed.entries(t) if set(words) & briefed.words(each, t) or _is_called(each, phrase)
        ]
        written = [each for each in written if each.name not in {one.name for one in called}]
        best = self._best(phrase, called, aim)
        names = [*(each.name for each in written), *(each.name for each in called)]
        shared = {name: len(phrase.stems & set(nouns.naming(name, t.lang).words)) for name in names}
        part = t.state.story.quest.part if t.state.story.quest else None
        entry = max(written, key=lambda each: (shared[each.name], getattr(each, "where", "") == part), default=None)
        if entry is None or (best and shared[entry.name] <= shared[best.name]):
            return best
        candidate = briefed.entity(t, entry)
        return candidate if self._could_be(phrase, candidate) and candidate.id not in apart else best

    def _could_be(self, phrase: Phrase, one: Entity) -> bool:
        """A door in another place is another door, and "a coat" is not Nora's."""
        t = self.t
        if phrase.mine and one.side in ("foes", "villain"):  # "my helmet" is no nickname of theirs
            return False
        if phrase.mine and one.kind == "thing":
            return bool(self.hero and one.at == self.hero.id) or "was_mine" in one.properties
        owner = self._owner(phrase)
        if owner and owner.id == one.id:
            return False  # she may be called "the shawl", but "her shawl" is not her
        if phrase.owner and not phrase.mine and nouns.naming(one.name, t.lang).article in ("your", "votre", "vos"):
            return False  # Daniel's office is not yours
        on_the_heros_sheet = one.kind == "thing" and one.sheet and self.hero and one.at == self.hero.id
        if owner and owner.kind == "person" and on_the_heros_sheet:
            return False
        if phrase.mine and one.kind == "place":
            return nouns.naming(one.name, t.lang).article in ("your", "votre", "vos")
        if (one.kind == "thing" and self._is_another(phrase, one)) or self._only_goes_with(phrase, one):
            return False
        if one.gone:
            return one.kind == "thing" and one.seen > t.state.world.count - 200 and not phrase.indefinite
        if present.is_near(t, one) or one.kind == "place":
            return not (
                one.kind == "place" and phrase.indefinite and one.id != t.state.world.here and not phrase.proper
            )
        common = one.kind == "thing" and not present.tags(t, one) & {
            "sought",
            "listed",
            "carried",
            "portable",
            "holding",
        }
        if one.kind == "person" and not one.side and nouns.naming(one.name, t.lang).article:
            common = "listed" not in one.properties and one.id not in t.state.world.named
        if one.kind == "person" and one.name[:1].isupper() and not nouns.naming(one.name, t.lang).article:
            # There is only one Nora, wherever she is, but "the clerk" may be the one whom the prose has just shown.
            quest = t.state.story.quest
            in_the_hook = quest and t.state.story.scene.number == 1 and briefed.entry_of(t, one)
            return not phrase.indefinite and bool(
                phrase.proper or in_the_hook or one.side in _PRINCIPALS or not self.heard(phrase.head, here=True)
            )
        return not (
            common
            or phrase.indefinite
            or (self.heard(phrase.head, here=True) and not one.side and "sought" not in one.properties)
        )

    def _only_goes_with(self, phrase: Phrase, one: Entity) -> bool:
        """A look at the reeds may find the reed masks, but setting fire to them burns no mask."""
        own_words = set(nouns.naming(one.name, self.t.lang).words)
        if not (present.is_near(self.t, one) or phrase.proper or one.gone) and self._means_one_here(
            phrase, one, own_words
        ):
            return True
        if not self.by_hand or phrase.head in own_words:
            return False
        match = self._match(phrase)
        if one.kind == "person":  # the riders may be called the bikes, but a bike is kicked over and not wrestled
            return bool(match and not phrase.plural and {"vehicle", "heavy", "fixed"} & set(match.motif.properties))
        named = {each.id for each in motifs.lineage(match.motif.id if match else "")} - {"something", "somewhere"}
        own = present.tags(self.t, one)
        if one.kind == "place":
            return bool(match and match.motif.id in ("alley", "street") and not named & own)
        # A small thing may go by many names. A large one's other words are its parts: the bung is not the cart.
        return not named & own and not (own & {"portable", "readable", "sought"} and not match) and not one.sheet

    def _means_one_here(self, phrase: Phrase, afar: Entity, own_words: set[str]) -> bool:
        """A common noun is about this scene, unless it names something of another beyond doubt."""
        t, in_sight = self.t, bool(self.heard(phrase.head, here=True))
        if afar.kind == "person":  # "their captain" is not the one who was left at the palace
            owner = self._owner(phrase)
            return bool(owner and owner.kind == "person" and present.is_near(t, owner))
        if afar.kind == "place":  # "the street" is this one, and not Tanner Street
            bare = self.by_hand and phrase.head in small(phrase.lang, "anywhere") and phrase.stems < own_words
            return (in_sight and phrase.head not in own_words) or (bare and not phrase.words[1:])
        if not (self.by_hand and t.state.story.quest):
            return False
        if "sought" in afar.properties:
            return phrase.head not in own_words and not obstacle.in_showdown(t)
        followed_in_play = travel.was_left_behind(t, afar) or present.tags(t, afar) & {"carried", "was_mine"}
        return in_sight or not phrase.stems <= own_words or not followed_in_play

    def _is_another(self, phrase: Phrase, thing: Entity) -> bool:
        """ "The other door" is not the front door, and a letter that has just come is not the old notice."""
        own = set(nouns.naming(thing.name, self.t.lang).words)
        if (phrase.stems - own) & small(phrase.lang, "another"):
            return True
        if phrase.determiner in small(phrase.lang, "indefinite") and phrase.head not in own and not thing.sheet:
            return True
        entry = briefed.entry_of(self.t, thing) if phrase.head not in own else None
        written = set(motifs.words_of(" ".join([entry.name, entry.text, *entry.words]))) if entry else set()
        if entry and not (phrase.owner and phrase.owner.words) and phrase.stems - {phrase.head} - written:
            return True  # the judge's case may be called a bag, but not a medical bag
        if self.by_hand and phrase.determiner in ("a", "an", "un", "une") and thing.plural:
            return True  # one cobble is not the whole heap
        later_scene = self.t.state.story.scene.number > 1
        heard = self.heard(phrase.head, here=True) if later_scene and phrase.head not in own else None
        return bool(heard and heard.article in small(phrase.lang, "indefinite"))

    def _best(self, phrase: Phrase, called: Iterable[Entity], aim: str) -> Entity | None:
        owner = self._owner(phrase)

        def fit(one: Entity) -> tuple[object, ...]:
            words = {*nouns.naming(one.name, self.t.lang).words, *motifs.words_of(one.text[:60])}
            near = present.is_near(self.t, one) != (aim == "place" and one.kind == "place")
            return (
                bool(owner and one.at == owner.id),
                len(phrase.stems & words),
                aim == one.kind,
                not one.gone,
                near,
                one.seen,
            )

        return max(called, key=fit, default=None)

    def _by_kind(self, phrase: Phrase, apart: Collection[str]) -> Entity | None:
        """ "My gun" is the revolver, and "the woman" is the only woman here."""
        t = self.t
        if phrase.indefinite or not (match := self._match(phrase)):
            return None
        if match.motif.id in ("thug", "guard", "bandit") and (foes := present.foes(t)):
            return foes[0]
        if not phrase.mine and match.motif.id not in ("man", "woman") and self.heard(phrase.head, here=True):
            return None  # the prose has its own
        near = [
            each for each in self.near if each.id not in apart and each.side != "hero" and self._could_be(phrase, each)
        ]
        if match.motif.id in ("man", "woman", "stranger"):
            people = [
                each
                for each in near
                if each.kind == "person" and present.noun(t, each) and each.plural == phrase.plural
            ]
            return next(
                (each for each in people if match.gender in (None, each.gender) or match.motif.id == "stranger"), None
            )
        alike = [each for each in near if match.motif.id in {"weapon", "gun"} & present.tags(t, each)]
        alike += [
            each
            for each in near
            if each.kind != "thing"
            and present.motif(t, each) == match.motif.id
            and "named" not in present.tags(t, each)
        ]
        here = present.here(t)
        return next(iter(alike), here if match.motif.id in ("room", "somewhere") else None)

    def _slip_for(self, phrase: Phrase) -> Entity | None:
        if len(phrase.head) < 5 or self._match(phrase) or self.heard(phrase.head):
            return None
        spellings = {word: each for each in self.near for word in each.words}
        return next((spellings[word] for word in get_close_matches(phrase.head, spellings, 1, 0.82)), None)

    def _owner(self, phrase: Phrase) -> Entity | None:
        owner = phrase.owner
        if owner is None or not (owner.pronoun or owner.words):
            return None
        return self.pronoun(owner.pronoun, "person") if owner.pronoun else self.known(replace(owner, owner=None))

    def _match(self, phrase: Phrase, kind: Kind | None = None) -> motifs.Match | None:
        return making.match_of(phrase.typed, self.t.lang, kind)

    def _trimmed(self, phrase: Phrase) -> Phrase:
        """In "my gun ready" and "the door locked", the last word is no part of the name."""
        while phrase.lang == "en" and phrase.words[1:] and _DESCRIBES.search(phrase.words[-1].text):
            is_a_noun = phrase.words[-1].text in small("en", "nouns_in_ing") or self._match(phrase)
            if is_a_noun or "of" in (each.text for each in phrase.words):
                break
            phrase = replace(phrase, words=phrase.words[:-1])
        return phrase

    def heard(self, head: str, *, here: bool = False) -> mentions.Heard | None:
        return mentions.heard(self.t, head, here=here)

    def _with_the_hero(self, name: str) -> str:
        """The word that introduces a companion of the universe's own hero: "with her dog Biscuit"."""
        found = (
            re.search(rf"(\w+) {re.escape(name)}\b", universe_of(self.t).hero.concept)
            if self.t.state.story.quest
            else None
        )
        return found[1] if found else ""

    def new(self, phrase: Phrase, aim: str) -> Entity:
        mention = mentions.Mention(self.t, phrase, aim, self._owner(phrase), self.hero)
        one = mention.entity()
        is_a_strange_name = (
            one.kind == "person" and phrase.proper and not (mention.heard or phrase.determiner or phrase.owner)
        )
        if is_a_strange_name and (introduced := self._with_the_hero(one.name)):
            match = making.match_of(introduced, self.t.lang, "person")
            one.motif, one.status, one.attitude = match.motif.id if match else "", "following", 2
            one.at = self.t.state.world.here
            return self.t.state.world.add(one)
        if is_a_strange_name and self.t.state.story.quest:
            raise Unclear(Sentence("plain.unknown_person", name=one.name))
        self.made.add(self.t.state.world.add(one).id)
        if (chance := mention.chance(one)) < mentions.CERTAIN:
            self.unsure[one.id] = chance
        self.__dict__.pop("near", None)
        return one
