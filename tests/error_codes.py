"""Finds the messages that the source refuses with.

`python -m tests.error_codes` lists the new ones in rules/errors.toml, and rewrites the table in docs/errors.md.
"""

import ast
import json
import re
from functools import cache

from oracle import bundled
from oracle.core import errors
from tests.support import ROOT

LIST, PAGE = bundled.RULES / "errors.toml", ROOT / "docs" / "errors.md"
_TABLE = "| Code | A message that has it |\n|---|---|\n"


@cache
def message_keys():
    text = bundled.RULES / "text"
    catalogues = [path.relative_to(text).with_suffix("").as_posix() for path in text.rglob("*.toml")]
    return {f"{each.replace('/', '.')}.{name}" for each in catalogues for name in bundled.load(f"text/{each}")}


@cache
def refusals():
    """Each key that is given to `Refusal`, and the places where the key cannot be worked out from the source."""
    keys, unclear = set(), []
    for path in sorted((ROOT / "oracle").rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        tree = ast.parse(source if "Refusal(" in source else "")
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal":
                found = _keys(call.args[0], tree, source)
                keys.update(found)
                unclear += [] if found else [f"{path.relative_to(ROOT)}:{call.lineno}"]
    return keys, unclear


def _keys(node, tree, source):
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return _keys(node.body, tree, source) + _keys(node.orelse, tree, source)
    if isinstance(node, ast.Name):
        given = [each for each in ast.walk(tree) if isinstance(each, ast.Assign) and each.lineno < node.lineno]
        given = [each for each in given if getattr(each.targets[0], "id", "") == node.id]
        return _keys(max(given, key=lambda each: each.lineno).value, tree, source) if given else []
    if not isinstance(node, ast.JoinedStr):
        return []
    parts = [re.escape(each.value) if isinstance(each, ast.Constant) else r"\w+" for each in node.values]
    fitting = [key for key in message_keys() if re.fullmatch("".join(parts), key)]
    # When the whole last word varies, any message of the catalogue fits. Keep those that this module spells out.
    whole_word = parts[-1] == r"\w+" and parts[-2].endswith(".")
    return [key for key in fitting if not whole_word or re.search(rf"""["']{key.rpartition(".")[2]}["']""", source)]


def update():
    """A new message gets the last word of its key as its code, so one that only changes file keeps its code."""
    keys, _ = refusals()
    listed = {code: [key for key in each if key in keys] for code, each in errors.codes().items()}
    for key in sorted(keys - {key for each in listed.values() for key in each}):
        listed.setdefault(key.rpartition(".")[2], []).append(key)
    heading = "".join(re.findall(r"^#.*\n", LIST.read_text(encoding="utf-8"), re.MULTILINE))
    rows = [f"{code} = {json.dumps(each)}\n" for code, each in sorted(listed.items())]
    LIST.write_text(f"{heading}\n{''.join(rows)}", encoding="utf-8")
    bundled.load.cache_clear()
    rows = [f"| `{code}` | {errors.example(code)} |\n".replace("\\", "\\\\") for code in sorted(listed) if listed[code]]
    rows = [re.sub(r"(?<=\S)\|(?=\S)", r"\\|", " ".join(row.split())) + "\n" for row in rows]
    PAGE.write_text(PAGE.read_text(encoding="utf-8").partition(_TABLE)[0] + _TABLE + "".join(rows), encoding="utf-8")
    for code in (code for code, each in listed.items() if not each):
        print(f"`{code}` has no message left. If it was renamed, move the new key to this code in {LIST.name}.")


if __name__ == "__main__":
    update()
