"""The answers suggested for a role: the campaign's own people and places, then the premise's, then the trade's."""

from collections.abc import Iterator

from oracle.content import motifs
from oracle.content.entries import Foe
from oracle.content.premise import Figure
from oracle.core.grammar import Gender
from oracle.core.names import fold
from oracle.games.contract import StoryTurn, game
from oracle.story import era
from oracle.story.generators.draws import Wish, allowed, deal, draw, universe_of
from oracle.story.living import furnishing
from oracle.story.premise import answers, figures, heroes, words
from oracle.story.premise.draft import Draft
from oracle.story.state import ListKind
from oracle.world import making, nouns
from oracle.world.entities import Entity

MOST = 3
_LISTS: dict[str, tuple[ListKind, ...]] = {
    "villain": ("people", "factions"),
    "ally": ("people",),
    "home": ("places",),
    "stake": ("people", "places"),
    "token": ("things",),
}


def for_role(t: StoryTurn, draft: Draft, role: str) -> list[Figure]:
    cast = [*draft.premise.cast().values(), *filter(None, [draft.victim])]
    taken = {fold(name) for each in cast for name in (each.name, each.text)} | {
        nouns.naming(draft.concept, t.lang).head
    }
    found: list[Figure] = []
    for one in _candidates(t, draft, role, found):
        names = {fold(one.name), fold(one.text), fold(nouns.naming(one.text, t.lang).bare)} - {""}
        if not names & taken:
            taken |= names
            found.append(one)
        if len(found) == MOST:
            break
    return found


def as_known(t: StoryTurn, one: Figure) -> Figure:
    """The campaign's own entity, if the player has named it by all or part of its name."""
    world, parts = t.state.world, nouns.naming(one.name, t.lang)
    alike = [] if parts.article else world.find(f"word:{parts.head}")
    alike = [each for each in alike if set(parts.words) <= set(nouns.naming(each.name, t.lang).words)]
    known = making.called(world, one.name, t.lang) or (alike[0] if len(alike) == 1 else None)
    fits = (
        known
        and known.shown_to("table")
        and known.side != "hero"
        and known.kind in ("person", "place", "thing", "faction")
    )
    return _of_entity(t, known) if known and fits else one


def _candidates(t: StoryTurn, draft: Draft, role: str, found: list[Figure]) -> Iterator[Figure]:
    kinds = [each.replace("group", "faction") for each in answers.KINDS[role]]
    yield from filter(None, [draft.guesses.get(role)])
    yield from _of_the_campaign(t, role)[:2]
    for one in draft.spare:
        theirs = nouns.naming(one.name, t.lang).article in ("your", "votre", "vos")
        if one.kind in kinds and (theirs or role != "stake") and not (theirs and role == "villain"):
            yield one
    trade = heroes.trade_of(draft, t.lang)
    own = [trade[t.lang]["cast"][role]]
    usual = t.word(f"story.premise.usual_{role}").split(", ")
    if role == "home" and draft.region and draft.region.motif not in ("", "city"):
        own.insert(0, t.word("story.premise.camp"))
    # With no trade to go by, the universe's own people and places say more than the usual ones would.
    untraded = not trade["motifs"] and not trade[t.lang].get("words")
    if role == "token" and draft.kind == "heist" and untraded:
        own = []
    if untraded and not (role == "home" and draft.region):
        yield from _written(t, draft, role, _of_the_motifs(t, draft, role), found)
        yield from _of_the_universe(t, draft, role)
    yield from _written(t, draft, role, [*own, *_of_the_motifs(t, draft, role)], found)
    if not (untraded or draft.region):
        yield from _of_the_universe(t, draft, role)[:1]
    yield from _written(t, draft, role, usual, found)


def _written(t: StoryTurn, draft: Draft, role: str, texts: list[str], found: list[Figure]) -> Iterator[Figure]:
    """A villain or an ally who is known only by their trade is given a name."""
    for said in allowed(t, texts):
        one = answers.figure(said, role, t.lang)
        wanted = draft.villain_gender if role == "villain" else None
        gender = wanted if one.gender == "n" else one.gender
        if (role == "stake" and draft.kind == "rescue" and one.kind != "person") or wanted not in (None, gender):
            continue
        if one.kind == "person" and not one.plural and role != "stake":
            person = heroes.free_name(t, draft, gender, [each.name for each in found])
            one = Figure(name=person.name, kind="person", gender=person.gender, text=one.name, motif=one.motif)
        yield one


def _of_the_universe(t: StoryTurn, draft: Draft, role: str) -> list[Figure]:
    if role == "home":
        places = draw(t, "places", Wish(), 2)
        return [Figure(name=each.name, kind="place", text=each.text, at=each.at) for each in places]
    if role == "ally":
        person = heroes.free_name(t, draft, None)
        trades = [each.of(person.gender) for each in draw(t, "roles", Wish())]
        return [Figure(name=person.name, kind="person", gender=person.gender, text=each) for each in trades]
    bosses = [each for each in allowed(t, universe_of(t).adversaries) if each.rank == "boss"]
    unmet = [each for each in bosses if not making.called(t.state.world, each.name, t.lang)]
    if role != "villain" or draft.villain_gender or not unmet:
        return []
    boss = deal(t, "villains", unmet)
    return [Figure(name=boss.name, kind="person", gender=_gender_of(t, boss))]


def _gender_of(t: StoryTurn, boss: Foe) -> Gender:
    """A universe does not say, but its sentence about them has a pronoun, or their name a title."""
    said = [each for each in words.split(boss.text, t.lang) if each.among("feminine", "masculine") or each.text == "il"]
    if said:
        return "f" if said[0].among("feminine") else "m"
    article = nouns.naming(boss.name, t.lang).article
    return nouns.gender_by_article(article) or figures.gender_of_name(nouns.naming(boss.name, t.lang).bare, t.lang)


def _of_the_campaign(t: StoryTurn, role: str) -> list[Figure]:
    """A PC's friends are offered to help or to be lost, and their enemies to have wronged them."""
    if not (pcs := game(t).names(t.state, "pc")):
        return []
    known = [each for kind in _LISTS[role] for each in t.state.listed(kind) if not each.gone and each.name not in pcs]
    known = [each for each in known if not {"defeated", "lost"} & set(each.properties) and each.status != "dead"]

    def hostile(one: Entity) -> bool:
        return one.side in ("villain", "foes") or (one.attitude or 0) < 0 or one.kind == "faction"

    known = [each for each in known if hostile(each) == (role == "villain") and not era.rules_out(t.state, each.name)]
    known.sort(key=lambda each: ("by_hand" in each.properties, abs(each.attitude or 0), each.seen), reverse=True)
    return [_of_entity(t, each) for each in known]


def _of_entity(t: StoryTurn, one: Entity) -> Figure:
    about = one.text.rstrip(".") if one.kind == "person" and len(one.text) < figures.LONGEST_NAME else ""
    found = Figure.model_validate({"name": one.name, "kind": one.kind, "gender": one.gender, "plural": one.plural})
    found.text = about
    if one.kind == "place":
        listed = (each.at for each in universe_of(t).places if each.name == one.name)
        found.at = t.state.story.legacy.ats.get(one.id) or next(listed, "") or answers.at(one.name, t.lang)
    return found


def _of_the_motifs(t: StoryTurn, draft: Draft, role: str) -> list[str]:
    """Someone whom the premise's places are likely to have."""
    premise = draft.premise
    places = [each.motif for each in (premise.home, draft.guesses.get("home"), premise.lair) if each]
    settings = [
        motifs.get(each)
        for each in dict.fromkeys([*places, *premise.motifs])
        if each and motifs.get(each).kind == "setting"
    ]
    listed = [each for place in settings for each in furnishing.suitable(t, motifs.entries(place.id, t.lang).people)]
    return [each.name for each in listed if role == "ally" and answers.is_one_person(each.name, t.lang)][:1]
