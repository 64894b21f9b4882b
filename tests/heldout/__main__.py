"""Score the guard on the held-out sets: `python -m tests.heldout`.

The sets are model-labelled and were written without sight of the code. Never tune on them: this prints
counts and no item, and no test asserts them.
"""

import json
from collections import Counter
from pathlib import Path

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


for lang in LANGS:
    score_guard("a", lang)
    score_guard("b", lang)
