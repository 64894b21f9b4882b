"""Commands that reach beyond the rules: files, the journal as a whole, the model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oracle.engine.command import Command
from oracle.engine.grammar import Features

if TYPE_CHECKING:
    from oracle.director import Session
    from oracle.result import Result

TOOLS: Features = {
    "oracle.tools.campaigns": "new nouvelle campaign campagne",
    # The manual
    "oracle.tools.manual": "help aide rules regles",
    # The journal
    "oracle.tools.reading": "log journal search chercher luck chance",
    "oracle.tools.exports": "export exporter import importer",
    "oracle.tools.upkeep": "backup sauvegarder verify verifier",
    # The user's tables
    "oracle.tools.tables": "table",
    # The narrator
    "oracle.tools.narrator": "narrator narrateur",
    "oracle.tools.retelling": "retell reconter edit corriger",
    "oracle.tools.spending": "prompt usage",
    # Plain words
    "oracle.tools.do": "do faire",
    # The simulator
    "oracle.tools.simulate": "simulate simuler",
    # The service
    "oracle.tools.serve": "serve servir",
}


class Tool(Command):
    """No game's command may share a first word with a tool. A field `document` is printed as it is."""

    def use(self, session: Session) -> Result:
        raise NotImplementedError
