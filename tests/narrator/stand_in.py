"""A scripted model behind the real client."""

import json
from itertools import count

import httpx

from oracle.narrator.providers import exchange
from tests.narrator.vendor_mocks import KEY, URL, delta, events, plain, said

PROSE = {"en": "Rain runs down the wall. A door bangs somewhere.", "fr": "La pluie coule sur le mur. Une porte claque."}
_THINGS = ["amber", "birch", "cedar", "dune", "ember", "fern", "grove", "heath", "iris", "jade", "kelp"]


class StandIn:
    """An answer is prose, an object, an HTTP status or a handler. Once they are spent, it answers harmlessly."""

    def __init__(self, monkeypatch):
        self.answers, self.bodies, self.lang = [], [], "en"
        self._serial = count()
        for name, value in {"PROVIDER": "openai", "MODEL": "m", "BASE_URL": URL, "API_KEY": KEY}.items():
            monkeypatch.setenv(f"ORACLE_RPG_{name}", value)
        transport = httpx.MockTransport(self._answer)
        monkeypatch.setattr(exchange, "connect", lambda *_: httpx.AsyncClient(transport=transport))

    def will(self, *answers):
        self.answers[:], self.bodies[:] = answers, []

    @property
    def prompts(self):
        return ["\n".join(message["content"] for message in body["messages"]) for body in self.bodies]

    def _answer(self, request):
        if request.method == "GET":
            return plain({"data": [{"id": "small"}, {"id": "large"}]})(request)
        self.bodies.append(body := json.loads(request.content))
        self.headers = request.headers
        answer = self.answers.pop(0) if self.answers else self._harmless(body)
        if isinstance(answer, int):
            at_once = {"retry-after-ms": "0"} if answer >= 500 else {}
            answer = plain({"error": {"message": f"No, says {KEY}"}}, answer, **at_once)
        elif isinstance(answer, dict):
            answer = said(json.dumps(answer))
        elif isinstance(answer, str):
            pieces = [delta(answer[at : at + 9]) for at in range(0, len(answer), 9)]
            usage = {"choices": [], "usage": {"prompt_tokens": 11, "completion_tokens": 5}}
            answer = events(*pieces, delta(finish="stop"), usage, "data: [DONE]")
        return answer(request)

    def _harmless(self, body):
        if "response_format" not in body:
            return PROSE[self.lang]
        fields = body["response_format"]["json_schema"]["schema"]["properties"]
        return {name: f"{_THINGS[(n := next(self._serial)) % len(_THINGS)]} {n}" for name in fields}
