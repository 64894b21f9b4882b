"""Who is who in a premise: the verbs and prepositions between its phrases give each one a role."""

from oracle.content import motifs
from oracle.content.premise import GoalKind
from oracle.core.text import Lang
from oracle.story.premise import cues, figures, phrases, protagonist
from oracle.story.premise.cues import Aim, Cue
from oracle.story.premise.draft import Draft
from oracle.story.premise.figures import kind_of
from oracle.story.premise.phrases import Phrase
from oracle.story.premise.words import split

# What a wrong makes of the premise when no aim is stated, the most telling first.
_KINDS: dict[str, GoalKind] = {
    "kidnap": "rescue", "frame": "clear_name", "steal": "recover", "vanish": "rescue", "kill": "revenge",
    "threaten": "protect", "trap": "escape", "chase": "escape", "betray": "revenge", "owe": "escape",
}  # fmt: skip
_PEOPLE = ("person", "group")


def read(draft: Draft, text: str, lang: Lang, *, with_hero: bool = True) -> None:
    """Add what the text says to the draft. A role that is filled already stays as it is."""
    words = split(text, lang)
    found, tail = phrases.find(words)
    protagonist.join_appositions(found)
    hero = protagonist.find(found, words, lang) if with_hero else None
    if with_hero:
        protagonist.describe(draft, hero, words)
    reader = Reader(draft, found, hero)
    for subject, following in zip([None, *found], [*found, None], strict=True):
        verbs = cues.among(following.before if following else tail, lang)
        for cue in verbs:
            reader.follow(cue, subject, following if cue is verbs[-1] else None)
    reader.finish()
    called = motifs.called_for(motifs.words_of(text), lang)
    about = [each.motif.id for each in called if each.motif.kind in ("setting", "occasion")]
    about += [match.motif.id for each in found if not each.proper and (match := figures.match_of(each))]
    draft.premise.motifs = list(dict.fromkeys([*draft.premise.motifs, *about]))


class Reader:
    def __init__(self, draft: Draft, found: list[Phrase], hero: Phrase | None) -> None:
        self.draft, self.phrases, self.hero = draft, found, hero
        self.used: set[Phrase] = {hero} if hero else set()
        self.wrongs: list[str] = []

    def follow(self, cue: Cue, subject: Phrase | None, following: Phrase | None) -> None:
        object_, past = following if cue.reaches_on else None, cue.verb.is_past
        if cue.denied:
            return
        if cue.wrong and cue.is_passive(followed=following is not None):
            self._suffered(cue, subject, object_)
            return
        doer = None if cue.has_a_subject_of_its_own else self._doer(subject)
        if cue.wrong and any(each.among("unknown") for each in cue.before) and not cue.wanted:
            self._done("threaten" if cue.wrong in ("kill", "chase") and not past else cue.wrong, None, object_)
        elif cue.wrong and object_ and not past and _hurts_the_hero(cue, object_):
            self._done("threaten" if cue.wrong == "kill" else cue.wrong, doer, object_)
        elif cue.aim and object_ and cue.takes_from and "alone" not in cue.aim:
            self.draft.kind = self.draft.kind or cue.aim.get("thing" if cue.wrong else "person", "- hunt").split()[1]
            self._cast("lair" if kind_of(object_) == "place" else "villain", object_, kind_of(object_) or "person")
        elif cue.aim and not past and not (cue.wrong and doer and self._acts_alone(doer, cue)):
            self._aimed(cue.aim, object_)
        elif cue.wrong == "owe":
            self._done("owe", object_, None)
        elif any(each.among("speaker", "subjects") for each in cue.before) or cue.wrong in ("", "help"):
            return
        elif doer or (past and (subject is not self.hero or cue.relative)):
            self._done(cue.wrong, doer, object_ if not cue.after or cue.verb.lang == "fr" else None)

    def finish(self) -> None:
        draft = self.draft
        for phrase in self.phrases:
            states = [phrases.state_of(each) for each in phrase.core if each is not phrase.head]
            if any(states) and phrase is not self.hero and kind_of(phrase) != "place":
                self._done(next(filter(None, states)), None, phrase)
            draft.kind = draft.kind or cues.kind_named(phrase)
        for phrase in self.phrases:
            if phrase not in self.used:
                self._by_preposition(phrase)
        implied = [kind for wrong, kind in _KINDS.items() if wrong in self.wrongs]
        if draft.kind in ("hunt", "discover") and "frame" in self.wrongs:
            draft.kind = "clear_name"
        elif draft.kind is None or (draft.kind == "hunt" and implied[:1] in (["revenge"], ["rescue"], ["recover"])):
            draft.kind = next(iter(implied), None)
        if things := [each for each in draft.spare if each.kind == "thing"]:
            draft.guesses.setdefault("token", things[0])

    def _previous(self, phrase: Phrase) -> Phrase | None:
        at = self.phrases.index(phrase)
        return self.phrases[at - 1] if at else None

    def _doer(self, subject: Phrase | None) -> Phrase | None:
        """In "pirates from the north took her", the pirates did, and not the north."""
        if subject and subject.before and subject.before[-1].among("prepositions"):
            is_a_place = kind_of(subject) == "place" or (subject.proper and subject.is_located)
            subject = self._previous(subject) if is_a_place else subject
        return None if subject is self.hero else subject

    def _acts_alone(self, doer: Phrase, cue: Cue) -> bool:
        """Whether the verb is this phrase's, and not the hero's. "A girl and her dog hunt" together."""
        if cue.relative or (cue.verb.text.endswith(("ing", "ant")) and self.draft.kind):
            return True
        previous, last = self._previous(doer), doer.before[-1] if doer.before else None
        if previous is None or last is None:
            return True
        with_the_hero = previous is self.hero and len(doer.before) == 1
        return not with_the_hero and (last.among("joints", "relatives") or not last.text.isalnum())

    def _aimed(self, aim: Aim, object_: Phrase | None) -> None:
        draft = self.draft
        if object_ and object_.owner and object_.head.among("deaths") and "event" not in aim:
            self.used.add(object_)
            object_.owner.after, object_ = object_.after, object_.owner
        kind = _kind_as_object(object_, aim) if object_ else ""
        if object_ and kind not in aim and "otherwise" in aim:
            aim = cues.aim_of(aim["otherwise"], object_.lang)
        if not object_ or kind not in aim:
            named = cues.kind_named(object_) if object_ else None
            draft.kind = draft.kind or named or aim.get("alone")
            self.wrongs += ["frame"] * (aim.get("alone") == "clear_name")
            return
        role, goal = aim[kind].split()
        if (role, kind) == ("stake", "person") and _is_a_culprit(object_):
            role, goal = "villain", "hunt"
        cast = role == "-" or self._cast(role, object_, "group" if kind_of(object_) == "group" else kind)
        self.used.add(object_)
        if draft.aim or not (cast or role == "villain"):
            return
        own = object_.is_the_heros or kind == "person"
        draft.aim = aim["goal_for_own" if own and "goal_for_own" in aim else "goal"]
        draft.kind = draft.aim_kind = goal
        draft.premise.angle = aim.get("angle", "")
        if role in ("-", "victim"):
            draft.topic = figures.figure(object_, kind)
        else:
            draft.aim_role = role
        if role == "-" and object_.owner and kind_of(object_.owner) == "person":
            self._cast("victim" if object_.head.among("deaths") else "stake", object_.owner, "person")

    def _suffered(self, cue: Cue, victim: Phrase | None, object_: Phrase | None) -> None:
        by = object_ if cue.wrong == "owe" or (cue.after and cue.after[0].among("agent")) else None
        if cue.wrong == "help":
            if by:
                self._cast("ally", by, kind_of(by) or "person")
            return
        if object_ and cue.wrong == "trap" and not by and kind_of(object_) in ("place", "thing", ""):
            self._cast("lair", object_, "place")
        self._done(cue.wrong, by, victim)

    def _done(self, wrong: str, doer: Phrase | None, victim: Phrase | None) -> None:
        if doer and (kind := kind_of(doer) or "person") in _PEOPLE:
            self._cast("villain", doer, kind)
        if victim and victim not in self.used and wrong in ("kill", "steal", "kidnap", "vanish", "threaten"):
            kind = kind_of(victim) or ("thing" if wrong == "steal" else "person")
            if wrong in ("steal", "kidnap", "vanish"):  # people are taken, and things are stolen
                wrong = "steal" if kind not in _PEOPLE else "kidnap" if wrong == "steal" else wrong
            role = "victim" if wrong == "kill" else "token" if (wrong, kind) == ("steal", "thing") else "stake"
            self._cast(role, victim, kind)
        self.wrongs.append(wrong)

    def _by_preposition(self, phrase: Phrase) -> None:
        draft, previous, kind = self.draft, self._previous(phrase), kind_of(phrase)
        last, match = phrase.before[-1] if phrase.before else None, figures.match_of(phrase)
        if phrase.is_located and ((phrase.proper and not kind) or (match and "vehicle" in match.motif.properties)):
            kind = "place"
        taken_from = last and (last.among("parting") or (last.text == "a" and draft.kind in ("heist", "recover")))
        paired = previous is self.hero and not (previous and phrases.says_i_am(previous.before))
        if (last and last.text == "de" and phrase.is_the_heros) or (
            phrase.is_a_name and kind == "place" and phrase.is_located
        ):
            taken_from = False  # « l'aigle perdue de sa légion », « à Monaco »
        joined = last and (last.among("company") or (last.text in ("and", "et") and paired))
        if taken_from and previous in self.used - {self.hero} and (kind in (*_PEOPLE, "place") or phrase.proper):
            self._cast("lair" if kind == "place" else "villain", phrase, kind or "person")
        elif kind == "place" or (phrase.proper and not kind and taken_from):
            self._place(phrase, previous)
        elif figures.is_vague(phrase):
            return
        elif phrase.is_located and phrase.article and not kind:
            draft.guesses.setdefault("home", figures.figure(phrase, "place"))
        elif joined and (kind == "person" or phrase.proper):
            self._cast("ally", phrase, "person")
        elif kind in _PEOPLE or phrase.proper or (kind == "thing" and not joined):
            draft.spare.append(figures.figure(phrase, kind or "person"))
            if not phrase.is_the_heros and figures.is_feared(phrase):
                draft.guesses.setdefault("villain", draft.spare[-1])

    def _place(self, phrase: Phrase, previous: Phrase | None) -> None:
        """Where someone is sought, or was lost, is where the danger lies. Any other place is where the story begins."""
        draft, place = self.draft, figures.figure(phrase, "place")
        if figures.is_vast(place, phrase.lang) and not figures.is_vague(phrase):
            draft.region = draft.region or place
            return
        sought = previous in self.used - {self.hero} and (draft.kind in ("rescue", "hunt") or "vanish" in self.wrongs)
        for role in ("lair", "home") if sought or draft.kind == "heist" else ("home", "lair"):
            self._cast(role, phrase, "place")

    def _cast(self, role: str, phrase: Phrase, kind: str) -> bool:
        """Whether the phrase has that role now. A doubtful one is only kept as the suggested answer to a question."""
        draft = self.draft
        if figures.is_vague(phrase) or kind in ("abstract", "event", ""):
            if role == "villain" and kind == "person":
                draft.villain_gender = figures.gender_of(phrase)
            self.used.add(phrase)
            return False
        one = figures.figure(phrase, {"home": "place", "lair": "place", "token": "thing"}.get(role, kind))
        if role == "victim":
            draft.victim = draft.victim or one
        elif (given := getattr(draft.premise, role)) is not None:
            return bool(given.name == one.name)
        elif phrase in self.used:
            return False
        elif _is_doubtful(phrase, role):
            draft.guesses[role] = one
        else:
            setattr(draft.premise, role, one)
        self.used.add(phrase)
        return True


def _kind_as_object(phrase: Phrase, aim: Aim) -> str:
    """A noun that no list has is whatever the verb usually takes."""
    if kind := kind_of(phrase):
        return "person" if kind == "group" else kind
    likely = ("person", "thing", "place") if phrase.is_a_name or phrase.is_the_heros else ("event", "thing", "person")
    return next((each for each in (*likely, "event", "place") if each in aim), "")


def _is_doubtful(phrase: Phrase, role: str) -> bool:
    """Whether nothing but the verb says that it could have this role."""
    unknown = not kind_of(phrase) and not phrase.proper
    return unknown and (role == "villain" or (role in ("token", "stake") and not phrase.is_the_heros))


def _hurts_the_hero(cue: Cue, phrase: Phrase) -> bool:
    """Heroes do not set out to steal their own gold, or to kill their own husband."""
    match = figures.match_of(phrase)
    dear = match is not None and match.motif.id in ("relative", "friend", "child") and not cue.wanted
    return phrase.is_the_heros and (cue.wrong == "steal" or (cue.wrong == "kill" and dear))


def _is_a_culprit(phrase: Phrase) -> bool:
    """Whoever looks for "the man who killed her father" is not out to rescue him."""
    cue = next(iter(cues.among(phrase.after, phrase.lang)), None)
    guilty = cue and cue.wrong not in ("", "help") and cue.verb.is_past and not cue.is_passive(followed=True)
    return not phrase.is_the_heros and bool(guilty or figures.is_feared(phrase))
