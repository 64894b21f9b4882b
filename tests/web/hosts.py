"""A real server on a loopback port, and a model that answers only when it is let."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from oracle import Campaign
from oracle.frontends.web.server import Server
from oracle.frontends.web.service import Service


class Host:
    def __init__(self, path, *lines, empty=False, **options):
        self.path = path
        self.campaign = None if empty else Campaign.create(path, **{"seed": "SEED-CANARY", **options})
        for line in lines:
            self.campaign.do(line)
        self.service = Service(self.campaign)
        self.server = Server(self.service)
        self.url, self.id = self.server.url, self.service.keyring.table.campaign
        self.gm, self.table = self.service.keyring.gm.token, self.service.keyring.table.token
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self._thread = threading.Thread(target=self.server.serve_until_stopped)
        self._thread.start()

    def dismiss(self):
        self.client.close()
        self.server.stop()

    def stop(self):
        self.dismiss()
        self._thread.join()

    def call(self, path, body=None, token=None, method=None, **headers):
        """A path that does not start with a slash is the campaign's."""
        path = path if path.startswith("/") else f"/api/campaigns/{self.id}/{path}"
        headers = {"Authorization": f"Bearer {token or self.gm}", **headers}
        return self.client.request(method or ("GET" if body is None else "POST"), path, json=body, headers=headers)

    def play(self, line, token=None, **envelope):
        return self.call("play", {"line": line, **envelope}, token)

    def link(self, name):
        return next(each["token"] for each in self.call("links").json()["characters"] if each["name"] == name)

    @contextmanager
    def events(self, token=None, position=None):
        headers = {"Authorization": f"Bearer {token or self.gm}", **({"Last-Event-ID": position} if position else {})}
        with self.client.stream("GET", f"/api/campaigns/{self.id}/events", headers=headers) as response:
            assert response.headers["content-type"].startswith("text/event-stream")
            yield _events(response)


def _events(response):
    fields = {}
    for line in response.iter_lines():
        assert not line.startswith(":"), "the stream fell silent"
        if line:
            name, _, fields[name] = line.partition(": ")
        elif "data" in fields:
            yield fields["event"], json.loads(fields.pop("data")), fields["id"]


class SlowModel(ThreadingHTTPServer):
    """It streams the opening at once, and the ending when `go` is set."""

    OPENING = "Rain hammers the tin roofs of the old market. Somewhere a shutter bangs in the wind. "
    ENDING = "The street smells of wet stone."
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.go, self.asked = threading.Event(), threading.Semaphore(0)
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def stop(self):
        self.go.set()
        self.shutdown()
        self.server_close()


class _Answer(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self._say(self.server.OPENING, None)
        self.server.asked.release()
        self.server.go.wait(60)
        self._say(self.server.ENDING, "stop")
        self.wfile.write(b"data: [DONE]\n\n")

    def _say(self, text, finish):
        chunk = {"choices": [{"delta": {"content": text}, "finish_reason": finish}]}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *_):
        pass
