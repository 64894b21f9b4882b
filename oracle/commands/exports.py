"""`export` and `import`."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from oracle import folders, games
from oracle.api.campaign import Campaign
from oracle.api.result import Result
from oracle.commands import Tool
from oracle.commands.campaigns import SUFFIX, File, free_path, path_of
from oracle.content import packs
from oracle.core.audience import GM, TABLE
from oracle.core.errors import Refusal
from oracle.engine.command import Arg, Flag, Usage
from oracle.files import read_text
from oracle.journal import disk, history
from oracle.journal.exports import archive
from oracle.journal.exports.book import Book
from oracle.journal.store import Journal
from oracle.story.next_moves import next_lines
from oracle.story.views import view

if TYPE_CHECKING:
    from oracle.api.session import Session

Format = Literal["md", "html", "lonelog", "json"]
_BY_SUFFIX: dict[str, Format] = {".html": "html", ".htm": "html", ".json": "json", ".lonelog": "lonelog"}


class Export(Tool):
    usage = Usage("export", "exporter", "Write out the story", "Exporter l'histoire", reads=True)
    format: Annotated[
        Format | None,
        Flag("By default the file's, or md", "Par défaut celui du fichier, ou md", values={"markdown": "md"}),
    ] = None
    secrets: Annotated[bool, Flag("With all that the GM knows", "Avec tout ce que sait le MJ")] = False
    output: Annotated[File | None, Flag("The file to write", "Le fichier à écrire", "sortie", "file", short="o")] = None

    def use(self, session: Session) -> Result:
        campaign, path = session.campaign, self.output and path_of(self.output)
        if not path:
            form = self.format or "md"
            # No hint or question may follow the document, which is often piped into a file.
            return Result({"format": form, "document": export(campaign, form, self.secrets)}, lang=campaign.lang)
        form = self.format or _BY_SUFFIX.get(path.suffix.lower(), "md")
        _require_expendable(path)
        try:
            folders.write_atomically(path, export(campaign, form, self.secrets))
        except (OSError, ValueError):
            raise Refusal("tools.exports.cannot_write", file=str(path)) from None
        said = "tools.exports.written_with_secrets" if self.secrets else "tools.exports.written"
        return session.reply(format=form, file=str(path)).show(said, file=str(path))


class Import(Tool):
    usage = Usage(
        "import", "importer", "Create a campaign from its JSON", "Créer une campagne à partir de son JSON", local=True
    )
    file: Annotated[File, Arg("A JSON export, with secrets", "Un export JSON, avec secrets", "fichier", "file")]

    def use(self, session: Session) -> Result:
        if disk.is_campaign(path_of(self.file)):
            raise Refusal("tools.exports.already_a_campaign", file=self.file)
        rows = archive.read(read_text(self.file, archive.MAX_BYTES), self.file)
        replay = history.Replay()
        try:
            for row in rows:
                replay.take(row)
        except Refusal as refusal:
            if refusal.code != "damaged_turn":
                raise
            raise Refusal("tools.exports.damaged", file=self.file, number=replay.head + 1) from None
        name = _playable(replay.document, self.file)
        path = session.path or free_path(name)
        with Journal.building(path) as journal:
            history.refill(journal, rows)
        session.adopt(campaign := Campaign.open(path))
        result = session.reply(campaign=campaign.view()["campaign"], file=str(path))
        result.turn = replay.head
        return result.show("tools.exports.imported", name=name, turn=replay.head, file=str(path))


def export(campaign: Campaign, form: Format, secrets: bool) -> str:
    journal, audience = campaign.journal, GM if secrets else TABLE
    with journal.reading():
        passages = (journal.passage(record, audience) for record in journal.standing())
        book = Book(campaign.view(audience), [each for each in passages if each.events or each.narration])
        if form == "json":
            return archive.write(book, history.rows(journal.conn) if secrets else None)
    document: str = import_module(f"oracle.journal.exports.{form}").write(book)
    return document


def _require_expendable(path: Path) -> None:
    """An export may replace an earlier one, but no campaign, however damaged, nor SQLite's files beside one."""
    real = Path(os.path.realpath(path))
    owner, _, part = str(real).rpartition("-")
    if SUFFIX in (path.suffix, real.suffix) or disk.is_campaign(real):
        raise Refusal("tools.exports.over_a_campaign", file=str(path))
    if part in ("wal", "shm", "journal") and disk.is_campaign(Path(owner)):
        raise Refusal("tools.exports.over_a_campaign", file=str(path))
    if os.path.exists(real) and not (real.is_file() and real.stat().st_mode & 0o222):
        raise Refusal("tools.exports.cannot_write", file=str(path))


def _playable(document: dict[str, Any], file: str) -> str:
    """The campaign's name, once its state has shown that it can be played."""
    try:
        setup = document["setup"]
        if setup["system"] not in get_args(games.SystemName) or setup["universe"] not in packs.ids():
            raise ValueError("unknown game or universe")
        game = games.load(setup["system"])
        state = game.load(document)
        view(game, state, GM)
        next_lines(game, state, GM)
    except Exception:  # the games assume a state that they made themselves, and fail on another in any way
        raise Refusal("tools.exports.unplayable", file=file) from None
    return str(state.setup.name)
