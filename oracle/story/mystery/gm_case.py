"""A case in the GM's own words. The engine fills in the rest, and never contradicts them."""

import re
import textwrap
from collections.abc import Sequence
from typing import Annotated, get_args

from pydantic import Field

from oracle.content import universe
from oracle.content.entries import Role
from oracle.content.mysteries import EVERYDAY_ROLES, RARER_ROLES
from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.grammar import capitalised
from oracle.core.model import Name, Text
from oracle.core.names import fold
from oracle.core.tracks import Mark
from oracle.engine.command import Action, Arg, Flag
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import allowed, universe_of
from oracle.story.mystery import building
from oracle.story.mystery.building import FEWEST_SUSPECTS, MOST_SUSPECTS, USUAL_SUSPECTS
from oracle.story.state import Access, AccessKind, Case, Discovery, Suspect

MOST_DISCOVERIES = 6
_TITLE_LENGTH = 60
_Each = Annotated[list[Text], Field(max_length=MOST_DISCOVERIES)]

# The GM's --truth accuses whoever opens it ("The cook did it") or follows these words ("… by the cook").
_ACCUSES = r"(?:^|\b(?:by|par|is|was|est|etait) )(?:the |le |la |l')?"
# It does not if the next words make them an owner, a victim or an innocent.
_EXCUSES = (
    r"(?!'|\w| (?:of|d[eu]s?|was|has been|had been|did not|didn't|never|died|a ete|ne|fut)\b| [dn]'"
    r"| (?:is|est) (?:not|dead|innocent|mort))"
)


class Script(Action):
    """The arguments of `case start`, and the case that they describe."""

    text: Annotated[Text | None, Arg("What the players know", "Ce que savent les joueurs", "texte", rest=True)] = None
    truth: Annotated[Text | None, Flag("What really happened", "Ce qui s'est vraiment passé", "vérité")] = None
    culprit: Annotated[Name | None, Flag("Who did it", "Qui a fait le coup", "coupable")] = None
    suspect: Annotated[
        list[Name], Field(max_length=MOST_SUSPECTS), Flag("A suspect, as NAME: ROLE", "Un suspect, NOM : RÔLE")
    ] = []
    discovery: Annotated[_Each, Flag("A discovery, in order", "Une découverte, dans l'ordre", "découverte")] = []
    place: Annotated[
        _Each, Flag("Each discovery's place, as LEAD: CLUE", "Le lieu de chacune, PISTE : INDICE", "lieu")
    ] = []
    witness: Annotated[_Each, Flag("Each discovery's witness", "Le témoin de chacune", "témoin")] = []
    document: Annotated[_Each, Flag("Each discovery's document", "Le document de chacune")] = []
    vision: Annotated[_Each, Flag("Each discovery's image, for a seer", "L'image de chacune, en divination")] = []
    clears: Annotated[_Each, Flag("Whom each clears: A, B or -", "Qui chacune innocente : A, B ou -", "innocente")] = []
    step: Annotated[_Each, Flag("A step of the plan, as NAME: SIGN", "Une étape du plan, NOM : SIGNE", "étape")] = []

    def build(self, t: StoryTurn) -> Case:
        for flag in ("place", "witness", "document", "vision", "clears"):
            if len(getattr(self, flag)) > len(self.discovery):
                raise Refusal("story.cases.stray_access", flag=flag, count=len(self.discovery))
        own = self.text or self.truth or self.culprit or self.suspect or self.discovery
        case = self._own(t) if own else building.from_frame(t)
        if self.step:
            case.plan.steps = [step_of(each) for each in self.step]
        return case

    def _own(self, t: StoryTurn) -> Case:
        blank = building.blank_frame(t)
        suspects, culprit = self._cast(t)
        sure = culprit is not None
        culprit = culprit or t.dice.pick(suspects, "culprit").name
        discoveries = self._discoveries(t, suspects, culprit) or building.lay_clues(t, suspects, culprit)
        if accomplice := bool(self.truth and not sure):
            t.secret("story.cases.accomplice", name=culprit)
        if self.discovery:  # a motive or a means drawn at random could contradict them
            truth = self.truth or text.word("story.cases.bare_truth", t.lang, culprit=culprit)
        else:
            truth = self.truth or building.truth_of(t, culprit, blank)
        hook, plan = self.text or blank.hook, building.plan_of(t, blank)
        title = _title_of(self.text or "") or blank.title
        case = building.assemble(title, hook, truth, culprit, suspects, discoveries, plan)
        case.source, case.accomplice = "user", accomplice
        return case

    def _cast(self, t: StoryTurn) -> tuple[list[Suspect], str | None]:
        """The suspects, and the culprit if the GM's words name one."""
        suspects: list[Suspect] = []
        for name, role in map(_halves, self.suspect):
            names.require_free(name, suspects)
            suspects.append(Suspect(name=name, role=role))
        given = [each.name for each in suspects]
        known = given or [each.name for each in t.state.listed("people", most=200)]
        culprit = self.culprit or _accused_in(self.truth or "", known)
        if culprit and given:
            culprit = names.resolve(culprit, given)
        elif culprit:
            suspects.append(Suspect(name=culprit))
        if not suspects:
            return self._household(t)
        fewest = (2 if self.discovery else FEWEST_SUSPECTS) if given else USUAL_SUSPECTS
        extras = building.strangers(t, max(0, fewest - len(suspects)), [each.name for each in suspects])
        with_roles = any(each.role for each in suspects)  # the added files must look like the GM's
        return suspects + [Suspect(name=each.name, role=each.role * with_roles) for each in extras], culprit

    def _household(self, t: StoryTurn) -> tuple[list[Suspect], str | None]:
        """Suspects with everyday roles. The secret truth is never quoted: it only decides which role is guilty."""
        common, said = universe.common(t.lang), fold(f"{self.text or ''} {self.truth or ''}")
        everyday = common.read(EVERYDAY_ROLES)
        every_role = everyday + common.read(RARER_ROLES)
        roles = {name: gender for role in every_role for name, gender in ((role.f, "f"), (role.m, "m"))}
        guilty_role = _accused_in(self.truth or "", list(roles))
        mentioned = [each.name for each in universe_of(t).names if fold(each.name) in said]
        people = building.strangers(t, USUAL_SUSPECTS, mentioned)
        free = [role for role in allowed(t, everyday) if _bare(role.f) not in said and _bare(role.m) not in said]
        dealt = t.dice.shuffled(free, "roles") + [Role(m="", f="")] * USUAL_SUSPECTS
        suspects = [
            Suspect(name=each.name, role=role.of(each.gender)) for each, role in zip(people, dealt, strict=False)
        ]
        if guilty_role is None:
            return suspects, None
        fitting = [at for at, each in enumerate(people) if each.gender == roles[guilty_role]]
        unisex = any(role.m == role.f == guilty_role for role in every_role)
        guilty = t.dice.pick(suspects if unisex or not fitting else [suspects[at] for at in fitting], "culprit")
        guilty.role = guilty_role
        return suspects, guilty.name

    def _discoveries(self, t: StoryTurn, suspects: list[Suspect], culprit: str) -> list[Discovery]:
        if not self.discovery:
            return []
        clears = self._alibis(t, [each.name for each in suspects], culprit)
        return [
            Discovery(text=said, clears=cleared, accesses=[self._access(t, kind, at, suspects) for kind in _KINDS])
            for at, (said, cleared) in enumerate(zip(self.discovery, clears, strict=True))
        ]

    def _alibis(self, t: StoryTurn, suspects: list[str], culprit: str) -> list[list[str]]:
        """Whom each discovery clears. Innocents that the GM did not assign are shared out, last discovery first."""
        clears = [
            [names.resolve(name.strip(), suspects) for name in each.split(",") if name.strip(" -")]
            for each in self.clears
        ]
        named = [name for each in clears for name in each]
        if culprit in named:
            raise Refusal("story.cases.culprit_cleared")
        if len(named) > len(set(named)):
            raise Refusal("story.cases.cleared_twice")
        open_ = list(range(len(clears), len(self.discovery)))[::-1] or [len(clears) - 1]
        clears += [[] for _ in self.discovery[len(clears) :]]
        innocents = [name for name in suspects if name != culprit and name not in named]
        for at, name in enumerate(t.dice.shuffled(innocents, "alibis")):
            clears[open_[at % len(open_)]].append(name)
        if not clears[-1]:
            raise Refusal("story.cases.solved_early")
        return clears

    def _access(self, t: StoryTurn, kind: AccessKind, at: int, suspects: list[Suspect]) -> Access:
        given = getattr(self, "vision" if kind == "divination" else kind)[at : at + 1]
        if given and kind != "divination":
            lead, found = _halves(given[0])
            return Access(kind=kind, lead=lead if found else "", text=found or lead)
        said = given[0] if given else self.discovery[at]
        if kind == "divination" and not given:  # a vision must not give a suspect's name
            pattern = "|".join(re.escape(each.name) for each in suspects)
            said = re.sub(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", text.word("story.cases.figure", t.lang), said)
        return Access(kind=kind, text=said)


_KINDS: tuple[AccessKind, ...] = get_args(AccessKind)


def step_of(typed: str) -> Mark:
    name, sign = _halves(typed)
    return Mark(name=name, text=sign)


def _title_of(premise: str) -> str:
    """The premise's first clause, cut short if need be."""
    clause = re.split(r"(?<=\w{4})\.\s|\s?[,;:]\s|(?<=[!?])\s", premise.strip())[0].rstrip(". ")
    return capitalised(textwrap.shorten(clause, _TITLE_LENGTH, placeholder="…").lstrip("…"))


def _halves(typed: str) -> tuple[str, str]:
    """`NAME: TEXT`, where the text may be left out."""
    name, _, rest = typed.partition(": ")
    return (name.strip(), rest.strip()) if name.strip() else (typed, "")


def _bare(name: str) -> str:
    return re.sub(r"^(?:the |le |la |l')", "", fold(name))


def _accused_in(truth: str, candidates: Sequence[str]) -> str | None:
    """The one candidate whom the truth plainly accuses, if there is just one."""
    said = fold(truth)
    found = {_bare(each): each for each in candidates if re.search(_ACCUSES + re.escape(_bare(each)) + _EXCUSES, said)}
    if len(found) != 1:
        return None
    [(bare, last)] = found.items()
    return next((each for each in candidates if _bare(each) == bare and fold(each) in said), last)
