"""`start PREMISE`: its questions, its hero, its adventure, and what it keeps out of the campaign."""

import re

import pytest

from oracle import Session, bundled
from oracle.content import packs
from oracle.story.premise.questions import MOST_QUESTIONS
from tests.story.players import GAMES, first, play_out, quickly, seen
from tests.support import Sandbox, oracle

KEEPER = {
    "en": "a disgraced lighthouse keeper hunts the wreckers who framed her",
    "fr": "une gardienne de phare déchue traque les naufrageurs qui l'ont piégée",
}
TOO_MODERN = {
    "en": r"\b(cars?|trucks?|taxis?|(tele|smart)?phones?|jets?|helicopters?|computers?|drones?|radios?|cameras?)\b",
    "fr": r"\b(voitures?|camions?|taxis?|téléphones?|avions?|hélicoptères?|ordinateurs?|drones?|radios?|caméras?)\b",
}


def questions(box):
    asked = []
    while box.state.pending:
        asked.append(box.state.pending)
        box("choose 1")
    return asked


def cast(state):
    return {role: state.world[id_].name for role, id_ in state.story.quest.direction.cast.items()}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("lang", "goal", "foes", "home"),
    [
        ("en", "Hunt down the wreckers and clear your name", "the wreckers", "the lighthouse"),
        ("fr", "Traquer les naufrageurs et laver votre nom", "les naufrageurs", "le phare"),
    ],
)
def test_a_premise_is_played_to_its_end_by_a_hero_to_match(game, lang, goal, foes, home):
    box = Sandbox(game, lang=lang, universe=packs.default_for(game, lang))
    box(f'start "{KEEPER[lang]}"')
    assert len(questions(box)) == 4  # it has said who the enemy is, and what the hero wants
    roles = cast(box.state)
    assert (box.state.story.quest.plot.goal, roles["foes"], roles["home"]) == (goal, foes, home)
    assert len(set(roles.values())) == len(roles)
    [card] = [each for each in box.game.cards(box.state, "gm") if each.side == "pc"]
    assert home.split()[1] in str(card)
    assert box.state.setup.universe == "gaslight"
    play_out(box, first)


@pytest.mark.parametrize(("lang", "premise"), [("en", "a cat"), ("fr", "un chat"), ("en", "1893")])
def test_no_more_than_five_questions_are_asked(lang, premise):
    box = Sandbox(lang=lang)
    box(f"start {premise}")
    asked = questions(box)
    assert len(asked) == MOST_QUESTIONS
    assert all(len(each.options) > 1 for each in asked)
    assert box.state.story.quest


def test_answers_are_typed_undone_and_refused_without_harm(table):
    play = table()
    assert play.refused("answer the mayor").code == "nothing_to_answer"
    play(f"start {KEEPER['en']}", "answer nothing", "answer my boat", "answer my sister Ada", "undo")
    assert "Who helps you?" in play.state.pending.question
    assert play.refused("answer the wreckers").code == "cast_twice"
    assert play.refused("next").code == "decision_pending"
    play("do Tom, my cousin --if-safe")
    assert play.refused("answer my honour").code == "unread_answer"
    result = play("do my daughter --if-safe")
    assert "“my daughter”" not in str(result.narration)
    roles = cast(play.state)
    assert (roles["home"], roles["ally"], roles["stake"]) == ("your boat", "Tom", "your daughter")
    assert play.refused("start another story").code == "already_started"


@pytest.mark.parametrize(
    ("premise", "code"),
    [("a thief " * 80, "too_long"), ("?!", "no_words"), ("un voleur qui cherche la fille du roi", "other_language")],
)
def test_a_premise_that_cannot_be_used_is_refused(table, premise, code):
    assert table().refused(f'start "{premise}"').code == code


def test_a_players_own_pc_and_people_come_first(table):
    play = table()
    play(
        "pc add Inès",
        "list add people Marco",
        'list add places "the old mill"',
        "start someone stole my ring, no magic",
    )
    play("answer the mayor")
    assert play.state.pending.options[0].text == "The old mill"
    play("choose 1")
    assert play.state.pending.options[0].text == "Marco"
    play("start")
    assert play.campaign.system.names(play.state, "pc") == ["Inès"]
    assert cast(play.state)["ally"] == "Marco"


@pytest.mark.parametrize(
    ("lang", "premise", "angle", "about"),
    [
        ("en", "I must avenge my father", "avenge", "your father"),
        ("fr", "une journaliste enquête sur un complot", "inquiry", "le complot"),
        ("en", "wolves attack my village", "menace", "the wolves"),
        ("fr", "un marin chasse une baleine blanche", "beast", "la baleine blanche"),
        ("en", "a cook wants to win a contest", "contest", "the contest"),
        ("fr", "une princesse veut reprendre son trône", "reclaim", "votre trône"),
        ("en", "a courier must deliver a vaccine", "deliver", "the vaccine"),
        ("fr", "une nonne s'évade d'un couvent", "breakout", "le couvent"),
        ("en", "a pilgrim must reach the temple", "arrive", "the temple"),
    ],
)
def test_what_a_premise_is_about_is_in_its_summary_and_in_its_endings(lang, premise, angle, about):
    box = Sandbox(lang=lang)
    box(f'start "{premise}" --yes')
    quest, noun = box.state.story.quest, about.split(" ", 1)[1]
    assert quest.direction.angle == angle
    assert noun in quest.plot.hook and noun in quest.plot.goal
    told = bundled.load("director/angles")[angle][lang]
    assert all(re.search(r"\{(about|stake|lair)", each) for each in told["victory"] + told["defeat"])
    play_out(box, first)


@pytest.mark.parametrize(
    ("chosen", "premise", "played", "magic"),
    [
        ("action", "a knight hunts a dragon", "heroic-fantasy", None),
        ("action", "a thief robs a starship", "space-opera", None),
        ("western", "a knight hunts a dragon", "western", True),
        ("western", "1880, a thief", "western", None),
        ("horror", "1893, a thief", "gaslight", True),
        ("kids", "1893, a thief", "kids", None),
        ("heroic-fantasy", "a thief, no magic", "heroic-fantasy", False),
    ],
)
def test_a_chosen_universe_is_kept_unless_the_date_rules_it_out(chosen, premise, played, magic):
    box = Sandbox(universe=chosen)
    box(f"start {premise} --yes")
    era = box.state.story.era
    assert (box.state.setup.universe, era and era.magic) == (played, magic)


@pytest.mark.parametrize("universe", packs.ids())
def test_1893_has_no_car_or_phone_in_any_draw(universe):
    number = packs.ids().index(universe)
    for lang, premise in (("en", "1893, no cars. A thief"), ("fr", "1893, sans voitures. Une voleuse")):
        box = Sandbox(GAMES[number % 3], lang=lang, universe=universe, seed=str(number))
        quickly(box, f'start "{premise}" --yes')
        turns = play_out(box, first, endings=2)
        draws = ["complication -n 60", "obstacle -n 60", "clue -n 60", "invent npc -n 10", "invent place -n 10"]
        turns += [quickly(box, each) for each in [*draws, "complication a chase in the street -n 20", "case start"]]
        assert not re.findall(TOO_MODERN[lang], "\n".join(map(seen, turns)), re.IGNORECASE)


def test_what_cannot_exist_can_be_neither_found_nor_used(table):
    play = table()
    play("start 1893, a thief robs the bank --yes")
    assert play("ask Is there a car nearby?").fields["answer"] == "no"
    assert play("do I call a taxi --yes").turn is None


def test_at_the_prompt_a_sentence_begins_a_game_and_any_line_answers():
    done = oracle(stdin=f"{KEEPER['en']}\n\nthe clock tower\nmara\n\nstart a fire\n")
    assert (done.returncode, done.stderr) == (0, "")
    roles = cast(Session().campaign.state())
    assert (roles["home"], roles["ally"]) == ("the clock tower", "Mara")
    assert "You start a fire" in done.stdout


def test_a_pet_is_at_stake_and_a_city_is_where_the_home_is():
    box = Sandbox()
    box("start a farm girl and her dog hunt a thief in Mexico --yes")
    roles, direction = cast(box.state), box.state.story.quest.direction
    assert (roles["stake"], roles["home"]) == ("your dog", "the farm")
    assert roles["ally"] != "your dog"
    assert direction.ats[direction.cast["home"]] == "on the farm in Mexico"
