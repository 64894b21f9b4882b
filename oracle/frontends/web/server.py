"""Opens the listening socket and runs uvicorn on it."""

import errno
import socket
from collections.abc import Sequence
from ipaddress import ip_address
from types import FrameType

import uvicorn

from oracle.core.errors import Refusal
from oracle.frontends.web.app import create_app
from oracle.frontends.web.service import Service

USUAL_PORT = 8766


class Server(uvicorn.Server):
    """It listens as soon as it is made, so that its address can be given out before it runs."""

    def __init__(self, service: Service, host: str = "127.0.0.1", port: int | None = 0, names: Sequence[str] = ()):
        self.service = service
        self.socket = _listen(host, port)
        bound, port = self.socket.getsockname()[:2]
        address = ip_address(bound)
        self.loopback = address.is_loopback
        own = [] if self.loopback else [socket.gethostname(), f"{socket.gethostname().partition('.')[0]}.local"]
        shown = socket.gethostname() if address.is_unspecified else bound
        self.url = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
        app = create_app(service, names=[host, *own, *names], loopback=self.loopback)
        quiet = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(quiet)

    def serve_until_stopped(self) -> None:
        try:
            self.run([self.socket])
        finally:
            self.service.close()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.service.closing = True  # or the event streams would keep it waiting
        super().handle_exit(sig, frame)

    def stop(self) -> None:
        self.service.closing = self.should_exit = True


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        made = socket.create_server((host, USUAL_PORT if port is None else port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise Refusal("web.serve.cannot_listen", host=host) from None
        if port is None:
            return _listen(host, 0)
        raise Refusal("web.serve.port_taken", port=port) from None
    # asyncio turns Nagle's delay off only on a socket that says it is TCP: without this, 40 ms a request.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, made.detach())
