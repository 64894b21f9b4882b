"""A line that plainly does what one of the scene's options says, in deed or in speech, chooses it."""

import re

from oracle.content.motifs import words_of
from oracle.core.text import Lang
from oracle.engine.state import Pending
from oracle.intent.asking.question import stem, stems
from oracle.intent.deed import Deed
from oracle.intent.matching import patterns
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses
from oracle.intent.sentence.tokens import small, tokens
from oracle.intent.sentence.verbs import is_infinitive
from oracle.world import nouns
from oracle.world.entities import Entity

_ONLY_CURIOUS = ("look", "listen", "think", "ask")
_ARTICLES = frozenset(["the", "a", "an", "un", "une", "l"])
_NEGATIONS = frozenset(["not", "t", "never", "pas", "jamais", "refuse"])
_MOVING = ("go", "leave", "flee", "sneak", "lead", "drive", "climb", "approach", "follow", "mount")
_LOOKING = ("look", "search", "read", "watch", "open", "unlock", "listen")
_SPEAKING = ("ask", "tell", "persuade", "threaten", "greet", "shout")
_ANY_SCENE = {"go", "look", "leave", "wait", "take", "put", "use", "search"}
_OF_THE_HANDS = ("touch", "handle", "put", "consume", "gesture", "sit")
_DENIAL = re.compile(r"\b(?:not|never|no|ne|n|pas|jamais|refuse)\b(?: \w+){0,3} ?$")


def chosen(deed: Deed, pc: str) -> int | None:
    """A wrong guess is worse than none, so sharing a noun with an option is not enough."""
    decision, lang = deed.moment.decision, deed.reading.lang
    if not (decision and decision.lasting):
        return None
    labels = [each.text.rpartition(" (")[0] or each.text for each in decision.options]
    said = patterns.clauses_of(deed, pc)
    if all(each.shape == "question" for each in said) and not _is_an_offer(deed.text, lang):
        return None
    if meant := _by_its_words(decision, said, lang):
        return meant
    doing = [each for each in said if each.shape == "deed" and not each.negated]
    if edge := _edge_named(decision, said, lang):
        return edge
    people = {stem(word, lang) for each in _people(deed) for word in each.words}
    shares = [_share(label, doing, people, lang) for label in labels]
    if max(shares, default=0) and shares.count(max(shares)) == 1:
        return shares.index(max(shares)) + 1
    line = patterns.plain(deed.text, lang)
    return next((number for number, label in enumerate(labels, 1) if _comes_to_the_same(label, line, lang)), None)


def _by_its_words(decision: Pending, said: list[Clause], lang: Lang) -> int | None:
    """A situation's way lists phrases that mean it. The longest one said wins, unless two ways have one as long."""
    line = _stemmed(" ".join(each.text for each in said if each.shape != "question"), lang)
    shortest = 2 if all(each.family in _ONLY_CURIOUS for each in said) else 1  # to look at Nora is not to choose her
    if any(each.shape == "deed" and each.family in _OF_THE_HANDS for each in said):
        shortest = 2 - bool(
            {stem(each.words[each.start].text, lang) for each in said if each.verb} & _single(decision, lang)
        )
    lengths = [
        max((_length_in(line, _phrase(each, lang)) for each in option.then.args.get("words", [])), default=0)
        for option in decision.options
    ]
    longest = max(lengths, default=0)
    return lengths.index(longest) + 1 if longest >= shortest and lengths.count(longest) == 1 else None


def _single(decision: Pending, lang: Lang) -> set[str]:
    """The phrases of one word. To stroke the cat is not to ask for it, so a deed of the hands needs it as its verb."""
    phrases = (_phrase(each, lang) for option in decision.options for each in option.then.args.get("words", []))
    return {word for each in phrases if len(each) == 1 for word in each[0]}


def _stemmed(said: str, lang: Lang) -> list[str]:
    return [each if each in _NEGATIONS else stem(each, lang) for each in words_of(said) if each not in _ARTICLES]


def _phrase(written: str, lang: Lang) -> list[set[str]]:
    """Each of its words, with the alternatives that slashes give."""
    groups = (
        [set(_stemmed(each, lang))] if "/" in each else [{one} for one in _stemmed(each, lang)]
        for each in written.split()
    )
    return [word for group in groups for word in group]


def _length_in(line: list[str], phrase: list[set[str]]) -> int:
    """The phrase's length if the line has its words in order, and does not deny it."""
    rest = iter(line)
    start = next((at for at, word in enumerate(line) if phrase and word in phrase[0]), 0)
    denied = _NEGATIONS & {*line[max(0, start - 4) : start + 3]} and not _NEGATIONS & set().union(*phrase)
    return len(phrase) if not denied and all(any(each in word for each in rest) for word in phrase) else 0


def _is_an_offer(line: str, lang: Lang) -> bool:
    """ "Can you give me three days?" asks for something, and "What is the deal?" only asks about it."""
    return bool(patterns.find("scene.offering", patterns.plain(line, lang), lang))


def _edge_named(decision: Pending, said: list[Clause], lang: Lang) -> int | None:
    """In the showdown, to bring out the warrant is to play that edge."""
    named = {each.head for clause in said if clause.shape != "question" for each in clause.nouns if each.determiner}
    for number, option in enumerate(decision.options, 1):
        edge = option.then.args.get("edge")
        if edge and (head := nouns.naming(edge["name"], lang).head) in named and head not in small(lang, "abstract"):
            return number
    return None


def _people(deed: Deed) -> list[Entity]:
    world = deed.moment.state.world
    return [each for each in world.at(world.here) if each.kind == "person" and each.side != "foes"]


def _share(label: str, doing: list[Clause], people: set[str], lang: Lang) -> float:
    """How well the deeds do what the option says: the same kind of verb, on the place or the thing that it names."""
    parts = clauses(label, lang)
    start = patterns.find("scene.starting", patterns.plain(label, lang), lang)
    own = stems(start[1] if start else label, lang) - _empty(lang)
    verbs = {stem(each.words[each.start].text, lang) for each in parts if each.verb}
    verbs |= {stem(each.text, lang) for each in tokens(label, lang) if lang == "fr" and is_infinitive(each, lang)}
    families = {each.family for each in parts if each.family}
    families -= set(_LOOKING) if families & set(_MOVING) else set()  # a look is not "slip in and see"
    kindred = {each for group in (_MOVING, _LOOKING, _SPEAKING) if families & set(group) for each in group}
    fitting = [each for each in doing if each.family in ((*_MOVING, *_LOOKING) if start else families | kindred)]
    said, all_said = (stems(" ".join(each.text for each in some), lang) for some in (fitting, doing))
    named, speaks = own - verbs - people, any(each.family in _SPEAKING for each in doing)
    if not own or (speaks and not start and not families & set(_SPEAKING) and not own <= all_said):
        return 0  # what they say is to be answered
    if len(own) > 1 and own <= all_said:
        return 1 + len(own)
    called = {stem(each.text, lang) for each in tokens(label, lang)[1:] if each.typed[0].isupper()} & named
    if called == named and called & said:  # a first name is enough
        return 1
    if not named:  # "Give chase" and "Run with Hana" need their very verb
        return float(any(each.family in families - _ANY_SCENE for each in doing) and own - verbs <= all_said)
    last = [each for word in patterns.plain(label, lang).split() if (each := stem(word, lang)) in named][-1:]
    return len(own & all_said) / len(own) if set(last) <= said and len(named & all_said) * 2 >= len(named) else 0


def _empty(lang: Lang) -> set[str]:
    return {stem(each, lang) for each in small(lang, "prepositions", "adverbs", "pronouns")}


def _comes_to_the_same(label: str, line: str, lang: Lang) -> bool:
    for gist in patterns.listed(lang)["options"]:
        if patterns.compiled(gist["label"], lang).search(patterns.plain(label, lang)):
            found = patterns.compiled(gist["line"], lang).search(line)
            if found and not _DENIAL.search(line[: found.start()]):
                return True
    return False
