"""`serve`, which starts the HTTP API and the web page."""

from __future__ import annotations

import os
import sys
from typing import Annotated

from pydantic import Field

from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.core.model import Name
from oracle.engine.command import Flag, Usage


class Serve(SessionCommand):
    usage = Usage("serve", "servir", "Play in a browser", "Jouer dans un navigateur", local=True)
    port: Annotated[int | None, Field(ge=0, le=65535), Flag("0 picks a free port", "0 choisit un port libre")] = None
    host: Annotated[
        Name, Flag("0.0.0.0 lets other machines in", "0.0.0.0 laisse entrer les autres machines", "hôte")
    ] = "127.0.0.1"
    allow_host: Annotated[
        list[Name], Field(max_length=20), Flag("Another name for this server", "Un autre nom de ce serveur", "nom-hôte")
    ] = []

    def use(self, session: Session) -> Result:
        from oracle.api.campaign import Campaign
        from oracle.frontends.web.server import Server
        from oracle.frontends.web.service import Service

        # The server opens its own connection, so that the prompt's is still open once the server has stopped.
        campaign = Campaign.open(session.campaign.path) if session.has_campaign else None
        service = Service(campaign, offline=session.offline, narration=session.narration)
        server, keys = Server(service, self.host, self.port, self.allow_host), service.keyring
        fields = {
            "url": server.url,
            "campaign": keys.table.campaign,
            "gm_token": keys.gm.token,
            "table_token": keys.table.token,
        }
        own_link = f"{server.url}/#token={keys.gm.token}"

        def serve() -> None:
            if _at_a_desk():
                import threading
                import webbrowser

                threading.Thread(target=webbrowser.open, args=[own_link], daemon=True).start()
            server.serve_until_stopped()

        result = Result(fields, lang=session.lang, afterwards=serve)
        result.show("web.serve.fields", text=" ".join(f"{name}={value or '-'}" for name, value in fields.items()))
        result.show("web.serve.own_link", link=own_link)
        if campaign:
            result.show("web.serve.players_link", link=f"{server.url}/#token={keys.table.token}")
        return result.show("web.serve.private" if server.loopback else "web.serve.public")


def _at_a_desk() -> bool:
    """Whether there is a graphical display. Without one, Python would open a text browser in the terminal."""
    display = sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(sys.stdin.isatty() and sys.stdout.isatty() and (display or os.environ.get("BROWSER")))
