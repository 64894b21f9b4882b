"""The commands that run an adventure: `start`, `next`, `next adventure` and `recap`."""

from typing import Annotated

from oracle.content.plot import Plot
from oracle.core.errors import Refusal
from oracle.core.model import Text
from oracle.engine.command import Action, Arg, Flag, Query, Usage
from oracle.engine.state import Call, State, Step
from oracle.games.contract import StoryTurn, game, run_step
from oracle.story.adventure import choices, parts, progress, showdown
from oracle.story.adventure.interlude import add_hero, make_way
from oracle.story.adventure.plots import ROUTES, unplayed_plot
from oracle.story.attempts import TENSEST
from oracle.story.challenges import trials
from oracle.story.generators.draws import deal
from oracle.story.known import panel as list_panel
from oracle.story.known import remember
from oracle.story.living import situations
from oracle.story.mystery import cases
from oracle.story.state import Adventure, Story
from oracle.story.views import draw_panel, under_way

RECAP_DEEDS = 12


class FromAPremise(Action):
    premise: Annotated[
        Text | None,
        Arg("Your own idea, in a sentence or two", "Votre propre idée, en une ou deux phrases", "idée", rest=True),
    ] = None
    yes: Annotated[
        bool, Flag("Ask nothing, and take each suggestion", "Ne rien demander, et prendre chaque suggestion", "oui")
    ] = False

    def answers(self, state: State) -> bool:
        return state.asks_about_the_premise

    def took_a_premise(self, t: StoryTurn) -> bool:
        """A new premise replaces one whose questions wait. With none, those questions take their suggestions."""
        waiting = t.state.pending if t.state.asks_about_the_premise else None
        if waiting:
            t.state.pending = None
        if self.premise:
            t.then(Call(step="premise.read", args={"text": self.premise, "at_once": self.yes}))
        elif waiting:
            t.then(Call(step="premise.settle", args={**waiting.options[0].then.args, "at_once": True}))
        return bool(waiting or self.premise)


class Start(FromAPremise):
    usage = Usage("start", "commencer", "Begin an adventure", "Commencer une aventure")

    def run(self, t: StoryTurn) -> None:
        if self.premise and t.state.story.quest and not t.state.asks_about_the_premise:
            raise Refusal("story.premise.already_started", title=t.state.story.quest.plot.title)
        if self.took_a_premise(t):
            return
        if quest := t.state.story.quest:
            raise Refusal("story.adventures.already_started", title=quest.plot.title)
        begin_another(t)


class Next(Action):
    usage = Usage("next", "suite", "What happens now?", "Et maintenant ?")

    def run(self, t: StoryTurn) -> None:
        quest = t.state.story.quest
        if _nobody_can_act(t):
            _recover(t)
        elif game(t).busy(t.state) or (t.state.story.open_case and not (quest and quest.fork)):
            _show_unfinished(t)
        elif t.state.world.situation:
            t.show("story.adventures.not_settled")
            situations.remind(t)
        elif situations.open_due(t):
            pass
        elif quest is None:
            begin_another(t)
        elif quest.fork:
            t.show("story.adventures.not_settled")
            choices.remind(t)
        else:
            _go_on(t, quest)
        if adventure := t.state.story.adventure:
            t.fields["adventure"] = adventure.public()


class GiveUp(FromAPremise):
    usage = Usage("next adventure", "suite aventure", "Leave this adventure for another", "Passer à une autre aventure")

    def run(self, t: StoryTurn) -> None:
        if not self.took_a_premise(t):
            begin_another(t)


class Recap(Query):
    usage = Usage("recap", "résumé", "The story so far", "Où en est l'histoire")

    def run(self, t: StoryTurn) -> None:
        story = t.state.story
        if adventure := story.adventure:
            t.show("story.adventures.previously", title=adventure.plot.title)
            t.show("story.views.line", text=adventure.plot.hook)
            for deed in _by_scene(adventure.deeds)[-RECAP_DEEDS:]:
                t.show("story.views.line", text=deed)
        elif story.scene.goal:
            t.show("story.views.scene", number=story.scene.number, goal=story.scene.goal)
        for kind in ("bond", "scar", "gear", "loss"):
            if names := [each.name for each in story.legacy.marks if each.kind == kind]:
                t.show(f"story.legacy.listed_{kind}", names=names)
        if (threads := list_panel(t.state, "threads", t.audience)).title:
            draw_panel(t, threads)
        for panel in under_way(game(t), t.state, t.audience):
            draw_panel(t, panel)
        fork = story.quest and story.quest.fork
        if fork and t.state.offer_for(t.audience) == fork:
            for number, option in enumerate(fork.options, 1):
                t.show("story.generators.option", number=number, text=option.text)
        if not t.events:
            t.show("story.adventures.nothing_yet")
        t.fields.update(adventure=adventure and adventure.public(), recap=[event.text.strip() for event in t.events])


class Begin(Step):
    step = "story.begin"
    plot: Plot

    def run(self, t: StoryTurn) -> None:
        story, plot = t.state.story, self.plot
        make_way(t)
        route = deal(t, "routes", ROUTES)
        story.adventure = quest = Adventure(plot=plot, parts=[*route, "lair", "showdown"])
        story.tension = Story().tension
        t.say("story.adventures.title", title=plot.title)
        remember(t, "threads", plot.goal)
        parts.open_hook(t, quest)
        t.fields["adventure"] = quest.public()


def begin_another(t: StoryTurn) -> None:
    """The universe's written adventures come first, unless the campaign has a premise of its own."""
    story = t.state.story
    own_story = any(each.own for each in story.legacy.past) or (story.quest and story.quest.directed)
    if plot := None if own_story else unplayed_plot(t):
        Begin(plot=plot).run(t)
    else:
        run_step(t, "director.sequel")


def _go_on(t: StoryTurn, quest: Adventure) -> None:
    quest.playing, quest.prize = "", None  # any trial, fight or case that was being played has been abandoned
    quest.direction = quest.direction if quest.directed else None
    if quest.direction and (quest.part != "showdown" or quest.how):
        run_step(t, "director.next")
        return
    if not quest.parts:
        showdown.offer_moves(t, quest)
        return
    parts.open_next(t, quest)
    t.state.story.tension = min(TENSEST, t.state.story.tension + 1)


def _show_unfinished(t: StoryTurn) -> None:
    t.show("story.adventures.first_this")
    if game(t).busy(t.state):
        for panel in under_way(game(t), t.state, t.audience):
            if panel.key not in ("adventure", "case"):
                draw_panel(t, panel)
    elif case := t.state.story.open_case:
        cases.point_on(t, case)


def _nobody_can_act(t: StoryTurn) -> bool:
    """Whether the story is stuck because no PC can act."""
    system, story = game(t), t.state.story
    stuck = bool(story.quest or story.open_case or trials.under_way(t.state)) and not system.moves(t.state)
    return stuck and not system.fit_pcs(t.state)


def _recover(t: StoryTurn) -> None:
    system, quest = game(t), t.state.story.quest
    if trial := trials.under_way(t.state):
        if quest:
            quest.playing = ""
        trials.drop(t, trial)
    if system.names(t.state, "pc"):
        t.say("story.adventures.recovery")
        system.respite(t)
        if quest:
            progress.set_back(t)
    if not system.fit_pcs(t.state):
        add_hero(t)
    if quest and quest.fork:
        choices.remind(t)
    elif case := t.state.story.open_case:
        cases.point_on(t, case)


def _by_scene(deeds: list[str]) -> list[str]:
    """Join the deeds of each scene into one line. A deed that opens a scene starts with a bullet."""
    lines: list[str] = []
    for deed in deeds:
        if deed.startswith("•") or not lines:
            lines.append(deed if deed.startswith("•") else f"• {deed}")
        else:
            lines[-1] += f" {deed}"
    return lines
