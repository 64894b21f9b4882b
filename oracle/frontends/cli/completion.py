"""What can come next on a line: commands, flags, choices and the names in play."""

from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from oracle.api.session import Session
from oracle.core import lines
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.engine.command import Command
from oracle.engine.params import Slot, slots

Candidate = tuple[str, str]  # a word, and what it means


class LineCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        open_quote = line.replace('\\"', "").count('"') % 2
        start = line.rindex('"') if open_quote else line.rfind(" ") + 1
        typed = line[start:]
        try:
            candidates = dict(self._candidates(lines.split(line[:start]), typed))
        except Refusal:
            return
        wanted = fold(typed.lstrip('"'))
        for word, meaning in candidates.items():
            if f" {wanted}".replace("'", " ") in f" {fold(word)}".replace("'", " "):
                text = word if word.startswith("--") else lines.quote(word)
                yield Completion(text, -len(typed), display=word, display_meta=meaning)

    def _candidates(self, words: list[str], typed: str) -> Iterable[Candidate]:
        grammar, lang = self._session.grammar, self._session.lang
        if not words:
            return self._command_words(grammar.commands(), [], typed)
        if len(words) == 1 and (second := list(self._command_words(grammar.family(words[0]), words, typed))):
            return second
        command, given = grammar.find(words)
        flags = [slot for slot in slots(command) if not slot.positional]
        slot = None if typed.startswith("-") else _expected(command, list(given))
        if slot is None:
            return [(flag.label(lang), getattr(flag.param, lang)) for flag in flags]
        return [(value, "") for value in self._values(slot, typed)]

    def _command_words(self, commands: list[type[Command]], before: list[str], typed: str) -> Iterator[Candidate]:
        """The command words of the campaign's language, plus those of the other language that match what is typed."""
        lang = self._session.lang
        for command in commands:
            usage = command.usage
            own, other = (usage.alias, usage.name) if lang == "fr" else (usage.name, usage.alias)
            for spelling in (own, other) if typed or before else (own,):
                parts = spelling.split()
                if len(parts) > len(before) and list(map(fold, parts[: len(before)])) == list(map(fold, before)):
                    word = parts[len(before)]
                    if fold(word).startswith(fold(typed)):
                        yield word, getattr(usage, lang) if len(parts) == len(before) + 1 else "…"
                        break

    def _values(self, slot: Slot, typed: str) -> list[str]:
        if slot.param.names == "file":
            found = PathCompleter(expanduser=True).get_completions(Document(typed.lstrip('"')), CompleteEvent())
            return [typed.lstrip('"') + each.text for each in found]
        if slot.param.names and self._session.opened:
            campaign = self._session.opened
            return campaign.system.suggestions(campaign.state(), slot.param.names)
        return [slot.spelt(choice, self._session.lang) for choice in slot.choices]


def _expected(command: type[Command], given: list[str]) -> Slot | None:
    """The field that the next word would fill."""
    flags = {spelling: slot for slot in slots(command) if not slot.positional for spelling in slot.spellings()}
    waiting = [slot for slot in slots(command) if slot.positional]
    words = iter(given)
    for word in words:
        if flag := flags.get(fold(word)):
            if flag.shape != "switch" and next(words, None) is None:
                return flag
        elif waiting and waiting[0].shape != "list":
            waiting.pop(0)
    return waiting[0] if waiting else None
