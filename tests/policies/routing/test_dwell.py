import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies.routing.dwell import DwellScale


def test_a_dwell_is_scaled_by_its_rank_whatever_the_outliers():
    scale = DwellScale(range(1, 99))
    assert scale.scale(86_400) > 0.99
    assert scale.scale(49.5) == pytest.approx(0.5, abs=0.01)
    assert max(scale.state()) == 600


def test_the_first_dwell_is_middling_and_the_history_is_bounded():
    scale = DwellScale()
    assert scale.scale(3) == 0.5
    for seconds in range(3000):
        scale.scale(seconds % 100)
    assert len(scale.state()) == 1000


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.floats()))
def test_any_dwell_scales_above_zero_and_the_state_carries_on(dwells):
    scale = DwellScale()
    assert all(0 < scale.scale(seconds) < 1 for seconds in dwells)
    assert DwellScale(scale.state()).scale(math.pi) == scale.scale(math.pi)
