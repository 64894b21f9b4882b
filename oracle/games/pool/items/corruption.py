"""Corruption: a Resource that rest does not restore. When it is empty, the PC is lost."""

from oracle.engine.state import Step
from oracle.games.pool.characters import npcs, roster
from oracle.games.pool.state import Item, Pc, PoolTurn


def erode(t: PoolTurn, pc: Pc, item: Item) -> None:
    """Show the change in a PC who has lost a step to corruption."""
    t.tell("pool.resources.eroding", pc=pc.name, item=item.name)
    if t.state.peaked(pc):
        t.show("pool.resources.may_scar", pc=pc.name)
    if item.empty:
        # This may remove the PC, so it goes after every step that could still need them.
        t.state.agenda.append(Succumb(pc=pc.name, item=item.name).call())


class Succumb(Step):
    """The corruption Resource is empty, and the player chooses what becomes of the PC."""

    step = "pool.tip"
    pc: str
    item: str

    def run(self, t: PoolTurn) -> None:
        if not any(pc.name == self.pc for pc in t.state.pcs):
            return
        t.say("pool.resources.tips", pc=self.pc, item=self.item)
        options = [
            (t.word("pool.resources.turn_npc", pc=self.pc), Depart(pc=self.pc, turns=True)),
            (t.word("pool.resources.meet_end", pc=self.pc), Depart(pc=self.pc, turns=False)),
        ]
        t.decide("corruption", t.word("pool.resources.what_end", pc=self.pc), options, owner=self.pc)


class Depart(Step):
    step = "pool.depart"
    pc: str
    turns: bool

    def run(self, t: PoolTurn) -> None:
        roster.remove(t, self.pc)
        if self.turns:
            rules = t.state.rules
            t.state.npcs.append(npcs.make_npc(rules, self.pc, "npc", rules.ready_threats["npc"]))
        t.say("pool.resources.turned" if self.turns else "pool.resources.ended", pc=self.pc)
        t.tell("pool.resources.turning" if self.turns else "pool.resources.ending", pc=self.pc)
