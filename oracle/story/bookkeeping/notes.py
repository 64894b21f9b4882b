"""Notes live in the journal; only pinned ones are part of the state."""

from typing import Annotated

from oracle.core.model import Text
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.contract import StoryTurn
from oracle.story.state import Pin


class Note(Action):
    usage = Usage("note", "note", "Write in the journal", "Écrire dans le journal", aside=True)
    text: Annotated[Text, Arg("What to remember", "Ce qu'il faut retenir", "texte", rest=True)]
    pin: Annotated[bool, Flag("The narrator never forgets it", "Le narrateur ne l'oublie jamais", "épingler")] = False
    secret: Annotated[bool, Flag("For the GM alone", "Pour le MJ seul")] = False

    def run(self, t: StoryTurn) -> None:
        if self.pin:
            t.state.story.pins.append(Pin(text=self.text, secret=self.secret))
        if self.secret:
            t.secret("story.notes.written", text=self.text)
            t.show("story.notes.hidden")
        else:
            t.say("story.notes.written", text=self.text)
