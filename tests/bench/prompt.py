"""Build the prompt of a campaign's last narrated turn, with no model: `python -m tests.bench.prompt FILE`."""

import sys

from oracle import Campaign
from oracle.engine.state import Brief
from oracle.narrator.memory import Focus, PromptContext
from oracle.narrator.prompting import Prompter

TOKENS = 6000


def build(campaign):
    record = next(record for record in reversed(campaign.journal.latest(5)) if record.brief)
    brief = Brief.model_validate(record.brief)
    prompter = Prompter(PromptContext(campaign.system, campaign.state(), campaign.journal, record.number), TOKENS)
    about = " ".join([*brief.facts, *(beat.guide for beat in brief.beats)])
    return prompter.compose("narrate", prompter.of_brief(brief) | {"wish": "", "previous": ""}, Focus(about))


if __name__ == "__main__":
    with Campaign.open(sys.argv[1]) as opened:
        print(build(opened))
