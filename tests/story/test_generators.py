"""Complications, obstacles and clues that are about the request, and pairs of words."""

import re

import pytest

from oracle import Session, bundled
from oracle.content import motifs, stock_scenes
from oracle.core import text, topics
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.story.generators.mentions import Situation
from oracle.story.generators.sentence import vocabulary
from tests.support import Sandbox

CELLAR = "the rogue fails to pick the lock of the duke's wine cellar"


def read(said, lang):
    return {each.motif.id: each for each in Situation(said, lang).mentions()}


def drawn(line):
    return Session().play(line)["options"]


def texts(options):
    return [each["text"] for each in options]


def about(options):
    return {id_ for each in options for id_ in each["about"]}


@pytest.mark.parametrize(
    ("said", "lang", "expected"),
    [
        (CELLAR, "en", "pick-lock lock noble cellar"),
        ("they park the van and ring the bank", "en", "truck bank"),
        ("the ring is mine, and it is safe", "en", "jewel"),
        ("the guards train in the park", "en", "guard park"),
        ("a ghost keeps appearing", "en", "ghost"),
        ("a train robbery", "en", "train heist"),
        ("the necklace vanished", "en", "jewel theft"),
        ("the girl vanished", "en", "child disappearance"),
        ("haggling with a fence", "en", "bargain smuggler"),
        ("the decker botches the run", "en", "hack"),
        ("il ferme la porte et je marche vers la tour", "fr", "door tower"),
        ("il la porte à la ferme", "fr", "farm"),
        ("à son tour, elle serre un coffret en bois", "fr", "box"),
        ("elle accuse le garde dans la serre", "fr", "guard greenhouse"),
        ("je bois dans le bois", "fr", "forest"),
        ("le marché est fermé", "fr", "market"),
        ("des zombies les poursuivent", "fr", "undead chase"),
    ],
)
def test_a_word_counts_only_where_it_can_stand(said, lang, expected):
    assert set(read(said, lang)) == set(expected.split())


@pytest.mark.parametrize(
    ("said", "lang", "id_", "noun", "gender", "plural"),
    [
        (CELLAR, "en", "cellar", "the duke's wine cellar", "n", False),
        ("they insult Lady Ashby", "en", "noble", "Lady Ashby", "f", False),
        ("past two sentries", "en", "guard", "the sentries", "m", True),
        ("Poursuite en gondole", "fr", "small-boat", "la gondole", "f", False),
        ("dans une auberge", "fr", "inn", "l'auberge", "f", False),
        ("par les canaux", "fr", "canal", "les canaux", "m", True),
        ("ils mentent à la capitaine", "fr", "commander", "la capitaine", "f", False),
    ],
)
def test_the_gms_noun_keeps_its_gender_and_number(said, lang, id_, noun, gender, plural):
    found = read(said, lang)[id_].noun
    assert (found, found.gender, found.plural) == (noun, gender, plural)


@pytest.mark.parametrize("seed", range(8))
def test_three_options_spread_over_the_request_and_differ_in_kind(seed):
    options = drawn(f'complication "{CELLAR}" --seed {seed}')
    assert "pick-lock" in options[0]["about"] and "cellar" in about(options)
    entries = [each for id_ in about(options) for each in motifs.entries(id_, "en").complications]
    staged = [each for each in stock_scenes.listed() if each.id in about(options)]
    entries += [each for scene in staged for each in stock_scenes.entries(scene, "en").complications]
    kinds = {
        each.kind
        for each in entries
        if any(max(text.SLOT.sub("|", each.text).split("|"), key=len) in said for said in texts(options))
    }
    assert len(kinds) == 3


def test_someone_elses_deed_is_not_the_heroes_mishap():
    assert "steal" not in about(drawn("complication a guard steals the ledger -n 10"))
    assert "steal" in about(drawn("complication the party steals the ledger"))


def test_the_request_gives_the_period_when_no_universe_does():
    castle, servers = (
        " ".join(texts(drawn(f"complication the cellar of the {it} -n 100"))) for it in ("castle", "server room")
    )
    assert "find a candle" in castle and "find a candle" not in servers
    assert not re.search(r"\b(phone|camera|car)\b", castle)


def test_a_chase_on_foot_has_no_vehicles_obstacle():
    riding = [each.text for each in motifs.entries("canal", "en").obstacles if each.mode == "ride"]
    on_foot, afloat = (
        " ".join(texts(drawn(f"obstacle {how} along the canal -n 20"))) for how in ("on foot", "by gondola")
    )
    assert riding and all(each in afloat and each not in on_foot for each in riding)


@pytest.mark.parametrize(("lang", "notice"), [("en", "nothing written"), ("fr", "rien d'écrit")])
def test_a_miss_is_said_and_comes_with_words(lang, notice):
    result = Session().play(f"complication zxqv blorf --lang {lang}")
    assert notice in result.lines[0] and [each["about"] for each in result["options"]] == [[]] * 3
    assert len(result["meaning"]) == 3 and all(pair in result.lines[-1] for pair in result["meaning"])


def test_asking_again_gives_new_ones_unless_there_is_a_seed(table):
    for ask in (table(mode="gm"), Session().play):
        said = [each for _ in range(4) for each in texts(ask(f'complication "{CELLAR}"')["options"])]
        assert len(set(said)) == 12
    ask = Session().play
    assert ask(f'clue "{CELLAR}" --seed 1')["options"] == ask(f'clue "{CELLAR}" --seed 1')["options"]


def test_complications_and_obstacles_share_nothing():
    one, other = (
        texts(drawn(f"{command} rooftop chase -n 30 --universe noir")) for command in ("complication", "obstacle")
    )
    assert not [said for said in one if any(said in each for each in other)]


def test_with_no_request_the_scene_is_the_subject(table):
    gm = table('scene Find the will --place "the wine cellar"', mode="gm")
    assert [each["about"] for each in gm("complication")["options"]] == [["cellar"], ["cellar"], []]


def test_a_request_with_no_setting_happens_in_the_scene(table):
    gm = table('scene Find the will --place "the wine cellar"', mode="gm")
    options = gm("complication a failed bribe -n 14")["options"]
    here = [each.text for each in motifs.entries("cellar", "en").complications]
    assert about(options) == {"bribe", "bribing"} and any(said in here for said in texts(options))


def test_choosing_a_complication_opens_its_thread(table):
    gm = table(mode="gm")
    offered = texts(gm("complication the cellar -n 10")["options"])
    gm(f"choose {next(at for at, said in enumerate(offered, 1) if 'stolen ham' in said)}")
    assert [each["name"] for each in gm("world")["entities"] if each["kind"] == "thread"] == ["the servant's silence"]


def test_a_users_table_keeps_one_place_in_three(table, tmp_path):
    (tmp_path / "mine.txt").write_text("1 A goat escapes\n2 The roof leaks\n")
    gm = table(f"table import {tmp_path / 'mine.txt'} --name mine", "table use mine --as complication")
    assert [each["source"] for each in gm("complication the cellar")["options"]] == ["tables", "tables", "user"]


def test_children_and_excluded_topics_are_spared():
    def cellar(box):
        return " ".join(texts(box("complication the cellar -n 20").fields["options"]))

    wary = Sandbox(universe="horror")
    wary.state.style.excluded = ["ham"]
    assert "knocks twice" in cellar(Sandbox(universe="horror")) and "stolen ham" in cellar(Sandbox(universe="horror"))
    assert "knocks twice" not in cellar(Sandbox(universe="kids")) and "stolen ham" not in cellar(wary)


def test_a_chase_starts_among_what_is_here(table):
    gm = table("pc add Ann", "npc add Bob", 'scene Get out --place "the market"', mode="gm")
    steps = texts(gm("chase start --against Bob --on-foot")["chase"]["obstacles"])
    staged = [each.scene for each in stock_scenes.called_for(["market"], "en", "obstacles") if each.heard]
    listed = [motifs.entries("market", "en"), *(stock_scenes.entries(each, "en") for each in staged)]
    assert len(steps) == 3 and set(steps[:2]) <= {each.name for entries in listed for each in entries.obstacles}


def test_a_model_is_shown_matching_entries():
    box = Sandbox()
    [order] = play(box.game, box.state, box.game.grammar.parse("clue the cellar"), Context()).orders
    assert all(each.text in order.instruction for each in motifs.entries("cellar", "en").clues)


@pytest.mark.parametrize("lang", text.LANGS)
def test_meaning_has_two_hundred_words_a_side(lang):
    for side in ("actions", "themes"):
        words = [each.strip() for each in bundled.load(f"words/meaning/{lang}")[side].split(",")]
        assert len(words) == len(set(words)) >= 200
    pairs = [each.split(" / ") for each in texts(drawn(f"sens -n 100 --lang {lang}"))]
    assert [len(set(side)) for side in zip(*pairs, strict=True)] == [100, 100]


@pytest.mark.parametrize("lang", text.LANGS)
def test_the_sentences_vocabulary_names_real_motifs(lang):
    known = vocabulary(lang)
    named = {*known["nouns"], *known["verbs"], *known["trades"], *known["trades"].values()}
    assert named | {each["is"] for each in known["senses"].values()} <= set(motifs.ids())


def stock(id_, lang="en"):
    scene = next(each for each in stock_scenes.listed() if each.id == id_)
    return {each.text for each in getattr(stock_scenes.entries(scene, lang), scene.gives)}


@pytest.mark.parametrize("seed", range(4))
def test_the_universe_makes_up_for_a_request_that_calls_for_no_scene(seed):
    options = drawn(f"complication the doctor has been odd ever since last week --universe noir --seed {seed}")
    assert "doctor" in options[0]["about"] and stock("mishap-noir") & set(texts(options[1:]))
    assert about(terse := drawn(f"complication the doctor --universe noir --seed {seed}")) >= {"doctor"}
    assert not stock("mishap-noir") & set(texts(terse))


@pytest.mark.parametrize("seed", range(4))
def test_a_broad_scene_gives_way_to_a_narrow_one(seed):
    options = drawn(f"complication they are preparing to defuse the bomb --universe action --seed {seed}")
    assert set(texts(options)) <= stock("defusing-a-bomb")


def test_why_they_run_is_no_obstacle():
    line = "obstacle running after a boy who saw the murder --universe noir --seed"
    assert not any("murder" in about(drawn(f"{line} {seed}")) for seed in range(6))


@pytest.mark.parametrize("lang", text.LANGS)
def test_no_stock_scene_shows_children_a_grim_topic(lang):
    grim = ["blood", "corpses", "torture", "drugs", "alcohol", "slavery", "guns", "sex", "suicide"]
    open_ = [each for each in stock_scenes.listed() if "kids" not in each.never and "kids" in (each.only or ["kids"])]
    entries = [entry for each in open_ for entry in getattr(stock_scenes.entries(each, lang), each.gives)]
    assert [each.text for each in entries if not each.grim and topics.mentions(each.text, grim, lang)] == []


@pytest.mark.parametrize(
    ("said", "lang", "id_"),
    [
        ("at the library looking up past drownings at the lake", "en", "clue-local-history"),
        ("someone stole the senator's letters", "en", "clue-theft"),
        ("after the theft they read the senator's letters", "en", "clue-letters"),
        ("they question the farmers about the arson", "en", "clue-asking-around"),
        ("they inspect the royal crypt where the relic was stolen", "en", "clue-theft"),
        ("un prêtre retrouvé démembré dans la forge", "fr", "clue-crime-scene"),
        ("ils inspectent la forge", "fr", "clue-shop"),
    ],
)
def test_clues_keep_to_the_means_then_the_affair_then_the_place(said, lang, id_):
    for seed in range(4):
        assert set(texts(drawn(f'clue "{said}" --universe horror --lang {lang} --seed {seed}'))) <= stock(id_, lang)
