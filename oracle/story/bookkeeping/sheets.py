"""Characters and adversaries as TOML files. Each game says what a sheet holds."""

import re
from typing import Annotated, Any

import tomli_w
from pydantic import ValidationError

from oracle.core import names, toml
from oracle.core.errors import Refusal
from oracle.core.model import Text, first_fault
from oracle.engine.command import Action, Arg, Query, Usage
from oracle.games.contract import StoryTurn, game, sheets
from oracle.story.views import viewer_of


class ImportSheet(Action):
    usage = Usage(
        "sheet import",
        "fiche importer",
        "Add a character from a TOML sheet",
        "Ajouter un personnage depuis une fiche TOML",
        local=True,
    )
    file: Annotated[Text, Arg("The sheet", "La fiche", "fichier", "file")]

    def run(self, t: StoryTurn) -> None:
        sheet = _parsed(t.read(self.file), self.file)
        system = sheet.pop("system", t.system.name)
        if names.fold(str(system)) != t.system.name:
            raise Refusal("story.sheets.other_game", file=self.file, theirs=str(system), ours=t.system.name)
        try:
            sheets(t.system).import_sheet(t, sheet)
        except ValidationError as error:
            place, fault = first_fault(error)
            field = ".".join(str(part + 1 if isinstance(part, int) else part) for part in place)
            raise Refusal("story.sheets.bad_sheet", file=self.file, field=field, fault=fault) from None


class ExportSheet(Query):
    usage = Usage(
        "sheet export",
        "fiche exporter",
        "Print a character's TOML sheet",
        "Afficher la fiche TOML d'un personnage",
    )
    name: Annotated[Text, Arg("Whose", "De qui", "nom", "anyone", rest=True)]

    def run(self, t: StoryTurn) -> None:
        name = names.resolve(self.name, game(t).names(t.state, "anyone"))
        sheet = sheets(t.system).export_sheet(t.state, name, viewer_of(t, name))
        t.fields["document"] = tomli_w.dumps({"system": t.system.name, **sheet})


def _parsed(source: str, file: str) -> dict[str, Any]:
    try:
        return toml.loads(source, file)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise Refusal("story.sheets.not_toml", file=file, line=line[1] if line else source.count("\n") + 1) from None
