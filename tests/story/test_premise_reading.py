"""What a premise's own words give, before any question."""

import pytest

from oracle import bundled
from oracle.content.eras import Era
from oracle.story.premise import answers, dating, reading
from oracle.story.premise.draft import Draft


def read(text, lang):
    draft = Draft()
    reading.read(draft, dating.read(text, lang).rest, lang)
    found = {role: one.name for role, one in draft.premise.cast().items()}
    others = {"kind": draft.kind, "hero": draft.concept, "name": draft.name, "gender": draft.gender}
    others |= {part: one.name for part in ("victim", "region", "topic") if (one := getattr(draft, part))}
    return " | ".join(f"{key}={value}" for key, value in (others | found).items() if value)


ENGLISH = """
a disgraced lighthouse keeper hunts the wreckers who framed her
kind=clear_name | hero=disgraced lighthouse keeper | gender=f | villain=the wreckers
I'm a retired assassin and the cartel kidnapped my daughter
kind=rescue | hero=retired assassin | villain=the cartel | stake=your daughter
Mara, a smuggler, must steal the crown from the Iron Duke with the help of her brother Tom
kind=heist | hero=smuggler | name=Mara | gender=f | villain=the Iron Duke | ally=Tom | token=the crown
pirates stole my ship
kind=recover | villain=the pirates | token=your ship
a detective in 1920s Chicago hunts the man who killed his partner
kind=revenge | hero=detective | gender=m | victim=your partner | region=Chicago
My name is Ilse Varga. I am a nurse and I need to get my son out.
kind=rescue | hero=nurse | name=Ilse Varga | stake=your son
my brother vanished in the old mine three years ago
kind=rescue | stake=your brother | lair=the old mine
I am a monk, and something is killing the novices at the abbey
kind=protect | hero=monk | gender=m | home=the abbey | stake=the novices
an exiled princess wants to reclaim her throne from her uncle
kind=recover | hero=exiled princess | gender=f | villain=your uncle | token=your throne
A young wizard looks for her missing master
kind=rescue | hero=young wizard | gender=f | stake=your master
SPACE PIRATES ATTACK THE COLONY
kind=protect | villain=the space pirates | stake=the colony
I'm a dragon and adventurers keep stealing my gold
kind=recover | hero=dragon | villain=the adventurers | token=your gold
A doctor must find a cure before it kills her husband
kind=recover | hero=doctor | gender=f | stake=your husband | token=the cure
Robin, a poacher, steals from the rich
kind=heist | hero=poacher | name=Robin
A princess who doesn't want to be rescued
hero=princess | gender=f
"""
FRENCH = """
une gardienne de phare déchue traque les naufrageurs qui l'ont piégée
kind=clear_name | hero=gardienne de phare déchue | gender=f | villain=les naufrageurs
Mara, contrebandière, doit voler la couronne au duc de Fer avec l'aide de son frère Tom
kind=heist | hero=contrebandière | name=Mara | gender=f | villain=le duc de Fer | ally=Tom | token=la couronne
Ma sœur Lili a été enlevée par les fées
kind=rescue | villain=les fées | stake=Lili
Une fermière et son robot défendent le ranch des pillards
kind=protect | hero=fermière | gender=f | villain=les pillards | ally=votre robot | stake=le ranch
un chevalier trahi par son roi veut se venger
kind=revenge | hero=chevalier | gender=m | villain=votre roi
Londres, XIXe siècle, un ramoneur enquête sur la mort de son père
kind=discover | hero=ramoneur | gender=m | victim=votre père | region=Londres | topic=la mort de votre père
J'ai été accusée à tort d'un meurtre et je dois laver mon nom
kind=clear_name | gender=f
Kaito est un jeune samouraï dont le maître a été tué par des ninjas
kind=revenge | hero=jeune samouraï | name=Kaito | gender=m | victim=votre maître | villain=les ninjas
le chat d'une sorcière doit la sauver des inquisiteurs
kind=rescue | hero=chat d'une sorcière | gender=m | villain=les inquisiteurs
une corsaire veut libérer son équipage du gouverneur
kind=rescue | hero=corsaire | gender=f | villain=le gouverneur | stake=votre équipage
Une infirmière de nuit remarque que des patients disparaissent
kind=rescue | hero=infirmière de nuit | gender=f | stake=les patients
je dois de l'argent à la mafia
kind=escape | villain=la mafia
une nonne s'évade d'un couvent
kind=escape | hero=nonne | gender=f | lair=le couvent
"""


def cases(listed, lang):
    lines = listed.strip().splitlines()
    return [(lang, *pair) for pair in zip(lines[::2], lines[1::2], strict=True)]


@pytest.mark.parametrize(("lang", "text", "expected"), cases(ENGLISH, "en") + cases(FRENCH, "fr"))
def test_who_is_who(lang, text, expected):
    assert read(text, lang) == expected


@pytest.mark.parametrize(
    ("lang", "text", "year", "banned"),
    [
        ("en", "1893, no cars", 1893, ["cars"]),
        ("en", "A hunter in the desert. No guns, no horses.", None, ["guns", "horses"]),
        ("en", "in a world without electricity, a courier runs", None, ["electricity"]),
        ("en", "a nun, medieval, magic doesn't exist", 1300, ["magic"]),
        ("en", "a sailor with no memory and no sword owes 5000 dollars", None, []),
        ("fr", "Paris, années 30, sans magie", 1935, ["magie"]),
        ("fr", "En 1750. Ni armes à feu ni chevaux.", 1750, ["armes à feu", "chevaux"]),
        ("fr", "un marin sans mémoire, sans le sou, doit 2000 francs", None, []),
    ],
)
def test_dates_and_bans(lang, text, year, banned):
    found = dating.read(text, lang)
    assert (found.year, found.banned) == (year, banned)


@pytest.mark.parametrize(
    ("lang", "role", "text", "name", "other"),
    [
        ("en", "villain", "silas", "Silas", ""),
        ("en", "villain", "it's the harbourmaster, I think", "the harbourmaster", ""),
        ("en", "ally", "Ada, a printer", "Ada", "the printer"),
        ("en", "home", "on my ship", "your ship", "on your ship"),
        ("fr", "ally", "gaspard, le cocher", "Gaspard", "le cocher"),
        ("fr", "home", "auberge", "l'auberge", "à l'auberge"),
        ("fr", "stake", "mes enfants", "vos enfants", ""),
    ],
)
def test_an_answer_becomes_a_name_that_fits_a_sentence(lang, role, text, name, other):
    one = answers.figure(text, role, lang)
    assert (one.name, one.text or one.at) == (name, other)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_suggestion_of_every_trade_is_read_whole(lang):
    for trade in bundled.load("premise/trades").values():
        for role, said in trade[lang]["cast"].items():
            one = answers.figure(said, {"lair": "home", "foes": "villain"}.get(role, role), lang)
            assert one.name == said
            assert one.plural or role != "foes"


@pytest.mark.parametrize(
    ("era", "lang", "out", "kept"),
    [
        (Era(year=1893), "en", "A cargo jet waits.", "The train is late, and a telegram says why."),
        (Era(year=1720), "en", "The train is late.", "He draws a pistol."),
        (Era(year=1893), "fr", "Le téléphone sonne.", "Il se tait, car il a peur."),
        (Era(period="archaic"), "fr", "Le train siffle.", "Il est en train de mentir."),
        (Era(banned=["cars"]), "en", "A truck blocks the road.", "A helicopter lands."),
        (Era(banned=["horses"]), "en", "The mare bolts.", "The dog bolts."),
        (Era(banned=["pineapples"]), "en", "He peels a pineapple.", "He peels a pear."),
        (Era(magic=False), "fr", "Un fantôme passe.", "Il sort de la pièce."),
        (Era(year=1893, spared=["robot"]), "en", "A phone rings.", "The automaton bows."),
    ],
)
def test_what_an_era_rules_out(era, lang, out, kept):
    assert era.rules_out(out, lang)
    assert not era.rules_out(kept, lang)
