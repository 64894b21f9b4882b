import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.core import patch

VALUES = st.recursive(
    st.none() | st.integers(2, 4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=12,
)


@given(VALUES, VALUES)
def test_a_patch_replays_and_reverses_without_touching_its_document(before, after):
    written = json.dumps(before)
    changes = json.loads(json.dumps(patch.diff(before, after)))
    replayed = patch.apply(before, changes)
    assert replayed == after
    assert patch.apply(replayed, patch.reverse(changes)) == before
    assert json.dumps(before) == written


@pytest.mark.parametrize("added", [0, 1, 5, 9])
def test_a_queue_stores_only_what_left_it_and_what_joined_it(added):
    before, after = list(range(100, 140)), list(range(105, 140 + added))
    changes = patch.diff(before, after)
    assert patch.apply(before, changes) == after and patch.apply(after, patch.reverse(changes)) == before
    assert "120" not in json.dumps(changes)


def test_undoing_a_removal_restores_the_order_of_keys():
    before, after = {"a": 1, "b": 2}, {"b": 2}
    assert list(patch.apply(after, patch.reverse(patch.diff(before, after)))) == ["a", "b"]


@pytest.mark.parametrize(
    "change", [["set", ["a"], 5, 6], ["add", ["a"], 1], ["teleport", ["a"], 1, 2], ["set", ["z"], 1, 2]]
)
def test_a_patch_that_does_not_fit_is_refused(change):
    with pytest.raises(patch.Misfit):
        patch.apply({"a": 1}, [change])
