"""Prompts are Jinja templates: prompts/<language>/<task>.jinja, or the user's file of the same name."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from oracle import bundled, folders
from oracle.core.text import Lang, Phrase, printable

SUFFIX = ".jinja"
MAX_CHARACTERS = 4_000_000
_LARGEST_FACTOR = 10_000


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**"])

    def __init__(self, *places: Path) -> None:
        loader = FileSystemLoader(places, encoding="utf-8-sig")
        super().__init__(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [abs(each) if isinstance(each, int | float) else len(each) for each in (left, right)]
        if operator == "**" or max(sizes) > _LARGEST_FACTOR:
            raise SecurityError(f"{operator} is too costly")
        return super().call_binop(context, operator, left, right)


def own_folder(lang: Lang) -> Path:
    return folders.config_dir() / "prompts" / lang


def shipped(lang: Lang) -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled.PROMPTS / lang).glob(f"*{SUFFIX}"))}


class Templates:
    """Renders prompts. If a user's template fails, the standard ones are used and `complaint` says why."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._own: _Sandbox | None = None
        self.complaint: Phrase | None = None
        if any(own_folder(lang).glob(f"*{SUFFIX}")):
            self._own = _Sandbox(own_folder(lang), bundled.PROMPTS / lang)

    def render(self, name: str, variables: Mapping[str, object]) -> str:
        if self._own:
            try:
                return _rendered(self._own, name, variables)
            except Exception as error:  # a template can raise anything
                self._own, self.complaint = None, self._complain(error)
        return _rendered(_shipped_only(self._lang), name, variables)

    def _complain(self, error: Exception) -> Phrase:
        folder = str(own_folder(self._lang))
        file, why = folder, f"{type(error).__name__}: {error}"
        trace = error.__traceback__
        while trace:  # Jinja adds a frame for each template, included ones too
            if (source := trace.tb_frame.f_code.co_filename).startswith(folder):
                file = f"{source}:{trace.tb_lineno}"
            trace = trace.tb_next
        if isinstance(error, TemplateSyntaxError):
            file, why = f"{error.filename}:{error.lineno}", str(error.message)
        return Phrase("narrator.notices.template", file=file, why=" ".join(printable(why).split())[:160].rstrip("."))


@cache
def _shipped_only(lang: Lang) -> _Sandbox:
    return _Sandbox(bundled.PROMPTS / lang)


def _rendered(sandbox: _Sandbox, name: str, variables: Mapping[str, object]) -> str:
    pieces, size = [], 0
    for piece in sandbox.get_template(name + SUFFIX).generate(variables):
        pieces.append(piece)
        if (size := size + len(piece) + 1) > MAX_CHARACTERS:
            raise SecurityError(f"over {MAX_CHARACTERS} characters")
    if not (text := printable("".join(pieces)).strip()):
        raise ValueError("no text")
    return text
