"""Score the guard and the vocabulary on the held-out sets: `python -m tests.heldout`.

The sets are model-labelled and were written without sight of the code. Never tune on them: this prints
counts and no item, and no test asserts them.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

from oracle import Campaign, Session
from oracle.core.lines import line, split
from oracle.core.text import LANGS
from oracle.narrator.guard import Expectation, check


def items(name, lang):
    rows = Path(__file__).with_name(f"{name}-{lang}.jsonl").read_text(encoding="utf-8").split("\n")
    return [json.loads(row) for row in rows if row]


def rejected(item, lang):
    expected = Expectation(lang, item["outcome"], [item["pc"]], excluded=item["excluded"], action=item["action"])
    return check(item["text"], expected) is not None


def score_guard(batch, lang):
    faulty, good = items(f"{batch}-faulty", lang), items(f"{batch}-good", lang)
    caught = Counter(item["fault"] for item in faulty if rejected(item, lang))
    alarms = sum(rejected(item, lang) for item in good)
    print(f"{lang}, set {batch}: caught {caught.total()} of {len(faulty)}; false alarms {alarms} of {len(good)}")
    for kind, count in Counter(item["fault"] for item in faulty).items():
        print(f"    {kind}: {caught[kind]} of {count}")


def score_vocabulary(lang):
    """Through `do`, in a pool campaign with one PC."""
    verdicts = Counter()
    with tempfile.TemporaryDirectory() as folder, Campaign.create(Path(folder, "c"), lang=lang, seed=1) as campaign:
        campaign.do("pc add Sam")
        for item in items("actions", lang):
            proposal = Session(campaign, offline=True).play(line("do", item["text"]))["proposal"]
            words = split(proposal["line"]) if proposal else []
            named = {"ask"} if words[:1] == ["ask"] else set(words)
            verdicts["right" if named & {item["stat"], *item["also"]} else "wrong" if words else "asked"] += 1
    print(f"{lang}: actions", ", ".join(f"{verdict} {verdicts[verdict]}" for verdict in ("right", "asked", "wrong")))


for lang in LANGS:
    score_guard("a", lang)
    score_guard("b", lang)
    score_vocabulary(lang)
