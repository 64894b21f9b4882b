"""The one error that a user is meant to see."""

from oracle.core.text import Lang, Phrase


class Refusal(Exception):
    """A command was refused and nothing changed. Its message gives the cause and the mend."""

    def __init__(self, key: str, /, **args: object) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, **args)
        self.code = key.rpartition(".")[2]
        self.lang: Lang | None = None  # the campaign's, once the refusal has passed through one

    def message(self, lang: Lang = "en") -> str:
        """Worded in the campaign's language; `lang` serves when there is no campaign."""
        return self.phrase.word(self.lang or lang)

    def __str__(self) -> str:
        return self.message()


class Forbidden(Refusal):
    """One code for programs, whatever the reason that people are given."""

    def __init__(self, key: str, /, **args: object) -> None:
        super().__init__(key, **args)
        self.code = "forbidden"


class Gone(Refusal):
    def __init__(self, key: str, /, **args: object) -> None:
        super().__init__(key, **args)
        self.code = "unauthorized"
