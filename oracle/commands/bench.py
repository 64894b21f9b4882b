"""The scenes of rules/bench.toml, each played in a campaign of its own so that every model gets the same prompts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from oracle import bundled
from oracle.api.campaign import Campaign
from oracle.api.result import Result
from oracle.api.session import Session
from oracle.core.errors import Refusal
from oracle.core.text import Lang, Phrase
from oracle.journal import requests
from oracle.narrator.providers.breaker import Breaker
from oracle.narrator.settings import Settings

# After one of these failures, the later scenes would fail too.
_HOPELESS = ("no_model", "no_key", "bad_key", "forbidden", "billing", "unreachable", "not_found", "redirect")


@dataclass
class Trial:
    name: str
    task: str  # narration or invention
    source: str
    text: str
    faults: list[str]
    failure: str | None
    first_word: float | None  # seconds until the model's first checked sentence
    seconds: float
    requests: int
    prompt_tokens: int
    completion_tokens: int


def trials(chosen: Settings, lang: Lang) -> Iterator[Trial]:
    script = bundled.load("bench")
    universe = script["universe"]
    with TemporaryDirectory() as folder:
        for number, scene in enumerate(script["scenes"]):
            Breaker(chosen).reset()  # a timeout in one scene must not pause the provider for the next
            with Campaign.create(Path(folder) / f"{number}.oracle", universe=universe, lang=lang, seed=1) as campaign:
                for line in [*script["setup"][lang], *scene[lang][:-1]]:
                    campaign.do(line)
                yield _play(campaign, scene, scene[lang][-1])


def _play(campaign: Campaign, scene: dict[str, Any], line: str) -> Trial:
    heard: list[float] = []
    session = Session(campaign, on_prose=lambda _: heard.append(monotonic()))
    start = monotonic()
    result = session.play(line)
    seconds, calls, spent = monotonic() - start, session.model_calls, requests.total(campaign.journal)
    assert calls
    if calls.interrupted:
        raise KeyboardInterrupt
    failure = calls.narrator.failure
    if failure and failure.kind in _HOPELESS:
        raise Refusal("commands.narrator.bench_failed", why=failure.phrase)
    told = [vars(result.narration)] if result.narration else []
    made = result.fields.get("options") or result.fields.get("chase", {}).get("obstacles")
    task, texts = ("invention", made) if scene.get("invents") else ("narration", told)
    source = "model" if all(each["source"] == "model" for each in texts) else "tables"
    # If the narration came in several pieces, the first is the model's, even when offline narration finished it.
    spoke = task == "narration" and (source == "model" or len(heard) > 1)
    return Trial(
        scene["name"],
        task,
        source,
        " · ".join(each["text"] for each in texts),
        [fault.kind for fault in calls.narrator.faults] if task == "narration" else [],
        failure.kind if failure else None,
        round(heard[0] - start, 2) if spoke else None,
        round(seconds, 2),
        *spent[:3],
    )


def progress(trial: Trial, lang: Lang) -> Result:
    troubles = [*trial.faults, *filter(None, [trial.failure])]
    source, faults = Phrase(f"commands.narrator.by_{trial.source}"), troubles or Phrase("commands.narrator.no_fault")
    result = Result(lang=lang)
    result.show(
        "commands.narrator.scene", name=trial.name, source=source, faults=faults, seconds=round(trial.seconds, 1)
    )
    return result.show("commands.narrator.sample", text=" ".join(trial.text.split()))


def summed_up(done: list[Trial], result: Result) -> Result:
    told, invented = ([each for each in done if each.task == task] for task in ("narration", "invention"))
    faults = Counter(kind for each in told for kind in each.faults)
    waits = [each.first_word for each in told if each.first_word is not None]
    summary: dict[str, Any] = {
        "narrations": len(told),
        "clean": sum(each.source == "model" and not each.faults for each in told),
        "repaired": sum(each.source == "model" and bool(each.faults) for each in told),
        "fallbacks": sum(each.source == "tables" for each in told),
        "faults": dict(faults.most_common()),
        "inventions": len(invented),
        "invented": sum(each.source == "model" for each in invented),
        "first_word": round(median(waits), 1) if waits else None,
        **{key: sum(getattr(each, key) for each in done) for key in ("requests", "prompt_tokens", "completion_tokens")},
    }
    result.fields["summary"] = summary
    listed = [f"{kind} × {count}" for kind, count in faults.most_common()] or Phrase("commands.narrator.no_fault")
    return result.show(
        "commands.narrator.summary", **summary | {"faults": listed, "first_word": summary["first_word"] or "–"}
    )
