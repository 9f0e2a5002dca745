"""What a person hears at the end, for predictions that are written down here."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.questionnaires.closing import too_little
from askfew.assistant.questionnaires.closing_text import closing_text
from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.model.predictions import Outcome, Risk
from askfew.policies.questionnaire.model.shortlist import shortlist
from askfew.surveys.questionnaire import Questionnaire
from tests.support.assistants import Person

DISEASES = {name: {"text": f"Treat {name}."} for name in ("flu", "cold", "covid", "strep")}
SCREEN = {"0": {"text": "All is well."}, "1": {"text": "See a doctor."}}


@pytest.fixture
def told(tmp_path):
    def told(classes, odds, *, usual=None, value=None, sure=False, name="Heart disease"):
        wording = {"outcome": {"name": name, "classes": classes}}
        wording["questions"] = {"a": {"kind": "yesno"}}
        (tmp_path / "questionnaire.yml").write_text(json.dumps(wording))
        odds = dict(zip(classes, odds, strict=True))
        value, rare = value or max(odds, key=odds.get), list(classes)[-1]
        risk = usual and Risk(rare, odds[rare], usual)
        outcome = Outcome(value, odds[value], odds, sure=sure, risk=risk)
        return closing_text(outcome, {}, Questionnaire.load(tmp_path), Phrases())

    return told


def test_a_raised_risk_is_never_told_as_a_no(told):
    assert told(SCREEN, [0.76, 0.24], usual=0.1) == (
        "Your chance of “Heart disease” is about 24%, where 10% is usual: higher than average."
        "\n\nIf so: See a doctor."
    )


@pytest.mark.parametrize(
    ("risk", "value", "ending"),
    [
        (0.004, "0", "about 0.4%, where 10% is usual: lower than average.\n\nAll is well."),
        (0.102, "0", "about 10%, close to the usual 10%.\n\nIf so: See a doctor."),
        (0.07, "1", "about 7%, where 10% is usual: too high to rule out.\n\nSee a doctor."),
        (0.999, "1", "about 99%, where 10% is usual: higher than average.\n\nSee a doctor."),
    ],
)
def test_the_advice_follows_the_risk_and_the_threshold(told, risk, value, ending):
    assert told(SCREEN, [1 - risk, risk], usual=0.1, value=value).endswith(ending)


@pytest.mark.parametrize(
    ("classes", "name", "subject"),
    [
        (["N", "Y"], "Stroke", "“Stroke”"),
        (["True", "False"], "Passed", "“No” for “Passed”"),
        (["no", "yes"], "Did you fall?", "“Yes” for “Did you fall?”"),
        (["1", "2"], "Stage", "“2” for “Stage”"),
        (["B", "M"], "Diagnosis", "“M” for “Diagnosis”"),
        ({"0": "Benign", "1": "Malignant"}, "Diagnosis", "“Malignant”"),
    ],
)
def test_a_risk_says_what_it_is_a_risk_of(told, classes, name, subject):
    text = told(classes, [0.8, 0.2], usual=0.1, name=name)
    assert text.startswith(f"Your chance of {subject} is about 20%")


def test_an_open_diagnosis_lists_the_likeliest_and_settles_on_none(told):
    assert told(DISEASES, [0.3, 0.45, 0.1, 0.15], name="Illness").splitlines() == [
        "I'm not sure about “Illness”. These are the likeliest:",
        "",
        "• cold (45%) If so: Treat cold.",
        "• flu (30%) If so: Treat flu.",
        "• strep (15%) If so: Treat strep.",
    ]


def test_a_sure_diagnosis_names_a_rival_only_if_it_has_one(told):
    assert told(DISEASES, [0.92, 0.06, 0.01, 0.01], sure=True) == "flu (92% likely).\n\nTreat flu."
    text = told(DISEASES, [0.65, 0.33, 0.01, 0.01], sure=True)
    assert text.endswith("Treat flu.\n\nAlso possible: cold (33%).")


def test_a_raised_risk_leads_among_many_classes(told):
    text = told(DISEASES, [0.7, 0.02, 0.02, 0.26], usual=0.05, sure=True)
    assert text.startswith("Your chance of “strep” is about 26%")
    assert "flu (70%)" in text
    assert "Treat flu" not in text


@given(st.lists(st.floats(1e-6, 1), min_size=2, max_size=12))
def test_a_shortlist_is_the_top_of_the_ranking_and_no_longer_than_needed(weights):
    odds = {n: weight / sum(weights) for n, weight in enumerate(weights)}
    listed = list(shortlist(odds).values())
    assert 1 <= len(listed) <= 3
    assert listed == sorted(odds.values(), reverse=True)[: len(listed)]
    assert sum(listed[:-1]) < 0.9 + 1e-9


@pytest.mark.parametrize(
    ("given", "skipped", "outcome", "withheld"),
    [
        (0, 9, Outcome("x", sure=True), True),
        (0, 0, Outcome("x"), False),
        (1, 9, Outcome("x"), True),
        (1, 9, Outcome("x", sure=True), False),
        (1, 9, Outcome("x", risk=Risk("y", 0.3, 0.1)), False),
        (1, 0, Outcome("x"), False),
        (3, 9, Outcome("x"), False),
    ],
)
def test_a_few_answers_among_many_skips_must_be_telling(given, skipped, outcome, withheld):
    design = Design(tuple(Column(str(n), "number") for n in range(20)), "classes", 6, known=("19",))
    answers = {"19": 1.0} | {str(n): 1.0 if n < given else None for n in range(given + skipped)}
    assert too_little(answers, outcome, design) == withheld


async def test_skipping_every_question_gives_no_outcome_and_a_way_to_start_over(assistant):
    person = Person(assistant)
    await person.start()
    while not (result := person.turn.result):
        await person.click("Skip")
    assert "too little to go on" in person.text
    assert (result.outcome, result.probabilities, result.sure) == (None, None, False)
    assert (await assistant.store.archive.run(result.run)).outcome is None
    assert "Does it turn on?" in await person.click("Start over")
