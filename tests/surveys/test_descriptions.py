"""Free text as evidence, from a table to predictions and retraining, with the real encoder."""

import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

from askfew.inputs.errors import UserError
from askfew.policies import AdaptiveClassifier, AdaptiveRegressor
from askfew.policies.embedding import cached_encoder, embed_texts
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.surveys.instructions import Instructions
from askfew.surveys.predicting import predict_table
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.retraining import retrain_folder
from askfew.surveys.training import train_folder
from tests.support.assistants import write_glove
from tests.support.tickets import save_tickets, tickets

QUESTIONS = ["wet", "part", "light", "old"]
UNRELATED = ["", "start the triage", "what is the capital of Peru", "qwzx vvv", "🙂", "x" * 90_000]


def trained(home, target="cause", rows=300, **flags):
    table = save_tickets(home / "tickets.csv", tickets(rows))
    targets = [target] if isinstance(target, str) else target
    ignore = [name for name in ("cause", "hours") if name not in targets]
    instructions = Instructions(**{"text": "description", "ignore": ignore} | flags)
    return train_folder(table, target, 2, home / "out", instructions=instructions, effort=0.2)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    home = tmp_path_factory.mktemp("tickets")
    return home / "out", trained(home)


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first[0], tmp_path / "out")


def edit(folder, old, new):
    path = folder / "questionnaire.yml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_clear_cases_are_asked_nothing_and_the_others_what_is_left_open(first, tmp_path):
    rows = list(tickets(200, seed=1))
    columns = predict_table(first[0], save_tickets(tmp_path / "new.csv", rows)).columns
    assert columns["prediction"] == [row["cause"] for row in rows]
    asked = list(zip((row["description"] for row in rows), columns["asked"], strict=True))
    assert {path for text, path in asked if "wifi" in text or "coffee" in text} == {""}
    assert {path for text, path in asked if "turn on" in text} == {"light"}
    assert all(path for text, path in asked if not text)


def test_the_summary_and_the_file_say_how_text_is_used(first):
    folder, summary = first
    assert "and the text 'description'" in str(summary).replace('"', "'")
    assert "Text only" in str(summary) and "are asked nothing" in " ".join(str(summary).split())
    assert summary.evidence.served[0].value < 0.95 < summary.score.value
    wording = Questionnaire.load(folder).wording
    assert (wording.text, wording.stop) == ("description", 0.95)
    assert list(wording.questions) == QUESTIONS


@pytest.mark.parametrize("text", UNRELATED, ids=lambda text: text[:20])
def test_an_unfamiliar_text_is_asked_as_no_text_is(first, text):
    form = Questionnaire.load(first[0])
    embedded = form.embed([text])
    assert form.policy.next_question({}, text=embedded) == form.policy.next_question({}) != ()
    assert not form.policy.outcome({}, embedded).sure


def test_with_no_text_it_is_the_model_that_never_had_any(first, tmp_path):
    plain = trained(tmp_path, text=None, stop=0.95, ignore=["hours", "description"])
    table = pd.DataFrame(tickets(100, seed=2))[QUESTIONS].to_dict("list")
    ours, theirs = (each.questionnaire.policy.replay(table) for each in (first[1], plain))
    assert ours.asked == theirs.asked
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, atol=1e-5)


def test_the_folder_holds_no_text_and_no_embedding(first):
    texts = [row["description"] for row in tickets(300) if row["description"]]
    stored = b"".join(path.read_bytes() for path in first[0].iterdir())
    assert not any(word in stored for word in (b"coffee", b"frayed", b"meeting"))
    form = Questionnaire.load(first[0])
    cosines = form.embed(texts).vectors.astype(float) @ form.policy.model.text.centres.T
    assert cosines.max() < 0.99


def test_a_text_that_says_nothing_is_not_trusted():
    table = pd.DataFrame(tickets(300))
    table["description"] = np.random.default_rng(0).permutation(table["description"])
    X = table[["description", *QUESTIONS]]
    model = AdaptiveClassifier(2, text="description", effort=0.2, random_state=0)
    assert model.fit(X, table["cause"]).evidence_.served[0].value < 0.3
    assert all(model.asked(X)) and model.score(X, table["cause"]) > 0.95


def test_a_number_adds_what_the_text_and_the_answers_each_tell():
    old, new = (pd.DataFrame(tickets(300, seed)) for seed in (0, 1))
    X = ["description", "old"]
    model = clone(AdaptiveRegressor(1, text="description", effort=0.2, random_state=0))
    assert model.fit(old[X], old["hours"]).score(new[X], new["hours"]) > 0.8
    low, high = model.predict_interval(new[X]).T
    assert 0.82 < ((low <= new["hours"]) & (new["hours"] <= high)).mean() < 0.98
    assert model.outcome({"description": "I spilled tea on it", "old": "yes"}).value > 10
    assert model.next_question({"description": None}) == ("old",)


def test_several_outcomes_of_both_kinds_each_gain(tmp_path):
    parts = trained(tmp_path, ["cause", "hours"]).evidence.parts
    assert parts["cause"].served[0].value > 0.7
    assert parts["hours"].served[0].value < 0.7 * parts["hours"].blind.value
    assert "prediction.hours" in predict_table(tmp_path / "out", tmp_path / "tickets.csv").columns


def test_a_table_without_the_column_is_predicted_with_a_note(first, tmp_path):
    rows = [{name: row[name] for name in QUESTIONS} for row in tickets(20)]
    predictions = predict_table(first[0], save_tickets(tmp_path / "new.csv", rows))
    assert all(predictions.columns["asked"]) and "description" in predictions.notes[-1]


def test_another_encoder_or_column_is_refused(folder):
    write_glove(folder / "glove.txt")
    edit(folder, "text: description", "text: description\nencoder: glove.txt")
    with pytest.raises(UserError, match=r"with the encoder onnx-.* but was given glove-"):
        Questionnaire.load(folder).embed(["my screen is cracked"])
    edit(folder, "text: description", "text: remarks")
    with pytest.raises(UserError, match="'text' is not as the model was trained"):
        Questionnaire.load(folder)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"text": "cause"}, "cannot be a target"),
        ({"known": ["description"]}, "cannot be a target, a question"),
        ({"text": "part"}, "only 4 different texts"),
        ({"text": None, "encoder": "minilm"}, "Name that with --text"),
    ],
)
def test_a_slip_in_the_flags_is_named(tmp_path, flags, message):
    with pytest.raises(UserError, match=message):
        trained(tmp_path, rows=40, **flags)


def test_training_again_keeps_the_text_and_an_edited_stop(folder):
    edit(folder, "stop: 0.95", "stop: 0.8")
    policy = trained(folder.parent, rows=60, text=None).questionnaire.policy
    assert policy.model.text and policy.design.stop == 0.8


def test_retraining_learns_from_the_openings_and_goes_on_reading_them(folder):
    live, records = Questionnaire.load(folder), []
    for at, row in enumerate(tickets(600, seed=3)):
        text, answers = live.embed([row["description"]]), {}
        while asked := live.policy.next_question(answers, text=text):
            answers[asked[0]] = row[asked[0]]
        cause = "charger" if "drains" in row["description"] else row["cause"]
        records.append(LabelledRun(answers, [1.0] * len(answers), cause, f"run-{at}", text=text))
    assert retrain_folder(folder, records, effort=0.2).promoted
    form = Questionnaire.load(folder)
    for text, cause in {
        "the battery drains in an hour": "charger",
        "wifi keeps dropping": "network",
    }.items():
        assert form.policy.outcome({}, form.embed([text])).value == cause


def test_retraining_on_a_table_with_an_edit_reads_its_texts(folder, tmp_path):
    edit(folder, "budget: 2", "budget: 3")
    assert retrain_folder(folder, [], save_tickets(tmp_path / "t.csv", tickets(150)), effort=0.1)
    form = Questionnaire.load(folder)
    assert form.policy.design.budget == 3
    assert form.policy.next_question({}, text=form.embed(["wifi keeps dropping"])) == ()


@given(st.lists(st.text(st.characters(), max_size=30), max_size=4))
def test_a_text_has_one_vector_wherever_it_stands(texts):
    encoder = cached_encoder("minilm")
    vectors = embed_texts([*texts, *texts[::-1]], encoder).vectors.astype(float)
    np.testing.assert_array_equal(vectors, vectors[::-1])
    assert set(np.linalg.norm(vectors, axis=1).round(2)) <= {0, 1}
