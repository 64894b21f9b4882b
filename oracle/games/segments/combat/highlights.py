"""Only a fight's highlights are narrated, such as a critical hit or someone falling, and not every action."""

from oracle.games.segments.characters.bands import in_prose
from oracle.games.segments.state import Character, SegmentsTurn

MOST_HIGHLIGHTS = 3


def highlight(t: SegmentsTurn, moment: str, who: Character, other: Character | None = None) -> None:
    """Have something that `who` does or suffers narrated. The built-in text calls a PC "you", by name if need be."""
    if t.context.quiet or (len(t.brief.beats) >= MOST_HIGHLIGHTS and (who.side, moment) != ("pc", "falls")):
        return
    pc, foe = (who, other) if who.side == "pc" else (other, who)
    if other and who.side == other.side:
        return
    alone = sum(each.side == "pc" for each in t.state.characters) == 1
    name = pc.name if pc else ""
    you = t.word("segments.terms.you" if alone else "segments.terms.you_named", name=name)
    t.tell(f"segments.moments.{who.side}_{moment}", you=you, pc=name, foe=in_prose(foe, t.lang) if foe else "")
