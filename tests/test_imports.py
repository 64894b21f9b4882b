"""The shape of the imports: no circles, and none hidden inside a function of the rules."""

import ast
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support import ROOT

# A module may name a class of these in its annotations alone, even though they import it.
TYPES_HANDED_DOWN = {
    "oracle.engine.turn",
    "oracle.engine.system",
}


@cache
def modules():
    found = {}
    for path in (ROOT / "oracle").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        found[name] = ast.parse(path.read_text(encoding="utf-8"))
    return found


def imports(node, known):
    """The known modules that this node imports, at any depth."""
    if isinstance(node, ast.Import):
        return {each.name for each in node.names} & known
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "write imports in full"
        inside = [f"{node.module}.{each.name}" for each in node.names]
        return {each if each in known else node.module for each in inside} & known
    statements = (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
    found = {name for child in statements for name in imports(child, known)}
    for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    return found - TYPES_HANDED_DOWN if for_types else found


def circle(trees):
    known = set(trees)
    try:
        TopologicalSorter({name: imports(tree, known) for name, tree in trees.items()}).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_module_imports_itself_through_others():
    assert circle(modules()) == []


@pytest.mark.parametrize(
    "back", ["import p.a", "def f():\n    from p import a", "if TYPE_CHECKING:\n    from p.a import A"]
)
def test_a_circle_is_found_however_it_is_hidden(back):
    trees = {"p": "", "p.a": "from p.b import B", "p.b": back}
    assert set(circle({name: ast.parse(source) for name, source in trees.items()})) == {"p.a", "p.b"}


def test_the_rules_import_at_the_top_of_their_files():
    """A few modules, such as each game's game.py, import a rule when it is needed so that a command starts fast."""
    lazy = (".game", ".generators.suggestions", ".challenges.trials")
    late = [
        f"{name}:{node.lineno}"
        for name, tree in modules().items()
        if name.startswith(("oracle.engine", "oracle.story", "oracle.games")) and not name.endswith(lazy)
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert late == []
