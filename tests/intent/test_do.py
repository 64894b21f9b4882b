import pytest

from oracle import Refusal, Session
from oracle.api.rights import Player
from oracle.core.lines import quote
from tests.support import oracle

INES = "pc add Inès --stat DEX=3 --speciality Driving"
GAMES = ("pool", "conspirations", "segments")


def proposed(game, text):
    """The proposed line, without the words that an attempt carries."""
    proposal = game(f"do {text}")["proposal"]
    return proposal and proposal["line"].replace(f" --to {quote(text)}", "")


def test_a_proposal_shows_its_odds_and_changes_nothing(table):
    game = table(INES)
    before = game.campaign.turn, game.campaign.journal.document
    result = game("do I sneak past the dogs")
    assert result["proposal"]["line"] == 'check Inès DEX --difficulty 1 --to "I sneak past the dogs"' == result.next[0]
    assert result["proposal"]["odds"]["failure"] == pytest.approx((2 / 3) ** 3, abs=1e-3)
    assert "failure 30%" in result.lines[1] and "turn" not in result.json()
    assert (game.campaign.turn, game.campaign.journal.document) == before


def test_yes_plays_it_and_keeps_the_players_words(table):
    game = table(INES)
    result = game("do I swerve between the stalls --yes")
    assert (
        result["proposal"]["line"]
        == 'check Inès DEX --difficulty 1 --speciality Driving --to "I swerve between the stalls"'
    )
    assert (result["turn"], result["pool"]) == (2, 5)
    assert any("I swerve between the stalls" in each["text"] for each in game("log")["entries"])
    brief = result.brief or game("keep").brief
    assert brief.intent == "I swerve between the stalls" and not any("swerve" in fact for fact in brief.facts)


def test_a_request_sent_again_rolls_nothing(table):
    game = table(INES)
    turns = [game.session.play("do I hide --yes", request_id="a").turn for _ in range(2)]
    assert turns == [2, 2] and game.campaign.turn == 2
    with pytest.raises(Refusal):
        game.session.play("do I climb the wall --yes", expected_turn=1)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("text", ["flibbertigibbet", "I don't attack", "the guard shoots", "?!"])
def test_unsure_asks_and_never_rolls(table, system, text):
    game = table("pc add Inès", "npc add guard", system=system)
    result = game(f"do {text} --yes")
    assert result["proposal"] is None and result.lines and result.next
    assert game.campaign.turn == 2
    assert game(result.next[0]).turn == 3


@pytest.mark.parametrize("system", GAMES)
def test_it_minds_the_moment(table, system):
    game = table("pc add Inès", "npc add garde", 'npc add "la berline"', system=system, lang="fr")
    assert proposed(game, "La porte est-elle fermée ?") == 'ask "La porte est-elle fermée ?"'
    assert proposed(game, "et maintenant ?") == "next"
    assert proposed(game, "je tente de semer la berline").endswith('--against "la berline"')
    assert proposed(game, "je tire sur le garde").startswith("attack Inès garde")
    game("case start")
    assert proposed(game, "j'interroge une voisine") == "case search Inès witness"
    assert proposed(game, "je lis le registre") == "case search Inès document"
    suspect = game.campaign.view()["case"]["suspects"][2]
    assert proposed(game, f"j'accuse {suspect}") == f'case accuse "{suspect}"'
    assert proposed(game, "j'accuse") is None
    game("chase start --against berline")
    assert proposed(game, "je tente de semer la berline").startswith("chase run Inès")


def test_a_blow_goes_to_the_only_foe_and_asks_among_several(table):
    game = table(INES, "item add Inès revolver --damage 2", "npc add Brute", "npc add Thug", "conflict start Brute")
    assert proposed(game, "I open fire") == "attack Inès Brute --stat DEX --use revolver"
    assert proposed(game, "I punch him") == "attack Inès Brute --stat FOR"
    game("conflict end", "conflict start Brute Thug")
    result = game("do I punch him")
    assert result["proposal"] is None and {line.split()[2] for line in result.next} == {"Brute", "Thug"}


def test_who_acts(table):
    game = table(INES, "pc add Marc", mode="gm")
    assert proposed(game, "marc lifts the gate") == "check Marc FOR --difficulty 1"
    assert game("do Inès searches for a hidden door")["proposal"]["understood"] == "search for a hidden door"
    assert proposed(game, "I convince Inès") == "check Marc CHA --difficulty 1"
    assert game("do I lift the gate").next == [
        f'check {pc} FOR --difficulty 1 --to "I lift the gate"' for pc in ("Inès", "Marc")
    ]
    game.session.player = Player("character", "Marc")
    assert proposed(game, "I lift the gate") == "check Marc FOR --difficulty 1"


def test_a_trait_is_found_by_what_it_is_for(table):
    game = table("pc add Léa --trait Hacker=4 --trait Chauffeur=3", system="conspirations")
    assert proposed(game, "I break into the server").startswith("check Léa Hacker")
    assert proposed(game, "I drive off").startswith("check Léa Chauffeur")
    assert proposed(game, "I climb the wall").startswith("check Léa untrained")


@pytest.mark.parametrize(("text", "line"), [("I try again", "reroll"), ("I don't reroll", "keep"), ("no", "keep")])
def test_words_answer_a_reroll(table, text, line):
    assert proposed(table(INES, "set Inès stress 2", "check Inès FOR --dice 1,1"), text) == line


@pytest.mark.parametrize(("text", "line"), [("the second one", "choose 2"), ("I run with Hana", "choose 1")])
def test_words_choose_an_option(table, text, line):
    assert proposed(table("start", universe="action"), text) == line


@pytest.mark.parametrize(
    ("words", "move", "line", "source"),
    [
        ("I zorble the dogs", "check Inès CHA --difficulty 1", "check Inès CHA --difficulty 2", "model"),
        ("I zorble the dogs", None, None, None),
        ("I sneak past the dogs", "check Inès CHA --difficulty 1", "check Inès DEX --difficulty 1", "tables"),
    ],
)
def test_a_model_chooses_among_legal_moves_only_when_the_words_are_not_understood(
    table, monkeypatch, words, move, line, source
):
    consulted = []

    def consult(self, task, shape, **variables):
        assert "peek" not in shape.model_json_schema()["properties"]["move"]["enum"]
        consulted.append(variables["words"])
        return move and shape(move=move, difficulty=2)

    monkeypatch.setattr(Session, "has_model", True)
    monkeypatch.setattr(Session, "consult", consult)
    proposal = table(INES)(f"do {words}")["proposal"]
    assert (proposal and proposal["line"].partition(" --to")[0], proposal and proposal["source"]) == (line, source)
    assert consulted == ([] if source == "tables" else [words])


def test_a_speech_is_refused(table):
    assert "1000" in str(table(INES).refused("do " + "run " * 300)).replace(",", "")


def test_enter_accepts_a_proposal_with_its_words(table):
    game = table(INES)
    oracle("-c", game.campaign.path, stdin="search the cellar\n\n")
    said = " ".join(each["text"] for each in game("log")["entries"])
    assert "“search the cellar”" in said and "PER" in said


ON_A_MAP = {
    "en": {
        "I run to H4": "move Aénor H4",
        "I walk slowly to square c3": "move Aénor C3",
        "I rush towards the ogre": "move Aénor Ogre",
        "I run from the ogre": "flee Aénor",
        "I throw a rock to H4": "check Aénor AGI --difficulty 10",
        "I am going to threaten the ogre": "parley Aénor Ogre",
        "I do not run to H4": None,
        "I run to Z99": None,
    },
    "fr": {
        "je cours en H4": "move Aénor H4",
        "je vais jusqu'en D4": "move Aénor D4",
        "je me déplace vers la case C3": "move Aénor C3",
        "je fonce sur l'ogre": "move Aénor Ogre",
        "je ne cours pas en H4": None,
    },
}


@pytest.mark.parametrize("lang", ON_A_MAP)
def test_on_a_map_going_somewhere_is_a_move(table, lang):
    fight = "conflict start Ogre --map plain --at Aénor=B2 --at Ogre=K6 --surprise pc --lead 3"
    game = table("pc add Aénor --like knight", "npc add Ogre", fight, system="segments", mode="gm", lang=lang)
    assert {words: proposed(game, words) for words in ON_A_MAP[lang]} == ON_A_MAP[lang]
