import json

import pytest

from oracle.api.rights import Player
from oracle.core.text import LANGS
from oracle.games.conspirations.characters.roster import ready_sheets

SECRET = "sold the zeppelin plans"


@pytest.mark.parametrize(
    ("flags", "health", "psyche"),
    [
        ("", 14, 7),
        ("--trait Chess=4", 14, 7),
        ("--trait Judo=3 --trait Rowing=4 --trait Chess=6 --physical Judo --physical rowing", 28, 7),
        ("--trait Frail=1 --physical Frail", 7, 7),
        ("--power Telepathy=2 --power Luck=1", 14, 21),
    ],
)
def test_health_and_psyche_are_derived(table, flags, health, psyche):
    play = table(f"pc add Ana {flags}", f"npc add Bob {flags}", system="conspirations")
    for name in ("Ana", "Bob"):
        assert (play(f"show {name}")["health"], play(f"show {name}")["psyche"]) == (health, psyche)


def test_a_campaign_is_noir_unless_told_otherwise(table):
    assert table(system="conspirations").state.setup.universe == "noir"


@pytest.mark.parametrize(
    ("choice", "superior", "good"), [(1, 4, 3), (2, 4, 3), (4, 2, 1), (5, 6, 4), (6, 4, 2), (7, 2, 1)]
)
def test_guided_creation_sets_the_dice_by_grade_and_kind(game, choice, superior, good):
    play = game("create start Cy", "create answer A stranger")
    for name in ("Alpha", "Beta", "Gamma"):
        assert play.refused("create skip") == "required"
        play(f"create answer {name}", f"choose {choice}", f"create answer Sign of {name}")
    play("create answer Shy", "create answer Blushes", "create answer To know", "create answer Friends")
    play(f"create answer {SECRET}", *["create skip"] * 8)
    cy = play["Cy"]
    assert [(each.role, each.dice) for each in cy.traits] == [("main", superior), ("side", good), ("side", good)]
    assert (cy.health, cy.psyche) == (28 if choice == 2 else 14, 28 if choice == 7 else 7)
    assert (cy.experience, cy.secret, cy.flaws[0].sign, cy.traits[2].sign) == (1, SECRET, "Blushes", "Sign of Gamma")


@pytest.mark.parametrize("lang", LANGS)
def test_the_hints_alone_make_a_whole_character(game, lang):
    play = game("create start Cy", lang=lang)
    while play.state.draft:
        play(play.next[0])
    cy = play["Cy"]
    assert [each.role for each in cy.traits] == ["main", "side", "side", "contribution"]
    assert all([cy.concept, cy.motivation, cy.matters, cy.secret, cy.contacts, cy.items, cy.finances, cy.background])
    assert len(cy.questionnaire) == 3


@pytest.mark.parametrize("lang", LANGS)
def test_ready_characters_follow_the_rules_of_creation(game, lang):
    play = game(lang=lang)
    for sheet in ready_sheets(lang):
        play(f"pc ready {sheet.name}")
        pc = play[sheet.name]
        assert [each.role for each in pc.traits] == ["main", "side", "side"]
        grades = [(2, 1) if each.kind in ("technical", "power") else (4, 3) for each in pc.traits]
        assert [each.dice for each in pc.traits] == [grades[0][0], grades[1][1], grades[2][1]]
        assert len(pc.flaws) == 1 and all(each.sign for each in [*pc.traits, *pc.flaws]) and pc.secret


def test_one_contribution_grants_a_trait_that_is_lost_when_it_lapses(game):
    play = game("pc add Cy", "contribution pledge Cy A diary --trait Rowing --physical")
    assert (play["Cy"].traits[0].dice, play["Cy"].max_health) == (3, 21)
    assert play.refused("contribution pledge Cy Maps --trait Chess") == "only_one"
    play("session", "contribution done Cy", "session", "session")
    assert play["Cy"].traits
    play("session")
    assert (play["Cy"].traits, play["Cy"].health, play["Cy"].contribution) == ([], 14, None)


def test_an_experience_die_serves_once_a_session(game):
    play = game("check Ana Boxing --experience 1")
    assert play.refused("check Ana Boxing --experience 1") == "no_experience"
    play("session", "check Ana Boxing --experience 2")
    assert play.thrown == [6]


def test_the_costs_of_advancement(game):
    play = game()
    assert play.refused("experience spend Ana Chess") == "too_dear"
    play("experience award Ana 60")
    costs = [play(f"experience spend Ana {trait}")["cost"] for trait in ("Chess", "Chess", "Chess", "Boxing")]
    assert costs == [5, 10, 15, 30]
    assert (play["Ana"].experience, play["Ana"].traits[-1].dice, play["Ana"].max_health) == (1, 5, 35)


def test_a_sheet_comes_back_as_it_left(table, tmp_path):
    first = table("pc ready Idris", "hurt Idris 21", "contact add Idris Léa", system="conspirations", mode="gm")
    (file := tmp_path / "idris.toml").write_text(first("sheet export Idris")["document"], encoding="utf-8")
    second = table(f'sheet import "{file}"', system="conspirations")
    assert second.state.people == first.state.people
    assert second.refused(f'sheet import "{file}"').code == "name_taken"
    file.write_text('name = "Cy"\ntraits = [{ name = "Judo", dice = 0 }]')
    assert "traits.1.dice" in str(second.refused(f'sheet import "{file}"'))


@pytest.mark.parametrize("mode", ["solo", "gm"])
def test_a_dark_secret_is_for_its_owner_and_the_gm(table, mode):
    play = table("pc add Cy", system="conspirations", mode=mode)
    told = [f'pc add Ana --secret "{SECRET}"', f'npc add Bob --secret "{SECRET}"', f"set Ana secret {SECRET}!"]
    made = ["create start Di", "create suggest", *["create suggest", "choose 1", "create suggest"] * 3]
    made += [*["create suggest"] * 4, f"create answer {SECRET}", *["create skip"] * 8]
    for line in [*told, "undo", "redo", *made, "attack Ana Bob", "check Ana Running --difficulty 0"]:
        result = play(line)
        assert "zeppelin" not in json.dumps(result.json()) + repr(result.brief), line
    assert "zeppelin" not in str(play.refused(f'pc add Ed --secret "{SECRET * 1000}"'))
    guests = [Player("table"), *(Player("character", name) for name in ("Cy", "Bob", "Di"))]
    for player, count in zip([*guests, Player()], (0, 0, 0, 1, 3 if mode == "gm" else 0), strict=True):
        play.session.player = player
        cards = [play(f"show {name}").json() for name in ("Ana", "Bob", "Di")]
        sheets = [play(f"sheet export {name}")["document"] for name in ("Ana", "Bob", "Di")]
        assert sum("zeppelin" in json.dumps(each) for each in cards) == count
        assert sum("zeppelin" in each for each in sheets) == count
    everyone = play("peek")["pcs"] + play("peek")["npcs"]
    assert {card["name"] for card in everyone if "zeppelin" in json.dumps(card)} >= {"Ana", "Bob", "Di"}
    for form in ("md", "html", "lonelog", "json"):
        assert "zeppelin" not in json.dumps(play(f"export --format {form}").json()), form
    play.session.player = Player("table")
    for line in ("show", "log", "search plans", "recap"):
        assert "zeppelin" not in json.dumps(play(line).json()), line


def test_the_table_can_be_shown_while_a_traits_nature_is_being_chosen(game):
    play = game("create start Zoé", "create answer a spy", "create answer Lying")
    assert play.state.pending.kind == "trait"
    assert play("show")["creation"]["name"] == "Zoé"


def test_a_trait_is_added_and_dropped_after_creation_and_health_follows(game):
    play = game("trait add Ana Wrestling=5 --physical", "trait ajouter Ana Telepathy --nature pouvoir")
    assert [(each.name, each.dice) for each in play["Ana"].traits[-2:]] == [("Wrestling", 5), ("Telepathy", 1)]
    assert (play["Ana"].max_health, play["Ana"].max_psyche) == (7 * 5, 7 + 7)
    assert play.refused("trait add Ana wrestling 2") == "trait_held"
    assert play.refused("trait add Ana Chess=99") == "bad_argument"
    play("trait remove Ana Wrestling", "trait retirer Ana Telepathy")
    assert (len(play["Ana"].traits), play["Ana"].max_health, play["Ana"].max_psyche) == (3, 7 * 4, 7)
