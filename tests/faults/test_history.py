"""The checker must be able to fail, in each of its ways."""

import pytest

from tests.faults.history import History, Kept, faults_in

ANSWERS = [("alpha", 1), ("beta", 2)]
TOLD = {"replies": {"m": ["hi", "hi"]}, "runs": {"r": ANSWERS}, "ratings": {"q": 1.0}}
KEPT = {
    "runs": {"r": ANSWERS},
    "ratings": [("q", 1.0)],
    "lessons": 1,
    "routers": [(2, {"a": 1}), (2, {"a": 1})],
}


@pytest.mark.parametrize(
    ("told", "kept", "kinds"),
    [
        ({}, {}, []),
        ({"replies": {"m": ["hi", "ho"]}}, {}, ["forked"]),
        ({}, {"runs": {}}, ["answers"]),
        ({}, {"runs": {"r": [("alpha", 1), ("beta", 1)]}}, ["answers"]),
        ({}, {"runs": {"r": ANSWERS, "twin": ANSWERS}}, ["answers"]),
        ({}, {"ratings": []}, ["lost"]),
        ({}, {"ratings": [("q", 1.0)] * 2}, ["doubled"]),
        ({}, {"ratings": [("q", 0.0)]}, ["lost", "doubled"]),
        ({}, {"routers": [(2, {"a": 1}), (3, {"a": 1})]}, ["applied"]),
        ({}, {"routers": [(2, {"a": 1}), (2, {"a": 2})]}, ["diverged"]),
    ],
)
def test_each_kind_of_fault_is_named(told, kept, kinds):
    faults = faults_in(History(**TOLD | told), Kept(**KEPT | kept))
    assert [fault.partition(":")[0] for fault in faults] == kinds
