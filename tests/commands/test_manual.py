"""`rules` and `help` find a topic from the terms that the rule texts use, and from their English names."""

import pytest

from oracle import Refusal, Session, bundled
from oracle.commands import rule_search
from tests.support import Table

# For each game: a topic, then the terms that it explains.
TERMS = {
    "pool": """
        checks: réserve de dés, dice pool, difficulté, partielle, partial, exploit, spécialité, avantage, malus
        reroll: relancer, inspiration
        health: palier, premiers soins, first aid, blessure, wound, hors de combat, gravement blessé
        stress: choc, horreur, indicible, unspeakable, réconfort
        eclat: coup d'éclat
        items: ressource, resource, équipement
        rest: pause, nuit
        conflict: embuscade, ambush, brèche, breach, couvert, cover, dégâts, damage, combat
        adversaries: sbires, minions, boss, faille, flaw, menace
        allies: invocation, summon, monture, familier
        vehicles: coque, hull, collision, artilleur
        infiltration: alarme, garde
        calamities: siège, manifestation
        dangers: poison, maladie, disease, désarmer un piège
        journeys: provisions, survie
        negotiations: concession, interrogatoire, débats
        investigations: indice, clue, découverte
        factions: faveur
        shapes: métamorphose, changer de forme
        charm: domination
        illusion: déguisement
        crafting: fabriquer
        divination: précognition
    """,
    "conspirations": """
        characters: trait principal, traits annexes, signes, sombre secret, dark secret, motivation, questionnaire
        checks: dé de bonus, dé de malus, penalty die, trait tangent, seuil de réussite, malaisé, avantage
        actions: actions multiples
        groups: efforts de groupe
        combat: action simultanée, corps à corps, attaque spéciale, défense désespérée, desperate defence, initiative
        ranged: combat à distance, esquive des armes à feu, dodging, couvert, modificateurs
        armour: protections, gilet pare-balles, armor
        options: catastrophe, pas de limite, open roll, six parfait, perfect six, combat gestalt, échec critique
        health: blessure grave, serious wound, blessure critique, points de vie
        healing: premiers soins, first aid, médecine, fatigue, récupération naturelle
        powers: pouvoirs étranges, réserve psychique, points de psy, sanity
        gaps: recul, la part des ténèbres
    """,
    "segments": """
        time: fenêtre d'action, segment, combattant rapide, endurance du combat
        costs: barème, coût d'une attaque
        initiative: ordre du jeu, modificateur d'équipement
        reactions: attaque d'opportunité, attack of opportunity, action immédiate, pas de placement
        surprise: attaque-surprise, embuscade, ambush, appréhension
        movement: terrain difficile, difficult terrain, élan
        athletics: escalade, nage, saut, jump
        pace: tenir la distance
        attack: mains nues, unarmed, distance de référence
        criticals: dé explosif, plage d'explosion, coup critique, multiplicateur
        finish: achever, sans défense
        grapple: agrippé, empoigner, se libérer
        armour-class: parade, parry, attaque de contact, pris au dépourvu, flat-footed
        cover: couvert, cover, couverture totale
        size: allonge, espace occupé
        effects: cumul, stacking, nature, surnaturel
        health: non létaux
        checks: sauvegarde, vigueur
    """,
}
CASES = [
    (game, term, topic.strip())
    for game, listed in TERMS.items()
    for topic, terms in (row.split(": ") for row in listed.strip().splitlines())
    for term in terms.split(", ")
]


def ask(command, term, game, lang="en"):
    return Session().play([command, term, "--system", game, "--lang", lang])


@pytest.mark.parametrize(("game", "term", "topic"), CASES)
def test_a_term_of_the_texts_finds_its_topic(game, term, topic):
    assert ask("rules", term, game).fields["topic"] == topic


@pytest.mark.parametrize("game", TERMS)
def test_every_title_and_figure_finds_its_own_topic(game):
    topics = bundled.load(f"text/{game}/rules")
    for key, entry in topics.items():
        assert {ask("rules", name, game).fields["topic"] for name in (key, *entry["title"].values())} == {key}
    for name, figure in bundled.load(game).items():
        assert ask("rules", name, game).fields["topic"] == (name if name in topics else figure["topic"])
    assert set(bundled.load("rule_index")[game]) <= set(topics)


@pytest.mark.parametrize(
    ("game", "term", "topic"),
    [("segments", "cumul", "effects"), ("pool", "embuscade", "conflict"), ("conspirations", "six parfait", "options")],
)
def test_help_explains_a_rule_when_no_command_has_that_name(game, term, topic):
    assert ask("help", term, game).fields["topic"] == topic


@pytest.mark.parametrize(("game", "topic"), [("pool", "conflict"), ("conspirations", "ranged"), ("segments", "cover")])
def test_help_cover_leads_to_the_rule_in_every_game(game, topic):
    assert ask("help", "cover", game).fields["topic"] == topic


def test_help_prefers_a_command_and_still_corrects_a_slip():
    assert [each["name"] for each in ask("help", "treat", "conspirations").fields["commands"]] == ["treat"]
    with pytest.raises(Refusal, match="attack"):
        ask("help", "atack", "pool")


def test_other_topics_that_use_the_term_are_listed():
    assert "infiltration" in ask("rules", "ambush", "pool").fields["see_also"]


def test_a_term_of_another_game_says_which(tmp_path):
    refusal = Table(tmp_path / "b.oracle").refused("rules gestalt")
    assert (refusal.code, "--system conspirations" in refusal.message()) == ("unknown_name", True)


def test_a_word_that_no_rule_uses_is_left_out():
    assert ask("rules", "journal intime", "conspirations").fields["topic"] == "contribution"


def test_with_no_campaign_every_game_is_searched():
    assert Session().play('rules "six parfait"').fields["topic"] == "options"


@pytest.mark.parametrize("question", ["zzzz", "the", "***", "x " * 900])
def test_nonsense_finds_nothing(question):
    assert rule_search.search("pool", question) == []
    with pytest.raises(Refusal) as caught:
        ask("rules", question, "pool")
    assert caught.value.code == "unknown_name"
