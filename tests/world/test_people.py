"""People answer what they are asked, and remember what is done to them."""

import pytest

from tests.world.library import changes

REMEMBER = ("Do you remember me?", "Vous vous souvenez de moi ?")
DONE_TO_HER = {
    "gift": (("I give Nora the envelope", "je donne l'enveloppe à Nora"), None, 1),
    "promise": (("I promise Nora to find her brother", "je promets à Nora de retrouver son frère"), None, 1),
    "threat": (("I threaten Nora", "je menace Nora"), "success", -1),
    "lie": (("I tell Nora that I am the inspector", "je dis à Nora que je suis l'inspecteur"), "success", 0),
    "caught_lying": (("I tell Nora that I am the inspector", "je dis à Nora que je suis l'inspecteur"), "failure", -1),
}
RECALLED = {
    "gift": ("envelope", "enveloppe"),
    "promise": ("your word", "votre parole"),
    "threat": ("threatened", "menac"),
    "lie": ("told", "raconté"),
    "caught_lying": ("lied", "menti"),
}


@pytest.mark.parametrize("memory", DONE_TO_HER)
def test_she_remembers_in_a_later_scene(game, memory):
    words, outcome, attitude = DONE_TO_HER[memory]
    recalled = game.either(*RECALLED[memory])
    assert recalled not in game.talk(*REMEMBER)
    game.do(*words, outcome)
    assert game["Nora"]["attitude"] == attitude and game["Nora"]["facts"]
    game("scene --place {library}")
    assert game.talk(*REMEMBER).count(recalled) == 1


def test_the_same_kindness_moves_her_once_in_a_scene(game):
    for _ in range(3):
        game.talk("Thank you.", "Merci.")
    assert game["Nora"]["attitude"] == 1


def test_the_reply_follows_the_topic_and_rolls_nothing(game):
    game(f'list add people Nora --text "{game.either("a locksmith", "une serrurière")}"')
    assert game.either("locksmith", "serrurière") in game.talk("Who are you?", "Qui êtes-vous ?")
    first, again = (game.talk("Where were you last night?", "Où étiez-vous hier soir ?") for _ in range(2))
    [alibi] = [fact for fact in game["Nora"]["facts"] if fact in first]
    assert alibi in again and game.table.state.rolls == 0


def test_the_reply_follows_her_attitude(game):
    said = set()
    for attitude in (-1, 0, 1):
        game(f"world set Nora --attitude {attitude}")
        said.add(game.talk("Do you trust me?", "Vous me faites confiance ?").split(game.either("“", "«"))[-1])
    assert len(said) == 3


def test_a_friend_follows_when_asked_and_a_stranger_takes_a_roll(game):
    come = ("I ask Nora to come with me", "je demande à Nora de me suivre")
    assert game.propose(*come)["proposal"]["kind"] == "attempt"
    game("world set Nora --attitude 1")
    assert changes(game.do(*come)) and game["Nora"]["status"] == "following"
    game.do("I go to the harbour", "je vais au port")
    assert game.holds("harbour", "Nora")
