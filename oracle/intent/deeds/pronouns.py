"""What "it", "her" and "them" stand for."""

from collections.abc import Collection, Sequence

from oracle.games.contract import StoryTurn
from oracle.story.living import present
from oracle.world.entities import Entity

_PRONOUNS: dict[str, tuple[str, bool | None]] = {  # the genders that each can stand for, and whether it is plural
    "it": ("n", False), "this": ("n", False), "one": ("n", None), "him": ("m", False), "he": ("m", False),
    "his": ("m", False), "her": ("f", False), "she": ("f", False), "them": ("mfn", True), "they": ("mfn", True),
    "their": ("mfn", True), "its": ("n", False),
    "le": ("m", False), "il": ("m", False), "la": ("f", False), "elle": ("f", False), "l": ("mf", False),
    "lui": ("mf", False), "son": ("mf", False), "sa": ("mf", False), "ses": ("mf", False), "les": ("mf", True),
    "leur": ("mf", True), "leurs": ("mf", True), "eux": ("m", True), "ils": ("m", True), "elles": ("f", True),
    "ca": ("mf", None), "cela": ("mf", None), "en": ("mf", None),
}  # fmt: skip
_OF_PEOPLE = frozenset("him he his her she their lui leur leurs eux son sa ses".split())  # noqa: SIM905
_POSSESSIVES = ("son", "sa", "ses", "leurs")
_OF_THINGS = frozenset("it its this one ca cela en".split())  # noqa: SIM905


def stands_for(t: StoryTurn, word: str, aim: str, apart: Collection[str], just_named: Sequence[str]) -> Entity | None:
    """The last one named that it can stand for, and else whoever is here."""
    world = t.state.world
    named = [each for each in map(world.get, world.named) if each and not each.gone]
    if word in ("there", "y"):
        return next((each for each in named if each.kind == "place"), None)
    if word not in _PRONOUNS:
        return None
    genders, plural = _PRONOUNS[word]
    pool = [each for each in _candidates(t, word, aim, named) if each.id not in apart]
    fitting = [each for each in pool if each.gender in genders and plural in (None, each.plural)]
    # The player may have called it by a noun of another gender or number: « le chef des cavaliers ».
    recent = [each for id_ in just_named for each in pool if each.id == id_ and aim in ("any", each.kind)]
    if recent and not any(each in fitting for each in recent) and (recent[0].kind != "person" or recent[0].plural):
        return recent[0]
    if word == "it":
        fitting += [each for each in present.people(t) if "animal" in present.tags(t, each)]
    # The gender of a stranger was only a guess, which the player's pronoun corrects.
    strangers = [each for each in pool if each.kind == "person" and present.is_near(t, each) and not each.side]
    if not fitting and len(strangers) == 1 and len(genders) == 1 and not strangers[0].plural:
        strangers[0].gender = "f" if genders == "f" else "m"
        return strangers[0]
    one_of_them = [each for each in pool if each.side == "foes" and present.is_near(t, each) and word not in _OF_THINGS]
    if (
        (aim == "person" or word in _OF_PEOPLE)
        and one_of_them
        and not any(each in present.company(t) for each in fitting)
    ):
        return one_of_them[0]
    return next(iter(fitting or [each for each in pool if plural and present.is_foe(each)]), None)


def _candidates(t: StoryTurn, word: str, aim: str, named: list[Entity]) -> list[Entity]:
    """The kind that the verb aims at comes first, and then what is near."""
    kinds = {"person"} if word in _OF_PEOPLE else {"thing", "place"} | ({"person"} if word not in _OF_THINGS else set())
    afar = named[: 0 if word in _POSSESSIVES else 1]  # someone who is not here must have been the last one named
    pool = [each for each in [*named, *present.people(t)] if each.kind in kinds and each.side != "hero"]
    pool = [
        each
        for each in pool
        if each.kind != "person" or present.is_near(t, each) or (each in afar and each.side != "foes")
    ]
    for each in pool:
        present.noun(t, each)  # settles its gender

    def remoteness(one: Entity) -> tuple[bool, bool]:
        return aim not in ("any", one.kind), not (present.is_near(t, one) or one in named[:1])

    return sorted(pool, key=remoteness)
