"""What the commands that reach files, the journal or the model answer."""

from typing import Literal

from pydantic import JsonValue

from oracle.core.tracks import Source
from oracle.engine.results import OPTIONAL, AnyTurn, Fields, Proposal, Results
from oracle.story.results import CampaignView


class Written(Fields):
    file: str


class Opened(Written):
    campaign: CampaignView


class Created(Opened):
    turn: int


class CampaignFile(Written):
    """A file that cannot be read has no turn."""

    name: str
    system: str | None
    turn: int | None
    current: bool


class CampaignFiles(Fields):
    campaigns: list[CampaignFile]


class CommandName(Fields):
    name: str
    alias: str


class RuleFigure(Fields):
    name: str
    value: JsonValue
    origin: str


class RuleExplained(Fields):
    """The list of `topics`, or one `topic` explained."""

    topics: list[str] = OPTIONAL
    topic: str = OPTIONAL
    text: str = OPTIONAL
    figures: list[RuleFigure] = OPTIONAL
    see_also: list[str] = OPTIONAL


class Helped(RuleExplained):
    """The `commands` that match. For a word that names a rule, the rule as well."""

    commands: list[CommandName] = OPTIONAL


class JournalEntry(Fields):
    turn: int
    text: str


class JournalEntries(Fields):
    entries: list[JournalEntry]


class DieTally(Fields):
    sides: int
    count: int
    expected: float
    entered: bool
    mean: float
    rank: float
    faces: dict[str, int]


class Luck(Fields):
    dice: list[DieTally]


class Exported(Fields):
    """The `document` itself, or the `file` that it was written to."""

    format: Literal["md", "html", "lonelog", "json"]
    document: str = OPTIONAL
    file: str = OPTIONAL


class Verified(Fields):
    ok: bool
    turns: int
    file: str = OPTIONAL


class TableNames(Fields):
    tables: list[str]
    used: dict[str, str] = OPTIONAL
    warnings: list[str]


class TableRow(Fields):
    min: int
    max: int
    text: str


class TableShown(Fields):
    name: str
    dice: str
    rows: list[TableRow]
    source: str
    licence: str


class TableRolled(Fields):
    table: str
    total: int
    text: str


class TableRemoved(Fields):
    removed: str


class TableStopped(Fields):
    table: str
    deck: str


class TableUsed(TableStopped):
    replace: bool


class NarratorSettings(Fields):
    """`key` says whether there is an API key, and never what it is."""

    provider: str
    model: str
    base_url: str
    timeout: float
    temperature: float | None
    max_tokens: int | None
    prompt_budget: int
    key: bool


class NarratorStatus(Fields):
    narrator: NarratorSettings | None


class Models(Fields):
    models: list[str]


class NarratorSetUp(NarratorStatus, Models):
    tested: bool


class Template(Fields):
    name: str
    own: bool


class Templates(Fields):
    """The list of `templates`, or the `file` that one was copied to."""

    templates: list[Template] = OPTIONAL
    folder: str = OPTIONAL
    file: str = OPTIONAL


class Tokens(Fields):
    prompt_tokens: int
    completion_tokens: int


class BenchScene(Tokens):
    name: str
    task: Literal["narration", "invention"]
    source: Source
    text: str
    faults: list[str]
    failure: str | None
    first_word: float | None
    seconds: float
    requests: int


class BenchSummary(Tokens):
    narrations: int
    clean: int
    repaired: int
    fallbacks: int
    faults: dict[str, int]
    inventions: int
    invented: int
    first_word: float | None
    requests: int


class Benched(Fields):
    model: str
    lang: str
    scenes: list[BenchScene]
    summary: BenchSummary


class Retold(Fields):
    turn: int


class CountedTokens(Tokens):
    cached_tokens: int
    estimated: bool


class PromptMessage(Fields):
    role: str
    content: str


class PromptSent(CountedTokens):
    turn: int
    task: str
    secret: bool
    model: str
    messages: list[PromptMessage]


class Prompts(Fields):
    prompts: list[PromptSent]


class Spending(CountedTokens):
    requests: int


class TurnSpending(Spending):
    turn: int | None


class Spent(Fields):
    turns: list[TurnSpending]
    total: Spending


class Proposed(AnyTurn):
    """Without --yes. `proposal` is null when the words were not understood."""

    proposal: Proposal | None


class Spread(Fields):
    mean: float
    low: int
    high: int


class SimulatedPc(Fields):
    name: str
    damage: Spread
    down: float


class Simulated(Fields):
    kind: str
    runs: int
    win: float
    interval: tuple[float, float]
    undecided: float
    length: Spread
    pcs: list[SimulatedPc]


class Serving(Fields):
    url: str
    campaign: str | None
    gm_token: str
    table_token: str


RESULTS: Results = {
    "new": Created,
    "campaign list": CampaignFiles,
    "campaign open": Opened,
    "campaign rename": Opened,
    "campaign fork": Opened,
    "help": Helped,
    "rules": RuleExplained,
    "log": JournalEntries,
    "search": JournalEntries,
    "luck": Luck,
    "export": Exported,
    "import": Created,
    "backup": Written,
    "verify": Verified,
    "table import": TableNames,
    "table list": TableNames,
    "table show": TableShown,
    "table roll": TableRolled,
    "table remove": TableRemoved,
    "table use": TableUsed,
    "table stop": TableStopped,
    "narrator setup": NarratorSetUp,
    "narrator status": NarratorStatus,
    "narrator off": NarratorStatus,
    "narrator models": Models,
    "narrator templates": Templates,
    "narrator bench": Benched,
    "retell": Retold,
    "edit": Retold,
    "prompt": Prompts,
    "usage": Spent,
    "do": Proposed,
    "simulate": Simulated,
    "serve": Serving,
}
