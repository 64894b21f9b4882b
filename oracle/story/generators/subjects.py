"""What a draw is about: the motifs of the request or of the scene, its period, and whether anyone is riding."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from oracle.content import motifs, packs
from oracle.content.motifs import Motif, Period
from oracle.core.grammar import Noun
from oracle.core.inflections import singular
from oracle.core.text import LANGS, Lang
from oracle.games.contract import StoryTurn
from oracle.story import era
from oracle.story.generators.mentions import Mention, Situation
from oracle.story.generators.offers import in_campaign
from oracle.story.generators.sentence import vocabulary
from oracle.story.living import present
from oracle.world import nouns
from oracle.world.entities import Entity

Pace = Literal["foot", "ride"]
_MOST_PRESENT = 3  # people, and as many things
# Large enough to run through, so naming one does not say that the heroes are steering it.
_ROOMY = frozenset(["ship", "train", "starship", "aircraft", "airship", "steamship", "elevator"])
_NO_FOOTING = frozenset(["highway", "space", "sea", "drive", "dock", "horse"])
_ON_FOOT = frozenset(["climb", "jump", "swim", "sneak"])


@dataclass(frozen=True)
class Subject:
    mentions: list[Mention]
    periods: frozenset[str]  # an entry must suit every one of them
    magic: bool
    gentle: bool
    dated: bool  # a campaign or the user chose the universe
    pace: Pace | None = None
    request: str = ""
    deserted: bool = False  # the place has lost the people who belong there
    questioning: bool | None = None  # they ask people, or else examine something; None if the request does not say
    universe: str = ""  # if it is `dated`
    words: tuple[str, ...] = ()  # those of the request, or of the place of a chase, folded
    lang: Lang = "en"  # theirs


def read(t: StoryTurn, request: str, *, dated: bool) -> Subject:
    """A request that names no setting happens in the scene's. With no request, the scene is the subject."""
    if not request:
        return _subject(t, _of_the_scene(t), [], dated=dated)
    sentence, mentions = _understood(t, request, era.of(t.state).period if dated else "")
    pace = _pace(sentence, mentions)
    mentions += _named(t, sentence, mentions)
    if mentions and not any(is_a_place(each.motif) for each in mentions):
        mentions += [replace(each, role="aside") for each in _of_the_place(t)]
    words = [singular(each, sentence.lang) for each in sentence.words]
    hints = [
        period
        for period, listed in vocabulary(sentence.lang)["periods"].items()
        if {*words, *sentence.words} & set(listed.split())
    ]
    subject = replace(_subject(t, mentions, hints, dated=dated), words=tuple(sentence.words), lang=sentence.lang)
    asks, examines = sentence.says("questioning"), sentence.says("examining")
    subject = replace(subject, questioning=None if asks == examines else asks)
    return replace(subject, pace=pace, request=request, deserted=sentence.says("deserted"))


def of_a_chase(t: StoryTurn, pace: Pace) -> Subject:
    here = present.here(t) if in_campaign(t) else None
    words = tuple(motifs.words_of(here.name)) if here else ()
    return replace(_subject(t, _of_the_place(t), [], dated=True), pace=pace, words=words, lang=t.lang)


def _understood(t: StoryTurn, request: str, period: str) -> tuple[Situation, list[Mention]]:
    """A request may be in either language. Its nouns are quoted only in answers in the same one."""
    readings = [Situation(request, lang, period) for lang in sorted(LANGS, key=lambda lang: lang != t.lang)]
    likeliest = max(each.small_words() for each in readings)
    readings = [each for each in readings if each.small_words() == likeliest]
    for sentence in readings:
        if found := sentence.mentions():
            return sentence, found if sentence.lang == t.lang else [replace(each, noun=None) for each in found]
    return readings[0], []


def _subject(t: StoryTurn, mentions: list[Mention], hints: list[str], *, dated: bool) -> Subject:
    """What the request names exists, whatever the universe says."""
    pack = packs.load(t.state.setup.universe)
    possible = set[str](get_args(Period))
    asked = [each.motif for each in mentions if each.asked]
    for motif in asked:
        possible = possible & set(motif.periods) or possible
    likely = [each for each in ([era.of(t.state).period] if dated else hints) if each in possible]
    magic = (dated and era.of(t.state).magic) or any("magic" in each.properties for each in asked)
    # The latest hint wins: there are dukes and castles in space, but no starship in a castle's day.
    periods, universe = frozenset(likely[-1:] or possible), pack.id if dated else ""
    return Subject(mentions, periods, magic, pack.manifest.for_children, dated, universe=universe)


def _pace(sentence: Situation, mentions: list[Mention]) -> Pace | None:
    ids = {each.motif.id for each in mentions}
    if sentence.says("on_foot") or ids & _ON_FOOT:
        return "foot"
    if sentence.says("riding") or ids & _NO_FOOTING or any(is_ridden(each.motif) for each in mentions):
        return "ride"
    return None


def is_a_place(motif: Motif) -> bool:
    return motif.kind == "setting" or "vehicle" in motif.properties


def is_ridden(motif: Motif) -> bool:
    return "vehicle" in motif.properties and motif.id not in _ROOMY


def _named(t: StoryTurn, sentence: Situation, known: list[Mention]) -> list[Mention]:
    """The campaign's people and places that the request calls by name: Marco may be a smuggler."""
    if not in_campaign(t):
        return []
    names = dict.fromkeys(
        singular(word, t.lang) for word, at in zip(sentence.words, sentence.tokens, strict=True) if at[0].istitle()
    )
    found = [each for name in names for each in t.state.world.find(f"word:{name}") if each.shown_to("table")]
    ids = {each.motif.id for each in known}
    return [each for each in _mentions(t, found, asked=True) if each.motif.id not in ids]


def _of_the_place(t: StoryTurn) -> list[Mention]:
    if not in_campaign(t):
        return []
    here, scene = present.here(t), t.state.story.scene
    if found := _mentions(t, [here] if here else []):
        return found
    read = (each for said in (scene.place, scene.goal) if said for each in Situation(said, t.lang).mentions())
    return [replace(each, asked=False) for each in read if each.motif.kind == "setting"][:1]


def _of_the_scene(t: StoryTurn) -> list[Mention]:
    if not in_campaign(t):
        return []
    found = _of_the_place(t) + _mentions(t, present.company(t)[:_MOST_PRESENT] + present.things(t)[:_MOST_PRESENT])
    if goal := t.state.story.scene.goal:  # it may lie far ahead, so only its occasion is sure to be here
        found += [
            replace(each, asked=False) for each in Situation(goal, t.lang).mentions() if each.motif.kind == "occasion"
        ]
    return found


def _mentions(t: StoryTurn, entities: list[Entity], *, asked: bool = False) -> list[Mention]:
    found = []
    for one in entities:
        if one.side != "hero" and (lineage := motifs.lineage(present.motif(t, one))):
            noun = one.noun if one.kind == "place" else present.noun(t, one)
            # A place listed as "cellar" has no article, and would read badly in a sentence.
            usable = nouns.naming(noun, t.lang).article or one.kind == "person"
            found.append(Mention(lineage[0], noun if usable and isinstance(noun, Noun) else None, asked=asked))
    return found
