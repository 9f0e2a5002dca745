"""Training into a folder, and into it again."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Rule
from askfew.policies.questionnaire.model.policy import Policy
from askfew.surveys.drafting import draft
from askfew.surveys.folder import REPORT_MARK, Folder
from askfew.surveys.instructions import Instructions
from askfew.surveys.model_file import ModelFile
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.spelling import tidy
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.training import train_folder
from askfew.surveys.wording import Wording
from tests.support.tables import patients, save, with_column


def redraft(out, rows, meanwhile=lambda: None, **flags):
    """All that training does to a folder, with a policy that takes no time to fit."""
    folder = Folder.open(out)
    found = draft(read_sheet(save(out.parent, rows)), ["outcome"], 3, folder, Instructions(**flags))
    policy = Policy.untrained(found.design, tuple(found.wording.outcome.classes))
    meanwhile()
    folder.write(found.wording, ModelFile(policy, found.guesses), REPORT_MARK.decode())
    return Questionnaire.load(out)


def edit(out, *changes):
    path = out / "questionnaire.yml"
    text = path.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text)
    return text


def test_training_writes_a_questionnaire_that_learned(first_training):
    out, summary = first_training
    names = {path.name for path in out.iterdir()}
    assert names == {"questionnaire.yml", "model.safetensors", "report.html"}
    assert summary.score.value > 0.8
    assert Questionnaire.load(out).version == summary.questionnaire.version
    assert Questionnaire.load(out).policy.outcome({"pain": "None"}).value == "home"


def test_the_same_table_again_leaves_an_edited_file_as_it_is(trained):
    text = edit(
        trained,
        ("text: Age?", "text: How old are you?  # agreed with legal"),
        ("label: home\n      text: ''", "label: Stay home\n      text: >\n        Rest.\n"),
        ("    whole: true\n", ""),
    )
    redraft(trained, patients(400))
    assert (trained / "questionnaire.yml").read_text() == text


def test_a_new_table_updates_the_guesses_and_keeps_the_edits(trained):
    edit(trained, ("text: Age?", "text: How old? # ask kindly"), ("Mild: Mild", "Mild: 007"))
    header, *body = with_column("visits", ["0", "1", "2", "3"])
    body = [["95", *body[0][1:]], *body]
    rows = [[cell.upper() for cell in row if cell != row[5]] for row in [header, *body]]
    questions = redraft(trained, rows).questions
    assert (questions["age"].text, questions["age"].high) == ("How old?", 95)
    assert "007" in [option.label for option in questions["pain"].options]
    assert "VISITS" in questions
    text = (trained / "questionnaire.yml").read_text()
    assert "# ask kindly" in text and "city" not in text


def test_options_shared_through_an_anchor_stay_as_written_for_the_other_question(tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "questionnaire.yml").write_text(
        "questions:\r\n\xa0 pain: {options: &scale {Mild: Not bad}}\r\n"
        "  itch: {options: *scale}\r\n"
    )
    questions = redraft(out, with_column("itch", ["Mild", "Fierce"])).questions
    assert [option.label for option in questions["itch"].options] == ["Not bad", "Fierce"]
    assert "Fierce" not in [option.label for option in questions["pain"].options]


def test_an_edit_made_while_training_runs_is_kept(trained):
    def meanwhile():
        edit(trained, ("text: Age?", "text: How old?"))

    questionnaire = redraft(trained, with_column("pets", ["cat", "dog"]), meanwhile)
    assert questionnaire.questions["age"].text == "How old?"


def test_rules_in_the_file_reach_the_model(trained):
    edit(
        trained,
        ("budget: 3", "budget: 3\nalways: [pain]\nstop: 0.9\ngroups: [[age, height]]"),
        ("text: City?", "text: City?\n    cost: 0.2\n    ask_if: {question: age, low: 65}"),
    )
    design = redraft(trained, patients()).policy.design
    assert (design.always, design.stop, design.groups) == (("pain",), 0.9, (("age", "height"),))
    assert (design.costs, design.ask_if) == ({"city": 0.2}, {"city": Rule("age", low=65)})


def test_a_rule_written_by_hand_replaces_the_one_found_in_the_data(tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "questionnaire.yml").write_text("questions: {packs: {ask_if: {question: age, low: 18}}}")
    packs = [str(n % 9) if row[3] == "yes" else "" for n, row in enumerate(patients()[1:])]
    design = redraft(out, with_column("packs", packs)).policy.design
    assert design.ask_if == {"packs": Rule("age", low=18)}


def test_flags_are_remembered_until_another_undoes_them(tmp_path):
    out, rows = tmp_path / "out", with_column("rooms", ["1", "2", "3"])
    redraft(out, rows, known=["age"], ignore=["city"], kinds={"rooms": "number"})
    for _ in range(2):
        design = redraft(out, rows).policy.design
        assert (design.known, design.by_name["rooms"].kind) == (("age",), "number")
        assert "city" not in design.by_name
    assert "city" in redraft(out, rows, kinds={"city": None}).questions


def test_a_deleted_question_stays_deleted(trained):
    text = edit(trained)
    edit(trained, (text[text.index("  city:") : text.index("  symptoms:")], ""))
    for _ in range(2):
        assert "city" not in redraft(trained, patients()).questions


def test_wording_written_before_any_data_is_fitted_to_the_table(tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "questionnaire.yml").write_text(
        "# Ours.\noutcome: {classes: {HOME: Stay home}}\nquestions:\n"
        "  Age: How old?\n  pain: {options: {ouch: Severe, agony: Agony}}\n  pets: {kind: yesno}\n"
    )
    for _ in range(2):
        questionnaire = redraft(out, patients())
        assert questionnaire.questions["Age"].text == "How old?"
        options = questionnaire.policy.design.by_name["pain"].options
        assert options == ("None", "Mild", "ouch", "N/A", "agony")
        assert set(questionnaire.policy.classes) == {"clinic", "HOME", "pharmacy"}
        assert "pets" in questionnaire.wording.questions and "pets" not in questionnaire.questions
    assert (out / "questionnaire.yml").read_text().startswith("# Ours.")


def test_training_names_what_it_has_no_use_for_and_its_folder_opens(trained, tmp_path):
    edit(
        trained,
        ("text: City?", "text: City?\n    unit: km"),
        ("questions:", "questions:\n  pets: {}"),
    )
    (trained / "model.safetensors").unlink()
    notes = train_folder(save(tmp_path, patients()), "outcome", 1, trained, effort=0.02).notes
    for note, named in zip(notes, ["'pets'", "city.unit", "no model.safetensors"], strict=True):
        assert named in note
    assert "pets" not in Questionnaire.load(trained).questions


def test_what_one_person_wrote_in_stays_other_once_the_model_is_lost(tmp_path):
    rows = with_column("pet", ["cat", "dog"] * 59 + ["ask my wife Ann Lee", "ann@example.com"])
    for _ in range(2):
        options = redraft(tmp_path / "out", rows).policy.design.by_name["pet"].options
        assert options == ("cat", "dog", "Other")
        (tmp_path / "out" / "model.safetensors").unlink()


@pytest.mark.parametrize("name", ["report.html", "model.safetensors", "questionnaire.yml"])
def test_a_file_that_is_not_ours_is_never_overwritten(tmp_path, name):
    out = tmp_path / "out"
    out.mkdir()
    (out / name).write_text("theirs: precious")
    with pytest.raises(UserError, match=name):
        train_folder(save(tmp_path, patients()), "outcome", 2, out)
    assert {path.name: path.read_text() for path in out.iterdir()} == {name: "theirs: precious"}


def test_a_bad_table_leaves_no_folder_behind(tmp_path):
    with pytest.raises(UserError):
        train_folder(save(tmp_path, patients()), "nothing", 2, tmp_path / "out")
    assert not (tmp_path / "out").exists()


AWKWARD = st.sampled_from(["null", "~", "no", "007", "1.10", "a: b", "- x", "#", "x" * 1100])
TEXT = (
    (AWKWARD | st.text(st.characters(exclude_categories=["Cs"]), max_size=8)).map(tidy).filter(bool)
)


@settings(max_examples=40)
@given(name=TEXT, options=st.lists(TEXT, min_size=2, max_size=3, unique=True))
def test_any_text_survives_the_file(tmp_path_factory, name, options):
    entry = {"text": name, "options": {option: option for option in options}, "low": 1e-07}
    wording = Wording(outcome={"kind": "number"}, questions={name: entry})
    folder = Folder.open(tmp_path_factory.mktemp("texts"))
    policy = Policy.untrained(wording.design((wording.questions[name].column(name),), "number"))
    folder.write(wording, ModelFile(policy, wording), REPORT_MARK.decode())
    assert Folder.open(folder.path).wording == wording
