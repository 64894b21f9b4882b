"""The session commands: those that need more than the rules, such as files, the whole journal or the model."""

from oracle.engine.grammar import Features

SESSION_COMMANDS: Features = {
    "oracle.commands.campaigns": "new nouvelle campaign campagne",
    # The manual
    "oracle.commands.manual": "help aide rules regles",
    # The journal
    "oracle.commands.read_journal": "log journal search chercher luck chance",
    "oracle.commands.exports": "export exporter import importer",
    "oracle.commands.backup": "backup sauvegarder verify verifier",
    # The user's tables
    "oracle.commands.tables": "table",
    # The narrator
    "oracle.commands.narrator": "narrator narrateur",
    "oracle.commands.retelling": "retell reconter edit corriger",
    "oracle.commands.model_usage": "prompt usage",
    # Plain words
    "oracle.commands.do": "do faire",
    # The simulator
    "oracle.commands.simulate": "simulate simuler",
    # The service
    "oracle.commands.serve": "serve servir",
}
