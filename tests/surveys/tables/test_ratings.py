"""Rating scales, told from counts."""

import pytest

from askfew.surveys.instructions import Instructions
from tests.support.tables import drafted, with_column

TAILING_OFF = [0] * 70 + [1] * 40 + [2] * 9 + [3]


def points(column):
    assert column.ordered == (column.kind == "choice")
    return [int(option) for option in column.options]


@pytest.mark.parametrize(
    ("name", "cells", "scale"),
    [
        ("mood", range(4), range(4)),
        ("mood", range(1, 7), range(1, 7)),
        ("mood", range(11), range(11)),
        ("mood", [*range(10)] * 11 + [10], range(11)),
        ("Would you recommend us?", range(4, 11), range(11)),
        ("mood", range(-2, 3), range(-2, 3)),
        ("mood", ["0.0", "1.0", "", "2", "4.0"], range(5)),
        ("Pain (0-10)", [2, 3, 5, 6], range(11)),
        ("Rate it, where 1 is poor and 5 is good", [3, 4, 5], range(1, 6)),
        ("room_rating", [1, 2, 3, 4, 5, 99], range(1, 6)),
        ("I get on well with my children", range(1, 6), range(1, 6)),
        ("children", range(4), []),
        ("rooms", range(1, 6), []),
        ("age", range(1, 7), []),
        ("cats", range(4), []),
        ("How many times did you call us?", range(1, 5), []),
        ("Geschwister", TAILING_OFF, []),
        ("mood", range(13), []),
    ],
)
def test_a_scale_is_an_ordered_choice_and_a_count_is_a_number(tmp_path, name, cells, scale):
    draft = drafted(tmp_path, with_column(name, list(cells)))
    assert points(draft.design.by_name[name]) == list(scale)


@pytest.mark.parametrize(
    "names", [["phq1", "phq2", "phq3", "phq4", "phq5"], ["mood", "naps", "food", "pace", "harm"]]
)
def test_the_items_of_a_battery_share_their_scale(tmp_path, names):
    rows = with_column("phq_total", range(28))
    items = [range(4), TAILING_OFF, [0, 1, 2, 3, 7, 9], range(4), [0] * 20 + [1, 1, 2]]
    for name, cells in zip(names, items, strict=True):
        rows = with_column(name, cells, rows)
    draft = drafted(tmp_path, with_column("children", range(4), rows), target="phq_total")
    assert [points(draft.design.by_name[name]) for name in names] == [[0, 1, 2, 3]] * 5
    assert draft.table[names[2]][3:6].tolist() == ["3", None, None]
    assert draft.design.by_name["children"].kind == draft.design.task == "number"


def test_questions_that_are_only_numbered_alike_keep_their_own_ranges(tmp_path):
    rows = with_column("q4", [0] * 19 + [1], with_column("q3", [0, 1, 2]))
    rows = with_column("q1", range(5), with_column("q2", range(5), rows))
    columns = drafted(tmp_path, rows).design.by_name
    assert (columns["q3"].options, columns["q4"].options) == (("0", "1", "2"), ("yes", "no"))


@pytest.mark.parametrize(("kind", "scale"), [("number", []), ("choice", [0, 1, 2, 3])])
def test_a_flag_decides(tmp_path, kind, scale):
    given = Instructions(kinds={"mood": kind})
    draft = drafted(tmp_path, with_column("mood", range(4)), instructions=given)
    assert points(draft.design.by_name["mood"]) == scale
