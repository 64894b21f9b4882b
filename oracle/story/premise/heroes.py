"""A hero to match a premise, from the trades of rules/premise/trades.toml."""

from typing import Any

from oracle import bundled
from oracle.content import motifs
from oracle.content.cast import Hero, Knack, Weapon
from oracle.content.entries import Person
from oracle.core.grammar import Noun
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn, game
from oracle.story.generators.draws import Wish, draw, phrase, universe_of
from oracle.story.premise import figures
from oracle.story.premise.draft import Draft
from oracle.story.premise.words import phrases_in
from oracle.world import making


def trade_of(draft: Draft, lang: Lang) -> dict[str, Any]:
    trades: dict[str, dict[str, Any]] = bundled.load("premise/trades")
    by_word = (row for row in trades.values() if phrases_in(draft.concept, row[lang].get("words", ""), lang))
    lineage = motifs.lineage(draft.trade)
    by_motif = (row for motif in lineage for row in trades.values() if motif.id in row["motifs"].split())
    return next(by_word, None) or next(by_motif, trades["anyone"])


def free_name(t: StoryTurn, draft: Draft, gender: str | None, besides: list[str] | None = None) -> Person:
    """One of the universe's names that nobody has in the campaign or in the premise."""
    taken = [*game(t).names(t.state, "anyone"), *(each.name for each in draft.premise.cast().values())]
    used = {part for each in [*taken, *(besides or []), draft.name] for part in motifs.words_of(each) if part[3:]}
    everyone = [*draw(t, "names", Wish({"gender": [gender]} if gender else {}), 3), *universe_of(t).names]
    fitting = [each for each in everyone if gender in (None, each.gender)] or everyone
    free = (each for each in fitting if not used & set(motifs.words_of(each.name)))
    return next((each for each in free if not making.called(t.state.world, each.name, t.lang)), fitting[0])


def make(t: StoryTurn, draft: Draft) -> Hero:
    trade = trade_of(draft, t.lang)
    sheet, approaches = trade[t.lang]["sheet"], trade["approaches"].split()
    if draft.name:
        name, gender = draft.name, draft.gender or figures.gender_of_name(draft.name, t.lang)
    else:
        person = free_name(t, draft, draft.gender)
        name, gender = person.name, person.gender
    who, kind = Noun(name, gender), draft.premise.kind
    concept = t.word("story.premise.one_of", who=who, band=draft.band) if draft.band else draft.concept
    return Hero(
        name=name,
        gender="f" if gender == "f" else "m",
        concept=concept or t.word(f"story.premise.concept_{kind}", who=who),
        approaches=approaches,
        specialities=[
            Knack(name=each, approach=best) for each, best in zip(sheet["specialities"], approaches, strict=False)
        ],
        tool=Knack(name=sheet["tool"], approach=approaches[0]),
        weapon=Weapon(name=sheet["weapon"], ranged=False),
        flaw=sheet["flaw"],
        motivation=t.word(f"story.premise.motivation_{kind}", who=who),
        secret=phrase(t, "story.premise.secrets", who=who),
    )
