"""Line editing at a real terminal: history, completion and the status line."""

import os
import re

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from oracle import folders
from oracle.api.session import Session
from oracle.core.text import printable
from oracle.frontends.cli.completion import LineCompleter
from oracle.story.views import status


class Keyboard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._editor: PromptSession[str] = PromptSession(
            history=_history(), completer=LineCompleter(session), complete_while_typing=False, reserve_space_for_menu=4
        )

    def read(self, suggestion: str) -> str:
        """`suggestion` is what an empty line will play."""
        campaign = self._session.opened
        self._editor.bottom_toolbar = (campaign and printable(status(campaign.system, campaign.state()))) or None
        print()
        return self._editor.prompt("> ", placeholder=[("fg:ansibrightblack", printable(suggestion))])


def _history() -> History:
    """It holds whatever was typed, secrets too, so only its owner may read it."""
    path = folders.data_dir() / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_APPEND | os.O_WRONLY, 0o600))
    except OSError:
        return InMemoryHistory()
    return _KeylessHistory(path)


class _KeylessHistory(FileHistory):
    def store_string(self, string: str) -> None:
        """No command takes an API key, but one may be typed by mistake while setting the narrator up."""
        if not re.search(r"narrat\w*\s+(?:setup|config)|api_key", string, re.IGNORECASE):
            super().store_string(string)
