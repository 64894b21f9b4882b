"""The rule text's own examples, with their numbers."""

from tests.support import script


def test_ines_and_malik(table):
    lines = script("ines-chase.play")
    game = table(*lines[:6], mode="gm")
    market = game(lines[6])
    assert (market["pool"], market["successes"], market["outcome"], market["chase"]["cleared"]) == (6, 1, "partial", 1)
    assert market["pending"]["kind"] == "breach"
    assert game(lines[7])["chase"]["steps"] == ["on their tail"]
    assert game("show Inès")["health"] == 8
    assert "bumper" not in str(game.campaign.view("table"))
    assert game(lines[8])["difficulty"] == 2
    bridge = game(lines[9])
    assert (bridge["pool"], bridge["successes"], bridge["outcome"], bridge["chase"]["cleared"]) == (6, 2, "success", 2)
    assert game("show")["conflict"]["round"] == 2
    assert game(lines[10])["pool"] == 6


def test_the_boarding_battle(pool):
    game = pool(
        "npc add boarders --rank minion --health 4",
        'calamity add Assault --battle --wants "the reactor core" --takes "the hangar" --takes "the quarters"'
        ' --takes "the sick bay" --objective "relight the turrets" --guard boarders',
        'calamity manifestation Assault barrage --stat DEX --trigger "in an outer corridor"',
        "calamity manifestation Assault charge --stat FOR --difficulty 2",
        "calamity manifestation Assault hull breach --stat CON --shock shock",
    )
    assert (game["Ada"]["stress"], game["Bo"]["stress"]) == (1, 1)
    game("calamity face Ada Assault barrage --dice 1,1,1", "keep")
    assert (game["Ada"]["health"], game["Ada"]["stress"]) == (6, 2)
    assert game.fields("calamity face Bo Assault charge --dice 5,1", "keep")["outcome"] == "partial"
    assert game["Bo"]["health"] == 8
    game("calamity face Bo Assault hull --dice 1,1", "keep")
    assert (game["Bo"]["health"], game["Bo"]["stress"]) == (6, 3)
    assert game.refused("attack Ada Assault") == "is_calamity"
    assert game.refused("calamity act Ada Assault INT") == "guarded"
    game("calamity advance Assault")
    assert game["Assault"]["losses"] == ["the hangar"]
    game("house setback_dice 0", "attack Ada boarders --dice 5,5,5", "attack Bo boarders --dice 5,1")
    game("calamity act Ada Assault INT")
    assert game["Assault"]["status"] == "repelled"


def test_jack_and_the_informer(pool):
    game = pool(
        "pc add Jack", "set Jack stress 1", "npc add l'indic --threat 2", "npc trait indic Crédule --when persuade"
    )
    result = game.fields("check Jack CHA --against indic --dice 2,4")
    assert (result["difficulty"], result["outcome"], game.state.pending.kind) == (1, "failure", "reroll")
    assert game.fields("check Jack FOR --against indic")["difficulty"] == 2


def test_house_varrec(pool):
    game = pool(
        'faction add "House Varrec" --step "the match" --step "the sellswords" --step "the poison" --step "the crown"',
        "faction favour Varrec --die d8",
        "npc add Ysmène --threat 2",
        "npc trait Ysmène Ambitious",
        "faction advance",
    )
    assert "the match" in str(game.view) and "sellswords" not in str(game.view)
    result = game.fields("check Bo CHA --against Ysmène --flaw ambitious --use Varrec --dice 5,1,1,8")
    assert (result["pool"], result["difficulty"], result["outcome"]) == (3, 1, "success")
    assert game.fields("check Bo CHA --against Ysmène --dice 5,5")["difficulty"] == 2
    game("faction betray Varrec", "rest night")
    assert game.die("Ada", "Favour of House Varrec") == "d6"
    game("faction foil Ada Varrec INT --dice 5,5", "faction block Varrec", "faction block Varrec")
    assert game.refused("faction advance Varrec") == "no_plan"
    assert [step.name for step in game.state.story.factions[0].plan.steps] == ["the match"]


def test_aenor_and_brume(pool):
    game = pool("pc add Aénor --stat PER=4 --speciality Pistage", "item add Aénor Brume --kind companion --die d8")
    assert game.fields("check Aénor PER --speciality Pistage --use Brume --dice 5,1,1,1,1,1,1,2")["pool"] == 7
    assert game.die("Aénor", "Brume") == "d6"
    game("npc add raiders --rank minion --health 2", "conflict start Thug raiders", "manoeuvre Ada Thug --dice 5,5,1")
    assert game("item use Aénor Brume").rolled == game("hold Brume raiders").rolled == []
    game("attack Aénor Thug --stat DEX --dice 1,1,1")
    assert game["Aénor"]["health"] == 8
    assert game.refused("attack Aénor Thug --with Brume") == "ally_busy"


def test_ash(pool):
    game = pool("pc add Ash", "item add Ash Humanity --kind corruption --die d8 --max d10")
    game("item use Ash Humanity --dice 2", "rest night")
    assert game.die("Ash", "Humanity") == "d6"
    game("item refill Ash Humanity")
    assert (game.die("Ash", "Humanity"), game.refused("item refill Ash Humanity")) == ("d8", "one_cure")
    game(*["item use Ash Humanity --dice 1"] * 3, "choose 1")
    assert game["Ash"]["rank"] == "npc"
