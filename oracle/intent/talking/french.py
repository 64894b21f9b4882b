"""The player's French as its listener says it back: « Avez-vous vu mon cheval ? » becomes « j'ai vu votre cheval »."""

import re
from functools import cache
from typing import Any

from oracle import bundled
from oracle.core.names import fold
from oracle.intent.sentence import verbs
from oracle.intent.sentence.tokens import tokens
from oracle.world import making
from oracle.world.entities import Entity

JE, TU, IL, VOUS = range(4)
_CLITICS = r"(?:(?:ne|me|te|se|vous|nous|le|la|les|lui|leur|y|en) |[nmtsl]')*"
_INVERTED = re.compile(rf"\b({_CLITICS})(\w+)-(?:t-)?(vous|tu|ils?|elles?|on|je|ce)\b(?!-)", re.IGNORECASE)
_ASKING = re.compile(
    r"(?:(?:à|de|pour|avec|chez|par|depuis|dans|sur|vers|en) |d'|jusqu')?"
    r"(?:qui(?: d'autre)?|où|quand|pourquoi|comment|quoi|combien(?: d(?:e |')\w+)?"
    r"|quel(?:le)?s?(?: \w+)?|ce qu[ei]|ce qu(?='))\b",
    re.IGNORECASE,
)
_TO_DO = re.compile(
    r"(?:de |d'|(?:pouvez|pourriez|voulez|peux)-\w+ |(?:vous pouvez|tu peux) )"
    rf"(ne (?:pas|plus|rien|jamais) )?({_CLITICS}\w+(?:er|ir|re)\b)",
    re.IGNORECASE,
)
_IMPERATIVE = re.compile(
    rf"(?:(ne |n')({_CLITICS}))?(\w+)((?:-(?:moi|toi|vous|nous|les?|la|lui|leur|y|en))*)((?:[ ,].+)?)", re.IGNORECASE
)
_OBJECTS = {"me": "vous", "m'": "vous", "te": "me", "t'": "me", "vous": "me"}
_BEFORE_MOI = ("à", "de", "pour", "avec", "chez", "sans", "sur", "contre", "par", "vers", "que", "comme", "en", "est")
_REGULAR = (("ais", "ais", "ait", "iez"), ("erai", "eras", "era", "erez"), ("is", "is", "it", "issez"))


def _listed() -> dict[str, Any]:
    return bundled.load("speech/voice/fr")


@cache
def _irregular() -> list[list[str]]:
    return [each.split() for each in _listed()["verbs"]["listed"].split(",")]


def _is_known(infinitive: str) -> bool:
    return verbs.is_infinitive(tokens(infinitive, "fr")[0], "fr")


def _conjugated(verb: str, given: int, wanted: int) -> str | None:
    if row := next((each for each in _irregular() if each[given] == verb), None):
        return row[wanted]
    first_group = ("e", "es", "e", "ez")
    root = verb.removesuffix(first_group[given])
    if (
        given == VOUS
        and root != verb
        and re.search("(?:[eo]nd|erd|ord|att|ett|[^a]iss)$", root)
        and not _is_known(f"{root}er")
    ):
        return re.sub("ss$|(?<=t)t$", "", root) + "s" if wanted in (JE, TU) else None
    changes_its_root = re.search(r"[eéè][^aeiou]$|[yi]$", root) and VOUS in (given, wanted)
    is_present = given != VOUS or _is_known(f"{root}er") or root[-1:] not in "ris"
    if root != verb and is_present and not changes_its_root:
        return root + first_group[wanted]
    row_ = next((each for each in _REGULAR if verb.endswith(each[given])), None)
    if row_ and not (given == IL and row_[IL] == "it" and wanted == VOUS):
        root = verb.removesuffix(row_[given])
        return (re.sub("c$", "ç", re.sub("g$", "ge", root)) if row_[given] == "iez" else root) + row_[wanted]
    return verb.removesuffix("t") + "s" if given == IL and wanted == JE and verb[-1] in "dt" else None


def _elided(said: str) -> str:
    said = re.sub(r"\b([jmn]|qu|d)' ?(?![aeiouyéèêàâîôœh])", r"\1e ", said, flags=re.IGNORECASE)
    return re.sub(r"\b([jmnd]|qu)e (?=[aeiouyéèêàâîôœ]|h(?:ab|és|omm|on|eu|ist))", r"\1'", said, flags=re.IGNORECASE)


def _uninverted(said: str) -> str:
    said = re.sub(r"^qu'est-ce qu", "ce qu", said, flags=re.IGNORECASE)
    said = re.sub(
        r"\best-ce qu(?:e |'|(?=i ))", lambda it: "" if it[0][-1] != "u" else "c'est qu", said, flags=re.IGNORECASE
    )
    said = re.sub(r"^qu(?:e |')", "ce que ", said, flags=re.IGNORECASE)
    found = _INVERTED.search(said)
    if found is None or re.search(r"\b(?:un|le|ce|du|au|de) rendez-vous", said):
        return said
    before, pronoun = said[: found.start()], found[3].lower()
    has_a_subject = pronoun.startswith(("il", "elle")) and _ASKING.sub("", before, count=1).strip(" ,")
    subject = "" if has_a_subject else "c'" if pronoun == "ce" else f"{pronoun} "
    verb = "peux" if found[2].lower() == "puis" else found[2].lower()
    return f"{before}{subject}{found[1].lower()}{verb}{said[found.end() :]}"


def mine(noun: str) -> str | None:
    """« Mon » or « ma ». None if the noun's gender would be a guess."""
    listed = _listed()
    if fold(noun)[:1] in "aeiou" or noun in listed["masculine"].split():
        return "mon"
    if noun in listed["feminine"].split():
        return "ma"
    if (match := making.match_of(noun, "fr")) and match.gender:
        return "ma" if match.gender == "f" else "mon"
    if re.search(listed["feminine_endings"], noun):
        return "ma"
    return "mon" if re.search(listed["masculine_endings"], noun) else None


def swapped(said: str, reported_to: Entity | None = None) -> str | None:
    """In the order of a statement, with « vous » and « je » changing places. None if a verb is not understood."""
    said = _uninverted(said.replace("’", "'").rstrip("?!. \u00a0\u202f"))
    said = re.sub(r"\bs'(?=ils?\b)", "si ", said, flags=re.IGNORECASE)
    subjects = {"je": (JE, VOUS), "j'": (JE, VOUS), "tu": (TU, JE), "vous": (VOUS, JE)}
    if reported_to and not reported_to.plural:
        subjects["elle" if reported_to.gender == "f" else "il"] = (IL, JE)
    words, turned, at = re.findall(r"\w+'|[\w-]+|[^\w\s]", said), [], 0
    while at < len(words):
        word, end = words[at].lower(), at + 1
        while end < len(words) - 1 and re.fullmatch(_CLITICS, words[end] + " " * (words[end][-1] != "'")):
            end += 1
        verb = words[end] if end < len(words) else ""
        impersonal = word == "il" and (verb in ("faut", "pleut", "agit") or words[at + 1 : end][-1:] == ["y"])
        if word in subjects and verb and not impersonal and (word != "vous" or verb.endswith(("ez", "tes"))):
            given, wanted = subjects[word]
            if (conjugated := _conjugated(verb, given, wanted)) is None:
                return None
            objects = _OBJECTS | ({"se": "me", "s'": "me"} if given == IL else {})
            between = [objects.get(each, each) for each in words[at + 1 : end]]
            turned += ["je" if wanted == JE else "vous", *between, conjugated]
            at = end + 1
        else:
            if (other := _other_word(words, at, reported=bool(reported_to))) is None:
                return None
            turned.append(other)
            at += 1
    return _elided(re.sub(r"(?<=') | (?=[,.])", "", " ".join(turned))).replace("si il", "s'il")


def _other_word(words: list[str], at: int, *, reported: bool) -> str | None:
    word, after = words[at].lower(), "".join(words[at + 1 : at + 2])
    if word == "votre" or (reported and word in ("son", "sa")):
        return mine(after) if word == "votre" else f"m{word[1:]}"
    if word == "vous" and ((not after.isalpha() and "'" not in after) or (at and words[at - 1] in _BEFORE_MOI[:9])):
        return "me" if after.endswith(("er", "ir", "re")) else "moi"
    return "mes" if reported and word == "ses" else _OBJECTS.get(word) or _listed()["swapped"].get(word, words[at])


def of_myself(predicate: str, person: Entity) -> str | None:
    """« veut son dossier et le dit » becomes « je veux mon dossier et le dis »."""
    if person.plural:
        return None

    def conjugate(found: re.Match[str]) -> str:
        listed = any(each[IL] == found[3] for each in _irregular())
        is_verb = not found[1] or listed or (found[3].endswith("e") and verbs.at(tokens(found[3], "fr"), 0, "fr"))
        is_noun = found[1] and found[2].strip() in ("le", "la", "les", "l'") and not listed
        verb = _conjugated(found[3], IL, JE) if is_verb and not is_noun else None
        return f"{found[1]}{found[2]}{verb or found[3]}"

    said = re.sub(rf"(^|\b(?:et|mais) )({_CLITICS})(\w+)", conjugate, predicate)
    ends = r"( qui | quand | dont |$)" if re.match("n[e']", said) else r"( qu[ie] | qu'| quand | dont |$)"
    ends = "( mais )" if re.search(r"\bde l'\w+ \w+, mais ", said) else ends  # « son chant » is the other camp's
    own, _, rest = re.split(ends, said, maxsplit=1)
    own = re.sub(r"\bs(on|a|es|e)\b|\bs(')(?!il)", lambda it: f"m{it[1] or it[2]}", own)
    return _elided(f"je {own}{said[len(said) - len(rest) - len(_) :]}")


def stated(said: str, *, yes: bool) -> str | None:
    """A yes-or-no question, already `swapped`, as the statement that answers it."""
    said = re.sub(r"^s(?:i |'(?=il))", "", said, flags=re.IGNORECASE)
    if (
        re.search(r"\bn(?:e |')|^(?:à|de) |\b(?:quel(?:le)?s?|quoi|combien)\b", said, re.IGNORECASE)
        or len(said.split()) < 2
    ):
        return None
    said = re.sub(
        r"^(?:Il|Elle|Ils|Elles|On|C|Ça|L[ea]s?|L|Ce|Cet|Cette|Ces|Une?|Des|Quelqu)\b", lambda it: it[0].lower(), said
    )
    if yes:
        return said
    pronoun = r"(?:je|vous|ils?|elles?|on|nous|ça) |[jc]'"
    found = re.fullmatch(rf"({pronoun})({_CLITICS})(\w+)(.*)", said) or re.fullmatch(
        rf"((?:(?!qu)\S+ ){{1,4}}?)({_CLITICS})(a|ont|est|sont|était|étaient|avait|avaient|va|peut|sait)\b(.*)", said
    )
    if found is None:
        return None
    subject, rest = {"j'": "je ", "c'": "ce "}.get(found[1], found[1]), found[4]
    for some, none in ((" déjà", " jamais"), (" encore", " plus"), (" toujours", " plus")):
        if rest.startswith(some):
            denial, rest = none, rest.removeprefix(some)
            break
    else:
        denial = " rien" if "quelque chose" in rest else "" if "quelqu'un" in rest else " pas"
    rest = rest.replace(" quelque chose", "" if denial == " rien" else " quoi que ce soit").replace(
        "quelqu'un", "personne"
    )
    if found[3] not in ("est", "suis", "sont", "était", "étais", "êtes"):
        rest = re.sub(r"^((?: \w+[éuis]| \w+er){0,2}?) (?:une?|des|du|de la) ", r"\1 de ", rest)
    return _elided(f"{subject}ne {found[2]}{found[3]}{denial}{rest}")


def is_an_order(said: str, *, reported: bool) -> bool:
    if re.match(_listed()["no_order"], said, re.IGNORECASE):
        return False
    if _TO_DO.match(said):
        return reported or not re.match("d[e']", said, re.IGNORECASE)
    found = None if reported else _IMPERATIVE.fullmatch(said)
    if found is None:
        return False
    verb = found[3].lower()
    if verb.endswith("ez") or verb in ("dites", "faites"):
        return verb not in ("chez", "assez")
    return bool(re.search("[es]$|^va$", verb) and verbs.at(tokens(verb, "fr"), 0, "fr", reflexive=True))


def pledged(said: str, reported_to: Entity | None) -> str | None:
    """A request as the promise to do it: « prévenez ma sœur » becomes « je préviens votre sœur »."""
    pieces = re.split(r" (?:et|puis) ", said)
    wanted = pieces[:1]
    for piece in pieces[1:]:
        if is_an_order(piece, reported=bool(reported_to)):
            wanted.append(piece)
        else:
            wanted[-1] += f" et {piece}"
    promised = [_promised(each, reported_to) for each in wanted]
    return " et ".join(filter(None, promised)) if all(promised) else None


def _promised(order: str, reported_to: Entity | None) -> str | None:
    if found := _TO_DO.match(order):
        wanted = swapped(order[found.start(2) :], reported_to)
        wanted = wanted and re.sub(r"\bchez (?:lui|elle)\b", "chez moi", re.sub(r"^s(e |')", r"m\1", wanted))
        return wanted and (f"je ne vais {found[1][3:]}{wanted}" if found[1] else f"je vais {wanted}")
    if (found := _IMPERATIVE.fullmatch(order)) is None:
        return None
    denial, before, verb, after, rest = (each or "" for each in found.groups())
    verb, denial = verb.lower(), denial or "ne" * bool(re.match(r" (?:pas|rien|jamais)\b", rest))
    own = _conjugated(verb, VOUS, JE) if verb.endswith(("ez", "tes")) else {"va": "vais"}.get(verb, verb)
    objects = {"moi": "vous", "toi": "me", "vous": "me", "me": "vous", "m": "vous", "te": "me", "t": "me"}
    between = [objects.get(each, each) for each in re.findall(r"\w+", f"{before} {after}")]
    between = ["l'" if each in ("l", "le", "la") and fold(verb)[0] in "aeiouh" else each for each in between]
    said = swapped(rest) if rest.strip() else ""
    if own is None or said is None or between[1:] or verb in ("soyez", "sois", "ayez"):
        return None
    return _elided(" ".join(["je", *["ne"] * bool(denial), *between, own, said]).replace("' ", "'").strip())


def embedded(said: str) -> str | None:
    """An open question, already `swapped`, as it follows « je ne sais pas »."""
    said = re.sub(r",? (?:exactement|au juste|donc)\b", "", said)
    if not _ASKING.match(said) and (last := re.fullmatch(rf"(.+?) ({_ASKING.pattern})", said, re.IGNORECASE)):
        said = f"{'ce que' if last[2] == 'quoi' else last[2]} {last[1][0].lower()}{last[1][1:]}"
        return _elided(said)
    return said[0].lower() + said[1:] if _ASKING.match(said) and len(said.split()) > 1 else None
