"""A case as each audience may see it. The players get files and clues, and rule out suspects themselves."""

from typing import Any

from oracle.core import text
from oracle.core.audience import GM
from oracle.core.grammar import capitalised
from oracle.core.names import fold
from oracle.core.text import Lang, Phrase
from oracle.games.display import Panel
from oracle.story.state import Access, Case, Discovery, StoryState, Suspect


def panel(state: StoryState, audience: str) -> Panel:
    case, lang = state.story.case, state.setup.lang
    if case is None:
        return Panel("case", "")
    data = public(case, lang) | (_hidden(case) if audience == GM else {})
    if case.status != "open":
        return Panel("case", "", data=data)
    return Panel("case", text.word("story.cases.title", lang, title=case.title), lines(case, lang, audience), data=data)


def lines(case: Case, lang: Lang, audience: str) -> list[str]:
    said = [*hook_of(case), *(file_of(each, lang) for each in case.suspects)]
    for each in case.discoveries:
        if each.found_by:
            said.append(
                text.word("story.cases.noted", lang, clue=clue_of(each, lang), finding=finding_of(each)).strip()
            )
            if each.clears and not each.question:
                said.append(text.word("story.cases.alibis", lang, names=each.clears))
    said += [text.word("story.cases.plan_advances", lang, step=step.name) for step in case.plan.reached]
    if case.status == "open" and case.ahead:
        said.append(text.word("story.cases.leads", lang, leads=" · ".join(leads_of(case.ahead, lang))))
    if audience == GM or case.status != "open":
        said.append(solution_of(case, lang))
        said += [fit_of(each, lang) for each in case.discoveries]
        said.append(text.word("story.cases.plan", lang, steps=[step.name for step in case.plan.steps]))
    return said


def public(case: Case, lang: Lang) -> dict[str, Any]:
    ahead = case.ahead if case.status == "open" else None
    return {
        "title": case.title,
        "text": case.hook,
        "status": case.status,
        "source": case.source,
        "suspects": [each.name for each in case.suspects],
        "files": [each.model_dump() for each in case.suspects],
        "question": ahead and ahead.question,
        "leads": [{"kind": each.kind, "text": each.lead} for each in ahead.accesses if each.lead] if ahead else [],
        "clues": [clue_of(each, lang) for each in case.discoveries if each.found_by],
        "signs": [step.name for step in case.plan.reached],
        **({} if case.status == "open" else {"truth": case.truth, "culprit": case.culprit}),
    }


def hook_of(case: Case) -> list[str]:
    """The premise, unless it only repeats the title."""
    return [] if fold(case.hook).rstrip(". ") == fold(case.title) else [_as_sentence(case.hook)]


def file_of(suspect: Suspect, lang: Lang) -> str:
    said = ", ".join(filter(None, [suspect.name, suspect.role]))
    if suspect.habits:
        said = text.word("story.cases.file", lang, who=said, habits=" · ".join(suspect.habits))
    if suspect.says:
        said = text.word("story.cases.file_says", lang, file=said, says=suspect.says)
    return text.word("story.cases.file_cleared" if suspect.accused else "story.cases.file_open", lang, file=said)


def leads_of(discovery: Discovery, lang: Lang) -> list[str]:
    return [
        text.word("story.cases.lead", lang, kind=_kind(each), lead=each.lead) if each.lead else _kind(each).word(lang)
        for each in discovery.accesses
        if each.kind != "divination"
    ]


def clue_of(discovery: Discovery, lang: Lang) -> str:
    access = discovery.access(discovery.found_by or "place")
    lead = access.lead or Phrase(f"story.cases.from_{access.kind}")
    return text.word("story.cases.clue", lang, lead=lead, text=access.text)


def finding_of(discovery: Discovery) -> str:
    """What the clue means. A vision is left for the player to read."""
    plain = (
        discovery.found_by != "divination" and discovery.access(discovery.found_by or "place").text != discovery.text
    )
    return discovery.text if plain else ""


def solution_of(case: Case, lang: Lang) -> str:
    key = "story.cases.solution_shared" if case.accomplice else "story.cases.solution"
    return text.word(key, lang, culprit=case.culprit, truth=_as_sentence(case.truth))


def fit_of(discovery: Discovery, lang: Lang) -> str:
    key = "story.cases.fit" if discovery.clears else "story.cases.fit_bare"
    return text.word(key, lang, finding=_as_sentence(discovery.text), names=discovery.clears)


def _as_sentence(said: str) -> str:
    """With a capital and a full stop, which the GM may not have typed."""
    return capitalised(said) + "." * (not said.rstrip("\"”»') ").endswith(tuple(".!?…")))


def _kind(access: Access) -> Phrase:
    return Phrase(f"story.cases.{access.kind}")


def _hidden(case: Case) -> dict[str, Any]:
    return {
        "truth": case.truth,
        "culprit": case.culprit,
        "plan": [step.name for step in case.plan.steps],
        "discoveries": [
            {
                "text": each.text,
                "clears": each.clears,
                "accesses": [access.model_dump() for access in each.accesses],
                "found": each.found_by is not None,
            }
            for each in case.discoveries
        ],
    }
