"""Ending a fight without winning it by blows: the heroes give up, or talk their foes into stopping."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Usage
from oracle.games.contract import StoryTurn, fights, game, run_step
from oracle.story.adventure import endings, progress
from oracle.story.attempts import Consequence, Rolling, Stakes
from oracle.story.challenges import trials
from oracle.story.complications import Complicate
from oracle.story.living import placing, present

VILLAIN_CONCESSIONS = 3  # as in a long negotiation, so that one roll never wins an adventure


class Surrender(Action):
    usage = Usage("surrender", "capituler", "Give up the fight", "Se rendre, en plein combat")

    def run(self, t: StoryTurn) -> None:
        quest, trial = t.state.story.quest, trials.under_way(t.state)
        chase = trial if trial and trial.kind == "chase" else None
        if quest and quest.fork and quest.part == "showdown" and not game(t).busy(t.state):
            endings.way_out(t, quest, "surrender")[1].run(t)
            return
        if not chase:
            _require_a_fight(t)
        at_stake = quest if quest and quest.playing in ("fight", "chase") else None
        if at_stake:  # what follows is no defeat by blows, so it is told here
            at_stake.playing, at_stake.prize = "", None
        t.say("story.truces.surrendered")
        if chase:
            trials.drop(t, chase, said=False)
        if game(t).fighting(t.state):
            _stop(t, won=False)
        t.tell("story.truces.surrendering")
        if at_stake and at_stake.part == "showdown":
            progress.finish(t, "surrender")
        elif at_stake and at_stake.direction:
            run_step(t, "director.over", outcome="failure")
        elif at_stake:
            t.tell("story.adventures.marched_in" if at_stake.part == "lair" else "story.adventures.held")
            progress.set_back(t, shown=False)
            placing.get_clear_of_foes(t)


class Parley(Rolling):
    usage = Usage(
        "parley",
        "parlementer",
        "Talk or scare the foes into stopping",
        "Faire cesser le combat par la parole",
        acts="pc",
    )
    pc: Annotated[Name, Arg("Who speaks", "Qui parle", "pj", "pc")]
    npc: Annotated[Name, Arg("The foe who is spoken to", "L'adversaire à qui l'on parle", "pnj", "npc")]

    def run(self, t: StoryTurn) -> None:
        _require_a_fight(t)
        foe = names.resolve(self.npc, game(t).names(t.state, "npc"))
        self.attempt(t, Stakes(self.pc, "charm", 2, Parleyed(foe=foe), against=foe))


class Parleyed(Consequence):
    step = "story.parleyed"
    foe: str

    def run(self, t: StoryTurn) -> None:
        if not game(t).fighting(t.state):
            return
        if self.outcome == "failure":
            t.tell("story.truces.unmoved", foe=self._called(t))
        elif self._gives_way(t):
            t.say("story.truces.agreed", foe=self._called(t))
            for person in present.people(t):
                if person.sheet == self.foe or person in present.foes(t):
                    person.status = "cowed"
            _stop(t, won=True)
            t.tell("story.truces.giving_way", foe=self._called(t))
            if self.outcome == "partial" and t.state.story.quest and t.state.story.quest.part != "showdown":
                t.then(Complicate(pc=self.pc, approach="charm", situation="talk"))
            return
        if self.outcome != "success":
            fights(t.system).after_a_miss(t, self.pc, self.foe)

    def _called(self, t: StoryTurn) -> str:
        """One of a band speaks for all of it."""
        band = [each for each in present.people(t) if each.side in ("foes", "villain")]
        own = [each for each in band if each.name == self.foe] or (band if self.foe[-1].isdigit() else [])
        return present.noun(t, own[0]) if own else self.foe

    def _gives_way(self, t: StoryTurn) -> bool:
        quest, marks = t.state.story.quest, t.state.world.failed
        if not (quest and quest.part == "showdown"):
            return True
        marks.append("wavered")
        if (won := marks.count("wavered")) < VILLAIN_CONCESSIONS:
            t.say("story.truces.wavers", foe=self._called(t), done=won, total=VILLAIN_CONCESSIONS)
            t.tell("story.truces.wavering", foe=self._called(t))
        return won >= VILLAIN_CONCESSIONS


def _require_a_fight(t: StoryTurn) -> None:
    if not game(t).fighting(t.state):
        raise Refusal("story.truces.no_fight")


def _stop(t: StoryTurn, *, won: bool) -> None:
    """The game's own last words are for a fight that was fought out."""
    told = len(t.brief.beats)
    fights(t.system).stop_fight(t, won=won)
    del t.brief.beats[told:]
