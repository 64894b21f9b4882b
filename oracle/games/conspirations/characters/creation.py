"""The `create` commands, which build a character by the rules, one question at a time."""

import re
from typing import Annotated, Literal

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import MAX_NAME, Name, Text
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Usage
from oracle.engine.state import Step
from oracle.games.conspirations.characters import interview, sheets, traits
from oracle.games.conspirations.figures import Kind
from oracle.games.conspirations.items import gear
from oracle.games.conspirations.state import Answer, Contribution, Draft, Flaw, GameTurn, Person, Trait

Nature = Literal["standard", "physical", "fighting", "technical", "narrow", "narrow_technical", "power"]
_KINDS: dict[Nature, Kind] = {
    "standard": "standard",
    "physical": "standard",
    "fighting": "standard",
    "technical": "technical",
    "narrow": "narrow",
    "narrow_technical": "narrow_technical",
    "power": "power",
}


def _draft(t: GameTurn) -> Draft:
    if t.state.draft is None:
        raise Refusal("conspirations.creation.none_open")
    return t.state.draft


def _go_on(t: GameTurn, draft: Draft) -> None:
    t.fields["creation"] = interview.report(draft)
    if draft.left:
        t.show("conspirations.creation.asks", question=interview.question(t.state, draft))
    else:
        t.state.draft = None
        sheets.add_to_campaign(t, draft.person)


def _record(t: GameTurn, draft: Draft, answer: str) -> None:
    asked, person = draft.left.pop(0), draft.person
    if asked in interview.TRAITS:
        _ask_nature(t, person, asked, _new_name(person, answer))
        return
    if asked == "sign":
        person.traits[-1].sign = answer
    elif asked == "flaw":
        person.flaws.append(Flaw(name=_new_name(person, answer)))
    elif asked == "flaw_sign":
        person.flaws[-1].sign = answer
    elif asked == "contacts":
        for contact in _parts(answer, ";"):
            sheets.append(person, person.contacts, contact)
    elif asked == "possessions":
        for name in _parts(answer, ",;"):
            sheets.append(person, person.items, gear.read(_short(name)))
    elif asked == "contribution":
        person.contribution, draft.left = Contribution(name=_short(answer)), ["granted", "sign"]
    elif asked in interview.QUESTIONNAIRE:
        person.questionnaire.append(Answer(question=t.word(f"conspirations.creation.{asked}"), answer=answer))
    else:
        setattr(person, asked, answer)
    _go_on(t, draft)


def _parts(answer: str, separators: str) -> list[str]:
    return list(
        {names.fold(part): part.strip() for part in re.split(f"[{separators}]", answer) if part.strip()}.values()
    )


def _short(answer: str) -> str:
    if len(answer) > MAX_NAME:
        raise Refusal("conspirations.creation.too_long", most=MAX_NAME)
    return " ".join(answer.split())


def _new_name(person: Person, answer: str) -> str:
    if re.search(r"=\s*\d+$", answer):
        raise Refusal("conspirations.creation.dice_are_set")
    names.require_free(answer, [*person.traits, *person.flaws])
    return _short(answer)


def _ask_nature(t: GameTurn, person: Person, asked: str, name: str) -> None:
    """Ask what kind of trait this is. The kind that its name suggests is listed first."""
    read = traits.uses(name)
    likely = "fighting" if "melee" in read else "physical" if read & set(traits.BODILY) else "standard"
    options: list[tuple[str, Step]] = []
    for nature in sorted(_KINDS, key=lambda each: each != likely):
        grades = t.state.rules.trait_dice[_KINDS[nature]]
        trait = Trait(
            name=name,
            dice=grades.superior if asked == "main" else grades.good,
            role="main" if asked == "main" else "side" if asked == "side" else "contribution",
            kind=_KINDS[nature],
            physical=nature in ("physical", "fighting"),
            fighting=nature == "fighting",
        )
        said = Phrase(f"conspirations.creation.{nature}")
        options.append((t.word("conspirations.creation.option", nature=said, dice=trait.dice), TakeTrait(trait=trait)))
    t.decide("trait", t.word("conspirations.creation.which_nature", trait=name), options, owner=person.name)


class TakeTrait(Step):
    step = "conspirations.take_trait"
    trait: Trait

    def run(self, t: GameTurn) -> None:
        draft = _draft(t)
        draft.person.traits.append(self.trait)
        _go_on(t, draft)


class Start(Action):
    usage = Usage("create start", "création commencer", "Create a PC, question by question", "Créer un PJ, pas à pas")
    name: Annotated[Name, Arg("Their name", "Son nom", "nom", rest=True)]

    def run(self, t: GameTurn) -> None:
        if t.state.draft:
            raise Refusal("conspirations.creation.already_open", name=t.state.draft.person.name)
        names.require_free(self.name, t.state.people)
        t.state.draft = Draft(person=Person(name=self.name), left=interview.questions(t.state.rules))
        t.show("conspirations.creation.how")
        _go_on(t, t.state.draft)


class Reply(Action):
    usage = Usage("create answer", "création répondre", "Answer the question asked", "Répondre à la question posée")
    text: Annotated[Text, Arg("Your answer", "Votre réponse", "texte", rest=True)]

    def run(self, t: GameTurn) -> None:
        _record(t, _draft(t), self.text)


class Suggest(Action):
    usage = Usage(
        "create suggest",
        "création proposer",
        "Let Oracle pick an answer at random",
        "Laisser Oracle tirer une réponse au hasard",
    )

    def run(self, t: GameTurn) -> None:
        draft = _draft(t)
        idea = t.dice.pick(interview.ideas(t.state, draft), "idea")
        if draft.left[0] == "secret":
            t.show("conspirations.creation.secret_drawn")
        else:
            t.show("conspirations.creation.drawn", text=idea)
        _record(t, draft, idea)


class Skip(Action):
    usage = Usage("create skip", "création passer", "Skip an optional question", "Passer une question facultative")

    def run(self, t: GameTurn) -> None:
        draft = _draft(t)
        if draft.left[0] not in interview.OPTIONAL:
            raise Refusal("conspirations.creation.required", sides=t.state.rules.side_traits)
        del draft.left[0]
        _go_on(t, draft)


class Cancel(Action):
    usage = Usage("create cancel", "création abandonner", "Drop the character being made", "Abandonner la création")

    def run(self, t: GameTurn) -> None:
        t.show("conspirations.creation.dropped", name=_draft(t).person.name)
        t.state.draft = None
