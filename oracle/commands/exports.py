"""`export` and `import`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from oracle import folders
from oracle.api.campaign import Campaign
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.commands.campaigns import SUFFIX, File, free_path, path_of
from oracle.content import packs
from oracle.core.audience import GM, TABLE
from oracle.core.errors import Refusal
from oracle.engine.command import Arg, Flag, Usage
from oracle.journal import disk, history
from oracle.journal.exports import archive
from oracle.journal.exports.book import Book
from oracle.journal.records import Passage
from oracle.journal.store import Journal

Format = Literal["md", "html", "lonelog", "json"]
_BY_SUFFIX: dict[str, Format] = {".html": "html", ".htm": "html", ".json": "json", ".lonelog": "lonelog"}


class Export(SessionCommand):
    usage = Usage("export", "exporter", "Write out the story", "Exporter l'histoire", reads=True)
    format: Annotated[
        Format | None,
        Flag(
            "By default, the file's suffix, or md",
            "Par défaut, l'extension du fichier, ou md",
            values={"markdown": "md"},
        ),
    ] = None
    secrets: Annotated[bool, Flag("With all that the GM knows", "Avec tout ce que sait le MJ")] = False
    output: Annotated[File | None, Flag("The file to write", "Le fichier à écrire", "sortie", "file", short="o")] = None

    def use(self, session: Session) -> Result:
        campaign, path = session.campaign, self.output and path_of(self.output)
        if not path:
            form = self.format or "md"
            # No hint or question may follow the document, which is often piped into a file.
            result, pieces = Result({"format": form}, lang=campaign.lang), export(campaign, form, self.secrets)
            if session.prints_documents:
                result.document = pieces
            else:
                result.fields["document"] = "".join(pieces)
            return result
        form = self.format or _BY_SUFFIX.get(path.suffix.lower(), "md")
        _require_expendable(path)
        try:
            folders.write_atomically(path, export(campaign, form, self.secrets))
        except (OSError, ValueError):
            raise Refusal("commands.exports.cannot_write", file=str(path)) from None
        said = "commands.exports.written_with_secrets" if self.secrets else "commands.exports.written"
        return session.reply(format=form, file=str(path)).show(said, file=str(path))


class Import(SessionCommand):
    usage = Usage(
        "import", "importer", "Create a campaign from its JSON", "Créer une campagne à partir de son JSON", local=True
    )
    file: Annotated[File, Arg("A JSON export, with secrets", "Un export JSON, avec secrets", "fichier", "file")]

    def use(self, session: Session) -> Result:
        if not os.path.isfile(source := path_of(self.file)):
            raise Refusal("commands.files.no_such_file", file=self.file)
        if disk.is_campaign(source):
            raise Refusal("commands.exports.already_a_campaign", file=self.file)
        exported = archive.Archive(source, self.file)
        with Journal.building(path := session.path or free_path(exported.title)) as journal:
            try:
                history.refill(journal, exported.turns())
            except Refusal as refusal:
                if refusal.code != "damaged_turn":
                    raise
                raise Refusal("commands.exports.damaged", file=self.file, number=journal.head + 1) from None
            _require_playable(journal, self.file)
        session.adopt(campaign := Campaign.open(path))
        setup = campaign.view()["campaign"]
        result = session.reply(campaign=setup, file=str(path))
        result.turn = journal.head
        return result.show("commands.exports.imported", name=setup["name"], turn=journal.head, file=str(path))


def export(campaign: Campaign, form: Format, secrets: bool) -> Iterator[str]:
    """Yield the exported document, piece by piece."""
    audience = GM if secrets else TABLE
    with campaign.journal.frozen() as journal:

        def passages() -> Iterator[Passage]:
            every = (journal.passage(record, audience) for record in journal.standing())
            return (each for each in every if each.events or each.narration)

        book = Book(Campaign(journal).view(audience), passages)
        if form == "json":
            yield from archive.write(book, history.turns(journal.conn) if secrets else None)
        else:
            yield from import_module(f"oracle.journal.exports.{form}").write(book)


def _require_expendable(path: Path) -> None:
    """An export may replace an ordinary file, but never a campaign, even a damaged one, or SQLite's files beside it."""
    real = Path(os.path.realpath(path))
    owner, _, part = str(real).rpartition("-")
    if SUFFIX in (path.suffix, real.suffix) or disk.is_campaign(real):
        raise Refusal("commands.exports.over_a_campaign", file=str(path))
    if part in ("wal", "shm", "journal") and disk.is_campaign(Path(owner)):
        raise Refusal("commands.exports.over_a_campaign", file=str(path))
    if os.path.exists(real) and not (real.is_file() and real.stat().st_mode & 0o222):
        raise Refusal("commands.exports.cannot_write", file=str(path))


def _require_playable(journal: Journal, file: str) -> None:
    try:
        if journal.document["setup"]["universe"] not in packs.ids():
            raise ValueError("unknown universe")
        campaign = Campaign(journal)
        campaign.view(GM)
        campaign.result(campaign.state(), GM, [], {})
    except Exception:  # the games assume a state that they made themselves, and can fail in any way on another
        raise Refusal("commands.exports.unplayable", file=file) from None
