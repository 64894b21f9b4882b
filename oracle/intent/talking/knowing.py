"""What people say when no written line fits: they answer in the player's terms, or say who might know."""

import re

from oracle.content import briefings
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking import secrets, settled, yes_or_no
from oracle.intent.asking.question import stems
from oracle.intent.sentence.tokens import small
from oracle.intent.talking.asked import Asked, has, listed
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, learning, present, telling
from oracle.story.living.telling import line
from oracle.story.mystery import building
from oracle.world.entities import Entity, Fact


def pointer(t: StoryTurn, person: Entity) -> str:
    """Who or where might know."""
    case, quest = t.state.story.open_case, t.state.story.quest
    if case and not case.ahead:
        return line(t, "replies.you_know_more")
    here = present.here(t)
    if not (case or quest):
        place = here or next(iter(t.state.listed("places")), None)
        return line(t, "replies.ask_around_here" if place else "replies.ask_around", it=place or "")
    lead = learning.lead(t, person.name)
    return line(t, "replies.ask_around" if here and here.name == lead else "replies.try", lead=lead)


def does_not_know(t: StoryTurn, asked: Asked) -> str:
    if len(asked.question.words) <= 2 and asked.question.asks != "whether" and not asked.question.stems:
        said = line(t, "replies.no_name" if asked.question.asks == "who" else "replies.no_more")
    elif asked.subject.lower() in small(t.lang, "pronouns"):
        said = line(t, "replies.no_more")
    elif asked.subject and (subject := asked.in_their_mouth(asked.subject)):
        said = line(t, "replies.knows_little", subject=subject)
    elif asked.question.asks == "whether" and (stated := asked.stated(yes=True)):
        said = line(t, "replies.does_not_know_whether", stated=stated).replace(" si il", " s'il")
    elif embedded := asked.embedded():
        if _is_about_themselves(asked):
            return line(t, "replies.own_affair" if asked.question.asks == "what" else "replies.private", what=embedded)
        if asked.question.asks == "who" and asked.is_personal and has(embedded, "first_person", t.lang):
            return line(t, "replies.no_names_yet", what=embedded)
        said = line(t, "replies.does_not_know_what", what=embedded)
    elif again := said_back(asked):
        said = line(t, "replies.does_not_know_that", question=again)
    else:
        said = line(t, "replies.does_not_know")
    return f"{said} {pointer(t, asked.person)}"


def _is_about_themselves(asked: Asked) -> bool:
    return bool(
        re.match(
            r"(?:\S+ ){1,3}(?:I |je |j'|my |m(?:on|a|es) |est m(?:on|a) |for me)(?!think|know|pens|sais|crois|suppose)",
            asked.embedded(),
        )
    )


def said_back(asked: Asked) -> str:
    """The question again, to be followed by its answer."""
    said = asked.in_their_mouth()
    is_closed = asked.question.asks == "whether" and not asked.says("open_at_the_end")
    if said and asked.lang == "fr" and is_closed and not re.match("s[i']", said):
        said = re.sub(r"^si il", "s'il", f"si {asked.stated(yes=True)}") if asked.stated(yes=True) else ""
    return said


def remark(t: StoryTurn, person: Entity, one: Entity) -> str:
    """What the adventure has written for people to say of someone or something."""
    found, entry = briefed.briefing(t), briefed.entry_of(t, one)
    about = entry.about if isinstance(entry, briefings.Person | briefings.Thing) else ""
    if about and (person.side == "patron" or not (present.is_foe(person) or has(about, "first_person", t.lang))):
        telling.learn(t, one, Fact(relation="about", text=telling.quoted(t, about), source=person.id))
        return about
    return next((each.opinion for each in allowed(t, found.suspects if found else []) if each.name == one.name), "")


def opinion(t: StoryTurn, asked: Asked) -> str:
    """On the subject of "tell me about X", when the adventure has no line for it."""
    person, quest = asked.person, t.state.story.adventure
    one = next((each for each in asked.topic.named if each.side != "hero"), None)
    subject = asked.subject or asked.caught("identity") or asked.caught("acquaintance")
    if quest and quest.villain_known and stems(subject, t.lang) & stems(quest.plot.villain.name.split()[-1], t.lang):
        return line(t, "replies.of_villain", it=quest.plot.villain.name, lair=quest.plot.lair.name)
    if one and (known := person.fact(f"thinks of {one.id}")):
        return known.value
    said = _of_a_person(t, one) if one and one.kind == "person" else ""
    if not said and (told := _printed(t, one, subject)):
        said = line(t, "replies.common_knowledge", text=told)
    if one and said:
        t.state.world.name(one)
        kept = Fact(relation=f"thinks of {one.id}", text=telling.quoted(t, said), value=said, source=person.id)
        telling.learn(t, person, kept)
    return said


def _of_a_person(t: StoryTurn, one: Entity) -> str:
    if present.is_foe(one):
        return line(t, "replies.of_foes", it=one)
    if one.side == "suspect" or one.gone or (briefed.entry_of(t, one) and one.side != "patron"):
        return ""
    role = re.split(r"[.,]", one.text)[0]
    known_as = line(t, "replies.known_as", it=one, role=role) if role else line(t, "replies.a_local", it=one)
    return (
        f"{known_as} {line(t, 'replies.of_patron' if one.side == 'patron' else 'replies.of_someone', it=one)}".strip()
    )


def _printed(t: StoryTurn, one: Entity | None, subject: str) -> str:
    """What has been told of it, or can be seen of it, in words that anyone could say."""
    entry, quest = briefed.entry_of(t, one) if one else None, t.state.story.adventure
    wanted = stems(subject, t.lang)
    told = [entry.text if entry else "", one.text if one and one.kind == "place" else ""]
    if quest and wanted and "case" not in quest.parts and not t.state.story.open_case:
        told += [quest.plot.lair.text] if wanted <= stems(quest.plot.lair.name, t.lang) else []
    told += [each for each in t.state.world.prose if wanted and wanted <= stems(each, t.lang)]
    sayable = (each for each in told if each and not re.search('[“”«»"]', each))
    neutral = (
        each for each in sayable if not (has(each, "second_person", t.lang) or has(each, "first_person", t.lang))
    )
    return next(neutral, "")


def open_answer(t: StoryTurn, asked: Asked) -> str:
    """Who, where, when, why and how. It names nobody whom the adventure does not have."""
    question, measures = asked.question, listed(t.lang)["small_answers"]
    if question.asks == "who" and (said := _who(t, asked)):
        return said
    if question.asks == "where" and (said := _where(t, asked)):
        return said
    seen = next(filter(None, (briefed.entry_of(t, each) for each in question.named)), None)
    if seen and re.search(measures["looked_like"], question.plain) and not has(seen.text, "second_person", t.lang):
        return seen.text
    if secrets.touched(t, question) and question.says("guilt"):
        return ""
    if fact := settled.recall(t, _key(asked)):
        return fact.text
    kind = next((name for name, pattern in measures.items() if re.search(pattern, question.plain)), "")
    if not kind and _is_about_themselves(asked) and question.asks in ("why", "where", "how"):
        kind = f"own_{question.asks}"
    if not kind or (
        secrets.touched(t, question) and kind.startswith(("when", "what", "looked")) and t.state.story.open_case
    ):
        return ""
    said = line(t, f"replies.{kind}", who=asked.person)
    said += f" {pointer(t, asked.person)}" if kind in ("went", "whose", "motive") else ""
    settled.keep(t, _key(asked), said, "", source=asked.person.id)
    _note(t, asked, said)
    return said


def _key(asked: Asked) -> str:
    """ "You" is another person with each listener."""
    question = asked.question
    if asked.is_personal:
        question.mentions = {-1: asked.person, **question.mentions}
    return question.key()


def _note(t: StoryTurn, asked: Asked, answer: str, value: str = "") -> None:
    shown = line(t, "replies.noted", who=asked.person, question=telling.quoted(t, asked.text), answer=answer)
    telling.learn(t, asked.person, Fact(relation=_key(asked), text=shown, value=value, source=asked.person.id))


def _who(t: StoryTurn, asked: Asked) -> str:
    story, person = t.state.story, asked.person
    quest, case = story.quest, story.open_case
    if (fact := settled.recall(t, asked.question.key())) and fact.value:
        return fact.text
    if asked.says("had_access") and case and person.side in ("suspect", "patron"):
        others = [each.name for each in case.suspects if each.name != person.name]
        return line(t, "replies.any_of_us" if person.side == "suspect" else "replies.any_of_them", names=others)
    if quest and "case" in quest.parts and person.side == "patron" and asked.says("had_access"):
        frame = next((each for each in building.frames(t) if each.id == quest.plot.mystery), None)
        if frame and (roles := [each.role for each in allowed(t, frame.suspects)]):
            return line(t, "replies.any_of_them", names=roles)
    if quest and asked.says("mischief") and not (present.is_foe(person) or secrets.touched(t, asked.question)):
        return line(t, "replies.blames", it=quest.plot.henchmen.name)
    return ""


def _where(t: StoryTurn, asked: Asked) -> str:
    named, found = asked.question.named, briefed.briefing(t)
    for each in allowed(t, found.suspects) if found and t.state.story.open_case and named else []:
        if each.name == named[0].name:
            return line(t, "replies.their_alibi", it=named[0], alibi=each.alibi)
    if (
        len(named) != 1
        or not asked.question.says("being")
        or len(asked.question.stems - stems(named[0].name, t.lang)) > 1
    ):
        return ""
    one, holder = named[0], t.state.world.get(named[0].at)
    if one.kind == "place":
        return line(t, "replies.right_here" if one is present.here(t) else "replies.way_to", it=one)
    if (
        holder is None
        or one.gone
        or t.state.world.is_concealed(one)
        or one.status in ("absent", "hidden")
        or re.search(r"\b(?:was|were|etai)", asked.plain)
    ):
        return ""
    if holder is asked.person or holder.side == "hero":
        return line(t, "replies.i_have_it" if holder is asked.person else "replies.you_have_it", it=one)
    return line(t, "replies.right_here" if present.is_near(t, one) else "replies.look_there", it=one, place=holder)


def yes_or_no_answer(t: StoryTurn, asked: Asked) -> str:
    """The dice decide what is so, and they tell it in the words of the question. No roll makes evidence."""
    question = asked.question
    others = [each for each in question.named if each.side == "suspect"]
    of_a_suspect = bool(others)
    kinds = listed(t.lang)["details"].items()
    kind = next((name for name, pattern in kinds if re.search(pattern, question.plain)), "present")
    is_secret = secrets.touched(t, question)
    if is_secret and (kind in ("past", "present") or question.says("guilt")):
        return ""
    is_evidence = is_secret and kind in ("seen", "heard") and bool(of_a_suspect or t.state.story.open_case)
    key = _key(asked)
    yes = False if is_evidence else True if of_a_suspect and kind == "known" else yes_or_no.known(t, question)
    if yes is None and _was_printed(t, asked):
        yes = True
    if yes is None:
        yes = t.dice.roll(1, 100, "reply", physical=False)[0] <= 50
        word = t.word(f"story.questions.{'yes' if yes else 'no'}")
        settled.keep(t, key, word, "yes" if yes else "no", source=asked.person.id)
        _note(t, asked, word, "yes" if yes else "no")
    side = "yes" if yes else "no"
    detail = line(t, f"replies.{kind}_{side}", who=asked.person)
    if kind == "known" and yes and question.says("of_you") and asked.says("rings_a_bell"):
        detail = f"{line(t, 'replies.cannot_place_it')} {pointer(t, asked.person)}"
    if of_a_suspect and kind in ("own", "known"):
        detail = next(filter(None, (remark(t, asked.person, each) for each in others)), detail)
    if stated := asked.stated(yes=yes):
        if asked.is_a_choice:
            return capitalised(f"{stated}.")
        side = "on_the_contrary" if yes and question.says("negation") else side
        return f"{line(t, f'replies.{side}', stated=stated)} {detail}"
    again = "" if question.says("negation") else said_back(asked)
    opening = line(t, "replies.said_back", question=again) if again else ""
    return capitalised(f"{opening} {line(t, f'replies.bare_{side}')} {detail}".strip())


def _was_printed(t: StoryTurn, asked: Asked) -> bool:
    wanted = asked.question.stems
    own = f"{asked.person.name} {asked.person.text}"
    if wanted and asked.is_personal and wanted <= stems(own, t.lang):
        return True
    affirmed = (each for each in t.state.world.prose if not re.search(r"\b(?:not?|never|pas|jamais)\b|\?|n't", each))
    return len(wanted) > 1 and any(wanted <= stems(each, t.lang) for each in affirmed)
