from oracle import games
from oracle.commands import SESSION_COMMANDS
from oracle.engine.grammar import Grammar
from oracle.frontends.web.forms import form


def test_forms_are_grouped_into_the_story_the_game_and_the_rest():
    pool = games.load("pool")
    commands = Grammar({**pool.features, **SESSION_COMMANDS}, pool.roll_options).commands()
    groups = {each.usage.name: form(each, "en")["group"] for each in commands}
    assert [groups[name] for name in ("scene", "attack", "log")] == ["story", "game", "tools"]
