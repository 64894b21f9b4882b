"""Whether a question touches a hidden truth. The guilty and the innocent get the same treatment."""

from oracle.content import universe
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, stems
from oracle.story.living import briefed, present
from oracle.world import nouns


def touched(t: StoryTurn, question: Question) -> bool:
    return _of_the_case(t, question) or _of_the_plot(t, question) or _of_the_gm(t, question)


def _of_the_case(t: StoryTurn, question: Question) -> bool:
    """Any question about a suspect, about guilt, or about the deed as the players or the GM have told it."""
    case = t.state.story.open_case
    if case is None:
        return False
    lang = t.lang
    suspects = {word for each in case.suspects for word in stems(each.name, lang)}
    roles = {word for each in case.suspects if each.role for word in stems(nouns.naming(each.role, lang).head, lang)}
    if question.stems & (suspects | roles) or any(each.side == "suspect" for each in question.named):
        return True
    if question.says("one_of_them"):
        return True
    hidden = " ".join([case.truth, *(each.text for each in case.discoveries), *(each.name for each in case.plan.steps)])
    shared = question.stems & (stems(f"{case.title} {case.hook} {hidden}", lang) - suspects)
    if question.asks == "whether" and not question.says("past") and (here := present.here(t)):
        shared -= stems(" ".join([case.title, here.name, *here.words]), lang)  # how the place is laid out is no secret
    return (
        question.says("guilt")
        or (question.asks == "how" and question.says("past") and not question.says("counting"))
        or len(shared) >= min(2, len(question.stems) or 1)
        or bool(shared and question.asks != "whether")
    )


def _of_the_plot(t: StoryTurn, question: Question) -> bool:
    """Who is behind it, where the prize is, and the mystery that is still to come."""
    quest = t.state.story.quest
    if quest is None:
        return False
    means = question.asks == "how" and question.says("past") and not question.says("counting")
    if "case" in quest.parts and (question.says("guilt") or means or _about_the_deed(t, question)):
        return True
    if (
        quest.part != "showdown"
        and question.asks in ("where", "who")
        and any("sought" in each.properties for each in question.named)
    ):
        return question.asks == "where" or question.says("holding")
    if quest.villain_known:
        return False
    bosses = [each.name for each in universe.load(t.state.setup.universe, t.lang).adversaries if each.rank == "boss"]
    names = [*bosses, quest.plot.villain.name]
    named = any(
        stems(name, t.lang) <= question.stems or stems(name.split()[-1], t.lang) & question.stems for name in names
    )
    titles = {word for each in quest.plot.villain.name.split() if each[0].isupper() for word in stems(each, t.lang)}
    named |= any(each.typed[0].isupper() and stems(each.text, t.lang) & titles for each in question.words[1:])
    of_the_foes = any(each.side == "foes" for each in question.named)
    named |= question.asks == "who" and of_the_foes and question.says("of_standing")
    return named or question.says("mastermind") or stems(quest.plot.lair.name, t.lang) <= question.stems


def _about_the_deed(t: StoryTurn, question: Question) -> bool:
    found = briefed.briefing(t)
    coming = {word for each in (found.suspects if found else []) for word in stems(each.name, t.lang)}
    return bool(question.stems & coming)


def _of_the_gm(t: StoryTurn, question: Question) -> bool:
    """An entity's secret, a hidden entity or fact, or a secret pinned note."""
    world, lang = t.state.world, t.lang
    factions = {each.name: each.secret for each in t.state.story.factions}
    named = [*question.named, *(each for word in question.words for each in world.find(f"word:{word.text}", 4))]
    for one in named:
        hidden = " ".join(
            [one.secret, factions.get(one.name, ""), *(each.text for each in one.facts if each.audience != "table")]
        )
        if one.audience != "table" or question.stems & (stems(hidden, lang) - stems(one.name, lang)):
            return True
        if hidden.strip() and question.says("secrecy"):
            return True
    notes = [stems(each.text, lang) for each in t.state.story.pins if each.secret]
    return any(len(question.stems & each) >= min(2, len(question.stems) or 1) for each in notes)
