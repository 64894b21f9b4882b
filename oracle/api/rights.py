"""Who is playing, and what they may do. Every front end gives its Session a Player, and the Session checks it here.

Rights follow from what each command declares, so a new command is closed to guests until it says whom it moves.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from oracle.core import audience, names
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Command, Query
from oracle.engine.decisions import Choose, Keep
from oracle.engine.params import Slot, slots

if TYPE_CHECKING:
    from oracle.engine.state import Pending
    from oracle.games.contract import Game
    from oracle.story.state import StoryState

Role = Literal["holder", "table", "character"]

_PEOPLE = ("pc", "anyone")
# These options aim at someone, or describe them. They neither bring them into the action nor choose for them.
_ONLY_AIM = {"against", "on", "from_", "past", "target_moving"}


@dataclass(frozen=True)
class Player:
    """Whoever sends the commands.

    The `holder` has the campaign file: the GM, or a solo player. The other two are guests: the `table` only reads,
    and a `character` plays one PC. A holder with a `character` keeps every right, but sees what that PC's player sees.
    """

    role: Role = "holder"
    character: str | None = None
    remote: bool = False  # not at this machine's keyboard, so its files and settings are out of reach
    joined: int | None = None  # which character of that name this guest plays: see `note_arrivals`

    @property
    def guest(self) -> bool:
        return self.role != "holder"

    @property
    def viewer(self) -> str | None:
        """The audience that this player belongs to. None stands for the holder's, which depends on the mode."""
        if self.character:
            return audience.character(self.character)
        return audience.TABLE if self.guest else None


def only_reads(command: type[Command]) -> bool:
    return issubclass(command, Query) or command.usage.reads


def file_fields(command: type[Command]) -> list[str]:
    """The arguments that open a file. Rules check this themselves, so that one may still name a bundled map."""
    is_rule = issubclass(command, Action | Query)
    return [slot.field for slot in slots(command) if slot.param.names == "file" and not is_rule]


def may_send(player: Player, command: type[Command]) -> bool:
    """Whether this player may ever send this command, whatever its arguments."""
    usage = command.usage
    if usage.local:
        return not (player.remote or player.guest)
    if not player.guest:
        return True
    plays = player.role == "character" and bool(usage.acts or usage.answers or usage.players)
    return not usage.gm_only and (only_reads(command) or plays)


def check_kind(player: Player, command: type[Command], *, in_campaign: bool = True) -> None:
    """Without a campaign there is nothing to change or to learn, so anyone may roll and draw."""
    if may_send(player, command) or not (in_campaign or command.usage.local or command.usage.gm_only):
        return
    if command.usage.local:
        raise Refusal("engine.forbidden")
    raise Refusal("rights.only_watches" if player.role == "table" else "rights.gm_only")


def check_command(player: Player, command: Command, *, in_campaign: bool = True) -> None:
    """All that can be checked without the campaign's state."""
    check_kind(player, type(command), in_campaign=in_campaign)
    if (player.remote or player.guest) and any(getattr(command, field) for field in file_fields(type(command))):
        raise Refusal("engine.forbidden")
    if player.guest and getattr(command, "secrets", False):
        raise Refusal("rights.gm_only")


def check_move(player: Player, game: Game[Any], state: StoryState, command: Command) -> None:
    """A character's player acts, decides and spends for that character alone."""
    own = player.character
    if player.role != "character" or own is None:
        return
    check_present(player, state.joined)
    if not isinstance(command, Action):
        return
    usage, viewer = command.usage, audience.character(own)
    decision = _decision(state, command, viewer)
    if decision and decision.owner != own and not usage.aside:
        raise Refusal("rights.not_your_decision")
    if usage.answers and decision and any(f"{line} ".startswith(f"{usage.name} ") for line in decision.lines):
        actors = []
    elif usage.acts or usage.players or isinstance(command, Keep):
        actors = command.actors(state, viewer)
    else:
        raise Refusal("rights.gm_only")
    pcs = game.names(state, "pc")
    everyone = list(dict.fromkeys([*pcs, *game.names(state, "anyone")]))
    helpers = {pc for name in _helpers(command) for pc in names.match(name, pcs)}
    if helpers - {own} or any(names.match(name, everyone) != [own] for name in actors):
        raise Refusal("rights.not_your_character", name=own)
    for slot, name in _choices_for_others(command):
        if names.match(name, everyone) != [own]:
            raise Refusal("rights.not_your_choice", option=slot.label(state.setup.lang), name=name)


def check_present(player: Player, joined: dict[str, int]) -> None:
    """Refuse a guest whose character has left the campaign, even if another now has the same name."""
    if player.character and player.joined not in (None, joined.get(player.character, 0)):
        raise Refusal("rights.character_gone", name=player.character)


def after_renamings(player: Player, document: Mapping[str, Any]) -> Player:
    """The same player under their character's present name, so that a link outlives a `rename`."""
    for each in document.get("renamed", []):
        if (player.character, player.joined) == (each["old"], each["joined"]):
            player = replace(player, character=each["new"], joined=each["turn"])
    return player


def note_arrivals(state: StoryState, before: list[str], after: list[str], turn: int) -> None:
    """Record the turn at which each PC came, or minus the turn at which they left, to tell namesakes apart."""
    for renaming in state.renamed:
        if not renaming.turn:
            renaming.turn, renaming.joined = turn, state.joined.get(renaming.old, 0)
    state.joined |= {name: turn if name in after else -turn for name in sorted({*before} ^ {*after})}


def decides_for(command: type[Command], slot: Slot) -> str | None:
    """The argument that names the character for whom this option chooses, if that is not the one who acts.

    An option declares it, or else its name tells: `rival_bonus` belongs to `rival`.
    """
    people = [each.field for each in slots(command) if each.param.names in (*_PEOPLE, "npc")]
    by_name = (field for field in people if slot.field.startswith(f"{field}_") and slot.field not in _ONLY_AIM)
    return slot.param.decides_for or next(by_name, None)


def _decision(state: StoryState, command: Action, viewer: str) -> Pending | None:
    """The decision that this command would answer, or would have to wait for."""
    return (command.decision(state, viewer) if isinstance(command, Choose) else None) or state.pending


def _helpers(command: Command) -> list[str]:
    """Those whom a flag brings into the action, which costs them their turn."""
    flags = [slot for slot in slots(type(command)) if not slot.positional and slot.param.names in _PEOPLE]
    return [name for slot in flags if slot.field not in _ONLY_AIM for name in command.listed(slot.field)]


def _choices_for_others(command: Command) -> Iterator[tuple[Slot, str]]:
    """Each option given that chooses for a named character, with that name."""
    kind = type(command)
    for slot in slots(kind):
        given = getattr(command, slot.field) != kind.model_fields[slot.field].get_default(call_default_factory=True)
        if given and (whose := decides_for(kind, slot)):
            yield from ((slot, name) for name in command.listed(whose))
