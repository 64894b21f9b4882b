"""What each token may send. It follows from each command's declaration, so a new command is closed to guests."""

from collections.abc import Sequence

from oracle.api.campaign import Campaign
from oracle.commands import Tool
from oracle.core import names
from oracle.core.lines import Quoted
from oracle.engine.command import Command, Query
from oracle.engine.decisions import Keep
from oracle.engine.params import slots
from oracle.frontends.web.guard import Forbidden
from oracle.frontends.web.keys import Key

_GLOBAL_FLAGS = {"--json", "--offline", "--no-narration", "-c", "--campaign", "--as"}
_OF_THE_SHELL = {"play", "jouer", "quit", "quitter"}
_TARGETS = {"against", "on", "from_", "past"}


def only_reads(command: type[Command]) -> bool:
    return issubclass(command, Query) or command.usage.reads


def file_fields(command: type[Command]) -> list[str]:
    """A rule is given no way to read a file, so its own may still name what ships with Oracle, such as a map."""
    return [slot.field for slot in slots(command) if slot.param.names == "file" and issubclass(command, Tool)]


def offered(key: Key, command: type[Command]) -> bool:
    """Whether this token may ever send this command."""
    usage = command.usage
    if usage.local or key.role == "gm":
        return not usage.local
    if usage.gm_only:
        return False
    return only_reads(command) or (key.role == "character" and bool(usage.acts or usage.answers or usage.players))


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
    if any(getattr(command, field) for field in file_fields(type(command))):
        raise Forbidden("engine.forbidden")
    if key.role != "gm" and getattr(command, "secrets", False):
        raise Forbidden("web.api.gm_only")


def check_character(character: str, command: Command, campaign: Campaign) -> None:
    """A character's link moves that character, and leaves the decisions of others alone."""
    usage, state = command.usage, campaign.state()
    decision = state.pending or (state.offer if usage.answers else None)
    if decision and decision.owner != character and not usage.aside:
        raise Forbidden("web.api.not_your_decision")
    if usage.answers and decision and any(f"{line} ".startswith(f"{usage.name} ") for line in decision.lines):
        actors = []
    elif usage.acts:
        actors = _listed(getattr(command, usage.acts)) or [""]
    elif usage.players or isinstance(command, Keep):
        return
    else:
        raise Forbidden("web.api.gm_only")
    pcs = campaign.system.names(state, "pc")
    everyone = list(dict.fromkeys([*pcs, *campaign.system.names(state, "anyone")]))
    joining = {pc for name in _joining(command) for pc in names.match(name, pcs)}
    if joining - {character} or any(names.match(name, everyone) != [character] for name in actors):
        raise Forbidden("web.api.not_your_character", name=character)


def _joining(command: Command) -> list[str]:
    """Those whom a flag brings into the action, such as helpers. A target takes no part in it."""
    flags = [slot for slot in slots(type(command)) if not slot.positional and slot.param.names in ("pc", "anyone")]
    return [name for slot in flags if slot.field not in _TARGETS for name in _listed(getattr(command, slot.field))]


def _listed(given: str | list[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else given or []
