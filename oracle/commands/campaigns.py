"""Creating, listing, opening, renaming and forking campaigns."""

from __future__ import annotations

import os
import re
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from oracle import folders
from oracle.api.campaign import Campaign
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.content import packs
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import Lang, word
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Mode
from oracle.games import SystemName
from oracle.journal import disk, history
from oracle.journal.store import Journal
from oracle.language import user_language

SUFFIX = ".oracle"
File = Annotated[str, Field(min_length=1, max_length=4096)]  # not a Text, which would tidy the spaces in a path
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # no file may have such a name, whatever its suffix


class New(SessionCommand):
    usage = Usage("new", "nouvelle", "Create an empty campaign", "Créer une campagne vide", local=True)
    name: Annotated[Name | None, Arg("Its title", "Son titre", "nom", rest=True)] = None
    system: Annotated[SystemName, Flag("The game", "Le jeu", "système")] = "pool"
    variant: Annotated[
        Literal["blockbuster", "raw"] | None,
        Flag("The variant of the pool game", "La variante du jeu pool", "variante"),
    ] = None
    mode: Annotated[
        Mode, Flag("Who is the GM: the engine, or you", "Qui mène : le moteur, ou vous", values={"mj": "gm"})
    ] = "solo"
    universe: Annotated[
        packs.PackId | None,
        Flag("The setting of its stories", "Le cadre de ses histoires", "univers", choices=packs.ids),
    ] = None
    lang: Annotated[Lang | None, Flag("Its language", "Sa langue", "langue")] = None
    seed: Annotated[Name | None, Flag("The same seed gives the same dice", "Même graine, mêmes dés", "graine")] = None

    def use(self, session: Session) -> Result:
        lang = self.lang or user_language()
        path = session.path or free_path(self.name or self.universe or packs.default_for(self.system, lang))
        options: dict[str, Any] = self.model_dump() | {"lang": lang}
        session.adopt(campaign := Campaign.create(path, **options))
        setup = campaign.view()["campaign"]
        result = session.reply(campaign=setup, file=str(path))
        result.turn = 0
        return result.show("commands.campaigns.created", name=setup["name"], file=str(path))


class List(SessionCommand):
    usage = Usage("campaign list", "campagne liste", "List your campaigns", "Lister vos campagnes", local=True)

    def use(self, session: Session) -> Result:
        result = Result({"campaigns": (found := _campaigns(session))}, lang=session.lang)
        for each in found:
            key = "commands.campaigns.unread" if each["turn"] is None else "commands.campaigns.row"
            result.show(key, mark="*" if each["current"] else " ", **each)
        return result if found else result.show("commands.campaigns.none")


class Open(SessionCommand):
    usage = Usage("campaign open", "campagne ouvrir", "Continue a campaign", "Reprendre une campagne", local=True)
    name: Annotated[Text, Arg("Its title or its file", "Son titre ou son fichier", "nom", "file", rest=True)]

    def use(self, session: Session) -> Result:
        path = path_of(self.name)
        if not os.path.isfile(path) and os.sep not in self.name:
            path = _named(self.name, _campaigns(session))
        campaign = Campaign.open(path)
        setup = campaign.view()["campaign"]
        session.adopt(campaign)
        result = session.reply(campaign=setup, file=str(path))
        return result.show("commands.campaigns.opened", name=setup["name"], turn=campaign.turn)


class Rename(SessionCommand):
    usage = Usage("campaign rename", "campagne renommer", "Change the title", "Changer le titre", local=True)
    name: Annotated[Name, Arg("The new title", "Le nouveau titre", "nom", rest=True)]

    def use(self, session: Session) -> Result:
        campaign = session.campaign
        with campaign.journal.writing():
            campaign.journal.rename(self.name)
        result = session.reply(campaign=campaign.view()["campaign"], file=str(campaign.path))
        return result.show("commands.campaigns.renamed", name=self.name)


class Fork(SessionCommand):
    usage = Usage(
        "campaign fork",
        "campagne bifurquer",
        "Continue in a copy, from any turn",
        "Continuer dans une copie, depuis n'importe quel tour",
        local=True,
    )
    name: Annotated[Name | None, Arg("The copy's title", "Le titre de la copie", "nom", rest=True)] = None
    turn: Annotated[int | None, Field(ge=0), Flag("The last turn kept", "Le dernier tour conservé", "tour")] = None
    output: Annotated[File | None, Flag("The copy's file", "Le fichier de la copie", "sortie", "file", short="o")] = (
        None
    )

    def use(self, session: Session) -> Result:
        source = session.campaign
        head, title = source.turn, source.state().setup.name
        turn = head if self.turn is None else self.turn
        if turn > head:
            raise Refusal("commands.campaigns.no_such_turn", turn=turn, last=head)
        name = self.name or word("commands.campaigns.what_if", source.lang, name=title[:150], turn=turn)
        path = path_of(self.output) if self.output else free_path(name)
        with source.journal.frozen() as past, Journal.building(path) as journal:
            history.refill(journal, islice(history.turns(past.conn), turn + 1))
            journal.rename(name)
        session.adopt(campaign := Campaign.open(path))
        result = session.reply(campaign=campaign.view()["campaign"], file=str(path))
        return result.show("commands.campaigns.forked", name=name, turn=turn, source=title, file=str(path))


def path_of(typed: str) -> Path:
    if "\0" in typed:
        raise Refusal("commands.files.unreadable", file=typed)
    try:
        os.fsencode(typed)
    except UnicodeError:  # the locale cannot spell this name, so it is spelt in UTF-8
        typed = os.fsdecode(typed.encode(errors="replace"))
    return Path(os.path.expanduser(typed))


def _campaigns(session: Session) -> list[dict[str, Any]]:
    """The campaigns in the user's folder, and the one in play wherever it is."""
    current = Path(os.path.realpath(session.file)) if session.has_campaign else None
    paths = {Path(os.path.realpath(path)) for path in folders.campaigns_dir().glob(f"*{SUFFIX}")} | {current}
    return [{**_glance(path), "current": path == current} for path in sorted(filter(None, paths)) if path.is_file()]


def _glance(path: Path) -> dict[str, Any]:
    """Read a campaign's title and turn for a list, without migrating it or writing to it."""
    with suppress(Refusal), closing(Journal(path, migrate=False)) as journal:
        setup = journal.document["setup"]
        return {"name": setup["name"], "system": setup["system"], "turn": journal.head, "file": str(path)}
    return {"name": path.stem, "system": None, "turn": None, "file": str(path)}


def _named(name: str, campaigns: list[dict[str, Any]]) -> Path:
    titles = names.match(name, {each["name"] for each in campaigns})
    found = [Path(each["file"]) for each in campaigns if each["name"] in titles]
    found = found or [path for each in campaigns if name in ((path := Path(each["file"])).name, path.stem)]
    if len(found) > 1:
        raise Refusal("commands.campaigns.ambiguous_name", name=name, files=[path.name for path in found[:8]])
    return found[0] if found else _named(names.resolve(name, [each["name"] for each in campaigns]), campaigns)


def free_path(name: str) -> Path:
    """A path in the user's folder that no campaign uses yet."""
    stem = re.sub(r"[^a-z0-9]+", "-", names.fold(name))[:60].strip("-") or "campaign"
    if _WINDOWS_DEVICE.fullmatch(stem):  # on every system, since the file may be copied to Windows
        stem += "-campaign"
    paths = (folders.campaigns_dir() / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not disk.taken_by(path))
