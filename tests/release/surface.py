"""All that a program or a stored campaign may rely on, but the commands' answers, as sets of lines."""

import inspect
from contextlib import closing

import oracle
from oracle import Campaign, Narration, Refusal, Session

from . import inside, outside
from .promises import of_schema
from .stories import CASTS, GAMES

# As docs/library.md lists them.
MEMBERS = {
    "Campaign": "create open close __enter__ __exit__ do undo redo view turn lang path",
    "Session": "__init__ play close",
    "Result": "json __getitem__ lines turn pending next notices narration",
    "Narration": "__init__ text source",
    "Refusal": "code",
}
MISTAKES = [
    *("xyzzy", "chek Inès", "list add", "campaign", "note x --xyzzy", "note x --secrt", "scene --place", "keep it"),
    *("scene --place a --place b", "choose 1", "choose x", "redo", "show Nobody", "roll 2+", "roll 1/0", 'note "open'),
    *("case accuse Inès", "case search Inès place", "chase end", "conflict end", "pc add Inès", "house xyzzy 1"),
    *("ask Why --odds maybe", "table roll none", "import none.json", "campaign open none", "rules xyzzy"),
]


def steps():
    return {line for name, schema in inside.step_schemas().items() for line in of_schema(name, schema)}


def state():
    return {line for game in GAMES for line in of_schema(game, inside.state_schema(game))}


def commands():
    found = set()
    for game in GAMES:
        for name, spellings, slots in inside.commands(game):
            owner = f"{game} {name}"
            found |= {owner, *(f"{owner} | spelt {each}" for each in spellings)}
            for place, slot in enumerate(slots, 1):
                label = slot["flag"] or f"argument {place}"
                found |= {f"{owner} | needs {label}"} if slot["required"] else set()
                found |= {f"{owner} {label} | {detail}" for detail in _details(slot)}
    return found


def _details(slot):
    yield f"takes {slot['shape']}"
    if slot["shape"] in ("text", "list"):  # so that one word may later become several
        yield "takes one"
    yield from (f"spelt {each}" for each in slot["spellings"])
    yield from (f"reads {word} as {value}" for word, value in slot["values"].items())


def errors():
    """Every code in the source, and the code that each common mistake gets."""
    found = set(inside.error_codes())
    for game in GAMES:
        with outside.elsewhere(), closing(Session(Campaign.create("a.oracle", system=game), offline=True)) as session:
            session.play(CASTS[game][0])
            for line in MISTAKES:
                try:
                    session.play(line)
                except Refusal as refusal:
                    found.add(f"{game} {line} | {refusal.code}")
    return found


def library():
    found = {name for name in oracle.__all__ if getattr(oracle, name)}
    with outside.elsewhere(), Campaign.create("a.oracle", seed=1) as campaign:
        result = campaign.do("start")
        examples = [campaign, Session(campaign), result, Narration("It rains.", "user")]
        try:
            campaign.do("xyzzy")
        except Refusal as refusal:
            examples.append(refusal)
        for name, members in MEMBERS.items():
            example = next(each for each in examples if isinstance(each, getattr(oracle, name)))
            for member in members.split():
                if hasattr(example, member):
                    found.update(_signature(f"{name}.{member}", getattr(example, member)))
    return found


def _signature(owner, member):
    yield owner
    for place, each in enumerate(inspect.signature(member).parameters.values() if callable(member) else (), 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        if each.kind != each.KEYWORD_ONLY:
            yield f"{owner} | argument {place} is {each.name}"
        if each.kind != each.POSITIONAL_ONLY:
            yield f"{owner} | keyword {each.name}"
        if each.default is each.empty:
            yield f"{owner} | needs {each.name}"
        elif not callable(each.default):
            yield f"{owner} | {each.name} defaults to {each.default!r}"


PARTS = {each.__name__: each for each in (steps, state, commands, errors, library, outside.shell, outside.service)}
