"""Picking complications, obstacles and clues from the motif library, for what a draw is about."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

from oracle.content import motifs, stock_scenes
from oracle.content.motifs import Entry, Motif
from oracle.core import text
from oracle.core.dice import hashed
from oracle.core.grammar import Noun
from oracle.core.tracks import Approach, Source
from oracle.games.contract import StoryTurn
from oracle.story.generators import fit, staging
from oracle.story.generators.draws import allowed, name_for
from oracle.story.generators.mentions import Mention
from oracle.story.generators.offers import in_campaign
from oracle.story.generators.sentence import vocabulary
from oracle.story.generators.subjects import Subject, is_a_place, is_ridden
from oracle.world import nouns

# How much each kind of motif counts in each deck. The other figures multiply these.
_WEIGHTS: dict[str, dict[str, float]] = {
    "complications": {"deed": 11, "occasion": 11, "setting": 9, "person": 7, "thing": 5.5},
    "obstacles": {"setting": 11, "occasion": 9, "deed": 8, "thing": 5, "person": 5},
    "clues": {"occasion": 11, "setting": 8, "thing": 8, "deed": 8, "person": 5.5},
}
_ROLES = {"plain": 1, "failed": 1.4, "aside": 0.2, "theirs": 1}
# True of the scene, but seldom its point.
_BACKDROPS = frozenset(
    ["night", "city", "travel", "rain", "room", "building", "man", "woman", "relative", "friend", "crew", "door"]
)
# What the command takes for granted: an obstacle is in some chase, and a clue comes of some search.
_GIVEN = {"obstacles": ("chase", "escape"), "clues": ("search", "research", "interrogate", "investigate")}
_STOCK_SCENE = 22  # it was written for the whole situation, and a motif for one word of it
# What is left to each kind of motif once the request says what the heroes are doing.
_UPSTAGED = {"deed": 0.8, "occasion": 0.7, "setting": 0.4, "person": 0.4, "thing": 0.4}
_OTHER_ACCESS = 0.4  # for a witness when they are examining something, and the reverse
_SCENE = 0.45  # for the place where a request happens, if it names none
_BACKDROP = 0.35
_BROADER = 0.5  # for each step away from a motif that has entries of its own
_SHARED_WORD = 1.2  # for each other word of the request that the entry has, up to two
_SAME_MOTIF = 0.72  # for each option already taken from it
_SAME_SCENE = 0.86  # likewise for a stock scene, since a second one is often beside the point
_SAME_KIND = {"complications": 0.4, "obstacles": 0.9, "clues": 0.85}
_LUCK = 0.2  # the most that chance adds, so that asking again gives something else
_REMEMBERED = 300
_EXAMPLES = 3


@dataclass(frozen=True)
class Idea:
    """An option, as it is read out."""

    text: str
    source: Source
    about: tuple[str, ...] = ()
    name: str = ""
    approach: Approach | None = None
    thread: str = ""
    due: str = ""


@dataclass(frozen=True, eq=False)
class Candidate:
    entry: Entry
    mention: Mention
    motif: Motif  # whose entry it is: the mention's, or a broader one
    score: float
    subject: Subject
    about: tuple[str, ...]
    staged: bool = False  # it is a stock scene's

    @property
    def kind(self) -> str | None:
        return next(filter(None, (getattr(self.entry, each, None) for each in ("kind", "access", "approach"))), None)

    @property
    def mark(self) -> int:
        return crc32(self.entry.text.encode())


def shelf(t: StoryTurn, deck: str, subject: Subject) -> list[Candidate]:
    """Every entry that suits the subject, the best first. It draws nothing."""
    staged = list(_of_stock_scenes(t, deck, subject))
    doing = [each for each in subject.mentions if each.motif.kind == "deed" and each.role == "plain" and each.asked]
    upstaged = any(each.about for each in staged) or (deck == "complications" and bool(doing))
    singles = list(_of_motifs(t, deck, subject, upstaged=upstaged))
    if deck == "obstacles" and staged:  # why they run says nothing of what is in the way
        singles = [each if is_a_place(each.mention.motif) else replace(each, score=each.score / 2) for each in singles]
    found = sorted([*staged, *singles], key=lambda each: -each.score)
    distinct = {each.entry.text: each for each in reversed(found)}
    return [each for each in found if distinct[each.entry.text] is each and allowed(t, [_prose(each.entry)])]


def pick(t: StoryTurn, deck: str, candidates: list[Candidate], count: int, foe: str = "") -> list[Idea]:
    """Up to `count` that the campaign has not seen, spread over the motifs and of different kinds."""
    if not candidates or not count:
        return []
    decks, seed = t.state.decks, t.state.setup.seed
    seen = decks.seen.setdefault(f"motif {deck}", [])
    left = [each for each in candidates if each.mark not in seen]
    if not left:  # they come back, but not at once
        marks = {each.mark for each in candidates}
        seen[:] = [mark for mark in seen if mark not in marks]
    shuffle = decks.number(seed, 2**32)
    luck = {each: 1 + _LUCK * (hashed(seed, shuffle, each.mark) % 1000) / 1000 for each in left}
    taken, kinds, ideas = Counter[str](), Counter[str | None](), list[Idea]()

    def worth(each: Candidate) -> float:
        alike = kinds[each.kind] if each.kind else 0
        again = (_SAME_SCENE if each.staged else _SAME_MOTIF) ** taken[each.mention.motif.id]
        return each.score * luck[each] * again * _SAME_KIND[deck] ** alike

    while left and len(ideas) < count:
        spread = _of_the_place(left, taken) if deck == "complications" and len(ideas) == 2 else []
        if deck == "complications" and not ideas:  # whatever follows, the first answers the request if any does well
            spread = [each for each in left if each.about and each.score > left[0].score / 2]
        left.remove(best := max(spread or left, key=worth))
        taken[best.mention.motif.id] += 1
        kinds[best.kind] += 1
        seen.append(best.mark)
        ideas += [each for each in [_idea(t, best, foe)] if allowed(t, [each.text])]
    del seen[:-_REMEMBERED]
    return ideas


def _of_the_place(left: list[Candidate], taken: Counter[str]) -> list[Candidate]:
    """A deed that failed leaves the heroes standing where it did, so that place has its say too."""
    if not any(each.role == "failed" for each in left[0].subject.mentions):
        return []
    places = [each for each in left if each.motif.kind == "setting" and each.motif.id == each.mention.motif.id]
    fresh = not any(taken[each.motif.id] for each in places)
    return [each for each in places if fresh and each.mention.asked and each.mention.role == "plain"]


def with_examples(t: StoryTurn, order: str, candidates: list[Candidate]) -> str:
    """An order for a model, followed by the best entry of each of the first motifs."""
    plain = [each for each in candidates if _slots(each.entry.text) <= {"it"}]
    plain = [each for each in plain if each.about] or plain
    firsts = {each.motif.id: each for each in reversed(plain)}.values()
    best = sorted(plain, key=lambda each: each not in firsts)[:_EXAMPLES]
    examples = "".join(f"\n- {text.fill(each.entry.text, t.lang, {'it': _it(t, each)})}" for each in best)
    return t.word("story.generators.examples", order=order, examples=examples) if best else order


def nobody_in_particular(t: StoryTurn) -> dict[str, str]:
    """What fills the slots when no universe was chosen, since any name would date the scene."""
    return {slot: t.word(f"story.generators.some_{slot}") for slot in ("npc", "foe")}


def _of_stock_scenes(t: StoryTurn, deck: str, subject: Subject) -> Iterator[Candidate]:
    asked = fit.stems(subject.request) if subject.request else frozenset()
    for scene, sureness, about in staging.scenes(subject, deck):
        motif = Motif(id=scene.id, kind="occasion", en=scene.id, fr=scene.id)
        mention = Mention(motif, asked=bool(about))
        for entry in getattr(stock_scenes.entries(scene, t.lang), deck):
            if _suits(entry, subject, mention, set(), t.lang):
                shared = min(2, len(asked & fit.stems(entry.text)))
                score = _STOCK_SCENE * sureness * _SHARED_WORD ** (shared / 2)
                score *= _by_access(entry, subject) * (1 if about else _bias(t, entry, subject, mention))
                yield Candidate(entry, mention, motif, score, subject, about, staged=True)


def _of_motifs(t: StoryTurn, deck: str, subject: Subject, *, upstaged: bool) -> Iterator[Candidate]:
    in_play = {each.id for mention in subject.mentions for each in motifs.lineage(mention.motif.id)}
    asked = fit.stems(subject.request) if subject.request else frozenset()
    for mention in subject.mentions:
        if mention.role == "theirs" and deck != "clues":  # a deed's mishaps befall whoever tries it
            continue
        weight, own_words = (
            _weight(deck, mention),
            fit.stems(f"{mention.noun or ''} {mention.motif.words(t.lang)[0][0]}"),
        )
        weight *= _UPSTAGED[mention.motif.kind] if upstaged else 1
        for motif in motifs.lineage(mention.motif.id):
            # What comes from the scene owes nothing to the request.
            about = tuple(dict.fromkeys([mention.motif.id, motif.id])) if mention.asked or not subject.request else ()
            listed = getattr(motifs.entries(motif.id, t.lang), deck)
            for entry in listed:
                if _suits(entry, subject, mention, in_play, t.lang) and _can_fill(t, entry, subject, mention, motif):
                    shared = min(2, len((asked - own_words) & fit.stems(entry.text)))
                    score = (
                        weight * _SHARED_WORD**shared * _bias(t, entry, subject, mention) * _by_access(entry, subject)
                    )
                    yield Candidate(entry, mention, motif, score, subject, about)
            weight *= _BROADER if listed else 0.9


def _weight(deck: str, mention: Mention) -> float:
    motif = mention.motif
    weight = _WEIGHTS[deck]["setting" if is_a_place(motif) else motif.kind]
    backdrop = motif.id in _BACKDROPS or (motif.id in _GIVEN.get(deck, ()))
    if deck == "obstacles" and is_ridden(motif):  # its entries guess at the ground, which a setting knows
        weight *= 0.7
    role = _SCENE if mention.role == "aside" and not mention.asked else _ROLES[mention.role]
    return weight * role * (_BACKDROP if backdrop else 1)


def _suits(entry: Entry, subject: Subject, mention: Mention, in_play: set[str], lang: text.Lang) -> bool:
    if not all(entry.suits(period, magic=subject.magic, gentle=subject.gentle) for period in subject.periods):
        return False
    if subject.deserted and is_a_place(mention.motif) and _is_peopled(entry, lang):
        return False
    if isinstance(entry, motifs.Complication):
        return not entry.needs or bool(in_play & set(entry.needs))
    if isinstance(entry, motifs.Obstacle) and subject.pace:
        return entry.mode in ("any", subject.pace) and not (subject.pace == "foot" and is_ridden(mention.motif))
    return True


def _is_peopled(entry: Entry, lang: text.Lang) -> bool:
    named = motifs.called_for(motifs.words_of(" ".join(_prose(entry)[:2])), lang)
    said = " ".join(motifs.words_of(entry.text))
    people = re.search(rf"\b(?:{vocabulary(lang)['people']})\b", said) or [
        each for each in named if each.motif.kind == "person" and "animal" not in each.motif.properties
    ]
    return bool(people) or getattr(entry, "access", "") == "witness"


def _bias(t: StoryTurn, entry: Entry, subject: Subject, mention: Mention) -> float:
    """People run unless something says that they ride. A name is welcome if the table knows it."""
    if getattr(entry, "mode", "") == "ride" and not subject.pace and "vehicle" not in mention.motif.properties:
        return 0.3
    slots = _slots(entry.text) - {"it"}
    if not slots:
        return 1
    return 1.1 if slots == {"npc"} and in_campaign(t) and t.state.listed("people") else 0.7


def _by_access(entry: Entry, subject: Subject) -> float:
    if not isinstance(entry, motifs.Clue) or subject.questioning is None:
        return 1
    return 1 if (entry.access == "witness") == subject.questioning else _OTHER_ACCESS


def _can_fill(t: StoryTurn, entry: Entry, subject: Subject, mention: Mention, motif: Motif) -> bool:
    slots = _slots(f"{entry.text} {getattr(entry, 'due', '')}")
    if "place" in slots and not subject.dated:
        return False
    return "it" not in slots or motifs.stands_for(mention.motif, motif, t.lang)


def _idea(t: StoryTurn, candidate: Candidate, foe: str) -> Idea:
    entry = candidate.entry
    parts = [getattr(entry, name, "") for name in ("text", "name", "thread", "due")]
    names: dict[str, str] = {"it": _it(t, candidate), **({"foe": foe} if foe else {})}
    names |= {} if candidate.subject.dated else nobody_in_particular(t)
    names |= {slot: name_for(t, slot) for slot in sorted(_slots(" ".join(parts)) - set(names))}
    said, name, thread, due = (text.fill(each, t.lang, names) for each in parts)
    return Idea(said, "tables", candidate.about, name, getattr(entry, "approach", None), thread, due)


def _it(t: StoryTurn, candidate: Candidate) -> Noun:
    """The GM's own noun, or else the motif's usual name."""
    if candidate.mention.noun:
        return candidate.mention.noun
    motif = candidate.mention.motif
    word, gender = motif.words(t.lang)[0]
    gender = gender or ("m" if motif.kind == "person" or t.lang == "fr" else "n")
    plural = nouns.naming(f"the {word}" if t.lang == "en" else word, t.lang).plural
    return Noun(nouns.definite(word, t.lang, gender, plural=plural), gender, plural)


def _prose(entry: Entry) -> list[str]:
    """All that an excluded topic could show in."""
    return [*(getattr(entry, name, "") for name in ("text", "name", "thread", "due")), *entry.tags]


def _slots(template: str) -> set[str]:
    return {slot[1] for slot in text.SLOT.finditer(template)}
