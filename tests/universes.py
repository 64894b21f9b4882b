"""The bundled universes, for tests."""

from oracle import bundled
from oracle.content import universe

# As released, and in the order of the first run's numbered list.
UNIVERSES = (
    "heroic-fantasy", "low-fantasy", "action", "noir", "horror", "monster-hunters", "cyberpunk",
    "space-opera", "grimdark", "post-apocalypse", "western", "jrpg", "superheroes", "kids",
)  # fmt: skip
GENERIC = "generic"

world = universe.load


def table(name, lang, file):
    """A file as it is written, without going through the pack reader."""
    return bundled.load(f"universes/{name}/{lang}/{file}")
