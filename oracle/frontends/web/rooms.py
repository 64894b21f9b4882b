"""The campaigns being served. A request names one by an id, which is looked up and never turned into a file path."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from oracle import folders
from oracle.api import rights
from oracle.api.campaign import Campaign
from oracle.api.rights import Player
from oracle.commands.campaigns import SUFFIX
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.journal.store import Journal

MAX_LISTED = 100


class Room:
    """One open campaign, which every request shares, and the prose being written for it."""

    def __init__(self, name: str, campaign: Campaign) -> None:
        self.id = name
        self.campaign = campaign
        self.offline = str(campaign.path.absolute()) in _offline_paths()
        self.drafts: dict[int, str] = {}
        self.listeners: set[Callable[[], None]] = set()

    def check_present(self, player: Player) -> Player:
        """Refuse the link of a character who has left the campaign. Returns the player under their present name."""
        if player.character:
            with self.campaign.journal.lock:
                self.campaign.journal.catch_up()
                player = rights.after_renamings(player, self.campaign.journal.document)
                rights.check_present(player, self.campaign.journal.document.get("joined", {}))
        return player

    def draft(self, turn: int, text: str) -> None:
        self.drafts[turn] = self.drafts.get(turn, "") + text
        self.ring()

    def settle(self, turn: int | None) -> None:
        if turn is not None:
            self.drafts.pop(turn, None)
        self.ring()

    def ring(self) -> None:
        for listener in list(self.listeners):
            listener()

    def choose_offline(self, offline: bool) -> None:
        """The choice is saved, so that a campaign played offline does not start calling the model after a restart."""
        self.offline, path, before = offline, str(self.campaign.path.absolute()), _offline_paths()
        after = before | {path} if offline else before - {path}
        if after != before:
            with suppress(OSError):  # the choice still holds while the server runs
                folders.write_atomically(_offline_file(), json.dumps(sorted(after)))


class Rooms:
    def __init__(self) -> None:
        self.open: dict[str, Room] = {}
        self._paths: dict[str, Path] = {}
        self._lock = threading.RLock()

    def add(self, campaign: Campaign) -> Room:
        with self._lock:
            name = self._id_of(campaign.path)
            self.open[name] = room = Room(name, campaign)
            return room

    def get(self, name: str) -> Room:
        with self._lock:
            if name in self.open:
                return self.open[name]
            self._scan()
            if name not in self._paths:
                raise Refusal("web.api.not_found")
            return self.add(Campaign.open(self._paths[name]))

    def listing(self) -> list[dict[str, Any]]:
        """The campaigns, most recently played first. A file that cannot be read is left out."""
        with self._lock:
            self._scan()
            paths = sorted(self._paths.items(), key=lambda item: -_last_written(item[1]))
        found = []
        for name, path in paths[:MAX_LISTED]:
            with suppress(Refusal), Campaign(Journal(path, migrate=False)) as campaign:
                state = campaign.state()
                setup = state.setup.model_dump(exclude={"seed"})
                found.append({"id": name, **setup, "turn": campaign.turn, "pcs": campaign.system.names(state, "pc")})
        return found

    def close(self) -> None:
        for room in self.open.values():
            room.campaign.close()

    def _scan(self) -> None:
        for path in sorted(folders.campaigns_dir().glob(f"*{SUFFIX}")):
            self._id_of(path)

    def _id_of(self, path: Path) -> str:
        path = path.resolve()
        stem = re.sub(r"[^a-z0-9]+", "-", fold(path.stem)).strip("-") or "campaign"
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(name for name in names if self._paths.setdefault(name, path) == path)


def _last_written(path: Path) -> float:
    times = [0.0]
    for file in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            stat = file.stat()
            times += [stat.st_mtime] if stat.st_size else []
    return max(times)


def _offline_file() -> Path:
    return folders.data_dir() / "offline-campaigns.json"


def _offline_paths() -> set[str]:
    try:
        return set(map(str, json.loads(_offline_file().read_text(encoding="utf-8"))))
    except (OSError, ValueError, TypeError):
        return set()
