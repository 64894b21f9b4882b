"""A plain `oracle roll 6d6`, answered without loading the engine. Any other command goes through the shell."""

import os

from oracle.api.result import Result
from oracle.core.audience import TABLE
from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.engine.events import Event
from oracle.frontends.cli.screen import Screen
from oracle.language import user_language
from oracle.notation import parse, report, roll


def quick_roll(words: list[str]) -> bool:
    """Print the roll and return True, or return False if the words are not a plain roll."""
    as_json = words[0] == "--json"
    name, *rest = words[as_json:]
    if name not in ("roll", "lancer") or any(each.startswith("-") or not each.isprintable() for each in rest):
        return False
    try:
        rolled = roll(parse(" ".join(rest)), Dice(os.urandom(16).hex()))
    except Refusal:
        return False
    lang, (key, args) = user_language(), report.sentence(rolled)
    result = Result(report.fields(rolled), [Event(key, word(key, lang, **args), TABLE, "roll")], lang)
    screen = Screen(as_json=as_json)
    screen.mechanics(result)
    screen.finish(result, str, hints=False)
    return True
