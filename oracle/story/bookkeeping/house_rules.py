"""House rules: a campaign overrides any figure of its game."""

from typing import Annotated, Any

from pydantic import ValidationError

from oracle.core import names, toml
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text, first_fault
from oracle.engine.command import Action, Arg, Usage
from oracle.engine.turn import Turn

_SWITCH = {"on": True, "oui": True, "yes": True, "off": False, "non": False, "no": False}


class House(Action):
    usage = Usage(
        "house",
        "maison",
        "Override a figure or an option of `rules`",
        "Changer un chiffre ou une option de `règles`",
    )
    figure: Annotated[
        Name,
        Arg("Its name; a dot reaches into a table", "Son nom ; un point entre dans une table", "chiffre"),
    ]
    value: Annotated[
        Text | None,
        Arg(
            "A number, on, off or [1, 2]; none restores the book's",
            "Un nombre, oui, non ou [1, 2] ; rien rétablit le livre",
            "valeur",
            rest=True,
        ),
    ] = None

    def run(self, t: Turn[Any]) -> None:
        figures = t.state.rules.model_dump(mode="json")
        holder, book, path = figures, t.system.figures(t.state.setup.variant), []
        *tables, last = self.figure.split(".")
        for part in tables:
            path.append(_key(part, holder))
            holder, book = holder[path[-1]], book.get(path[-1], {})
        key = _key(last, holder)
        name, before = ".".join([*path, key]), holder[key]
        holder[key] = book.get(key, before) if self.value is None else _value(self.value)
        try:
            t.state.rules = type(t.state.rules).model_validate(figures)
        except ValidationError as error:
            raise Refusal("engine.bad_argument", label=name, fault=first_fault(error)[1]) from None
        t.say("story.house.changed", name=name, before=shown(before), after=shown(holder[key]))
        t.fields.update(figure=name, value=holder[key])


def shown(value: object) -> str:
    """A figure as `house` would take it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {shown(each)}' for key, each in value.items())}}}"
    return str(value)


def _key(typed: str, holder: object) -> str:
    keys = list(holder) if isinstance(holder, dict) else []
    return typed if typed in keys else names.resolve(typed.replace("-", "_"), keys)


def _value(typed: str) -> object:
    try:
        return _SWITCH[typed.lower()] if typed.lower() in _SWITCH else toml.loads(f"value = {typed}", "")["value"]
    except (ValueError, Refusal):
        return typed
