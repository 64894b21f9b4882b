def test_a_sheet_names_its_game_in_any_case(table, tmp_path):
    sheet = table("pc add Ada")("sheet export Ada")["document"]
    assert '"pool"' in sheet
    (tmp_path / "ada.toml").write_text(sheet.replace('"pool"', '"POOL"'), encoding="utf-8")
    assert table(f"sheet import {tmp_path / 'ada.toml'}")("show Ada")["name"] == "Ada"
    assert table(system="segments").refused(f"sheet import {tmp_path / 'ada.toml'}").code == "other_game"
