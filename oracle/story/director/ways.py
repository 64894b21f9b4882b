"""The suggested ways through a situation: offering them, and playing the one that is taken."""

from oracle.content.situation import PLAYS, Situation, Way
from oracle.core.text import SLOT, Phrase
from oracle.core.tracks import Approach
from oracle.engine.state import Call, Step
from oracle.games.contract import Cost, StoryTurn, fights, game
from oracle.story.adventure import choices, progress
from oracle.story.adventure.showdown import HARD, Exchanged
from oracle.story.attempts import Consequence
from oracle.story.challenges.rules import start_trial
from oracle.story.director import casting, dealing, outcomes, roles
from oracle.story.director.roles import Roles
from oracle.story.living import placing, present, telling
from oracle.story.mystery import building, cases
from oracle.story.state import Move, TrialKind
from oracle.world.rules import Effect

_TRIALS: dict[str, TrialKind] = {
    "chase": "chase",
    "ride": "chase",
    "journey": "journey",
    "infiltration": "infiltration",
    "negotiation": "negotiation",
}


def offer(t: StoryTurn, situation: Situation, cast: Roles) -> None:
    """In the finale the ways wait among the showdown's own."""
    quest, tags = progress.quest_of(t), roles.tags(t, cast)
    options: list[tuple[str, Step | Call]] = []
    for number, way in enumerate(situation.ways):
        if not dealing.is_offered(t, way, tags):
            continue
        wording, approach = way.wording(t.lang), _approach(t, way)
        label = roles.fill(t, wording.label, cast)
        words = [phrase for each in wording.words for phrase in _phrases(t, each, cast)]
        take = Take(number=number, label=label, words=words, play="fight" if way.play and not approach else "")
        if situation.beat != "finale":
            options.append((_shown(t, way, label, cast), take))
        else:
            shown = label if approach else _shown(t, way, label, cast)
            quest.moves.append(Move(label=shown, then=take.call(), approach=approach))
    if options:
        choices.put(t, options)


def _phrases(t: StoryTurn, written: str, cast: Roles) -> list[str]:
    """A player may call someone by any one word of their name."""
    role = next((slot[1] for slot in SLOT.finditer(written) if slot[1] in cast), None)
    if role is None:
        return [roles.fill(t, written, cast)]
    return [SLOT.sub(word, written) for word in t.state.world[cast[role]].words]


def _approach(t: StoryTurn, way: Way) -> Approach | None:
    """What the way rolls, unless it plays something instead."""
    return None if way.roll == "any" or (way.play and dealing.can_play(t, way.play)) else way.roll


def _shown(t: StoryTurn, way: Way, label: str, cast: Roles) -> str:
    """A label says what the way takes, what it gives and what it may cost, so that the choice is an informed one."""
    how: list[object] = []
    if approach := _approach(t, way):
        percent = min(99, max(1, round(100 * choices.chance_of(t, approach, 1 + way.hard))))
        how = [Phrase(f"story.adventures.{approach}"), Phrase("story.adventures.chance", percent=percent)]
    elif (name := way.play.partition(" ")[0]) in PLAYS:
        how = [Phrase(f"story.director.play_{name}")]
    costs = _stakes(t, way.do, cast, "costs")
    risks = [each for each in _stakes(t, way.fail, cast, "risks") if each not in costs]
    parts = {"gives": _stakes(t, way.do, cast, "gains"), "costs": costs, "risks": risks}
    said = [t.word("story.director.listed", names=how)] if how else []
    said += [t.word(f"story.director.{part}", names=names) for part, names in parts.items() if names]
    joined = t.word("story.director.between").join(said)
    return t.word("story.adventures.way", label=label, how=joined or Phrase("story.director.no_roll"))


def _stakes(t: StoryTurn, effects: list[Effect], cast: Roles, side: str) -> list[str]:
    found = []
    for effect in effects:
        name = f"{effect.verb}_{effect.value}" if effect.verb in ("pay", "end") else effect.verb
        name = "delay" if effect.verb == "plan" and effect.value.startswith("-") else name
        name = "setback" if name in ("plan", "pay_setback") else name
        name = "grudge" if effect.verb == "attitude" and int(effect.value) <= -2 else name
        if name in (_GAINS if side == "gains" else _PRICES):
            one = t.state.world.get(cast.get(effect.role))
            found.append(t.word(f"story.director.stake_{name}", name=present.noun(t, one) if one else ""))
    return list(dict.fromkeys(found))


_GAINS = ("progress", "edge", "bond", "gear", "rest", "delay")
_PRICES = ("setback", "lose", "scar", "pay_harm", "open", "grudge", "end_deal", "end_flight", "end_surrender")


class Take(Step):
    step = "director.take"
    number: int
    label: str
    words: list[str] = []  # a free line that holds one of these means this way
    play: str = ""  # `fight`, if it leads to no check of its own

    def run(self, t: StoryTurn) -> None:
        quest = choices.take(t, self.label)
        quest.moves = [each for each in quest.moves if each.then != self.call()]
        if (way := _way(t, self.number)) is None:
            return
        _, direction = roles.directed(t)
        assert direction.scene
        telling.tell(t, roles.fill(t, way.wording(t.lang).starts, direction.scene.roles))
        if approach := _approach(t, way):
            choices.test(t, approach, HARD if quest.part == "showdown" else 1 + way.hard, Taken(number=self.number))
        elif way.play:
            direction.scene.way = self.number
            _play(t, way, self.label, direction.scene.roles)
        else:
            Taken(number=self.number).run(t)


class Taken(Consequence):
    step = "director.taken"
    number: int

    def run(self, t: StoryTurn) -> None:
        if (way := _way(t, self.number)) is None:
            return
        quest, direction = roles.directed(t)
        assert direction.scene
        wording, failed = way.wording(t.lang), self.outcome == "failure"
        telling.tell(
            t, roles.fill(t, wording.failed if failed else wording.done, direction.scene.roles, direction.scene.id)
        )
        outcomes.apply(t, way.fail if failed else way.do, wording, self.approach)
        if quest.part == "showdown":
            if not quest.how:
                t.then(Exchanged(pc=self.pc, outcome=self.outcome, move=self.approach or "wits", told=True))
            return
        if self.outcome == "partial":
            _strain(t, self.pc, self.approach)
        outcomes.close_scene(t, "failure" if failed else "success")


def _strain(t: StoryTurn, pc: str, approach: Approach | None) -> None:
    """A partial success takes it out of the hero. A complication drawn from the tables would not suit the scene."""
    costs: tuple[Cost, ...] = ("harm", "stress") if approach in ("force", "agility") else ("stress", "position")
    for cost in [each for each in costs if game(t).can_pay(t.state, pc, each)][:1]:
        t.say("story.complications.befalls", kind=Phrase(f"story.complications.{cost}"))
        game(t).pay(t, pc, cost)


class Concluded(Step):
    """The trial, fight, case or procedure is over, whether a way or the player's own words began it."""

    step = "director.concluded"
    played: str
    won: bool
    fled: bool = False

    def run(self, t: StoryTurn) -> None:
        quest, direction = roles.directed(t)
        if (scene := direction.scene) is None or scene.outcome:
            return
        if game(t).fighting(t.state):  # the game has gone straight on to a fight, which now decides the scene
            quest.playing, scene.way = "fight", None
            return
        scene.fought = self.played == "fight"
        if not quest.how and game(t).standing(t.state, quest.plot.villain.name) is False and self._faced_the_villain(t):
            progress.finish(t, "victory")
            return
        if scene.way is None:
            outcomes.Over(outcome="left" if self.fled else "success" if self.won else "failure").run(t)
        else:
            Taken(number=scene.way, outcome="success" if self.won else "failure").run(t)
        if self.fled or (self.won and self.played == "chase"):
            placing.get_clear_of_foes(t)
        if not game(t).fit_pcs(t.state):
            game(t).respite(t)

    def _faced_the_villain(self, t: StoryTurn) -> bool:
        return self.won and self.played == "fight" and any(each.side == "villain" for each in present.people(t))


def _way(t: StoryTurn, number: int) -> Way | None:
    situation = outcomes.running(t)
    return situation.ways[number] if situation and number < len(situation.ways) else None


def _play(t: StoryTurn, way: Way, label: str, cast: Roles) -> None:
    quest, world = progress.quest_of(t), t.state.world
    name, _, argument = way.play.partition(" ")
    against = world[cast[way.against or ("here" if name in ("journey", "infiltration") else "foes")]]
    quest.playing = _TRIALS.get(name, name if name in PLAYS else "procedure")
    if name == "case":
        cases.open_case(t, building.from_frame(t, argument or None))
    elif name not in PLAYS:
        outcomes.stage(t, way.play, label, against, None if way.roll == "any" else way.roll)
    else:
        if name in ("fight", "chase", "ride"):
            fights(t.system).add_adversary(t, casting.adversary(t, against))
            against.at, against.status, against.sheet = world.here, None, against.name
        if name == "fight":
            fights(t.system).start_fight(t, against.name)
        else:
            start_trial(t, _TRIALS[name], against.name, on_foot=name == "chase")
