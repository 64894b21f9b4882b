"""From a phrase as the player typed it to a figure that the narrator can name."""

import re

from oracle import bundled
from oracle.content import motifs
from oracle.content.premise import Figure
from oracle.core import grammar
from oracle.core.grammar import Gender
from oracle.core.text import Lang
from oracle.story.premise.phrases import Phrase, noun_kind, state_of
from oracle.story.premise.words import Word, joined, listed, vocabulary, word
from oracle.world import nouns

LONGEST_NAME = 60  # characters
_KINDS = {"person": "person", "setting": "place", "thing": "thing", "occasion": "event"}
_FEARED = frozenset("monster ghost vampire demon alien bandit thug gang cult crime-boss enemy goblin".split())  # noqa: SIM905


def match_of(phrase: Phrase) -> motifs.Match | None:
    """The motif that its head calls for, alone or with its neighbours."""
    said = [motifs.words_of(each.text) for each in phrase.core]
    at = sum(map(len, said[: phrase.core.index(phrase.head)]))
    last = at + len(motifs.words_of(phrase.head.text)) - 1
    found = motifs.called_for([part for each in said for part in each], phrase.lang)
    head = last if phrase.lang == "en" else at
    match = next((each for each in found if each.start <= head < each.end and each.motif.kind in _KINDS), None)
    if match and match.motif.kind == "occasion" and phrase.core[1:] and noun_kind(phrase.head) not in ("", "event"):
        return match_of(Phrase(None, [phrase.head], phrase.head))  # a lost dog is a dog
    return match


def kind_of(phrase: Phrase) -> str:
    """`person`, `group`, `place`, `thing`, `event` or `abstract`; nothing if its words do not tell."""
    head, match = phrase.head._replace(text=phrase.head.singular), match_of(phrase)
    if phrase.is_a_name:
        return "place" if phrase.core[1:] and noun_kind(phrase.head) == "place" else ""
    if head.among("abstract") or phrase.head.among("abstract"):
        return "abstract"
    if match and (match.end - match.start > 1 or not head.among("groups", "people", "places", "things", "events")):
        return "group" if "group" in match.motif.properties else _KINDS[match.motif.kind]
    if not noun_kind(phrase.head) and not phrase.proper and re.search(r"(?:sation|ism|isme|ness|ity)$", head.text):
        return "abstract"
    by_ending = re.search(vocabulary(phrase.lang)["person_endings"], head.text)
    return noun_kind(phrase.head) or ("person" if by_ending else "")


def is_vague(phrase: Phrase) -> bool:
    """Whether it could not tell anyone apart, as "the man" could not."""
    head = phrase.head._replace(text=phrase.head.singular)
    bare = not (phrase.owner or phrase.called or phrase.core[1:] or phrase.is_the_heros)
    return head.among("vague") and (bare or kind_of(phrase) != "person") and not phrase.proper


def is_feared(phrase: Phrase) -> bool:
    match = match_of(phrase)
    return bool(match and any(each.id in _FEARED for each in motifs.lineage(match.motif.id)))


def is_plural(phrase: Phrase) -> bool:
    if phrase.lang == "fr" and phrase.article:
        return phrase.article.among("plural", "numbers")
    if phrase.is_a_name:
        return False
    return nouns.naming(f"the {phrase.head.text}" if phrase.lang == "en" else phrase.head.text, phrase.lang).plural


def gender_of(phrase: Phrase) -> Gender | None:
    """What its own words show."""
    match, first = match_of(phrase), phrase.core[0]
    if phrase.proper and first.among("female_titles", "male_titles"):
        return "f" if first.among("female_titles") else "m"
    if phrase.is_a_name:
        return None
    if phrase.lang == "en":
        return match.gender if match else "f" if phrase.head.text.endswith("ess") else None
    article = phrase.article.text if phrase.article else ""
    if article in ("mon", "son") and not grammar.elides(first.text):
        return "m"
    others = [each.typed for each in phrase.core if each is not phrase.head]
    agreed = any(re.search(r"(?:ée|euse|enne|elle|[^q]ue|ive)s?$", each) for each in others) and "de" not in others
    return nouns.gender_by_article(article) or ("f" if agreed else match.gender if match else None)


def gender_of_name(name: str, lang: Lang) -> Gender:
    """A guess, for want of any pronoun."""
    first = next(iter(motifs.words_of(name)), "")
    if first in listed(lang, "female_titles", "male_titles"):
        return "f" if first in listed(lang, "female_titles") else "m"
    return "f" if re.search(vocabulary(lang)["female_names"], first) else "m"


def description(phrase: Phrase) -> str:
    """Its words with no article, as a hero's concept has them."""
    return nouns.naming(_name(phrase, whole=True), phrase.lang).bare


def figure(phrase: Phrase, kind: str) -> Figure:
    """`kind` is what the sentence makes of it, where its own words do not tell."""
    lang, match, name = phrase.lang, match_of(phrase), _name(phrase)
    if len(name) > LONGEST_NAME and phrase.owner:
        name = _name(Phrase(phrase.article, phrase.core, phrase.head))
    found = Figure(name=name[:LONGEST_NAME], kind="thing", plural=is_plural(phrase), gender=_gender(phrase))
    found.motif = match.motif.id if match and (kind == "place" or not phrase.is_a_name) else ""
    if kind == "place":
        found.kind, found.at = "place", _at(phrase, found)
    elif kind in ("person", "group"):
        found.kind = "faction" if kind == "group" else "person"
    if phrase.called and kind == "person":
        titled = phrase.head.among("titles") and not phrase.is_the_heros and phrase.article and lang == "fr"
        found.name, found.text = (f"{name} {phrase.called}", "") if titled else (phrase.called, name)
        found.gender = gender_of(phrase) or gender_of_name(phrase.called, lang)
    elif phrase.called:
        found.name = f"{name} {phrase.called}"
        found.at = found.at and f"{found.at} {phrase.called}"
    elif kind == "person" and phrase.is_a_name:
        found.gender = gender_of(phrase) or gender_of_name(name, lang)
    return found


def is_vast(place: Figure, lang: Lang) -> bool:
    """Whether it is too large to be set on fire or bought up. A bare name, such as Lisbon, is taken for a town's."""
    parts = nouns.naming(place.name, lang)
    named = parts.bare[:1].isupper() and not any(noun_kind(word(each, lang)) for each in parts.words)
    return (
        named
        or place.motif in bundled.load("premise/settings")["vast"].split()
        or parts.head in listed(lang, "regions")
    )


def place_within(phrase: Phrase) -> Phrase | None:
    """The lighthouse of a lighthouse keeper."""
    inner = (each for each in phrase.core if each is not phrase.head and noun_kind(each) == "place")
    return next((Phrase(None, [each], each) for each in inner if not each.among("vague")), None)


def _gender(phrase: Phrase) -> Gender:
    if phrase.lang == "en":
        return gender_of(phrase) or "n"
    person = kind_of(phrase) == "person" and not re.search(r"(?:euse|trice|enne|iere|ee|esse)$", phrase.head.singular)
    return gender_of(phrase) or ("m" if person else nouns.gender_by_ending(phrase.head.singular))


def _name(phrase: Phrase, *, whole: bool = False) -> str:
    lang, article = phrase.lang, phrase.article
    core = phrase.core if whole or phrase.proper else [each for each in phrase.core if not _is_passing(each, phrase)]
    bare = joined([each.typed.lower() if each.opens and not phrase.proper else each.typed for each in core])
    if phrase.owner and phrase.owner_first:
        mark = "'" if is_plural(phrase.owner) and phrase.owner.head.text.endswith("s") else "'s"
        return f"{_name(phrase.owner)}{mark} {bare}"
    if owner := phrase.owner:
        named = _name(owner) + f" {owner.called}" * bool(owner.called)
        if owner.article and owner.article.text in ("a", "an", "un", "une"):
            named = f"{owner.article.typed.lower()} {nouns.naming(named, lang).bare}"
        if lang == "en":
            bare += f" of {named if owner.article or owner.owner_first else nouns.naming(named, lang).bare}"
        else:
            bare += f" {grammar.after('de', named if owner.article else nouns.naming(named, lang).bare)}"
    if article and phrase.is_the_heros:
        return f"{vocabulary(lang)['turned'][article.text]} {bare}"
    if phrase.proper and not article:
        return bare
    return nouns.definite(bare, lang, _gender(phrase), plural=is_plural(phrase))


def _is_passing(one: Word, phrase: Phrase) -> bool:
    """A missing brother will be found, and must still have a name then. A lost city stays the lost city."""
    if one is phrase.head:
        return False
    return one.among("plain_adjectives") or bool(
        state_of(one) and (kind_of(phrase) == "person" or phrase.is_the_heros or state_of(one) == "steal")
    )


def _at(phrase: Phrase, place: Figure) -> str:
    lang, name = phrase.lang, place.name
    typed = (
        phrase.before[-1].typed.lower() if phrase.before and phrase.before[-1].text in listed(lang, "locatives") else ""
    )
    usual = bundled.load("premise/settings")["at"][lang]
    chosen = next((each for each, ids in usual.items() if {place.motif, phrase.head.singular} & set(ids.split())), "")
    if lang == "en":
        return f"{typed if typed in ('in', 'at', 'on', 'aboard') else chosen or 'in'} {name}"
    if phrase.is_a_name:
        if typed == "en":
            place.name, place.gender = nouns.definite(name, lang, "f", plural=False), "f"
        return f"{typed if typed in ('en', 'sur') else 'à'} {name}"
    chosen = {"a": "à", "à": "à", "abord": "à bord de", "sur": "sur", "dans": "dans"}.get(typed) or chosen or "dans"
    chosen = "dans" if chosen == "à" and phrase.is_the_heros else chosen
    lead, _, last = chosen.rpartition(" ")
    return f"{lead} {grammar.after(last, name)}".strip() if last in ("à", "de") else f"{chosen} {name}"
