"""Amounts, and the numbers that only look like them."""

import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.values import read_values
from askfew.surveys.wording import QuestionWording
from tests.support.tables import drafted, save, with_column

AGES = list(range(18, 78, 2))


def read(tmp_path, cells, **wording):
    field = read_sheet(save(tmp_path, [["v", "w"], *([cell, "x"] for cell in cells)])).fields[0]
    return read_values([field], Column("v", "number"), QuestionWording(**wording))


@pytest.mark.parametrize(
    ("amounts", "codes"),
    [
        (AGES, [999]),
        (AGES, [-1, -9, -99]),
        (list(range(31)), [77, 88, 99]),
        (list(range(-20, 30)), [-999]),
        ([*AGES, 99], [9999]),
        ([*AGES, 900, 999], []),
        (list(range(-1, 30)), []),
        (list(range(-9, 30)), []),
        ([*range(10), *[999] * 50], []),
    ],
)
def test_a_code_far_from_the_amounts_is_a_gap(tmp_path, amounts, codes):
    draft = drafted(tmp_path, with_column("v", [*codes, *amounts]))
    values, wording = draft.table["v"], draft.wording.questions["v"]
    assert set(values[~np.isnan(values)]) == set(amounts)
    assert (wording.low, wording.high) == (min(amounts), max(amounts))
    assert ("read as no answer" in "".join(draft.notes)) == bool(codes)


def test_a_row_whose_target_is_a_code_is_skipped(tmp_path):
    draft = drafted(tmp_path, with_column("y", [999, *AGES]), target="y")
    assert (len(draft.target), draft.target.max()) == (116, max(AGES))


def test_one_row_is_judged_by_the_range_in_the_wording(tmp_path):
    assert np.isnan(read(tmp_path, ["999"], low=18, high=90)[0]).all()
    assert read(tmp_path, ["999"], low=18, high=999)[0].tolist() == [999]


def test_a_column_in_another_unit_is_reported(tmp_path):
    assert "Check its unit" in read(tmp_path, ["170", "181", "165"], low=1.5, high=2)[1]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1.2M", "$900K", "$50"], [1.2e6, 9e5, 50]),
        (["$(20.50)", "($3.25)"], [-20.5, -3.25]),
        (["12,-", "15,50"], [12, 15.5]),
        (["kr 28", "kr 1 200"], [28, 1200]),
        (["1.200", "0.900"], [1.2, 0.9]),
    ],
)
def test_a_price_keeps_its_size_and_sign(tmp_path, cells, values):
    assert read(tmp_path, cells)[0].tolist() == values


@pytest.mark.parametrize(
    "cells",
    [["0.2", "15%", "20%"], ["900", "28k", "33k"], ["1.200", "900"], ["1.234 €", "5.678 €"]],
)
def test_a_number_whose_scale_is_in_doubt_is_refused(tmp_path, cells):
    with pytest.raises(UserError, match=f"line 2: 'v' has '{cells[0]}'"):
        read(tmp_path, cells)
