"""The flags that come before a command."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from oracle.core.errors import Refusal
from oracle.core.lines import Quoted

_SWITCHES = {"--json": "json", "--offline": "offline", "--no-narration": "silent"}
_VALUES = {"-c": "file", "--campaign": "file", "--as": "viewer"}


@dataclass(frozen=True)
class Options:
    file: str | None = None
    viewer: str | None = None
    json: bool = False
    offline: bool = False
    silent: bool = False

    def with_switches(self, words: Sequence[str]) -> tuple["Options", list[str]]:
        """Take out the on/off flags. They are accepted anywhere on the line, since people add --json at the end."""
        end = words.index("--") if "--" in words else len(words)
        found = [word for word in words[:end] if word in _SWITCHES and not isinstance(word, Quoted)]
        rest = [word for word in words[:end] if word not in found or isinstance(word, Quoted)]
        return replace(self, **{_SWITCHES[word]: True for word in found}), [*rest, *words[end:]]  # type: ignore[arg-type]

    def with_values(self, words: list[str]) -> tuple["Options", list[str]]:
        options = self
        while words and (flag := words[0].partition("="))[0] in _VALUES:
            value, words = (flag[2], words[1:]) if flag[1] else ("".join(words[1:2]), words[2:])
            if not value:
                raise Refusal("engine.missing_value", flag=flag[0])
            options = replace(options, **{_VALUES[flag[0]]: value})  # type: ignore[arg-type]
        return options, words
