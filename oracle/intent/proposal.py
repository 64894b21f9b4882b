"""From a player's line to one proposed command, or to a question. Nothing here rolls or changes anything.

The game's own moves come first when the moment calls for them: a pending decision, a fight, a chase, an option of the
menu, a lead of a case. Everything else gets a ruling on the world.
"""

from dataclasses import dataclass, field, replace

from oracle.content import deeds
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.engine.command import Command
from oracle.engine.decisions import Choose, Keep
from oracle.engine.run import play
from oracle.engine.turn import Context, Turn
from oracle.games.contract import StoryTurn
from oracle.intent import answers, cues, menu, moves
from oracle.intent import propose as game_moves
from oracle.intent.commands import SafeDeed
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.deeds import playing, prose
from oracle.intent.deeds.ruling import Kind, Ruling, Unclear
from oracle.intent.matching import fighting, running
from oracle.intent.matching.retelling import retold
from oracle.intent.moment import Moment
from oracle.intent.propose import Doubt
from oracle.story import era

_WHILE_BUSY = ("look", "talk", "question")
_SAFE_WHILE_BUSY = ("draw", "put", "give", "take", "stash", "consume", "claim", "wear", "light", "write", "show")


@dataclass
class Proposal:
    command: Command
    kind: Kind = "command"
    understood: str = ""
    stakes: dict[str, str] | None = None
    others: list[Command] = field(default_factory=list)  # other readings of the same words

    @property
    def safe(self) -> bool:
        """Whether it can simply happen: there is nothing to roll, and nothing to weigh first."""
        return self.kind not in ("attempt", "command") or self.command.usage.name in ("next", "keep", "answer")


def propose(deed: Deed) -> Proposal | Doubt:
    moment = deed.moment
    pending, decision = moment.state.pending, moment.decision
    if moment.state.asks_about_the_premise:
        return Proposal(moment.action("answer", text=deed.text))
    if (asked := game_moves.question(deed)) and asked.usage.name == "next" and len(deed.reading.words) <= 7:
        return _command(deed, game_moves.propose(deed))
    if decision and (answer := answers.answer(deed, decision, by_wording=not decision.lasting)):
        return _command(deed, game_moves.first_legal(deed, [answer]))
    on_the_map = moment.pcs and moment.fighting and moves.destination(deed, deed.actors[0])
    if not moment.pcs or on_the_map or (pending and pending.lapse is None):
        return _command(deed, game_moves.propose(deed))
    found = {pc: _for(deed, pc) for pc in deed.actors[: game_moves.MOST_CANDIDATES]}
    first = next(iter(found.values()))
    acts = isinstance(first, Proposal) and first.kind in ("act", "attempt", "go")
    if acts and (word := era.lacking(moment.state, deed.text)):
        return Doubt(Phrase("story.premise.no_such_thing", word=word), moment.next)
    if len(found) == 1 or isinstance(first, Doubt) or first.kind in ("question", "command"):
        return first
    return Doubt(Phrase("plain.who"), [each.command for each in found.values() if isinstance(each, Proposal)])


def _command(deed: Deed, found: Command | Doubt, understood: str = "") -> Proposal | Doubt:
    if isinstance(found, Doubt):
        return found
    return Proposal(found, "question" if found.usage.name == "ask" else "command", understood or _meaning(deed, found))


def _meaning(deed: Deed, command: Command) -> str:
    """What a move of the game was taken to be, in the story's terms."""
    moment, lang = deed.moment, deed.moment.lang
    case, trial = moment.state.story.open_case, moment.state.story.trial
    if isinstance(command, Choose):
        return moment.decision.options[command.number - 1].text if moment.decision else ""
    if command.usage.name == "case accuse":
        return Phrase("plain.aim_accuse", name=command.given()["name"]).word(lang)
    if command.usage.name == "case search" and case and case.ahead:
        lead = next((each.lead for each in case.ahead.accesses if each.kind == command.given()["access"]), "")
        return Phrase("plain.following", lead=lead).word(lang) if lead else ""
    if command.usage.name in ("ask", "next") or command.usage.answers:
        return ""
    said = retold(deed.text, lang, moment.pcs).deed
    if said and trial and moment.trial not in (None, "negotiation") and moment.is_trial_step(command):
        return Phrase("plain.past_the_step", deed=said, step=trial.path.ahead.name).word(lang)
    return said


def _of_the_moment(deed: Deed, pc: str, rulings: list[Ruling]) -> Proposal | Doubt | None:
    """The move that the line means, if it is one of those that the moment offers."""
    moment = deed.moment
    if meant := menu.meant(deed, pc, rulings):
        return _command(deed, game_moves.first_legal(deed, [meant]))
    aim = fighting.aim_of(deed, pc, rulings) if moment.fighting or moment.trial == "chase" else None
    if aim and (not moment.trial or aim in ("surrender", "heal")) and (ways := fighting.commands(deed, pc, aim)):
        meaning = Phrase(f"plain.aim_{aim}").word(moment.lang) if aim in fighting.WITHOUT_A_BLOW else ""
        return _command(deed, game_moves.first_legal(deed, ways), meaning)
    if moment.fighting and not moment.trial and (blow := fighting.blow(deed, pc)):
        return _command(deed, game_moves.propose(blow))
    steps = running.step(deed, pc, rulings)
    return _command(deed, game_moves.first_legal(deed, steps)) if steps else None


def _for(deed: Deed, pc: str) -> Proposal | Doubt:
    moment, t = deed.moment, _rehearsal(deed.moment, pc)
    busy = moment.fighting or moment.trial
    try:
        rulings = playing.until_a_roll(t, pc, deed.text, rehearsing=True)
    except Refusal as refusal:
        return _of_the_moment(deed, pc, []) or Doubt(refusal.phrase, moment.next)
    except Unclear as doubt:
        return _of_the_moment(deed, pc, []) or _when_unclear(deed, t, pc, doubt)
    last = rulings[-1]
    if offered := _of_the_moment(deed, pc, rulings):
        return offered
    if last.way.onward and not busy:
        return Proposal(moment.action("next"), "go", last.cast.deed)
    calm = (last.kind in _WHILE_BUSY and (last.kind == "talk" or not moment.has_map)) or (
        last.kind == "act" and last.cast.family in _SAFE_WHILE_BUSY
    )
    if (busy and not calm) or (last.kind == "command" and not last.way.do):
        found = _own_move(deed, pc, "" if busy else last.cast.family)
        if isinstance(found, Doubt) and moment.trial and last.kind in ("attempt", "act", "go"):
            found = game_moves.first_legal(deed, moves.commands_for(deed, pc, _sense(deed, pc, last)))
        found = _rather_a_manoeuvre(deed, pc, found)
        # The ruling stands where the game has no move of its own for the deed.
        no_move = found.question.key == "plain.how" if isinstance(found, Doubt) else found.usage.name == "check"
        ruled = last.kind == "attempt" or (last.kind == "act" and isinstance(found, Doubt))
        if not (no_move and ruled):
            return _command(deed, found)
    if last.kind == "attempt":
        return _attempt(deed, t, pc, last)
    if len(rulings) == 1 and last.question:
        return _question(deed, t, deed.text if "?" in deed.text else last.question)
    kind = (
        last.kind
        if last.kind == "command"
        else next((each.kind for each in rulings if each.kind in ("go", "talk")), last.kind)
    )
    understood = (
        Phrase("plain.starts_a_fight", deed=last.cast.deed).word(t.lang)
        if kind == "command"
        else _understood(t, rulings)
    )
    return Proposal(SafeDeed.of(pc=pc, text=deed.text), kind, understood)


def _rather_a_manoeuvre(deed: Deed, pc: str, found: Command | Doubt) -> Command | Doubt:
    """In an adventure's fight, a roll that touched nobody would only waste the round."""
    moment = deed.moment
    plain = isinstance(found, Command) and found.usage.name == "check"
    if not (plain and moment.fighting and moment.state.story.quest) or moment.trial or moment.has_map:
        return found
    manoeuvre = game_moves.first_legal(deed, fighting.commands(deed, pc, "trick"))
    return manoeuvre if isinstance(manoeuvre, Command) else found


def _own_move(deed: Deed, pc: str, family: str) -> Command | Doubt:
    """The last deed says which move it is, whatever the rest of the line hints at."""
    if family == "rest":
        return game_moves.first_legal(deed, moves.commands_for(deed, pc, Sense(None, "rest")))
    return _care(deed, pc) if family == "heal" else game_moves.propose(deed)


def _question(deed: Deed, t: StoryTurn, asked: str) -> Proposal:
    from oracle.intent.asking.yes_or_no import expected

    odds = {} if (chance := expected(t, asked)) == "even" else {"odds": chance}
    return Proposal(deed.moment.action("ask", question=asked, **odds), "question")


def _care(deed: Deed, pc: str) -> Command | Doubt:
    """The game's first aid, even when the verb alone would be a blow: "I slap a dressing on it"."""
    healing = next(sense for sense, _ in cues.senses(deed.reading.lang) if sense.name == "heal")
    found = game_moves.first_legal(deed, moves.commands_for(deed, pc, healing))
    unhurt = isinstance(found, Command) and found.usage.name == "check" and deed.reading.holds("oneself")
    return Doubt(Phrase("plain.no_wound"), deed.moment.next) if unhurt and deed.moment.state.story.quest else found


def _rehearsal(moment: Moment, pc: str) -> StoryTurn:
    """A turn on a copy of the state, as it will be once this PC has let their last roll stand."""
    state, context = moment.state.copy_for_rehearsal(), Context(moment.audience)
    if state.pending and state.pending.owner == pc:
        play(moment.game, state, Keep.of(), context)
    state.pending, state.agenda = None, []
    return Turn(moment.game, state, context)


def _when_unclear(deed: Deed, t: StoryTurn, pc: str, doubt: Unclear) -> Proposal | Doubt:
    moment = deed.moment
    if doubt.unknown_verb or moment.fighting or moment.trial:
        found = game_moves.propose(deed)
        if isinstance(found, Command) and (found.usage.name != "check" or moment.fighting):
            return _command(deed, found)
        # A kind of check that the wider vocabulary knows, with no verb to go on.
        if isinstance(found, Command) and doubt.question.key != "plain.not_a_pc":
            vague = playing.plain_attempt(t, pc)
            vague.cast.approach = (deed.sense(pc) or Sense("wits", "")).approach
            return _attempt(deed, t, pc, vague)
    offered = [moment.action("ask", question=deed.text)] if doubt.question.key == "plain.not_a_pc" else moment.next[:4]
    checks = (
        [each for each in game_moves.candidates(deed) if each.usage.name == "check"]
        if doubt.question.key == "plain.how"
        else []
    )
    return Doubt(
        doubt.question,
        [*(each.model_copy(update={"to": deed.text}) for each in checks), *offered][: game_moves.MOST_CANDIDATES],
    )


def _sense(deed: Deed, pc: str, ruling: Ruling) -> Sense:
    """The wider vocabulary's sense, which finds the skills that help, if it agrees on the approach."""
    approach, own = ruling.cast.approach, deed.sense(pc)
    if own and own.approach and approach in (None, own.approach):
        return own
    named = deeds.senses(ruling.cast.family)
    fitting = (
        sense
        for sense, _ in cues.senses(deed.reading.lang)
        if sense.name in named and sense.approach and approach in (None, sense.approach)
    )
    return next(fitting, Sense(approach or "wits", ruling.cast.family))


def _attempt(deed: Deed, t: StoryTurn, pc: str, ruling: Ruling) -> Proposal | Doubt:
    moment, sense = deed.moment, _sense(deed, pc, ruling)
    check = moves.check(deed, pc, sense, max(deed.difficulty, 1 + ruling.hard))
    if deed.foes and moves.opposes(sense):
        opposed = replace(check, opponent=deed.foes[0])
        check = check if moment.refusal(moment.game.check(moment.state, opposed)) else opposed
    helped = {"bonus": moment.game.edge_bonus} if t.state.world.edges else {}
    command = moment.game.check(moment.state, check).model_copy(update={"to": deed.text, **helped})
    if refusal := moment.refusal(command):
        return Doubt(refusal.phrase, moment.next)
    return Proposal(command, "attempt", ruling.cast.deed, prose.stakes(t, ruling), menu.alike(deed, ruling))


def _understood(t: StoryTurn, rulings: list[Ruling]) -> str:
    said = [
        each.cast.deed if each.cast.worded else t.word("world.told.quoted", text=each.cast.said or each.question)
        for each in rulings
    ]
    return ", ".join(each for each in said if each.strip("“”«» "))
