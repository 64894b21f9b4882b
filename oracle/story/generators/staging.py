"""Which stock scenes a request is about, and how surely."""

from typing import NamedTuple

from oracle.content import motifs, stock_scenes
from oracle.content.stock_scenes import Call, Scene
from oracle.story.generators.sentence import vocabulary
from oracle.story.generators.subjects import Subject

_BY_GROUPS = (0.15, 1.0, 1.25, 1.4)  # by the number of groups of words that the request has
_BROAD = 0.62
_OWN_UNIVERSE = 1.2
_ANYWHERE_IN_IT = 0.45  # for a scene that suits any request in its own universe
_OUTDONE = 0.7  # for a scene that is there to catch a miss, when there is none
_TERSE = 4  # a request of so few words is about its motifs and nothing else
_FURTHER_WORD = 1.06  # for each word that calls for it, up to four
_LATER = 0.985  # for each word before the first of them: what the heroes do comes first, and why comes after
# A clue has to be found in the way that the GM named. Failing that, what is being looked into matters more than where.
_NAMING = {"means": 2.6, "affair": 1.3, "place": 0.8, None: 1}
_REACH = 4  # the most words from a verb to the source that it consults
_LEADING = 10  # enough for every clue of the best scene to come before any other


class Staged(NamedTuple):
    scene: Scene
    sureness: float  # 1 for a scene that one word calls for beyond doubt
    about: tuple[str, ...]  # the request's motifs that it stands for; none if it suits any request


def scenes(subject: Subject, deck: str) -> list[Staged]:
    words, lang = subject.words, subject.lang
    if not words:
        return []
    denials = [each.split("_") for each in vocabulary(lang)["denials"].split()]
    denied = frozenset(at for at in range(len(words)) for each in denials if list(words[:at][-len(each) :]) == each)
    calls = stock_scenes.called_for(words, lang, deck, denied)
    calls = [each for each in calls if deck != "complications" or not _is_someone_elses(each, subject)]
    calls = [each for each in calls if _suits(each, subject)]
    if deck == "clues":
        return _led_by_one(calls, subject)
    closest = max(map(_closeness, calls), default=0)
    return [
        Staged(each.scene, _sureness(each) * (_OUTDONE if _closeness(each) < closest else 1), _about(subject, each))
        for each in calls
        if each.heard or deck != "complications" or len(words) > _TERSE
    ]


def _led_by_one(calls: list[Call], subject: Subject) -> list[Staged]:
    """Clues come from one scene until it is spent, since a second one is nearly always set off by a passing word."""
    affair = min((each.heard[0] for each in calls if each.scene.names == "affair" and each.heard), default=None)
    found = []
    for each in calls:
        names = "place" if affair is not None and _is_only_mentioned(each, affair, subject) else each.scene.names
        found.append(Staged(each.scene, _sureness(each) * _NAMING[names], _about(subject, each)))
    best = max(found, key=lambda each: each.sureness, default=None)
    if best is None or not any(each.heard for each in calls):
        unheard = _ANYWHERE_IN_IT if len(subject.words) > _TERSE else _BY_GROUPS[0]
        return [each._replace(sureness=unheard) for each in found]
    return [each._replace(sureness=each.sureness * _LEADING) if each is best and each.about else each for each in found]


def _is_only_mentioned(call: Call, affair: int, subject: Subject) -> bool:
    """In "someone stole the letters", they come after the affair and nobody consults them, so they are no means."""
    if call.scene.names != "means" or not call.heard or call.heard[0] <= affair:
        return False
    consulting = tuple(vocabulary(subject.lang)["consulting"].split())
    near = (word for at in call.heard for word in subject.words[max(0, at - _REACH) : at + 1])
    return not any(word.startswith(consulting) for word in near)


def _closeness(call: Call) -> int:
    """A scene that suits anything comes after a broad one, and a broad one after the others."""
    return 0 if not call.heard else 1 if call.scene.broad else 2


def _suits(call: Call, subject: Subject) -> bool:
    scene = call.scene
    if subject.universe in scene.never or (scene.only and subject.universe not in scene.only):
        return False
    return not scene.periods or bool(subject.periods & set(scene.periods))


def _is_someone_elses(call: Call, subject: Subject) -> bool:
    """A scene that starts from a deed is about the heroes doing it, which "a guard steals the ledger" is not."""
    if subject.words[0] not in vocabulary(subject.lang)["strangers"].split():  # "the captain" may well be a PC
        return False
    theirs = {each.motif.id for each in subject.mentions if each.role == "theirs"}
    matches = motifs.every_match(subject.words, subject.lang) if theirs else []
    return any(each.motif.id in theirs and [each.start] == call.heard[:1] for each in matches)


def _sureness(call: Call) -> float:
    if call.scene.only and not call.heard:
        return _ANYWHERE_IN_IT
    sureness = _BY_GROUPS[min(call.groups, 3)]
    if call.heard:
        sureness *= _FURTHER_WORD ** min(3, len(call.heard) - 1) * _LATER ** min(12, call.heard[0])
        sureness *= _BROAD if call.scene.broad else 1
    return sureness * (_OWN_UNIVERSE if call.scene.only else 1)


def _about(subject: Subject, call: Call) -> tuple[str, ...]:
    if not (call.heard and subject.request):
        return ()
    named = {each.motif.id for each in motifs.every_match(subject.words, subject.lang) if each.start in call.heard}
    return call.scene.id, *(each.motif.id for each in subject.mentions if each.motif.id in named)
