"""Who is who in a premise: the verbs between its phrases give each one a role."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from oracle.content import motifs
from oracle.content.premise import CastRole, Figure, GoalKind
from oracle.core.grammar import Gender
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.story.premise import figures, phrases
from oracle.story.premise.draft import Draft
from oracle.story.premise.figures import kind_of
from oracle.story.premise.phrases import Phrase
from oracle.story.premise.words import Word, split, vocabulary

# What a wrong makes of the premise when no aim is stated, the most telling first.
_KINDS: dict[str, GoalKind] = {
    "kidnap": "rescue", "frame": "clear_name", "steal": "recover", "vanish": "rescue", "kill": "revenge",
    "threaten": "protect", "trap": "escape", "chase": "escape", "betray": "revenge", "owe": "escape",
}  # fmt: skip
_I_AM = (["i", "am"], ["je", "suis"])
_OF_ROLE = {"villain": "person", "ally": "person", "victim": "person", "home": "place", "lair": "place"}
_FEARED = ("monster", "dragon", "ghost", "vampire", "demon", "alien", "bandit", "thug", "gang", "cult", "crime-boss", "enemy", "goblin")


@dataclass
class Cue:
    """A verb in the words between two phrases. It may be an aim, a wrong, or either."""

    start: int
    end: int
    aim: dict[str, Any] | None
    wrong: str


def read(draft: Draft, text: str, lang: Lang, *, with_hero: bool = True) -> None:
    """Add what the text says to the draft. A role that is filled already stays as it is."""
    Reader(draft, split(text, lang), lang, with_hero=with_hero).run()


class Reader:
    def __init__(self, draft: Draft, words: list[Word], lang: Lang, *, with_hero: bool) -> None:
        self.draft, self.words, self.lang = draft, words, lang
        self.phrases, self.tail = phrases.find(words)
        self.used: set[Phrase] = set()
        self.wrongs: list[str] = []
        self._join_appositions()
        self.hero = self._hero() if with_hero else None

    def run(self) -> None:
        if self.hero:
            self._describe(self.hero)
        self.draft.gender = self.draft.gender or self._gender_by_agreement()
        for subject, object_ in zip([None, *self.phrases], [*self.phrases, None], strict=True):
            gap = object_.before if object_ else self.tail
            cues = _cues(gap, self.lang)
            for cue in cues:
                self._follow(cue, gap, subject, object_ if cue is cues[-1] and _reaches(gap, cue) else None)
        for phrase in self.phrases:
            self._by_state(phrase)
            self.draft.kind = self.draft.kind or _named_aim(phrase)
        for phrase in self.phrases:
            if phrase not in self.used:
                self._by_preposition(phrase)
        self._settle_the_kind()
        found = motifs.called_for(motifs.words_of(" ".join(each.typed for each in self.words)), self.lang)
        nouns = [each.motif.id for each in found if each.motif.kind in ("setting", "occasion")]
        named = [match.motif.id for each in self.phrases if not each.proper and (match := figures.match_of(each))]
        self.draft.premise.motifs = list(dict.fromkeys([*self.draft.premise.motifs, *nouns, *named]))

    def _join_appositions(self) -> None:
        """In "Mara, a smuggler" and « mon frère, Tom », two phrases are one person."""
        for one, other in list(zip(self.phrases, self.phrases[1:], strict=False)):
            names = [each for each in (one, other) if each.proper and not each.article]
            linked = [each.text for each in other.before] in ([","], ["is"], ["est"], *([mark, *each] for mark in (",", ".", "and", "et") for each in _I_AM))
            linked = linked or (not other.before and names == [one] and other.article is not None and self.lang == "fr")
            role = other if names == [one] else one
            placed = one.before and one.before[-1].among("locatives")
            if linked and len(names) == 1 and one in self.phrases and not placed and not role.called and kind_of(role) in ("person", ""):
                role.called, role.before, role.after = figures.figure(names[0], "person").name, one.before, other.after
                self.phrases.remove(names[0])

    def _hero(self) -> Phrase | None:
        people = [each for each in self.phrases if kind_of(each) in ("person", "group", "") and not each.is_the_heros and not _named_aim(each)]
        for each in people:
            if [word.text for word in each.before[-2:]] in _I_AM:
                return each
        first = next((each for each in self.phrases if not (each.before and each.before[-1].among("prepositions"))), None)
        if first is None or first not in people or _cues(first.before, self.lang):
            return None
        if any(each.among("first_person") for each in first.before):
            return None
        cues = _cues(first.after, self.lang)
        cue = cues[0] if cues else None
        passive = cue and self._is_passive(first.after, cue, None)
        if any(each.among("first_person") for each in self.words):
            return first if passive or [each.text for each in first.after[:1]] == [","] else None
        if cue and cue.wrong and not passive and cue.wrong not in ("owe", "help"):
            relative = any(each.among("relatives") for each in first.after[: cue.start])
            acts = cue.aim and not first.after[cue.start].is_past and not _is_feared(first, plainly=True)
            return first if acts or relative or self._is_wanted(first.after, cue) else None
        if cue and cue.wrong in ("kidnap", "kill", "vanish") and not any(each.aim for each in self._all_cues()):
            return None
        lone = not any(each.aim for each in self._all_cues())
        if lone and (_is_feared(first) and figures.is_plural(first) or not kind_of(first) and not first.article):
            return None
        return first

    def _all_cues(self) -> list[Cue]:
        return [cue for gap in (*(each.before for each in self.phrases), self.tail) for cue in _cues(gap, self.lang)]

    def _describe(self, hero: Phrase) -> None:
        draft, match = self.draft, figures.match_of(hero)
        self.used.add(hero)
        if hero.proper and not hero.article:
            draft.name, draft.gender = figures.figure(hero, "person").name, figures.gender_of(hero)
            return
        draft.name, draft.gender = hero.called, figures.gender_of(hero)
        if not (figures.is_vague(hero) and hero.head.singular not in ("man", "woman", "homme", "femme")):
            draft.concept, draft.trade = figures.description(hero), match.motif.id if match else ""
            draft.band = figures.figure(hero, "group").name if figures.is_plural(hero) or kind_of(hero) == "group" else ""
        if not hero.article and self.lang == "fr" and draft.gender == "m":  # « je suis pirate » says nothing of it
            draft.gender = self._gender_by_agreement() or "m"
        within = hero.owner if hero.owner and kind_of(hero.owner) == "place" else figures.place_within(hero)
        if within and not figures.is_vague(within):
            draft.guesses["home"] = figures.figure(within, "place")

    def _gender_by_agreement(self) -> Gender | None:
        if self.lang == "fr":
            gap = self.hero.after if self.hero else next((each.before for each in self.phrases), self.tail)
            return "f" if any(each.typed.endswith("ée") or each.text == "elle" for each in gap) else None
        if any(each.among("first_person") for each in self.words) or not self.hero:
            return None
        said = (each for each in self.words if each.among("feminine", "masculine"))
        return next(("f" if each.among("feminine") else "m" for each in said), None)

    def _is_passive(self, gap: list[Word], cue: Cue, object_: Phrase | None) -> bool:
        verb, before, rest = gap[cue.start], gap[: cue.start], gap[cue.end :]
        if cue.wrong == "vanish" or (rest and rest[0].among("agent")):
            return True
        if not verb.is_past or self._is_wanted(gap, cue) and not any(each.among("being") for each in before[-2:]):
            return False
        if any(each.among("being") for each in before[-3:]):
            return True
        perfect = self.lang == "fr" and any(each.text in ("a", "ai", "ont", "avait", "avaient") for each in before[-3:])
        has_object = rest[0].among("pronouns", "theirs") if rest else object_ is not None or gap is not self.tail
        return not perfect and not has_object and not any(each.among("relatives") for each in before[-2:])

    def _is_wanted(self, gap: list[Word], cue: Cue) -> bool:
        """Whether the verb follows "must", "to" or "I", or is a French infinitive."""
        before = gap[: cue.start][-3:]
        if self.lang == "fr" and gap[cue.start].text.endswith(("er", "ir", "re")) and not gap[cue.start].is_past:
            return True
        return any(each.text in ("to", "must", "i", "we", "je", "j", "nous") for each in before)

    def _follow(self, cue: Cue, gap: list[Word], subject: Phrase | None, object_: Phrase | None) -> None:
        before = gap[: cue.start]
        if any(each.among("negations") for each in [*before[-2:], *gap[cue.end :][:1]]):
            return
        if cue.wrong and self._is_passive(gap, cue, object_):
            self._suffered(cue.wrong, subject, object_, gap[cue.end :])
            return
        apart = any(each.text in ",.;:!?" or each.among("joints") or each.text in ("i", "je", "j", "she", "he", "elle", "il") for each in before if each.text != ",") 
        doer = None if apart or subject is self.hero else self._doer(subject)
        past = gap[cue.start].is_past
        relative = any(each.among("relatives") or each.text == "that" for each in before)
        its_own = doer is not None and (past or relative or self._opens_a_clause(doer) or gap[cue.start].text.endswith(("ing", "ant")) and self._has_an_aim())
        if cue.wrong and any(each.among("unknown") for each in before) and not self._is_wanted(gap, cue):
            self._done("threaten" if cue.wrong in ("kill", "chase") and not past else cue.wrong, None, object_)
        elif cue.aim and not past and not (its_own and cue.wrong):
            self._aimed(cue.aim, object_)
        elif cue.wrong == "owe" and object_:
            self._suffered("owe", None, object_, [])
        elif cue.wrong and cue.wrong != "help" and (doer or (past and (subject is not self.hero or relative))):
            if not any(each.text in ("i", "je", "j") for each in before):
                self._done(cue.wrong, doer, object_ if not gap[cue.end :] or self.lang == "fr" else None)

    def _opens_a_clause(self, subject: Phrase) -> bool:
        """Whether it is a subject of its own, and not just the hero's companion."""
        at, last = self.phrases.index(subject), subject.before[-1:]
        if at and self.phrases[at - 1] is self.hero and len(subject.before) == 1:
            return False
        return not last or last[0].among("joints") or not last[0].text.isalnum() or last[0].text in ("que", "qu", "de")and len(subject.before) == 1 and not at

    def _has_an_aim(self) -> bool:
        return self.draft.kind is not None

    def _doer(self, subject: Phrase | None) -> Phrase | None:
        """In "pirates from the north took her", the pirates did, and not the north."""
        if subject and (kind_of(subject) == "place" or subject.proper and subject.before[-1:] and subject.before[-1].among("locatives")) and subject.before and subject.before[-1].among("prepositions"):
            at = self.phrases.index(subject)
            subject = self.phrases[at - 1] if at else None
        return None if subject is self.hero else subject

    def _aimed(self, aim: dict[str, Any], object_: Phrase | None) -> None:
        draft = self.draft
        if object_ and object_.owner and object_.head.among("deaths") and "event" not in aim:
            self.used.add(object_)
            object_.owner.after, object_ = object_.after, object_.owner
        kind = self._kind(object_, next((each for each in ("person", "thing", "event", "place") if each in aim), "")) if object_ else ""
        if object_ and aim.get("thing") and not kind_of(object_) and not object_.proper and not object_.is_the_heros:
            kind = "thing"
        if object_ and aim.get("event") and not kind_of(object_) and not object_.proper:
            kind = "event"
        kind = "person" if kind == "group" else kind
        if object_ and kind not in aim and "otherwise" in aim:
            aim = next(row for row in vocabulary(self.lang)["aims"] if aim["otherwise"] in row["verbs"].split(", "))
        if not object_ or kind not in aim:
            vengeful = object_ and object_.head.text in ("revenge", "vengeance")
            draft.kind = draft.kind or ("revenge" if vengeful else aim.get("alone"))
            self.wrongs += ["frame"] * (aim.get("alone") == "clear_name")
            return
        role, goal = aim[kind].split()
        wrongdoer = any(each.wrong not in ("", "help") and not self._is_passive(object_.after, each, None) and object_.after[each.start].is_past for each in _cues(object_.after, self.lang)[:1])
        if kind == "person" and role == "stake" and not object_.is_the_heros and (wrongdoer or _is_feared(object_)):
            role, goal = "villain", "hunt"
        if role in ("lair", "home") and goal == "escape" and object_.is_the_heros:
            role = "home"
        cast = role == "-" or self._cast(role, object_, kind_of(object_) if kind_of(object_) == "group" else kind)
        self.used.add(object_)
        if not draft.aim and (cast or role == "villain"):
            own = object_.is_the_heros or kind == "person"
            draft.kind, draft.aim = goal, aim.get("goal_for_own", aim["goal"]) if own else aim["goal"]
            draft.aim_kind = goal
            draft.aim_role = role if role not in ("-", "victim") else ""
            draft.topic = figures.figure(object_, kind) if not draft.aim_role else None
            if role == "-" and object_.owner and kind_of(object_.owner) == "person":
                fate = "victim" if object_.head.among("deaths") else "stake"
                self._cast(fate, object_.owner, "person")

    def _suffered(self, wrong: str, victim: Phrase | None, object_: Phrase | None, rest: list[Word]) -> None:
        by = object_ and (wrong == "owe" or rest and rest[0].among("agent"))
        if wrong == "help":
            if object_ and by:
                self._cast("ally", object_, self._kind(object_, "person"))
            return
        if object_ and wrong == "trap" and not by and kind_of(object_) in ("place", "thing", ""):
            self._cast("lair", object_, "place")
        self._done(wrong, object_ if by else None, victim if victim is not self.hero else None)

    def _done(self, wrong: str, doer: Phrase | None, victim: Phrase | None) -> None:
        if doer and self._kind(doer, "person") in ("person", "group"):
            self._cast("villain", doer, self._kind(doer, "person"))
        if victim and victim not in self.used and wrong not in ("frame", "chase", "owe", "trap"):
            kind = self._kind(victim, "thing" if wrong == "steal" else "person")
            if wrong == "kill":
                self._cast("victim", victim, kind)
            elif kind == "thing" and wrong in ("steal", "kidnap", "vanish"):
                wrong = "steal"
                self._cast("token", victim, kind)
            elif kind in ("person", "place", "group", "thing") and wrong != "betray":
                wrong = "kidnap" if wrong == "steal" and kind == "person" else "steal" if wrong == "kidnap" and kind == "place" else wrong
                self._cast("stake", victim, kind)
        self.wrongs.append(wrong)

    def _by_state(self, phrase: Phrase) -> None:
        states = [phrases.state_of(each) for each in phrase.core if each is not phrase.head]
        if (state := next(filter(None, states), "")) and phrase is not self.hero and kind_of(phrase) != "place":
            self._done(state, None, phrase)

    def _by_preposition(self, phrase: Phrase) -> None:
        draft, last = self.draft, phrase.before[-1] if phrase.before else None
        at = self.phrases.index(phrase)
        located = bool(last and last.among("locatives") and (last.typed != "a" or not phrase.article))
        kind = self._kind(phrase, "place" if located and (phrase.proper or last and last.text in ("aboard", "abord")) else "")
        match = figures.match_of(phrase)
        kind = "place" if located and match and "vehicle" in match.motif.properties else kind
        parted = last and (last.among("parting") or last.text == "a" and draft.kind in ("heist", "recover")) and at and self.phrases[at - 1] in self.used - {self.hero}
        with_the_hero = last and (last.among("company") or last.text in ("and", "et") and at and self.phrases[at - 1] is self.hero)
        if parted and kind in ("person", "group", "place") or parted and phrase.proper:
            self._cast("lair" if kind == "place" else "villain", phrase, kind or "person")
        elif kind == "place" or (phrase.proper and not kind and last and last.text in ("from", "de", "d")):
            target = draft.kind == "heist" and not phrase.proper
            for role in ("lair", "home") if target else ("home", "lair"):
                self._cast(role, phrase, "place")
        elif located and not kind and phrase.article and not figures.is_vague(phrase):
            draft.guesses.setdefault("home", figures.figure(phrase, "place"))
        elif with_the_hero and (kind == "person" or phrase.proper):
            self._cast("ally", phrase, "person")
        elif kind == "thing" and not with_the_hero:
            draft.spare.append(figures.figure(phrase, kind))
        elif (kind in ("person", "group") or phrase.proper) and not figures.is_vague(phrase):
            one = figures.figure(phrase, kind or "person")
            draft.spare.append(one)
            if not phrase.is_the_heros and _is_feared(phrase):
                draft.guesses.setdefault("villain", one)

    def _kind(self, phrase: Phrase, otherwise: str) -> str:
        return kind_of(phrase) or otherwise

    def _cast(self, role: str, phrase: Phrase, kind: str) -> bool:
        """Whether the phrase has that role now. A doubtful one is only kept as the suggested answer to a question."""
        draft = self.draft
        if figures.is_vague(phrase) or kind in ("abstract", "event", ""):
            if role == "villain" and kind == "person":
                draft.villain_gender = figures.gender_of(phrase)
            self.used.add(phrase)
            return False
        one = figures.figure(phrase, "place" if _OF_ROLE.get(role) == "place" else "thing" if role == "token" else kind)
        if role == "victim":
            draft.victim = draft.victim or one
        elif (given := getattr(draft.premise, role)) is not None:
            return bool(given.name == one.name)
        elif phrase in self.used:
            return False
        elif role == "villain" and not kind_of(phrase) and not phrase.proper:
            draft.guesses["villain"] = one
        else:
            setattr(draft.premise, role, one)
        self.used.add(phrase)
        return True

    def _settle_the_kind(self) -> None:
        draft = self.draft
        implied = [kind for wrong, kind in _KINDS.items() if wrong in self.wrongs]
        if draft.kind in ("hunt", "discover") and "frame" in self.wrongs:
            draft.kind = "clear_name"
        elif draft.kind == "hunt" and implied[:1] in (["revenge"], ["rescue"], ["recover"]):
            draft.kind = implied[0]
        draft.kind = draft.kind or next(iter(implied), None)
        things = [each for each in draft.spare if each.kind == "thing"]
        if things and draft.premise.token is None:
            draft.guesses.setdefault("token", things[0])


def _named_aim(phrase: Phrase) -> GoalKind | None:
    """The kind of goal that a noun such as "heist" is the name of."""
    aims = (aim for _, aim, _ in _listed(phrase.lang) if aim and "goal" not in aim)
    return next((aim["alone"] for aim in aims if phrase.head.text in aim["verbs"].split(", ")), None)


def _reaches(gap: list[Word], cue: Cue) -> bool:
    """Whether the next phrase is the verb's object, or follows its preposition."""
    return all(each.among("prepositions", "helpers") for each in gap[cue.end :]) and len(gap) - cue.end <= 2


def _is_feared(phrase: Phrase, *, plainly: bool = False) -> bool:
    """With `plainly`, only a horde counts: one dragon or one pirate may well be the hero."""
    match = figures.match_of(phrase)
    feared = bool(match and any(each.id in _FEARED for each in motifs.lineage(match.motif.id)))
    return feared and (not plainly or figures.is_plural(phrase))


def _cues(gap: list[Word], lang: Lang) -> list[Cue]:
    found: list[Cue] = []
    at = 0
    while at < len(gap):
        fitting = [(len(words), aim, wrong) for words, aim, wrong in _listed(lang) if _starts(gap[at:], words)]
        longest = max((each[0] for each in fitting), default=0)
        if longest:
            aim = next((each[1] for each in fitting if each[0] == longest and each[1]), None)
            wrong = next((each[2] for each in fitting if each[0] == longest and each[2]), "")
            found.append(Cue(at, at + longest, aim, wrong))
        at += longest or 1
    return found


def _starts(gap: list[Word], words: tuple[str, ...]) -> bool:
    return len(gap) >= len(words) and all(each in one.forms for each, one in zip(words, gap, strict=False))


@cache
def _listed(lang: Lang) -> list[tuple[tuple[str, ...], dict[str, Any] | None, str]]:
    rows = [(row["verbs"], row, "") for row in vocabulary(lang)["aims"]]
    rows += [(verbs, None, wrong) for wrong, verbs in vocabulary(lang)["wrongs"].items()]
    return [(tuple(fold(each).split()), aim, wrong) for verbs, aim, wrong in rows for each in verbs.split(",")]
