"""Who is called by name in a speech, and who is listening when nobody is."""

import re
from collections.abc import Iterable
from itertools import chain

from oracle.content.briefings import Person
from oracle.core.inflections import singular
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn, game
from oracle.intent.asking.question import Question
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.tokens import Token, determiners, small, tokens
from oracle.intent.talking import topics
from oracle.story.living import briefed, learning, obstacle, present
from oracle.world import making, nouns
from oracle.world.entities import Entity

_LONGEST_CALL = 4  # words, as in « monsieur le juge Etcheverry »
_HARSH = ("threaten", "lie", "pay", "insult", "refuse", "shout")


def calls(words: list[Token], lang: Lang) -> list[list[Token]]:
    """The few words between commas that may call someone: "Nora, …", "…, Nora" or "…, Nora, …"."""
    pieces: list[list[Token]] = [[]]
    for word in words:
        if word.is_word:
            pieces[-1].append(word)
        else:
            pieces.append([])
    pieces = [each for each in pieces if each]
    never = small(lang, "subjects", "prepositions", "asking", "you", "pronouns") - {"de"}
    return [
        each
        for each in (pieces if pieces[1:] else [])
        if len(each) <= _LONGEST_CALL
        and (each[0].text not in determiners(lang) - small(lang, "mine") or _is_for_several(each, lang))
        and not any(word.text in never or word.forms & small(lang, "copulas") for word in each)
    ]


def _is_for_several(piece: list[Token], lang: Lang) -> bool:
    """ "Boys" or « les gars » calls a group, and "thirty men" does not."""
    *before, last = piece
    is_a_title = {last.text, singular(last.text, lang)} & small(lang, "titles_for_several")
    return bool(is_a_title) and all(topics.has(each.typed, "titled", lang) for each in before)


def called(t: StoryTurn, words: list[Token], lang: Lang) -> Entity | None:
    """Someone who is here answers to any of their words. Someone who is not answers only to a name."""
    company = present.company(t)
    for piece in calls(words, lang):
        said = {singular(each.text, lang) for each in piece} | {each.text for each in piece}
        if _is_for_several(piece, lang) and (group := [each for each in company if each.plural]):
            return group[0]
        # "Ask Nora" and "forget the captain" name someone without calling them.
        is_a_call = (
            all(each.typed[0].isupper() for each in piece[1:])
            or len(piece) < 3
            or topics.has(piece[0].typed, "titled", lang)
        )
        if is_a_call and (answering := [each for each in company if said & set(each.words)]):
            return max(answering, key=lambda each: len(said & set(each.words)))
        if titled := next((each for each in company if not piece[1:] and _bears(t, each, piece[0].typed)), None):
            return titled
        known: Iterable[Entity] = (each for word in sorted(said) for each in t.state.world.find(f"word:{word}", 4))
        named = all(each.typed[0].isupper() for each in piece)
        written = (each for each in briefed.entries(t) if isinstance(each, Person) and said & briefed.words(each, t))
        if named and piece[0] is not words[0]:  # a first word has its capital anyway
            known = chain(known, (briefed.entity(t, each) for each in written))
        for person in known if named else ():
            if person.kind == "person" and person.side != "hero" and person.shown_to("table"):
                return person
    return None


def _bears(t: StoryTurn, person: Entity, title: str) -> bool:
    """The story has introduced them as "General Strake"."""
    quest, names = t.state.story.quest, "|".join(map(re.escape, person.name.split()))
    is_a_title = fold(title) in small(t.lang, "titles")
    return bool(
        quest and is_a_title and re.search(rf"\b{re.escape(title)},? (?:{names})\b", quest.plot.hook, re.IGNORECASE)
    )


def calls_a_title(t: StoryTurn, words: list[Token], lang: Lang) -> bool:
    """ "Sir, …" or "Barman, …", with someone here to hear it."""
    return bool(present.company(t)) and any(
        piece[0].text in small(lang, "titles")
        or _is_for_several(piece, lang)
        or (not piece[1:] and making.match_of(piece[0].typed, lang, "person"))
        for piece in calls(words, lang)[:1]
    )


def partner(t: StoryTurn) -> Entity | None:
    """Whoever has just spoken to the hero, and is still there."""
    world = t.state.world
    just_spoke = any(each.rstrip(".").endswith(("”", "»")) for each in world.prose[-1:])
    return next((each for each in present.company(t) if each.id == world.listener and just_spoke), None)


def opponents(t: StoryTurn) -> list[Entity]:
    """The villain comes first at the showdown, and last until then."""
    return sorted(present.foes(t), key=lambda each: (each.side == "villain") != obstacle.in_showdown(t))


def usual_listener(t: StoryTurn, family: str, said: str, lang: Lang, *, reported: bool) -> Entity | None:
    """Whoever was last spoken to or named, unless the words show that they are for the foes, or about them."""
    world, foes, company = t.state.world, opponents(t), present.company(t)
    words = {singular(each.text, lang) for each in tokens(said, lang)}
    others = [each for each in company if not words & set(each.words)] or company
    if foes and (is_a_challenge(t, said, lang) or (family in _HARSH and foes[0] in others)):
        return foes[0]
    not_for_a_group = topics.has(said, "of_them", lang) or re.search(topics.listed(lang)["to_one"], said)
    if foes and game(t).fighting(t.state) and not not_for_a_group:
        return foes[0]
    if foes and foes[0].plural and not reported and not_for_a_group:
        others = [each for each in others if each is not foes[0]] or others
    talking = partner(t) if not t.brief.beats else None
    # Foes are spoken to once the hero has turned to them, and not for having been in the prose.
    turned_to = bool(t.brief.beats) or talking in foes or any(each.facts for each in foes)
    engaged = turned_to or (reported and topics.has(said, "of_them", lang))
    recent = [talking and talking.id, *world.named[:1], world.listener, *world.named]
    found = [*(each for id_ in recent for each in others if each.id == id_), *others]
    found.sort(key=lambda each: each in foes and not engaged)
    if obstacle.in_showdown(t) and not talking:
        found.sort(key=lambda each: each.side != "villain")
    directed = t.state.story.quest and t.state.story.quest.direction
    if (
        t.state.story.open_case
        and not talking
        and (topics.has(said, "to_all", lang) or topics.has(said, "of_them", lang))
    ):
        found.sort(key=lambda each: each.side == "patron" and each.id not in world.named[:1])
    is_open = "?" in said and (directed or (foes and (talking is None or talking in foes)))
    return _better_informed(t, said, found) if is_open else next(iter(found), None)


def is_a_challenge(t: StoryTurn, said: str, lang: Lang) -> bool:
    """By its wording, or by speaking of "your" masks or "your" colonel."""
    plain, quest = topics.plain(said, lang), t.state.story.quest
    villain = (
        quest.plot.villain.name if quest and (quest.villain_known or quest.plot.villain.name in quest.plot.hook) else ""
    )
    theirs = {word for each in present.foes(t) for word in each.words} | nouns.callings(villain or "-", lang)
    owned = {singular(each, lang) for each in re.findall(topics.listed(lang)["theirs"], plain)}
    return bool(owned & theirs) or topics.has(said, "for_the_foes", lang) or topics.has(said, "banter", lang)


def _better_informed(t: StoryTurn, question: str, found: list[Entity]) -> Entity | None:
    """Between a friend and the foes, a question is for the side that has an answer to it."""
    sides = [*found[:1], *[each for each in found if present.is_foe(each) != present.is_foe(found[0])][:1]]
    sides = found if t.state.story.quest and t.state.story.quest.direction else sides  # there, each has their own
    return max(sides, key=lambda each: has_an_answer(t, each, question), default=None)


def has_an_answer(t: StoryTurn, person: Entity, question: str, *, surely: bool = True) -> bool:
    from oracle.intent.talking import lore  # slow to import, and few lines get this far

    found = lore.ranked(t, Question.of(Referents(t, None), question), learning.known_to(t, person))
    return any(each.fit == lore.Fit.SURE or not surely for each in found)
