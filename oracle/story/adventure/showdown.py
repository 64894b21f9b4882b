"""An adventure's last scene. The first side to win three exchanges wins, unless the players choose to fight."""

from typing import get_args

from oracle.core.tracks import Approach
from oracle.engine.state import Call, Step
from oracle.games.contract import StoryTurn, fights, game
from oracle.story.adventure import legacy
from oracle.story.adventure.choices import chance_of, described, put, take, test
from oracle.story.adventure.endings import ways_out
from oracle.story.adventure.progress import finish
from oracle.story.attempts import Consequence
from oracle.story.generators.draws import phrase
from oracle.story.state import Adventure, Move, Prize

EXCHANGES = 3
EDGES_SHOWN = 2
MOST_WAYS = 6
HARD = 2  # the difficulty of an exchange that no edge helps


def begin(t: StoryTurn, quest: Adventure, unready: int = 0) -> None:
    """Whatever the heroes have left undone counts as so many more setbacks."""
    unready += legacy.bring_to_bear(t, quest)
    lead = sum(quest.setbacks + unready >= each for each in game(t).head_starts)
    quest.exchanges = [0, lead]
    t.say("story.showdown.rules", count=EXCHANGES)
    if lead:
        t.say("story.showdown.head_start", count=lead)
    offer_moves(t, quest)


def offer_moves(t: StoryTurn, quest: Adventure) -> None:
    """Offer three ways to try the next exchange. Using an edge makes the roll easier, and spends the edge."""
    villain = quest.plot.villain.name
    moves = [
        Exchange(
            label=phrase(t, "story.showdown.use", edge=edge.name),
            approach=edge.approach,
            edge=edge,
            expected=edge.approach in quest.tried,
        )
        for edge in sorted(quest.edges, key=lambda each: each.approach in quest.tried)[:EDGES_SHOWN]
    ]
    own = [(each, each.approach) for each in quest.moves if each.approach][: EDGES_SHOWN + 1 - len(moves)]
    taken = [*(each.approach for each in moves), *(approach for _, approach in own)]
    others = [each for each in t.dice.shuffled(get_args(Approach), "moves") if each not in taken]
    for approach in others[: EDGES_SHOWN + 1 - len(taken)]:
        moves.append(Exchange(label=phrase(t, f"story.showdown.{approach}", foe=villain), approach=approach))
    tries = [(Move(label=each.label, then=each.call()), each.approach, each.difficulty) for each in moves]
    tries += [(each, approach, HARD) for each, approach in own]
    rated = [(chance_of(t, approach, difficulty), move, approach, difficulty) for move, approach, difficulty in tries]
    rated.sort(key=lambda each: (each[3], -each[0]))  # the best comes first, since Enter plays it
    options: list[tuple[str, Step | Call]] = [
        (described(t, move.label, approach, difficulty, odds), move.then) for odds, move, approach, difficulty in rated
    ]
    if not quest.exchanges[0]:
        label = t.word("story.showdown.fight", foe=villain)
        options.append((t.word("story.adventures.way", label=label, how=t.word("story.adventures.fight")), Fight()))
    options += [(each.label, each.then) for each in quest.moves if not each.approach]
    put(t, [*options, *ways_out(t, quest)][:MOST_WAYS])


class Exchange(Step):
    step = "story.exchange"
    label: str
    approach: Approach
    edge: Prize | None = None
    expected: bool = False  # the villain has seen this approach already, and no edge makes it easier

    @property
    def difficulty(self) -> int:
        return 1 if self.edge and not self.expected else HARD

    def run(self, t: StoryTurn) -> None:
        quest = take(t, self.label)
        if self.edge:
            quest.edges.remove(self.edge)
        test(t, self.approach, self.difficulty, Exchanged(move=self.approach, edge=self.edge))


class Exchanged(Consequence):
    """Count the result of an exchange. On a partial success, each side wins one."""

    step = "story.exchanged"
    move: Approach
    edge: Prize | None = None
    told: bool = False  # the move was the player's own, and has been narrated

    def run(self, t: StoryTurn) -> None:
        if (quest := t.state.story.quest) is None:
            return
        villain = quest.plot.villain.name
        quest.tried.append(self.move)
        won, lost = quest.exchanges
        won += self.outcome != "failure"
        lost += self.outcome != "success" and won < EXCHANGES
        if self.told:
            pass
        elif self.edge is None:
            t.tell(f"story.showdown.{self.move}_{'fails' if self.outcome == 'failure' else 'works'}", foe=villain)
        elif self.outcome == "failure":
            t.tell("story.showdown.edge_fails", edge=self.edge.name, foe=villain)
        else:
            t.tell("story.adventures.told", text=self.edge.use)
        if EXCHANGES not in (won, lost) and not quest.directed:  # a finale has its own words for how it goes
            turn = {"success": f"gaining_{won}", "partial": "trading", "failure": f"losing_{lost}"}[self.outcome]
            t.tell(f"story.showdown.{turn}", foe=villain)
        quest.exchanges = [won, lost]
        t.say("story.showdown.score", won=won, lost=lost, count=EXCHANGES, foe=villain)
        if EXCHANGES in (won, lost):
            finish(t, "victory" if won == EXCHANGES else "defeat")
        else:
            offer_moves(t, quest)


class Fight(Step):
    """Fight the villain by the game's rules. Edges still help, and each exchange already lost costs an injury."""

    step = "story.final_fight"

    def run(self, t: StoryTurn) -> None:
        system = game(t)
        assert t.state.story.quest
        villain = t.state.story.quest.plot.villain
        quest = take(t, t.word("story.showdown.fight", foe=villain.name))
        fights(t.system).add_adversary(t, villain)
        for edge in quest.edges[-EDGES_SHOWN:]:
            fights(t.system).grant_edge(t, villain.name, edge.name)
        pc = system.names(t.state, "pc")[0]
        for _ in range(quest.exchanges[1]):
            if system.can_pay(t.state, pc, "harm"):
                system.pay(t, pc, "harm")
        quest.playing = "fight"
        fights(t.system).start_fight(t, villain.name)
