"""The GM's commands that take Health, name a wound or cause Stress."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.games.pool.arguments import SHOCK_WORDS, STAT_WORDS, Amount, Anyone, NewName, WhichPc
from oracle.games.pool.characters import roster
from oracle.games.pool.combat import conflicts
from oracle.games.pool.health import harm, stress
from oracle.games.pool.state import Pc, PoolTurn, Shock, Stat, Wound


class Hurt(Action):
    usage = Usage(
        "hurt",
        "blesser",
        "Take Health from a character, ignoring Protection",
        "Retirer de la Santé, sans compter la Protection",
    )
    name: Anyone
    amount: Annotated[Amount, Arg("The Health lost", "La Santé perdue", "dégâts")]

    def run(self, t: PoolTurn) -> None:
        who = roster.anyone(t.state, self.name)
        if not (self.amount and who.health):
            t.show("pool.care.no_loss", name=who.name)
        elif isinstance(who, Pc):
            harm.lose_health(t, who, self.amount)
        elif who.rank == "calamity":
            raise Refusal("pool.checks.is_calamity", npc=who.name)
        else:
            harm.wound_npc(t, who, 1 if who.rank == "minion" else self.amount)
            conflicts.end_if_won(t)
        t.fields.update(name=who.name, health=who.health, **({"stress": who.stress} if isinstance(who, Pc) else {}))


class NameWound(Action):
    usage = Usage(
        "wound", "blessure", "Name a wound, make it last, or heal it", "Nommer, rendre durable ou guérir une blessure"
    )
    pc: WhichPc
    name: NewName
    lasting: Annotated[bool, Flag("It stays when Health returns", "Elle reste quand la Santé remonte", "durable")] = (
        False
    )
    hampers: Annotated[
        Stat | None,
        Flag(
            "The characteristic that it always hampers",
            "La caractéristique qu'elle gêne toujours",
            "gêne",
            values=STAT_WORDS,
        ),
    ] = None
    heal: Annotated[bool, Flag("The wound has healed: remove it", "La blessure est guérie : la retirer", "guérie")] = (
        False
    )

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        if not pc.wounds and (self.heal or not self.lasting):
            raise Refusal("pool.care.no_wound", pc=pc.name)
        if self.heal:
            wound = names.find(self.name, pc.wounds)
            pc.wounds.remove(wound)
            t.say("pool.vitals.wounds_heal", pc=pc.name, wounds=[wound.name])
            return
        # An existing name changes that wound. A new name goes to the latest wound that has not been named yet.
        same = [each for each in pc.wounds if names.fold(each.name) == names.fold(self.name)]
        free = same or [each for each in pc.wounds if not each.named]
        if not free:
            roster.require_room(pc.wounds)
            pc.wounds.append(Wound(name=self.name, tier=max(1, harm.tier(t.state.rules, pc.health))))
        wound = (free or pc.wounds)[-1]
        wound.name, wound.named = self.name, True
        wound.lasting, wound.stat = wound.lasting or self.lasting, self.hampers or wound.stat
        t.say("pool.care.lasting" if wound.lasting else "pool.vitals.takes_wound", pc=pc.name, wound=wound.name)


class Stress(Action):
    usage = Usage("stress", "stress", "Give a PC Stress from a frightening event", "Infliger du Stress à un PJ")
    pc: WhichPc
    level: Annotated[Shock, Arg("How bad the event is", "La gravité de l'événement", "niveau", values=SHOCK_WORDS)] = (
        "shock"
    )
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        t.tell(f"pool.care.feeling_{self.level}", pc=pc.name)
        stress.Shaken(pc=pc.name, level=self.level).run(t)
