"""The questions of guided creation, and the ideas offered with each."""

from oracle.core import names, text
from oracle.core.dice import Dice
from oracle.games.conspirations.figures import Figures
from oracle.games.conspirations.state import ConspirationsState, Draft
from oracle.games.display import Panel

TRAITS = ("main", "side", "granted")
QUESTIONNAIRE = ("sleep", "call", "watched")
OPTIONAL = ("contacts", "possessions", "background", "finances", *QUESTIONNAIRE, "contribution")


def questions(rules: Figures) -> list[str]:
    sides = ["side", "sign"] * rules.side_traits
    return ["concept", "main", "sign", *sides, "flaw", "flaw_sign", "motivation", "matters", "secret", *OPTIONAL]


def _subject(draft: Draft) -> str:
    """The name of the trait or flaw that the current question is about, if there is one."""
    if draft.left[0] == "sign":
        return draft.person.traits[-1].name
    return draft.person.flaws[-1].name if draft.left[0] == "flaw_sign" else ""


def question(state: ConspirationsState, draft: Draft) -> str:
    key = f"conspirations.creation.{draft.left[0]}"
    return text.word(key, state.setup.lang, name=draft.person.name, subject=_subject(draft))


def ideas(state: ConspirationsState, draft: Draft) -> list[str]:
    """Answers that the present question would accept, in an order that differs by campaign."""
    asked, person = draft.left[0], draft.person
    deck = {**dict.fromkeys([*TRAITS, "sign"], "traits"), "flaw": "flaws", "flaw_sign": "flaws"}.get(asked, asked)
    entries = text.entry(f"conspirations.ideas.{deck}")[state.setup.lang]
    entries = Dice(state.setup.seed).shuffled(entries, f"{person.name} {len(draft.left)}")
    if subject := _subject(draft):
        own = [sign for name, sign in entries if name == subject]
        return own or text.entry("conspirations.ideas.signs")[state.setup.lang]
    held = {names.fold(each.name) for things in (person.traits, person.flaws) for each in things}
    answers = [each[0] for each in entries] if deck in ("traits", "flaws") else entries
    return [each for each in answers if names.fold(each) not in held]


def panel(state: ConspirationsState) -> list[Panel]:
    if (draft := state.draft) is None:
        return []
    title = text.word("conspirations.creation.title", state.setup.lang, name=draft.person.name)
    # While a trait's nature is being chosen it is not yet on the sheet, so its sign cannot be asked for.
    return [Panel("creation", title, [] if state.pending else [question(state, draft)], data=report(draft))]


def report(draft: Draft) -> dict[str, object]:
    return {"name": draft.person.name, "asking": draft.left[0] if draft.left else None, "left": len(draft.left)}
