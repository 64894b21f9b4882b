"""The one error that a user is meant to see, and the codes by which programs recognise it."""

from functools import cache, cached_property

from oracle import bundled
from oracle.core.text import SLOT, Lang, Phrase, entry


class Refusal(Exception):
    """A command was refused, and nothing changed. The message says why, and how to fix it."""

    def __init__(self, key: str, /, **args: object) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, **args)
        self.lang: Lang | None = None  # the campaign's language, once the refusal has passed through a campaign

    @cached_property
    def code(self) -> str:
        """A stable word for programs, from rules/errors.toml. The tests require every message to be listed there."""
        return _codes_by_message().get(self.phrase.key) or self.phrase.key.rpartition(".")[2]

    def message(self, lang: Lang = "en") -> str:
        """The message in the campaign's language, or in `lang` when there is no campaign."""
        return self.phrase.word(self.lang or lang)

    def __str__(self) -> str:
        return self.message()


def codes() -> dict[str, list[str]]:
    """Every error code, with the keys of the messages that are sent under it."""
    return bundled.load("errors")


def example(code: str) -> str:
    """One English message of this code, with the parts that vary named in capitals."""
    template = entry(codes()[code][0])["en"]
    return SLOT.sub(lambda slot: slot[2].split("|")[0] if "|" in (slot[2] or "") else slot[1].upper(), template)


@cache
def _codes_by_message() -> dict[str, str]:
    return {key: code for code, keys in codes().items() for key in keys}
