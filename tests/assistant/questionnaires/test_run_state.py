"""However a run got its answers, it goes on as a fresh run with those answers would."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Message
from askfew.assistant.questionnaires.interview import Interview
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.readings import FoundAnswer
from askfew.store.records import Answered, Conversation, Run
from askfew.surveys.questionnaire import Questionnaire

FORM = """
budget: 3
always: [a]
questions:
  a: {kind: yesno}
  b: {kind: yesno, ask_if: {question: a, answer: "yes"}}
  c: {kind: yesno, ask_if: {question: b, answer: "yes"}}
  d: {kind: yesno}
  e: {kind: yesno}
outcome:
  classes:
    x: {signs: {a: "yes", b: "yes", c: "yes"}}
    y: {signs: {a: "yes", b: "no", d: "yes"}}
    z: {signs: {a: "no", e: "yes"}}
"""
GATES = {"b": "a", "c": "b"}
sides = st.sampled_from(["yes", "no"])
findings = st.builds(FoundAnswer, st.sampled_from("abcde"), sides, st.booleans())
moves = st.one_of(
    st.tuples(st.just("answer"), sides | st.none()),
    st.tuples(st.just("say"), st.lists(findings, max_size=3, unique_by=lambda f: f.question)),
    st.tuples(st.just("back"), st.none()),
)


@pytest.fixture(scope="module")
def form(tmp_path_factory):
    folder = tmp_path_factory.mktemp("form")
    (folder / "questionnaire.yml").write_text(FORM)
    return Questionnaire.load(folder)


def next_turn(form, run):
    """The run as it would be read back from the store."""
    run = msgpack.decode(msgpack.encode(run), type=Run)
    transaction = SimpleNamespace(
        conversation=Conversation(runs={"form": run}),
        address=SimpleNamespace(person="p"),
        archive=lambda *_: None,
    )
    turn = TurnContext(Message("test:a", ""), transaction, 0.0, "p")
    settings = Settings(questionnaires={"form": {"path": "."}})
    tallies = SimpleNamespace(add=lambda *_: None)
    return Interview(settings, tallies, np.random.default_rng(0), turn, run, form)


@given(st.lists(moves, max_size=10))
def test_answers_heard_corrected_and_taken_back_are_like_answers_given_once(form, moves):
    interview, meant = next_turn(form, Run("id", "form", form.version)), {}
    interview.advance()
    for move, said in moves:
        interview = next_turn(form, interview.run)
        run, sheet, before = interview.run, interview.sheet, interview.sheet.values
        if move == "answer" and run.asking:
            meant[run.asking] = said
            interview.answer(said)
        elif move == "say":
            meant |= {each.question: each.value for each in said if each.sure}
            interview.note(said)
            interview.advance()
        else:
            interview.back()
            assert sheet.values.items() <= before.items()

        values = sheet.values
        assert len(values) == len(run.answers)
        assert values.items() <= meant.items(), "only the latest sure word on a question is kept"
        assert all(values.get(GATES[name]) == "yes" for name in values.keys() & GATES)
        assert sum(each.asked and each.value is not None for each in run.answers) <= 3
        if move == "say":
            assert all(
                values[f.question] == f.value for f in said if f.sure and f.question in "ade"
            )
        if move != "back" and not run.unbudgeted:
            given_once = [Answered(a.question, a.value, heard=a.heard) for a in run.answers]
            fresh = next_turn(form, Run("id", "form", form.version, given_once))
            fresh.advance()
            assert fresh.run.asking == run.asking
            assert outcome(fresh) == outcome(interview)


def outcome(interview):
    result = interview.turn.result
    return result and (result.answers, result.outcome, result.probabilities)
