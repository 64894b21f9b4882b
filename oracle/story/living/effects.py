"""What each effect does. Deeds, situations and the GM's rulings all change the world through here."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import cast, get_args

from oracle.content import deeds, motifs, situations
from oracle.core.errors import Refusal
from oracle.core.model import Model
from oracle.core.tracks import Approach
from oracle.engine.run import rehearse
from oracle.engine.state import Step
from oracle.engine.turn import Context
from oracle.games import intents
from oracle.games.contract import Cost, StoryTurn, fights, game, run_step
from oracle.story.adventure import progress
from oracle.story.complications import Complicate
from oracle.story.living import learning, obstacle, placing, present, searching, senses, telling, threads, travel
from oracle.story.living.telling import line
from oracle.story.mystery.culprit_plan import time_passes
from oracle.story.state import Prize
from oracle.world.entities import Entity, Fact
from oracle.world.rules import Effect


class Cast(Model):
    """Who and what a deed is about, and its words. A step that waits for a roll stores it."""

    pc: str
    roles: dict[str, str] = {}  # a role, and the id of its entity
    family: str = ""
    approach: Approach | None = None
    deed: str = ""  # in the narrator's words, as an infinitive
    did: str = ""  # the same, as it follows "you"
    worded: bool = False  # those two are the player's own words, and no stand-ins
    said: str = ""
    request: str = ""  # what the listener is asked to do, as a topic of rules/speech/
    pledge: str = ""  # the same request, as the listener would promise to do it
    purpose: str = ""
    sought: searching.Sought | None = None  # what the deed is meant to find or to get
    rest: str = ""  # the deeds that were to follow, in the player's words
    edge: str = ""  # the name of the advantage that it wins

    def entity(self, t: StoryTurn, role: str) -> Entity | None:
        return t.state.world.get(self.roles.get(role))

    def is_vague(self, t: StoryTurn) -> bool:
        """Whether the deed has no words that the narrator can use."""
        return self.did in ("", line(t, "told.any_did"))

    def slots(self, t: StoryTurn) -> dict[str, object]:
        words = {"deed": self.deed, "did": self.did, "said": self.said, "purpose": self.purpose}
        return {**words, **{role: t.state.world[id_] for role, id_ in self.roles.items()}}


def apply(t: StoryTurn, effects: Iterable[Effect], scene: Cast) -> None:
    """An effect on a role that is not cast does nothing, so that data may say "if anyone is watching"."""
    for effect in effects:
        if one := scene.entity(t, effect.role):
            _VERBS[effect.verb](t, one, effect.value, scene)


def _bring(t: StoryTurn, one: Entity, how: str, scene: Cast) -> None:
    if one.status == "absent" or not present.is_near(t, one) or one.at is None:
        one.at, one.status = t.state.world.here, None
    if how != "quietly":
        telling.change(t, "arrives", who=one)
    t.state.world.name(one)


def _move(t: StoryTurn, one: Entity, to: str, scene: Cast) -> None:
    if to == "away":
        placing.send_away(t, one)
    elif to == "gone":
        placing.destroy(t, one)
    elif to == "nowhere":  # it turns out never to have been there
        one.status, one.audience = "gone", "gm"
    elif to == "afar":
        one.at, one.status = (one.at, one.status) if not present.is_near(t, one) else (None, "absent")
    elif to == "here" or scene.entity(t, to):
        destination = scene.entity(t, to)
        destination = None if destination and destination.id == t.state.world.here else destination
        placing.move(t, one, destination, quietly=bool(destination and destination.kind == "thing"))


def _go(t: StoryTurn, one: Entity, how: str, scene: Cast) -> None:
    """To a place or to someone; else `away` to anywhere quiet, `outside`, or along a `lead` or a `trail`."""
    if t.state.world.is_concealed(one):
        learning.whereabouts(t, one)
        return
    leave_situation(t)
    if how == "away":
        placing.get_away(t)
        telling.change(t, "here", place=t.state.world[t.state.world.here or ""])
    elif how == "next_door":
        place = travel.destination(t, one, "")
        telling.say(t, "looking.rejoin", who=one)
        travel.go(t, place)
    else:
        travel.go(t, travel.destination(t, one, how))


def _status(t: StoryTurn, one: Entity, status: str, scene: Cast) -> None:
    if status == "on_the_line":
        one.properties, t.state.world.listener = sorted({*one.properties, status}), one.id
    elif status == "off_the_line":
        t.state.world.listener = None
    else:
        telling.set_status(t, one, None if status == "none" else status)
    door = t.state.world.get(one.at)
    if door and door.kind == "thing" and status in ("open", "locked") and present.motif(t, one) == "lock":
        telling.set_status(t, door, status)


def _attitude(t: StoryTurn, one: Entity, by: str, scene: Cast) -> None:
    """The same kindness or slight moves a person only once in a scene."""
    mark = f"moved {scene.family} {one.id}"
    if mark not in t.state.world.failed:
        t.state.world.failed.append(mark)
        telling.shift_attitude(t, one, int(by))


def _remember(t: StoryTurn, one: Entity, what: str, scene: Cast) -> None:
    what = "noted" if what == "written" and not scene.said else what
    cannot_remember = one.kind != "person" and what not in ("noted", "written", "claimed")
    if cannot_remember or (scene.is_vague(t) and what in ("noted", "saw")):
        return
    said = line(t, f"memories.{what}", **{"target": "", **scene.slots(t)}, who=one)
    believers = [one.id] if what == "lie" else []
    value = scene.roles.get("target", "") if what == "gift" else ""
    fact = Fact(relation=what, text=said, value=value, source="player", believers=believers)
    if fact not in one.facts:
        telling.learn(t, one, fact)
        if what not in ("noted", "shown", "recorded", "agreed"):  # these would only repeat the prose
            telling.change(t, "remembered" if one.kind == "person" else "noted", text=said, who=one)


# What the next clause makes needless: gossip before a question, and a stray page before the one that they came for.
# With each, whether it was rolled for.
_SUPERSEDED = (("lore", False), ("reads", True))


def _learn(t: StoryTurn, one: Entity, what: str, scene: Cast) -> None:
    if what in ("sought", "findings") and scene.sought:
        if what == "findings":  # a roll has already said yes
            searching.obtain(t, t.state.world[scene.roles["hero"]], scene.sought)
        else:
            searching.seek(t, one, scene.sought)
        scene.sought, scene.purpose = None, ""
    elif not (scene.rest and (what, bool(scene.approach)) in _SUPERSEDED):
        senses.learn(t, what, one, more_follows=bool(scene.rest))
    if what == "holds" and (found := t.state.world.get(next(iter(t.state.world.named), None))) and found.at == one.id:
        scene.roles["found"] = found.id


def _react(t: StoryTurn, one: Entity, event: str, scene: Cast) -> None:
    """An idle reaction is left out when the line has more to it, and foes do not wait politely."""
    unconcerned = present.is_foe(one) or not present.is_near(t, one) or t.fields.get("reply")
    hero = scene.entity(t, "hero")
    if event in ("faced", "eyes_it", "pause") and present.is_foe(one) and hero and hero.status == "hidden":
        return
    if event == "approached" and not present.is_near(t, one) and not present.is_on_the_line(t, one):
        return
    if event == "approached" and scene.rest:
        t.state.world.listener = one.id
    elif (event in ("pause", "faced", "picks_up") and scene.rest) or (event == "pause" and unconcerned):
        return
    elif said := telling.react(t, one, event, it=scene.entity(t, "target") or ""):
        t.state.world.listener = one.id
        t.fields["reply"] = said


def _grant(t: StoryTurn, one: Entity, _: str, scene: Cast) -> None:
    """They do as they were asked. With no request, foes stand aside and anyone else talks."""
    request, wanted = scene.request, scene.entity(t, "other")
    if request == "give" and wanted and wanted.kind == "thing" and "sought" not in wanted.properties:
        telling.react(t, one, "hands_over", it=wanted)
        placing.move(t, wanted, scene.entity(t, "hero"))
    elif request in _OBEYED and not (request == "leave" and one.side == "villain"):
        telling.react(t, one, f"agrees_to_{request}")
        if request == "leave":
            placing.send_away(t, one)
        else:
            telling.set_status(t, one, _OBEYED[request])
    elif request in ("help", "other", "errand", "give"):
        telling.react(t, one, "pledges" if scene.pledge else "agrees", pledge=scene.pledge)
        _remember(t, one, "agreed", scene)
    elif request == "tell" or not present.is_foe(one):
        telling.react(t, one, "talks")
        learning.lore(t, one)


_OBEYED = {"follow": "following", "leave": "", "stay": "waiting", "hide": "hidden", "pass": "passed", "yield": "cowed"}


def _open(t: StoryTurn, one: Entity, sort: str, scene: Cast) -> None:
    name = line(t, f"threads.{sort}_with", who=one)
    threads.open_(t, name, sort, about=one, cause=telling.quoted(t, scene.said) if scene.said else "")


def _advance(t: StoryTurn, one: Entity, by: str, scene: Cast) -> None:
    threads.advance(t, one, int(by or 1))


def _close(t: StoryTurn, one: Entity, _: str, scene: Cast) -> None:
    """A thread, or all the threads about a person."""
    about = [each for each in t.state.world.find("thread:timed") if each.about == one.id]
    for thread in [one] if one.kind == "thread" else about:
        threads.close(t, thread)


def settles(t: StoryTurn, effects: Iterable[Effect], scene: Cast) -> bool:
    """Whether these effects would get past the scene's obstacle. Winning over a bystander gets past nothing."""
    for effect in effects:
        if effect.verb == "settle" and (one := scene.entity(t, effect.role)):
            running, kinds = t.state.world.situation, obstacle.kinds(t)
            if one.kind != "person" or one.side == "hero":
                return obstacle.yields_to(t, effect.value)
            concerned = one.id in running.roles.values() if running else "contact" in one.properties
            asks_more = scene.request not in ("tell", "give", "hide") or "spying" in kinds or obstacle.in_showdown(t)
            if present.is_foe(one):
                return bool(kinds & {"foes", "trouble"}) and asks_more
            return concerned or ("trouble" in kinds and scene.approach is not None and one.side != "patron")
    return False


def _settle(t: StoryTurn, one: Entity, kinds: str, scene: Cast) -> None:
    """The caller has checked `settles`, before other effects could send the obstacle away."""


def settle(t: StoryTurn, scene: Cast) -> None:
    world = t.state.world
    if running := end_situation(t):
        telling.change(t, "settled")
        apply(t, situations.listed()[running.family].settled, running)
    elif (quest := t.state.story.quest) and quest.direction and not obstacle.in_showdown(t):
        obstacle.close_choice(t, _record(t, scene))
        run_step(t, "director.over", outcome="success", approach=scene.approach)
    elif quest and not obstacle.in_showdown(t):
        target = scene.entity(t, "target")
        won_over = target and "contact" in target.properties
        name = line(t, "told.help_of", who=target) if won_over else scene.edge or line(t, "told.plain_edge")
        prize = Prize(name=name, use=line(t, "told.edge_used", edge=name), approach=scene.approach or "charm")
        foe = target if target and present.is_foe(target) else None
        obstacle.overcome(t, prize, _record(t, scene), against=foe)
    world.edges = [each for each in world.edges if each != scene.edge]


def _record(t: StoryTurn, scene: Cast) -> str:
    return "" if scene.is_vague(t) else line(t, "told.did", did=scene.did)


def end_situation(t: StoryTurn) -> Cast | None:
    """Take away the running situation and its options. Gives its cast, whose `family` is the situation's id."""
    running, t.state.world.situation = t.state.world.situation, None
    if running is None:
        return None
    t.state.withdraw(*(each for each in t.state.offers if each.kind == "situation"))
    pcs = game(t).names(t.state, "pc")
    if running.id not in situations.listed() or not pcs:
        return None
    pc = running.pc if running.pc in pcs else pcs[0]  # whoever it came for may have left the game since
    return Cast(pc=pc, roles=running.roles | {"hero": present.hero(t, pc).id}, family=running.id)


def leave_situation(t: StoryTurn) -> None:
    if scene := end_situation(t):
        situation = situations.listed()[scene.family]
        telling.tell(t, telling.variant(t, "", situation.wording(t.lang).left, scene.slots(t)))
        apply(t, situation.left, scene)


def _edge(t: StoryTurn, one: Entity, _: str, scene: Cast) -> None:
    if scene.edge and scene.edge not in t.state.world.edges:
        t.state.world.edges.append(scene.edge)
        telling.change(t, "edge", edge=scene.edge)


def _fight(t: StoryTurn, one: Entity, _: str, scene: Cast) -> None:
    """Violence starts the game's own fight. Winning it settles the scene, as the menu's fight would."""
    system, quest = game(t), t.state.story.quest
    listed = {"foes": quest.plot.henchmen, "villain": quest.plot.villain} if quest else {}
    if adversary := listed.get(one.side or ""):
        fights(system).add_adversary(t, adversary)
    elif not system.standing(t.state, one.name):
        system.add_extra(t, one.name)
    one.sheet, one.status = one.name, None
    in_the_way = adversary or (quest and quest.direction and present.is_foe(one))
    if end_situation(t) is None and quest and quest.fork and in_the_way:
        offered = [each.prize for each in obstacle.ways(t) if each.play == "fight"]
        name = line(t, "told.rout", who=one)
        quest.prize = next(iter(offered), Prize(name=name, use=line(t, "told.edge_used", edge=name), approach="force"))
        quest.playing = "fight"
        for edge in quest.edges[-2:] if quest.part == "showdown" else []:
            fights(system).grant_edge(t, one.name, edge.name)
        obstacle.close_choice(t, _record(t, scene))
    told = len(t.brief.beats)
    fights(system).start_fight(t, one.name)
    if scene.worded and t.brief.beats[told:]:  # the two sides do not square up after the first blow
        del t.brief.beats[told]
    weapon = scene.entity(t, "tool")
    ranged = bool(weapon and "ranged" in present.tags(t, weapon))
    t.then(
        FirstBlow(
            pc=scene.pc,
            foe=one.name,
            weapon=(weapon and weapon.sheet) or None,
            ranged=ranged,
            did=scene.did * scene.worded,
        )
    )


class FirstBlow(Step):
    """The attack that started the fight, if the game's rules let it be made now."""

    step = "world.first_blow"
    pc: str
    foe: str
    weapon: str | None = None
    ranged: bool = False
    did: str = ""  # in the player's own words

    def run(self, t: StoryTurn) -> None:
        wanted = intents.Attack(self.pc, self.foe, self.weapon, ranged=self.ranged, barehanded=not self.weapon)
        if game(t).fighting(t.state) and (attack := game(t).command_for(t.state, wanted)):
            with suppress(Refusal):
                rehearse(t.system, t.state.model_copy(update={"agenda": []}), attack, Context(quiet=True))
                telling.tell(t, line(t, "told.did", did=self.did) if self.did else "")
                attack.run(t)


def _pay(t: StoryTurn, one: Entity, cost: str, scene: Cast) -> None:
    if cost == "setback":
        if quest := t.state.story.quest:
            directed = quest.direction and quest.fork and quest.part != "showdown"
            obstacle.close_choice(t, _record(t, scene))
            if directed:
                run_step(t, "director.over", outcome="failure", approach=scene.approach)
            else:
                progress.set_back(t)
    elif cost in get_args(Cost) and game(t).can_pay(t.state, scene.pc, cast(Cost, cost)):
        game(t).pay(t, scene.pc, cast(Cost, cost))


_ON_THE_THING = ("drive", "sabotage", "repair", "unlock")


def complicate(t: StoryTurn, one: Entity, _: str, scene: Cast) -> None:
    """A complication from the deed's motif, or its target's, or the place's."""
    # In an adventure, the mishaps of a place or a thing would tell of what the scene does not have.
    written = scene.worded and t.state.story.quest
    thing = None if written and scene.family not in _ON_THE_THING else scene.entity(t, "target")
    about = [each for each in (thing, None if written else present.here(t)) if each and each.side != "hero"]
    in_play = {present.motif(t, each): each.id for each in about if each.kind != "person"}
    own = deeds.family(scene.family).motif if scene.family in deeds.names() else ""
    if scene.worded and not deeds.family(scene.family).speech:
        # A motif's mishaps suppose its own deed: whoever jumps a wall has no handhold to lose.
        called = motifs.every_match(motifs.words_of(scene.deed), t.lang)
        first = [each.motif.id for each in called if each.motif.kind == "deed" and each.start <= 1]
        own = own if own in first else next(iter(first), "")
    t.then(
        Complicate(pc=scene.pc, approach=scene.approach, motifs={own: "", **in_play}, in_own_words=bool(scene.family))
    )


def _wait(t: StoryTurn, one: Entity, _: str, scene: Cast) -> None:
    time_passes(t)
    t.state.world.dawdled += 3


_VERBS: dict[str, Callable[[StoryTurn, Entity, str, Cast], None]] = {
    "bring": _bring, "move": _move, "go": _go, "status": _status, "attitude": _attitude, "remember": _remember,
    "learn": _learn, "react": _react, "grant": _grant, "open": _open, "advance": _advance, "close": _close,
    "settle": _settle, "edge": _edge, "fight": _fight, "pay": _pay, "complicate": complicate, "wait": _wait,
}  # fmt: skip
