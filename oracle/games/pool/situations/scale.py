"""Changes of scale: when the PCs become giants, their adversaries go down a rank."""

from math import ceil
from typing import Annotated, Literal

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import Several
from oracle.games.pool.characters import npcs
from oracle.games.pool.combat import conflicts
from oracle.games.pool.state import Natural, Npc, PoolTurn, Rank

# What each adversary is to PCs who have grown.
SMALLER: dict[Rank, Rank] = {"calamity": "boss", "boss": "npc", "npc": "group", "group": "minion"}


class ChangeScale(Action):
    usage = Usage(
        "scale",
        "échelle",
        "The PCs grow or shrink back, so their adversaries change rank",
        "Les PJ grandissent ou reprennent leur taille : leurs adversaires changent de rang",
    )
    way: Annotated[
        Literal["up", "down"],
        Arg(
            "Grow to giant size, or return to normal",
            "Devenir des géants, ou reprendre sa taille",
            "sens",
            values={"monter": "up", "descendre": "down"},
        ),
    ]
    beyond: Annotated[
        Several, Flag("An adversary that keeps its rank", "Un adversaire qui garde son rang", "sauf", "npc")
    ] = []

    def run(self, t: PoolTurn) -> None:
        state, up = t.state, self.way == "up"
        spared = [names.find(name, state.npcs).name for name in self.beyond]
        if up:
            changing = [npc for npc in state.npcs if _can_shrink(npc) and npc.name not in spared]
        else:
            changing = [npc for npc in state.npcs if npc.natural]
        if not changing:
            raise Refusal("pool.powers.nobody_changes")
        for npc in changing:
            before = npc.rank
            (_shrink if up else _restore)(t, npc)
            t.say("pool.powers.reranked", npc=npc.name, before=_rank(before), after=_rank(npc.rank))
        t.tell("pool.powers.towering" if up else "pool.powers.dwindling")
        conflicts.end_if_won(t)


def _rank(rank: Rank) -> Phrase:
    return Phrase(f"pool.people.{rank}")


def _can_shrink(npc: Npc) -> bool:
    over = npc.calamity is not None and npc.calamity.over
    return npc.natural is None and npc.standing and not over and (npc.giant or npc.rank in SMALLER)


def _shrink(t: PoolTurn, npc: Npc) -> None:
    """A giant becomes an ordinary adversary. Any other goes down a rank, and keeps its share of Health."""
    rules = t.state.rules
    npc.natural = Natural(rank=npc.rank, most=npc.most, phases=npc.phases, giant=npc.giant, protection=npc.protection)
    if npc.giant:
        npc.giant, npc.protection = False, max(0, npc.protection - rules.giant_protection)
        return
    if npc.calamity:
        npc.threat, npc.damage = rules.ready_threats["boss"], rules.calamity_damage[npc.calamity.scale]
    model = npcs.make_npc(rules, npc.name, SMALLER[npc.rank], npc.threat)
    _resize(npc, model.rank, model.most, model.phases)


def _restore(t: PoolTurn, npc: Npc) -> None:
    natural, npc.natural = npc.natural, None
    assert natural
    if natural.rank == "calamity" and npc.calamity and not npc.standing:
        npc.calamity.objectives.done = len(npc.calamity.objectives.steps)
    npc.giant, npc.protection = natural.giant, natural.protection
    _resize(npc, natural.rank, natural.most, natural.phases)


def _resize(npc: Npc, rank: Rank, most: int, phases: int) -> None:
    """Change an NPC's rank and Health, keeping the same fraction of its total Health over all phases."""
    left = (npc.phases - npc.phase) * npc.most + npc.health if npc.standing else 0
    left = ceil(left * most * phases / (npc.most * npc.phases))
    spare = max(0, left - 1) // most
    npc.rank, npc.most, npc.phases, npc.phase, npc.health = rank, most, phases, phases - spare, left - spare * most
