"""Answers that the story has already given: in the adventure's opening, its briefing, or what was just told."""

import re

from oracle.content import briefings
from oracle.core.grammar import capitalised
from oracle.core.names import fold
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, stem, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, furnishing, present
from oracle.story.living.telling import line
from oracle.world import nouns
from oracle.world.entities import Entity

_SENTENCE = re.compile(r'(?:"[^"]*"|“[^”]*”|«[^»]*»|[^.!?"“«])+[.!?]*')
_QUOTES = ('"', "“", "«")


def sentences(passage: str) -> list[str]:
    """Those that state something."""
    found = (each.strip() for each in _SENTENCE.findall(passage))
    return [each for each in found if each[3:] and not each.endswith("?")]


def told_here(t: StoryTurn) -> list[str]:
    """What has been told in this place, the latest first."""
    world = t.state.world
    passages = [*world.prose[world.prose_here :], *(beat.prose for beat in t.brief.beats)]
    return [each for passage in passages for each in sentences(passage)][::-1]


def premises(t: StoryTurn) -> list[str]:
    """How the adventure and its case were set out."""
    story = t.state.story
    hooks = [story.case.hook if story.case else "", story.quest.plot.hook if story.quest else ""]
    return [each for hook in hooks for each in sentences(hook)]


def told(t: StoryTurn) -> list[str]:
    """All that the players have been told and that is still to hand, the latest first."""
    world = t.state.world
    earlier = [each for passage in reversed(world.prose[: world.prose_here]) for each in sentences(passage)]
    return list(dict.fromkeys([*told_here(t), *earlier, *premises(t)]))


def is_plotted(t: StoryTurn, question: Question) -> bool:
    """Whether it bears on what the adventure is about, where a made-up answer could belie the truth."""
    if (quest := t.state.story.quest) is None:
        return False
    plot = stems(" ".join([quest.plot.goal, quest.plot.lair.name, *premises(t)]), t.lang)
    written = any(briefed.entry_of(t, each) for each in question.called if each.kind == "thing")
    return bool(question.stems & plot) or written or any(each.side for each in question.named)


def lately(t: StoryTurn) -> str:
    """The last thing told here that says how matters stand."""
    return next((each for each in told_here(t) if not is_filler(t, each)), "")


def _names(t: StoryTurn, one: Entity, sentence: str) -> bool:
    entry = briefed.entry_of(t, one)
    for other in t.state.world.find("kind:person", 12):  # Irène Lemoine is no mention of Pierre Lemoine
        sentence = sentence.replace(other.name, "") if other.name not in one.name and " " in other.name else sentence
    heard = stems(sentence, t.lang)
    callings = [*nouns.callings(one.name, t.lang), *(each for each in (entry.words if entry else []) if " " in each)]
    return any((words := stems(each, t.lang)) and words <= heard for each in callings)


def role_of(t: StoryTurn, one: Entity) -> str:
    story = t.state.story
    cast = [*([story.quest.plot.patron] if story.quest else []), *(story.case.suspects if story.case else [])]
    roles = {each.name: each.role for each in cast}  # type: ignore[attr-defined]
    return (roles.get(one.name) or (one.text.split(". ")[0] if one.kind == "person" else "")).rstrip(".")


def portrait(t: StoryTurn, one: Entity) -> str:
    """Who or what it is, as far as the players may know. Empty if the story has said nothing of it."""
    entry, quest, role = briefed.entry_of(t, one), t.state.story.quest, role_of(t, one)
    said = [line(t, "answers.person", it=one, role=role)] if role else []
    if one.side in ("foes", "villain"):
        said.append(line(t, f"answers.{one.side}_are", it=one))
    elif not role or not (entry or one.side):
        mentions = [each for each in told(t) if _names(t, one, each) and not is_filler(t, each)]
        said += mentions[-1:]
    if entry or one.side == "suspect" or one.fact("looks"):
        said.append(furnishing.lasting(t, one, "looks"))
    elif one.kind != "person":
        said.append(one.text)
    if quest and isinstance(entry, briefings.Person | briefings.Thing) and entry.about:
        said.append(line(t, "answers.hearsay", name=quest.plot.patron.name, text=entry.about))
    return " ".join(dict.fromkeys(filter(None, said)))


def is_filler(t: StoryTurn, sentence: str) -> bool:
    """The hero's own deeds, someone's speech and the oracle's lists say nothing of what a thing is."""
    return any(each in sentence for each in _QUOTES) or bool(re.search(vocabulary(t.lang)["filler"], fold(sentence)))


def identity(t: StoryTurn, question: Question) -> Answer | None:
    """ "Who are the good neighbours?", "what do I know of Thorne?" and "isn't Peio the judge?"."""
    if question.asks == "whether":
        return _in_that_role(t, question)
    if not question.says("identity"):
        return None
    asked = question.stems - stems(vocabulary(t.lang)["identity_words"], t.lang)
    for one in question.named:
        entry = briefed.entry_of(t, one)
        own = stems(" ".join([one.name, role_of(t, one), *one.words, *(entry.words if entry else [])]), t.lang)
        if question.says("naming") and one.kind == "person" and not one.name[:1].isupper() and not one.side:
            return None  # they are about to be given a name
        fits = not asked - own or (question.says("what_i_know") and one is question.named[0])
        if fits and one.side != "hero" and (said := portrait(t, one)):
            t.state.world.name(one)
            return Answer(said, one.id, lasting=False)
    return None if question.named or not asked else _only_heard_of(t, question, asked)


def _only_heard_of(t: StoryTurn, question: Question, asked: set[str]) -> Answer | None:
    """A faction, or a name that the prose has dropped. Someone in sight is rather looked at, and given a name."""
    noun = question.noun()
    if question.says("naming") or (noun and noun.typed.islower() and question.finder.heard(noun.head, here=True)):
        return None
    factions = (each for each in t.state.story.factions if each.text and asked <= stems(each.name, t.lang))
    if faction := next(factions, None):
        return Answer(line(t, "answers.faction", name=faction.name, text=faction.text), lasting=False)
    if (quest := t.state.story.quest) and asked <= stems(quest.plot.henchmen.name, t.lang):
        return Answer(portrait(t, briefed.cast_adversary(t, "foes", arrives=False)), lasting=False)
    heard = [each for each in told(t) if asked <= stems(each, t.lang) and not is_filler(t, each)]
    return Answer(line(t, "answers.only_this", text=heard[-1]), lasting=False) if heard else None


def of_an_edge(t: StoryTurn, question: Question) -> Answer | None:
    """What an advantage is, or where it came from."""
    quest = t.state.story.quest
    for edge in quest.edges if quest and question.asks in ("what", "where") else []:
        own = stems(edge.name, t.lang)
        named = stem(nouns.naming(edge.name, t.lang).head, t.lang) in question.stems
        if edge.told and named and len(question.stems - own) < 2:
            return Answer(edge.told, lasting=False)
    return None


def unknown_name(t: StoryTurn, question: Question) -> str:
    """The proper name in "who is the Marshal?", if the adventure has nobody so called in view."""
    noun = question.noun()
    name = " ".join(each.typed for each in question.words[1:] if each.typed.istitle() and each.typed[1:])
    if not (name and t.state.story.quest and question.says("identity")) or question.named or question.asks == "whether":
        return ""
    joint = "" if noun is None else "l'" if noun.determiner == "l" else f"{noun.determiner} "
    return joint + name


def reminder(t: StoryTurn, question: Question) -> Answer | None:
    """A player who checks who someone is gets what is known of them, and no throw that might deny it."""
    one = next((each for each in question.named if each.kind == "person" and each.side != "hero"), None)
    if one is None or not question.says("being") or not question.says("who_they_are"):
        return None
    both = [each for each in told(t) if all(_names(t, named, each) for named in question.named)]
    said = both[-1] if both and question.named[1:] else portrait(t, one)
    return Answer(said, one.id, lasting=False) if said else None


def _in_that_role(t: StoryTurn, question: Question) -> Answer | None:
    for one in question.named if question.says("being") and not question.says("presence") else []:
        entry, role = briefed.entry_of(t, one), role_of(t, one)
        asked = question.stems - stems(one.name, t.lang)
        roles = stems(" ".join([role, *(entry.words if entry else [])]), t.lang)
        titled = len(question.stems) > 1 and not asked
        if one.kind == "person" and (titled or (asked and asked <= roles)) and len(question.named) == 1:
            said = line(t, "answers.person", it=one, role=role) if role else portrait(t, one)
            return Answer(said, one.id, lasting=False, yes=True)
    return None


def _describing(t: StoryTurn, question: Question) -> list[str]:
    """The sentences that describe what the question names, or else this place."""
    one = next((each for each in question.named if each.side != "hero"), None)
    if one is None:
        noun, here = question.noun(), present.here(t)
        nearby = [*told_here(t), *sentences(here.text if here else "")]
        return [each for each in nearby if noun is None or stems(noun.head, t.lang) <= stems(each, t.lang)]
    entry = briefed.entry_of(t, one)
    own = [fact.text for fact in one.facts if fact.relation in ("looks", "sounds") and fact.audience == "table"]
    own += [entry.text if entry else "", one.text if one.kind != "person" else ""]
    if one.side == "suspect":
        own.append(furnishing.lasting(t, one, "looks"))
    spoken_of = [each for each in told(t) if _names(t, one, each) and not is_filler(t, each)]
    return [*(each for passage in own for each in sentences(passage)), *spoken_of]


def by_facet(t: StoryTurn, question: Question) -> Answer | None:
    """A question on a sound, a colour, arms or the weather, when a description has already given one."""
    for facet in vocabulary(t.lang)["facets"].values():
        if not re.search(rf"\b(?:{facet['asked']})\b", question.plain):
            continue
        for sentence in told_here(t) if facet.get("ambient") else _describing(t, question):
            if found := re.search(rf"\b(?:{facet['told']})\b", fold(sentence)):
                if facet.get("brief") and len(fold(sentence)) == len(sentence):
                    return Answer(capitalised(f"{sentence[found.start() : found.end()]}."), lasting=False)
                denied = re.search(vocabulary(t.lang)["denial"], fold(sentence))
                return Answer(sentence, lasting=False, yes=True if facet.get("proves") and not denied else None)
        if (otherwise := facet.get("otherwise")) and t.state.story.quest and question.asks == "whether":
            return Answer(otherwise, lasting=False)
    return None


def _in_view(t: StoryTurn) -> list[str]:
    """What a close look at the things of this scene would show."""
    written = briefed.scene(t)
    things = [each for each in (written.things if written else []) if each.where != "away"]
    return [each for thing in allowed(t, things) for each in sentences(thing.text)]


def _overlaps(t: StoryTurn, question: Question) -> list[tuple[set[str], str]]:
    """Each sentence that may bear on the question, with the words that they share. The closest comes first."""
    third = vocabulary(t.lang)["third"].split()
    pronouns = [one for at, one in question.mentions.items() if question.words[at].text in third]
    own = _describing(t, question) if any(each.side != "hero" for each in question.named) else []
    fleeting = question.asks == "whether" and (question.says("passing") or question.says("local"))
    pool = [each for each in (told_here(t) if fleeting else told(t)) if not is_filler(t, each)]
    pool = [each for each in pool if all(_names(t, one, each) for one in pronouns)]
    names = question.stems - question.rest
    found = [(question.stems & (stems(each, t.lang) | names), each) for each in own if each not in pool]
    found += [(question.stems & stems(each, t.lang), each) for each in [*pool, *_in_view(t)]]
    return sorted((each for each in found if each[0]), key=lambda each: -len(each[0]))


def has_evidence(t: StoryTurn, question: Question, sentence: str) -> bool:
    """Whether it holds the kind of thing that is asked for, such as a time or a price, in words of its own."""
    kind = question.measure or question.asks
    pattern = vocabulary(t.lang)["evidence"].get(kind)
    if not pattern:
        return pattern is not None
    own = {each.text for each in question.words}
    return any(each[0] not in own for each in re.finditer(pattern, sentence if kind == "who" else fold(sentence)))


def in_so_many_words(t: StoryTurn, question: Question) -> Answer | None:
    """A sentence that has all the question's words, and the kind of thing that it asks for.

    Word order and negation are not read, so the sentence is left to speak for itself.
    """
    if question.says("counting") or question.says("appearance") or question.says("naming"):
        return None
    if question.asks == "what" and question.says("out_of_view"):  # the prose can only have said that there is something
        return None
    names = stems(" ".join(each.name for each in question.named), t.lang)
    asked = question.stems - stems(vocabulary(t.lang)["weightless"], t.lang)
    for shared, sentence in _overlaps(t, question):
        timed = question.asks == "when" or question.says("lasting")
        # The opening has one deadline, so half the words will do for it.
        half = timed and sentence in premises(t) and 2 * len(shared & asked) >= len(asked)
        own = (bool(question.called) and sentence in _describing(t, question)) or sentence in _in_view(t)
        enough = len(asked - names) > (not own or question.asks == "whether") or (timed and bool(asked))
        whole = (
            asked <= shared
            and enough
            and (own or question.asks != "what" or sentence in told_here(t))
            and not question.focus
        )
        described = question.asks == "whether" and len(shared & stems(sentence, t.lang) - names) > 1
        described = described and own
        if (whole or half or described) and has_evidence(t, question, sentence):
            return Answer(sentence, lasting=False)
    return None
