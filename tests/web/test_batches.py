from functools import partial

from oracle import Campaign, Refusal
from oracle.frontends.web.batches import commit


def test_a_refusal_in_a_batch_costs_the_others_nothing(table):
    campaign = table().campaign
    lines = ["note one", "check Nobody DEX", "note two"]
    first, refused, second = commit(campaign.journal, [partial(campaign.do, line) for line in lines])
    assert (first.turn, type(refused), second.turn) == (1, Refusal, 2)
    with Campaign.open(campaign.path) as reopened:
        assert [record.line for record in reopened.journal.standing()] == ["note one", "note two"]


def test_a_full_disk_acknowledges_no_turn_that_it_has_not_kept(table):
    campaign = table().campaign
    campaign.journal.conn.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the file's present size
    lines = ["note small", f"note {'large ' * 3000}", "note small again"]
    outcomes = commit(campaign.journal, [partial(campaign.do, line) for line in lines])
    assert outcomes[1].code == "disk_full"
    acknowledged = [line for line, outcome in zip(lines, outcomes, strict=True) if not isinstance(outcome, Refusal)]
    with Campaign.open(campaign.path) as reopened:
        assert [record.line for record in reopened.journal.standing()] == acknowledged
    campaign.journal.conn.execute("PRAGMA max_page_count = 100000")
    assert campaign.do("note later").turn == len(acknowledged) + 1
