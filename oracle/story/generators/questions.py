"""Yes or no, at stated odds."""

from typing import Annotated, Literal

from oracle.core import text
from oracle.core.model import Text
from oracle.engine.command import Arg, Faces, Flag, Usage
from oracle.engine.events import Face
from oracle.games.contract import StoryTurn
from oracle.story.generators import fit
from oracle.story.generators.draws import deal, named
from oracle.story.generators.offers import Generator
from oracle.story.known import pick_up

Odds = Literal["unlikely", "even", "likely"]
CHANCES: dict[Odds, int] = {"unlikely": 25, "even": 50, "likely": 75}
TWISTS = {1: "but", 6: "and"}
SUBJECTS = ("trust", "danger", "door", "weather", "thing", "person", "way")  # the first that the question touches


class Ask(Generator):
    usage = Usage("ask", "question", "Ask a yes-or-no question", "Poser une question fermée", anywhere=True)
    question: Annotated[Text, Arg("What you want to know", "Ce que vous voulez savoir", "question", rest=True)]
    odds: Annotated[
        Odds,
        Flag(
            "A yes is unlikely (25%), even (50%) or likely (75%)",
            "Le oui est improbable (25 %), égal (50 %) ou probable (75 %)",
            "chances",
            values={"improbable": "unlikely", "égal": "even", "égales": "even", "probable": "likely"},
        ),
    ] = "even"
    dice: Faces = []

    def generate(self, t: StoryTurn) -> None:
        chance = CHANCES[self.odds]
        [roll], [nuance] = t.dice.roll(1, 100, "answer"), t.dice.roll(1, 6, "twist")
        answer, twist = "yes" if roll <= chance else "no", TWISTS.get(nuance)
        t.say("story.questions.asked", question=self.question, chance=chance)
        faces = [Face(roll, 100, "hit" if answer == "yes" else None), Face(nuance)]
        t.say("story.questions.rolled", faces=faces, roll=roll, chance=chance, nuance=nuance)
        t.say(f"story.questions.{answer}_{twist}" if twist else f"story.questions.{answer}")
        t.fields.update(answer=answer, twist=twist, chance=chance)
        t.brief.outcome = answer
        said = text.Phrase(f"story.questions.{answer}_word")
        if twist is None:
            detail = named(t, deal(t, *_details(self.question, t.lang)))
            t.tell("story.questions.told", question=self.question, answer=said, detail=detail)
            return
        # Whether a yes is good news is unknown, so a twist strengthens or weakens the answer, for good or ill.
        idea = named(t, deal(t, f"twists_{twist}", text.entry(f"story.questions.ideas_{twist}")[t.lang]))
        t.tell(f"story.questions.told_{twist}", question=self.question, answer=said, idea=idea)
        pick_up(t, idea)


def _details(question: str, lang: text.Lang) -> tuple[str, list[str]]:
    """A deck of things noticed on the way to the answer. They suit the question's subject, and either answer."""
    asked = fit.words_of(question)
    about = {each: " ".join(text.entry(f"story.questions.about_{each}").values()) for each in SUBJECTS}
    subject = next((each for each in SUBJECTS if asked & fit.words_of(about[each])), "any")
    return f"details_{subject}", text.entry(f"story.questions.details_{subject}")[lang]
