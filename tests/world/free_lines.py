"""A seeded player who strings any verb to any nouns, junk included."""

import re
from functools import cache

from oracle.content import deeds
from oracle.core.lines import quote

JUNK = [
    "{target}", "{", "<b>", "[/x]", "%s", "\\", "(", "a|b", "*", "$1", "\\1", "'", '"', "«", "0", "99999999999",
    "-", "…", "l'", "the", "de la", "œ", "İ", "ß", "字", "🙂", "zzz", "x" * 90,
]  # fmt: skip
NOUNS = {
    "en": "it, her, him, them, there, myself, the door, the lock, a crowbar, my gun, the window, the guard, the dog, "
    "the car, the cellar, a letter, the key, some wine, the stairs, the body, the police, his pocket, the sky",
    "fr": "ça, elle, lui, eux, là, moi, la porte, la serrure, un pied-de-biche, mon arme, la fenêtre, le garde, "
    "le chien, la voiture, la cave, une lettre, la clé, du vin, l'escalier, le corps, la police, sa poche, le ciel",
}
# V is a verb, and N a noun.
SHAPES = {
    "en": [
        "I V", "I V N", "I V N", "V N", "I V N with N", "I V N to N", "I V N N", "I V N in N", "I V N and V it",
        "I V N to V N", "I V N so that N can V", "I do not V N", 'I V N "N"', "N, V N!", "Did N V N?", "Who can V N?",
        "Where is N?", "Is there N here?", "Is N open?", "I ask N about N", "I tell N to V N", "I have N",
        "N is my friend",
    ],
    "fr": [
        "je V", "je V N", "je V N", "V N", "je V N avec N", "je V N à N", "je lui V N", "je V N dans N",
        "je V N et je le V", "je V N pour V N", "je V N pour que N V", "je ne V pas N", "je V N « N »", "N, V N !",
        "N a-t-il V N ?", "Qui peut V N ?", "Où est N ?", "Y a-t-il N ici ?", "N est-il ouvert ?", "je parle à N de N",
        "je dis à N de V N", "j'ai N", "N est mon ami",
    ],
}  # fmt: skip


@cache
def verbs(lang):
    """Each family's verbs, without the marks of rules/deeds/verbs.toml."""
    plain = (re.sub(r"/\w+|[*$]", "", listed).replace("+", " ") for _, listed in deeds.verbs(lang) if listed)
    return [[each.strip() for each in listed.split(",")] for listed in plain]


def words(rng, lang, known):
    """`known` are the names of entities, which make half of the nouns."""

    def part(slot):
        if slot[0] == "V":
            return rng.choice(rng.choice(verbs(lang)))
        return rng.choice(rng.choices([known or JUNK, NOUNS[lang].split(", "), JUNK], [10, 8, 2])[0])

    return re.sub(r"\b[VN]\b", part, rng.choice(SHAPES[lang]))


def line(rng, lang, known):
    """Mostly `do`, and now and then another command that takes words."""
    said, name = quote(words(rng, lang, known)), quote(rng.choice(known or JUNK))
    return rng.choices([f"do {said} --yes", f"ask {said}", f"talk {name} {said}", f"look {name}"], [20, 2, 2, 1])[0]
