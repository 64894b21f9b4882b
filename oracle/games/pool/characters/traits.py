"""An NPC's traits: flaws and strengths that set their Threat for some rolls."""

from dataclasses import replace
from typing import Annotated, Literal

from oracle.core import names
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import PURPOSE_WORDS, STAT_WORDS, Level, NewName
from oracle.games.pool.characters import roster
from oracle.games.pool.characters.roster import sheet_for
from oracle.games.pool.state import STATS, Npc, PoolTurn, Purpose, Stat, Trait


def grant_edge(t: PoolTurn, foe: str, lever: str) -> None:
    """Reward a solved case: reveal the NPC's hidden traits, and add a flaw that applies to every roll."""
    npc = sheet_for(t, foe)
    for trait in npc.traits:
        if trait.hidden:
            reveal(t, npc, trait)
    if not any(trait.name == lever for trait in npc.traits):
        npc.traits.append(Trait(name=lever, threat=max(1, npc.threat - 1), when="always"))
        t.say("pool.people.lever", npc=npc.name, threat=npc.traits[-1].threat, lever=lever)


def reveal(t: PoolTurn, npc: Npc, trait: Trait) -> None:
    trait.hidden = False
    t.say("pool.people.trait_known", npc=npc.name, trait=described(trait))


def described(trait: Trait) -> Phrase:
    if trait.when in STATS.values():
        when = Phrase("pool.people.when_stat", stat=Phrase(f"pool.checks.{trait.when}"))
    else:
        when = Phrase(f"pool.people.when_{trait.when or 'named'}")
    return Phrase("pool.people.trait", name=trait.name, threat=trait.threat, when=when)


class AddTrait(Action):
    usage = Usage(
        "npc trait", "pnj trait", "Give an NPC a flaw or a strength", "Donner à un PNJ une faille ou un atout"
    )
    npc: Annotated[Name, Arg("Which NPC", "Quel PNJ", "pnj", "npc")]
    name: NewName
    threat: Annotated[Level, Flag("The Threat that it sets", "La Menace qu'il fixe", "menace")] = 1
    when: Annotated[
        Stat | Purpose | Literal["always"] | None,
        Flag(
            "The rolls that it applies to; if not given, a roll must name it with --flaw",
            "Les jets où il s'applique ; sinon, il faut le nommer avec --faille",
            "pour",
            values={**PURPOSE_WORDS, **STAT_WORDS, "toujours": "always"},
        ),
    ] = None
    hidden: Annotated[bool, Flag("The PCs do not know it yet", "Les PJ ne le connaissent pas encore", "caché")] = False

    def run(self, t: PoolTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        trait = Trait(name=self.name, threat=self.threat, when=self.when, hidden=self.hidden)
        npc.traits = [each for each in npc.traits if names.fold(each.name) != names.fold(self.name)]
        roster.require_room(npc.traits)
        npc.traits.append(trait)
        if self.hidden:
            t.secret("pool.people.trait_hidden", npc=npc.name, trait=described(trait))
            t.show("pool.people.noted")
        else:
            reveal(t, npc, trait)


class AddNpcTrait(AddTrait):
    """The same command as `npc trait`, spelt as in the other games."""

    usage = replace(AddTrait.usage, name="trait add", alias="trait ajouter")


class RemoveTrait(Action):
    usage = Usage("trait remove", "trait retirer", "Take a trait from an NPC", "Retirer un trait à un PNJ")
    npc: Annotated[Name, Arg("Which NPC", "Quel PNJ", "pnj", "npc")]
    name: Annotated[Name, Arg("The trait", "Le trait", "nom", rest=True)]

    def run(self, t: PoolTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        # Only the GM may be shown a hidden trait's name. A solo player who wrote it can still type it in full.
        typed = names.fold(self.name)
        known = [each for each in npc.traits if t.audience == GM or not each.hidden or names.fold(each.name) == typed]
        if not known:
            raise Refusal("pool.people.no_trait", npc=npc.name)
        trait = names.find(self.name, known)
        npc.traits.remove(trait)
        if trait.hidden:
            t.secret("pool.people.trait_removed", npc=npc.name, name=trait.name)
            t.show("pool.people.noted")
        else:
            t.say("pool.people.trait_removed", npc=npc.name, name=trait.name)
