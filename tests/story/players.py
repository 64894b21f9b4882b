"""Players for the story's tests. They know what the table knows, and the published tables."""

from typing import get_args

from oracle import games
from oracle.engine.run import play
from oracle.engine.turn import Context
from tests.universes import GENERIC, table

GAMES = get_args(games.SystemName)


def quickly(box, typed):
    """Without the sandbox's reloading, for tests that play thousands of moves."""
    return play(box.game, box.state, box.game.grammar.parse(typed), Context(box.audience))


def seen(turn):
    """All that a turn gives the table: its lines, its narration, what a model is told, and its JSON."""
    lines = [event.text for event in turn.events if event.audience == "table"]
    return "\n".join([*lines, turn.brief.model_dump_json(), str(turn.fields)])


def deduce(text, universe, lang):
    """The suspects whose files, as printed in `text`, agree with every clue printed there."""
    own = [axis for frame in table(universe, lang, "mysteries")["frames"] for axis in frame["axes"]]
    files = [line[2:] for line in text.splitlines() if line.startswith("• ") and " · " in line]
    left = {file.split(",")[0].split(":")[0].strip(): file.split(": ", 1)[1].split(" · ") for file in files}
    for axis in own + table(GENERIC, lang, "mysteries")["axes"]:
        for side, trait in enumerate(axis["traits"]):
            clues = [axis[kind]["found"][side] for kind in ("place", "witness", "document")] + [axis["visions"][side]]
            if any(clue in text for clue in clues):
                left = {name: habits for name, habits in left.items() if trait in habits}
    return list(left)


def play_out(box, pick, endings=1, reload=False):
    """Take suggested moves until so many adventures have ended. Gives every turn."""
    turns = []
    while sum("ending" in turn.fields for turn in turns) < endings:
        assert len(turns) < 400 * endings, f"no ending in sight: {box.next}"
        move = pick(box.next)
        turns.append(box(move) if reload else quickly(box, move))
    return turns


def first(moves):
    return moves[0]
