"""Which campaign a session plays in: the one that it was given, or else the last one opened."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Self

from oracle import folders
from oracle.api.rights import Player
from oracle.core.errors import Refusal
from oracle.core.text import Lang
from oracle.language import user_language

if TYPE_CHECKING:
    from oracle.api.campaign import Campaign


class CurrentCampaign:
    """Opens the campaign only when a command needs it. Only `close` and `with` are part of the public API."""

    def __init__(self, campaign: Campaign | str | os.PathLike[str] | None) -> None:
        given = isinstance(campaign, str | os.PathLike)
        self.path = Path(os.path.expanduser(campaign)) if isinstance(campaign, str | os.PathLike) else None
        self.opened: Campaign | None = None if given else campaign  # type: ignore[assignment]
        self.player = Player()  # who sends the commands, which decides what they may do and see

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            from oracle.api.campaign import Campaign

            self.opened = Campaign.open(self.file)
        return self.opened

    @property
    def file(self) -> Path:
        """The campaign's file, even if it is too damaged to open."""
        if (path := self.opened.path if self.opened else self.path or self._last()) is None:
            raise Refusal("journal.no_campaign")
        return path

    @property
    def has_campaign(self) -> bool:
        return bool(self.opened or self.path or self._last())

    @property
    def lang(self) -> Lang:
        return self.opened.lang if self.opened else user_language()

    def adopt(self, campaign: Campaign) -> None:
        """Switch to this campaign, and make it the default for the next time that none is named."""
        if self.opened is not campaign:
            self.close()
        self.opened, self.path = campaign, None
        try:
            folders.write_atomically(folders.data_dir() / "last-campaign", str(campaign.path.absolute()))
        except (OSError, UnicodeError):
            return  # the campaign itself is safe; only the shortcut to it is missing

    def _last(self) -> Path | None:
        if self.player.remote:
            return None
        try:
            path = Path((folders.data_dir() / "last-campaign").read_text(encoding="utf-8"))
            return path if path.is_file() else None
        except (OSError, ValueError):
            return None
