"""What people say to a question when nothing is written for it. It names the subject, and invents nothing."""

import re

from oracle.games.contract import StoryTurn
from oracle.intent.asking import secrets, settled, yes_or_no
from oracle.intent.asking.question import stems
from oracle.intent.talking import confiding, roles, selves, suspects
from oracle.intent.talking.asked import Asked
from oracle.intent.talking.topics import listed
from oracle.story.living import briefed, telling
from oracle.story.living.telling import line
from oracle.world.entities import Fact

_WITNESSED = ("seen", "heard", "known", "anyone")


def failing_that(t: StoryTurn, asked: Asked) -> str:
    if aside := confiding.offered(t, asked):
        return aside
    if not roles.is_willing(asked.person):
        return _will_not_say(t, asked)
    is_closed = asked.question.asks == "whether" and not (asked.subject or asked.says("open_question"))
    if is_closed and (said := _yes_or_no(t, asked)):
        return said
    if roles.is_busy(t):
        return asked.opened(line(t, "replies.busy_asked"))
    if is_closed and asked.leading and asked.says("of_their_own"):
        return line(t, "replies.not_granted" if asked.role == "suspect" else "replies.granted")
    if (
        asked.role == "contact"
        and not is_closed
        and not asked.person.fact("want")
        and briefed.entry_of(t, asked.person)
    ):
        return asked.opened(line(t, "replies.price_first", text=selves.want(t, asked)))
    if (
        asked.role == "suspect"
        and asked.caught("of_the_past")
        and (said := _for_themselves(t, asked, is_closed=is_closed))
    ):
        return said
    if asked.says("of_their_own") and not asked.subject:
        return (
            asked.opened(line(t, f"replies.{'not_that_i_know' if asked.says('anything') else 'not_sure'}"))
            if is_closed
            else _keeps_it_back(t, asked)
        )
    return _does_not_know(t, asked, is_closed=is_closed)


def _will_not_say(t: StoryTurn, asked: Asked) -> str:
    """The villain cannot resist saying what they want, and why."""
    person, is_closed = asked.person, asked.question.asks == "whether" and not asked.subject
    who = asked.role if asked.role in roles.OPPONENTS else "cold"
    refusal = asked.opened(line(t, f"replies.{who}_{'retort' if is_closed else 'refusal'}"))
    if who != "villain":
        return refusal
    if not person.fact("want") and (wanted := selves.want(t, asked)):
        return f"{refusal} {line(t, 'replies.villain_demand', text=wanted)}"
    reason = confiding.motive(t, asked, again=False)
    return f"{refusal} {line(t, 'replies.villain_reason', text=reason)}" if reason else refusal


def _for_themselves(t: StoryTurn, asked: Asked, *, is_closed: bool) -> str:
    """A suspect who is asked about the time of the deed gives their alibi, once, as the reason for not knowing."""
    if is_closed:
        return "" if asked.says("of_their_own") else asked.opened(line(t, "replies.noticed_nothing"))
    is_of_the_night = asked.says("of_the_night") and not (asked.subject or asked.person.fact("alibi"))
    alibi = suspects.written(t, asked, "alibi") if is_of_the_night else ""
    return alibi and asked.opened(line(t, "replies.only_for_myself", text=alibi), asked.embedded())


def _keeps_it_back(t: StoryTurn, asked: Asked) -> str:
    """Nobody is ignorant of their own life, so they decline."""
    who = asked.role if asked.role in ("patron", "suspect", "contact", "culprit") else "stranger"
    kind = (
        asked.question.asks
        if asked.question.asks == "why"
        or (who == "suspect" and asked.question.asks == "what" and asked.caught("of_the_past"))
        else "private"
    )
    key = f"replies.{who}_{kind}"
    # A suspect who said "why I took it" back would seem to confess.
    return asked.opened(line(t, key, who=asked.person), "" if who == "suspect" else asked.embedded())


def _does_not_know(t: StoryTurn, asked: Asked, *, is_closed: bool) -> str:
    is_a_figure = asked.question.asks in ("when", "how")
    if asked.role in ("culprit", "beaten") or (asked.role == "contact" and not is_closed):
        said = asked.opened(line(t, f"replies.{asked.role}_unsure"), "" if is_closed else asked.embedded())
    elif is_closed and (stated := asked.stated(yes=True)):
        said = line(t, "replies.does_not_know_whether", stated=stated).replace(" si il", " s'il")
    elif not (is_closed or asked.subject or (asked.role == "suspect" and asked.is_personal)) and (
        embedded := asked.embedded()
    ):
        said = line(t, f"replies.does_not_know_{'exactly' if is_a_figure else 'what'}", what=embedded)
    else:
        kind = "knows_little" if asked.subject else "cannot_say" if is_closed else f"unknown_{asked.question.asks}"
        said = asked.opened(line(t, f"replies.{kind}"))
    # The same lead after every answer would be a nag.
    just_given = f"pointed {t.state.story.scene.number}"
    if asked.role == "contact" or asked.question.asks == "when" or just_given in asked.person.properties:
        asked.person.properties = [each for each in asked.person.properties if each != just_given]
        return said
    asked.person.properties = [*(each for each in asked.person.properties if "pointed " not in each), just_given]
    return f"{said} {confiding.pointer(t, asked.person)}"


def _key(asked: Asked) -> str:
    """ "You" is another person with each listener."""
    question = asked.question
    if asked.is_personal:
        question.mentions = {-1: asked.person, **question.mentions}
    return question.key()


def _yes_or_no(t: StoryTurn, asked: Asked) -> str:
    """The dice decide what is so, and they tell it in the words of the question. No roll makes evidence."""
    question = asked.question
    kinds = listed(t.lang)["details"].items()
    kind = next((name for name, pattern in kinds if re.search(pattern, asked.plain)), "other")
    if not asked.stated(yes=True) and (kind in ("other", "anyone") or asked.says("no_plain_answer")):
        # A bare yes or no would be ambiguous.
        return asked.opened(line(t, "replies.not_that_i_know")) if kind in _WITNESSED else ""
    is_secret = secrets.touched(t, question)
    if is_secret and kind == "known" and question.named:
        yes: bool | None = True
    elif (is_secret and kind != "exists") or (asked.role == "suspect" and kind in ("seen", "heard", "did", "anyone")):
        # Of the case they can only say that they did and saw nothing.
        if kind == "other" or question.says("guilt"):
            return ""
        yes = _as_already_told(t, asked) or False
    elif (yes := _as_already_told(t, asked)) is None:
        is_history = briefed.briefing(t) and (asked.caught("of_the_past") or t.state.story.open_case)
        if kind == "other" and (question.named or asked.says("of_their_fate") or is_history):
            return ""  # the adventure may have its own truth about them
        # A yes would promise a lead that a written adventure does not have.
        invents_a_lead = kind in _WITNESSED and briefed.briefing(t)
        yes = asked.leading or asked.says("affection") or (not invents_a_lead and _rolled(t, asked))
    side = "yes" if yes else "no"
    written = (confiding.written_of(t, asked.person, each) for each in question.named if yes and kind == "known")
    detail = next(filter(None, written), "") or line(t, f"replies.{kind}_{side}", who=asked.person)
    if stated := asked.stated(yes=bool(yes)):
        return f"{line(t, f'replies.{side}', stated=stated)} {detail}"
    said = f"{line(t, f'replies.bare_{side}')} {detail}"
    return said if kind in ("own", "did") else asked.opened(said)


def _rolled(t: StoryTurn, asked: Asked) -> bool:
    yes = t.dice.roll(1, 100, "reply", physical=False)[0] <= 50
    person, side = asked.person, "yes" if yes else "no"
    word = t.word(f"story.questions.{side}")
    settled.keep(t, _key(asked), word, side, source=person.id)
    shown = line(t, "replies.noted", who=person, question=telling.quoted(t, asked.text), answer=word)
    telling.learn(t, person, Fact(relation=_key(asked), text=shown, value=side, source=person.id))
    return yes


def _as_already_told(t: StoryTurn, asked: Asked) -> bool | None:
    """By an earlier answer, or by the prose."""
    _key(asked)
    if (known := yes_or_no.known(t, asked.question)) is not None:
        return known
    wanted = asked.question.stems
    if wanted and asked.is_personal and wanted <= stems(f"{asked.person.name} {asked.person.text}", t.lang):
        return True
    affirmed = (each for each in t.state.world.prose if not re.search(r"\b(?:not?|never|pas|jamais)\b|\?|n't", each))
    return (len(wanted) > 1 and any(wanted <= stems(each, t.lang) for each in affirmed)) or None
