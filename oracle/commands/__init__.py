"""The session commands: those that need more than the rules, such as files, the whole journal or the model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oracle.engine.command import Command
from oracle.engine.grammar import Features

if TYPE_CHECKING:
    from oracle.api.result import Result
    from oracle.api.session import Session

TOOLS: Features = {
    "oracle.commands.campaigns": "new nouvelle campaign campagne",
    # The manual
    "oracle.commands.manual": "help aide rules regles",
    # The journal
    "oracle.commands.reading": "log journal search chercher luck chance",
    "oracle.commands.exports": "export exporter import importer",
    "oracle.commands.upkeep": "backup sauvegarder verify verifier",
    # The user's tables
    "oracle.commands.tables": "table",
    # The narrator
    "oracle.commands.narrator": "narrator narrateur",
    "oracle.commands.retelling": "retell reconter edit corriger",
    "oracle.commands.spending": "prompt usage",
    # Plain words
    "oracle.commands.do": "do faire",
    # The simulator
    "oracle.commands.simulate": "simulate simuler",
    # The service
    "oracle.commands.serve": "serve servir",
}


class Tool(Command):
    """A command that is given the Session. No game's command may start with the same word as one of these.

    If its result has a field `document`, that field is printed as it is.
    """

    def use(self, session: Session) -> Result:
        raise NotImplementedError
