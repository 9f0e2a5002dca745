"""`red_flags` and `collect` in questionnaire.yml."""

import pytest

from askfew.inputs.errors import UserError
from askfew.surveys.predicting import predict_table
from askfew.surveys.questionnaire import Questionnaire
from tests.support.tables import patients, save, with_column
from tests.surveys.test_training import edit, redraft

WORDING = """\
outcome:
  classes:
    battery: {signs: {trouble: power}}
    fan: {signs: {noticed: noise}}
questions:
  trouble: {options: {power: Power or battery, slow: Slow}}
  swollen: {kind: yesno, ask_if: {question: trouble, answer: power}}
  heat: {kind: number}
  noticed: {kind: multi, options: {noise: Noise, smell: Burning smell, sparks: Sparks}}
red_flags:
  - {question: swollen, answer: yes, say: Stop charging it.}
  - {question: heat, low: 90, say: Let it cool., only_if_mentioned: true}
  - question: noticed
    answer: [Burning smell, sparks]
    say: Unplug it.
"""
ADDED = """\
  bleeding: {text: "Are you bleeding?", kind: yesno}
collect:
  email: Where can we reach you?
red_flags:
  - {question: bleeding, answer: yes, say: Call an ambulance.}
"""


def load(folder, text=WORDING):
    (folder / "questionnaire.yml").write_text(text)
    return Questionnaire.load(folder)


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"swollen": "yes"}, "Stop charging it."),
        ({"heat": 90.0}, "Let it cool."),
        ({"noticed": ("noise", "smell")}, "Unplug it."),
        ({"swollen": "no", "heat": 89.9, "noticed": ("noise",)}, None),
        ({"swollen": None, "heat": float("nan"), "noticed": ()}, None),
    ],
)
def test_which_answers_raise_a_flag(tmp_path, answers, said):
    flag = load(tmp_path).red_flags.raised(answers)
    assert (flag and flag.wording.say) == said


def test_a_flag_is_asked_after_its_gate_and_only_where_that_allows(tmp_path):
    following = load(tmp_path).red_flags.next_question
    assert following({}) == "trouble"
    assert following({"trouble": "power"}) == "swollen"
    assert following({"trouble": "slow"}) == "noticed"
    assert following({"trouble": "slow", "noticed": None}) is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("question: swollen", "question: swolen", "line 11: .*Did you mean 'swollen'"),
        (", sparks]", ", sprks]", "line 14: .*Did you mean 'sparks'"),
        ("low: 90", "answer: 90", "line 12: .*is a number"),
        ("answer: yes", "low: 1", "line 11: .*options: yes, no"),
        ("answer: yes, ", "", "line 11: .*Give either `answer`"),
        ("say: Unplug", "sai: Unplug", "line 15: .*Did you mean `say`"),
        ("red_flags:", "collect: [heat]\nred_flags:", "line 10: 'heat' is both"),
        ("red_flags:", "collect: {a: {kind: mail}}\nred_flags:", "line 10: .*Did you mean `email`"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, WORDING.replace(old, new))


def test_both_need_no_training_and_outlast_it(trained):
    before, path = Questionnaire.load(trained), trained / "questionnaire.yml"
    path.write_text(path.read_text() + ADDED)
    edited = Questionnaire.load(trained)
    assert edited.version == before.version
    older = Questionnaire.unpack(before.pack(), edited)
    again = redraft(trained, with_column("email", ["a@example.com", "b@example.com"]))
    for form in (edited, older, again):
        assert form.red_flags.next_question({}) == "bleeding"
        assert form.questions["bleeding"].text == "Are you bleeding?"
        assert form.fields["email"].kind == "email"
        assert not {"bleeding", "email"} & form.policy.design.by_name.keys()
    assert ADDED in path.read_text()
    edit(trained, (ADDED[ADDED.index("red_flags") :], ""))
    assert "bleeding" not in redraft(trained, patients()).questions


def test_a_flagged_row_gets_no_prediction(tmp_path):
    load(tmp_path, WORDING + "ignore: [heat]")
    table = save(tmp_path, "trouble,swollen,noticed\npower,no,\npower,Yes,\nslow,,noise;Sparks\n")
    predictions = predict_table(tmp_path, table, confidence=True)
    columns = predictions.columns
    assert columns["red_flag"] == ["", "swollen", "noticed"]
    assert columns["prediction"] == ["battery", "", ""]
    assert [sum(map(bool, row)) for row in zip(*columns.values(), strict=True)][1:] == [2, 2]
    assert "The table lacks 'heat', so its red flag is not checked." in predictions.notes
