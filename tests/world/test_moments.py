"""The player's own words at the game's own moments: cases, options, chases and fights."""

import pytest

from oracle.engine.turn import Context, Turn
from oracle.games.segments.map.ground import Ground
from oracle.intent.deed import Deed
from oracle.intent.matching import accusing, leads, options
from oracle.intent.matching.retelling import retold
from oracle.intent.moment import Moment
from oracle.story import surprises
from oracle.story.adventure.choices import Concluded
from oracle.story.known import remember
from oracle.story.living import present, threads
from oracle.story.state import Access, Suspect

GAMES = ("pool", "conspirations", "segments")
SUSPECTS = {
    "en": {"Ben Okafor": "the photographer", "Pell Varro": "the ship's steward", "Miriam Loeb": "the night editor"},
    "fr": {"Stanislas Roux": "le plombier", "Yara Kieffer": "la trésorière", "Monique Tissot": "la concierge"},
}
ACCUSATIONS = {
    "en": {
        "Races, ferry, toothpicks. It was Okafor.": "Ben Okafor",
        "Ben Okafor killed Danny Quill, and I say so to the whole newsroom.": "Ben Okafor",
        "Pell Varro, you're the thief. Confess.": "Pell Varro",
        "I lock the door and name the steward as the thief.": "Pell Varro",
        "Miriam, you ride a hippogriff. You took the egg. Where is it?": "Miriam Loeb",
        "The killer is the night editor": "Miriam Loeb",
        "Loeb has an alibi, so it must be Okafor": "Ben Okafor",
        "You killed him, Ben, didn't you?": "Ben Okafor",
        'I turn to Varro: "It was you all along."': "Pell Varro",
        "I am sorry, but the rat is your own steward, Varro.": "Pell Varro",
        "Was it Okafor?": None,
        "It was not Okafor": None,
        "I don't think Okafor killed him": None,
        "It was Okafor who found the body": None,
        "I ask Ben if he killed Danny": None,
        "Ben, who killed Danny?": None,
        "Ben, you took the ferry that night": None,
        "I tell Loeb that the killer is left-handed": None,
    },
    "fr": {
        "Je me tourne vers le plombier : « C'est vous, Stanislas. Vous êtes gaucher. »": "Stanislas Roux",
        "C'est Yara Kieffer, la trésorière. Je la confronte devant tout le monde.": "Yara Kieffer",
        "La coupable, c'est la concierge": "Monique Tissot",
        "Madame Tissot, vous avez volé la clé. Avouez !": "Monique Tissot",
        "Le voleur ne peut être que Roux": "Stanislas Roux",
        "Je dénonce le plombier": "Stanislas Roux",
        "Ce n'est pas Yara": None,
        "Est-ce que c'est Yara ?": None,
        "C'est vous qui avez les clés, Madame Tissot": None,
        "Je demande à Yara si elle a tué Paul": None,
        "J'arrête de suivre Yara": None,
    },
}
LEADS = {
    "en": ("the boiler where the killer's gloves were burned", "the ship's mind", "the dead man's notebook"),
    "fr": ("le tracé à la craie", "l'insomniaque du sixième", "le registre des clés"),
}
FOLLOWED = {
    "en": {
        "I go down to the boiler room and rake through the ashes.": "place",
        "I climb down the stairs and check the boiler for soot": "place",
        "Ship, which of the delegation were awake during the last jump?": "witness",
        "I leaf through Danny's notebook, looking for names": "document",
        "Sorry to bother you, ship. Did you see anyone?": "witness",
        "Let's have a look at that notebook": "document",
        "I burn the notebook": None,
        "What does the notebook say?": "document",
        "I put the pen back in my notebook": None,
        "I ask Okafor about the boiler": None,
        "Is the killer a man?": None,
        "I look for the killer": None,
    },
    "fr": {
        "J'examine le tracé à la craie : gaucher ou droitier ?": "place",
        "Je sonne chez l'insomniaque et je lui demande ce qu'il a entendu": "witness",
        "Dites-moi, l'insomniaque, qu'avez-vous entendu ?": "witness",
        "Je descends à la loge feuilleter le registre": "document",
        "Je montre mon bout de craie à la concierge": None,
        "Madame Tissot, qui a les clés ?": None,
    },
}
LABELS = {
    "en": ("Strike a bargain with Leo", "Ask Elowen for more time", "Stay to tea", "Do without"),
    "fr": ("Promettre votre aide en retour", "Demander un délai à Peio", "Rester dîner", "Vous en passer"),
}
CHOSEN = {
    "en": {
        "I've still got a friend in Records. Help me and I'll get you your file.": 1,
        "I shake her hand on the deal": 1,
        "I offer to pay the fees if she tells me who took the crystal.": 1,
        "Elowen, I only left an hour ago. Give me three days, please.": 2,
        "Could you give me a little more time?": 2,
        "I stay for tea": 3,
        "No thanks, Leo. No deal.": 4,
        "Leo, what's the deal with this place?": None,
        "I offer Leo a cigarette": None,
        "I do not stay to tea": None,
        "I sniff the tea": None,
    },
    "fr": {
        "Aidez-moi et je vous trouverai votre dossier": 1,
        "Marché conclu !": 1,
        "Peio, laissez-moi deux jours, je vous en prie": 2,
        "Je reste dîner": 3,
        "Non merci, je me débrouillerai": 4,
        "Je ne reste pas dîner": None,
        "Qui vient dîner ?": None,
    },
}


def _moment(game):
    return Moment(game.campaign.system, game.campaign.state(), "table")


def _case(table, lang):
    moment = _moment(table("pc add Inès", "case start", lang=lang))
    case = moment.state.story.case
    case.suspects = [Suspect(name=name, role=role) for name, role in SUSPECTS[lang].items()]
    kinds = ("place", "witness", "document")
    case.ahead.accesses = [Access(kind=kind, lead=lead, text="") for kind, lead in zip(kinds, LEADS[lang], strict=True)]
    return moment


@pytest.mark.parametrize("lang", ACCUSATIONS)
def test_an_accusation_in_ordinary_words(table, lang):
    moment = _case(table, lang)
    assert {line: accusing.accused(Deed.of(moment, line)) for line in ACCUSATIONS[lang]} == ACCUSATIONS[lang]


@pytest.mark.parametrize("lang", FOLLOWED)
def test_naming_a_lead_follows_it(table, lang):
    moment = _case(table, lang)
    assert {line: leads.named(Deed.of(moment, line), "Inès") for line in FOLLOWED[lang]} == FOLLOWED[lang]


@pytest.mark.parametrize("lang", CHOSEN)
def test_doing_what_an_option_says_chooses_it(table, lang):
    moment = _moment(table("start", lang=lang))
    first = moment.decision.options[0]
    moment.decision.options = [first.model_copy(update={"text": label}) for label in LABELS[lang]]
    assert {line: options.chosen(Deed.of(moment, line), "Inès") for line in CHOSEN[lang]} == CHOSEN[lang]


@pytest.mark.parametrize(
    ("lang", "line", "did", "tried"),
    [
        ("en", "I grab my hat and jump", "grab your hat and jump", "grab your hat and try to jump"),
        ("fr", "Je me glisse sous un lit", "vous glissez sous un lit", "tentez de vous glisser sous un lit"),
        ("fr", "J'escalade la grille", "escaladez la grille", "tentez d'escalader la grille"),
    ],
)  # fmt: skip
def test_a_deed_is_turned_round(lang, line, did, tried):
    assert retold(line, lang, [])[1:3] == (did, tried)


@pytest.mark.parametrize("system", GAMES)
def test_a_chase_tells_what_the_player_did(table, system):
    game = table("pc add Inès", "npc add Brute", "chase start --against Brute --obstacle market", system=system)
    proposal = game("do I overturn a fruit stall")["proposal"]
    assert proposal["line"].startswith("chase run Inès")
    assert proposal["understood"] == "overturn a fruit stall, to get past market"
    result = game("do I overturn a fruit stall --yes")
    brief = result.brief or game("keep").brief
    opening = "You try to overturn" if brief.outcome == "failure" else "You overturn"
    assert brief.prose.startswith(f"{opening} a fruit stall.")


def test_a_chase_is_rolled_as_the_verb_says(table):
    game = table("pc add Inès", "npc add Brute", "chase start --against Brute")
    lines = ("I smash through the fence", "I swerve between the carts", "I bluff my way through the checkpoint")
    assert [game(f"do {each}")["proposal"]["line"].split()[3] for each in lines] == ["FOR", "DEX", "CHA"]


IN_A_FIGHT = {
    "en": {
        "To hell with this. I run for my ship.": "flee",
        "I drop my weapon, raise my hands and demand to be taken to the Regent.": "surrender",
        "I shout that Sarn has betrayed them and I have the proof.": "parley",
        "I threaten Brute": "parley",
        '"Drop your weapon or I open fire!"': "parley",
        "I aim carefully and squeeze the trigger": "attack",
        "I kick him in the knee": "attack",
        "I back away slowly towards the kitchen": "flee",
        "I duck behind the bar and punch Brute": "attack",
    },
    "fr": {
        "Je prends mes jambes à mon cou": "flee",
        "Je lève les mains : « Je me rends ! »": "surrender",
        "Je sors une seringue et je la plante dans le cou du plus grand": "attack",
        "Je fonce dans le tas": "attack",
        "Rendez-vous, vous êtes cernés !": "parley",
    },
}


def _fight(table, system, lang="en"):
    return table("pc add Inès", "npc add Brute", "conflict start Brute", system=system, lang=lang)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("lang", IN_A_FIGHT)
def test_in_a_fight_not_everything_is_a_blow(table, system, lang):
    game = _fight(table, system, lang)
    assert {line: game(f"do {line}")["proposal"]["line"].split()[0] for line in IN_A_FIGHT[lang]} == IN_A_FIGHT[lang]


def test_tending_a_wound_is_first_aid(table):
    game = table("pc add Inès", "npc add Brute", "hurt Inès 2", "conflict start Brute")
    assert game("do I slap a medpatch on my wound")["proposal"]["line"] == "aid Inès Inès"


@pytest.mark.parametrize("system", GAMES)
def test_surrender_ends_the_fight(table, system):
    game = _fight(table, system)
    game("surrender")
    assert not _moment(game).fighting
    assert game.refused("surrender").code == "no_fight"


@pytest.mark.parametrize(
    ("system", "won", "lost"),
    [
        ("pool", "6,6", "1,1"),
        ("conspirations", "--difficulty 1 --dice 5,4", "--difficulty 30 --dice 2,3"),
        ("segments", "20", "1"),
    ],
)
def test_a_parley_ends_the_fight_only_if_it_is_won(table, system, won, lost):
    for dice, goes_on in ((won, False), (lost, True)):
        game = _fight(table, system)
        game(f"parley Inès Brute {dice if dice.startswith('--') else f'--dice {dice}'}")
        assert _moment(game).fighting == goes_on


def test_next_says_that_the_scene_is_not_settled(table):
    assert "not settled" in table("start")("next").lines[0]


@pytest.mark.parametrize(("role", "comes"), [("a judge", True), ("a judge, in jail since Monday", False)])
def test_a_thread_brings_nobody_out_of_jail(table, role, comes):
    moment = _moment(table("pc add Inès"))
    t = Turn(moment.game, moment.state, Context())
    thread = threads.open_(t, "your promise", "promise", about=remember(t, "people", "Peio", role))
    moment.state.story.scene.number += 1
    assert threads.due(t) is None
    assert all(surprises.event(t).name != thread.name for _ in range(20))
    moment.state.story.scene.number += 2
    assert (threads.due(t) is thread) == comes


@pytest.mark.parametrize("system", GAMES)
def test_beaten_foes_can_be_questioned(table, system):
    game = table("start", system=system, universe="noir", seed=101)
    game("do I punch the men in raincoats --yes")
    moment = _moment(game)
    t = Turn(moment.game, moment.state, Context())
    moment.state.pending, moment.state.agenda = None, []
    Concluded(won=True).run(t)
    assert "the men in raincoats" in [each.name for each in present.company(t) if each.status == "beaten"]


def test_on_a_map_taking_cover_goes_where_there_is_some(table, tmp_path):
    (tmp_path / "wall.txt").write_text(".......\n.......\n..#....\n..#....\n")
    fight = f"conflict start Ogre --map {tmp_path / 'wall.txt'} --at Aénor=B1 --at Ogre=G1 --surprise pc --lead 3"
    game = table("pc add Aénor --like knight", "npc add Ogre", fight, system="segments", mode="gm")

    def cover():
        state = game.campaign.state()
        return Ground(state).cover(state.find("Ogre"), state.find("Aénor"))

    assert cover() == "none"
    game("do I dive for cover --yes")
    assert cover() != "none"
