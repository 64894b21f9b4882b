"""A chat bot in miniature: each message that starts with ! is played, and the answer is posted back.

    oracle serve
    python examples/bot.py URL CAMPAIGN TOKEN

Standard input and output stand in for the chat.
"""

import sys
import uuid

import httpx

ATTEMPTS = 3


def play(client: httpx.Client, line: str, message_id: str) -> dict:
    """The message's id is the request's, so sending it again after a timeout never rolls twice."""
    body = {"line": line, "request_id": message_id}
    for _ in range(ATTEMPTS - 1):
        try:
            return client.post("play", json=body).json()
        except httpx.TransportError:
            continue
    return client.post("play", json=body).json()


def reply(answer: dict) -> list[str]:
    if "error" in answer:
        return [answer["error"]["message"]]
    said = [line["text"] for line in answer["lines"] if not line.get("secret")]
    if answer["narration"]:
        said.append(answer["narration"]["text"])
    if answer["pending"]:
        said += [answer["pending"]["question"], " or ".join(f"!{line}" for line in answer["next"])]
    return said


def main(url: str, campaign: str, token: str) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=f"{url}/api/campaigns/{campaign}/", headers=headers, timeout=90) as client:
        for message in sys.stdin:
            if message.startswith("!"):
                print(*reply(play(client, message[1:].strip(), str(uuid.uuid4()))), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
