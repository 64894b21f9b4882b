"""Deeds in an adventure's scenes: how much a line must say before it moves, flees, fights or picks an option."""

import pytest

from oracle.core.lines import quote
from oracle.intent.matching.retelling import retold
from oracle.intent.sentence import verbs
from oracle.intent.sentence.clauses import clauses
from oracle.intent.sentence.tokens import tokens
from oracle.story.adventure import commands, plots


@pytest.fixture
def at(table, monkeypatch):
    """No Flowers for Cable Street at the opening of one of its stock scenes."""

    def play(part, lang="en"):
        own = plots.own_adventures
        monkeypatch.setattr(plots, "own_adventures", lambda pack: [e for e in own(pack) if e.mystery == "witness"])
        monkeypatch.setattr("oracle.story.living.briefed.scene", lambda t: None)
        monkeypatch.setattr("oracle.story.surprises.roll_for_scene", lambda t: None)
        monkeypatch.setattr(
            commands, "ROUTES", (tuple(dict.fromkeys([part, "case"])),) if part != "hook" else commands.ROUTES
        )
        game = table("start", universe="noir", lang=lang)
        if part != "hook":
            game("choose 1 --dice 6,6", "next")
        return game

    return play


def proposed(game, words):
    return game(f"do {quote(words)}")["proposal"]


def played(game, words, dice=""):
    return game(f"do {quote(words)} --yes{dice and f' --dice {dice}'}")


@pytest.mark.parametrize(
    ("lang", "words", "option"),
    [
        ("en", "I take the judge by the elbow and steer him through the kitchen", 2),
        ("en", "I escort him to his car", 1),
        ("en", "I go outside alone and ask the big fellows for a light", None),
        ("en", "I take a picture of them and run it through my files", None),
        ("en", "I get him a glass of water", None),
        ("fr", "On sort par les cuisines", 2),
        ("fr", "Je raccompagne le juge à sa voiture", 1),
        ("fr", "Je sors ma flasque", None),
    ],
)
def test_an_option_is_chosen_by_what_it_is_about_and_not_by_a_shared_word(at, lang, words, option):
    line = proposed(at("hook", lang), words)["line"]
    assert (line if line.startswith("choose") else None) == (option and f"choose {option}")


@pytest.mark.parametrize(
    ("lang", "words", "how"),
    [
        ("en", "I take the loop. No sense getting shot.", "journey"),
        ("en", "I get in the car and floor it", "chase"),
        ("fr", "Va pour le chemin le plus long", "voyage"),
        ("fr", "Je démarre et je fonce tout droit", "poursuite"),
    ],
)
def test_the_way_of_setting_out_picks_the_road(at, lang, words, how):
    assert how in proposed(at("road", lang), words)["understood"].rpartition("(")[2]


@pytest.mark.parametrize(
    ("lang", "words", "kind"),
    [
        ("en", "I kick the tire next to the biggest one", "act"),
        ("en", "I walk up the steps", "act"),
        ("en", "I topple the crates onto them", "attempt"),
        ("en", "I smash the lamp so that they cannot see", "attempt"),
        ("en", "I dive behind the bins and shoot at them", "command"),
        ("fr", "Je m'avance vers le mur", "act"),
        ("fr", "Je renverse un tonneau dans leurs jambes", "attempt"),
    ],
)
def test_before_foes_only_a_move_against_them_is_rolled_for(at, lang, words, kind):
    assert proposed(at("ambush", lang), words)["kind"] == kind


@pytest.mark.parametrize(
    ("lang", "words", "told"),
    [
        ("en", "I walk to the window, hands in my pockets", "You walk to the window, hands in your pockets."),
        ("en", "Enough waiting. I burnish my badge", "You burnish your badge."),
        ("en", "I drive us to the docks", "You drive to the docks."),
        ("en", "I lock the door so nobody can follow", "You lock the door so that nobody can follow."),
        ("fr", "Je cachette l'enveloppe, c'est plus sûr", "Vous cachetez l'enveloppe."),
        ("fr", "Je cire mes bottes, au cas où je sortirais", "Vous cirez vos bottes."),
        ("fr", "Je mise dix francs sur le sept", "Vous misez dix francs sur le sept."),
    ],
)
def test_a_deed_is_told_back_with_its_purpose_and_without_its_remarks(at, lang, words, told):
    assert played(at("contact", lang), words).narration.text.startswith(told)


@pytest.mark.parametrize(
    ("typed", "infinitive"),
    [("soulève", "soulever"), ("repère", "repérer"), ("ficelle", "ficeler"), ("scelle", "sceller"),
     ("tutoie", "tutoyer"), ("noircis", "noircir"), ("fends", "fendre"), ("espère", "")],
)  # fmt: skip
def test_an_unlisted_french_verb_gets_its_infinitive_unless_it_is_no_deed(typed, infinitive):
    assert verbs.unlisted(tokens(typed, "fr")[0], "fr") == infinitive


def test_a_french_exclamation_is_not_conjugated():
    assert "marche" not in retold("Marché conclu, parole d'honneur", "fr", ["Ada"]).did


def test_an_order_that_picks_an_option_is_quoted_and_not_turned_round():
    told = retold("Take me to the vault", "en", ["Ada"])
    assert (told.did, told.said) == ("", "Take me to the vault")


def test_one_success_carries_the_rest_of_the_plan(at):
    result = played(at("contact"), "I forge a pass and climb the drainpipe", "6,6,6")
    assert "You climb the drainpipe." in result.narration.text


def test_a_failure_says_what_was_tried(at):
    game = at("ambush")
    result = played(game, "I topple the crates onto them", "2,2")
    result = game("keep") if result.pending else result
    assert result.narration.text.startswith("You try to topple the crates onto them.")


def test_a_chase_is_given_up_only_in_so_many_words(at):
    game = at("hook", "fr")
    game("choose 2")
    assert proposed(game, "Je fais demi-tour et je leur passe sous le nez")["line"].startswith("chase run")
    assert proposed(game, "J'abandonne")["line"] == "chase end"


@pytest.mark.parametrize(
    ("lang", "words", "family"),
    [
        ("en", "I hit the brakes", "drive"),
        ("en", "I hit the guard", "attack"),
        ("en", "I shoot him a look", "stare"),
        ("en", "I give chase", "follow"),
        ("en", "I take out the guard", "attack"),
        ("en", "I take out the map", "draw"),
        ("en", "I tip off the police", "tell"),
        ("fr", "Je donne un coup de volant", "drive"),
        ("fr", "Je mets la bouilloire sur le feu", "put"),
        ("fr", "Je mets le feu à la grange", "burn"),
        ("fr", "Je jette du sel aux yeux du garde", "throw"),
        ("fr", "Je tourne les talons", "leave"),
    ],
)
def test_a_turn_of_phrase_is_read_as_a_whole(lang, words, family):
    assert clauses(words, lang)[0].family == family


def test_pulling_a_friend_clear_is_no_shot(at):
    assert proposed(at("hook", "fr"), "Je tire le juge loin de la fenêtre")["kind"] != "command"


@pytest.mark.parametrize(
    ("lang", "words", "move"),
    [
        ("en", "I wrap the chain round his neck", "attack"),
        ("en", "Again!", "attack"),
        ("en", "I hang back and look for a weak spot", "study"),
        ("fr", "Je me protège derrière une caisse", "manoeuvre"),
    ],
)
def test_in_a_fight_a_deed_is_one_of_the_fights_own_moves(at, lang, words, move):
    game = at("ambush", lang)
    game("choose 2")
    assert proposed(game, words)["line"].split()[0] == move


@pytest.mark.parametrize(("lang", "words"), [("en", "I ride on"), ("fr", "On y va")])
def test_setting_out_from_a_scene_that_is_over_opens_the_next(at, lang, words):
    game = at("errand", lang)
    game("choose 3")
    assert proposed(game, words)["line"] == "next"


def test_what_was_given_to_someone_left_behind_is_not_made_again(at):
    game = at("contact")
    contact = next(each.name for each in game.state.world.at(game.state.world.here) if "contact" in each.properties)
    played(game, f"I give {contact} my diary")
    game("choose 3", "next")
    assert "is not here" in played(game, "I burn the diary").narration.text
