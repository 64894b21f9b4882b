"""Who is spoken to, what is said, and whether it is mere talk or meant to obtain something."""

import re

from oracle.core.text import Lang
from oracle.core.text import Phrase as Sentence
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import stems
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Speech, Unclear
from oracle.intent.sentence import verbs
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.phrases import Phrase, phrases
from oracle.intent.sentence.tokens import Token, is_adverb, small, tokens, typed
from oracle.intent.talking import calling, topics
from oracle.intent.talking.asked import orders, pledge
from oracle.intent.talking.roles import OPPONENTS, is_willing, role
from oracle.story.generators.draws import universe_of
from oracle.story.living import obstacle, present
from oracle.story.living.effects import Cast
from oracle.world import making
from oracle.world.entities import Entity

_MERE_TALK = ("tell", "ask", "shout")
_THIRD_PERSONS = {"he", "she", "they", "il", "elle", "ils"}
_TO = ("to", "a", "au", "aux")
_BEFORE_A_LISTENER = ("", "to", "with", "at", "on", "a", "avec", "de", "sur", "vers", "aupres")


def cast_speech(finder: Referents, clause: Clause, cast: Cast) -> tuple[dict[str, Entity], Speech]:
    """The listener is the `target`. A threat, a lie or a request sends `cast` on to the family that rolls for it."""
    t, lang = finder.t, clause.lang
    roles, after = _named(finder, clause) if clause.shape == "deed" else ({}, [])
    said = clause.quote or (clause.text if clause.shape == "speech" else typed(after).rstrip("?!"))
    reported = clause.shape == "deed" and not clause.quote
    said = re.sub(topics.listed(lang)["ulterior"], "", said) if reported else said
    requests = reported and bool(re.search(topics.listed(lang)["requesting"], topics.plain(said, lang)))
    requests &= not (cast.family == "tell" and topics.has(said, "a_thing", lang))
    asks = "?" in said or (cast.family == "ask" and not requests)
    if listener := roles.get("target") or _listener(finder, clause, cast, said, after):
        roles["target"] = listener = _within_earshot(t, listener)
    elif clause.shape == "speech":
        raise Unclear(Sentence("plain.nobody_hears"))
    topic = topics.act(said, lang, role(t, listener), listener if reported else None, asks=asks)
    speech = Speech(text=said, reported=reported, asks=asks, to_all=topics.has(clause.text, "to_all", lang))
    if topic and listener and topic.row.get("courtesy") and _says_more(t, listener, speech):
        topic = None
    if topic and listener and topic.row.get("family") == "lie" and _has_a_stock_reply(t, listener, speech):
        topic = None  # "Tell your master that I am coming" is no bluff
    cast.said, cast.request = said, (topic and topic.row.get("request")) or ""
    if cast.family in _MERE_TALK and topic:
        cast.family = topic.row.get("family") or ("persuade" if cast.request else cast.family)
        # A French clause after « je » cannot be retold, and « vous dites à Nora » alone would be a stump.
        cast.worded &= not (lang == "fr" and reported and re.search(r"\bj[e']", said))
    if cast.family == "tell" and listener and listener.id in finder.just_named and listener not in present.company(t):
        cast.request = "afar"  # "I call the police and warn them"
        return roles, speech
    if cast.family == "lie" and clause.family != "lie" and _is_true(t, said, listener):
        cast.family, topic = "tell", None
    if listener and not topic:
        _ask_or_argue(t, cast, listener, speech, requests=requests)
    if cast.family in ("persuade", "promise", "comfort") and role(t, listener) == "villain":
        cast.request = "sway"  # one success wins an exchange, and makes them do nothing
    if cast.request in ("other", "errand", "help", "give") and listener:
        cast.pledge = pledge(said, listener, lang, reported=reported)
    if cast.request == "give":
        roles |= _wanted(finder, tokens(said, lang), roles)
    return roles, speech


def _listener(finder: Referents, clause: Clause, cast: Cast, said: str, after: list[Token]) -> Entity | None:
    t, lang = finder.t, clause.lang
    is_direct = clause.shape != "deed" or clause.quote
    if named := calling.called(t, tokens(said, lang), lang) if is_direct else _spoken_of(finder, clause, after):
        return named
    if is_direct and (newcomer := _called_by_trade(finder, tokens(said, lang))):
        return newcomer
    topic, foes = topics.act(said, lang), calling.opponents(t)
    if foes and topic and topic.row.get("request") in ("yield", "pass"):
        return foes[0]
    family = topic.row.get("family", "") if topic and cast.family == "tell" else cast.family
    return calling.usual_listener(t, family, said, lang, reported=not is_direct)


def _called_by_trade(finder: Referents, words: list[Token]) -> Entity | None:
    """ "Lieutenant, …" is for the one whom the prose has just shown."""
    lang = finder.t.lang
    for piece in calling.calls(words, lang):
        phrase = Phrase(
            lang, determiner="the" if lang == "en" else "le", words=[piece[0]._replace(typed=piece[0].typed.lower())]
        )
        is_a_trade = (
            not piece[1:]
            and not topics.has(piece[0].typed, "titled", lang)
            and making.match_of(phrase.typed, lang, "person")
        )
        if is_a_trade and finder.heard(phrase.head, here=True):
            one = finder.find(phrase, "listener")
            return one if one and one.kind == "person" and one.side != "hero" else None
    return None


def _within_earshot(t: StoryTurn, listener: Entity) -> Entity:
    """Until the showdown, whoever calls for the villain is answered by the henchmen."""
    henchmen = [each for each in present.foes(t) if each.side != "villain"]
    at_the_gate = bool(t.state.story.quest and t.state.story.quest.part == "lair")
    is_here = obstacle.in_showdown(t) or (listener in present.foes(t) and not at_the_gate)
    elsewhere = listener.side == "villain" and not is_here
    return henchmen[0] if henchmen and elsewhere else listener


def _ask_or_argue(t: StoryTurn, cast: Cast, listener: Entity, speech: Speech, *, requests: bool) -> None:
    """For words that are no deed of a known kind. An order is a request, and foes are told things to sway them."""
    standing = role(t, listener)
    if cast.family not in _MERE_TALK:
        cast.request = "other" if requests else ""
        return
    if _has_a_stock_reply(t, listener, speech) or (speech.asks and not _is_rhetorical(speech, standing, t.lang)):
        return
    if speech.to_all and speech.reported and not speech.asks and standing not in OPPONENTS:
        cast.request = "aloud"
        return
    is_an_order = requests or orders(speech.text, listener, t.lang, reported=speech.reported)
    if standing in OPPONENTS and obstacle.kinds(t) and (is_an_order or len(speech.text.split()) > 3):
        cast.family, cast.request = "persuade", "sway"
    elif is_an_order and standing != "contact":
        is_a_favour = is_willing(listener) and (listener.side or "authority" not in present.tags(t, listener))
        cast.family, cast.request = "persuade", "errand" if is_a_favour else "other"
    elif speech.reported and topics.has(speech.text, "recital", t.lang):
        cast.request = "listen"


def _is_rhetorical(speech: Speech, standing: str, lang: Lang) -> bool:
    """A point made to the foes may come with a question: "They will hang you. Is that what you want?"."""
    told = [each for each in re.findall(r"[^.!?]+[.!?]*", speech.text) if "?" not in each]
    told += re.findall(f"[^.!?]+{topics.listed(lang)['tag']}", speech.text)
    return standing in OPPONENTS and "?" in speech.text and any(len(each.split()) > 5 for each in told)


def _says_more(t: StoryTurn, listener: Entity, speech: Speech) -> bool:
    """In "Thank you. Now go home and lock up", the courtesy is the lesser part."""
    wanted = orders(speech.text, listener, t.lang, reported=speech.reported)
    return _has_a_stock_reply(t, listener, speech) or any(not topics.act(each, t.lang) for each in wanted)


def _has_a_stock_reply(t: StoryTurn, listener: Entity, speech: Speech) -> bool:
    """ "Tell me about it" and "keep your money" are worded as orders, and call for an answer."""
    standing, lang = role(t, listener), t.lang
    return any(
        topics.has(each, "inviting", lang)
        or any(
            topic.row.get("first")
            for topic in topics.fitting(
                topics.plain(each, lang, listener if speech.reported else None), lang, standing, asks=False
            )
        )
        for each in re.split(r"[.!,:;] ", speech.text)
    )


def _is_true(t: StoryTurn, said: str, listener: Entity | None) -> bool:
    """The hero says what they really are, or says it to a friend, or names who really sent them."""
    quest = t.state.story.quest
    own = f"{universe_of(t).hero.concept} {quest.plot.patron.name} {quest.plot.patron.role}" if quest else ""
    return bool(listener and (listener.attitude or 0) > 0) or bool(stems(said, t.lang) & stems(own, t.lang))


def _named(finder: Referents, clause: Clause) -> tuple[dict[str, Entity], list[Token]]:
    """The listener and any thing named with them, then the words that are left for what is said."""
    lang, rest = clause.lang, clause.rest
    roles: dict[str, Entity] = {}
    used = [at - clause.start - 1 for at in clause.verb.used] if clause.verb else []
    end = max((at + 1 for at in used if at < 2), default=0)
    for word in clause.clitics:
        if word not in ("y", "en") and (one := _pronoun(finder, word)):
            roles.setdefault("target", one)
    start = end
    opens = small(lang, "subordinators", "subjects") - {"to", "de", "d"} | _THIRD_PERSONS
    stops = (at for at, each in enumerate(rest) if each.text in opens and at not in used)
    stop = min([*stops, *(at for at in range(len(rest)) if _opens_a_verb(rest, at, lang)), len(rest)])
    for phrase in phrases(rest[:stop], lang, used)[:3]:
        if "target" in roles and clause.family in _MERE_TALK:
            break
        one = _resolved(finder, phrase, clause, listener_known="target" in roles)
        is_everyone = phrase.head in small(lang, "everyone") and not roles
        is_hailed = clause.family == "shout" and phrase.preposition in ("to", "at", "a") and not roles
        if one is None and ((phrase.end == end + 1 and phrase.pronoun) or is_everyone or is_hailed):
            end = phrase.end  # whoever is meant, it is no part of what is said
        if one is None or one.side == "hero":
            continue
        part = "target" if one.kind == "person" else "tool"
        if part not in roles:
            roles[part], end = one, max(end, phrase.end)
    left = rest[end:]
    joint = max((at for at in range(start, end) if rest[at].text in _TO), default=start)
    if not any(each.is_word for each in left) and clause.family in _MERE_TALK:
        left = rest[start:joint]  # in "I explain the plan to Nora", what is said comes first
    if topics.has(typed(left), "circumstance", lang):
        left = []  # "in his cell" is where they talk
    while left and (not left[0].is_word or is_adverb(left[0], lang)) and left[0].text not in ("pas", "plus"):
        left = left[1:]
    return roles, left


def _pronoun(finder: Referents, word: str) -> Entity | None:
    """ "Him" is nobody far away while there is someone here to speak to."""
    one, company = finder.pronoun(word, "person"), present.company(finder.t)
    is_meant = one in company or not company or (one and one.id in finder.just_named)
    return one if one and one.kind == "person" and is_meant else None


def _opens_a_verb(words: list[Token], at: int, lang: Lang) -> bool:
    """In "I offer to pay the fees", nothing after "to" is the listener."""
    leads = words[at].text in ("to", "de", "d", "pour") and at + 1 < len(words)
    return leads and (verbs.is_infinitive(words[at + 1], lang) or words[at + 1].text in ("ne", "n"))


def _spoken_of(finder: Referents, clause: Clause, said: list[Token]) -> Entity | None:
    """In "I ask where she was", the listener is whoever "she" is."""
    subject = next((each.text for each in said[:4] if each.text in _THIRD_PERSONS), None)
    one = finder.pronoun(subject, "person") if subject and clause.family == "ask" else None
    return one if one in present.company(finder.t) else None


def _resolved(finder: Referents, phrase: Phrase, clause: Clause, *, listener_known: bool) -> Entity | None:
    if phrase.pronoun:
        return _pronoun(finder, phrase.pronoun)
    if phrase.head in small(clause.lang, "aspects") and phrase.owner:
        return finder.find(phrase, "person")
    if phrase.head in small(clause.lang, "abstract", "everyone") or not phrase.words:
        return None
    known = finder.known(phrase, "person")
    if phrase.aside:
        return None
    if known and known.kind != "person":
        return known if clause.family in ("threaten", "pay") else None
    # In French the listener follows « à », except after verbs such as « interroger » that take them directly.
    direct = (
        clause.lang == "fr"
        and not phrase.preposition
        and clause.verb
        and clause.verb.infinitive in small("fr", "indirect")
    )
    if (
        listener_known
        or direct
        or phrase.preposition not in _BEFORE_A_LISTENER
        or (phrase.preposition in ("de", "sur", "on") and clause.family in ("ask", "tell"))
    ):
        return None
    foes = calling.opponents(finder.t)
    if known and foes and phrase.owner and not (phrase.proper or present.is_near(finder.t, known)):
        return foes[0]  # "the cutter's pilot" is no pilot met elsewhere
    if known or not (phrase.determiner or phrase.proper):
        return known
    match = making.match_of(phrase.typed, clause.lang)
    # Spirits and talking swords can be questioned, once the prose has brought them in.
    conjured = finder.heard(phrase.head) and not match and clause.family in (*_MERE_TALK, "thank", "greet")
    if finder.t.state.story.quest and not (phrase.proper or match or conjured or phrase.sounds_like_a_person):
        return None
    one = finder.find(phrase, "listener")
    return one if one and (one.kind == "person" or clause.family in ("threaten", "pay")) else None


def _wanted(finder: Referents, words: list[Token], roles: dict[str, Entity]) -> dict[str, Entity]:
    """The thing that the listener is asked to hand over."""
    lang = finder.t.lang
    # In "something to keep the egg warm", the egg is not what is asked for.
    end = next((at for at in range(1, len(words)) if _opens_a_verb(words, at, lang)), len(words))
    named = [
        each for each in phrases(words[:end], lang) if each.determiner and each.head not in small(lang, "abstract")
    ]
    one = finder.find(named[0], "thing") if named else None
    if one is None or one.kind != "thing" or "body" in present.tags(finder.t, one):
        return {}
    if "target" in roles and finder.unsure.get(one.id, 1) and one.id in finder.made and one.status is None:
        one.at = roles["target"].id
        finder.unsure.pop(one.id, None)
    return {"other": one}
