"""What the generators answer."""

from oracle.engine.results import OPTIONAL, Fields, Results, Said, Told


class Suggestion(Told):
    """`about` lists the motifs that it comes from, and is empty when it owes nothing to the request."""

    about: list[str] = OPTIONAL


class Suggested(Fields):
    """`meaning` has pairs of words to interpret, when the library has nothing for the request."""

    options: list[Suggestion]
    meaning: list[str] = OPTIONAL


class Meanings(Fields):
    options: list[Said]


class Invention(Told):
    """Its secrets are listed only when it is drawn with no campaign."""

    name: str
    role: str = OPTIONAL
    want: str = OPTIONAL
    flaw: str = OPTIONAL
    secret: str = OPTIONAL
    plan: list[str] = OPTIONAL
    goal: str = OPTIONAL
    villain: str = OPTIONAL
    henchmen: str = OPTIONAL
    lair: str = OPTIONAL
    lead: str = OPTIONAL
    revelation: str = OPTIONAL
    showdown: str = OPTIONAL


class Invented(Fields):
    options: list[Invention]


RESULTS: Results = {
    "complication": Suggested,
    "obstacle": Suggested,
    "clue": Suggested,
    "meaning": Meanings,
    "invent": Invented,
}
