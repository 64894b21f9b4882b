"""What each token may send. It follows from each command's declaration, so a new command is closed to guests."""

from collections.abc import Sequence

from oracle.campaign import Campaign
from oracle.core import names
from oracle.core.lines import Quoted
from oracle.engine.command import Command, Query
from oracle.engine.params import slots
from oracle.web.guard import Forbidden
from oracle.web.keys import Key

_GLOBAL_FLAGS = {"--json", "--offline", "--no-narration", "-c", "--campaign", "--as"}
_OF_THE_SHELL = {"play", "jouer", "quit", "quitter"}


def only_reads(command: type[Command]) -> bool:
    return issubclass(command, Query) or command.usage.reads


def offered(key: Key, command: type[Command]) -> bool:
    """Whether this token may ever send this command."""
    usage = command.usage
    if usage.local or key.role == "gm":
        return not usage.local
    if usage.gm_only:
        return False
    return only_reads(command) or (key.role == "character" and bool(usage.acts or usage.answers))


def check_words(words: Sequence[str]) -> None:
    if words and (words[0].startswith("-") or names.fold(words[0][:60]) in _OF_THE_SHELL):
        raise Forbidden("engine.forbidden")
    for word in words[: words.index("--")] if "--" in words else words:
        if not isinstance(word, Quoted) and word.partition("=")[0] in _GLOBAL_FLAGS:
            raise Forbidden("engine.forbidden")


def check_kind(key: Key, command: type[Command]) -> None:
    if command.usage.local:
        raise Forbidden("engine.forbidden")
    if not offered(key, command):
        raise Forbidden("web.api.only_watches" if key.role == "table" else "web.api.gm_only")


def check_arguments(key: Key, command: Command) -> None:
    if any(slot.param.names == "file" and getattr(command, slot.field) for slot in slots(type(command))):
        raise Forbidden("engine.forbidden")
    if key.role != "gm" and getattr(command, "secrets", False):
        raise Forbidden("web.api.gm_only")


def check_character(character: str, command: Command, campaign: Campaign) -> None:
    """A character's link moves that character, and leaves the decisions of others alone."""
    usage, state = command.usage, campaign.state()
    decision = state.pending or (state.offer if usage.answers else None)
    if decision and decision.owner != character and not usage.aside:
        raise Forbidden("web.api.not_your_decision")
    everyone = [*campaign.system.names(state, "anyone"), *campaign.system.names(state, "pc")]
    for slot in slots(type(command)):
        given = getattr(command, slot.field)
        if slot.field == usage.acts and not given and not (usage.answers and decision):
            raise Forbidden("web.api.not_your_character", name=character)
        # A PC named by a flag, such as a helper, takes part in the action; a positional one is its target.
        if given and (slot.field == usage.acts or (slot.param.names == "pc" and not slot.positional)):
            for name in [given] if isinstance(given, str) else given:
                if set(names.match(name, everyone)) != {character}:
                    raise Forbidden("web.api.not_your_character", name=character)
