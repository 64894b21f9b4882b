"""Creating campaigns."""

from __future__ import annotations

import re
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from oracle import folders, systems
from oracle.campaign import Campaign
from oracle.core.model import Name
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Mode
from oracle.result import Result
from oracle.story.universe import Universe
from oracle.systems import SystemName
from oracle.tools import Tool

if TYPE_CHECKING:
    from oracle.director import Session

SUFFIX = ".oracle"


class New(Tool):
    usage = Usage("new", "nouvelle", "Create an empty campaign", "Créer une campagne vide", local=True)
    name: Annotated[Name | None, Arg("Its title", "Son titre", "nom", rest=True)] = None
    system: Annotated[SystemName, Flag("The game", "Le jeu", "système")] = "pool"
    variant: Annotated[Literal["blockbuster", "raw"] | None, Flag("For pool", "Pour pool", "variante")] = None
    mode: Annotated[
        Mode, Flag("Who is the GM: the engine, or you", "Qui mène : le moteur, ou vous", values={"mj": "gm"})
    ] = "solo"
    universe: Annotated[Universe | None, Flag("Where its tables come from", "D'où viennent ses tables", "univers")] = (
        None
    )
    lang: Annotated[Lang | None, Flag("Its language", "Sa langue", "langue")] = None
    seed: Annotated[Name | None, Flag("The same seed gives the same dice", "Même graine, mêmes dés", "graine")] = None

    def use(self, session: Session) -> Result:
        path = session.path or free_path(self.name or self.universe or systems.load(self.system).default_universe)
        options: dict[str, Any] = self.model_dump() | {"lang": self.lang or session.lang}
        session.adopt(campaign := Campaign.create(path, **options))
        setup = campaign.view()["campaign"]
        result = session.reply(campaign=setup, file=str(path))
        result.turn = 0
        return result.show("tools.campaigns.created", name=setup["name"], file=str(path))


def free_path(name: str) -> Path:
    """A file in the user's folder that no campaign has yet."""
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name))[:60].strip("-") or "campaign"
    paths = (folders.campaigns_dir() / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())
