"""Harm and its mending: wounds, first aid, Stress, comfort, rest."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.games.pool import cast, rolls, rounds, upkeep, vitals
from oracle.games.pool.fields import SHOCK_WORDS, STAT_WORDS, Actor, Ally, Amount, Anyone, NewName, Several
from oracle.games.pool.options import Options, able, clear_headed, take_turn
from oracle.games.pool.state import Pc, PoolTurn, Shock, Stat, Wound
from oracle.story.attempts import Consequence
from oracle.story.scenes import open_scene

_Patient = Annotated[Name, Arg("Which PC", "Quel PJ", "pj", "pc")]


class Hurt(Action):
    usage = Usage("hurt", "blesser", "One loss of Health, with its effects", "Une perte de Santé, avec ses effets")
    name: Anyone
    amount: Annotated[Amount, Arg("How much", "Combien", "dégâts")]

    def run(self, t: PoolTurn) -> None:
        who = cast.anyone(t.state, self.name)
        if not (self.amount and who.health):
            t.show("pool.care.no_loss", name=who.name)
        elif isinstance(who, Pc):
            vitals.lose_health(t, who, self.amount)
        elif who.rank == "calamity":
            raise Refusal("pool.checks.is_calamity", npc=who.name)
        else:
            vitals.wound_npc(t, who, 1 if who.rank == "minion" else self.amount)
            rounds.end_if_won(t)
        t.fields.update(name=who.name, health=who.health, **({"stress": who.stress} if isinstance(who, Pc) else {}))


class Aid(Options):
    usage = Usage("aid", "soigner", "First aid, once a scene", "Premiers soins, une fois par scène", acts="pc")
    pc: Actor
    ally: Annotated[Name | None, Arg("The patient, if another", "Le blessé, si c'est un autre", "allié", "pc")] = None

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        patient = names.find(self.ally, t.state.pcs) if self.ally else pc
        if patient.health >= t.state.rules.health:
            raise Refusal("pool.care.unhurt", pc=patient.name)
        once(patient, "aid")
        rolls.roll(t, self.plan(t, pc, "INT"), Tended(patient=patient.name))


def once(pc: Pc, what: str, item: str = "") -> None:
    """Once a scene for this PC, or for this item of theirs."""
    if (mark := f"{what} {item}".strip()) in pc.had:
        raise Refusal(f"pool.care.had_{what}", pc=pc.name, item=item)
    pc.had.append(mark)


class Tended(Consequence):
    step = "pool.tended"
    patient: str

    def run(self, t: PoolTurn) -> None:
        worked = self.outcome != "failure"
        t.tell("pool.care.tending" if worked else "pool.care.botching", pc=self.pc, ally=self.patient)
        if worked:
            vitals.heal(t, names.find(self.patient, t.state.pcs), t.state.rules.first_aid)
        rolls.aftermath(t, self)


class NameWound(Action):
    usage = Usage(
        "wound", "blessure", "Name a wound, make it last, or heal it", "Nommer, rendre durable ou guérir une blessure"
    )
    pc: _Patient
    name: NewName
    lasting: Annotated[bool, Flag("It stays when Health returns", "Elle reste quand la Santé remonte", "durable")] = (
        False
    )
    hampers: Annotated[
        Stat | None, Flag("The rolls that it always hampers", "Les jets qu'elle gêne", "gêne", values=STAT_WORDS)
    ] = None
    heal: Annotated[bool, Flag("Care and rest have mended it", "Soins et repos l'ont guérie", "guérie")] = False

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        if not pc.wounds and (self.heal or not self.lasting):
            raise Refusal("pool.care.no_wound", pc=pc.name)
        if self.heal:
            wound = names.find(self.name, pc.wounds)
            pc.wounds.remove(wound)
            t.say("pool.vitals.wounds_heal", pc=pc.name, wounds=[wound.name])
            return
        # A name already there is amended; a new one goes to the latest wound that is still nameless.
        same = [each for each in pc.wounds if names.fold(each.name) == names.fold(self.name)]
        free = same or [each for each in pc.wounds if not each.named]
        if not free:
            cast.room(pc.wounds)
            pc.wounds.append(Wound(name=self.name, tier=max(1, vitals.tier(t.state.rules, pc.health))))
        wound = (free or pc.wounds)[-1]
        wound.name, wound.named = self.name, True
        wound.lasting, wound.stat = wound.lasting or self.lasting, self.hampers or wound.stat
        t.say("pool.care.lasting" if wound.lasting else "pool.vitals.takes_wound", pc=pc.name, wound=wound.name)


class Stress(Action):
    usage = Usage("stress", "stress", "A Shock, a Horror or the Unspeakable", "Un Choc, une Horreur ou l'Indicible")
    pc: _Patient
    level: Annotated[Shock, Arg("How bad", "Sa gravité", "niveau", values=SHOCK_WORDS)] = "shock"
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        t.tell(f"pool.care.feeling_{self.level}", pc=pc.name)
        vitals.Shaken(pc=pc.name, level=self.level).run(t)


class Comfort(Action):
    usage = Usage(
        "comfort", "réconforter", "Steady an ally, once a scene", "Apaiser un allié, une fois par scène", acts="pc"
    )
    pc: Annotated[Name, Arg("A PC or an allied NPC", "Un PJ ou un PNJ allié", "nom", "anyone")]
    ally: Ally

    def run(self, t: PoolTurn) -> None:
        state = t.state
        friend, ally = cast.anyone(state, self.pc), names.find(self.ally, state.pcs)
        if not state.rules.comfort:
            raise Refusal("pool.care.no_comfort")
        if friend is ally:
            raise Refusal("pool.checks.helps_self", pc=ally.name)
        if state.peaked(ally) or not ally.stress:
            raise Refusal("pool.care.beyond_comfort" if ally.stress else "pool.care.calm", pc=ally.name)
        once(ally, "comfort")
        if isinstance(friend, Pc):
            take_turn(t, clear_headed(state, friend.name))
        elif friend.rank != "ally" or not friend.standing:
            raise Refusal("pool.tactics.no_ally", npc=friend.name)
        t.tell("pool.care.comforting", pc=friend.name, ally=ally.name)
        vitals.move_stress(t, ally, -state.rules.comfort)


class Rally(Options):
    usage = Usage(
        "rally",
        "ramener",
        "Bring an ally out of a Rupture or a possession",
        "Tirer un allié d'une Rupture ou d'une possession",
        acts="pc",
    )
    pc: Actor
    ally: Ally

    def run(self, t: PoolTurn) -> None:
        pc, ally = clear_headed(t.state, self.pc), names.find(self.ally, t.state.pcs)
        if not (t.state.broken(ally) or ally.sway):
            raise Refusal("pool.care.not_lost", pc=ally.name)
        rolls.roll(t, self.plan(t, pc, "CHA"), Rallied(ally=ally.name))


class Rallied(Consequence):
    step = "pool.rallied"
    ally: str

    def run(self, t: PoolTurn) -> None:
        ally, worked = names.find(self.ally, t.state.pcs), self.outcome != "failure"
        t.tell("pool.care.rallying" if worked else "pool.care.unheard", pc=self.pc, ally=ally.name)
        if worked and ally.sway:
            vitals.release(t, ally)
        elif worked:
            vitals.put_stress(t, ally, t.state.rules.rally_stress)
        rolls.aftermath(t, self)


class Rest(Action):
    usage = Usage("rest", "repos", "A pause, a scene of rest or a night", "Une pause, une scène de repos ou une nuit")
    length: Annotated[upkeep.Rest, Arg("How long", "Sa durée", "durée", values={"scène": "scene", "nuit": "night"})] = (
        "pause"
    )
    only: Annotated[Several, Flag("A PC who rests, if not all", "Un PJ, si tous ne le font pas", "seul", "pc")] = []
    unsafe: Annotated[
        bool, Flag("No shelter: only Resources return", "Sans abri : seules les Ressources reviennent", "exposé")
    ] = False
    no_refill: Annotated[bool, Flag("Nothing to refill with", "Rien pour recharger", "sans-recharge")] = False

    def run(self, t: PoolTurn) -> None:
        state = t.state
        if state.conflict:
            raise Refusal("pool.conflict.under_way")
        chosen = [names.find(name, state.pcs).name for name in self.only]
        pcs = [pc for pc in state.pcs if pc.name in chosen or not chosen]
        if self.length == "pause":
            for pc in pcs:
                once(pc, "pause")
        else:
            open_scene(t, state.story.scene.goal, state.story.scene.place)
        t.say(f"pool.care.{self.length}")
        t.tell(f"pool.care.resting_{self.length}")
        upkeep.rest(t, pcs, self.length, safe=not self.unsafe, refill=not self.no_refill)
        if self.length != "pause":
            t.then(upkeep.TimePasses())
