"""The other things to do in a fight: pass, wait, change weapons, or any action that the GM puts a cost on."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Step
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import weapon_named
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.reactions import provoke
from oracle.games.segments.movement.walk_and_act import WalkAndAct
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import SegmentsTurn

Cost = Annotated[int, Field(ge=1, le=30), Arg("How many segments", "Le nombre de segments")]
What = Annotated[Text, Arg("What is done", "Ce qui est fait", "texte", rest=True)]


class Pass(FightAction):
    usage = Usage("pass", "passer", "Give up the rest of the round", "Renoncer au reste du tour", acts="name")
    name: Annotated[
        Name | None, Arg("By default, whoever is to act", "Par défaut, qui doit agir", "nom", "anyone", rest=True)
    ] = None

    def perform(self, t: SegmentsTurn) -> None:
        now = turn_order.active(t.state)
        if now is None:
            return
        who = t.state.find(self.name or now.name)
        fighter = turn_order.fighter_of(t.state, who)
        key, left = "segments.time.passes_free" if fighter.free else "segments.time.passes", fighter.left
        turn_order.pay(t, who, 0 if fighter.free else left)
        t.say(key, name=who.name, left=left)


class Wait(FightAction):
    usage = Usage("wait", "attendre", "Let some segments go by", "Laisser passer des segments", acts="name")
    name: Who
    segments: Cost = 1

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        turn_order.fighter_of(t.state, who)
        t.say("segments.time.waits", when=turn_order.pay(t, who, self.segments), name=who.name)


class Act(WalkAndAct):
    usage = Usage(
        "act",
        "agir",
        "Do anything else, for as many segments as the GM decides",
        "Faire toute autre action, pour le nombre de segments fixé par le meneur",
        acts="name",
    )
    name: Who
    segments: Cost
    text: What
    provokes: Annotated[
        bool,
        Flag(
            "It gives foes within reach an attack of opportunity",
            "Elle offre une attaque d'opportunité aux adversaires à portée",
            "provoque",
        ),
    ] = False

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        turn_order.fighter_of(t.state, who)
        when = self.walk_and_pay(t, who, None, self.segments)
        t.then(CarryOut(name=who.name, text=self.text, provokes=self.provokes, when=when))


class CarryOut(Step):
    step = "segments.act"
    name: str
    text: str
    provokes: bool = False
    when: str = ""

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if turn_order.can_act(t.state, who):
            t.say("segments.time.acts", when=self.when, name=who.name, text=self.text)
            if self.provokes:
                provoke(t, who)


class Quick(FightAction):
    usage = Usage(
        "quick",
        "rapide",
        "Describe a quick action, which costs no segment",
        "Décrire une action rapide, qui ne coûte aucun segment",
        acts="name",
    )
    name: Who
    text: What

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        turn_order.fighter_of(t.state, who)
        turn_order.take_quick(t.state, who)
        t.say("segments.time.quick", name=who.name, text=self.text)
        t.fields["cost"] = 0


class React(FightAction):
    usage = Usage(
        "react",
        "réagir",
        "Spend a reaction to act out of turn",
        "Dépenser une réaction pour agir hors de son tour",
        acts="name",
    )
    name: Who
    text: What

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        t.say("segments.time.acts", when=turn_order.take_reaction(t, who), name=who.name, text=self.text)
        t.fields["reactions"] = turn_order.fighter_of(t.state, who).reactions


class Wield(WalkAndAct):
    usage = Usage("wield", "dégainer", "Take a weapon in hand", "Prendre une arme en main", acts="name")
    name: Who
    weapon: Annotated[Name, Arg("The weapon, or fist", "L'arme, ou poing", "arme", "item", rest=True)]

    def perform(self, t: SegmentsTurn) -> None:
        """This is a quick action. For someone disarmed, who must first pick the weapon up, it is a manoeuvre."""
        who, when = t.state.find(self.name), ""
        if who.has("disarmed"):
            when = self.walk_and_pay(t, who, None, t.state.rules.manoeuvre_cost)
        elif self.from_ or self.walk:
            raise Refusal("segments.movement.nothing_to_join")
        else:
            turn_order.take_quick(t.state, who)
        weapon = weapon_named(who.model_copy(update={"conditions": []}), self.weapon)
        t.then(TakeInHand(name=who.name, weapon=weapon.name if weapon else None, when=when))


class TakeInHand(Step):
    step = "segments.wield"
    name: str
    weapon: str | None
    when: str = ""

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if turn_order.can_act(t.state, who):
            who.hand, who.conditions = self.weapon, [each for each in who.conditions if each.kind != "disarmed"]
            t.say(
                "segments.time.wields", when=self.when, name=who.name, weapon=who.hand or t.word("segments.gear.fist")
            )
