"""Lines that, with the stories, get an answer from every command that needs no model."""

from .stories import CASTS, OWN_CASE, PREPARATION, SCENES

ADVENTURE = "(follow the suggested moves to the ending)"
FILES = {"weather.csv": "d4,Weather\n1-2,Rain\n3-4,Fog\n"}


def _lines(text):
    return [line.strip() for line in text.replace("\n", ";").split(";") if line.strip()]


_SHARED = [
    """start; show; peek; recap; ask Why?; retell; edit It rains.; prompt; usage; do I look around; do Is it late? --yes
    next adventure; undo; redo; log; search Inès; roll 2d6+1; roll 4d6kh3; roll (3d6)>=9; odds 2d6; odds (2d6)>=7
    luck; help; help roll; rules; style; export --format json --secrets; export; export --secrets -o a.json
    sheet export Inès; sheet import sheet.toml; backup b.oracle; verify; campaign rename Quai; campaign fork Suite
    campaign list; campaign open Suite; import a.json; new Autre""",
    """table import weather.csv; table list; table show weather; table roll weather; table use weather --as clue
    table stop clue; table remove weather; narrator status; narrator templates; narrator templates talk
    narrator setup llamacpp --model any --no-test; narrator status; narrator off""",
    """talk Vautour Bonsoir; adopt Odile --text passeuse; scene Le quai --surprise; list; list people
    list remove people Odile; case start; case show; case search Inès place; case wait; show; case end; show Inès
    show Vautour; simulate --against Vautour --runs 3; simulate --against Vautour --chase --runs 3; keep""",
]
_TRIALS = {"pool": "Inès DEX", "conspirations": "Inès --trait Conduite", "segments": "Inès AGI"}
_OWN = {
    "pool": [
        """check Inès DEX --dice 1,1,1; reroll --inspiration; oppose Inès DEX Malik; wound Inès Entorse --lasting
        set Inès stress 2; comfort Malik Inès; item add Inès Loup --kind form --die d8; item use Inès Loup; show
        item stop Inès Loup; item add Inès lampe --die d4 --max d8; item refill Inès lampe; item drop Inès lampe
        affliction add Inès Venin; affliction advance Inès; show; rest pause; remove Sirène; rules complications
        negotiation start --against Vautour; show; negotiation end; house stat_max 6; scale up; scale down""",
        """npc add Garde --rank ally; conflict start Vautour Sirène; protect Malik Inès; hold Garde Vautour; wait Inès
        show; conflict end; faction add Cartel --wants port --step grève --step blocus --step siège
        faction advance Cartel; faction block Cartel; faction favour Cartel; show; faction betray Cartel
        calamity add Crue --objective digue; calamity advance Crue; show""",
    ],
    "conspirations": [
        """pc ready; pc ready Maud; pc remove Maud; set Inès health 9; trait set Inès Nage 3; trait remove Inès Nage
        flaw add Inès Myope; contact add Inès Odile; questionnaire Inès Pourquoi Parce; item add Inès couteau; show
        flaw remove Inès Myope; contact remove Inès Odile; item remove Inès couteau; experience award Inès 9
        experience spend Inès Nage; contribution pledge Inès Journal --trait Archives; show; contribution done Inès
        session; group sum Inès=Boxe Malik=Tir; check Inès Boxe --against Vautour; hurt Inès 8; show
        treat Malik Inès; rest 8; wait 2; attack Inès Vautour; npc remove Vautour; house catastrophe on
        create start Lou; create answer Pilote; show; create suggest; create cancel""",
        """house gestalt on; npc add Brute --trait Cogneur=3; conflict start Vautour; conflict join Brute; show
        defend Inès; cover Malik; conflict next; cover Inès; conflict next; flee Malik; conflict next; flee Inès
        conflict end; conflict start Vautour; conflict gestalt""",
        "create start Lou;" + "create skip; create suggest;" * 25,
    ],
    "segments": [
        """roster; save Inès reflex; check Inès AGI --against Vautour; set Inès health 9; feat add Inès unarmed-combat
        item add Inès dague --damage 1d4; effect add Inès Grâce --mod attack=1; condition add Inès fatigued; show
        feat remove Inès unarmed-combat; item drop Inès dague; effect remove Inès Grâce
        condition remove Inès fatigued; hurt Inès 2; heal Inès 1; set Inès health -2; aid Malik Inès; rest
        pace Malik run 2; remove Croc; house reactions 2; map load ruins; place Malik H5; map; map clear
        climb Malik --height 3; swim Malik; jump Malik""",
        """remove Malik; item add Inès dague --damage 1d4; conflict start Vautour --map ruins; auto --foes; show
        timeline; map; wield Inès dague; react Inès parer; wait Inès 1; auto --foes; pass; auto --foes; quick Inès crier
        conflict join Croc; auto; conflict end; conflict start Vautour; auto --all""",
        """remove Malik; conflict start Vautour --map ruins; place Inès H5; place Vautour H4; step Inès G5
        grapple Inès Vautour; grapple Vautour Inès; escape Inès; escape Vautour; release Inès; release Vautour""",
    ],
}


def scripts(game):
    """Each begins a new campaign."""
    trials = []
    for kind, against in (("chase", " --against Vautour"), ("journey", ""), ("infiltration", "")):
        start, run = f"{kind} start{against}", f"{kind} run {_TRIALS[game]}"
        trials.append([start, "show", f"{kind} end", start, run, "show", *[run] * 6])
    played = [*map(_lines, _SHARED + _OWN[game]), *trials, [*PREPARATION, "show", "list"], OWN_CASE, *SCENES[game]]
    return [[ADVENTURE, "show", "recap"], *(CASTS[game] + lines for lines in played)]
