"""Plain words: a sentence becomes a proposed command, which `--yes` plays."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import StringConstraints, create_model

from oracle.api.session import SessionCommand
from oracle.core.audience import GM, TABLE
from oracle.core.errors import Refusal
from oracle.core.model import Model, Text
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Command, Faces, Flag, Usage
from oracle.engine.writing import write
from oracle.intent import moves
from oracle.intent.deed import Deed
from oracle.intent.moment import Moment
from oracle.intent.proposal import Proposal, propose
from oracle.intent.propose import Doubt, candidates, choices, question
from oracle.story.attempts import MOST_CHARACTERS

if TYPE_CHECKING:
    from oracle.api.result import Result
    from oracle.api.session import Session

_UNSURE = "unsure"
_OUTCOMES = ("success", "partial", "failure", "critical", "hit", "miss")
_OWN_WORDS = ("ask", "next", "answer")  # these need no declared action


class Do(SessionCommand):
    # It only reads: what --yes plays goes through `session.run` again, where a link's rights are checked.
    usage = Usage("do", "faire", "Say what you do, in plain words", "Dire ce que vous faites, en clair", reads=True)
    text: Annotated[
        Text,
        StringConstraints(max_length=MOST_CHARACTERS),
        Arg("What you do, or ask", "Ce que vous faites, ou demandez", "texte", rest=True),
    ]
    yes: Annotated[bool, Flag("Play the proposal at once", "Jouer aussitôt la proposition", "oui")] = False
    if_safe: Annotated[
        bool, Flag("Play it at once if it needs no roll", "La jouer aussitôt si elle ne demande aucun jet", "si-sûr")
    ] = False
    dice: Faces = []

    def use(self, session: Session) -> Result:
        campaign = session.campaign
        moment = Moment(campaign.system, campaign.state(), session.audience)
        deed = Deed.of(moment, " ".join(self.text.split()))
        found, source = propose(deed), "tables"
        if isinstance(found, Doubt) and found.question.key == "plain.how" and (chosen := _from_model(session, deed)):
            found, source = chosen if isinstance(chosen, Doubt) else Proposal(chosen), "model"
        if isinstance(found, Doubt):
            result = session.reply(proposal=None).show("plain.question", text=found.question)
            result.next = [write(each) for each in found.candidates] or result.next
            return result
        command = found.command
        intent = "" if command.usage.name in _OWN_WORDS else deed.text
        line, odds = write(command), moment.chances(command) if found.kind in ("attempt", "command") else None
        proposal = {"line": line, "kind": found.kind, "intent": intent, "understood": found.understood}
        details: dict[str, Any] = {"odds": odds, "source": source, **({"stakes": found.stakes} if found.stakes else {})}
        if not (self.yes or (self.if_safe and found.safe)):
            return _shown(session, found, proposal | details)
        if self.dice and "dice" not in type(command).model_fields:
            raise Refusal("core.too_many_dice", given=len(self.dice), needed=0, left=len(self.dice))
        command = command.model_copy(update={"dice": self.dice}) if self.dice else command
        return session.run(command, line=line, intent=intent, proposal=proposal | details)


def _shown(session: Session, found: Proposal, proposal: dict[str, Any]) -> Result:
    result = session.reply(proposal=proposal)
    result.next = list(dict.fromkeys([proposal["line"], *map(write, found.others), *result.next]))
    # The words are in the line once more, and would only hide the roll.
    roll = found.command.model_copy(update={"to": None}) if found.stakes else found.command
    if found.understood and found.kind == "command" and roll.usage.name not in ("choose", "deed"):
        result.show(
            "plain.proposal", line=Phrase("plain.understood", deed=found.understood, line=write(roll, result.lang))
        )
    elif found.understood and not found.stakes:
        result.show("plain.proposal", line=found.understood)
    else:
        result.show("plain.proposal", line=write(roll, result.lang))
    odds = proposal["odds"] or {}
    if shares := [Phrase(f"plain.{name}", percent=round(100 * odds[name])) for name in _OUTCOMES if name in odds]:
        result.show("plain.odds", odds=shares)
    if found.stakes:
        result.show("plain.stakes", **found.stakes)
    return result


def _from_model(session: Session, deed: Deed) -> Command | Doubt | None:
    """The model's choice among the legal moves. None leaves it to the vocabulary."""
    moment = deed.moment
    decision = moment.state.pending or moment.state.offer_for(moment.audience)
    if not session.has_model or question(deed) or (decision and decision.audience != TABLE):
        return None
    public = replace(deed, moment=replace(moment, audience=TABLE)) if moment.audience == GM else deed
    if len(public.actors) != 1 or not (legal := choices(public)):
        return None
    options = {f"choose {n}": each.text for n, each in enumerate(decision.options if decision else [], 1)}
    menu = [
        (
            text,
            options.get(text)
            or (Phrase(f"plain.{sense.approach}").word(moment.lang) if sense and sense.approach else ""),
        )
        for text, (_, sense) in legal.items()
    ]
    fields: dict[str, Any] = {"move": (Literal[(*legal, _UNSURE)], ...), "difficulty": (Literal[1, 2, 3], ...)}
    reply = session.consult("plain", create_model("Choice", __base__=Model, **fields), words=deed.text, moves=menu)
    if reply is None:
        return None
    choice = reply.model_dump()
    if choice["move"] == _UNSURE:
        return Doubt(Phrase("plain.how"), candidates(deed))
    command, sense = legal[choice["move"]]
    if sense and sense.approach and command.usage.name == "check" and "difficulty" in command.model_fields_set:
        check = moves.check(public, public.actors[0], sense, max(choice["difficulty"], deed.difficulty))
        return moment.game.check(moment.state, check)
    return command
