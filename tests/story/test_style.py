def test_the_style_reaches_the_prompt_and_the_guard(table, model):
    game = table('style --tone "dry and cold" --length short --person third --exclude spiders')
    model.will("A tarantula waits.", "Dust waits.")
    assert game("ask Is it dark?").narration.text == "Dust waits."
    assert all(each in model.prompts[0] for each in ("dry and cold", "35 words", "third person", "up: spiders"))


def test_looking_makes_no_turn_and_a_change_can_be_undone(table):
    game = table()
    before = game("style")["style"]
    assert game.campaign.turn == 0
    assert game("style --longueur court", "undo", "style")["style"] == before


def test_topics_add_up_and_outlast_a_reset(table):
    game = table("style --exclude spiders,clowns --tone grim", "style --exclude araignées --exclude fire")
    assert game("style --reset")["style"] == {
        "tone": "",
        "length": "medium",
        "person": "second",
        "excluded": ["spiders", "clowns", "fire"],
    }
    assert game("style --allow Araignée")["style"]["excluded"] == ["clowns", "fire"]
    assert game.refused("style --allow rats").code == "unknown_name"
