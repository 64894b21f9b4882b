"""One small scene, in any game and either language: Ada and Nora in a library, with an envelope and a lamp."""

import json
from functools import lru_cache

from oracle.core.lines import quote

GAMES = ("pool", "conspirations", "segments")
LANGS = ("en", "fr")
NAMES = {
    "en": {"library": "the library", "harbour": "the harbour", "envelope": "the envelope", "lamp": "the lamp"},
    "fr": {"library": "la bibliothèque", "harbour": "le port", "envelope": "l'enveloppe", "lamp": "la lampe"},
}
# A new PC's roll at the usual difficulty: two d6 in the first two games, and a d20 in the third.
FACES = {
    "pool": {"success": "6,6", "failure": "2,2"},
    "conspirations": {"success": "5,5", "failure": "1,2"},
    "segments": {"success": "19", "failure": "2"},
}


class Library:
    def __init__(self, table, system="pool", lang="en", **options):
        self.table, self.system, self.lang = table(system=system, lang=lang, **options), system, lang
        self.names = {"Ada": "Ada", "Nora": "Nora", **NAMES[lang]}
        self(
            "pc add Ada",
            "scene --place {library}",
            "list add places {harbour}",
            "list add people Nora --at {library}",
            "list add things {envelope} --at Ada",
            "list add things {lamp} --at {library}",
        )

    def __call__(self, *lines):
        """Play lines in which `{lamp}` stands for that entity's name in the campaign's language."""
        return self.table(*map(self.named, lines))

    def named(self, line):
        return line.format_map({key: quote(name) for key, name in self.names.items()})

    def refused(self, line):
        return self.table.refused(self.named(line)).code

    def either(self, english, french):
        return english if self.lang == "en" else french

    def propose(self, english, french):
        return self.table(f"do {quote(self.either(english, french))}")

    def do(self, english, french, outcome=None):
        """Play the words. With an outcome, the dice are those that give it, and the roll is left to stand."""
        dice = f" --dice {FACES[self.system][outcome]}" if outcome else ""
        result = self.table(f"do {quote(self.either(english, french))} --yes{dice}")
        assert result["proposal"], result.lines
        assert outcome is None or result["outcome"] == outcome
        return self.settle(result)

    def settle(self, result):
        while result.pending:
            result = self.table("keep" if "keep" in result.next else result.next[0])
        return result

    def ask(self, english, french, flags=""):
        return self.table(f"ask {quote(self.either(english, french))} {flags}")

    def talk(self, english, french):
        return self.table(f"talk Nora {quote(self.either(english, french))}")["reply"]

    def __getitem__(self, name):
        """An entity, as `world` gives it."""
        [found] = [each for each in self.table("world")["entities"] if each["name"] == self.names.get(name, name)]
        return found

    def holds(self, holder, thing):
        return self[thing]["at"] == self[holder]["id"]

    def threads(self, status=None):
        return [
            each for each in self.table("world")["entities"] if (each["kind"], each["status"]) == ("thread", status)
        ]


_parsed = lru_cache(maxsize=2048)(json.loads)


def stored(campaign):
    """All that a campaign holds: its state, and the rows of its world."""
    journal = campaign.journal
    rows = journal.conn.execute("SELECT id, body FROM rows").fetchall()
    return journal.document, {id_: _parsed(body) for id_, body in rows}


def changes(result):
    return [each["text"] for each in result.json()["changes"]]


def names(listed):
    return [each["name"] for each in listed]
