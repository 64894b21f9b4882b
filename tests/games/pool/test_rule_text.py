"""Sentences of the rule texts that are easy to get wrong, each with the figures that the text gives."""

import pytest

from oracle import Refusal
from oracle.api.rights import Player, check_move
from oracle.engine.run import play
from oracle.engine.turn import Context

BOSS = ("item add Ada gaze --bonus 1", "npc add Queen --rank boss --threat 2")
WOLF = ("item add Ada Wolf --kind companion", "npc add Z --health 20", "conflict start Z Thug", "item use Ada Wolf")
TOTEM = (
    "item add Ada totem --die d6",
    "item add Ada bear --kind form --focus totem --bonus 1 --helps FOR --helps CON",
    "item add Ada hawk --kind form --focus totem --bonus 1 --helps PER",
)
SHIP = ("item add Ada ship --kind vehicle --die d4", "item add Ada gun --damage 3 --die d6 --mounted ship")
SIEGE = "calamity add Siege --battle --objective bridge --objective banner --objective beacon"


def active(game, pc="Ada"):
    return [item["name"] for item in game[pc]["items"] if item["active"]]


def for_rival(line, flags):
    return flags.replace("--rival", "--target") if line.startswith("charm") else flags


def reached(game):
    return [goal["text"] for goal in game["Siege"]["objectives"] if goal["done"]]


def copied(pool, game, name, *before):
    """A new game with this character's exported sheet in it, under the name Copy."""
    other = pool(*before)
    turn = other("keep")
    other.game.import_sheet(turn, game.game.export_sheet(game.state, name, "gm") | {"name": "Copy"})
    other.state = turn.state
    return other


@pytest.mark.parametrize(
    ("trait", "flag", "code"),
    [
        ("--threat 3 --when charm", "", "boss_unmoved"),
        ("--threat 2 --when charm", "", "boss_unmoved"),
        ("--threat 3", "--flaw Trait", "boss_unmoved"),
        ("--threat 1 --when charm --hidden", "", "boss_unmoved"),
        ("--threat 1 --when flee", "--flaw Trait", "flaw_elsewhere"),
        ("--threat 1 --when FOR", "--flaw Trait", "flaw_elsewhere"),
    ],
)
def test_a_boss_is_charmed_only_through_a_flaw_that_bears_on_it(pool, trait, flag, code):
    assert pool(*BOSS, f"npc trait Queen Trait {trait}").refused(f"charm Ada Queen --use gaze {flag}") == code


def test_a_proud_boss_has_threat_1_against_a_charm_even_beside_another_flaw(pool):
    game = pool(*BOSS, "npc trait Queen Lever --when always", "npc trait Queen Proud --when charm")
    assert game.fields("charm Ada Queen --use gaze --dice 5,1,1")["outcome"] == "success"


def test_a_flaw_counts_only_for_the_approach_that_it_names(pool):
    game = pool("npc trait Thug Heavy --when flee")
    assert game.refused("attack Ada Thug --flaw Heavy") == "flaw_elsewhere"
    assert game.fields("flee Ada Thug --flaw Heavy --dice 5,1,1")["difficulty"] == 1


def test_a_giants_strength_is_no_way_past_its_protection(pool):
    game = pool("npc add Titan --giant --threat 3", "npc trait Titan Hide --threat 3 --when attack")
    assert game.fields("attack Ada Titan --dice 5,5,5")["damage"] == 0


@pytest.mark.parametrize("flags", ["--use Wolf", "--with Wolf", "--use Wolf --with Wolf"])
def test_a_companion_gives_one_die(pool, flags):
    assert pool(*WOLF).fields(f"attack Ada Z --stat FOR {flags}")["pool"] == 2 + 1


def test_a_summon_gives_one_die(pool):
    game = pool("item add Ada djinn --kind summon --bonus 1")
    assert game.fields("attack Ada Thug --stat FOR --use djinn --with djinn")["pool"] == 2 + 1


@pytest.mark.parametrize("flag", ["--use", "--with"])
def test_a_companion_gives_no_die_while_it_holds_a_foe(pool, flag):
    assert pool(*WOLF, "hold Wolf Thug").refused(f"attack Ada Z {flag} Wolf") == "ally_busy"


@pytest.mark.parametrize("fall", ["hurt Wolf 9", "set Wolf health 0"])
def test_a_fallen_companion_gives_nothing_until_the_next_scene(pool, fall):
    game = pool(*WOLF, fall)
    assert game.refused("attack Ada Z --use Wolf") == game.refused("item use Ada Wolf") == "ally_fallen"
    assert game.fields("conflict end", "scene", "check Ada FOR --use Wolf")["pool"] == 3


def test_an_ally_holds_two_raiders_at_once(pool):
    game = pool("npc add Al --rank ally", "npc add R1", "npc add R2", "conflict start R1 R2 Thug")
    game("hold Al R1", "hold Al R2")
    assert [npc.name for npc in game.state.npcs if npc.held_by == "Al"] == ["R1", "R2"]


@pytest.mark.parametrize("kind", ["effect", "gear"])
def test_a_price_is_paid_before_any_reroll(pool, kind):
    game = pool("set Ada stress 5", f"item add Ada Stim --kind {kind} --bonus 1 --price shock")
    game("check Ada FOR --use Stim --dice 1,1,1")
    assert (game["Ada"]["stress"], game.refused("reroll")) == (6, "no_reroll_eclat")


def test_a_price_can_make_a_reroll_possible(pool):
    game = pool("item add Ada Stim --kind effect --bonus 1 --price shock", "check Ada FOR --use Stim --dice 1,1,1")
    assert game["Ada"]["stress"] == 1
    assert (game.fields("reroll --dice 5,1,1")["outcome"], game["Ada"]["stress"]) == ("success", 0)


def test_a_price_is_paid_before_the_gm_chooses_a_breach(pool):
    game = pool("item add Ada Stim --kind effect --price shock", "attack Ada Thug --use Stim --dice 1,1,1", mode="gm")
    assert (game.state.pending.kind, game["Ada"]["stress"]) == ("breach", 1)


def test_a_price_in_raw_is_resisted_with_con_and_may_end_in_rupture(pool):
    game = pool("set Ada stress 5", "item add Ada Stim --kind effect --price shock", variant="raw")
    result = game.fields("check Ada FOR --use Stim --dice 1,1")  # one die for each roll: 2, less 1 for Stress
    assert (result["pool"], game["Ada"]["stress"], game.state.pending) == (1, 6, None)


@pytest.mark.parametrize("how", ["", "INT", "--stat PER"])
def test_a_beast_questions_no_witness_but_can_search_a_place(pool, how):
    game = pool("item add Ada Bear --kind form", "item use Ada Bear", "case start")
    assert game.refused(f"case search Ada witness {how}") == "forbidden_by"
    assert game.fields("case search Ada place --dice 5,5")["outcome"] == "success"


def test_a_failed_craft_loses_all_the_materials_named(pool):
    game = pool("item add Ada herbs --kind supply --die d12", "item add Ada root", "item add Ada rope")
    game("craft Ada potion --use herbs --use root --dice 1,1,12")
    assert [(item["name"], item["die"]) for item in game["Ada"]["items"]] == [("herbs", "empty"), ("rope", None)]


@pytest.mark.parametrize("line", ["oppose Ada CON Bo", "charm Ada Bo --use gaze"])
@pytest.mark.parametrize(
    ("flags", "dice"),
    [
        ("", 2),
        ("--rival-use charm", 3),
        ("--rival-with Cy", 3),
        ("--rival-penalty 1", 1),
        ("--rival-wound", 1),
        ("--rival-eclat --rival-bonus 9", 2 + 3 + 3),
    ],
)
def test_each_side_of_an_opposition_makes_a_whole_roll(pool, line, flags, dice):
    game = pool("pc add Cy", "item add Ada gaze", "item add Bo charm --bonus 1", "hurt Bo 2", "set Bo stress 6")
    result = game.fields(f"{line} {for_rival(line, flags)} --dice 1,1{',6' * dice}")
    assert (result["rival_successes"], result["winner"]) == (dice, "Bo")
    assert game["Bo"]["stress"] == (3 if "eclat" in flags else 6)


def test_a_rival_pays_for_their_item_and_nobody_is_on_both_sides(pool):
    game = pool("pc add Cy", "item add Bo rope --die d6 --price shock")
    game("oppose Ada CON Bo --rival-use rope --dice 5,5,1,1,2")
    assert (game.die("Bo", "rope"), game["Bo"]["stress"]) == ("d4", 1)
    for flags in ("--with Cy --rival-with Cy", "--rival-with Ada", "--with Bo"):
        assert game.refused(f"oppose Ada CON Bo {flags}") == "both_sides"


@pytest.mark.parametrize("line", ["oppose Ada CON Bo", "charm Ada Bo --use gaze"])
@pytest.mark.parametrize("flag", ["use rope", "with Cy", "penalty 1", "wound", "eclat"])
def test_a_player_cannot_choose_for_the_rival(pool, line, flag):
    game = pool("pc add Cy", "item add Ada gaze", "item add Bo rope --die d6", "hurt Bo 2", "set Bo stress 6")
    ada, parse = Player("character", "Ada"), game.game.grammar.parse
    check_move(ada, game.game, game.state, parse(line))
    with pytest.raises(Refusal) as caught:
        check_move(ada, game.game, game.state, parse(f"{line} {for_rival(line, f'--rival-{flag}')}"))
    assert caught.value.code == "forbidden"


def test_several_shapes_share_the_resource_of_their_focus(pool):
    game = pool(*TOTEM, "item use Ada bear --dice 2", "item use Ada hawk --dice 3")
    assert (active(game), game.die("Ada", "totem"), game.die("Ada", "bear")) == (["hawk"], "d4", "d4")
    assert game.fields("check Ada PER --dice 5,1,1,1")["pool"] == 3
    assert (active(game), game.refused("item use Ada bear")) == ([], "item_empty")
    game("rest pause")
    assert [item["die"] for item in game["Ada"]["items"]] == ["d4"] * 3


def test_a_focus_is_rolled_once_for_a_roll_and_takes_its_powers_with_it(pool):
    game = pool("item add Ada wand --die d8", "item add Ada bolt --damage 2 --focus wand")
    game("attack Ada Thug --use wand --use bolt --dice 5,5,1,1")
    assert (game.die("Ada", "wand"), game.refused("item drop Ada bolt --to Bo")) == ("d6", "attached")
    game("item drop Ada wand --to Bo")
    assert (game["Ada"]["items"], game.die("Bo", "bolt")) == ([], "d6")


@pytest.mark.parametrize(
    ("flags", "code"),
    [("--focus rope", "bad_focus"), ("--focus wand --die d6", "own_resource"), ("--mounted wand", "bad_mount")],
)
def test_an_item_is_attached_only_to_what_can_hold_it(pool, flags, code):
    assert pool("item add Ada rope", "item add Ada wand --die d8").refused(f"item add Ada bolt {flags}") == code


@pytest.mark.parametrize(("stat", "dice"), [("FOR", 3), ("CON", 3), ("INT", 2)])
def test_a_shape_may_help_two_characteristics(pool, stat, dice):
    assert pool(*TOTEM, "item use Ada bear --dice 6").fields(f"check Ada {stat}")["pool"] == dice


def test_a_program_may_give_one_characteristic_without_a_list(pool):
    game = pool()
    command, _ = game.game.grammar.find(["item", "add"])
    turn = play(game.game, game.state, command(owner="Ada", name="bar", helps="FOR"), Context())
    assert turn.state.pcs[0].items[0].helps == ["FOR"]


def test_the_gunner_fires_the_ships_gun_without_the_pilots_die(pool):
    game = pool(*SHIP, "item use Ada ship")
    result = game.fields("attack Bo Thug --stat DEX --use gun --dice 5,5,1")
    assert (result["pool"], result["damage"], game.die("Ada", "gun"), game.die("Ada", "ship")) == (2, 3, "d4", "d4")
    game("item refill Ada ship --steps=-1")
    assert game.refused("attack Bo Thug --use gun") == "wrecked"
    assert not any("gun" in line for line in game.next)


def test_objectives_have_their_own_guards_and_are_taken_in_any_order(pool):
    game = pool("npc add Rats --rank minion --health 1", "npc add Troll", f"{SIEGE} --guard Troll")
    game("calamity guard Siege Thug bridge", "calamity guard Siege Rats bridge", "hurt Thug 9")
    assert game.refused("calamity act Ada Siege DEX") == "guarded"
    assert game.refused("calamity act Ada Siege DEX --objective beacon") == "guarded"
    game("hurt Troll 9", "calamity act Ada Siege DEX --objective beacon")
    assert reached(game) == ["beacon"]
    game("calamity act Ada Siege DEX --objective banner --dice 1,1,1", "reroll --dice 5,5,1")
    assert reached(game) == ["beacon", "banner"]
    game("hurt Rats 1", "calamity act Ada Siege DEX")
    assert game["Siege"]["status"] == "repelled"


def test_the_last_objectives_guard_does_not_move_to_another(pool):
    game = pool(f"{SIEGE} --guard Thug", "hurt Thug 9", "calamity act Ada Siege DEX --objective beacon")
    game("set Thug health 6", "calamity act Ada Siege DEX --objective banner --dice 5,5,1")
    assert reached(game) == ["beacon", "banner"]


def test_a_sheet_keeps_a_focus_a_mounted_weapon_and_guards(pool):
    game = pool(*TOTEM, *SHIP, SIEGE, "calamity guard Siege Thug banner")
    by_name = lambda pc: {item.name: item for item in pc.items}  # noqa: E731
    assert by_name(copied(pool, game, "Ada").state.pcs[-1]) == by_name(game.state.pcs[0])
    assert copied(pool, game, "Siege").refused("calamity act Ada Copy DEX --objective banner") == "guarded"


@pytest.mark.parametrize("variant", ["blockbuster", "raw"])
def test_a_night_gets_a_pc_back_on_their_feet_even_when_it_heals_nothing(pool, variant):
    game = pool("house night_healing 0", "set Ada health 0", "set Bo health 2", "rest night", variant=variant)
    assert (game["Ada"]["health"], game["Bo"]["health"]) == (1, 2)


def test_a_speciality_is_added_and_removed_after_creation(pool):
    game = pool("speciality add Bo Sleight of hand --stat DEX")
    assert game.fields("check Bo DEX --speciality Sleight")["pool"] == 2 + 2
    assert game.refused("speciality add Bo sleight of hand") == "name_taken"
    game("spécialité retirer Bo sleight")
    assert (game["Bo"]["specialities"], game.refused("speciality remove Bo sleight")) == ([], "no_speciality")


def test_a_trait_is_added_and_removed_and_a_hidden_one_stays_secret(pool):
    game = pool("trait add Thug Heavy --when flee", "trait add Thug Coward --hidden")
    assert game.fields("flee Ada Thug --dice 5,5,5")["difficulty"] == 1
    assert game.fields("trait remove Thug Heavy", "flee Ada Thug --dice 5,5,5")["difficulty"] == 2
    assert game.refused("trait remove Thug Cowar") == "no_trait"
    turn = game("trait remove Thug Coward")
    assert [event.audience for event in turn.events if "Coward" in event.text] == ["gm"]
    assert game.state.npc("Thug").traits == []
