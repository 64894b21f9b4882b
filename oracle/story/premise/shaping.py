"""From a draft whose questions are answered to the premise that the director casts."""

from oracle.content import motifs
from oracle.content.premise import Figure, Premise
from oracle.games.contract import StoryTurn, game
from oracle.story import era
from oracle.story.generators.draws import allowed, universe_of
from oracle.story.premise import answers, heroes, suggestions, wording
from oracle.story.premise.draft import Draft
from oracle.story.premise.words import listed
from oracle.world import making, nouns

# The angle of rules/director/angles.toml for a goal that is about an event.
_ANGLES = {"discover": "inquiry", "clear_name": "inquiry", "recover": "contest"}


def set_pets_aside(t: StoryTurn, draft: Draft) -> None:
    """An ally talks and carries things. A dog does neither, but may well be lost."""
    premise = draft.premise
    if premise.ally and _is_mute(t, premise.ally):
        premise.stake, premise.ally = premise.stake or premise.ally, None


def set_beasts_aside(t: StoryTurn, draft: Draft) -> None:
    """Wolves draw no pay and make no offers. They become what the story is about, and someone is behind them."""
    premise = draft.premise
    if (guess := draft.guesses.get("villain")) and _is_mute(t, guess) and not premise.villain:
        premise.villain, draft.kind = draft.guesses.pop("villain"), draft.kind or "protect"
    draft.spare = [each for each in draft.spare if not _is_mute(t, each) or not each.plural]
    if premise.villain and _is_mute(t, premise.villain):
        premise.about, premise.villain = premise.villain, None
        premise.angle = "beast" if draft.kind == "hunt" and not premise.about.plural else "menace"


def set_the_immovable_aside(t: StoryTurn, draft: Draft) -> None:
    """A throne or a farm cannot be carried off. It is won back with a proof, which can."""
    premise = draft.premise
    role = "token" if premise.token else "stake"
    one: Figure | None = getattr(premise, role)
    if draft.kind != "recover" or premise.angle or one is None or one.kind == "person":
        return
    fixed = any({"fixed", "vehicle"} & set(each.properties) for each in motifs.lineage(one.motif)[:1])
    sovereign = nouns.naming(one.name, t.lang).head in listed(t.lang, "sovereign")
    if fixed or sovereign or one.kind == "place":
        premise.angle, premise.about = "reclaim", one
        setattr(premise, role, None)
        premise.token = answers.figure(t.word(f"story.premise.{'seal' if sovereign else 'deed'}"), "token", t.lang)
        draft.aim_role = "token" if draft.aim_role == role else draft.aim_role


def within_the_region(t: StoryTurn, draft: Draft, home: Figure) -> Figure:
    """As in "in your office in Chicago". A place that the campaign knows stays where it is."""
    region = draft.region
    if region is None or making.called(t.state.world, home.name, t.lang) or not home.at:
        return home
    return home.model_copy(update={"at": f"{home.at} {region.at}"})


def finished(t: StoryTurn, draft: Draft) -> Premise:
    premise, kept = draft.premise, t.state.story.era
    premise.kind = draft.kind or "discover"
    if not premise.home and (draft.region or "home" in draft.guesses):
        homes = suggestions.for_role(t, draft, "home")
        premise.home = within_the_region(t, draft, homes[0]) if homes else None
    _choose_the_angle(draft)
    premise.token = premise.token or draft.guesses.get("token") or _proof(t, draft)
    if kept:
        premise.period, premise.banned = kept.period, kept.banned
    if not game(t).fit_pcs(t.state):
        premise.hero = heroes.make(t, draft)
    premise.goal, premise.title = wording.goal(t, draft), wording.title(t, draft)
    _surround_the_villain(t, premise)
    premise.motifs = list(
        dict.fromkeys([*premise.motifs, *(each.motif for each in premise.cast().values() if each.motif)])
    )
    return premise


def _choose_the_angle(draft: Draft) -> None:
    premise = draft.premise
    if premise.angle:
        return
    if premise.kind == "revenge" and draft.victim:
        premise.angle, premise.about = "avenge", draft.victim
    elif draft.topic:
        premise.angle, premise.about = _ANGLES.get(premise.kind, "menace"), draft.topic
    elif premise.kind == "escape" and premise.lair:
        premise.angle = "breakout"


def _is_mute(t: StoryTurn, one: Figure) -> bool:
    """One monster may scheme, and a horde of them does not."""
    lineage = motifs.lineage(one.motif)
    animal = any("animal" in each.properties for each in lineage[:1])
    monster = any(each.id == "monster" for each in lineage)
    return (animal and (one.plural or not monster)) or nouns.naming(one.name, t.lang).head in listed(t.lang, "beasts")


def _proof(t: StoryTurn, draft: Draft) -> Figure | None:
    """Where the truth is wanted, it is written in something of the hero's own trade."""
    said = heroes.trade_of(draft, t.lang)[t.lang]["cast"]["token"]
    one = answers.figure(said, "token", t.lang)
    readable = any("readable" in each.properties for each in motifs.lineage(one.motif)[:1])
    return (
        one if draft.concept and readable and draft.kind in ("clear_name", "discover") and allowed(t, [said]) else None
    )


def _surround_the_villain(t: StoryTurn, premise: Premise) -> None:
    """Give them the people and the haunt of their trade. One of the universe's own villains has the universe's."""
    villain, content = premise.villain, universe_of(t)
    if villain is None:
        return
    if any(each.name == villain.name for each in content.adversaries):
        groups = [each.name for each in allowed(t, content.adversaries) if each.rank == "group"]
        bands = [making.entity("person", each, t.lang) for each in groups]
        if band := next((each for each in bands if each.plural), None):
            premise.foes = Figure(name=band.name, kind="person", gender=band.gender, plural=True)
        return
    usual = heroes.trade_of(Draft(trade="child" if content.pack.for_children else ""), t.lang)[t.lang]["cast"]
    own = heroes.trade_of(Draft(trade=villain.motif), t.lang)[t.lang]["cast"]
    cast = usual if content.pack.for_children else usual | own
    taken = {each.name for each in premise.cast().values()}
    free = [each for each in allowed(t, [cast["foes"], cast.get("lair", "")]) if each and each not in taken]
    if cast["foes"] in free and villain.kind == "person" and not villain.plural:
        premise.foes = answers.figure(cast["foes"], "villain", t.lang)
    # The future has no abbeys or hunting lodges, and its universe has places of its own.
    if not premise.lair and cast.get("lair") in free and era.of(t.state).period != "future":
        premise.lair = answers.figure(cast["lair"], "home", t.lang)
