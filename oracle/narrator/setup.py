"""Setting a provider up. At a terminal it asks for what is missing; nothing is saved unless the test passes."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from getpass import getpass
from time import monotonic

from oracle.core.errors import Refusal
from oracle.core.text import Lang, word
from oracle.narrator import settings
from oracle.narrator.providers import ProviderFailure
from oracle.narrator.settings import Settings
from oracle.narrator.vendors import VENDORS
from oracle.narrator.voice import Voice

_NAMED_IN_A_REFUSAL = 30


class Wizard:
    def __init__(self, lang: Lang, given: Mapping[str, str], *, connects: bool) -> None:
        self.models: list[str] = []
        self._lang = lang
        self._connects = connects
        self._guided = sys.stdin.isatty() and sys.stderr.isatty()
        self._changes: dict[str, str | float] = {}
        for name, value in given.items():
            self._set(name, value)

    def run(self, key_variable: str | None) -> float | None:
        """Run the set-up. Returns the seconds until the model's first word, if it was tested."""
        if "provider" not in self._changes:
            self._choose_provider()
        self._find_key(key_variable)
        if "model" not in self._changes:
            self._choose_model()
        seconds = first_word(self._candidate(), self._lang) if self._connects else None
        settings.save(**self._changes)
        return seconds

    def _choose_provider(self) -> None:
        if not self._guided:
            raise Refusal("commands.narrator.which_provider", names=list(VENDORS))
        self._set("provider", self._pick("commands.narrator.ask_provider", list(VENDORS)))
        if "base_url" not in self._changes and (
            url := self._ask("commands.narrator.ask_url", url=self._candidate().base_url)
        ):
            self._set("base_url", url)

    def _find_key(self, variable: str | None) -> None:
        if variable is not None:
            if not (key := os.environ.get(variable, "").strip()):
                raise Refusal("commands.narrator.no_such_variable")
            self._changes["api_key"] = key
        elif self._guided and not self._needs_no_key(chosen := self._candidate()):
            question = "commands.narrator.ask_other_key" if chosen.api_key else "commands.narrator.ask_key"
            with _answered():
                if key := getpass(word(question, self._lang) + " ").strip():
                    self._changes["api_key"] = key

    def _needs_no_key(self, chosen: Settings) -> bool:
        return chosen.vendor.key_variable is None and chosen.base_url == chosen.vendor.base_url

    def _choose_model(self) -> None:
        chosen = self._candidate()
        if chosen.model and not self._guided:
            return
        if self._connects:
            try:
                self.models = list_models(chosen)
            except Refusal as refusal:
                if not (self._guided and refusal.code == "no_list"):  # the name can still be typed
                    raise
        if len(self.models) == 1:
            self._set("model", self.models[0])
        elif self._guided:
            self._set("model", self._pick("commands.narrator.ask_model", self.models))
        elif self.models:
            raise Refusal("commands.narrator.which_model", names=self.models[:_NAMED_IN_A_REFUSAL])
        elif chosen.provider != "llamacpp":
            raise Refusal("commands.narrator.name_a_model")

    def _set(self, name: str, value: str) -> None:
        self._changes[name] = settings.checked(name, value, word(f"commands.narrator.the_{name}", self._lang))
        if self._changes[name] == settings.NO_PROVIDER and name == "provider":
            raise Refusal("commands.narrator.which_provider", names=list(VENDORS))

    def _candidate(self) -> Settings:
        """The settings that would be saved.

        Environment variables other than keys are ignored, so that these are what is tested.
        """
        overrides = {f"ORACLE_RPG_{name.upper()}" for name in ("provider", "model", "base_url")}
        environ = {name: value for name, value in os.environ.items() if name not in overrides}
        chosen = settings.load(environ | {f"ORACLE_RPG_{name.upper()}": str(v) for name, v in self._changes.items()})
        assert chosen
        return chosen

    def _pick(self, question: str, options: Sequence[str]) -> str:
        numbered = {str(number): option for number, option in enumerate(options, 1)}
        for number, option in numbered.items():
            print(f"{number:>3}. {option}", file=sys.stderr)
        while not (answer := self._ask(question)):
            pass
        return numbered.get(answer, answer)

    def _ask(self, question: str, **args: object) -> str:
        print(word(question, self._lang, **args), end=" ", file=sys.stderr, flush=True)
        with _answered():
            return input().strip()


def list_models(chosen: Settings) -> list[str]:
    try:
        return Voice(chosen).models()
    except ProviderFailure as failure:
        if failure.kind in ("not_found", "garbled", "forbidden"):
            raise Refusal("commands.narrator.no_list", why=failure.phrase) from None
        raise Refusal("commands.narrator.provider_failed", why=failure.phrase) from None


def first_word(chosen: Settings, lang: Lang) -> float:
    """Send one short request, even to a paused provider, and disconnect at the first word."""
    voice, start = Voice(chosen), monotonic()
    voice.client.breaker.reset()
    try:
        with closing(voice.stream([{"role": "user", "content": word("commands.narrator.greeting", lang)}])) as pieces:
            if not isinstance(next(pieces), str):
                raise Refusal("commands.narrator.said_nothing")
            return monotonic() - start
    except ProviderFailure as failure:
        raise Refusal("commands.narrator.provider_failed", why=failure.phrase) from None


@contextmanager
def _answered() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise Refusal("commands.narrator.abandoned") from None
