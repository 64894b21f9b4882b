"""The commands that run an adventure: `start`, `next`, `next adventure` and `recap`."""

from oracle.content.cast import Hero, Knack, Weapon
from oracle.content.plot import Plot
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.engine.command import Action, Query, Usage
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, game
from oracle.story import surprises
from oracle.story.adventure import choices, parts, progress, showdown
from oracle.story.adventure.plots import ROUTES, make_plot
from oracle.story.attempts import TENSEST
from oracle.story.challenges import trials
from oracle.story.generators.draws import allowed, deal, universe_of
from oracle.story.known import panel as list_panel
from oracle.story.known import remember
from oracle.story.living import effects, situations
from oracle.story.mystery import building, cases
from oracle.story.state import Adventure, Story
from oracle.story.views import draw_panel, under_way

RECAP_DEEDS = 12


class Start(Action):
    usage = Usage("start", "commencer", "Begin an adventure", "Commencer une aventure")

    def run(self, t: StoryTurn) -> None:
        if quest := t.state.story.quest:
            raise Refusal("story.adventures.already_started", title=quest.plot.title)
        Begin(plot=make_plot(t)).run(t)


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
            Begin(plot=make_plot(t)).run(t)
        elif quest.fork:
            t.show("story.adventures.not_settled")
            choices.remind(t)
        else:
            _go_on(t, quest)
        if adventure := t.state.story.adventure:
            t.fields["adventure"] = adventure.public()


class GiveUp(Action):
    usage = Usage("next adventure", "suite aventure", "Leave this adventure for another", "Passer à une autre aventure")

    def run(self, t: StoryTurn) -> None:
        Begin(plot=make_plot(t)).run(t)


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
        if game(t).busy(t.state):
            raise Refusal("story.adventures.busy")
        effects.end_situation(t)
        if left := story.quest:
            if left.playing == "case" and story.open_case:
                story.open_case.status = "dropped"
            t.say("story.adventures.dropped", title=left.plot.title)
            progress.close(t, "dropped")
        if story.adventure:
            _between_adventures(t)
        if not game(t).fit_pcs(t.state):
            _add_hero(t)
        route = deal(t, "routes", ROUTES)
        story.adventure = quest = Adventure(plot=plot, parts=[*route, "lair", "showdown"])
        story.tension = Story().tension
        t.say("story.adventures.title", title=plot.title)
        remember(t, "threads", plot.goal)
        parts.open_hook(t, quest)
        t.fields["adventure"] = quest.public()


def _go_on(t: StoryTurn, quest: Adventure) -> None:
    quest.playing, quest.prize = "", None  # any trial, fight or case that was being played has been abandoned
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
        _add_hero(t)
    if quest and quest.fork:
        choices.remind(t)
    elif case := t.state.story.open_case:
        cases.point_on(t, case)


def _between_adventures(t: StoryTurn) -> None:
    """Between two adventures the heroes rest, and a faction moves."""
    t.say("story.adventures.meanwhile")
    if game(t).names(t.state, "pc"):
        game(t).respite(t)
    if moved := surprises.stir_faction(t):
        t.say("story.adventures.hook", text=moved.text)


def _add_hero(t: StoryTurn) -> None:
    hero = _toned_down(t, universe_of(t).hero)
    taken = game(t).names(t.state, "anyone") + [card.name for card in game(t).cards(t.state, "gm")]
    if fold(hero.name) in map(fold, taken):  # the ready hero is already in the story, so someone like them steps in
        alike = [each.name for each in building.strangers(t, 100, taken) if each.gender == hero.gender]
        hero = hero.model_copy(update={"name": alike[0] if alike else f"{hero.name} {len(taken) + 1}"})
    t.say("story.adventures.hero", name=hero.name, concept=hero.concept, motivation=hero.motivation)
    game(t).add_hero(t, hero)


def _toned_down(t: StoryTurn, hero: Hero) -> Hero:
    """The hero, with something neutral in place of whatever touches an excluded topic."""
    changes: dict[str, object] = {"specialities": allowed(t, hero.specialities)}
    texts = {"concept": hero.concept, "motivation": hero.motivation, "secret": hero.secret, "flaw": hero.flaw}
    for part, said in texts.items():
        if not allowed(t, [said]):
            changes[part] = t.word(f"story.adventures.plain_{part}")
    if not allowed(t, [hero.weapon]):
        changes["weapon"] = Weapon(name=t.word("story.adventures.plain_weapon"), ranged=False)
    if not allowed(t, [hero.tool]):
        changes["tool"] = Knack(name=t.word("story.adventures.plain_tool"), approach=hero.tool.approach)
    return hero.model_copy(update=changes)


def _by_scene(deeds: list[str]) -> list[str]:
    """Join the deeds of each scene into one line. A deed that opens a scene starts with a bullet."""
    lines: list[str] = []
    for deed in deeds:
        if deed.startswith("•") or not lines:
            lines.append(deed if deed.startswith("•") else f"• {deed}")
        else:
            lines[-1] += f" {deed}"
    return lines
