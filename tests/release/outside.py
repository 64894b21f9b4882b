"""The surface as another program meets it: a process of its own, and a server on a free local port."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

import httpx

import oracle
from oracle import Campaign

from .promises import of_answer, of_schema

ORACLE = [sys.executable, "-m", "oracle"]

# A method, a path, and a body. `…` is the campaign's own path.
CALLS = [
    ("GET", "/api/me", None),
    ("GET", "/api/universes?lang=fr", None),
    ("POST", "/api/campaigns", {"name": "Other", "system": "segments", "seed": "1", "offline": True}),
    ("GET", "/api/campaigns", None),
    ("GET", "…/links", None),
    ("PUT", "…/narrator", {"offline": True}),
    ("POST", "…/play", {"line": "ask Is it late?", "request_id": "a", "intent": "I wonder"}),
    ("POST", "…/pool/check", {"pc": "Inès", "stat": "DEX", "dice": [6, 6], "request_id": "b"}),
    ("POST", "/api/oracle/roll", {"expr": "2d6"}),
    ("GET", "…/turns?before=99", None),
    ("POST", "…/play", {"line": "roll d6", "expected_turn": 1}),
    ("POST", "…/play", {"line": "xyzzy"}),
    ("POST", "…/play", {"line": "backup copy.oracle"}),
    ("POST", "…/play", []),
    ("GET", "…/play", None),
    ("GET", "/api/campaigns/none/turns", None),
]
# What these answer changes with the page.
PAGE_CALLS = [
    ("GET", "/", None),
    ("GET", "…/board", None),
    ("GET", "…/commands", None),
    ("POST", "…/preview", {"line": "check Inès DEX"}),
]


@contextmanager
def elsewhere():
    """In an empty folder, with none of the user's settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ORACLE_RPG_")}
    kept |= {"ORACLE_RPG_LANG": "en", "PYTHONPATH": str(Path(oracle.__file__).resolve().parent.parent)}
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, kept, clear=True, ORACLE_RPG_DIR=str(Path(folder, "home"))),
        chdir(folder),
    ):
        yield


def _campaign():
    with Campaign.create("a.oracle", mode="gm", seed=1) as campaign:
        campaign.do("pc add Inès")
        campaign.do("note hidden --secret --pin")


def _run(words, script=""):
    done = subprocess.run([*ORACLE, *words.split()], input=script, capture_output=True, encoding="utf-8", timeout=120)
    return done.returncode, done.stdout


def _asked(words, script=""):
    """The last JSON answer, or an empty one."""
    printed = _run(words, script)[1].splitlines()
    return json.loads(printed[-1]) if printed and printed[-1].startswith("{") else {}


def shell():
    """The global flags, each by its effect."""
    with elsewhere():
        _campaign()
        status, refusal = _run("--json roll 1/0")
        works = {
            "-c, --json": _asked("-c a.oracle --json show").get("pins") == ["hidden"],
            "--campaign=, a final --json": _asked("--campaign=a.oracle show --json").get("pins") == ["hidden"],
            "--as": _asked("-c a.oracle --as Inès --json show").get("pins") == [],
            "--offline, play -": _asked("-c a.oracle --offline --json play -", "# A comment\nask Why?").get(
                "narration"
            ),
            "--no-narration, jouer": _asked("--no-narration --json jouer -", "ask Why?").get("narration", 1) is None,
            "--version": _run("--version")[1].startswith("oracle "),
            "--help": "roll" in _run("--help")[1],
            "-h": "roll" in _run("roll -h")[1],
            "a refusal exits with 2": status == 2,
        }
        fields = {"roll": _asked("roll 2d6 --json"), "a refusal": json.loads(refusal)}
    found = {f"{name} | {path}" for name, answer in fields.items() for path in of_answer(answer)}
    return found | {name for name, does in works.items() if does}


def service():
    with elsewhere():
        _campaign()
        command = [*ORACLE, "-c", "a.oracle", "--json", "--offline", "serve", "--port", "0"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
            try:
                first = json.loads(server.stdout.readline())
                with httpx.Client(base_url=first["url"], trust_env=False, timeout=120) as client:
                    found = {f"serve | {path}" for path in of_answer(first)}
                    found.update(_described(client.get("/openapi.json").json()))
                    found.add(f"no token | {client.get('/api/me').status_code}")
                    client.headers["Authorization"] = f"Bearer {first['gm_token']}"
                    own = f"/api/campaigns/{first['campaign']}"
                    return found | set(_called(client, own)) | set(_streamed(client, own))
            finally:
                server.terminate()


def _described(spec):
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            owner = f"{method.upper()} {path}"
            yield owner
            for each in operation.get("parameters", ()):
                yield from of_schema(f"{owner} {each['in']} {each['name']}", each["schema"], spec)
                yield from [f"{owner} | needs {each['name']}"] if each.get("required") else []
            if body := operation.get("requestBody"):
                yield from of_schema(f"{owner} body", body["content"]["application/json"]["schema"], spec)


def _called(client, own):
    for call in CALLS + PAGE_CALLS:
        method, path, body = call
        response = client.request(method, path.replace("…", own), json=body)
        owner = f"{method} {path} {json.dumps(body, ensure_ascii=False)}"
        yield f"{owner} | status {response.status_code}"
        if call in CALLS:
            yield from (f"{owner} | {each}" for each in of_answer(response.json()))
            yield from [f"{owner} | {response.json()['error']['code']}"] if response.is_error else []


def _streamed(client, own):
    """Replay the events so far, up to the first narration."""
    event = None
    with client.stream("GET", f"{own}/events", headers={"Last-Event-ID": "0.0"}) as response:
        for line in response.iter_lines():
            name, _, value = line.partition(": ")
            event = value if name == "event" else event
            if name == "data":
                data = json.loads(value)
                yield from (f"event {event} | {each}" for each in of_answer(data))
                if event == "narration" or data.get("narration"):
                    return
