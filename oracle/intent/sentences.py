"""Telling a sentence from a command at the prompt, when both start alike."""

from oracle.core.text import Lang
from oracle.engine.grammar import Grammar
from oracle.intent import reading
from oracle.intent.sentence.clauses import clauses
from oracle.intent.sentence.tokens import determiners, small, tokens
from oracle.intent.talking import topics

# Commands whose first word also starts everyday sentences. After these, an article or a preposition shows which it is.
_ALSO_DEEDS = ("search", "ask", "do", "talk", "show", "keep", "rest", "wait", "list", "roll", "start")
_SPEAKER = {"me", "us", "moi", "nous"}


def sounds_like_a_deed(typed: str, grammar: Grammar, lang: Lang) -> bool:
    """Such as "search the room", "ask Nora about the tape" and "look at the desk", or a lone verb such as "hide"."""
    first, words = typed.split()[0], tokens(typed, lang)
    if not grammar.knows(first):
        return " " not in typed and (
            reading.of(typed, lang).verb_at == 0 or any(each.verb for each in clauses(typed, lang))
        )
    usages = [each.usage for each in grammar.family(first)]
    names = {each.name for each in usages}
    if "look" in names or (typed[0].isupper() and typed.endswith((".", "!")) and names & {"wait", "keep", "rest"}):
        return len(words) > 1
    if "do" in names or '"' in typed or len(words) < 3:
        return (
            "do" in names
            and lang == "en"
            and typed.endswith("?")
            and words[1].text in ("i", "we", "you", "they", "the")
        )
    if "ask" in names:
        return words[1].text not in small(lang, "asking", "openers", "if_words") and not typed.endswith("?")
    if "help" in names:  # its topic is one command, so "help me stop him" is said to someone
        return not grammar.knows(typed.split()[1])
    leads_a_noun = words[1].text in determiners(lang) | small(lang, "prepositions", "pronouns") | _SPEAKER
    return leads_a_noun and not typed.endswith("?") and any(each.acts or each.name in _ALSO_DEEDS for each in usages)


def is_a_courtesy(word: str, lang: Lang) -> bool:
    """Such as "hello" or "thanks", which is said to someone and is no mistyped command."""
    return topics.act(word, lang) is not None
