"""Telling a sentence from a command at the prompt, when both start alike."""

from oracle.core.text import Lang
from oracle.engine.grammar import Grammar
from oracle.intent import reading
from oracle.intent.words import listed

_ALSO_DEEDS = ("search", "ask", "do")


def sounds_like_a_deed(typed: str, grammar: Grammar, lang: Lang) -> bool:
    """Such as "search the room" and "attack the guard", or a lone verb such as "hide"."""
    first = typed.split()[0]
    known = grammar.knows(first)
    if '"' in typed or typed.endswith("?") or (not known and " " in typed):
        return False
    if known and not any(each.usage.acts or each.usage.name in _ALSO_DEEDS for each in grammar.family(first)):
        return False
    said = reading.of(typed, lang)
    after_verb = len(said.words) > 2 and said.words[1].text in listed(lang, "determiners") | {"for"}
    return said.verb_at == 0 and (after_verb or not known)
