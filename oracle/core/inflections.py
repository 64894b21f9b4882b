"""From a word as it is written to the forms that a dictionary would list. The endings are in rules/words/."""

from functools import cache, lru_cache

from oracle import bundled
from oracle.core.names import fold
from oracle.core.text import Lang


@lru_cache(maxsize=8192)
def plain_forms(word: str, lang: Lang, *, regular: bool = True) -> frozenset[str]:
    """Every plain word that this folded word could come from. Most do not exist, and so match nothing."""
    endings, irregular = _inflections(lang)
    found = {word, *irregular.get(word, ())}
    if regular:
        found |= {word[:cut] + plain for cut in range(len(word)) for plain in endings.get(word[cut:], ())}
    return frozenset(each for each in found if len(each) > 1 or each == word or each in irregular.get(word, ()))


def singular(word: str, lang: Lang) -> str:
    """One spelling for a folded noun and its plural. It need not be a word: "keys" and "key" only have to agree."""
    if lang == "fr":
        word = word[:-3] + "al" if word.endswith("aux") and not word.endswith("eaux") and len(word) > 5 else word
        return word[:-1] if len(word) > 3 and word[-1] in "sx" else word
    for plural, plain in (("ies", "y"), ("men", "man"), ("lves", "lf"), ("ives", "ife"), ("eves", "ef")):
        if word.endswith(plural) and (len(word) > 4 or plural == "men"):
            return word.removesuffix(plural) + plain
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" else word


@cache
def _inflections(lang: Lang) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    def reverse(table: dict[str, str]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for plain, inflected in table.items():
            for each in fold(inflected).split():
                found.setdefault(each, []).append(fold(plain).strip("-"))
        return found

    listed = bundled.load(f"words/inflections/{lang}")
    return reverse(listed["endings"]), reverse(listed["forms"])
