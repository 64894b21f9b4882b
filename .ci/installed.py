"""Play an installed Oracle from another folder: its rules, prompts and page must all have shipped.

installed.py PATH_OF_THE_COMMAND PORT_OF_THE_MODEL
"""

import json
import os
import re
import subprocess
import sys

import httpx

command, port = sys.argv[1:]


def oracle(*words, **env):
    done = subprocess.run([command, "--json", *words], capture_output=True, text=True, env=os.environ | env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


for system, lang in (("segments", "fr"), ("conspirations", "fr"), ("pool", "en")):
    oracle("new", "--system", system, "--lang", lang, "--seed", "1")
    assert oracle("start")["next"]
    assert oracle("choose", "1")["lines"]
    assert oracle("show")["pcs"]

model = {"PROVIDER": "llamacpp", "MODEL": "smollm2", "BASE_URL": f"http://127.0.0.1:{port}/v1", "API_KEY": "test-key"}
oracle("-c", "told.oracle", "new")
oracle("-c", "told.oracle", "ask", "Is the door locked?", **{f"ORACLE_RPG_{key}": model[key] for key in model})
assert "Is the door locked?" in json.dumps(oracle("-c", "told.oracle", "prompt"))
assert "Is the door locked?" in oracle("-c", "told.oracle", "export", "--format", "html")["document"]

with subprocess.Popen([command, "--json", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        with httpx.Client(base_url=json.loads(server.stdout.readline())["url"], trust_env=False) as client:
            assets = re.findall(
                r'(?:href|src)="(static/[^"]+\.(?:css|js)[^"]*)"', client.get("/").raise_for_status().text
            )
            assert assets
            assert client.get("/openapi.json").raise_for_status().json()["paths"]
            for asset in assets:
                client.get(asset).raise_for_status()
    finally:
        server.terminate()
print("played", command)
