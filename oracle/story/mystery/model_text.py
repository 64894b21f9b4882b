"""Texts that a model writes for a case. It is told neither the culprit nor the truth, so it cannot reveal them."""

from collections.abc import Mapping

from oracle.core import text
from oracle.core.names import fold
from oracle.core.tracks import Mark
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import allowed
from oracle.story.state import Case


def add_model_text(t: StoryTurn, case: Case, *, title: bool, plot: bool) -> None:
    """Give each suspect a line to say. `title` also asks for a title, and `plot` for a motive, a means and a plan."""
    fields = {
        f"says_{n}": t.word("story.cases.ask_says", name=each.name, role=each.role or "?")
        for n, each in enumerate(case.suspects, 1)
    }
    steps = range(1, len(case.plan.steps) + 1)
    if title:
        fields["title"] = t.word("story.cases.ask_title")
    if plot:
        fields |= {part: t.word(f"story.cases.ask_{part}") for part in ("motive", "means", "hiding")}
        fields |= {f"{part}_{n}": t.word(f"story.cases.ask_{part}", n=n) for n in steps for part in ("step", "sign")}
    made = t.invent(t.word("story.cases.order", hook=case.hook), fields, secret=True)
    if not made or not allowed(t, [list(made.values())]):
        return
    case.source = "model"
    for n, suspect in enumerate(case.suspects, 1):
        suspect.says = made[f"says_{n}"].strip('"«»“” ')
    if _names_a_suspect(case, made):  # it would accuse someone at random
        return
    case.title = made.get("title", case.title)
    if plot:
        parts = {"motive": made["motive"], "means": made["means"], "at": made["hiding"].rstrip(".")}
        case.truth = text.word("story.cases.truth", t.lang, culprit=case.culprit, **parts)
        case.plan.steps = [Mark(name=made[f"step_{n}"], text=made[f"sign_{n}"], source="model") for n in steps]


def _names_a_suspect(case: Case, made: Mapping[str, str]) -> bool:
    said = fold(" ".join(each for key, each in made.items() if not key.startswith("says_")))
    marks = [word for each in case.suspects for word in [*fold(each.name).split(), fold(each.role)] if word[3:]]
    return any(mark in said for mark in marks)
