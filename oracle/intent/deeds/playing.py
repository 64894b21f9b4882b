"""Playing rulings: the oracle confirms what is in doubt, then come the prose, the effects and the scene's answer.

The oracle, the answers to speech and the showdown are slow to import, so each is imported by the line that needs it.
"""

from oracle.content import deeds
from oracle.core.errors import Refusal
from oracle.games.contract import StoryTurn, game
from oracle.intent.deeds import prose, reading
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Ruling, Unclear
from oracle.story.attempts import Consequence
from oracle.story.living import effects, learning, looking, obstacle, present, searching, situations, telling
from oracle.world.rules import Effect

PRESSED, OVERTAKEN, NUDGED = 5, 10, 12  # free turns before foes press, before they act, and before a friend speaks up


def until_a_roll(
    t: StoryTurn, pc: str, line: str, *, rehearsing: bool = False, for_a_roll: bool = False
) -> list[Ruling]:
    """Play a line's safe deeds. The last ruling given is the attempt that stopped it, if there is one.

    A rehearsal takes the oracle's answers for granted, so that a proposal tells nothing of what the dice will say.
    The words that go with a roll start no fight, and the turn's fields stay those of the roll.
    """
    present.link_sheets(t)
    played, fields = list[Ruling](), dict(t.fields)
    for ruling in reading.rulings(t, pc, line):
        played.append(ruling)
        if not rehearsing and not _confirmed(t, ruling) and ruling.kind != "attempt":
            if {"it", "them", "le", "la", "l", "les"} & set(ruling.cast.rest.replace("'", " ").split()[:4]):
                break  # what follows was to be done with it
            continue
        effects.apply(t, ruling.way.first, ruling.cast)
        if ruling.kind == "attempt" or (ruling.kind == "command" and (rehearsing or for_a_roll or not ruling.way.do)):
            break
        if not (played[1:] and _only_looks_around(ruling) and _was_just_shown(t, played[-2])):
            play(t, ruling)
        if ruling.kind == "command":
            break
    if for_a_roll:
        t.fields = fields
    return played


def _only_looks_around(ruling: Ruling) -> bool:
    return [each.value for each in ruling.way.do] == ["around"]


def _was_just_shown(t: StoryTurn, before: Ruling) -> bool:
    return looking.is_described(t) and (before.kind == "go" or "target" in before.cast.roles)


def plain_attempt(t: StoryTurn, pc: str) -> Ruling:
    """For a roll whose words say nothing that can be ruled on."""
    deed, did = telling.line(t, "told.any_deed"), telling.line(t, "told.any_did")
    roles = {"hero": present.hero(t, pc).id}
    cast = effects.Cast(pc=pc, roles=roles, family="try", edge=telling.line(t, "told.plain_edge"), deed=deed, did=did)
    way = next(deeds.ways("try"))
    return Ruling(kind="attempt", cast=cast, way=way, settles=effects.settles(t, way.do, cast))


def refusal(doubt: Unclear) -> Refusal:
    return Refusal("plain.unclear", question=doubt.question)


def _confirmed(t: StoryTurn, ruling: Ruling) -> bool:
    if not ruling.unsure:
        return True
    from oracle.intent.asking import yes_or_no

    missing = [id_ for id_, chance in ruling.unsure.items() if not yes_or_no.is_there(t, t.state.world[id_], chance)]
    for id_ in missing:
        t.state.world.discard(id_)
    needed = ruling.cast.roles.get("target") in missing or ruling.cast.roles.get("other") in missing
    ruling.cast.roles = {role: id_ for role, id_ in ruling.cast.roles.items() if id_ not in missing}
    if missing and ruling.kind == "attempt":
        ruling.cast.deed, ruling.cast.did = telling.line(t, "told.any_deed"), telling.line(t, "told.any_did")
        if needed:
            ruling.cast.sought, ruling.cast.purpose = None, ""
            ruling.cast.family, ruling.way = "try", next(iter(deeds.ways("try")))
    return not missing


def play(t: StoryTurn, ruling: Ruling) -> None:
    """A ruling that needs no roll."""
    cast, world = ruling.cast, t.state.world
    if ruling.question:
        from oracle.intent.asking import oracle, yes_or_no

        oracle.ask(t, Referents(t, present.hero(t, cast.pc)), ruling.question, yes_or_no.expected(t, ruling.question))
        return
    before = world.here
    telling.tell(t, prose.done(t, ruling))
    effects.apply(t, ruling.way.do, cast)
    if ruling.speech and (listener := cast.entity(t, "target")):
        from oracle.intent.talking import answering

        answering.answer(t, Referents(t, cast.entity(t, "hero")), listener, ruling.speech)
    if ruling.settles and not obstacle.in_showdown(t):
        effects.settle(t, cast)
    if world.here != before:
        situations.open_due(t, new_scene=False)


def let_others_act(t: StoryTurn, pc: str) -> None:
    """People do not wait for ever. Foes press, then act; a friend only points the way."""
    world, foes = t.state.world, present.foes(t)
    if not t.solo or t.state.pending or game(t).busy(t.state):
        return
    before, world.dawdled = world.dawdled, world.dawdled + 1
    if foes and obstacle.kinds(t) and "pressed" not in world.failed and world.dawdled >= PRESSED:
        world.failed.append("pressed")
        world.dawdled = PRESSED
        telling.react(t, foes[0], "presses")
    elif foes and obstacle.kinds(t) and world.dawdled >= OVERTAKEN and not obstacle.in_showdown(t):
        world.dawdled = 0
        telling.react(t, foes[0], "acts")
        scene = effects.Cast(pc=pc, roles={"hero": present.hero(t, pc).id})
        effects.complicate(t, foes[0], "", scene)
    elif not foes and t.state.story.quest and before >= NUDGED:
        world.dawdled = 0
        if friend := next((each for each in present.company(t) if (each.attitude or 0) > 0), None):
            telling.react(t, friend, "nudges", lead=learning.lead(t))


class Attempted(Consequence):
    """What comes of an attempt in the player's own words, once its roll is final."""

    step = "world.attempted"
    ruling: Ruling
    carried: bool = False  # it was not rolled for, but follows from the success before it

    def run(self, t: StoryTurn) -> None:
        ruling, world = self.ruling, t.state.world
        cast = ruling.cast
        if any(world.get(id_) is None for id_ in cast.roles.values()):
            return
        cast.approach = self.approach or cast.approach
        exchange = obstacle.in_showdown(t) and ruling.settles
        if world.edges:
            self._spend_edge(t)
        world.dawdled = 0
        if self.outcome == "failure":
            world.failed.append(ruling.mark)
            telling.tell(t, prose.failed(t, ruling))
            effects.apply(t, ruling.way.fail, cast)
            if not exchange and (words := prose.still_said(t, cast)):
                self._go_on(t, words)
        else:
            self._succeed(t, exchange=exchange)
        if exchange:
            obstacle.close_choice(t)
            from oracle.story.adventure.showdown import Exchanged

            t.then(Exchanged(pc=self.pc, outcome=self.outcome, move=cast.approach or "wits", told=True))
        elif self.outcome != "success":
            effects.complicate(t, world[cast.roles["hero"]], "", cast)
        if self.outcome == "failure" and ruling.settles and not exchange:
            self._lose_ground(t)

    def _spend_edge(self, t: StoryTurn) -> None:
        """One that was won earlier in this very line needs no word on winning it."""
        edge = t.state.world.edges.pop(0)
        t.events[:] = [each for each in t.events if not (each.name == "world.changes.edge" and edge in each.text)]
        telling.change(t, "edge_spent", edge=edge)

    def _succeed(self, t: StoryTurn, *, exchange: bool) -> None:
        ruling = self.ruling
        cast = ruling.cast
        telling.tell(t, prose.done(t, ruling))
        # Against the villain a success wins an exchange. It neither ends the scene nor takes them out of it.
        staying = [
            each for each in ruling.way.do if not exchange or each.verb not in ("go", "grant", "status", "edge", "move")
        ]
        if cast.purpose and cast.sought:  # it takes the place of whatever else they would have learnt
            searching.obtain(t, t.state.world[cast.roles["hero"]], cast.sought)
            staying = [each for each in staying if each.verb != "learn"]
        moves = [each for each in staying if each.verb == "go"]
        effects.apply(
            t, [each for each in staying if each not in moves and not (ruling.settles and each.verb == "edge")], cast
        )
        if ruling.settles and not exchange and obstacle.kinds(t):
            effects.settle(t, cast)
        scene = t.state.story.scene.number
        effects.apply(t, moves, cast)
        if t.state.story.scene.number != scene:  # it would be taken for the new scene
            t.events[:] = [each for each in t.events if each.name != "world.changes.settled"]
        if cast.rest and exchange:
            telling.tell(t, prose.went_on(t, cast))
        elif cast.rest:
            self._go_on(t, cast.rest, carried=not self.carried)

    def _go_on(self, t: StoryTurn, rest: str, *, carried: bool = False) -> None:
        """The deeds that were to follow. A success carries one more risk with it, as the stakes promised."""
        try:
            last = until_a_roll(t, self.pc, rest, for_a_roll=True)[-1]
        except Unclear:
            return
        if carried and last.kind == "attempt" and not last.hard and last.cast.worded and t.state.story.quest:
            self.model_copy(update={"ruling": last, "carried": True})._succeed(t, exchange=False)
        elif carried and last.cast.family == "attack" and not present.foes(t) and self.ruling.cast.family == "sneak":
            telling.say(t, "told.unawares", did=last.cast.did)
        elif last.kind in ("attempt", "command") and not (last.cast.is_vague(t) or last.way.onward):
            t.show("plain.next_attempt", deed=last.cast.deed)

    def _lose_ground(self, t: StoryTurn) -> None:
        """A second failure against the same obstacle is a setback, as one failure is on the menu."""
        world = t.state.world
        if "stumbled" in world.failed and t.state.story.quest and not world.situation:
            effects.apply(t, [Effect(verb="pay", value="setback")], self.ruling.cast)
        world.failed.append("stumbled")
