"""A sum is kept as a list of named terms, so that its arithmetic can be shown to the players."""

from oracle.core.text import Phrase

Terms = list[tuple[str, int]]


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def term(key: str) -> Phrase:
    return Phrase("segments.terms." + key.replace("-", "_"))


def listed(terms: Terms) -> list[Phrase] | str:
    """The terms as a list, such as `armour −2, weapon −1`. Terms of zero are left out."""
    return [Phrase("segments.terms.signed", label=term(key), value=value) for key, value in terms if value] or "—"


def written_out(terms: Terms, start: object = "d20") -> Phrase:
    """The terms as a sum, such as `d20 + attack bonus 6 − range 2`. Terms of zero are left out."""
    phrase = Phrase("core.verbatim", text=start)
    for key, value in terms:
        if value:
            sign = "+" if value > 0 else "−"
            phrase = Phrase("segments.terms.sum", before=phrase, sign=sign, label=term(key), value=abs(value))
    return phrase
