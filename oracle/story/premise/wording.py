"""A premise's goal and title."""

from oracle.content import motifs
from oracle.content.premise import Figure
from oracle.core import text
from oracle.core.grammar import Noun, capitalised
from oracle.core.inflections import singular
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import deal
from oracle.story.premise.draft import Draft
from oracle.story.premise.words import listed
from oracle.world import nouns

_LONGEST_IN_A_TITLE = 28  # characters of a name


def goal(t: StoryTurn, draft: Draft) -> str:
    """The player's own aim, then what it is for if their verb does not say. Empty if the director must word it."""
    kind, names = draft.premise.kind, _names(draft)
    aimed = draft.topic.noun if draft.topic else names.get(draft.aim_role)
    if not (draft.aim and aimed):
        return _first_that_fits(t, f"goal_{kind}", names)
    own = text.fill(draft.aim, t.lang, {"it": aimed})
    if kind != draft.aim_kind and kind in ("clear_name", "revenge", "rescue", "recover"):
        own += _first_that_fits(t, f"and_{kind}", names)
    return own


def title(t: StoryTurn, draft: Draft) -> str:
    names = _names(draft)
    if draft.concept and not draft.band and draft.premise.hero:
        hero = draft.premise.hero
        names["hero"] = Noun(nouns.definite(hero.concept, t.lang, hero.gender, plural=False), hero.gender)
    fit = {
        role: name
        for role, name in names.items()
        if len(name) <= _LONGEST_IN_A_TITLE and not set(name.split()) & listed(t.lang, "mine")
    }
    # A title is best made of the player's own words, and else of the villain's name.
    typed = {singular(each, t.lang) for each in motifs.words_of(draft.premise.text)}
    own = {role: name for role, name in fit.items() if typed & set(nouns.naming(name, t.lang).words[-1:])}
    usable = _usable(t, f"title_{draft.premise.kind}", own)
    if not any("{" in each for each in usable):
        usable = _usable(t, f"title_{draft.premise.kind}", {role: fit[role] for role in {"villain"} & set(fit)})
    said = text.fill(deal(t, "premise titles", [each for each in usable if "{" in each] or usable), t.lang, fit)
    if t.lang == "en":
        small = listed("en", "definite", "indefinite", "prepositions", "joints")
        said = " ".join(each if each in small else capitalised(each) for each in said.split())
    return capitalised(said)


def _names(draft: Draft) -> dict[str, Noun]:
    cast: dict[str, Figure | None] = {
        **{str(role): one for role, one in draft.premise.cast().items()},
        "victim": draft.victim,
    }
    names = {role: one.noun for role, one in cast.items() if one}
    if draft.premise.about and draft.premise.angle in ("beast", "menace") and not draft.topic:
        names["villain"] = draft.premise.about.noun
    if draft.premise.about and draft.premise.angle == "reclaim":
        names["token"] = draft.premise.about.noun
    if (place := draft.region or draft.premise.home) and place.at:
        names["at"] = Noun(place.at)
    return names


def _usable(t: StoryTurn, key: str, names: dict[str, Noun]) -> list[str]:
    templates: list[str] = text.entry(f"story.premise.{key}")[t.lang]
    return [each for each in templates if all(slot[1] in names for slot in text.SLOT.finditer(each))]


def _first_that_fits(t: StoryTurn, key: str, names: dict[str, Noun]) -> str:
    return next((text.fill(each, t.lang, names) for each in _usable(t, key, names)), "")
