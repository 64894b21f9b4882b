"""A verb that nothing lists is taken for an everyday deed, if all that it bears on is a harmless thing."""

import re
from dataclasses import replace

from oracle.games.contract import StoryTurn
from oracle.intent import reading
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.tokens import determiners, small
from oracle.intent.sentence.verbs import Verb
from oracle.story.living import present
from oracle.world import making

_HARMFUL = {"door", "locked", "heavy", "body", "trap", "bomb", "lock", "alarm"}
# A French verb whose infinitive is its first person with an r, and whose stem does not change.
_REGULAR = re.compile(r"(?!.*(?:è|[lt]{2}e$|ie$))\w{3,}e")


def taken_as_handling(t: StoryTurn, clause: Clause) -> Clause:
    """The clause with a verb of the family `handle`, or else as it was. Facing foes, nothing is taken for granted."""
    words, lang = clause.words, clause.lang
    if clause.verb or not clause.named or not words[clause.start + 1 :] or present.foes(t) or not t.state.story.quest:
        return clause
    verb, after = words[clause.start].typed, words[clause.start + 1].text
    by_the_hero = any(each.text in small(lang, "subjects") for each in words[: clause.start])
    plain = bool(_REGULAR.fullmatch(verb)) if lang == "fr" else not verb.endswith(("ed", "ing"))
    thing = making.match_of(clause.named[0].typed, lang, "thing")
    harmless = thing is not None and not _HARMFUL & {thing.motif.id, *thing.motif.properties}
    if not (by_the_hero and plain and harmless and after in determiners(lang)) or reading.of(clause.text, lang).sense:
        return clause
    return replace(clause, verb=Verb("handle", verb + "r" * (lang == "fr"), (), 0))
