"""Calamities and battles: threats too large to attack, which the PCs turn back by reaching objectives."""

from typing import Annotated

from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.tracks import Mark, Track
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.engine.state import Step
from oracle.games.pool.arguments import SHOCK_WORDS, Actor, Amount, Level, NewName, StatArg, StatFlag
from oracle.games.pool.characters import cards, roster
from oracle.games.pool.characters.roster import able, adversary
from oracle.games.pool.checks import misses, pools, rolls
from oracle.games.pool.checks.options import Opposed, Options
from oracle.games.pool.checks.rolls import reflex
from oracle.games.pool.combat.rounds import take_turn
from oracle.games.pool.health import stress
from oracle.games.pool.situations.dangers import Faced
from oracle.games.pool.state import Calamity, Manifestation, Npc, PoolState, PoolTurn, Scale, Shock
from oracle.story.attempts import Consequence
from oracle.story.challenges.trials import StepNames

FIRST_SIGHT: dict[Scale, Shock] = {"local": "shock", "regional": "horror", "cosmic": "unspeakable"}
SCALE_WORDS = {"locale": "local", "régionale": "regional", "cosmique": "cosmic"}
_Which = Annotated[Name, Arg("Which calamity", "Quelle calamité", "calamité", "npc")]


def active_calamity(state: PoolState, name: str) -> tuple[Npc, Calamity]:
    found = [npc for npc in state.npcs if npc.rank == "calamity"]
    if not found:
        raise Refusal("pool.calamities.none")
    npc = names.find(name, found)
    assert npc.calamity
    if npc.calamity.over:
        raise Refusal("pool.calamities.over", name=npc.name)
    return npc, npc.calamity


def bring_in_calamity(t: PoolTurn, name: str, calamity: Calamity) -> None:
    """Add a calamity. If it has no objectives or losses, it gets the built-in ones."""
    voice = _text_prefix(calamity)
    for track, part in ((calamity.losses, "losses"), (calamity.objectives, "objectives")):
        track.steps = track.steps or [Mark(name=each) for each in text.entry(f"pool.calamities.{voice}_{part}")[t.lang]]
    roster.enter(t, Npc(name=name, rank="calamity", health=1, most=1, calamity=calamity))
    t.say("pool.calamities.looms", name=name, objectives=[step.name for step in calamity.objectives.steps])
    t.secret("story.trials.perils", steps=[step.name for step in calamity.losses.steps])
    t.tell(f"pool.calamities.{voice}_looming", name=name)
    t.then(FirstSight(name=name))


def manifestations(t: PoolTurn, calamity: Calamity) -> list[Manifestation]:
    damage = t.state.rules.calamity_damage[calamity.scale]
    return calamity.manifestations or [
        Manifestation(name=name, trigger=trigger, stat=stat, damage=damage)
        for name, trigger, stat in text.entry(f"pool.calamities.{_text_prefix(calamity)}_signs")[t.lang]
    ]


def _text_prefix(calamity: Calamity) -> str:
    return "battle" if calamity.battle else "calamity"


class FirstSight(Step):
    """Each PC takes Stress the first time that they see a calamity."""

    step = "pool.sight"
    name: str

    def run(self, t: PoolTurn) -> None:
        if (npc := t.state.npc(self.name)) and npc.calamity:
            new = [pc.name for pc in t.state.pcs if pc.health and pc.name not in npc.calamity.seen_by]
            npc.calamity.seen_by += new
            t.then(*(stress.Shaken(pc=name, level=FIRST_SIGHT[npc.calamity.scale]) for name in new))


class AddCalamity(Action):
    usage = Usage(
        "calamity add",
        "calamité ajouter",
        "Add a calamity, a battle or a siege",
        "Ajouter une calamité, une bataille ou un siège",
    )
    name: NewName
    scale: Annotated[Scale, Flag("Its scale", "Son échelle", "échelle", values=SCALE_WORDS)] = "local"
    battle: Annotated[bool, Flag("It is a battle or a siege", "C'est une bataille ou un siège", "bataille")] = False
    wants: Annotated[Name | None, Flag("What it is after", "Ce qu'elle veut", "veut")] = None
    takes: Annotated[
        StepNames,
        Flag(
            "Something that it takes on its way; give them in order",
            "Ce qu'elle emporte en chemin, dans l'ordre",
            "emporte",
        ),
    ] = []
    objective: Annotated[
        StepNames,
        Flag(
            "An objective that the PCs must reach to turn it back",
            "Un objectif que les PJ doivent atteindre pour la renvoyer",
            "objectif",
        ),
    ] = []
    guard: Annotated[
        Name | None, Flag("Who guards the last objective", "Qui garde le dernier objectif", "garde", "npc")
    ] = None
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        takes = [*self.takes, self.wants] if self.takes and self.wants else self.takes
        calamity = Calamity(
            scale=self.scale,
            battle=self.battle,
            wants=self.wants or "",
            losses=Track(steps=[Mark(name=each) for each in takes]),
            objectives=Track(steps=[Mark(name=each) for each in self.objective]),
            guard=adversary(t.state, self.guard).name if self.guard else None,
        )
        bring_in_calamity(t, self.name, calamity)


class GuardObjective(Action):
    usage = Usage(
        "calamity guard", "calamité garder", "Have an NPC guard an objective", "Faire garder un objectif par un PNJ"
    )
    calamity: _Which
    npc: Annotated[Name, Arg("The guard", "Le gardien", "pnj", "npc")]
    objective: Annotated[Name, Arg("The objective", "L'objectif", "objectif", rest=True)]

    def run(self, t: PoolTurn) -> None:
        _, calamity = active_calamity(t.state, self.calamity)
        guard, goal = adversary(t.state, self.npc), _objective(calamity, self.objective)
        if guard.rank == "ally":
            raise Refusal("pool.conflict.own_ally", npc=guard.name)
        guards = calamity.guards.setdefault(goal.name, [])
        if guard.name not in guards:
            roster.require_room(guards)
            guards.append(guard.name)
        t.say("pool.calamities.guards", guard=guard.name, goal=goal.name)


def _objective(calamity: Calamity, name: str | None) -> Mark:
    """One of the objectives still to reach: the one named, or else the next."""
    goals = calamity.objectives
    return names.find(name, reversed(goals.steps[goals.done :])) if name else goals.ahead


def _reach(calamity: Calamity, name: str | None) -> Mark:
    """Mark an objective as reached. The track lists those reached first, so it moves up to join them."""
    goals = calamity.objectives
    at = next((at for at in range(goals.done, len(goals.steps)) if goals.steps[at].name == name), goals.done)
    if at != goals.done and calamity.guard:  # the guard stays at the objective that was the last
        calamity.guards.setdefault(goals.steps[-1].name, []).append(calamity.guard)
        calamity.guard = None
    goals.steps.insert(goals.done, goals.steps.pop(at))
    return goals.advance()


class AddManifestation(Action):
    usage = Usage(
        "calamity manifestation",
        "calamité manifestation",
        "Add a way in which a calamity strikes",
        "Ajouter une façon de frapper à une calamité",
    )
    calamity: _Which
    name: NewName
    trigger: Annotated[Name | None, Flag("When it strikes", "Quand elle frappe", "déclencheur")] = None
    stat: StatFlag = None
    difficulty: Annotated[Level, Flag("Successes needed to avoid it", "Succès requis pour l'éviter", "difficulté")] = 1
    damage: Annotated[
        Amount | None,
        Flag(
            "Its damage; by default, set by the calamity's scale",
            "Ses dégâts ; par défaut, selon l'échelle de la calamité",
            "dégâts",
        ),
    ] = None
    shock: Annotated[
        Shock | None, Flag("The Stress that it brings", "Le Stress qu'elle cause", "choc", values=SHOCK_WORDS)
    ] = None

    def run(self, t: PoolTurn) -> None:
        npc, calamity = active_calamity(t.state, self.calamity)
        names.require_free(self.name, calamity.manifestations)
        roster.require_room(calamity.manifestations)
        sign = Manifestation(
            name=self.name,
            trigger=self.trigger or "",
            stat=self.stat or "DEX",
            difficulty=self.difficulty,
            damage=t.state.rules.calamity_damage[calamity.scale] if self.damage is None else self.damage,
            shock=self.shock,
        )
        calamity.manifestations.append(sign)
        t.say("pool.calamities.written", name=npc.name, sign=cards.manifestation(sign))


class FaceCalamity(Options):
    usage = Usage(
        "calamity face",
        "calamité subir",
        "Roll to avoid a calamity's manifestation",
        "Tenter d'éviter une manifestation d'une calamité",
        acts="pc",
    )
    pc: Actor
    calamity: _Which
    manifestation: Annotated[
        Name | None, Arg("Which one; by default, one at random", "Laquelle ; par défaut, une au hasard", rest=True)
    ] = None

    def run(self, t: PoolTurn) -> None:
        npc, calamity = active_calamity(t.state, self.calamity)
        signs = manifestations(t, calamity)
        sign = names.find(self.manifestation, signs) if self.manifestation else t.dice.pick(signs, "manifestation")
        plan = self.plan(t, able(t.state, self.pc), sign.stat, difficulty=sign.difficulty, turn=False)
        rolls.roll(t, plan, _manifest(t, calamity, sign))
        t.then(FirstSight(name=npc.name))


def _manifest(t: PoolTurn, calamity: Calamity, sign: Manifestation) -> Faced:
    t.say("pool.calamities.strikes", sign=cards.manifestation(sign))
    return Faced(name=sign.name, damage=sign.damage, shock=sign.shock, voice=_text_prefix(calamity))


class ActOnCalamity(Opposed):
    usage = Usage(
        "calamity act",
        "calamité agir",
        "Try to reach an objective against a calamity",
        "Tenter d'atteindre un objectif contre une calamité",
        acts="pc",
    )
    pc: Actor
    calamity: _Which
    stat: StatArg
    objective: Annotated[
        Name | None, Flag("Which objective; by default the next", "Quel objectif ; par défaut, le suivant", "objectif")
    ] = None

    def run(self, t: PoolTurn) -> None:
        pc, (npc, calamity) = able(t.state, self.pc), active_calamity(t.state, self.calamity)
        goal = _objective(calamity, self.objective).name
        guards = t.state.guards_of(calamity, goal)
        if standing := [guard.name for guard in guards if guard.standing]:
            raise Refusal("pool.calamities.guarded", goal=goal, guard=standing)
        if guards and not (self.difficulty or self.against or self.dice):  # beating the guards replaces the roll
            take_turn(t, pc)
            t.then(ObjectiveTried(pc=pc.name, name=npc.name, objective=goal))
            return
        plan = self.aimed(t, pc, self.stat, difficulty=t.state.rules.objective_difficulty)
        rolls.roll(t, plan, ObjectiveTried(name=npc.name, objective=goal))
        t.then(FirstSight(name=npc.name))


class ObjectiveTried(Consequence):
    """A success reaches the objective. So does a partial, but the calamity strikes. On a failure it advances."""

    step = "pool.aimed"
    name: str
    objective: str | None = None

    def run(self, t: PoolTurn) -> None:
        npc, calamity = active_calamity(t.state, self.name)
        if self.outcome == "failure":
            _take_next(t, npc, calamity)
            return
        goals, voice = calamity.objectives, _text_prefix(calamity)
        goal = _reach(calamity, self.objective).name
        t.say("pool.calamities.achieved", goal=goal, done=goals.done, total=len(goals.steps))
        t.tell("pool.calamities.achieving", pc=self.pc, goal=goal)
        if goals.complete:
            t.say("pool.calamities.repelled", name=npc.name)
            t.tell(f"pool.calamities.{voice}_ebbing", name=npc.name)
            misses.follow_up(t, self)
        elif self.outcome == "partial":
            signs = t.dice.shuffled(manifestations(t, calamity), "manifestation")[:3]
            options: list[tuple[str, Step]] = [
                (cards.manifestation(sign).word(t.lang), Manifest(pc=self.pc, name=npc.name, sign=sign))
                for sign in signs
            ]
            t.decide("complication", t.word("pool.calamities.which", pc=self.pc), options)


class Manifest(Step):
    step = "pool.manifest"
    pc: str
    name: str
    sign: Manifestation

    def run(self, t: PoolTurn) -> None:
        plan = pools.Plan(names.find(self.pc, t.state.pcs), self.sign.stat, self.sign.difficulty)
        reflex(t, plan, _manifest(t, active_calamity(t.state, self.name)[1], self.sign))


class AdvanceCalamity(Action):
    usage = Usage(
        "calamity advance",
        "calamité avancer",
        "Have a calamity take the next thing in its path",
        "Laisser une calamité emporter ce qui vient sur sa route",
    )
    calamity: Annotated[Name, Arg("Which calamity", "Quelle calamité", "calamité", "npc", rest=True)]

    def run(self, t: PoolTurn) -> None:
        _take_next(t, *active_calamity(t.state, self.calamity))


def _take_next(t: PoolTurn, npc: Npc, calamity: Calamity) -> None:
    loss = calamity.losses.advance().name
    t.say("pool.calamities.takes", name=npc.name, loss=loss)
    t.tell(f"pool.calamities.{_text_prefix(calamity)}_gaining", name=npc.name, loss=loss)
    if calamity.losses.complete:
        t.say("pool.calamities.prevails", name=npc.name)
