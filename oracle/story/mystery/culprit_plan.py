"""The culprit's plan, which advances whenever the heroes lose time."""

from oracle.games.contract import StoryTurn, run_step


def time_passes(t: StoryTurn) -> None:
    """Call it for a wait, a rest or a night. A `time` complication calls it already."""
    advance_plan(t)
    if (quest := t.state.story.quest) and quest.directed:
        run_step(t, "director.delay")


def advance_plan(t: StoryTurn) -> None:
    """The culprit of the open case takes a step, and the players see only that step."""
    case = t.state.story.open_case
    if case is None or case.plan.complete:
        return
    step = case.plan.advance()
    t.say("story.cases.plan_advances", step=step.name)
    t.tell("story.cases.plan_sign", step=step.name, text=step.text or t.word("story.cases.bare_sign", step=step.name))
    if case.plan.complete:
        t.say("story.cases.plan_complete")
