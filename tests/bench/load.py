"""Fifty clients on loopback: Oracle's turns against a bare FastAPI route that does one durable append.

    python tests/bench/load.py [REQUESTS_PER_CLIENT]

The two servers take turns in the same run, so that both meet the same machine. It fails on an error,
a lost or doubled turn, or less than half the bare route's rate.
"""

import asyncio
import json
import os
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).parents[2]
CLIENTS, ROUNDS, SECONDS_AT_MOST = 50, 5, 120
LINES = {"note": "note the bridge is out", "roll": "roll 2d6+1", "check": "check Inès DEX --difficulty 1"}


def serve_bare(path):
    import uvicorn
    from fastapi import FastAPI
    from pydantic import BaseModel

    class Play(BaseModel):
        line: str
        request_id: str

    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE turns (line, request_id)")
    app, lock = FastAPI(), threading.Lock()

    @app.post("/api/campaigns/bare/play")
    def play(body: Play):
        with lock:
            return {"turn": db.execute("INSERT INTO turns VALUES (?, ?)", [body.line, body.request_id]).lastrowid}

    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen(1024)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    print(json.dumps({"url": url, "campaign": "bare", "gm_token": ""}), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False)).run([listener])


async def client(server, line, count, turns, waits):
    """Plain HTTP/1.1: a client library would cost more than either server, and hide the difference."""
    authority = server["url"].removeprefix("http://")
    reader, writer = await asyncio.open_connection(*authority.split(":"))
    head = f"POST /api/campaigns/{server['campaign']}/play HTTP/1.1\r\nHost: {authority}\r\n"
    head += f"Authorization: Bearer {server['gm_token']}\r\nContent-Type: application/json\r\n"
    for _ in range(count):
        body, sent = json.dumps({"line": line, "request_id": os.urandom(8).hex()}), time.perf_counter()
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        headers = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
        assert headers.split()[1] == b"200", answer
        turns.append(json.loads(answer)["turn"])
        waits.append(time.perf_counter() - sent)
    writer.close()


async def burst(server, line, count):
    turns, waits, start = [], [], time.perf_counter()
    clients = asyncio.gather(*(client(server, line, count, turns, waits) for _ in range(CLIENTS)))
    await asyncio.wait_for(clients, SECONDS_AT_MOST)
    rate = len(turns) / (time.perf_counter() - start)
    assert sorted(turns) == list(range(min(turns), min(turns) + CLIENTS * count)), "a turn was lost or doubled"
    return rate, statistics.quantiles(waits, n=100)[-1], max(turns)


def main(count):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        options = {"env": os.environ | {"ORACLE_RPG_DIR": folder}, "cwd": ROOT, "stdout": subprocess.PIPE}
        oracle = [sys.executable, "-m", "oracle", "-c", f"{folder}/load.oracle", "--json", "--offline"]
        subprocess.run([*oracle, "play", "-"], input="new --seed 1\npc add Inès --stat DEX=3\n".encode(), **options)

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)
            return json.loads(process.stdout.readline())

        bare, ours = (
            start(sys.executable, __file__, "bare", f"{folder}/bare.db"),
            start(*oracle, "serve", "--port", "0"),
        )
        cases = {"bare": (bare, LINES["note"]), **{name: (ours, line) for name, line in LINES.items()}}
        for case in cases.values():
            asyncio.run(burst(*case, 2))
        rounds = [{name: asyncio.run(burst(*case, count)) for name, case in cases.items()} for _ in range(ROUNDS)]
        assert rounds[-1]["check"][2] == 1 + len(LINES) * CLIENTS * (2 + ROUNDS * count), "a turn was lost or doubled"
        subprocess.run([*oracle, "verify"], check=True, **options)
    ratios = {name: statistics.median(each[name][0] / each["bare"][0] for each in rounds) for name in cases}
    for name, ratio in ratios.items():
        rate, slowest = (statistics.median(each[name][at] for each in rounds) for at in (0, 1))
        print(f"{name:6} {rate:6.0f} requests/s   {ratio:4.0%} of bare   p99 {1000 * slowest:4.0f} ms")
    print(f"{os.cpu_count()} cores" + (f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""))
    return min(ratios.values()) < 0.5


if __name__ == "__main__":
    arguments = sys.argv[1:]
    sys.exit(serve_bare(arguments[1]) if arguments[:1] == ["bare"] else main(min(200, int(*arguments or [10]))))
