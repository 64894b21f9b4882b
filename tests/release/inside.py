"""All that these tests know of Oracle's insides. When a module moves, mend this file and no other.

What each function returns must keep its shape: it is compared with what a release returned.
"""

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import oracle
from oracle import Refusal, games
from oracle.api.session import _grammar_of
from oracle.core import text
from oracle.core.names import fold
from oracle.engine.params import slots
from oracle.engine.state import Call, Step
from oracle.story.state import Known

_SOURCE = Path(oracle.__file__).parent


def document(campaign):
    """The campaign's whole state. Format 1's lists open as entities, so they are read back from those."""
    state = campaign.state()
    whole = state.model_dump(mode="json")
    for kind in ("people", "places", "threads"):
        whole["story"][kind] = [
            Known(name=each.name, text=each.text, secret=each.secret, by_hand="by_hand" in each.properties).model_dump()
            for each in state.listed(kind, "gm", None)
        ]
    return whole


def state_schema(game):
    return games.load(game).state_model.model_json_schema()


@cache
def steps():
    """Every step in the source, by its stored name."""
    for path in _SOURCE.rglob("*.py"):
        if re.search(r"^ +step = ", path.read_text(encoding="utf-8"), re.MULTILINE):
            import_module(".".join(path.relative_to(_SOURCE.parent).with_suffix("").parts))
    return {name: step for name, step in Step.known.items() if step.__module__.startswith("oracle.")}


def step_schemas():
    return {name: step.model_json_schema() for name, step in steps().items()}


def finds_step(game, name):
    """Whether the game, opening a save, would find this step by itself."""
    try:
        games.load(game).step(Call(step=name))
    except Refusal:
        return False
    except ValueError:  # found, and only its arguments are lacking
        pass
    return True


def commands(game):
    """Each command's name, the spellings that reach it, and its arguments and flags."""
    grammar = _grammar_of(games.load(game))
    for command in grammar.commands():
        name = command.usage.name
        declared = (name, command.usage.alias, *command.usage.also)
        spellings = [each for each in declared if grammar.find(each.split())[0].usage.name == name]
        yield name, spellings, [_slot(slot) for slot in slots(command)]


def _slot(slot):
    return {
        "flag": None if slot.positional else slot.flag,
        "spellings": [] if slot.positional else list(slot.spellings()),
        "shape": "text" if getattr(slot.param, "rest", False) else slot.shape,
        "required": slot.required,
        "values": {fold(word): slot.canonical(word) for word in (*slot.choices, *slot.param.values)},
    }


def error_codes():
    """The codes that the source can raise: that of each key that it gives to `Refusal`."""
    sources = [path.read_text(encoding="utf-8") for path in _SOURCE.rglob("*.py")]
    keys = set()
    for source in (each for each in sources if "Refusal(" in each):
        tree = ast.parse(source)
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal" and call.args:
                keys.update(_keys(call.args[0], tree, source, sources))
    return {Refusal(key).code for key in keys}


def _keys(node, tree, source, sources):
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return _keys(node.body, tree, source, sources) + _keys(node.orelse, tree, source, sources)
    if isinstance(node, ast.Name):
        given = [each for each in ast.walk(tree) if isinstance(each, ast.Assign) and each.lineno < node.lineno]
        given = [each for each in given if getattr(each.targets[0], "id", "") == node.id]
        return _keys(max(given, key=lambda each: each.lineno).value, tree, source, sources) if given else []
    if not isinstance(node, ast.JoinedStr):
        return []
    if isinstance(node.values[-1], ast.Constant):
        return [node.values[-1].value]
    # The code is put together: try the module's own words, or any module's when they only end it.
    start = node.values[0].value
    words = set(re.findall(r'"(\w+)"', source if start.endswith(".") else "".join(sources)))
    return [start + word for word in words if _worded(start + word)]


def _worded(key):
    try:
        return bool(text.entry(key))
    except KeyError:
        return False
