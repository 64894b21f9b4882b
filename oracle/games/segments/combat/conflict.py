"""Starting, joining and ending a fight, ambushes, and letting the engine play with `auto`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.engine.run import undecided
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.characters.bands import band_name, members_of, split_band
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.rounds import end_fight, standing
from oracle.games.segments.health.status import conscious
from oracle.games.segments.map.choosing import fits, fitting_map
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.map.loading import MapName, lay_out, put, put_away
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import Character, Fight, Fighter, SegmentsTurn, Side

MOST_FIGHTERS = 40
Names = Annotated[list[Name], Field(max_length=MOST_FIGHTERS)]


class Start(FightAction):
    usage = Usage("conflict start", "conflit lancer", "Start a fight", "Engager un combat")
    foes: Annotated[
        Names,
        Arg(
            "The opponents; by default, every NPC standing",
            "Les adversaires ; par défaut, tous les PNJ debout",
            "pnj",
            "npc",
        ),
    ] = []
    with_: Annotated[
        Names,
        Flag(
            "One of the party; by default, every PC", "Un membre du groupe ; par défaut, tous les PJ", "avec", "anyone"
        ),
    ] = []
    map: Annotated[
        MapName | None, Flag("A map of `roster`, or a file", "Une carte du `catalogue`, ou un fichier", "carte", "file")
    ] = None
    at: Annotated[
        dict[Name, Name],
        Field(max_length=MOST_FIGHTERS),
        Flag("Where someone starts: Aldo=C4", "Une case de départ : Aldo=C4", "case"),
    ] = {}
    surprise: Annotated[
        Side | None, Flag("The side that strikes unseen", "Le camp qui attaque sans être vu", values=spellings.SIDE)
    ] = None
    lead: Annotated[
        int | None,
        Field(ge=0, le=12),
        Flag("How many segments early the ambushers start", "Les segments d'avance des agresseurs", "avance"),
    ] = None
    ties: Annotated[
        Literal["d20", "simultaneous"] | None,
        Flag(
            "What settles equal initiatives",
            "Ce qui départage les initiatives égales",
            "égalités",
            values={"simultanées": "simultaneous"},
        ),
    ] = None
    dice: Faces = []

    def perform(self, t: SegmentsTurn) -> None:
        state = t.state
        if state.fight:
            raise Refusal("segments.conflict.already_fighting")
        if self.lead is not None and not self.surprise:
            raise Refusal("segments.conflict.lead_alone")
        party, foes = self.sides(t)
        party, foes = ([each for who in side for each in split_band(state, who)] for side in (party, foes))
        if self.map:
            lay_out(t, self.map)
        simultaneous = self.ties == "simultaneous" if self.ties else state.rules.simultaneous_ties
        state.fight = fight = Fight(fighters=[], simultaneous=simultaneous, own_map=bool(self.map))
        state.story.verdict = None
        t.say("segments.conflict.opens", party=[who.name for who in party], foes=[who.name for who in foes])
        for name, square in self.at.items():
            put(state, state.find(name), square)
        for who in party:
            _enlist(t, who, "pc")
        for who in foes:
            _enlist(t, who, "npc")
        turn_order.break_ties(t, physical=True)
        t.fields["order"] = [{"name": each.name, "initiative": each.initiative} for each in fight.fighters]
        told = list(dict.fromkeys(band_name(who) or who.name for who in foes))
        t.tell(f"segments.moments.opening_{self.surprise or 'plain'}", foes=told)
        if self.surprise:
            _ambush(t, self.surprise, state.rules.surprise_lead if self.lead is None else self.lead)
        t.say("segments.conflict.round", round=1)

    def sides(self, t: SegmentsTurn) -> tuple[list[Character], list[Character]]:
        party, foes = ({who.name: who for name in side for who in _named(t, name)} for side in (self.with_, self.foes))
        others = [who for who in t.state.characters if who.name not in party | foes and conscious(who)]
        if both := [name for name in party if name in foes]:
            raise Refusal("segments.conflict.both_sides", name=both[0])
        ours = list(party.values())
        if not any(who.side == "pc" for who in ours):
            ours += [who for who in others if who.side == "pc"]
        theirs = list(foes.values()) or [who for who in others if who.side == "npc"]
        if not any(map(conscious, ours)):
            raise Refusal("segments.conflict.no_party")
        if not any(map(conscious, theirs)):
            raise Refusal("segments.conflict.no_foes")
        return ours, theirs


def start_story_fight(t: SegmentsTurn, foe: str, maps: Sequence[str]) -> None:
    """Start an adventure's fight on the map in use, or else on one of `maps`. If none fits, it has no map."""
    state, start = t.state, Start(foes=[foe])
    drawn, (party, foes) = t.dice.pick(maps, "map"), start.sides(t)
    if state.board and not fits(state, state.board, party, foes):
        t.say("segments.maps.cleared", name=state.board.name)
        put_away(state)
    if state.board is None:
        start.map = fitting_map(t, [drawn, *(each for each in maps if each != drawn)], party, foes)
    start.run(t)


class Join(FightAction):
    usage = Usage(
        "conflict join", "conflit rejoindre", "Bring someone into the fight", "Faire entrer quelqu'un dans le combat"
    )
    name: Whom
    side: Annotated[
        Side | None,
        Flag(
            "The side to fight on; by default, the character's own",
            "Le camp à rejoindre ; par défaut, le sien",
            "camp",
            values=spellings.SIDE,
        ),
    ] = None
    at: Annotated[Name | None, Flag("The square to start on", "La case de départ", "case")] = None

    def perform(self, t: SegmentsTurn) -> None:
        """The newcomer enters the round on the segment that is being played."""
        fight, who = turn_order.current_fight(t.state), t.state.find(self.name)
        if t.state.fighter(who):
            raise Refusal("segments.conflict.already_in", name=who.name)
        now = turn_order.active(t.state)
        fight.fighters = [each for each in fight.fighters if each.name != who.name]
        if self.at:
            put(t.state, who, self.at)
        for each in split_band(t.state, who):
            fighter = _enlist(t, each, self.side or who.side)
            fighter.at, fight.moved = max(fighter.at, now.at if now else 0), True
        turn_order.break_ties(t, physical=False)


class End(Action):
    usage = Usage("conflict end", "conflit finir", "End the fight now", "Mettre fin au combat", answers=True)
    won: Annotated[bool, Flag("The foes give in", "Les adversaires se rendent", "gagné")] = False

    def run(self, t: SegmentsTurn) -> None:
        state = t.state
        turn_order.current_fight(state)
        if state.pending and state.pending.kind != "reaction":
            raise undecided(t)
        state.pending, state.agenda = None, []
        end_fight(t, "won" if self.won or not standing(state, "npc") else "ended")


class Auto(FightAction):
    usage = Usage("auto", "auto", "Let the engine play the next action", "Laisser le moteur jouer la prochaine action")
    foes: Annotated[
        bool,
        Flag("Play the NPCs until it is a PC's turn", "Jouer les PNJ jusqu'à ce qu'un PJ doive agir", "adversaires"),
    ] = False
    all: Annotated[
        bool, Flag("Play both sides until the fight ends", "Jouer les deux camps jusqu'à la fin du combat", "tout")
    ] = False

    def perform(self, t: SegmentsTurn) -> None:
        turn_order.current_fight(t.state).handed = "all" if self.all else "foes" if self.foes else "one"


def _named(t: SegmentsTurn, name: str) -> list[Character]:
    """The character of that name or, for a band that has already fought, its members who are still conscious."""
    members = [who for who in members_of(t.state, name) if conscious(who)]
    own = any(names.fold(who.name) == names.fold(name) for who in t.state.characters)
    return members if members and not own else [t.state.find(name)]


def _enlist(t: SegmentsTurn, who: Character, side: Side) -> Fighter:
    state, fight = t.state, turn_order.current_fight(t.state)
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refusal("segments.conflict.too_many", limit=MOST_FIGHTERS)
    fighter = Fighter(name=who.name, side=side)
    fight.fighters.append(fighter)
    turn_order.open_window(state, fighter)
    if state.board and who.square is None:
        Ground(state).deploy(who, side)
    t.say(
        "segments.conflict.enlists",
        name=who.name,
        initiative=fighter.initiative,
        sum=sums.listed(profile.initiative(state.rules, who)),
        first=fighter.first,
        last=fighter.last,
        reactions=fighter.reactions,
    )
    return fighter


def _ambush(t: SegmentsTurn, side: Side, lead: int) -> None:
    """Give the ambushers a free action and an early start. Each victim who fails an Apprehension roll is surprised."""
    rules, fighters = t.state.rules, turn_order.current_fight(t.state).fighters
    t.say("segments.conflict.ambush", names=[each.name for each in fighters if each.side == side], lead=lead)
    for fighter in fighters:
        who = t.state.find(fighter.name)
        if fighter.side == side:
            fighter.free = True
            fighter.at = fighter.first = fighter.first - lead
        elif conscious(who):
            terms = profile.check_terms(rules, who, "APP")
            fighter.surprised = (
                rolls.roll_against(t, who, sums.term("APP"), terms, rules.surprise_dc) < rules.surprise_dc
            )
            if fighter.surprised:
                t.say("segments.conflict.surprised", name=who.name)
    t.fields["surprised"] = [each.name for each in fighters if each.surprised]
