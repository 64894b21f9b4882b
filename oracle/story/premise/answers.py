"""Reading the answer to one of a premise's questions."""

import re

from oracle.content import motifs
from oracle.content.premise import Figure
from oracle.core.errors import Refusal
from oracle.core.grammar import capitalised
from oracle.core.text import Lang, Phrase
from oracle.story.premise import figures, phrases
from oracle.story.premise.words import split, vocabulary, word

# What each question may be answered with. The first is assumed of a word that no list has.
KINDS = {
    "villain": ("person", "group"),
    "ally": ("person", "group"),
    "home": ("place",),
    "stake": ("thing", "person", "group", "place"),
    "token": ("thing",),
}


def says(text: str, lang: Lang, kind: str) -> bool:
    """Whether the whole answer is one of the list `skipping` or `nothing`."""
    return bool(re.fullmatch(vocabulary(lang)[kind], " ".join(motifs.words_of(text.replace("n't", " not")))))


def figure(text: str, role: str, lang: Lang) -> Figure:
    """The first person, place or thing that the answer names."""
    words = split(re.sub(vocabulary(lang)["answer_fillers"], "", text), lang)
    found, _ = phrases.find(words)
    if not found and len(words) == 1 and words[0].is_content and words[0].text.isalpha():
        found = [phrases.Phrase(None, words, words[0])]
    fitting = [each for each in found if figures.kind_of(each) in KINDS[role]]
    phrase = found[0] if found and not figures.kind_of(found[0]) else next(iter(fitting or found), None)
    if phrase is None or (text.endswith("?") and len(words) > 4) or figures.is_vague(phrase):
        raise _unread(role)
    kind = figures.kind_of(phrase)
    if not (kind or phrase.article or phrase.owner) and len(phrase.core) <= 2 and role != "token":
        phrase.core = [word(capitalised(each.typed), lang) for each in phrase.core]
        phrase.head, phrase.proper = phrase.core[0], True
    if (role in ("home", "token") and kind in ("thing", "place")) or (role == "home" and phrase.before):
        kind = KINDS[role][0]
    if role in ("home", "token") and kind == "person" and not phrases.noun_kind(phrase.head):
        kind = ""  # its ending alone made it a person, as it would a cellar
    if not kind:
        kind = "person" if phrase.proper and role == "stake" else KINDS[role][0]
    if kind not in KINDS[role]:
        raise _unread(role)
    following = found[found.index(phrase) + 1 :][:1]
    if kind == "person" and following and [each.text for each in following[0].before] == [","]:
        named, about = sorted([phrase, following[0]], key=lambda each: not each.proper)
        if named.proper and not about.proper:
            about.called, phrase = figures.figure(named, kind).name, about
    return figures.figure(phrase, kind)


def at(name: str, lang: Lang) -> str:
    """A place's name with its preposition, if the name can be read whole."""
    places = [figures.figure(each, "place") for each in phrases.find(split(name, lang))[0]]
    return next((each.at for each in places if each.name == name), "")


def is_one_person(text: str, lang: Lang) -> bool:
    """Whether the whole text reads as a single human being."""
    found, rest = phrases.find(split(text, lang))
    if len(found) != 1 or rest or figures.is_plural(found[0]) or figures.is_vague(found[0]):
        return False
    match = figures.match_of(found[0])
    return bool(match and figures.kind_of(found[0]) == "person" and "animal" not in match.motif.properties)


def _unread(role: str) -> Refusal:
    return Refusal("story.premise.unread_answer", wanted=Phrase(f"story.premise.wanted_{role}"))
