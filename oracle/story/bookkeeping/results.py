"""What plain rolls, notes, sheets and settings answer."""

from pydantic import Field, JsonValue

from oracle.engine.results import Fields, Nothing, Results, WithGameRules
from oracle.engine.state import Style


class Rolled(Fields):
    expression: str
    label: str | None
    total: int
    faces: list[int]


class Distribution(Fields):
    expression: str
    distribution: dict[str, str] = Field(description="The chance of each total, as a fraction such as 1/36")
    tail: str = Field(description="The chance left over, past the explosions that were followed")
    mean: str


class Styled(Fields):
    style: Style


class HouseRule(Fields):
    figure: str
    value: JsonValue


class ImportedSheet(WithGameRules):
    pass


class ExportedSheet(Fields):
    document: str


class Renamed(Fields):
    name: str
    former_name: str


class Carried(Fields):
    name: str
    items: list[str]


class Inventory(Fields):
    inventory: list[Carried]


RESULTS: Results = {
    "roll": Rolled,
    "odds": Distribution,
    "rename": Renamed,
    "inventory": Inventory,
    "note": Nothing,
    "style": Styled,
    "house": HouseRule,
    "sheet import": ImportedSheet,
    "sheet export": ExportedSheet,
}
