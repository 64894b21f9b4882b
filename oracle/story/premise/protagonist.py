"""Which phrase of a premise is the hero, and what it says of them."""

from itertools import pairwise

from oracle.core.grammar import Gender
from oracle.core.text import Lang
from oracle.story.premise import cues, figures
from oracle.story.premise.draft import Draft
from oracle.story.premise.figures import kind_of
from oracle.story.premise.phrases import Phrase, says_i_am
from oracle.story.premise.words import Word


def join_appositions(found: list[Phrase]) -> None:
    """In "Mara, a smuggler" and « mon frère, Tom », two phrases are one person."""
    for one, other in list(pairwise(found)):
        if one not in found or one.is_a_name == other.is_a_name or one.is_located:
            continue
        name, role = (one, other) if one.is_a_name else (other, one)
        link = other.before
        comma_or_is = len(link) == 1 and (link[0].text == "," or link[0].among("being"))
        linked = comma_or_is or (len(link) == 3 and says_i_am(link))
        if linked and not role.called and kind_of(role) in ("person", ""):
            role.called, role.before, role.after = figures.figure(name, "person").name, one.before, other.after
            found.remove(name)


def find(found: list[Phrase], words: list[Word], lang: Lang) -> Phrase | None:
    """Whoever follows "I am", or else the first subject, unless the sentence makes it a culprit or a victim."""
    people = [each for each in found if kind_of(each) in ("person", "group", "")]
    people = [each for each in people if not (each.is_the_heros or cues.kind_named(each))]
    if said := next((each for each in people if says_i_am(each.before)), None):
        return said
    first = next((each for each in found if not (each.before and each.before[-1].among("prepositions"))), None)
    if first is None or first not in people or any(not each.verb.is_past for each in cues.among(first.before, lang)):
        return None
    if any(each.among("first_person") for each in first.before):
        return None
    cue = next(iter(cues.among(first.after, lang)), None)
    suffers = bool(cue and cue.wrong and cue.is_passive(followed=first is not found[-1]))
    if cue and suffers and cue.wrong == "kill" and not figures.is_feared(first):
        return None
    if any(each.among("first_person") for each in words):
        return first if suffers or [each.text for each in first.after[:1]] == [","] else None
    horde = figures.is_feared(first) and figures.is_plural(first)
    if cue and cue.wrong not in ("", "owe", "help") and not suffers:
        acts = cue.aim and not cue.verb.is_past and not horde
        return first if acts or cue.relative or cue.wanted else None
    if cue is None and _is_reported_on(first):
        return None
    if any(each.aim for phrase in found for each in cues.among(phrase.after, lang)):
        return first
    lost = cue and cue.wrong in ("kidnap", "kill", "vanish")
    return None if lost or horde or not (kind_of(first) or first.article) else first


def _is_reported_on(phrase: Phrase) -> bool:
    """A premise that opens with "the mayor has been replaced" gives news of someone else."""
    passive = any(one.among("being") and other.is_past for one, other in pairwise(phrase.after[:4]))
    return passive and bool(phrase.article and phrase.article.among("definite"))


def describe(draft: Draft, hero: Phrase | None, words: list[Word]) -> None:
    agreed = _gender_by_agreement(hero, words)
    draft.gender = (hero and figures.gender_of(hero)) or agreed
    if hero is None:
        return
    if hero.is_a_name:
        draft.name = figures.figure(hero, "person").name
        return
    draft.name = hero.called
    if hero.lang == "fr" and not hero.article:  # « je suis pirate » says nothing of it
        draft.gender = agreed or draft.gender
    if not figures.is_vague(hero) or figures.gender_of(hero):
        match = figures.match_of(hero)
        draft.concept, draft.trade = figures.description(hero), match.motif.id if match else ""
        if figures.is_plural(hero) or kind_of(hero) == "group":
            draft.band, draft.gender = figures.figure(hero, "group").name, (draft.gender == "f" and "f") or None
    within = hero.owner if hero.owner and kind_of(hero.owner) == "place" else figures.place_within(hero)
    if within and not figures.is_vague(within):
        place = figures.figure(within, "place")
        draft.guesses |= {} if figures.is_vast(place, hero.lang) else {"home": place}


def _gender_by_agreement(hero: Phrase | None, words: list[Word]) -> Gender | None:
    """By the first pronoun in English, and in French by a participle that follows the hero."""
    if words and words[0].lang == "fr":
        following = hero.after if hero else words[:4] if any(each.among("speaker") for each in words[:1]) else []
        return "f" if any(each.typed.endswith("ée") or each.among("feminine") for each in following) else None
    if hero is None or any(each.among("first_person") for each in words):
        return None
    said = (each for each in words if each.among("feminine", "masculine"))
    return next(("f" if each.among("feminine") else "m" for each in said), None)
