"""What is played to make a release's saves. A line that the moment refuses is skipped."""

GAMES = ("pool", "conspirations", "segments")

# Whole adventures: language, mode and universe.
ADVENTURES = [
    ("en", "solo", "noir"),
    ("fr", "solo", "heroic-fantasy"),
    ("fr", "gm", "horror"),
    ("en", "gm", "cyberpunk"),
    ("en", "solo", "western"),
    ("fr", "solo", "space-opera"),
    ("en", "solo", "kids"),
    ("fr", "solo", "action"),
]

CASTS = {
    "pool": [
        "pc add Inès --stat DEX=3 --speciality Conduite",
        "pc add Malik --stat FOR=3",
        "item add Inès pistolet --damage 3 --die d8",
        "item add Inès berline --kind vehicle --protection 2 --die d8",
        "item add Inès ferraille --kind supply --die d6",
        "npc add Vautour --threat 2 --health 12",
        "npc add Sirène --threat 2 --health 6 --charms",
        "npc trait Vautour Vaniteux --threat 1 --when persuade --hidden",
        "set Inès inspiration 1",
        "set Malik inspiration 1",
    ],
    "conspirations": [
        "pc add Inès --trait Boxe=4 --trait Conduite=3 --physical Boxe --power Télépathie=2 --secret Indic",
        "pc add Malik --trait Tir=3 --trait Secourisme=3 --flaw Endetté",
        "item add Malik pistolet --weapon handgun",
        "npc add Vautour --trait Cogneur=3 --physical Cogneur",
    ],
    "segments": [
        "pc add Inès --like duellist",
        "pc add Malik --like ranger",
        "npc add Vautour --like captain",
        "npc add Croc --like wolf",
    ],
}

# What a GM prepares, in any game.
PREPARATION = [
    "note Le cœur de l'auberge --pin",
    "note The ferryman lies --secret --pin",
    "note Il pleut depuis trois jours",
    'list add people "Odile Marsan" --text "tient le bac" --secret "doit tout à Vautour"',
    'list add places "Le Vieux Quai" --text "des grues rouillées"',
    'list add threads "Qui a coupé l\'amarre ?"',
    'list add factions "Les Dockers" --text "veulent le port" --step "la grève" --step "le blocus"',
    "style --tone sombre --length short --person third --exclude araignées",
    "ask Le bac est-il en retard ? --odds likely",
    "roll 3d6",
    "scene Sur le quai --place Quai",
    "invent npc -n 2",
    "choose 1",
    "invent place -n 2",
    "choose 2",
    "invent faction -n 2",
    "choose 1",
    "complication",
    "choose 2",
    "obstacle",
    "choose 1",
    "clue",
    "choose 3",
    "invent adventure -n 2",
    "choose 1",
]
OWN_CASE = [
    'case start Le bac a disparu --suspect "Sorel: le directeur" --suspect "Quill: l\'assureur" --culprit Quill'
    ' --truth "Quill a coulé le bac" --discovery "Il est parti avant minuit" --place "Le ponton: un ticket"'
    ' --witness "Le gardien: il a levé la barrière" --clears Sorel',
    "case search Inès place",
    "case search Inès witness",
    "case search Malik place",
    "case accuse Quill",
]

_FIGHT = "conflict start Vautour Sirène"
_CALAMITY = [
    "calamity add Tempête --scale regional --objective digue --objective phare --objective port",
    "calamity manifestation Tempête vague --damage 1 --shock shock",
]
_MAP = "conflict start Vautour Croc --map ruins"

# Short scenes that leave a decision pending, played within an adventure.
SCENES = {
    "pool": [
        ["house harsh_complications on", *["check Inès DEX --difficulty 2 --use pistolet"] * 3],
        ["check Inès CHA --against Vautour"] * 2,
        [_FIGHT, *["attack Inès Vautour --stat DEX --use pistolet", "attack Malik Sirène --stat FOR"] * 2],
        [f"{_FIGHT} --ambushed", "manoeuvre Inès Vautour", "study Malik Vautour", "flee Inès Vautour"],
        ["manoeuvre Inès Vautour", "study Malik Vautour", "flee Inès Vautour"],
        ["study Malik Vautour", "flee Inès Vautour"],
        ["chase start --against Vautour", *["chase run Inès DEX --use berline"] * 3],
        ["journey start Brest", *["journey run Inès CON"] * 3],
        ["infiltration start Douane", *["infiltration run Inès DEX"] * 2],
        ["negotiation start --against Vautour", *["negotiation run Inès CHA"] * 2],
        [*_CALAMITY, "calamity face Inès Tempête vague", *["calamity act Inès Tempête DEX"] * 3],
        ["item add Inès Ombre --kind corruption --die d4", *["item use Inès Ombre"] * 6],
        [
            "item add Inès Ombre --kind corruption --die d4",
            "item add Inès Flamme --die d4 --damage 2 --corrupts Ombre --price shock",
            *["check Inès INT --use Flamme --difficulty 2"] * 4,
        ],
        ["danger Inès DEX éboulis --shock horror --afflicts Venin", "affliction treat Malik Inès", "disarm Inès DEX"],
        ["affliction add Inès Venin", "affliction treat Malik Inès"],
        ["hurt Inès 3", "aid Malik Inès", "set Inès stress 6", "stress Inès horror", "rally Malik Inès"],
        ["item add Inès Chant --die d8", "charm Inès Vautour --use Chant", "resist Malik Sirène", "release Vautour"],
        ["resist Inès Sirène --charm", "divine Malik partir"],
        ["craft Inès pince --use ferraille --difficulty 2"],
        ["item add Inès moto --kind vehicle --die d4 --max d10", "repair Inès moto --difficulty 2"],
        ["faction add Cartel --wants port --step grève --step blocus", "faction foil Inès Cartel INT", "rest night"],
        [OWN_CASE[0], "case search Inès divination"],
        [OWN_CASE[0], "case search Inès place --difficulty 2"],
    ],
    "conspirations": [
        ["house catastrophe on", *["check Inès Conduite --difficulty hard"] * 2, "check Inès Télépathie --push"],
        ["create start Maud", "create answer Archiviste", "create answer Archives", *["create suggest"] * 4],
        ["conflict start Vautour", *["attack Inès Vautour", "attack Malik Vautour --use pistolet"] * 2],
        ["chase start --against Vautour", *["chase run Inès --trait Conduite --penalty 1"] * 3],
        ["conflict start Vautour", *[f"check {pc} Nage --difficulty hard" for pc in ("Inès", "Malik")] * 2],
        ["contribution pledge Inès Le journal --trait Archives", "hurt Inès 9 --part arm", "shock Malik 2", "work 20"],
    ],
    "segments": [
        ["effect add Inès Grâce --mod attack=1 --rounds 3", *["check Inès AGI --difficulty 20"] * 2],
        ["chase start --against Vautour", *["chase run Inès AGI"] * 3],
        [_MAP, *["auto --foes", "move Inès Vautour", "move Malik Croc", "flee Inès", "flee Malik"] * 2],
        *(
            [_MAP, "place Inès H5", "place Malik G5", "place Vautour H4", "place Croc G4", *[*acts, "pass"] * 4]
            for acts in (
                ["attack Malik Vautour"],
                ["grapple Inès Vautour"],
                ["act Inès 2 boire --provokes", "act Vautour 2 boire --provokes"],
                ["move Inès H8"],
                ["place Malik G5", "place Vautour G8", "grapple Malik Vautour --walk"],
                ["place Malik G5", "attack Malik Vautour --from G6"],
                ["condition add Vautour helpless", "finish Inès Vautour"],
            )
        ),
        ["conflict start Vautour Croc", *["attack Inès Vautour --reaction", "pass"] * 4],
        ["conflict start Vautour Croc", *["move Inès --metres 6 --past Vautour --past Croc", "pass"] * 4],
    ],
}
