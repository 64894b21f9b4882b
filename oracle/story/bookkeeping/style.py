"""How the campaign is told, and what it leaves out."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core import names, topics
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Flag, Usage
from oracle.engine.state import Style
from oracle.games.contract import StoryTurn

MOST_EXCLUDED = 100

_Topics = Annotated[list[Name], Field(max_length=MOST_EXCLUDED)]


class SetStyle(Action):
    usage = Usage(
        "style", "style", "See or set the narration's style and limits", "Voir ou régler le récit et ses limites",
        aside=True,
    )  # fmt: skip
    tone: Annotated[Name | None, Flag("In your own words", "Avec vos mots", "ton")] = None
    length: Annotated[
        Literal["short", "medium", "long"] | None,
        Flag("Of a passage", "D'un passage", "longueur", values={"court": "short", "moyen": "medium"}),
    ] = None
    person: Annotated[
        Literal["second", "third"] | None,
        Flag(
            '"You", or the hero\'s name', "« Vous », ou le nom du héros", "personne",
            values={"deuxième": "second", "troisième": "third", "2": "second", "3": "third"},
        ),
    ] = None  # fmt: skip
    exclude: Annotated[_Topics, Flag("A topic to keep out of the game", "Un sujet à écarter du jeu", "exclure")] = []
    allow: Annotated[_Topics, Flag("A topic to let back in", "Un sujet à admettre de nouveau", "admettre")] = []
    reset: Annotated[
        bool, Flag("Back to the usual tone, length and person", "Ton, longueur et personne d'origine", "défaut")
    ] = False

    def run(self, t: StoryTurn) -> None:
        kept = Style(excluded=t.state.style.excluded) if self.reset else t.state.style
        changes = self.model_dump(include={"tone", "length", "person"}, exclude_none=True)
        t.state.style = style = kept.model_copy(update=changes | {"excluded": self._excluded(kept.excluded)})
        t.fields["style"] = style.model_dump()
        t.show(
            "story.style.summary",
            tone=style.tone or Phrase("story.style.usual_tone"),
            length=Phrase(f"story.style.{style.length}"),
            person=Phrase(f"story.style.{style.person}"),
            excluded=style.excluded or Phrase("story.style.nothing"),
        )

    def _excluded(self, before: list[str]) -> list[str]:
        """As the user worded them. Two names of one topic count once."""
        listed = {topics.canonical(each): each for each in before}
        for topic in _split(self.allow):
            if not listed:
                raise Refusal("story.style.nothing_excluded")
            if listed.pop(topics.canonical(topic), None) is None:
                del listed[topics.canonical(names.resolve(topic, listed.values()))]
        for topic in _split(self.exclude):
            listed.setdefault(topics.canonical(topic), topic)
        if len(listed) > MOST_EXCLUDED:
            raise Refusal("story.style.too_many_topics", limit=MOST_EXCLUDED)
        return list(listed.values())


def _split(given: list[str]) -> list[str]:
    return [topic.strip() for each in given for topic in each.split(",") if topic.strip()]
