"""Oracle from Python: a campaign, a check with physical dice, a refusal, an undo."""

import tempfile
from pathlib import Path

from oracle import Campaign, Refusal, Session

with tempfile.TemporaryDirectory() as folder, Campaign.create(Path(folder, "night.oracle"), seed=7) as campaign:
    campaign.do("pc add Inès --stat DEX=3 --speciality Driving")
    result = campaign.do("check Inès DEX --speciality Driving --difficulty 2 --dice 5,6,1,2,3")
    print(*result.lines, sep="\n")
    print(result["outcome"], result.narration)

    try:
        campaign.do("check Inez DEX")
    except Refusal as refusal:
        print(refusal.code, refusal)

    campaign.undo()
    print(campaign.view("table")["pcs"][0]["health"])

    # A Session adds the journal's commands, and the configured model unless it is offline.
    print(Session(campaign, offline=True).play("export --format md")["document"])
