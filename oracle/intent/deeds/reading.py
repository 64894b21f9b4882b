"""From a line to its rulings, one clause at a time. Each is read against the world that the one before has left."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from oracle.content import deeds
from oracle.content.deeds import Way
from oracle.core.names import fold
from oracle.core.text import LANGS, Lang
from oracle.core.text import Phrase as Sentence
from oracle.core.tracks import Approach
from oracle.games.contract import StoryTurn
from oracle.intent import cues, reading
from oracle.intent.asking import examining, secrets
from oracle.intent.asking.question import Question
from oracle.intent.deeds import casting, everyday, gambits, purposes
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Ruling, Speech, Unclear
from oracle.intent.sentence import verbs
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import MOST_CLAUSES, without_fillers
from oracle.intent.sentence.phrases import Phrase, phrases
from oracle.intent.sentence.tokens import determiners, shapes, small, turned, typed
from oracle.intent.sentence.verbs import Verb
from oracle.intent.talking import addressing, spoken
from oracle.story.known import remember
from oracle.story.living import effects, obstacle, present, telling
from oracle.story.living.effects import Cast
from oracle.world import nouns
from oracle.world.entities import Entity

_ORDEALS = ("bear", "march", "swim", "leap", "sleight", "sneak", "reason", "hack", "drive", "lock", "lead", "lie")
_KEPT_BY_SENSE = ("sneak", "hide", "flee", "rest", "wait", "endure", "climb", "drive", "sabotage", "unlock")
_PHRASE = 3.9  # the weight of an entry of several words


def language_of(line: str, usual: Lang) -> Lang:
    """The campaign's, unless the line is plainly in the other."""

    def fluency(lang: Lang) -> int:
        own = determiners(lang) | small(lang, "subjects", "prepositions", "asking", "you")
        return sum(word in own for word in re.findall(r"\w+", fold(line))) + 2 * (lang == usual)

    return max(LANGS, key=lambda each: (fluency(each), each == usual))


def split(t: StoryTurn, pc: str, line: str) -> list[Clause]:
    """The clauses to rule on. A purpose that is itself a deed follows a safe one: "I open it to look inside"."""
    line = without_fillers(line, language_of(line, t.lang)) if line.endswith("?") else line
    found = spoken.clauses_of(t, line, language_of(line, t.lang), nouns.as_subject(pc, t.lang))
    if len(found) > MOST_CLAUSES:
        raise Unclear(Sentence("plain.too_much", limit=MOST_CLAUSES))
    kept = [each for at, each in enumerate(found) if not (_only_leads_in(each) and found[at + 1 :])]
    kept = everyday.without_remarks(kept)
    _face_the_foes(t, kept)
    return [part for each in kept for part in examining.reread(t, each)]


def _face_the_foes(t: StoryTurn, found: list[Clause]) -> None:
    """Whoever steps out or raises their hands, and then speaks or strikes, is neither fleeing nor giving up."""
    foes = present.foes(t)
    for clause, following in pairwise(found if foes else []):
        confronts = following.shape == "speech" or following.family == "attack"
        confronts |= bool(following.family and deeds.family(following.family).speech)
        steps_out = clause.family in ("leave", "go") and all(each.aside for each in clause.named)
        shows_hands = clause.family == "surrender" and any(
            each.head in ("hand", "main") for each in phrases(clause.rest, clause.lang)
        )
        if clause.verb and confronts and (steps_out or shows_hands):
            clause.verb, clause.named = clause.verb._replace(family="gesture"), []
            t.state.world.name(foes[0])


def _only_leads_in(clause: Clause) -> bool:
    """The first verb of "I go and ask him" or "I reach out and touch it" takes the hero nowhere."""
    plain = " ".join(each.text for each in clause.words[clause.start :] if each.is_word)
    return clause.shape == "deed" and bool(re.fullmatch(shapes(clause.lang)["leading_in"], plain))


def rulings(t: StoryTurn, pc: str, line: str) -> Iterator[Ruling]:
    """Play each ruling before asking for the next. A clause that is not understood is passed over if another one is."""
    waiting, unclear, ruled = split(t, pc, line), list[Unclear](), False
    just_named: list[str] = []
    while waiting:
        clause = waiting.pop(0)
        clause = everyday.taken_as_it_is(t, clause, goes_on=ruled) if clause.shape == "deed" else clause
        try:
            ruling = rule(Referents(t, present.hero(t, pc), just_named), pc, clause, waiting)
        except Unclear as doubt:
            lacks_an_object = not any(casting.names_something(each) for each in clause.named) and not clause.clitics
            if not (doubt.unknown_verb or (lacks_an_object and clause.shape == "deed")):
                raise
            unclear.append(doubt)
            _note_names(t, pc, clause)
            continue
        ruled = True
        just_named = [
            ruling.cast.roles[role] for role in ("target", "other") if role in ruling.cast.roles
        ] or just_named
        ruling.cast.rest = purposes.rest_of(waiting)
        yield ruling
    if not ruled:
        raise unclear[0] if unclear else Unclear(Sentence("plain.how"), unknown_verb=True)


def _note_names(t: StoryTurn, pc: str, clause: Clause) -> None:
    """In "I buttonhole Teague and ask where he was", the first verb is unknown, but it says who is asked."""
    finder = Referents(t, present.hero(t, pc))
    named = [finder.known(each) for each in clause.named if each.words]
    t.state.world.name(*(each for each in named if each and each.side != "hero"))


def rule(finder: Referents, pc: str, clause: Clause, waiting: list[Clause]) -> Ruling:
    t, cast = finder.t, Cast(pc=pc)
    if clause.shape == "question":
        return _question(finder, clause, cast)
    if clause.shape == "statement":
        return _statement(finder, clause, cast)
    if clause.negated and clause.shape == "deed":
        return _abstaining(finder, clause, cast)
    if clause.shape == "deed" and (clause.verb is None or _is_an_ordeal(finder, clause)):
        clause = _by_sense(clause)
    cast.family = everyday.family_of(clause)
    if clause.shape == "deed" and clause.verb and clause.verb.infinitive and clause.lang == t.lang:
        cast.deed, cast.did = clause.deed(), clause.deed(conjugated=True)
        cast.worded = True
    speech = None
    if deeds.family(cast.family).speech:
        roles, speech = addressing.cast_speech(finder, clause, cast)
    else:
        roles, cast.said = casting.cast_nouns(finder, clause, cast.family), clause.quote
    if speech and not cast.worded:
        cast.deed, cast.did = (telling.line(t, f"told.{key}", text=speech.text) for key in ("to_say", "you_say"))
    cast.deed, cast.did = (cast.deed or telling.line(t, "told.any_deed")), (cast.did or telling.line(t, "told.any_did"))
    purposes.note(finder, clause, cast, waiting)
    way = casting.choose_way(finder, clause, cast, roles)
    purposes.follow_up(clause, cast, way, waiting)
    way = gambits.raised(finder, clause, cast, way, last=not any(each.shape == "deed" for each in waiting))
    way = gambits.yielding_to_a_blow(finder, clause, cast, way, waiting)
    purposes.tell_with_the_deed(clause, cast)
    return _ruling(finder, clause, cast, way, speech)


def _ruling(finder: Referents, clause: Clause, cast: Cast, way: Way, speech: Speech | None) -> Ruling:
    t = finder.t
    named = [one for role in ("target", "other", "tool") if (one := cast.entity(t, role)) and one.side != "hero"]
    t.state.world.name(*named)
    cast.edge = telling.variant(t, "", way.wording(t.lang).edge, cast.slots(t))
    cast.approach = _approach(clause, way)
    target = cast.entity(t, "target")
    ruling = Ruling(kind="attempt" if way.roll else way.kind, cast=cast, way=way, unsure=finder.unsure)
    shown = cast.entity(t, "other")
    if way.answered:
        ruling.speech = speech or Speech(text=telling.line(t, "told.about", it=shown or ""), reported=True, asks=True)
    if cast.family in ("promise", "lie") and not cast.said:
        cast.said = clause.text
    if cast.family in ("write", "buy", "call", "mount", "hail"):
        finder.unsure = {id_: chance for id_, chance in finder.unsure.items() if not chance}
        ruling.unsure = finder.unsure
    ruling.settles = effects.settles(t, way.do, cast) or bool(way.roll and obstacle.in_showdown(t))
    if way.roll:
        # The player's word is enough for what an attempt is aimed at. What they would use for it may be missing.
        ruling.unsure = {
            id_: chance for id_, chance in finder.unsure.items() if id_ == cast.roles.get("tool") or not chance
        }
        ruling.hard = way.hard or bool(target and (target.side == "villain" or target.fact("caught_lying")))
        ruling.hard |= cues.says(reading.of(clause.text, clause.lang).words, "hard", clause.lang)
        if ruling.mark in t.state.world.failed and not t.state.world.edges:
            raise Unclear(Sentence("plain.tried_already"))
    return ruling


def _approach(clause: Clause, way: Way) -> Approach | None:
    if way.roll != "any":
        return way.roll
    sense = reading.of(clause.text, clause.lang).sense
    return sense.approach if sense and sense.approach else "wits"


def _is_an_ordeal(finder: Referents, clause: Clause) -> bool:
    """The wider vocabulary knows phrases such as "keep my balance", whose verb alone would seem safe."""
    said = reading.of(typed(clause.words), clause.lang)
    if said.sense is None or said.sense.name not in _ORDEALS or clause.verb is None:
        return False
    concrete = any(finder.called(each) or finder.vouched_for(each) for each in clause.named[:1] if each.words)
    if concrete or clause.family in ("wait", "pray", "look", "read", "listen", "write", "give", "open"):
        return False
    if deeds.family(clause.verb.family).speech or said.sense.name in deeds.senses(clause.verb.family):
        return False
    return said.scores[said.sense] >= _PHRASE + clause.verb.length // 2


def _by_sense(clause: Clause) -> Clause:
    """A verb that no family lists may still be in the wider vocabulary, which says what kind of deed it is."""
    said = reading.of(clause.text, clause.lang)
    family = deeds.for_sense(said.sense.name) if said.sense and said.verb_at is not None else None
    is_told = clause.start > 0 or (said.verb_at == 0 and clause.words[1:2] != [] and clause.words[1].is_word)
    if family is None or clause.start >= len(clause.words) or not (is_told or len(clause.words) == 1):
        raise Unclear(Sentence("plain.how"), unknown_verb=True)
    verb = clause.words[clause.start]
    if deeds.family(family).file in ("things", "moving") and family not in _KEPT_BY_SENSE:
        family = "try"
    infinitive = verbs.unlisted(verb, clause.lang)
    return replace(
        clause, verb=Verb(family, clause.verb.infinitive if clause.verb else infinitive, (), 0), strained=True
    )


def _question(finder: Referents, clause: Clause, cast: Cast) -> Ruling:
    """Some questions only ask what the hero can see."""
    plain = " ".join(each.text for each in clause.words if each.is_word)
    for what, pattern in shapes(clause.lang)["seeing"].items():
        if re.search(pattern, plain):
            cast.roles = {"hero": present.hero(finder.t, cast.pc).id}
            return Ruling(kind="look", cast=cast, way=Way.model_validate({"do": f"learn hero {what}"}))
    return Ruling(kind="question", cast=cast, question=clause.text)


def _statement(finder: Referents, clause: Clause, cast: Cast) -> Ruling:
    """What the player says of their own past, or of harmless scenery, is true. What others do is for the oracle."""
    t, lang = finder.t, clause.lang
    words = {each.text for each in clause.words}
    own = clause.words[0].text in small(lang, "subjects", "mine")
    describes = any(each.forms & small(lang, "copulas") for each in clause.words[:5])
    question = Question.of(finder, clause.text)
    others = [each for each in question.named if each.kind == "person" and each.side != "hero"]
    of_the_past = bool(words & small(lang, "subjects", "mine", "self") | words & {"me", "mine"}) and describes
    if clause.words[0].text in small(lang, "if_words", "unless"):
        raise Unclear(Sentence("plain.not_yet"), unknown_verb=True)
    if not (own or of_the_past or (describes and not others)) or secrets.touched(t, question):
        raise Unclear(Sentence("plain.not_a_pc"), unknown_verb=True)
    verb = next((at for at, each in enumerate(clause.words) if each.forms & small(lang, "copulas")), 0)
    exists = re.match(r"there (is|are)|il y a|i have|j ai", " ".join(each.text for each in clause.words))
    found: Entity | None = None
    if exists and (named := phrases(clause.words[verb + 1 :], lang)) and _is_a_thing(named[0]):
        found = finder.find(named[0])
        if found and own and found.kind == "thing" and finder.hero and found.id in finder.made:
            found.at = finder.hero.id
    first = clause.words[0]
    if of_the_past and not question.named and verb == 1 and first.typed[0].isupper() and not own:
        found = remember(t, "people", first.typed, turned(clause.words[verb + 1 :], lang))
        found.attitude = 1
    cast.family, cast.said = "claim", clause.text
    subject = found or (finder.hero if own else next(iter(question.named), present.here(t) or finder.hero))
    assert subject
    return _ruling(finder, clause, cast, casting.choose_way(finder, clause, cast, {"target": subject}), None)


def _is_a_thing(phrase: Phrase) -> bool:
    """ "I have a rope" names one, and "I have seen worse" does not."""
    return bool(phrase.determiner) and phrase.head not in small(phrase.lang, "abstract")


def _abstaining(finder: Referents, clause: Clause, cast: Cast) -> Ruling:
    """ "I do not move" is waiting, and "I will not give it" a refusal. "I do not attack" is no deed at all."""
    cast.family = {"go": "wait", "tell": "wait", "gesture": "wait", "give": "refuse", "accept": "refuse"}.get(
        clause.family or "", ""
    )
    if not cast.family or not present.company(finder.t):
        raise Unclear(Sentence("plain.what_instead"), unknown_verb=True)
    cast.deed = cast.did = telling.line(finder.t, "told.no_deed")
    return _ruling(finder, clause, cast, casting.choose_way(finder, clause, cast, {}), None)
