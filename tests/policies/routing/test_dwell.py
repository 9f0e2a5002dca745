import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies.routing.dwell import DwellScale


def test_a_dwell_is_scaled_by_its_rank_whatever_the_outliers():
    scale = DwellScale(range(1, 99))
    assert scale.scale(86_400, "ann") > 0.99
    assert scale.scale(49.5, "ann") == pytest.approx(0.5, abs=0.01)
    assert max(scale.state()[0]) == 600


def test_the_first_dwell_is_middling_and_the_history_is_bounded():
    scale = DwellScale()
    assert scale.scale(3, "ann") == 0.5
    for number in range(3000):
        scale.scale(number % 100, f"person {number}")
    assert len(scale.state()[0]) == 1024


def test_one_source_cannot_shift_the_scale():
    scale = DwellScale([number % 100 for number in range(1000)])
    for _ in range(2000):
        scale.scale(600, "visitor")
    assert scale.rank(50) == pytest.approx(0.5, abs=0.02)


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.tuples(st.floats(), st.sampled_from(["ann", "bob"]))))
def test_any_dwell_scales_above_zero_and_the_state_carries_on(dwells):
    scale = DwellScale()
    assert all(0 < scale.scale(*dwell) < 1 for dwell in dwells)
    restored = DwellScale(*scale.state())
    assert restored.scale(math.pi, "ann") == scale.scale(math.pi, "ann")
    assert restored.state() == scale.state()
