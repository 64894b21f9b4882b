import re
from pathlib import Path

import pytest

from oracle import bundled
from oracle.core.topics import canonical, mentions


@pytest.mark.parametrize(
    ("topic", "expected"),
    [("les Araignées", "spiders"), ("spider", "spiders"), ("armes à feu", "guns"), ("Clowns", "clowns")],
)
def test_a_topic_has_one_id_in_both_languages(topic, expected):
    assert canonical(topic) == expected


def test_every_documented_tag_has_its_words():
    page = (Path(__file__).parents[2] / "docs/authors/packs.md").read_text(encoding="utf-8")
    tags = re.findall(r"`(\w+)`", next(line for line in page.splitlines() if "may exclude" in line))
    assert len(tags) >= 18
    assert set(tags) <= set(bundled.load("topics")["topics"])


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Une MYGALE descend du plafond.", "spiders"),
        ("Cobwebs hang from the beam.", "araignees"),
        ("Le mur est couvert de sang.", "blood"),
        ("A boy is trapped in the car.", "children"),
        ("Le cheval blessé s'effondre.", "animals"),
        ("A clown waves.", "Clowns"),
        ("They kidnapped the mayor.", "kidnapping"),
        ("Des chevaux passent.", "le cheval"),
        ("Two wolves howl.", "wolf"),
        ("The zombie turns.", "zombies"),
        ("La voiture a eu un accident.", "accidents de voiture"),
    ],
)
def test_mentions(text, topic):
    assert mentions(text, ["slavery", topic]) == topic


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("She sang in the rain.", "blood"),
        ("Il garde son sang-froid.", "blood"),
        ("Le pirate rate la marche.", "rats"),
        ("Vous grillez le feu rouge.", "fire"),
        ("A child sells flowers. The guard is dead.", "children"),
        ("La route serpente.", "snakes"),
        ("The voiture is red.", "accidents de voiture"),
        ("Anything at all.", " (.* "),
        ("He takes care.", "cars"),
        ("The cat did not go missing until Wednesday.", "animals"),
        ("The dog comes hurtling over to help.", "animals"),
        ("The horse stamps in the stable.", "animals"),
        ("The queue snakes past the bakery.", "snakes"),
        ("Votre sang se glace.", "blood"),
    ],
)
def test_lookalikes_pass(text, topic):
    assert mentions(text, [topic]) is None
