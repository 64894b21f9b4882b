"""Whole fights, the tactics, sheets, the example, and a random player."""

import random
import tomllib
from typing import get_args

import pytest

from oracle import Refusal, bundled
from oracle.core.lines import line
from oracle.engine.command import Action, Usage
from oracle.engine.params import slots
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.games.segments.combat import turn_order
from oracle.games.segments.figures import Size
from oracle.games.segments.health.status import able, conscious
from oracle.games.segments.map.ground import STOOD_ON, Ground
from oracle.games.segments.map.loading import shipped_maps
from tests.support import EXAMPLES, oracle
from tests.universes import UNIVERSES, world

HEROES, FOES = list(bundled.load("segments/heroes")), list(bundled.load("segments/foes"))


def quietly(game, typed):
    return play(game.game, game.state, game.game.grammar.parse(typed), Context("gm", quiet=True))


def require_sound(state):
    """What no sequence of legal moves can break."""
    for fighter in state.fight.fighters if state.fight else ():
        assert fighter.first <= fighter.at
        assert fighter.reactions >= 0
    for who in state.characters:
        assert who.health <= who.max_health
        if who.square:
            assert Ground(state).grid.cost(who.square, Ground(state).side(who), STOOD_ON)


def require_legal(state, before):
    """Checked apart from the rules: order, windows, speed and room."""
    require_sound(state)
    if state.fight is None or state.pending:
        return
    waiting = [each for each in state.fight.fighters if each.left and not each.gone and not each.free]
    waiting = [each for each in waiting if able(state.find(each.name))]
    now = turn_order.active(state)
    assert now.free or now.at <= min((each.at for each in waiting), default=now.at)
    assert all(each.at <= each.last + 1 for each in state.fight.fighters)
    covered = []
    for who in state.characters:
        if who.square and conscious(who):
            side, (x, y) = Ground(state).side(who), who.square
            covered += [(x + dx, y + dy) for dx in range(side) for dy in range(side)]
            squares = max(abs(a - b) for a, b in zip(who.square, before[who.name], strict=True))
            assert squares * 1.5 <= 5 * (who.speed or 9)
    assert len(covered) == len(set(covered))


@pytest.mark.parametrize("batch", range(8))
def test_200_fights_of_the_engine_against_itself_end_with_no_illegal_move(arena, batch):
    endings = []
    for seed in range(batch * 25, batch * 25 + 25):
        rng, game = random.Random(seed), arena(seed=str(seed))
        site = rng.choice([*shipped_maps(), None])
        foes = [foe for foe in FOES if foe != "colossus" or site in ("plain", None)]
        for number in range(rng.randint(1, 4)):
            quietly(game, f"pc add H{number} --like {rng.choice(HEROES)}")
        for number, foe in enumerate(rng.sample(foes, rng.randint(1, 4))):
            quietly(game, f"npc add F{number} --like {foe}")
        surprise, ties = rng.choice([None, None, "pc", "npc"]), rng.choice(["d20", "simultaneous"])
        turn = quietly(game, line("conflict start", map=site, surprise=surprise, ties=ties))
        for _ in range(1500):
            if game.state.fight is None:
                break
            before = {who.name: who.square for who in game.state.characters}
            turn = quietly(game, game.next[0])  # a Refusal here is an illegal move
            require_legal(game.state, before)
        endings.append(turn.fields["conflict"]["status"])
    assert set(endings) == {"won", "lost"}


def opening(arena, rows, foe):
    game = arena("pc add A --health 99 --stat RAP=1 --item mace", f"npc add B {foe}")
    game.lay(*rows)
    return game, game("conflict start") and game.next[0]


@pytest.mark.parametrize(
    ("rows", "foe", "wanted"),
    [
        (["@!"], "--item mace", "attack B A --use mace"),
        (["@.!"], "--item mace", "step B B1"),
        (["@...!"], "--item mace", "attack B A --use mace --from B1"),
        (["@.......!"], "--item mace", "move B B1"),
        (["@.......!"], "--item shortbow", "attack B A --use shortbow"),
        (["@!."], "--item shortbow", "step B C1"),
        (["@!."], "--item shortbow --item dagger", "attack B A --use dagger"),
        (
            ["@!"],
            "--item dagger --item short-sword --attack-bonus 6",
            'attack B A --use "short sword" --off-hand dagger',
        ),
        (["@#!"], "--item mace", "pass B"),
    ],
)
def test_the_tactics(arena, rows, foe, wanted):
    assert opening(arena, rows, foe)[1] == wanted


@pytest.mark.parametrize(("foe", "first"), [("", "flee"), ("--fearless", "attack")])
def test_the_beaten_flee(arena, foe, first):
    game, _ = opening(arena, ["#####", "#@!..", "#####"], f"--health 20 --item mace {foe}")
    game("hurt B 15")
    assert game.next[0].split()[0] == first


@pytest.mark.parametrize("mode", ["solo", "gm"])
def test_a_fight_that_nobody_can_win_still_ends(arena, mode):
    game = arena("pc add A", "npc add B", mode=mode)
    game.lay("@#!")
    game("conflict start")
    for _ in range(30):
        if game.state.fight:
            game(game.next[0])
    assert game.state.fight is None and not game.state.story.verdict.won


def test_in_solo_the_engine_plays_the_foes_and_only_notable_moments_are_told(duel):
    game = duel(mode="solo")
    assert len(game("conflict start").brief.beats) == 1
    turn = game("attack A B --dice 12,3")
    assert (turn.fields["total"], turn.fields["damage"], turn.brief.beats) == (12, 3, [])
    assert (game.active, game.row("B")["at"]) == ("A", 4)
    assert "critical" in game("pass", "attack A B --dice 20,19,3").brief.beats[0].guide


class Showdown(Action):
    usage = Usage("showdown", "duel", "", "")

    def run(self, t):
        tables = world(t.state.setup.universe, t.lang)
        boss = next(each for each in tables.adversaries if each.rank == "boss")
        t.system.add_hero(t, tables.hero)
        t.system.add_adversary(t, boss)
        t.system.start_fight(t, boss.name)


def test_a_lone_hero_has_a_fair_chance_against_a_boss(arena):
    wins = 0
    for seed in range(6 * len(UNIVERSES)):
        game = arena(mode="solo", seed=str(seed), universe=UNIVERSES[seed // 6], lang=("en", "fr")[seed % 2])
        play(game.game, game.state, Showdown(), Context(quiet=True))
        while game.state.fight:
            quietly(game, game.next[0])
        wins += game.state.story.verdict.won
        assert game.state.setup.universe != "kids" or all(who.health == who.max_health for who in game.state.characters)
    assert 0.55 < wins / (6 * len(UNIVERSES)) < 0.9


def test_what_the_story_does_to_the_game(arena):
    game = arena("pc add A --level 2 --health 30", "hurt A 35", "condition add A fatigued", universe="noir")
    t = quietly(game, "npc add B")
    boss = next(each for each in world("noir", "en").adversaries if each.rank == "boss")
    assert not game.game.standing(game.state, "A")
    game.game.respite(t)
    game.game.grant_edge(t, boss.name, "the ledger")  # before the foe has a sheet
    game.game.add_adversary(t, boss)
    game.game.grant_edge(t, boss.name, "the witness")
    assert (game.show("A")["health"], game.show("A")["conditions"]) == (30, [])
    assert game.show(boss.name)["ac"] == 16 - 2 - 2


def test_the_four_against_four_example_plays_to_its_end():
    done = oracle("--offline", "play", EXAMPLES / "segments-skirmish.txt")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Victory, in round" in done.stdout


@pytest.mark.parametrize("key", HEROES + FOES)
def test_a_sheet_comes_back_as_it_left(table, tmp_path, key):
    first = table(f"npc add Élan --like {key} --secret shy", system="segments", mode="gm", lang="fr")
    first("hurt Élan 3", "effect add Élan aura --mod ac=1 --rounds 2", "condition add Élan fatigued", "wield Élan fist")
    (tmp_path / "sheet.toml").write_text(first("sheet export Élan")["document"], encoding="utf-8")
    second = table(f'sheet import "{tmp_path / "sheet.toml"}"', system="segments", mode="gm", lang="fr")
    assert second.state.characters == first.state.characters


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("level = 0", "field level"),
        ("stats = { FOO = 3 }", "field stats.FOO"),
        ('items = [{ name = "x", damage = "1d" }]', "field items.1.damage"),
        ('items = ["longswor"]', "longsword"),
        ("items = 3", "field items"),
        ('feats = ["combat-mastery"]', "level 18"),
        ("square = [1, 1]", "field square"),
    ],
)
def test_a_bad_sheet_is_refused(table, tmp_path, text, said):
    (tmp_path / "bad.toml").write_text(f'name = "A"\n{text}', encoding="utf-8")
    assert said in table(system="segments").refused(f'sheet import "{tmp_path / "bad.toml"}"').message()


def test_a_sheet_spells_its_choices_as_a_line_does(arena):
    game = arena()
    sheet = {"name": "Z", "side": "PNJ", "size": "Large", "feats": ["Combattant rapide"], "stats": {"dex": 14}}
    game.game.import_sheet(game("rest"), sheet | {"items": [{"name": "pic", "damage": "1d4", "grip": "Légère"}]})
    shown = game.show("Z")
    assert (shown["reach"], shown["window"], shown["stats"]["AGI"]) == (3, [-1, 5], 14)
    assert (shown["items"][0]["grip"], game.state.find("Z").side) == ("light", "npc")


def test_a_secret_stays_with_the_gm(table):
    game = table("pc add A", "npc add B --secret werewolf", system="segments")
    for typed in ("show", "show B", "sheet export B"):
        assert "werewolf" not in str(game(typed).json())
    assert "werewolf" in str(game("peek").json())


def test_the_manual_lists_every_house_figure_and_its_sheet_loads(arena):
    manual = (EXAMPLES.parent / "docs/segments.md").read_text(encoding="utf-8")
    house = [name for name, figure in bundled.load("segments").items() if figure["origin"] == "house"]
    assert [name for name in house if f"`{name}`" not in manual] == []
    sheet = (EXAMPLES.parent / "docs/authors/sheets.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    game = arena()
    play(game.game, game.state, game.game.grammar.parse("sheet import x"), Context("gm", read=lambda path: sheet))
    assert game.state.characters[0].name == tomllib.loads(sheet)["name"]


def random_line(rng, game, commands):
    """Any command of the game, with arguments that are often sensible."""
    command, state = rng.choice(commands), game.state
    now = turn_order.active(state) if state.fight else None
    people = [who.name for who in state.characters] or ["Nobody"]
    actor = state.find(now.name if now and rng.random() < 0.8 else rng.choice(people)) if state.characters else None
    x, y = actor.square if actor and actor.square else (3, 3)

    def value(slot):
        if slot.shape == "dict":
            return f"{rng.choice(slot.choices or people)}={rng.choice(['2', '14', '-3', 'C4', 'AGI'])}"
        if slot.choices:
            return rng.choice(slot.choices)
        if slot.field == command.usage.acts and actor:
            return actor.name
        if slot.param.names in ("anyone", "pc", "npc"):
            return rng.choice(people)
        if slot.param.names == "item":
            return rng.choice(["fist", *(item.name for item in (actor.items if actor else ()))])
        if slot.field in ("square", "squares", "from_", "at"):
            return f"{chr(65 + max(0, x + rng.randint(-2, 2)))}{y + rng.randint(-1, 3)}"
        pools = {
            "map": shipped_maps(),
            "like": HEROES + FOES,
            "item": ["dagger", "banded"],
            "name": ["Zed", "Yan", "mace"],
        }
        return rng.choice(pools.get(slot.field, ["1", "1", "2", "3", "6", "20", "0", "1d6"]))

    words = [command.usage.name]
    for slot in slots(command):
        if slot.required or rng.random() < (0.7 if slot.positional else 0.08):
            words += [] if slot.positional else [slot.flag]
            words += [] if slot.shape == "switch" else [f'"{value(slot)}"']
    return " ".join(words)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_player_meets_only_results_and_refusals(arena, seed):
    rng = random.Random(seed)
    game = arena(seed=str(seed), mode=("gm", "solo")[seed % 2], lang=("en", "fr")[seed // 2 % 2])
    commands = [each for each in game.game.grammar.commands() if ".segments." in each.__module__]
    for number in range(3):
        game(f"pc add H{number} --like {rng.choice(HEROES)}")
        game(f"npc add F{number} --like {rng.choice(FOES[:-1])} --size {rng.choice(get_args(Size)[:4])}")
    played = 0
    for _ in range(250):
        typed = random_line(rng, game, commands)
        if game.state.pending or (game.state.fight and rng.random() < 0.2):
            game(game.game.grammar.translate(rng.choice(game.next[:3]), game.state.setup.lang))
            continue
        if not game.state.fight and rng.random() < 0.2:
            typed = line(
                "conflict start", map=rng.choice([None, *shipped_maps()]), surprise=rng.choice([None, "pc", "npc"])
            )
        try:
            game(typed)
            played += 1
        except Refusal as refusal:
            assert refusal.message("en") != refusal.message("fr")
        require_sound(game.state)
        if rng.random() < 0.1 and not game.state.pending:
            shown = game.show().get("map", {"moves": [], "attacks": []})
            for offer in rng.sample(shown["moves"], min(1, len(shown["moves"]))) + shown["attacks"][:1]:
                copy = game.game.load(game.state.model_dump(mode="json"))
                play(game.game, copy, game.game.grammar.parse(offer["line"]), Context("gm"))
    assert played > 50
