"""What the effect `learn ROLE WHAT` can name."""

from collections.abc import Callable

from oracle.games.contract import StoryTurn, game
from oracle.story.living import briefed, learning, looking, present, searching, telling
from oracle.world.entities import Entity

WAYS: dict[str, Callable[[StoryTurn, Entity], object]] = {
    each.__name__: each
    for each in (
        *(looking.around, looking.arrival, looking.who_is_here, looking.belongings, looking.outside, looking.glimpse),
        *(looking.looks, looking.first_look, looking.in_passing, looking.mood, looking.sounds, looking.smells),
        *(looking.answer_to_noise, looking.answer_to_knock),
        *(searching.reads, searching.a_name, searching.holds, searching.findings, searching.beyond, searching.spotted),
        *(
            learning.clue,
            learning.habits,
            learning.want,
            learning.secret,
            learning.lore,
            learning.advice,
            learning.rumour,
        ),
        *(learning.overheard, learning.recall, learning.whereabouts, learning.idea),
    )
}


def learn(t: StoryTurn, what: str, one: Entity, *, more_follows: bool = False) -> None:
    """A way that has nothing to show gives back a line that says so, which the rest of the turn may make needless."""
    unwritten = one.kind == "thing" and not (briefed.entry_of(t, one) or one.fact("looks"))
    if what == "looks" and more_follows and unwritten and t.state.story.quest:
        return  # a stock detail would only distract from what they are about to ask
    shrug = WAYS[what](t, one)
    if isinstance(shrug, str) and shrug and not more_follows:
        telling.tell(t, shrug)
        if what in ("looks", "holds") and not (
            present.is_the_heros(t, one) or t.state.story.open_case or game(t).busy(t.state)
        ):
            learning.notice_something(t, "instead")
