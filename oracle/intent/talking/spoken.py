"""Which part of a line is spoken aloud when there are no quotation marks."""

import re
from typing import Literal

from oracle.content import deeds
from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses, sentences, without_fillers
from oracle.intent.sentence.tokens import shapes, small, tokens
from oracle.intent.talking import calling, roles, topics
from oracle.story.living import present

# A `remark` or a `question` might be for the GM or for someone here, and a `scrap` goes with whatever is beside it.
Voice = Literal["speech", "deed", "remark", "question", "scrap"]
_NOT_ORDERS = ("chez", "nez", "assez", "rez")


def clauses_of(t: StoryTurn, line: str, lang: Lang, actors: set[str]) -> list[Clause]:
    """Neighbouring sentences that are said to someone become one clause of speech."""
    parts = [] if re.search("[\"“«]|^(?:I |[Jj]e |[Jj]'(?!ai )).*:", line) else sentences(line)
    read = [clauses(each, lang, actors) for each in parts]
    voices = [_voice(t, part, found, lang) for part, found in zip(parts, read, strict=True)]
    if "speech" not in voices:
        voices = _overheard(t, parts, voices, lang)
    if "speech" not in voices:
        return clauses(line, lang, actors)
    found: list[Clause] = []
    for part, own, voice in zip(parts, read, voices, strict=True):
        goes_on = bool(found) and found[-1].shape == "speech"
        if voice == "deed" and not (goes_on and _is_still_speech(part, parts[0], lang)):
            found += own
        else:
            said = f"{found.pop().text} {part}" if goes_on else part
            found.append(Clause(lang, tokens(said, lang), "speech", said))
    return [part for each in found for part in _with_its_gift(t, each, actors)]


def _with_its_gift(t: StoryTurn, clause: Clause, actors: set[str]) -> list[Clause]:
    """ "Take my revolver" is said while handing it over."""
    lang, voice = clause.lang, topics.listed(clause.lang)
    offer = re.search(voice["handing"], clause.text, re.IGNORECASE) if clause.shape == "speech" else None
    listener = offer and (
        calling.called(t, clause.words, lang) or calling.partner(t) or next(iter(present.company(t)), None)
    )
    if not (offer and listener) or present.is_foe(listener):
        return [clause]
    gift = clauses(voice["handed"].format(thing=offer[1], name=listener.name).replace(" à le ", " au "), lang, actors)
    rest = clause.text.replace(offer[0], " ").strip(" ,")
    has_more = topics.act(rest, lang) or "?" in rest
    return [*([Clause(lang, tokens(rest, lang), "speech", rest)] if has_more else []), *gift]


def _is_still_speech(sentence: str, opening: str, lang: Lang) -> bool:
    """After « Holà ! », « j'apporte une lettre » is said, since French has one present tense for both."""
    hails = topics.has(opening, "hailing", lang) or bool(calling.calls(tokens(opening, lang), lang))
    return (hails and topics.has(sentence, "said_of_oneself", lang)) or topics.has(sentence, "wishing", lang)


def _overheard(t: StoryTurn, parts: list[str], voices: list[Voice], lang: Lang) -> list[Voice]:
    """With nobody called, a remark is for whoever is there, and a question for whoever has just spoken."""
    if not present.company(t):
        return voices
    if "question" in voices:
        asked = " ".join(part for part, voice in zip(parts, voices, strict=True) if voice == "question")
        spoken = "deed" not in voices and _goes_on_talking(t, asked, lang)
        return ["speech" if spoken else each for each in voices]
    # Before a deed a remark is only the player thinking aloud. After one, it is for the foes.
    spoken = "deed" not in voices or (voices[0] == "deed" and bool(present.foes(t)))
    return ["speech" if spoken and each == "remark" else each for each in voices]


def _goes_on_talking(t: StoryTurn, question: str, lang: Lang) -> bool:
    """A scene with the villain or a contact is a conversation from its start."""
    if present.foes(t) and calling.is_a_challenge(t, question, lang) and not topics.has(question, "of_them", lang):
        return True
    if topics.has(question, "put_to_the_room", lang):
        return True
    company = present.company(t)
    facing = (each for each in company if roles.role(t, each) in ("villain", "contact"))
    listener = calling.partner(t) or next(facing, None)
    if (listener is None or present.is_foe(listener)) and any(
        topics.has(question, each, lang) for each in ("of_the_story", "never_for_the_gm")
    ):
        listener = next((each for each in company if each.side == "patron" and not t.state.story.open_case), listener)
    if listener is None or roles.role(t, listener) == "foes":
        return False
    if topics.has(question, "never_for_the_gm", lang):
        return True
    if listener.side == "suspect" and not any(
        topics.has(question, each, lang) for each in ("of_the_story", "following_up")
    ):
        return False  # in a room full of people, one of them is addressed by name
    words = {singular(each.text, lang) for each in tokens(question, lang) if each.text[3:]}
    words -= {singular(each.text, lang) for each in tokens(listener.text, lang)}  # their trade is theirs to explain
    in_plain_view = any(words & set(each.words) for each in [*company, *present.things(t)])
    of_them = topics.plain(question, lang, listener) != topics.plain(question, lang)
    if (
        in_plain_view
        or topics.has(question, "for_the_gm", lang)
        or (of_them and topics.has(question, "of_their_manner", lang))
    ):
        return False
    from oracle.intent.asking import consulting  # slow to import, and few lines get this far

    if consulting.is_in_sight(t, question):
        return False
    # The oracle settles a plain yes or no better than someone who has nothing to say of it.
    is_open = topics.has(question, "open_question", lang) or topics.has(question, "of_the_story", lang)
    return is_open or listener.side == "villain" or calling.has_an_answer(t, listener, question, surely=False)


def _voice(t: StoryTurn, sentence: str, found: list[Clause], lang: Lang) -> Voice:
    words = tokens(without_fillers(sentence, lang), lang)
    to_the_gm = re.search(shapes(lang)["to_the_gm"], topics.plain(sentence, lang))
    if not found or to_the_gm or re.match(shapes(lang)["asking_for_a_look"], sentence):
        return "deed" if found else "scrap"
    first = found[0]
    if calling.partner(t) and topics.has(sentence, "demanding", lang):
        return "speech"
    is_a_remark = first.shape != "question" and topics.has(without_fillers(sentence, lang), "remark", lang)
    narrated = _is_narrated(first, lang) and not is_a_remark
    last = next((each for each in reversed(words) if each.is_word), None)
    ends = (
        each
        for each in calling.calls(words, lang)
        if each[0] is words[0] or (each == [last] and each[0].typed.istitle())
    )
    has_a_call = any(ends)
    if (has_a_call or not narrated) and (calling.called(t, words, lang) or calling.calls_a_title(t, words, lang)):
        return "speech"
    if present.company(t) and topics.has(sentence, "performed", lang):
        return "speech"
    if narrated and any(each.family and deeds.family(each.family).speech for each in found):
        return "deed"
    if present.company(t) and _is_for_someone(sentence, first, lang, narrated=narrated):
        return "speech"
    if narrated:
        return "deed"
    if any(each.shape == "question" for each in found):
        return "question"
    if is_a_remark or (first.shape == "statement" and _could_be_said(t, sentence, first, lang)):
        return "remark"
    return "deed" if first.verb and first.start else "scrap"


def _is_narrated(first: Clause, lang: Lang) -> bool:
    """ "I open the door" tells what the hero does. "I opened it" and "I will open it" might be said to anyone."""
    if first.shape != "deed" or first.start >= len(first.words):
        return False
    before = {each.text for each in first.words[: first.start]}
    past = lang == "en" and first.verb is not None and first.words[first.start].text != first.verb.infinitive
    helped = before & small(lang, "other_tenses")
    return bool(before & small(lang, "subjects")) and not helped and not (past and "am" not in before)


def _is_for_someone(sentence: str, first: Clause, lang: Lang, *, narrated: bool) -> bool:
    words = [each for each in tokens(sentence, lang) if each.is_word]
    # The « t » of « a-t-il » is nobody, and nor is the « vous » of « un rendez-vous ».
    said = re.sub(r"-t-|\b(?:un|le|au|du|de|mon|ce) rendez-vous", " ", sentence)
    if {each.text for each in tokens(said, lang)} & small(lang, "you"):
        return True
    if first.shape != "question" and re.search(
        shapes(lang)["opinions"], topics.plain(without_fillers(sentence, lang), lang)
    ):
        return True
    if narrated:
        return False
    if (
        topics.has(sentence, "hailing", lang)
        or topics.has(sentence, "called_out", lang)
        or topics.has(sentence, "inviting", lang)
    ):
        return True
    if lang == "fr" and any(each.text.endswith("ez") and each.text not in _NOT_ORDERS for each in words):
        return True
    an_order = first.shape == "deed" and first.verb is not None and not first.start
    # Whoever gives the GM an order is curt: "open door". A whole sentence is for someone here.
    is_the_heros = any(each.text in small(lang, "mine", "self") for each in words)
    is_written_out = sentence[0].isupper() and len(words) > 4 and (sentence[-1] in ".!" or not is_the_heros)
    is_written_out &= first.family not in ("look", "search") and not (
        lang == "fr" and words[0].text.endswith(("r", "re"))
    )
    if an_order and (is_written_out or any(each.text in ("me", "us", "moi", "please") for each in words[1:])):
        return True
    topic = topics.act(sentence, lang)
    return first.shape != "question" and bool(topic and topic.row.get("bare"))


def _could_be_said(t: StoryTurn, sentence: str, clause: Clause, lang: Lang) -> bool:
    """Not if it tells what someone here does, or tells the GM what there is."""
    words = [each for each in clause.words if each.is_word]
    opening = {singular(each.text, lang) for each in words[:2]}
    describes = any(each.forms & small(lang, "copulas") for each in words[:4])
    acts = any(opening & set(each.words) for each in present.people(t)) and not describes
    declares = topics.has(sentence, "declaring", lang) and not (calling.partner(t) or present.foes(t))
    return len(words) > 2 and not (acts or declares or words[0].text in small(lang, "if_words", "unless"))
