"""What the end of a case leaves in the world."""

from oracle.games.contract import StoryTurn
from oracle.story.known import remember
from oracle.story.mystery import building
from oracle.story.state import Case
from oracle.world import making
from oracle.world.entities import Fact


def settle(t: StoryTurn, case: Case) -> None:
    culprit = making.called(t.state.world, case.culprit, t.lang, "person")
    if culprit and culprit.side == "suspect" and case.status != "solved":
        culprit.at, culprit.status = None, "absent"
    _hide_the_proof(t, case)


def _hide_the_proof(t: StoryTurn, case: Case) -> None:
    """The truth has said where it is, so the heroes can go and get it."""
    world = t.state.world
    places = [each for frame in building.frames(t) if frame.title == case.title for each in frame.places]
    if place := next((each for each in places if each.at in case.truth), None):
        cache = remember(t, "things", place.name)
        cache.at, cache.status, cache.properties = None, "open", ["container", "fixed", "holding"]
        cache.facts = [each for each in cache.facts if each.relation != "holds"]
        proof = world.add(making.entity("thing", t.word("story.cases.proof"), t.lang))
        proof.at, proof.properties = cache.id, ["portable", "readable"]
        said = t.word("story.cases.proof_shows", culprit=case.culprit)
        proof.facts = [Fact(relation=relation, text=said) for relation in ("looks", "reads")]
