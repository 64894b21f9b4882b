"""Playing a case. A search always finds its clue: the roll only sets the cost."""

from typing import Annotated

from oracle.content.cast import Adversary
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Query, Usage
from oracle.engine.state import Option, Pending, Step
from oracle.games.contract import StoryTurn, conclude, fights, game
from oracle.games.display import Panel
from oracle.story.attempts import Consequence, Rolling, Situation, Stakes
from oracle.story.complications import Complicate
from oracle.story.generators.draws import universe_of
from oracle.story.known import remember
from oracle.story.mystery import aftermath, board, building
from oracle.story.mystery.culprit_plan import advance_plan
from oracle.story.mystery.gm_case import Script
from oracle.story.mystery.model_text import add_model_text
from oracle.story.state import SEARCHES, AccessKind, Case
from oracle.story.views import draw_panel
from oracle.world import making

ACCUSATIONS = 3  # at the third wrong one, the culprit is gone


class StartCase(Script):
    usage = Usage("case start", "enquête ouvrir", "Open a mystery", "Ouvrir une enquête")

    def run(self, t: StoryTurn) -> None:
        if t.state.story.open_case:
            raise Refusal("story.cases.already_open")
        case = self.build(t)
        premise_only = bool(self.text) and not (self.truth or self.discovery or self.step)
        if not self.discovery:
            add_model_text(t, case, title=bool(self.text), plot=premise_only)
        open_case(t, case)


class Search(Rolling):
    usage = Usage("case search", "enquête chercher", "Follow a lead", "Suivre une piste", acts="pc")
    pc: Annotated[Name, Arg("Who searches", "Qui cherche", "pj", "pc")]
    access: Annotated[
        AccessKind,
        Arg(
            "Which lead",
            "Quelle piste",
            "accès",
            values={"lieu": "place", "témoin": "witness"},
        ),
    ]
    using: Annotated[
        Name | None, Arg("Another characteristic or trait", "Une autre caractéristique, ou un trait", "avec", "skill")
    ] = None

    def run(self, t: StoryTurn) -> None:
        case = _open(t)
        if case.ahead is None:
            raise Refusal("story.cases.nothing_left")
        # Divination is harder, so it more often ends in a partial success, which costs stress.
        difficulty = 2 if self.access == "divination" else 1
        then = Found(access=self.access)
        self.attempt(t, Stakes(self.pc, SEARCHES[self.access], difficulty, then, "search", using=self.using))
        t.fields.setdefault("discovery", None)  # until a reroll is taken or declined


class Found(Consequence):
    step = "story.found"
    access: AccessKind

    def run(self, t: StoryTurn) -> None:
        case = t.state.story.open_case
        if case is None or (found := case.ahead) is None:
            return
        found.found_by = self.access
        clue = found.access(self.access)
        t.say("story.cases.found", clue=board.clue_of(found, t.lang))
        if not found.question:
            if finding := board.finding_of(found):
                t.say("story.cases.discovery", text=finding)
            if found.clears:
                t.say("story.cases.alibis", names=found.clears)
        t.fields["discovery"] = clue.text if self.access == "divination" else found.text
        cost = "clean" if self.outcome == "success" else "costly"
        t.tell(f"story.cases.{self.access}_{cost}", pc=self.pc, clue=clue.text)
        if self.outcome == "failure":
            advance_plan(t)
        elif self.outcome == "partial" and self.access == "divination":
            t.say("story.cases.price", pc=self.pc)
            _add_stress(t, self.pc)
        elif self.outcome == "partial":
            situation: Situation = "talk" if self.access == "witness" else "search"
            t.then(Complicate(pc=self.pc, approach=self.approach, situation=situation))
        t.then(PointOn())


class PointOn(Step):
    step = "story.point_on"

    def run(self, t: StoryTurn) -> None:
        if case := t.state.story.open_case:
            point_on(t, case)


class Accuse(Action):
    usage = Usage("case accuse", "enquête accuser", "Name the culprit", "Désigner le coupable")
    name: Annotated[Name, Arg("A suspect, by name or role", "Un suspect, par nom ou rôle", "nom", "suspect", rest=True)]

    def run(self, t: StoryTurn) -> None:
        case = _open(t)
        by_role = {each.role: each for each in case.suspects if each.role}
        roles = [] if names.match(self.name, [each.name for each in case.suspects]) else names.match(self.name, by_role)
        suspect = by_role[roles[0]] if len(roles) == 1 else names.find(self.name, case.suspects)
        if suspect.accused:
            raise Refusal("story.cases.already_accused", name=suspect.name)
        t.say("story.cases.accused", name=suspect.name)
        t.fields["correct"] = suspect.name == case.culprit
        t.brief.outcome = "success" if t.fields["correct"] else "failure"
        if t.fields["correct"]:
            _solve(t, case)
            return
        suspect.accused = True
        left = ACCUSATIONS - sum(each.accused for each in case.suspects)
        t.say("story.cases.innocent", name=suspect.name)
        t.tell("story.cases.wronged", name=suspect.name)
        remember(t, "people", suspect.name, t.word("story.cases.grudge"))
        if left:
            advance_plan(t)
        for pc in game(t).names(t.state, "pc")[:1]:
            _add_stress(t, pc)
        if left:
            t.say("story.cases.accusations_left", count=left)
            t.fields["case"] = board.public(case, t.lang)
        else:
            case.status = "failed"
            t.say("story.cases.failed")
            _reveal(t, case)
            t.tell("story.cases.slips_away", name=case.culprit)


class Wait(Action):
    usage = Usage(
        "case wait", "enquête attendre", "Let time pass: the plan advances", "Laisser le temps passer : le plan avance"
    )

    def run(self, t: StoryTurn) -> None:
        case = _open(t)
        t.say("story.cases.waited")
        advance_plan(t)
        point_on(t, case)


class DropCase(Action):
    usage = Usage("case end", "enquête clore", "Give up, and learn the truth", "Renoncer, et apprendre la vérité")

    def run(self, t: StoryTurn) -> None:
        case = _open(t)
        case.status = "dropped"
        t.say("story.cases.dropped")
        _reveal(t, case)
        t.tell("story.cases.slips_away", name=case.culprit)


class ShowCase(Query):
    usage = Usage("case show", "enquête voir", "See the files and the clues", "Voir les fiches et les indices")

    def run(self, t: StoryTurn) -> None:
        if (case := t.state.story.case) is None:
            raise Refusal("story.cases.no_case")
        t.fields["case"] = board.panel(t.state, t.audience).data
        title = t.word("story.cases.title", title=case.title)
        draw_panel(t, Panel("case", title, board.lines(case, t.lang, t.audience)))


class Confront(Step):
    step = "story.confront"
    foe: str

    def run(self, t: StoryTurn) -> None:
        fights(t.system).start_fight(t, self.foe)


def open_case(t: StoryTurn, case: Case) -> None:
    t.state.story.case = case
    _gather_suspects(t, case)
    t.say("story.cases.opens", title=case.title)
    for hook in board.hook_of(case):
        t.say("story.cases.premise", text=hook)
    for suspect in case.suspects:
        t.say("story.cases.premise", text=board.file_of(suspect, t.lang))
    t.secret("story.cases.premise", text=board.solution_of(case, t.lang))
    t.secret("story.cases.plan", steps=[step.name for step in case.plan.steps])
    t.tell("story.cases.opening", hook=case.hook)
    point_on(t, case)


def _gather_suspects(t: StoryTurn, case: Case) -> None:
    """All alike, and in the order of their files, so that the world shows nothing of who is guilty."""
    world = t.state.world
    written = [each for frame in building.frames(t) if frame.title == case.title for each in frame.suspects]
    genders = {each.name: each.gender for people in (universe_of(t).names, written) for each in people}
    for person in world.find("kind:person"):
        person.side = None if person.side == "suspect" else person.side
    for suspect in reversed(case.suspects):
        person = making.called(world, suspect.name, t.lang, "person") or world.add(
            making.entity("person", suspect.name, t.lang)
        )
        if person.side != "hero":
            person.side, person.at, person.status, person.text = (
                "suspect",
                world.here,
                None,
                person.text or suspect.role,
            )
            person.words = sorted({*person.words, *making.role_words(suspect.role, t.lang)})
            person.gender = genders.get(suspect.name, person.gender)
            world.touch(person)


def point_on(t: StoryTurn, case: Case) -> None:
    """Show where to look next."""
    t.fields["case"] = board.public(case, t.lang)
    if case.ahead is None:
        t.show("story.cases.all_found")
        return
    if case.ahead.question:
        t.show("story.cases.question", question=case.ahead.question)
    for lead in board.leads_of(case.ahead, t.lang):
        t.show("story.cases.lead_line", lead=lead)


def _open(t: StoryTurn) -> Case:
    if (case := t.state.story.open_case) is None:
        raise Refusal("story.cases.no_case")
    return case


def _add_stress(t: StoryTurn, pc: str) -> None:
    if game(t).can_pay(t.state, pc, "stress"):
        game(t).pay(t, pc, "stress")


def _solve(t: StoryTurn, case: Case) -> None:
    case.status = "solved"
    t.say("story.cases.solved_late" if case.plan.complete else "story.cases.solved")
    _reveal(t, case)
    t.tell("story.cases.unmasked", name=case.culprit, truth=case.truth)
    if unmasked := making.called(t.state.world, case.culprit, t.lang, "person"):
        t.state.world.name(unmasked)  # "him" now means the culprit
        t.state.world.listener = unmasked.id
    quest = t.state.story.quest
    if quest and quest.playing == "case":  # in an adventure, the reward is an edge against the villain
        return
    if case.culprit in game(t).names(t.state, "pc"):
        return
    if case.culprit not in game(t).names(t.state, "npc"):
        trait, flaw = t.word("story.cases.cornered"), t.word("story.cases.exposed")
        culprit = Adversary(
            name=case.culprit, rank="npc", ranged=False, trait=trait, flaw=flaw, weak_to="charm", text=""
        )
        fights(t.system).add_adversary(t, culprit)
    fights(t.system).grant_edge(t, case.culprit, t.word("story.cases.lever"))
    if game(t).names(t.state, "pc") and not game(t).moves(t.state):
        label = t.word("story.cases.confront", name=case.culprit)
        t.show("story.generators.option", number=1, text=label)
        option = Option(text=label, then=Confront(foe=case.culprit).call())
        t.state.put_offer(Pending(kind="confrontation", question=label, audience="table", options=[option]))


def _reveal(t: StoryTurn, case: Case) -> None:
    """Tell the players the truth and how the clues fitted, and end the case."""
    t.say("story.cases.premise", text=board.solution_of(case, t.lang))
    for each in case.discoveries:
        t.say("story.cases.fitted" if each.found_by else "story.cases.missed", text=board.fit_of(each, t.lang))
    t.fields["case"] = board.public(case, t.lang)
    aftermath.settle(t, case)
    conclude(t, "case", won=case.status == "solved")
