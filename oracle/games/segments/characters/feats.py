"""Giving and taking away feats."""

from typing import Annotated

from oracle.engine.command import Action, Arg, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import sums
from oracle.games.segments.combat.window import window
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import (
    Character,
    Feat,
    SegmentsTurn,
)

FeatName = Annotated[Feat, Arg("The feat", "Le don", "don", values=spellings.FEAT, rest=True)]


class AddFeat(Action):
    usage = Usage("feat add", "don ajouter", "Give a feat", "Accorder un don")
    name: Whom
    feat: FeatName

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        _set_feats(t, who, list(dict.fromkeys([*who.feats, self.feat])))


class RemoveFeat(Action):
    usage = Usage("feat remove", "don retirer", "Take a feat away", "Retirer un don")
    name: Whom
    feat: FeatName

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        _set_feats(t, who, [each for each in who.feats if each != self.feat])


def _set_feats(t: SegmentsTurn, who: Character, feats: list[Feat]) -> None:
    who.feats = feats
    profile.check_feats(t.state.rules, who)
    first, last = window(t.state.rules, who)
    t.say(
        "segments.people.feats",
        name=who.name,
        feats=[sums.term(each) for each in feats] or "—",
        first=first,
        last=last,
    )
    t.fields.update(feats=feats, window=[first, last])
