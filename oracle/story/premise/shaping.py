"""From a draft whose questions are answered to the premise that the director casts."""

from oracle.content import motifs
from oracle.content.premise import Figure, Premise
from oracle.games.contract import StoryTurn, game
from oracle.story import era
from oracle.story.generators.draws import allowed
from oracle.story.premise import answers, heroes, wording
from oracle.story.premise.draft import Draft
from oracle.story.premise.words import listed
from oracle.world import nouns

# The angle of rules/director/angles.toml for a goal that is about an event.
_ANGLES = {"discover": "inquiry", "clear_name": "inquiry", "recover": "contest"}


def set_beasts_aside(t: StoryTurn, draft: Draft) -> None:
    """Wolves draw no pay and make no offers. They become what the story is about, and someone is behind them."""
    premise = draft.premise
    if (guess := draft.guesses.get("villain")) and _is_mute(t, guess) and not premise.villain:
        premise.villain, draft.kind = draft.guesses.pop("villain"), draft.kind or "protect"
    draft.spare = [each for each in draft.spare if not _is_mute(t, each) or not each.plural]
    if premise.villain and _is_mute(t, premise.villain):
        premise.about, premise.villain = premise.villain, None
        premise.angle = "beast" if draft.kind == "hunt" and not premise.about.plural else "menace"


def finished(t: StoryTurn, draft: Draft) -> Premise:
    premise, kept = draft.premise, t.state.story.era
    premise.kind = draft.kind or "discover"
    premise.home = premise.home or draft.guesses.get("home")
    _choose_the_angle(draft)
    premise.token = premise.token or draft.guesses.get("token") or _proof(t, draft)
    if kept:
        premise.period, premise.banned = kept.period, kept.banned
    if not game(t).fit_pcs(t.state):
        premise.hero = heroes.make(t, draft)
    premise.goal, premise.title = wording.goal(t, draft), wording.title(t, draft)
    premise.lair = premise.lair or _haunt(t, draft)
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


def _haunt(t: StoryTurn, draft: Draft) -> Figure | None:
    """Where such a villain would be found. The future has places of its own, which its universe supplies."""
    villain = draft.premise.villain
    if villain is None or era.of(t.state).period == "future":
        return None
    said = heroes.trade_of(Draft(trade=villain.motif), t.lang)[t.lang]["cast"].get("lair", "")
    taken = {each.name for each in draft.premise.cast().values()}
    return answers.figure(said, "home", t.lang) if said and said not in taken and allowed(t, [said]) else None
