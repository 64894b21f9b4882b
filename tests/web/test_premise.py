def test_only_the_holder_starts_a_premise_and_answers_its_questions(host):
    served = host("pc add Inès")
    guests = (served.table, served.link("Inès"))
    assert [served.play("start pirates stole my ring", each).status_code for each in guests] == [403, 403]
    assert served.play("start pirates stole my ring, no magic").json()["pending"]["kind"] == "premise"
    for line in ("answer the harbour", "choose 1", "do the harbour --if-safe", "start"):
        assert [served.play(line, each).status_code for each in guests] == [403, 403]
    assert served.call("board").json()["pending"]["options"]
    served.play("do the harbour --if-safe")
    served.play("answer my sister")
    assert served.play("choose 1").json()["adventure"]["goal"] == "Win back your ring from the pirates"
