"""Between two adventures: the last one is put away, time passes, and there is a hero to play."""

from oracle.content.cast import Hero, Knack, Weapon
from oracle.core.audience import TABLE
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.games.contract import StoryTurn, game
from oracle.story import surprises
from oracle.story.adventure import progress
from oracle.story.generators.draws import Wish, allowed, draw, universe_of
from oracle.story.known import remember
from oracle.story.living import effects
from oracle.story.mystery import building
from oracle.world import making
from oracle.world.entities import Entity, Fact


def make_way(t: StoryTurn, hero: Hero | None = None) -> None:
    """`hero` joins in place of the universe's own, if no PC can play."""
    story = t.state.story
    if game(t).busy(t.state):
        raise Refusal("story.adventures.busy")
    effects.end_situation(t)
    if (left := story.quest) and left.how:
        progress.end(t)
    elif left:
        if left.playing == "case" and story.open_case:
            story.open_case.status = "dropped"
        t.say("story.adventures.dropped", title=left.plot.title)
        progress.close(t, "dropped")
    if story.adventure:
        _between_adventures(t)
    if not game(t).fit_pcs(t.state):
        add_hero(t, hero)


def _between_adventures(t: StoryTurn) -> None:
    """Between two adventures the heroes rest, and a faction moves."""
    t.say("story.adventures.meanwhile")
    if game(t).names(t.state, "pc"):
        game(t).respite(t)
    story = t.state.story
    # The universe's own factions have no place in a story that grew from the player's premise.
    own_story = any(each.own for each in story.legacy.past) and not story.factions
    if not own_story and (moved := surprises.stir_faction(t)):
        t.say("story.adventures.hook", text=moved.sign or moved.text)
    for known in story.factions:
        faction = making.called(t.state.world, known.name, t.lang, "faction")
        if faction and known.plan and known.plan.complete and faction.shown_to(TABLE) and not faction.fact("rules"):
            _take_over(t, faction)


def _take_over(t: StoryTurn, faction: Entity) -> None:
    """A faction whose plan is complete makes one of the universe's places its own."""
    homes = [t.state.world[each.cast["home"]].name for each in t.state.story.legacy.past if "home" in each.cast]
    for drawn in [each for each in draw(t, "places", Wish(), 3) if each.name not in homes][:1]:
        place = remember(t, "places", drawn.name, drawn.text)
        said = t.word("story.legacy.faction_takes", faction=faction.name, place=place.name, at=drawn.at)
        faction.facts.append(Fact(relation="rules", text=said, value=place.id))
        place.facts.append(Fact(relation="ruled", text=said, value=faction.id))
        t.say("story.adventures.hook", text=said)


def add_hero(t: StoryTurn, hero: Hero | None = None) -> None:
    hero = _toned_down(t, hero or universe_of(t).hero)
    taken = game(t).names(t.state, "anyone") + [card.name for card in game(t).cards(t.state, "gm")]
    if fold(hero.name) in map(fold, taken):  # the ready hero is already in the story, so someone like them steps in
        alike = [each.name for each in building.strangers(t, 100, taken) if each.gender == hero.gender]
        hero = hero.model_copy(update={"name": alike[0] if alike else f"{hero.name} {len(taken) + 1}"})
    t.say("story.adventures.hero", name=hero.name, concept=hero.concept, motivation=hero.motivation)
    game(t).add_hero(t, hero)
    t.state.story.legacy.motivation = hero.motivation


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
