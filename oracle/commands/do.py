"""Plain words: a sentence becomes a proposed command, which `--yes` plays."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import StringConstraints, create_model

from oracle.commands import Tool
from oracle.core.audience import GM, TABLE
from oracle.core.model import Model, Text
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.intent import moves
from oracle.intent.deed import Deed
from oracle.intent.moment import Line, Moment
from oracle.intent.propose import Doubt, candidates, choices, propose, question

if TYPE_CHECKING:
    from oracle.api.result import Result
    from oracle.api.session import Session

MAX_WORDS = 1000  # characters
_UNSURE = "unsure"
_OUTCOMES = ("success", "partial", "failure", "critical", "hit", "miss")
_OWN_WORDS = ("ask", "next")  # these need no declared action


class Do(Tool):
    # It only reads: what --yes plays goes through `session.run` again, where a link's rights are checked.
    usage = Usage("do", "faire", "Say what you do, in plain words", "Dire ce que vous faites, en clair", reads=True)
    text: Annotated[
        Text,
        StringConstraints(max_length=MAX_WORDS),
        Arg("What you do, or ask", "Ce que vous faites, ou demandez", "texte", rest=True),
    ]
    yes: Annotated[bool, Flag("Play the proposal at once", "Jouer aussitôt la proposition", "oui")] = False

    def use(self, session: Session) -> Result:
        campaign = session.campaign
        moment = Moment(campaign.system, campaign.state(), session.audience)
        deed = Deed.of(moment, " ".join(self.text.split()))
        chosen = _from_model(session, deed)
        line = chosen or propose(deed)
        if isinstance(line, Doubt):
            result = session.reply(proposal=None).show("plain.question", text=line.question)
            result.next = [str(each) for each in line.candidates] or result.next
            return result
        intent = "" if line.command in _OWN_WORDS else deed.text
        odds = moment.chances(line)
        proposal = {"line": str(line), "intent": intent, "odds": odds, "source": "model" if chosen else "tables"}
        if not self.yes:
            return _shown(session, line, proposal)
        return session.run(session.parse(str(line)), line=str(line), intent=intent, proposal=proposal)


def _shown(session: Session, line: Line, proposal: dict[str, Any]) -> Result:
    result = session.reply(proposal=proposal)
    result.next = list(dict.fromkeys([str(line), *result.next]))
    result.show("plain.proposal", line=session.grammar.translate(str(line), result.lang))
    odds = proposal["odds"] or {}
    shares = [Phrase(f"plain.{name}", percent=round(100 * odds[name])) for name in _OUTCOMES if name in odds]
    return result.show("plain.odds", odds=shares) if shares else result


def _from_model(session: Session, deed: Deed) -> Line | Doubt | None:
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
    line, sense = legal[choice["move"]]
    if sense and sense.approach and line.command == "check" and "difficulty" in line.flags:
        return moves.check(public, line.values[0], sense, max(choice["difficulty"], deed.difficulty))
    return line
