"""An accusation in ordinary words: "It was Okafor", « C'est vous, Stanislas »."""

import re

from oracle.core.text import Lang
from oracle.intent.deed import Deed
from oracle.intent.matching import patterns
from oracle.intent.sentence.tokens import determiners, small
from oracle.world import nouns

_SENTENCE = re.compile(r"(?:\b(?:mrs?|ms|dr|m) \.|[^.!?;])+[.!?;]?")


def accused(deed: Deed) -> str | None:
    """The one suspect whom the line says is guilty. A question, a doubt or a denial accuses nobody."""
    case, lang = deed.moment.state.story.open_case, deed.reading.lang
    if case is None:
        return None
    callings = _callings({each.name: each.role for each in case.suspects}, lang)
    line = patterns.plain(deed.text, lang)
    named = list(dict.fromkeys(callings[word] for word in line.split() if word in callings))
    for sentence in map(str.strip, _SENTENCE.findall(line)):
        if sentence.endswith("?") and not patterns.find("case.tag", sentence, lang):
            continue
        for name in named:
            marked = _marked(sentence, {word for word, whose in callings.items() if whose == name})
            if _asserts("case.named", marked, lang) or (
                case.ahead is None and _asserts("case.last_word", marked, lang)
            ):
                return name
            if len(named) == 1 and _asserts("case.addressed", marked, lang):
                return name
        if not named and _asserts("case.addressed", sentence, lang):
            listener = deed.moment.state.world.get(deed.moment.state.world.listener)
            return next((each.name for each in case.suspects if listener and each.name == listener.name), None)
    return None


def _callings(roles: dict[str, str], lang: Lang) -> dict[str, str]:
    """Each word that can stand for just one suspect: a part of their name, or what they do."""
    empty = determiners(lang) | small(lang, "prepositions")
    own = {
        name: {*patterns.plain(name, lang).split(), *_role_words(role, lang)} - empty for name, role in roles.items()
    }
    every = [word for words in own.values() for word in words]
    return {word: name for name, words in own.items() for word in words if every.count(word) == 1 and word[1:]}


def _role_words(role: str, lang: Lang) -> list[str]:
    """ "The night editor" is also "the editor"."""
    words, head = patterns.plain(role, lang).split(), nouns.naming(role, lang).head
    end = next((at for at, word in enumerate(words) if head and word.startswith(head)), -1)
    return words[end : end + 1] if end >= 0 else []


def _marked(sentence: str, callings: set[str]) -> str:
    """With one @ in place of the suspect, and of the adjective that an English role may have."""
    marked = " ".join("@" if word in callings else word for word in sentence.split())
    return re.sub(r"\bthe (?:\w+ ){1,2}@", "the @", re.sub(r"@(?: (?:\w{1,3} )?@)+", "@", marked))


def _asserts(name: str, sentence: str, lang: Lang) -> bool:
    found = patterns.find(name, sentence, lang)
    return bool(found and not patterns.find("case.doubting", sentence[: found.start()], lang))
