import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.operations.review import ALIKE, cluster


@given(st.lists(st.tuples(st.floats(0, 7), st.integers(1, 9)), max_size=40))
def test_each_point_is_in_one_group_near_its_centre_and_the_heaviest_group_is_first(given):
    points = np.array([[np.cos(angle), np.sin(angle)] for angle, _ in given], np.float32)
    weights = np.array([weight for _, weight in given], np.int64)
    groups = cluster(points, weights)
    assert sorted(index for group in groups for index in group) == [*range(len(given))]
    assert all((points[group] @ points[group[0]]).min() > ALIKE - 1e-6 for group in groups)
    totals = [weights[group].sum() for group in groups]
    assert totals == sorted(totals, reverse=True)
