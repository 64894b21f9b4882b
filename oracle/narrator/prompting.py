"""Putting a prompt together within its budget of tokens. The parts that seldom change come first, for caching."""

import re
from collections.abc import Mapping

from oracle.content import universe
from oracle.core.text import word
from oracle.engine.state import Brief
from oracle.narrator import budget
from oracle.narrator.memory import Focus, Memory, PromptContext, remember
from oracle.narrator.providers import Message
from oracle.narrator.templates import Templates

WORDS = {"short": 35, "medium": 70, "long": 150}
_SENTENCES = {"short": 2, "medium": 4, "long": 8}
_DICE = re.compile(r"\b\d*d\d+\b")
_HEADINGS = 70  # tokens that the memory's own headings take
_STYLE_SHARE, _BEATS_SHARE, _FACTS_SHARE, _INTENT_SHARE = 0.08, 0.2, 0.12, 0.06


class Prompter:
    def __init__(self, context: PromptContext, tokens: int) -> None:
        self.context = context
        self.tokens = tokens
        self.templates = Templates(context.lang)

    def compose(self, task: str, variables: Mapping[str, object], focus: Focus, reserve: int = 0) -> list[Message]:
        """The messages for a task.

        The memory gets the tokens that the task leaves, less `reserve`, which is kept for a schema or a repair request.
        """
        known = {**self.common(), "task": task, **variables}
        system = self.templates.render("system", known)
        bare = self.templates.render(task, known | {"memory": Memory()})
        room = self.tokens - budget.tokens(system) - budget.tokens(bare) - reserve - _HEADINGS
        user = self.templates.render(task, known | {"memory": remember(self.context, focus, max(0, room))})
        return [{"role": "system", "content": system}, {"role": "user", "content": user}]

    def common(self) -> dict[str, object]:
        """The variables of every template. They are plain values, so that a user's template can reach nothing else."""
        setup, style = self.context.state.setup, self.context.state.style
        world, share = universe.load(setup.universe, setup.lang), int(self.tokens * _STYLE_SHARE)
        return {
            "genre": world.title,
            "tone": budget.clipped(f"{self._era()} {style.tone or world.tone}".strip(), share),
            "words": WORDS[style.length],
            "sentences": _SENTENCES[style.length],
            "person": style.person,
            "excluded": budget.squeezed(style.excluded, share),
            "pcs": budget.squeezed(self.context.pcs, share),
        }

    def _era(self) -> str:
        """The year and the bans that a premise has set."""
        era, lang = self.context.state.story.era, self.context.state.setup.lang
        said = [word("story.premise.year", lang, year=str(era.year))] if era and (era.year or 0) > 0 else []
        said += [word("story.premise.is_banned", lang, banned=era.banned)] if era and era.banned else []
        return " ".join(said)

    def of_brief(self, brief: Brief) -> dict[str, object]:
        pcs = self.context.pcs
        # A long fight has many lines, and the last ones say how it stands.
        return {
            "actor": brief.actor,
            "hero": brief.actor if brief.actor in pcs else pcs[0] if len(pcs) == 1 else None,
            "outcome": brief.outcome,
            "speaker": brief.speaker,
            "intent": budget.clipped(brief.intent, int(self.tokens * _INTENT_SHARE)),
            "facts": self._latest([_without_arithmetic(fact, brief.actor) for fact in brief.facts], _FACTS_SHARE),
            "beats": self._latest([beat.guide for beat in brief.beats], _BEATS_SHARE),
            "draft": budget.clipped(brief.prose, int(self.tokens * _BEATS_SHARE)),
        }

    def _latest(self, lines: list[str], share: float) -> list[str]:
        return budget.squeezed([line for line in reversed(lines) if line], int(self.tokens * share))[::-1]


def _without_arithmetic(fact: str, actor: str | None) -> str:
    """Shorten `Inès attacks Marco · 4d6 against 2` to `Inès attacks Marco`, or a model would recite the figures."""
    if not (_DICE.search(fact) and " · " in fact):
        return fact
    head = fact.partition(" · ")[0]
    return "" if head == actor or _DICE.search(head) else head
