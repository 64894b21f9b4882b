"""The player's English as its listener says it back: "Did you see my horse?" becomes "I saw your horse"."""

import re
from itertools import pairwise
from typing import Any

from oracle import bundled
from oracle.intent.sentence import verbs
from oracle.intent.sentence.tokens import determiners, small, tokens, typed
from oracle.world.entities import Entity

_PRONOUNS = re.compile(r"I|you|he|she|it|we|they|there|(?:any|some|every)(?:one|body|thing)", re.IGNORECASE)
_OWN = {"m": "he him his himself", "f": "she her her herself", "plural": "they them their themselves"}
_WITH_I = {"are": "am", "is": "am", "were": "was", "has": "have", "does": "do", "goes": "go"}
_FOR_ONESELF = ("to see", "to speak", "to look at", "to borrow", "to be ")  # after "I ask", the hero would do these
_ASKING_FOR = re.compile(
    r"^(?:please )?(?:(?:can|could|will|would) you |I(?: need| want| would like|'d like) you to |(?:not )?to "
    r"|do not |don't |never )?(?:please |just |now )?",
    re.IGNORECASE,
)
_WITH_YOU = {"am": "are", "was": "were"}
_ASKING = re.compile(
    r"(?:how (?:long(?: ago)?|often|far|old|well|(?:many|much)(?: \w+)??)|(?:what|which|whose)(?: \w+){0,3}?"
    r"|who(?:m| else)?|where(?: else)?|when|why|how)",
    re.IGNORECASE,
)


def _listed() -> dict[str, Any]:
    return bundled.load("speech/voice/en")


def _is(word: str, name: str) -> bool:
    return word.lower() in _listed()[name].split()


def swapped(said: str, reported_to: Entity | None = None) -> str | None:
    """ "You" and "I" change places. In reported speech, the listener is "he" or "she"."""
    words = typed(tokens(said, "en")).rstrip("?! ").split()
    own = _OWN["plural" if reported_to.plural else reported_to.gender.replace("n", "m")].split() if reported_to else []
    if own and (words[0] == "you" or own[0] in words):
        own[1] = ""  # in "if she has seen her", the second is somebody else
    turned = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        bare = word.rstrip(",.;:").lower()
        turned.append(
            _person(before, bare, after, own) + word[len(bare) :] if _person(before, bare, after, own) else word
        )
    for at, (first, second) in enumerate(pairwise(turned)):
        if first == "I":
            turned[at + 1] = _after_i(second) if own else _WITH_I.get(second, second)
        elif first == "you" and words[at].lower() == "i":
            turned[at + 1] = _WITH_YOU.get(second, second)
        if second in ("I", "you") and words[at + 1].lower() in ("i", "you"):
            turned[at] = (_WITH_I if second == "I" else _WITH_YOU).get(first.lower(), turned[at])
    return " ".join(turned)


def _person(before: str, word: str, after: str, own: list[str]) -> str:
    if word == "you":
        opens = not before or before[-1] in ",:;" or _is(before, "auxiliaries") or _is(before, "before_a_subject")
        leads = _is(after, "auxiliaries") and before.lower() not in small("en", "prepositions", "complements")
        return "I" if (opens and after) or leads or _is(before, "auxiliaries") or before == "not" else "me"
    if word in own:
        owns = word == own[2] and (word != "her" or (after and after not in small("en", "prepositions", "definite")))
        if not (owns or own[1]) and word == own[2]:
            return ""
        return "my" if owns else ("I", "me", "me", "myself")[own.index(word)]
    return str(_listed()["swapped"].get(word, ""))


def _after_i(verb: str) -> str:
    if verb in _WITH_I or _is(verb, "auxiliaries") or verb in ("always", "sometimes") or not verb.endswith("s"):
        return _WITH_I.get(verb, verb)
    return re.sub(r"(?<=[^aeiou]{2})ies$", "y", verb) if re.search("[^aeiou]{2}ies$", verb) else _without_s(verb)


def _without_s(verb: str) -> str:
    return re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es$|(?<!s)s$", "", verb)


def of_myself(predicate: str, person: Entity) -> str | None:
    """ "wants their file, and says so" becomes "I want my file, and say so"."""
    said = re.sub(r"\bthemselves\b", "myself", re.sub(r"\btheir\b", "their" if "s' " in predicate else "my", predicate))
    said = re.sub(r"^((?:never|always|only|still|\w+ly) )?(\w+)", lambda it: (it[1] or "") + _after_i(it[2]), said)
    said = re.sub(
        r"\b((?:and|but) (?:never |always |still )?)(\w+s)\b( (?!for|of|in)\w)?",
        lambda it: it[1] + (_after_i(it[2]) if it[3] or it[2] in _WITH_I or _is_verb(it[2]) else it[2]) + (it[3] or ""),
        said,
    )
    return None if person.plural else f"I {said}"


def _is_verb(word: str) -> bool:
    return word.islower() and (word in _listed()["past"] or bool(verbs.at(tokens(word, "en")[:1], 0, "en")))


def _parts(words: list[str], *, open_ended: bool = False) -> tuple[str, str, str] | None:
    """The subject, the auxiliary and the rest of a question that opens on its auxiliary."""
    auxiliary, *rest = [each for at, each in enumerate(words) if not (each == "not" and at < 3)]
    auxiliary = auxiliary.lower()
    end = 1 if rest and _PRONOUNS.fullmatch(rest[0]) else _end_of_subject(auxiliary, rest, open_ended=open_ended)
    is_qualified = end == 1 and rest[2:] and rest[0].startswith(("any", "some")) and _is(rest[1], "qualities")
    end += bool(is_qualified)
    return (" ".join(rest[:end]), auxiliary, " ".join(rest[end:])) if end else None


def _end_of_subject(auxiliary: str, rest: list[str], *, open_ended: bool) -> int:
    being = auxiliary in ("is", "are", "was", "were")
    articles = determiners("en")
    for at in range(1, min(len(rest), 6)):
        before, word = rest[at - 1], rest[at].rstrip(",")
        if before in ("this", "that") and (word.endswith("ed") or word in ("ever", "true", "happen", "yours", "mine")):
            return at
        if (before in articles and word not in articles) or before.endswith("'s") or not word.islower():
            continue
        if word == "last" and at < len(rest) - 1 and rest[at + 1].endswith(("ed", "en")):
            return at
        if word in ("ever", "still", "really", "always", "often", "already", "be", "been", "have"):
            return at
        if not being:
            if _is_verb(word) or word in ("want", "know", "live", "mean", "need", "think", "trust", "own", "do"):
                return at
        elif word.endswith(("ing", "ed")) or word in articles or _is(word, "participles"):
            return at if before not in small("en", "prepositions", "complements") else 0
        elif word in small("en", "prepositions", "complements"):
            ends_there = len(rest) - at <= 3 and not rest[-1].endswith(("ed", "ing", "ous", "open"))
            return at if word not in ("of", "to") and (before[0].isupper() or ends_there) else 0
        elif before[0].isupper() or (at == len(rest) - 1 and not open_ended):
            return at
    return len(rest) if being and open_ended and len(rest) <= 4 else 0


def _affirmed(subject: str, auxiliary: str, rest: str) -> str:
    verb, _, after = rest.partition(" ")
    if auxiliary == "did" and verb in _listed()["past"]:
        return f"{subject} {_listed()['past'][verb]} {after}".strip()
    if auxiliary == "does" and verb:
        root = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ss|sh|ch|x|o)$", r"\1e", verb))
        adverb = verb in ("still", "always", "often") or verb.endswith("ly")
        return f"{subject} does {rest}" if adverb else f"{subject} {'ha' if verb == 'have' else root}s {after}".strip()
    return f"{subject} {rest}" if auxiliary == "do" and rest else f"{subject} {auxiliary} {rest}".strip()


def stated(said: str, *, yes: bool) -> str | None:
    """A yes-or-no question, already `swapped`, as the statement that answers it."""
    words = re.sub(r"^(?:if|whether) ", "", said, flags=re.IGNORECASE).split()
    if len(words) < 2:
        return None
    words = _inverted(words)
    if not _is(words[0], "auxiliaries"):
        if "not" in words or not (_PRONOUNS.fullmatch(words[0]) or words != said.split()):
            return None
        plain = " ".join([words[0] if words != said.split() or words[0] == "I" else words[0].lower(), *words[1:]])
        return _some(plain) if yes else None
    if (parts := _parts(words)) is None:
        return None
    subject, auxiliary, rest = parts
    if yes:
        return _some(_affirmed(subject, auxiliary, re.sub(r"\b(?:ever|really) ", "", rest)))
    if re.match("any|some", subject):
        nobody = re.sub(r"^\w+", "nothing" if "thing" in subject else "nobody", subject)
        return _affirmed(nobody, auxiliary, rest)
    denied = re.sub(r"\bsome(?=one|thing|body|\b)", "any", f"{subject} {auxiliary} not {rest}".strip())
    denied = denied.replace("not ever", "never").replace("can not", "cannot").replace("not still", "no longer")
    denied = re.sub(r"^there (\w+) not (?:an?|any) ", r"there \1 no ", denied)
    return re.sub(r"\b(?:do|does) no longer (.+)", rf"{auxiliary} not \1 any more", denied)


def _inverted(words: list[str]) -> list[str]:
    """ "I saw it" as "did I see it", where the verb is known, so that it can be denied."""
    at = next((at for at, each in enumerate(words[:4]) if _is(each, "auxiliaries")), 0)
    subject, verb, *rest = words
    plain = {past: each for each, past in _listed()["past"].items()}
    has_something = verb in ("have", "had") and (not rest or rest[0] in determiners("en"))
    if not _PRONOUNS.fullmatch(subject) or "not" in words:
        return words
    subject = subject if subject == "I" else subject.lower()
    if at == 1 and not has_something:
        return [verb, subject, *rest]
    if verb in plain:
        return ["did", subject, plain[verb], *rest]
    return ["do", subject, verb, *rest] if subject == "I" and _is_verb(verb) and verb[-2:] != "ed" else words


def _some(said: str) -> str:
    return re.sub(r"\bany(?=one|thing|body|where|\b)", "some", re.sub(r" (?:yet|at all)$", "", said))


def is_an_order(said: str, *, reported: bool) -> bool:
    wanted = _ASKING_FOR.sub("", said)
    if (reported and wanted == said) or said.startswith(_FOR_ONESELF) or re.match(_listed()["no_order"], wanted, re.I):
        return False
    first, _, rest = wanted.lower().partition(" ")
    is_plain = not re.search(r"(?:[^s]s|[^e]ed|\w{3}ing)$", first) and not _is(rest.partition(" ")[0], "auxiliaries")
    return first != wanted.lower() and is_plain and (wanted != said or _is_verb(first) or _is(first, "plain_verbs"))


def pledged(said: str, reported_to: Entity | None) -> str | None:
    """A request as the promise to do it: "warn my sister" becomes "I will warn your sister"."""
    wanted = _ASKING_FOR.sub("", said)
    denied = " not" * bool(re.match(r"(?:please )?(?:do not|don't|not to|never)\b", said, re.IGNORECASE))
    wanted = re.sub(r"\band (?:do not|don't|not to) ", "and not ", wanted.replace(" and to ", " and "))
    return swapped(f"you will{denied} {wanted[0].lower()}{wanted[1:]}", reported_to)


def embedded(said: str) -> str | None:
    """An open question, already `swapped`, as it follows "I do not know": "where the tape is"."""
    words = re.sub(r" (?:exactly|on earth|the hell|do I think)\b", "", said).split()
    if not words or not _ASKING.match(words[0]):
        return None
    words[0] = words[0].lower()
    at = next((at for at, each in enumerate(words[:5]) if _is(each, "auxiliaries")), 0)
    asking = " ".join(words[:at])
    if not at or any(_PRONOUNS.fullmatch(each) for each in words[:at]):
        return " ".join(words)
    if not _ASKING.fullmatch(asking):
        is_inverted = words[0] == "how" or _PRONOUNS.fullmatch("".join(words[at + 1 : at + 2]))
        return None if is_inverted else " ".join(words)
    after = words[at + 1] if words[at + 1 :] else ""
    is_passive = any(each.endswith(("ed", "ing")) or _is(each, "participles") for each in words[at + 3 :])
    if (
        asking in ("what", "who")
        and words[at] in ("is", "are", "was", "were")
        and after in determiners("en")
        and not is_passive
    ):
        end = len(words) - (words[-1] in small("en", "prepositions"))
        return " ".join([asking, *words[at + 1 : end], words[at], *words[end:]])
    has_a_subject = (
        _PRONOUNS.fullmatch(after)
        or (is_passive and after in determiners("en"))
        or (words[at] in ("is", "was") and after in ("my", "your", "his", "her"))
    )
    is_the_subject = (
        asking.split()[0] in ("who", "what", "which") or after in small("en", "prepositions")
    ) and not has_a_subject
    if is_the_subject and (words[at] not in ("do", "does", "did") or len(words) - at < 3):
        return " ".join(words)
    parts = _parts(words[at:], open_ended=True) if "not" not in words else None
    if parts and parts[1] == "did" and parts[2].partition(" ")[0] not in _listed()["past"]:
        return None
    return f"{asking} {_affirmed(*parts)}" if parts else None
