"""`backup` and `verify`."""

from __future__ import annotations

from itertools import islice
from typing import Annotated

from oracle.api.campaign import Campaign
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.commands.campaigns import SUFFIX, File, path_of
from oracle.core.errors import Refusal
from oracle.core.text import LANGS
from oracle.engine.command import Arg, Flag, Usage
from oracle.journal import disk, history
from oracle.journal.store import Journal


class Backup(SessionCommand):
    usage = Usage(
        "backup", "sauvegarder", "Copy the campaign, even during play", "Copier la campagne, même en jeu", local=True
    )
    file: Annotated[File, Arg("A new file", "Un nouveau fichier", "fichier", "file")]

    def use(self, session: Session) -> Result:
        session.campaign.journal.backup(path := path_of(self.file))
        return session.reply(file=str(path)).show("commands.backup.copied", file=str(path))


class Verify(SessionCommand):
    usage = Usage(
        "verify", "vérifier", "Replay the journal, to find damage", "Rejouer le journal, pour le contrôler", local=True
    )
    rescue: Annotated[
        bool,
        Flag(
            "Copy the undamaged turns into a new campaign",
            "Copier les tours intacts dans une nouvelle campagne",
            "sauver",
        ),
    ] = False

    def use(self, session: Session) -> Result:
        path = session.file
        with history.inspecting(path) as conn:
            found = history.examine(conn)
            if found.sound < 0:
                raise Refusal("commands.backup.damaged_start", file=str(path))
            if self.rescue and not found.ok:
                with Journal.building(rescued := disk.beside(path, "rescued", SUFFIX)) as journal:
                    history.refill(journal, islice(history.turns(conn, salvage=True), found.sound + 1))
                session.adopt(Campaign.open(rescued))
                result = session.reply(ok=False, turns=found.sound, file=str(rescued))
                return result.show("commands.backup.rescued", turn=found.sound, file=str(rescued))
        if not found.ok:
            if session.opened:
                session.opened.journal.found_damaged = True
            refusal = _refusal(found, str(path))
            refusal.lang = next((lang for lang in LANGS if lang == found.document["setup"]["lang"]), None)
            raise refusal
        session.campaign.state()  # the rules must be able to read what the turns add up to
        return session.reply(ok=True, turns=found.sound).show("commands.backup.sound", count=found.sound)


def _refusal(found: history.Findings, file: str) -> Refusal:
    if found.turn_damaged:
        return Refusal("commands.backup.damaged_turn", file=file, number=found.sound + 1)
    if found.file_damaged:
        return Refusal("commands.backup.damaged", file=file)
    return Refusal("commands.backup.altered_narration", file=file, number=found.altered)
