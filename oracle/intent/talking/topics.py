"""What a speech is about, going by the patterns of rules/speech/."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from oracle import bundled
from oracle.core.text import Lang
from oracle.intent.sentence.tokens import tokens
from oracle.world.entities import Entity


class Topic(NamedTuple):
    name: str
    row: dict[str, Any]
    around: str = ""  # the words that its cue leaves unexplained


def listed(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"speech/voice/{lang}")


def plain(said: str, lang: Lang, listener: Entity | None = None, *, asks: bool = False) -> str:
    """Folded, with no punctuation, and worded one way. With a `listener`, reported speech becomes speech to them."""
    voice = listed(lang)
    words = " ".join(each.text for each in tokens(said, lang) if each.is_word)
    reported = []
    if listener:
        whom = "plural" if listener.plural else "f" if listener.gender == "f" else "m"
        reported = [*voice["reported"][whom], *voice["reported"]["any"]]
    for before, after in [*reported, *voice["levelled"], *(voice["uninverted"] if asks else [])]:
        words = re.sub(before, after, words)
    return words


def has(text: str, name: str, lang: Lang) -> bool:
    """Whether a pattern of rules/speech/voice/ is found in it."""
    return bool(re.search(listed(lang)[name], plain(text, lang)))


def act(said: str, lang: Lang, role: str = "", listener: Entity | None = None, *, asks: bool = False) -> Topic | None:
    """The deed that a speech amounts to, such as a threat or a request. `listener` is given for reported speech."""
    sentences = [each for each in re.findall(r"[^.!?]+[.!?]*", said) if each.strip()]
    pieces: list[tuple[str, bool]] = []
    for sentence in sentences:
        is_a_question = "?" in sentence or (asks and "?" not in said)
        whole = plain(sentence, lang, listener, asks=is_a_question)
        parts = [plain(each, lang, listener, asks=is_a_question) for each in re.split("[,:;]", sentence)]
        if not (is_a_question and any(re.search(listed(lang)["open_question"], each) for each in parts)):
            pieces += [(each, is_a_question) for each in dict.fromkeys([whole, *parts])]
    wants_an_answer = asks or "?" in said
    says_more = wants_an_answer or has(said, "objecting", lang)
    for name, row in bundled.load(f"speech/{lang}").items():
        # A courtesy gives way to the question or the "but" beside it.
        if not _is_for(row, role) or (row.get("courtesy") and says_more):
            continue
        # "No" is a refusal and "Hello" a greeting only when nothing else is said.
        heard = [(plain(said, lang), wants_an_answer)] if row.get("alone") else pieces
        if any(row.get("asks", asking) == asking and re.search(row["cue"], each) for each, asking in heard):
            return Topic(name, row)
    return None


def fitting(said: str, lang: Lang, role: str, *, asks: bool) -> Iterator[Topic]:
    """The topics of conversation that fit these plain words, best first."""
    for name, both in bundled.load(f"speech/{'questions' if asks else 'remarks'}").items():
        row = both | both[lang]
        if _is_for(row, role) and (found := re.search(row["cue"], said)):
            yield Topic(name, row, f"{said[: found.start()]} {said[found.end() :]}")


def rank(topic: Topic) -> int:
    """Of a remark: the earlier in its file, the more telling."""
    return list(bundled.load("speech/remarks")).index(topic.name)


def _is_for(row: dict[str, Any], role: str) -> bool:
    """With no role, the listener is not known yet."""
    if "only" in row:
        return role in row["only"].split() or (not role and "bare" in row)
    return role not in row.get("never", "").split()
