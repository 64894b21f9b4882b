"""What one audience may see of a campaign. Each part is an allow-list."""

from dataclasses import asdict
from typing import Annotated, Any

from oracle.core import audience as audiences
from oracle.core import names, text
from oracle.core.model import Text
from oracle.engine.command import Arg, Query, Usage
from oracle.games.contract import Game, StoryTurn, game
from oracle.games.display import Card, Panel
from oracle.story import known
from oracle.story.challenges import trials
from oracle.story.mystery import board
from oracle.story.state import PROGRESS_NEEDED, StoryState


class Show(Query):
    usage = Usage("show", "voir", "See the table, or one character", "Voir la table, ou un personnage")
    name: Annotated[Text | None, Arg("A character", "Un personnage", "nom", "anyone", rest=True)] = None

    def run(self, t: StoryTurn) -> None:
        if self.name is None:
            _show_all(t, t.audience)
            return
        name = names.find(self.name, game(t).cards(t.state, t.audience)).name
        card = names.find(name, game(t).cards(t.state, viewer_of(t, name)))
        t.fields.update(_card_json(card))
        _draw_card(t, card)


class Peek(Query):
    usage = Usage("peek", "coulisses", "See everything, secrets included", "Tout voir, secrets compris", gm_only=True)

    def run(self, t: StoryTurn) -> None:
        _show_all(t, audiences.GM)
        t.fields["secret_notes"] = notes = t.context.secret_notes()
        pinned = {pin.text for pin in t.state.story.pins}  # those are shown already
        if others := [note for note in notes if note not in pinned]:
            draw_panel(t, Panel("secret_notes", t.word("story.views.secret_notes"), others))


def viewer_of(t: StoryTurn, name: str) -> str:
    """A solo player with one PC is that PC's owner. With several, the screen may be shared."""
    alone = t.state.setup.mode == "solo" and game(t).names(t.state, "pc") == [name]
    return audiences.character(name) if alone and t.audience == audiences.TABLE and t.context.owner else t.audience


def panels(system: Game[Any], state: StoryState, audience: str) -> list[Panel]:
    """A panel with no title is over: it stands in the JSON only."""
    pins = [pin.text for pin in state.story.pins if audience == audiences.GM or not pin.secret]
    title = text.word("story.views.pins", state.setup.lang) if pins else ""
    return [*_doings(system, state, audience), *known.panels(state, audience), Panel("pins", title, pins, data=pins)]


def under_way(system: Game[Any], state: StoryState, audience: str) -> list[Panel]:
    return [panel for panel in _doings(system, state, audience) if panel.title]


def _doings(system: Game[Any], state: StoryState, audience: str) -> list[Panel]:
    mine = [*trials.panel(state, audience), board.panel(state, audience), _adventure(state, audience)]
    return [*system.panels(state, audience), *mine]


def _adventure(state: StoryState, audience: str) -> Panel:
    adventure, lang = state.story.adventure, state.setup.lang
    if adventure is None or adventure.status != "running":
        return Panel("adventure", "", data=adventure and adventure.public())
    data, plot = adventure.public(), adventure.plot
    lines = [plot.goal, text.word("story.adventures.counts", lang, tension=state.story.tension, **data)]
    if adventure.direction and adventure.directed:
        lines.append(
            text.word("story.director.progress", lang, done=adventure.direction.progress, total=PROGRESS_NEEDED)
        )
    if adventure.edges:
        lines.append(text.word("story.adventures.edges", lang, **data))
    if adventure.part == "showdown":
        won, lost = adventure.exchanges
        lines.append(text.word("story.showdown.standing", lang, won=won, lost=lost, foe=data["villain"]))
    if audience == audiences.GM:
        hidden = {"villain": plot.villain.name, "henchmen": plot.henchmen.name, "lair": plot.lair.name}
        lines.append(text.word("story.adventures.behind", lang, **hidden))
        if adventure.direction and (steps := adventure.direction.plan[adventure.direction.plan_shown :]):
            lines.append(text.word("story.director.plan_to_come", lang, steps=" ".join(steps)))
        data |= hidden | {"parts": adventure.parts}
    return Panel("adventure", plot.title, lines, data=data)


def view(system: Game[Any], state: StoryState, audience: str) -> dict[str, Any]:
    cards, parts = system.cards(state, audience), panels(system, state, audience)
    return {
        "campaign": state.setup.model_dump(exclude=None if audience == audiences.GM else {"seed"}),
        "scene": state.story.scene.model_dump(),
        "tension": state.story.tension,
        "pcs": [_card_json(card) for card in cards if card.side == "pc"],
        "npcs": [_card_json(card) for card in cards if card.side == "npc"],
        **{panel.key: panel.data for panel in parts},
        "panels": [_panel_json(panel) for panel in parts if panel.title],
    }


def status(system: Game[Any], state: StoryState) -> str:
    """One line for under the prompt."""
    parts = [f"{card.name} {_gauges(card)}" for card in system.cards(state, audiences.TABLE) if card.side == "pc"]
    for panel in under_way(system, state, audiences.TABLE):
        if panel.steps:
            parts.append(f"{panel.title} {sum(done for _, done in panel.steps)}/{len(panel.steps)}")
    return " │ ".join(parts)


def _card_json(card: Card) -> dict[str, Any]:
    sheet = {"gauges": [asdict(gauge) for gauge in card.gauges], "rows": [list(row) for row in card.rows]}
    return {"name": card.name, **card.fields, "sheet": sheet}


def _panel_json(panel: Panel) -> dict[str, Any]:
    steps = [{"name": name, "done": done} for name, done in panel.steps]
    return {"key": panel.key, "title": panel.title, "lines": panel.lines, "steps": steps, "art": panel.art}


def _gauges(card: Card) -> str:
    return " · ".join(f"{gauge.label} {gauge.value}/{gauge.most}" for gauge in card.gauges)


def _show_all(t: StoryTurn, audience: str) -> None:
    t.fields.update(view(game(t), t.state, audience))
    scene = t.state.story.scene
    t.show("story.views.heading", text=t.state.setup.name)
    if scene.goal:
        t.show("story.views.scene", number=scene.number, goal=scene.goal)
    for card in game(t).cards(t.state, audience):
        _draw_card(t, card)
    for panel in panels(game(t), t.state, audience):
        if panel.title:
            draw_panel(t, panel)


def _draw_card(t: StoryTurn, card: Card) -> None:
    t.show("story.views.heading", text=f"{card.name}   {_gauges(card)}".strip())
    for label, said in card.rows:
        t.show("story.views.row", label=label, text=said)


def draw_panel(t: StoryTurn, panel: Panel) -> None:
    t.show("story.views.heading", text=panel.title)
    if panel.steps:
        t.show("story.views.line", text="  ".join(f"{'●' if done else '○'} {name}" for name, done in panel.steps))
    for line in panel.lines:
        t.show("story.views.line", text=line)
    if panel.art:
        t.show("story.views.art", text=panel.art)
