"""Several targets, a positive class and a report's groups, from flags and from the file."""

from collections import Counter

import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.model.policy import Policy
from askfew.surveys.drafting import draft
from askfew.surveys.folder import Folder
from askfew.surveys.instructions import Instructions
from askfew.surveys.model_file import ModelFile
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.tables.sheet import read_sheet
from tests.support.outcomes import reword, screened, staff
from tests.support.tables import drafted, save, with_column

BOTH = ["strain", "plan"]


def redraft(out, targets, rows=None, **flags):
    """All that training does to the wording, with a policy that takes no time to fit."""
    folder, sheet = Folder.open(out), read_sheet(save(out.parent, rows or staff()))
    found = draft(sheet, targets, 2, folder, Instructions(**flags))
    labels = {name: tuple(each.classes) for name, each in found.wording.by_outcome.items()}
    model = ModelFile(Policy.untrained(found.design, labels.get("", labels)), found.guesses, ())
    folder.write(found.wording, model, '<meta name="generator" content="askfew">')
    return found


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_a_row_is_kept_if_it_has_any_of_the_targets(out):
    found = redraft(out, BOTH)
    assert found.design.task == {"strain": "number", "plan": "classes"}
    assert (list(found.table), found.rows) == (["hours", "mood", "floor"], 199)
    assert "19 lack 'strain', 20 lack 'plan'" in found.notes[-1]


def test_a_target_given_twice_is_refused(out):
    with pytest.raises(UserError, match="names 'plan' twice"):
        redraft(out, ["plan", "PLAN"])


def test_an_outcomes_edits_follow_it_when_targets_come_and_go(out):
    redraft(out, ["plan"])
    reword(out, "label: leave", "label: Moving on")
    for targets, name in [(BOTH, "plan"), (BOTH[::-1], "plan"), (["plan"], "")]:
        redraft(out, targets)
        kinds = Questionnaire.load(out).outcome_kinds
        assert (len(kinds), kinds[name].label("leave")) == (len(targets), "Moving on")


def test_edits_to_an_outcome_are_not_dropped_with_its_target(out):
    redraft(out, BOTH)
    reword(out, "name: Strain", "name: Workload")
    with pytest.raises(UserError, match=r"outcomes\.strain"):
        redraft(out, ["plan"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: Plan", "name: Plan\n    unit: kg", r"'outcomes\.plan\.unit' has no effect"),
        ("outcomes:\n", "outcomes:\n  pay: Pay\n", "--target pay --target strain --target plan"),
        ("budget: 2", "budget: 2\npositive: leave", "'positive' is not as the model was trained"),
        ("budget: 2", "budget: 2\noutcome: {name: Pay}", "both `outcome` and `outcomes`"),
    ],
)
def test_a_key_without_effect_is_refused(out, old, new, message):
    redraft(out, BOTH)
    reword(out, old, new)
    with pytest.raises(UserError, match=message):
        Questionnaire.load(out)


@pytest.mark.parametrize("spelling", ["1", "1.0", "yes", "TRUE"])
def test_the_positive_class_is_found_in_any_spelling_and_remembered(out, spelling):
    redraft(out, ["heart_disease"], screened(200), positive=spelling, sensitivity=0.9)
    design = redraft(out, ["heart_disease"], screened(200)).design
    assert (design.positive, design.sensitivity) == ("1", 0.9)


def test_a_positive_that_is_no_class_is_refused_before_training(out):
    with pytest.raises(UserError, match="Did you mean 'leave'"):
        redraft(out, ["plan"], positive="leaves")


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        (range(1, 41), {"1 to 10": 30, "11 to 20": 30, "21 to 30": 30, "31 to 40": 30}),
        (["North", "north ", "North", "South", ""], {"North": 72, "South": 24, "Not given": 24}),
        (["1", "2.0", "2", "NA"], {"1": 30, "2": 60, "Not given": 30}),
    ],
)
def test_any_column_can_group_the_report(tmp_path, cells, groups):
    given = Instructions(report_by=["Site"], ignore=["site"])
    found = drafted(tmp_path, with_column("site", cells), instructions=given)
    assert Counter(found.report_by["site"]) == groups


def test_addresses_never_name_a_reports_groups(tmp_path):
    rows = with_column("who", ["a@example.com", "b@example.com"])
    with pytest.raises(UserError, match="--report-by"):
        drafted(tmp_path, rows, instructions=Instructions(report_by=["who"]))
