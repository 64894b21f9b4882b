"""Situations: scenes as data, with roles to cast, an obstacle and ways out. docs/authors/deeds.md describes them."""

from functools import cache

from oracle import bundled
from oracle.content.deeds import Variants, Way
from oracle.core.model import Model
from oracle.core.text import Lang
from oracle.world.rules import Conditions, Effects


class Opening(Model):
    goal: str
    opens: Variants
    left: str  # told if the heroes walk away from it


class Situation(Model):
    when: Conditions = []
    obstacle: str  # the kinds of success that settle it, between spaces
    arrives: Effects = []
    settled: Effects = []  # what any such success brings
    left: Effects = []
    ways: list[Way]  # the suggested ones, each with a `label`
    en: Opening
    fr: Opening

    def wording(self, lang: Lang) -> Opening:
        return self.fr if lang == "fr" else self.en


@cache
def listed() -> dict[str, Situation]:
    files = (bundled.load(f"situations/{name}") for name in bundled.listing("situations"))
    return {id_: Situation.model_validate(row) for rows in files for id_, row in rows.items()}
