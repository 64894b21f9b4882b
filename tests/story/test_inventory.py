import pytest

from tests.support import Table


@pytest.mark.parametrize("system", ["pool", "conspirations", "segments"])
def test_inventory_lists_what_each_pc_carries(tmp_path, system):
    table = Table(tmp_path / "a.oracle", system=system, mode="gm")
    assert table.refused("inventory").code == "no_pc"
    table("pc add Ann", "pc add Bob", "npc add Rex", "item add Ann Lantern", "item add Ann Crowbar")
    turn = table.campaign.turn
    ann, bob = table("inventory").fields["inventory"]
    assert (ann["name"], ann["items"][-2:], bob["name"]) == ("Ann", ["Lantern", "Crowbar"], "Bob")
    assert "Lantern" not in bob["items"]
    assert table("inventaire ann").fields["inventory"] == [ann]
    assert table.refused("inventory Rex").code == "unknown_name"
    assert table.campaign.turn == turn
