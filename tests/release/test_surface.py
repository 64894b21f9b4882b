"""Nothing that a release offered is lost. A failure here is mended in the source, never in the frozen data."""

import pytest

from . import answers, frozen, surface
from .promises import broken, of_schema
from .stories import GAMES


@pytest.mark.parametrize("part", surface.PARTS)
def test_the_surface_of_each_release_is_kept(part):
    present = surface.PARTS[part]()
    faults = [fault for each in frozen.RELEASES for fault in broken(frozen.read(each, "surface", part), present)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("release", frozen.RELEASES)
def test_each_command_answers_with_the_fields_that_it_had(release, game):
    lost = answers.missing(game, frozen.read(release, game, "answers"))
    assert not lost, "\n".join(lost)


def test_a_surface_may_grow_but_not_shrink_or_demand_more():
    def faults(required, **properties):
        old = {"properties": {"pc": {"enum": ["a", "b"]}}, "required": ["pc"]}
        return broken(of_schema("step", old), of_schema("step", {"properties": properties, "required": required}))

    assert faults([], pc={"enum": ["a", "b", "c"]}, more={"required": ["inner"]}) == []
    assert faults(["pc"], pc={"enum": ["a"]}) == ["lost: step.pc | value b"]
    assert faults(["pc", "more"], pc={"enum": ["a", "b"]}, more={}) == ["newly required: step | needs more"]
    assert "lost: step.pc" in faults([], hero={"enum": ["a", "b"]})


def test_only_a_field_that_had_no_shape_may_be_given_one():
    old = ["a.step", "a.step | takes object", "a.step.plot", "a.step.plot | takes object"]
    new = ["a.step.plot | needs title"]
    assert broken(old, old + new) == []
    assert broken([*old, "a.step.plot.goal"], [*old, "a.step.plot.goal", *new])
    assert broken(old[:2], [*old[:2], "a.step | needs pc"])
