"""Questions that the open case's board answers. Only what `case show` gives the players is ever read here."""

import re

from oracle.core.inflections import singular
from oracle.core.names import fold
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, roots, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.story.living import finds, learning
from oracle.story.living.telling import line
from oracle.story.mystery import board
from oracle.story.state import Access, Case, Suspect
from oracle.world import nouns


def answer(t: StoryTurn, question: Question) -> Answer | None:
    if (case := t.state.story.open_case) is None:
        return None
    if question.says("ruling_out") and not any(each.side == "suspect" for each in question.called):
        return _remaining(t, case)
    if question.says("clues_so_far"):
        return Answer(_clues(t, case), lasting=False)
    if question.says("the_culprit"):
        return _of_the_culprit(t, case, question)
    if (question.asks == "who" or question.says("the_suspects")) and question.says("on_edge"):
        return Answer(line(t, "answers.all_on_edge"), lasting=False)
    return _by_habit(t, case, question) or _suspects(t, case, question) or _lead(t, case, question)


def evidence(t: StoryTurn, question: Question) -> Answer | None:
    """The dice may add no clue to a case, and say nothing of what a lead holds."""
    if (case := t.state.story.open_case) is None:
        return None
    said = {singular(each.text, t.lang) for each in question.words}
    for each in _leads(case):
        if nouns.naming(each.lead.partition(",")[0], t.lang).head in said:
            return Answer(line(t, "answers.in_a_lead", lead=each.lead), withheld=True)
    if question.says("presence") and finds.kind_of(t, question.plain, "trace"):
        return Answer(line(t, "answers.no_evidence", lead=learning.lead(t)), withheld=True)
    return None


def touches_a_habit(t: StoryTurn, said: str) -> bool:
    case = t.state.story.open_case
    return bool(case and _habit_asked(t, case, said))


def _leads(case: Case) -> list[Access]:
    ahead = case.ahead.accesses if case.ahead and case.ahead.question else []
    return [each for each in ahead if each.lead and each.kind != "divination"]


def _remaining(t: StoryTurn, case: Case) -> Answer:
    """What the clues found do to the files. The last step, from two suspects to one, is left to the players."""
    left, said = [each.name for each in case.suspects if not each.accused], list[str]()
    for each in case.discoveries:
        if not (each.found_by and (finding := board.finding_of(each))):
            continue
        cleared = [name for name in left if name in each.clears]
        if len(left) - len(cleared) < 2:
            return Answer(" ".join([*said, line(t, "answers.last_step", names=left, finding=finding)]), lasting=False)
        said.append(line(t, "answers.rules_out", finding=finding, names=cleared) if cleared else finding)
        left = [name for name in left if name not in cleared]
    said = said or [line(t, "answers.no_clue")]
    return Answer(" ".join([*said, line(t, "answers.suspects", names=left)]), lasting=False)


def _findings(t: StoryTurn, case: Case) -> list[str]:
    return [board.finding_of(each) or board.clue_of(each, t.lang) for each in case.discoveries if each.found_by]


def _clues(t: StoryTurn, case: Case) -> str:
    found = " ".join(_findings(t, case)) or line(t, "answers.no_clue")
    if case.ahead is None:
        return f"{found} {line(t, 'answers.all_clues')}"
    return f"{found} {line(t, 'looking.lead', lead=learning.lead(t))}"


def _of_the_culprit(t: StoryTurn, case: Case, question: Question) -> Answer | None:
    """What a clue already found says on that point."""
    asked = roots(question.text, t.lang)
    for habits in zip(*(each.habits for each in case.suspects), strict=False):
        topic = roots(" ".join(habits), t.lang)
        for finding in _findings(t, case) if asked & topic else []:
            if asked & topic & roots(finding, t.lang):
                return Answer(finding, lasting=False)
    return None


def _habit_asked(t: StoryTurn, case: Case, said: str) -> tuple[int, str] | None:
    """The line of the files that it is about, and the habit that it names there, if it names one."""
    asked = roots(said, t.lang) - roots(" ".join(each.name for each in case.suspects), t.lang)
    # Whoever looks at their feet sees their shoes.
    groups = [roots(each, t.lang) for each in vocabulary(t.lang)["habit_groups"]]
    akin = {word for group in groups if asked & group for word in group}
    scored = []
    for at, column in enumerate(zip(*(each.habits for each in case.suspects), strict=False)):
        # In "has a cat and hates dogs" the first clause is the habit. "Never takes the lift" is left to be read.
        clauses = {habit: re.split(r",| (?:and|but|et|mais) ", habit)[0] for habit in column}
        words = {habit: roots(clause, t.lang) for habit, clause in clauses.items()}
        shared = set.intersection(*words.values())
        negative = any(re.search(vocabulary(t.lang)["denial"], fold(each)) for each in clauses.values())
        named = [habit for habit in words if asked & (words[habit] - shared) and not negative]
        topic = roots(" ".join(column), t.lang)
        if hits := len(asked & topic) or int(bool(akin & topic)):
            scored.append((hits, at, named[0] if len(named) == 1 else ""))
    hits, at, habit = max(scored, default=(0, 0, ""))
    others = asked - roots(vocabulary(t.lang)["suspect_words"], t.lang)
    return (at, habit) if hits and 2 * hits > len(others) else None


def _by_habit(t: StoryTurn, case: Case, question: Question) -> Answer | None:
    if (
        question.asks in ("where", "why") or question.says("guilt") or question.says("what_i_know")
    ):  # a habit may share a word with these by chance
        return None
    if (asked := _habit_asked(t, case, question.text)) is None:
        return None
    at, habit = asked
    named = [each for each in case.suspects if any(one.name == each.name for one in question.named)]
    if named:
        said = " ".join(line(t, "answers.habit", name=each.name, habit=each.habits[at]) for each in named)
        return Answer(said, lasting=False, yes=all(each.habits[at] == habit for each in named) if habit else None)
    if question.asks != "who" and not question.says("the_suspects"):
        return None
    habits = [habit] if habit else list(dict.fromkeys(each.habits[at] for each in case.suspects))
    groups = {one: [each.name for each in case.suspects if each.habits[at] == one] for one in habits}
    return Answer(" ".join(_group(t, one, groups[one]) for one in habits), lasting=False)


def _group(t: StoryTurn, habit: str, names: list[str]) -> str:
    return line(t, "answers.by_habit" if names[1:] else "answers.habit", habit=habit, names=names, name=names[0])


def _suspects(t: StoryTurn, case: Case, question: Question) -> Answer | None:
    if not question.says("list_of_suspects"):
        return None
    if _findings(t, case):
        return _remaining(t, case)
    names = [_with_role(each) for each in case.suspects if not each.accused]
    return Answer(line(t, "answers.suspects", names=names), lasting=False)


def _lead(t: StoryTurn, case: Case, question: Question) -> Answer | None:
    """Who or where one of the open leads is. What it holds takes a search."""
    asked = question.stems - stems(vocabulary(t.lang)["finding"], t.lang)
    of_people = question.says("one_of_them") or any(each.side for each in question.named)
    if not (case.ahead and asked) or question.asks == "whether" or of_people:
        return None
    for each in _leads(case):
        if asked <= stems(each.lead, t.lang):
            return Answer(line(t, "answers.a_lead", lead=each.lead, question=case.ahead.question), lasting=False)
    return None


def _with_role(suspect: Suspect) -> str:
    return f"{suspect.name} ({suspect.role})" if suspect.role else suspect.name
