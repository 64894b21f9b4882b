def test_any_link_may_propose_but_plays_only_what_it_could_send(host):
    served = host("pc add Inès", "pc add Marc", mode="gm")
    watcher, marc = served.service.keyring.table.token, served.link("Marc")
    assert (
        served.play("do Inès hides", watcher).json()["proposal"]["line"]
        == 'check Inès DEX --difficulty 1 --to "Inès hides"'
    )
    for line, token in [("Inès hides", watcher), ("Inès hides", marc), ("I sleep", marc), ("Is it dark?", watcher)]:
        assert served.play(f"do {line} --yes", token).status_code == 403
    assert served.campaign.turn == 2
    played = served.play("do I hide --yes", marc).json()
    assert (played["turn"], played["proposal"]["line"]) == (3, 'check Marc DEX --difficulty 1 --to "I hide"')


def test_a_retried_deed_gets_its_first_answer_with_the_proposal(host):
    served = host("pc add Inès")
    first, again = (served.play("do I hide --yes", request_id="1").json() for _ in range(2))
    assert again == first and again["proposal"]["line"] == 'check Inès DEX --difficulty 1 --to "I hide"'
