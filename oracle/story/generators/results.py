"""What the generators answer."""

from oracle.engine.results import OPTIONAL, Fields, Results, Told


class Suggested(Fields):
    options: list[Told]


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
    "invent": Invented,
}
