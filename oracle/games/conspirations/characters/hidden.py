"""What the players do not know of an NPC: powers until they are used, and motives until the GM reveals them."""

from typing import Annotated

from oracle.core import names
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Usage
from oracle.games.conspirations.state import GameTurn, Person, Trait

MOTIVES = ("motivation", "matters")


def hides(person: Person, what: Trait | str) -> bool:
    """Whether this trait, or the field of that name, is still unknown to the players."""
    if isinstance(what, Trait):
        return person.side == "npc" and what.kind == "power" and _key(what) not in person.shown
    return person.side == "npc" and what in MOTIVES and what not in person.shown


def show(person: Person, what: Trait | str) -> None:
    if hides(person, what):
        person.shown.append(_key(what))


def as_seen_by(person: Person, audience: str) -> Person:
    """A copy of the character without what this audience does not know."""
    if audience == GM or person.side == "pc":
        return person
    traits = [each for each in person.traits if not hides(person, each)]
    initiative = person.initiative if any(each.name == person.initiative for each in traits) else None
    motives = dict.fromkeys(each for each in MOTIVES if hides(person, each))
    return person.model_copy(update={"traits": traits, "initiative": initiative, **motives})


def _key(what: Trait | str) -> str:
    return f"power {what.name}" if isinstance(what, Trait) else what


class Reveal(Action):
    usage = Usage(
        "npc reveal",
        "pnj révéler",
        "Show the players an NPC's motivation or one of their powers",
        "Montrer aux joueurs la motivation d'un PNJ ou l'un de ses pouvoirs",
        aside=True,
    )
    npc: Annotated[Name, Arg("The NPC", "Le PNJ", "pnj", "npc")]
    what: Annotated[
        Name,
        Arg(
            "`motivation`, `matters`, or a power's name",
            "`motivation`, `valeurs`, ou le nom d'un pouvoir",
            "quoi",
            values={"valeurs": "matters"},
            rest=True,
        ),
    ] = "motivation"

    def run(self, t: GameTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        motives = [each for each in MOTIVES if getattr(npc, each)]
        known: dict[str, Trait | str] = {each: each for each in motives}
        known |= {each.name: each for each in npc.traits if each.kind == "power"}
        found = [known[name] for name in names.match(self.what, known) if hides(npc, known[name])]
        if len(found) != 1:
            raise Refusal("conspirations.people.nothing_hidden", name=npc.name, what=self.what)
        [what] = found
        show(npc, what)
        label, text = ("power", f"{what.name} {what.dice}") if isinstance(what, Trait) else (what, getattr(npc, what))
        t.say("conspirations.people.noted", name=npc.name, field=Phrase(f"conspirations.cards.{label}"), text=text)
