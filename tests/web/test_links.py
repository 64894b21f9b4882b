"""What a character's link may do and see, through a real server."""

import pytest

SPIES = [f"pc add {name} --trait Boxing=3 --power Telepathy=2 --secret {name}-CANARY" for name in ("Ann", "Anna")]


def spies(host, *lines):
    return host(*SPIES, "npc add Thug --trait Boxing=2", *lines, system="conspirations", mode="gm")


@pytest.mark.parametrize(
    "line",
    [
        "attack Ann Anna --desperate",
        "attaque Ann Thug --désespérée",
        "attack Ann Anna --defence Telepathy",
        "check Ann Boxing --against Anna --defence Telepathy",
    ],
)
def test_a_link_chooses_no_defence_for_its_target(host, line):
    served = spies(host, "conflict start Thug --simultaneous")
    before = served.campaign.state()
    answer = served.play(line, served.link("Ann"))
    assert (answer.status_code, served.campaign.state()) == (403, before)
    assert "makes a choice for" in answer.json()["error"]["message"]
    assert served.play(line).status_code == 200


def test_a_typed_route_has_the_same_rights(host):
    served = spies(host)
    ann, body = served.link("Ann"), {"attacker": "Ann", "target": "Anna"}
    assert served.call("conspirations/attack", body | {"desperate": True}, ann).status_code == 403
    assert served.call("conspirations/attack", body | {"desperate": False}, ann).status_code == 200


def test_a_link_does_not_pick_its_rivals_dice(host):
    served = host("pc add Ann", "pc add Anna --speciality Boxing", mode="gm")
    ann = served.link("Ann")
    for more in ("CON", "--rival-speciality Boxing", "--rival-bonus 1"):
        assert served.play(f"oppose Ann FOR Anna {more}", ann).status_code == 403, more
    assert served.play("oppose Ann FOR Anna --dice 6,6,1,1", ann).json()["winner"] == "Ann"


def test_a_player_passes_their_own_turn_and_no_other(host):
    served = spies(host, "conflict start Thug --simultaneous")
    anna = served.link("Anna")
    assert "conflict next" in [move["line"] for move in served.call("board", token=anna).json()["moves"]]
    assert served.play("conflict next", anna).json()["conflict"]["up"] == ["Ann", "Thug"]
    assert served.play("conflict next", anna).status_code == 403


def test_the_gm_leaves_a_players_reroll_and_the_player_leaves_the_gms_ideas(host):
    served = host("pc add Ann", mode="gm", variant="raw")
    ann, ideas = served.link("Ann"), served.play("complication").json()["options"]
    assert served.play("check Ann DEX --dice 1,1", ann).json()["pending"]["kind"] == "reroll"
    for line in ("clue", "npc add Thug", "item add Ann Rope", "ask Is it dark?"):
        assert served.play(line).json()["pending"]["kind"] == "reroll", line
    assert (served.play("dismiss", ann).status_code, served.play("choose 1", ann).status_code) == (403, 403)
    assert served.play("reroll --dice 6,6", ann).json()["outcome"] == "success"
    served.play("dismiss")
    assert served.play("choose 3").json()["chosen"] == ideas[2]["text"]


@pytest.mark.parametrize("removal", ["pc remove Anna", "undo"])
def test_a_link_dies_with_its_character(host, removal):
    served = host(*SPIES, system="conspirations", mode="gm")
    old, ann = served.link("Anna"), served.link("Ann")
    with served.events(old) as events:
        served.campaign.do(removal)  # as the command line would, with no request in between
        served.campaign.do("pc add Anna --secret NEW-CANARY")
        assert list(events) == []
    for answer in (served.play("roll d6", old), served.play("show Anna", old), served.call("board", token=old)):
        assert (answer.status_code, answer.json()["error"]["code"]) == (401, "unauthorized")
    assert "has left the campaign" in served.call("/api/me", token=old).text
    assert "NEW-CANARY" in served.play("show Anna", served.link("Anna")).text
    assert served.link("Ann") == ann


def test_a_link_follows_its_character_through_a_rename(host):
    served = spies(host)
    anna = served.link("Anna")
    served.play("rename Anna Eve")
    served.play("pc add Anna --secret NEW-CANARY")
    assert served.call("/api/me", token=anna).json()["character"] == "Eve"
    assert "Anna-CANARY" in served.play("show Eve", anna).text
    assert "NEW-CANARY" not in served.play("show Anna", anna).text
    assert served.play("rename Eve Zed", anna).status_code == 403
    served.play("undo")
    served.play("undo")
    assert "Anna-CANARY" in served.play("show Anna", anna).text


def test_undoing_a_removal_brings_the_link_back(host):
    served = spies(host)
    anna = served.link("Anna")
    served.play("pc remove Anna")
    assert served.play("show", anna).status_code == 401
    served.play("undo")
    assert "Anna-CANARY" in served.play("show Anna", anna).text


def test_an_npcs_power_and_motivation_are_hidden_until_shown(host):
    served = spies(
        host,
        "npc add Vex --trait Guile=3 --power Pyrokinesis=2 --initiative Pyrokinesis --motivation Revenge",
        "trait set Vex Levitation 2 --kind power",
        "set Vex matters Daughter",
    )

    def seen(token):
        lines = ("show", "show Vex", "sheet export Vex", "log", "export --format json", "export --format md")
        texts = [served.play(line, token).text for line in lines]
        texts += [served.call(path, token=token).text for path in ("board", "turns")]
        return {
            word for word in ("Guile", "Pyrokinesis", "Levitation", "Revenge", "Daughter") if word in "".join(texts)
        }

    ann = served.link("Ann")
    assert len(seen(served.gm)) == 5
    assert seen(ann) == seen(served.table) == {"Guile"}
    served.play("check Vex Pyrokinesis")
    assert served.play("npc reveal Vex", ann).status_code == 403
    assert "Revenge" in served.play("npc reveal Vex").text
    card = served.play("show Vex", ann).json()
    assert ([trait["name"] for trait in card["traits"]], card["motivation"]) == (["Guile", "Pyrokinesis"], "Revenge")
    assert seen(ann) == {"Guile", "Pyrokinesis", "Revenge"}
    assert served.play("npc reveal Vex").json()["error"]["code"] == "nothing_hidden"


def test_a_commands_own_flag_is_not_taken_for_a_global_one(host, tmp_path):
    from oracle import Session

    (tmp_path / "woes.csv").write_text("d2,Woe\n1,Rain\n2,Snow\n")
    with Session() as session:
        session.play(["table", "import", str(tmp_path / "woes.csv"), "--name", "woes"])
    served = host("pc add Ann", mode="gm")
    assert served.play("table use woes --as complication --replace").status_code == 200
    assert {each["text"] for each in served.play("complication").json()["options"]} == {"Rain", "Snow"}
    assert served.play("show --as Ann").status_code == 403
