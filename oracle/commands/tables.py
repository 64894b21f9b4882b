"""The `table` commands, which import, show and roll the user's own random tables."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from oracle import files
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.content import user_tables
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.engine.turn import Turn
from oracle.engine.writing import write
from oracle.notation import tables
from oracle.notation.render import signed
from oracle.story.generators import user_entries

MAX_USED_ROWS = 2_000  # kept small, because the campaign's copy is part of the state at every turn
MAX_USED_TEXT = 200_000
_SHOWN_WARNINGS = 30

Deck = Literal["complication", "obstacle", "clue"]
_DECKS = {"indice": "clue"}
_Table = Annotated[Name, Arg("An imported table", "Une table importée", "nom", rest=True)]


class Import(SessionCommand):
    usage = Usage(
        "table import", "table importer", "Import the tables of a file", "Importer les tables d'un fichier", local=True
    )
    file: Annotated[
        Text, Arg("A file, or - for pasted text", "Un fichier, ou - pour du texte collé", "fichier", "file", rest=True)
    ]
    name: Annotated[
        Name | None,
        Flag(
            "Its name, or a prefix if the file has several",
            "Son nom, ou un préfixe si le fichier en a plusieurs",
            "nom",
        ),
    ] = None
    replace: Annotated[
        bool, Flag("Overwrite tables of the same name", "Écraser les tables de même nom", "remplacer")
    ] = False

    def use(self, session: Session) -> Result:
        from oracle.content import importers

        if self.file == "-":
            data, filename = _pasted(session, importers.MAX_BYTES), ""
        else:
            data, filename = files.read_bytes(self.file, importers.MAX_BYTES), Path(self.file).name
        found, warnings = importers.read(data, filename, self.name or "")
        result = _reply(session)
        stored = user_tables.add(found, replace=self.replace)
        for given, table in zip(found, stored, strict=True):
            result.show("tables.imported", name=table.name, dice=table.dice, rows=len(table.rows))
            if table.name != given.name:
                warnings.append(Phrase("tables.numbered", name=given.name, new=table.name))
        nested = dict.fromkeys(name for table in stored for name in tables.references(table))
        warnings += [Phrase("tables.missing", name=name) for name in nested if not user_tables.holds(name)]
        result.fields["tables"] = [table.name for table in stored]
        result.next = [write(Roll.of(name=stored[0].name)), write(Show.of(name=stored[0].name))]
        return _warned(result, warnings)


class List(SessionCommand):
    usage = Usage("table list", "table lister", "List your tables", "Lister vos tables", reads=True, gm_only=True)

    def use(self, session: Session) -> Result:
        found, warnings = user_tables.listing()
        result = _reply(session, tables=[table.name for table in found])
        for table in found:
            result.show("tables.listed", name=table.name, dice=table.dice, rows=len(table.rows))
        if not found:
            result.show("tables.no_tables")
        if session.opened or session.path:
            used = session.campaign.state().decks.own
            result.fields["used"] = {deck[:-1]: each["tables"][0]["name"] for deck, each in used.items()}
            for deck, each in used.items():
                result.show(_use_key(each["replace"]), name=each["tables"][0]["name"], deck=Phrase(f"tables.{deck}"))
        return _warned(result, warnings)


class Show(SessionCommand):
    usage = Usage("table show", "table voir", "Show a table", "Afficher une table", reads=True, gm_only=True)
    name: _Table

    def use(self, session: Session) -> Result:
        table = user_tables.get(self.name)
        rows = [{"min": row.min, "max": row.max, "text": row.text} for row in table.rows]
        result = _reply(session, **table._asdict() | {"rows": rows})
        result.show("tables.listed", name=table.name, dice=table.dice, rows=len(rows))
        spans = ["–".join(map(signed, dict.fromkeys(row[:2]))) for row in table.rows]
        width = max(map(len, spans))
        for span, row in zip(spans, table.rows, strict=True):
            then = [f"{each.times}× {each.table or table.name}".removeprefix("1× ") for each in row.then]
            result.show("core.verbatim", text=" → ".join([f"{span:>{width}}  {row.text}", *then]))
        if credit := [each for each in (table.source, table.licence) if each]:
            result.show("tables.source", credit=" · ".join(credit))
        return result


class Roll(Action):
    usage = Usage(
        "table roll", "table tirer", "Roll on a table", "Tirer sur une table", aside=True, anywhere=True, gm_only=True
    )
    name: _Table
    dice: Faces = []

    def run(self, t: Turn[Any]) -> None:
        table = user_tables.get(self.name)
        text, steps, missing = tables.draw(table, t.dice, user_tables.find)
        rolls = [f"{step.table or ''} {step.dice} → {signed(step.total)}".strip() for step in steps]
        t.say("tables.rolls", rolls=" · ".join(rolls))
        t.say("tables.drawn", text=text)
        for name in missing:
            t.show("tables.missing", name=name)
        t.fields.update(table=table.name, total=steps[0].total, text=text)


class Remove(SessionCommand):
    usage = Usage("table remove", "table supprimer", "Delete a table", "Supprimer une table", local=True)
    name: _Table

    def use(self, session: Session) -> Result:
        result = _reply(session)
        result.fields["removed"] = name = user_tables.remove(self.name)
        return result.show("tables.removed", name=name)


class Use(Action):
    usage = Usage(
        "table use",
        "table utiliser",
        "Add a table to one of the oracle's decks",
        "Ajouter une table à l'un des paquets de l'oracle",
        aside=True,
        gm_only=True,
    )
    name: _Table
    as_: Annotated[Deck, Flag("The deck", "Le paquet", "comme", values=_DECKS)]
    replace: Annotated[bool, Flag("Draw from this table alone", "Ne tirer que dans cette table", "remplacer")] = False

    def run(self, t: Turn[Any]) -> None:
        family, deck = tables.family(user_tables.get(self.name), user_tables.find), f"{self.as_}s"
        name, rows = family[0].name, [row for table in family for row in table.rows]
        if len(rows) > MAX_USED_ROWS or sum(len(row.text) for row in rows) > MAX_USED_TEXT:
            raise Refusal("tables.too_large_to_use", name=name, rows=MAX_USED_ROWS, characters=MAX_USED_TEXT)
        user_entries.check(family)
        if (before := t.state.decks.own.get(deck)) and before["tables"][0]["name"] != name:
            t.show("tables.unused", name=before["tables"][0]["name"], deck=Phrase(f"tables.{deck}"))
        t.state.decks.own[deck] = user_entries.stored(family, self.replace)
        t.show(_use_key(self.replace), name=name, deck=Phrase(f"tables.{deck}"))
        t.fields.update(table=name, deck=self.as_, replace=self.replace)


class Stop(Action):
    usage = Usage(
        "table stop",
        "table arrêter",
        "Take your table out of a deck",
        "Retirer votre table d'un paquet",
        aside=True,
        gm_only=True,
    )
    deck: Annotated[Deck, Arg("The deck", "Le paquet", "paquet", values=_DECKS)]

    def run(self, t: Turn[Any]) -> None:
        deck = Phrase(f"tables.{self.deck}s")
        if not (before := t.state.decks.own.pop(f"{self.deck}s", None)):
            raise Refusal("tables.none_in_use", deck=deck)
        t.show("tables.unused", name=before["tables"][0]["name"], deck=deck)
        t.fields.update(table=before["tables"][0]["name"], deck=self.deck)


def _use_key(replace: bool) -> str:
    return "tables.replaces" if replace else "tables.extends"


def _reply(session: Session, /, **fields: Any) -> Result:
    """Start a reply, in the campaign's language if a campaign was named."""
    if session.path and session.path.exists():
        session.opened = session.campaign
    return session.reply(**fields)


def _pasted(session: Session, limit: int) -> bytes:
    if not session.shell and not sys.stdin.isatty():
        raise Refusal("tables.no_paste_in_script")  # it would swallow the script's next lines
    if sys.stdin.isatty():
        print(Phrase("tables.paste_now").word(session.lang), file=sys.stderr)
    return sys.stdin.buffer.read(limit + 1)


def _warned(result: Result, warnings: list[Phrase]) -> Result:
    result.fields["warnings"] = said = [warning.word(result.lang) for warning in warnings]
    for text in said[:_SHOWN_WARNINGS]:
        result.show("tables.warning", text=text)
    if len(said) > _SHOWN_WARNINGS:
        result.show("tables.more_warnings", count=len(said) - _SHOWN_WARNINGS)
    return result
