"""The commands that add a character, remove one, or correct a figure on a sheet."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import STAT_WORDS, Amount, Anyone, Level, NewName, Several
from oracle.games.pool.characters import npcs, roster
from oracle.games.pool.combat.conflicts import end_if_won
from oracle.games.pool.figures import Positive
from oracle.games.pool.state import Npc, Pc, PoolState, PoolTurn, Speciality, Stat

_RANK_WORDS = {"sbires": "minion", "minions": "minion", "groupe": "group", "pnj": "npc", "allié": "ally"}
_FIELD_WORDS = {"santé": "health", "menace": "threat", "dégâts": "damage", "couvert": "cover", **STAT_WORDS}
_Field = Literal["health", "stress", "inspiration", "cover", "threat", "protection", "damage"] | Stat
MOST_COVER = 3


class AddPc(Action):
    usage = Usage("pc add", "pj ajouter", "Add a player character", "Ajouter un personnage joueur")
    name: NewName
    stat: Annotated[
        dict[Stat, Positive], Flag("A characteristic: DEX=3", "Une caractéristique : DEX=3", "carac", values=STAT_WORDS)
    ] = {}
    speciality: Annotated[Several, Flag("A speciality", "Une spécialité", "spécialité")] = []
    concept: Annotated[Name | None, Flag("Who they are, in a few words", "Qui c'est, en quelques mots")] = None

    def run(self, t: PoolTurn) -> None:
        rules = t.state.rules
        pc = Pc(
            name=self.name,
            concept=self.concept or "",
            stats=dict.fromkeys(get_args(Stat), rules.stat_default) | self.stat,
            specialities=[Speciality(name=name) for name in dict.fromkeys(self.speciality)],
            health=rules.health,
        )
        roster.enter(t, pc)


class AddNpc(Action):
    usage = Usage("npc add", "pnj ajouter", "Add an adversary or an ally", "Ajouter un adversaire ou un allié")
    name: NewName
    threat: Annotated[Level, Flag("Threat, 1 to 3", "Menace, de 1 à 3", "menace")] = 1
    health: Annotated[
        Annotated[int, Field(ge=1, le=1000)] | None,
        Flag("Health, per phase; for minions, how many", "Santé, par phase ; pour des sbires, leur nombre", "santé"),
    ] = None
    protection: Annotated[Amount | None, Flag("Protection", "Protection")] = None
    damage: Annotated[Amount | None, Flag("Damage of a blow", "Dégâts d'une frappe", "dégâts")] = None
    rank: Annotated[
        Literal["minion", "group", "npc", "boss", "ally"], Flag("Its rank", "Son rang", "rang", values=_RANK_WORDS)
    ] = "npc"
    phases: Annotated[Annotated[int, Field(ge=1, le=10)] | None, Flag("A boss's phases", "Phases d'un boss")] = None
    giant: Annotated[bool, Flag("Far larger than the PCs", "Bien plus grand que les PJ", "géant")] = False
    charms: Annotated[bool, Flag("May charm instead of striking", "Peut charmer au lieu de frapper", "charme")] = False
    text: Annotated[Text | None, Flag("A description", "Une description", "texte")] = None

    def run(self, t: PoolTurn) -> None:
        npc = npcs.make_npc(t.state.rules, self.name, self.rank, self.threat, self.health)
        npcs.set_figures(t.state.rules, npc, self.phases, self.damage, self.protection, giant=self.giant)
        npc.charms, npc.text = self.charms, self.text or ""
        roster.enter(t, npc)


class Remove(Action):
    usage = Usage("remove", "retirer", "Take a character out of the story", "Retirer un personnage de l'histoire")
    name: Annotated[Name, Arg("A PC or an NPC", "Un PJ ou un PNJ", "nom", "anyone", rest=True)]

    def run(self, t: PoolTurn) -> None:
        name = roster.anyone(t.state, self.name).name
        roster.remove(t, name)
        t.say("pool.people.leaves", name=name)
        end_if_won(t)


class Set(Action):
    usage = Usage(
        "set", "fixer", "Correct a figure, with no side effect", "Corriger un chiffre, sans autre effet", aside=True
    )
    name: Anyone
    field: Annotated[_Field, Arg("Which figure", "Quel chiffre", "champ", values=_FIELD_WORDS)]
    value: Annotated[Amount, Arg("Its new value", "Sa nouvelle valeur", "valeur")]

    def run(self, t: PoolTurn) -> None:
        who = roster.anyone(t.state, self.name)
        bounds = _bounds(t.state, who)
        label = Phrase(f"pool.checks.{self.field}" if self.field.isupper() else f"pool.people.{self.field}")
        if self.field not in bounds:
            raise Refusal("pool.people.no_such_field", name=who.name, field=label, fields=list(bounds))
        least, most = bounds[self.field]
        if not least <= self.value <= most:
            raise Refusal("pool.people.out_of_range", field=label, least=least, most=most)
        if isinstance(who, Pc) and (stat := next((each for each in who.stats if each == self.field), None)):
            before, who.stats[stat] = who.stats[stat], self.value
        else:
            before = getattr(who, self.field)
            setattr(who, self.field, self.value)
        if isinstance(who, Npc):
            who.most = max(who.most, who.health)
        t.say("pool.people.corrected", name=who.name, field=label, before=before, after=self.value)
        t.fields.update({"name": who.name, self.field: self.value})


def _bounds(state: PoolState, who: Pc | Npc) -> dict[str, tuple[int, int]]:
    rules, cover = state.rules, (0, MOST_COVER)
    if isinstance(who, Npc):
        return {"health": (0, 1000), "threat": (1, 3), "protection": (0, 1000), "damage": (0, 1000), "cover": cover}
    gauges = {"health": (0, rules.health), "stress": (0, rules.stress_max), "inspiration": (0, 100), "cover": cover}
    return gauges | dict.fromkeys(get_args(Stat), (1, rules.stat_max))
