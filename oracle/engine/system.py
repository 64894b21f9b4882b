"""What the engine needs from a game."""

from abc import ABC
from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from oracle import bundled
from oracle.core.errors import Refusal
from oracle.engine.command import Attempt
from oracle.engine.grammar import Features, Grammar
from oracle.engine.state import Call, Setup, State, Step

S = TypeVar("S", bound=State)


class System(ABC, Generic[S]):
    """The engine's side of a game: its commands, state and figures. `games.contract.Game` adds what the story needs.

    The figures are in `rules/<name>.toml`. Each campaign keeps its own copy of them, in `state.rules`.
    """

    name: ClassVar[str]
    variants: ClassVar[tuple[str, ...]] = ()
    features: ClassVar[Features]
    roll_options: ClassVar[type[Attempt] | None] = None
    last_step: ClassVar[str | None] = None  # the name of a step that ends every action, except in a simulation
    declared_step: ClassVar[str | None] = None  # and of one that starts an action given in the player's own words
    step_modules: ClassVar[Mapping[str, str]] = {}  # the module of each step that is called by name alone
    state_model: type[S]

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.features, self.roll_options)

    def figures(self, variant: str | None) -> dict[str, Any]:
        """The default figures. One that differs between variants has a value under each variant's name."""
        return {name: each.get(variant, each.get("value")) for name, each in bundled.load(self.name).items()}

    def begin(self, setup: Setup) -> S:
        return self.load({"setup": setup.model_dump()})

    def load(self, document: dict[str, Any]) -> S:
        """A new state from a stored document. A figure that the campaign is too old to have takes its default."""
        model = self.state_model.model_fields.get("rules")
        kept = document.get("rules", {})
        if model and len(kept) < len(model.annotation.model_fields):  # type: ignore[union-attr]
            document = {**document, "rules": self.figures(document["setup"]["variant"]) | kept}
        return self.state_model.model_validate(document)

    def step(self, call: Call) -> Step:
        """The step that a stored call names, ready to run."""
        if call.step not in Step.known and call.step in self.step_modules:
            import_module(self.step_modules[call.step])
        # Import features until one declares the step, starting with those that hold only steps.
        for module in () if call.step in Step.known else sorted(self.features, key=lambda m: bool(self.features[m])):
            import_module(module)
            if call.step in Step.known:
                break
        if call.step not in Step.known:
            raise Refusal("engine.unknown_step", step=call.step)
        return Step.known[call.step].model_validate(call.args)
