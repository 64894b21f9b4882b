"""Who and what is present, and what is true of each. The games' sheets appear here as entities linked by name."""

from oracle.content import motifs
from oracle.core import names
from oracle.games.contract import Game, StoryTurn
from oracle.world import making, nouns
from oracle.world.entities import Entity

_GAVE_WAY = ("passed", "cowed", "fooled")
_STYLES = ("madame ", "monsieur ", "mademoiselle ", "maître ")  # these take no article
_YOURS = ("your", "votre", "vos")
_OUT_OF_ACTION = ("down", "bound", "dead", "beaten")
# Most first names that end so are women's. A pronoun from the player corrects the guess.
_WOMENS_ENDINGS = ("a", "e", "es", "ly", "cy")


def link_sheets(t: StoryTurn) -> None:
    """Give every character and item on a sheet its entity, and notice those that the game has since removed."""
    system, state, world = t.system, t.state, t.state.world
    if not isinstance(system, Game):
        return
    for person in world.at(world.here):
        if person.kind == "person" and person.sheet and system.standing(state, person.sheet) is None:
            person.sheet, person.side, person.status = "", None, "gone"
    for name in system.names(state, "npc"):
        person = _linked(t, name)
        if not system.standing(state, name) and person.status not in (*_OUT_OF_ACTION, *_GAVE_WAY, "gone"):
            person.status = "down"
    for name in system.names(state, "pc"):
        hero = _linked(t, name)
        hero.side, hero.attitude, hero.at = "hero", None, world.here
        carried = {each.sheet: each for each in world.at(hero.id) if each.sheet}
        for item in system.belongings(state, name):
            if carried.pop(item, None) is None:
                thing = making.entity("thing", item, t.lang)
                thing.sheet, thing.at = item, hero.id
                world.add(thing)
        for lost in carried.values():
            lost.status, lost.sheet = "gone", ""


def _linked(t: StoryTurn, name: str) -> Entity:
    world = t.state.world
    if (person := making.called(world, name, t.lang, "person")) is None:
        person = world.add(making.entity("person", name, t.lang))
        person.at = world.here
    person.sheet, person.status = name, None if person.gone else person.status
    return person


def hero(t: StoryTurn, pc: str) -> Entity:
    return _linked(t, pc)


def here(t: StoryTurn) -> Entity | None:
    return t.state.world.get(t.state.world.here)


def people(t: StoryTurn) -> list[Entity]:
    """The NPCs in the same place as the PCs, the most recently involved first."""
    found = t.state.world.at(t.state.world.here)
    shown = [each for each in found if each.shown_to("table") and each.status != "absent"]
    return [each for each in shown if each.kind == "person" and each.side != "hero"]


def company(t: StoryTurn) -> list[Entity]:
    """Those who can listen and answer: whoever is present, and whoever is on the line."""
    called = t.state.world.get(t.state.world.listener)
    afar = [called] if called and is_on_the_line(t, called) else []
    return [*afar, *(each for each in people(t) if each.status not in ("down", "dead"))]


def is_on_the_line(t: StoryTurn, one: Entity) -> bool:
    """A call lasts until the hero hangs up, speaks to someone else or moves on."""
    return "on_the_line" in one.properties and t.state.world.listener == one.id and not is_near(t, one)


def is_the_heros(t: StoryTurn, one: Entity) -> bool:
    return (one.kind == "thing" and bool(one.sheet)) or nouns.naming(one.name, t.lang).article in _YOURS


def foes(t: StoryTurn) -> list[Entity]:
    """Those present who stand in the heroes' way."""
    return [each for each in people(t) if is_foe(each) and each.status not in (*_OUT_OF_ACTION, *_GAVE_WAY)]


def is_foe(person: Entity) -> bool:
    return person.side in ("foes", "villain") or (person.attitude or 0) <= -2


def things(t: StoryTurn) -> list[Entity]:
    found = t.state.world.at(t.state.world.here)
    return [each for each in found if each.kind == "thing" and each.shown_to("table") and each.status != "absent"]


def within_reach(t: StoryTurn) -> list[Entity]:
    """Everyone and everything here, with what they are known to hold."""
    world = t.state.world
    found = [each for each in world.at(world.here) if each.status != "absent"]
    for holder in found:  # it grows as it is walked, which reaches what is inside what
        if holder.kind == "person" or holder.fact("holds") or "holding" in holder.properties:
            found += [each for each in world.at(holder.id) if each not in found]
    return [each for each in found if each.shown_to("table") and not world.is_concealed(each)]


def is_near(t: StoryTurn, one: Entity) -> bool:
    """Whatever has not been put anywhere yet counts as near: the GM's own entries start so."""
    world = t.state.world
    if one.kind == "place":
        return one.id == world.here
    if world.is_concealed(one):
        return False
    outermost = [one, *(each for each in world.holders(one) if each.kind != "place")][-1]
    return outermost.at in (world.here, None) and outermost.status not in ("absent", "gone") and not one.gone


def tags(t: StoryTurn, one: Entity, hero_id: str = "") -> set[str]:
    """What a condition can ask about an entity."""
    found = {one.kind, *one.properties, *filter(None, [one.status, one.side]), "here" if is_near(t, one) else "away"}
    if lineage := motifs.lineage(motif(t, one)):
        # A thing that has been opened is no longer locked, whatever its motif says.
        found |= {*(each.id for each in lineage), *lineage[0].properties} - ({"locked"} if one.status else set())
        found |= {one.status} if one.status else set()
    holder = t.state.world.get(one.at)
    if holder and holder.kind == "person" and holder.shown_to("table"):
        found.add("held" if holder.id == hero_id else "carried")
        if holder.side != "hero" and (holder.attitude or 0) < 1 and holder.status not in _OUT_OF_ACTION:
            found.add("guarded")
    if one.attitude is not None:
        found |= {"friendly"} if one.attitude > 0 else {"hostile"} if one.attitude < 0 else set()
        found |= {"foe"} if is_foe(one) else set()
    if one.kind == "person" and ("here" in found or is_on_the_line(t, one)) and one.status not in ("down", "dead"):
        found.add("listening")
    found |= {"yours"} if is_the_heros(t, one) else set()
    found |= {"named"} if one.name[:1].isupper() and not nouns.naming(one.name, t.lang).article else set()
    found |= {f"has_{each.relation}" for each in one.facts}
    return found | ({"sheet"} if one.sheet else set())


def motif(t: StoryTurn, one: Entity) -> str:
    one.motif = making.motif_of(one, t.lang)
    return one.motif


def noun(t: StoryTurn, one: Entity) -> str:
    """Its name inside a sentence, knowing its gender. An item's bare name on a sheet gets an article."""
    parts = nouns.naming(one.name, t.lang)
    if one.gender == "n" and one.kind == "person":
        match = making.match_of(one.name, t.lang, "person")
        first = names.fold(one.name).split()[0]
        one.gender = (match and match.gender) or ("f" if not parts.article and first.endswith(_WOMENS_ENDINGS) else "m")
    if (
        parts.article
        or one.name.startswith(_STYLES)
        or one.kind not in ("thing", "person")
        or not one.name[:1].islower()
    ):
        return one.noun
    if t.lang == "fr" and (match := making.match_of(one.name, t.lang)) and match.gender:
        one.gender = match.gender
    return one.model_copy(update={"name": nouns.definite(one.name, t.lang, one.gender, plural=one.plural)}).noun
