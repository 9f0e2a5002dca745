"""The end of a run: its outcome is told, handed to the caller, kept and owed to the webhook."""

from dataclasses import replace

from msgspec import json

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import (
    Button,
    ClassChance,
    OutcomeResult,
    RaisedFlag,
    Result,
    StatedRisk,
)
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires.closing_text import closing_text
from askfew.assistant.questionnaires.metadata import read_metadata
from askfew.assistant.questionnaires.openings import opening_of
from askfew.assistant.turn_context import TurnContext
from askfew.policies.questionnaire.design import Answers, Design
from askfew.policies.questionnaire.model.predictions import Outcome
from askfew.policies.questionnaire.model.shortlist import shortlist
from askfew.store.records import Delivery, FinishedRun, Run
from askfew.surveys.questionnaire import Questionnaire


def close_run(turn: TurnContext, run: Run, form: Questionnaire, settings: Settings) -> None:
    """A run that has had a result before is corrected wherever that went."""
    name, then = run.questionnaire, settings.questionnaires[run.questionnaire].on_finish
    answers = {answer.question: answer.value for answer in run.answers}
    known = {each.question: each.value for each in run.collected}
    collected = {field: known.get(field) for field in form.fields}
    del turn.conversation.runs[name]
    turn.conversation.active_run = None

    outcome, raised = Outcome(None), None
    if flag := form.red_flags.raised(answers):
        written, answer = flag.wording, _listed(answers)[flag.question]
        raised = RaisedFlag(flag.question, answer, written.say, written.start, written.skill)
        turn.say(written.say)
    else:
        outcome = _tell_outcome(turn, run, answers, form, settings.phrases)

    turn.result = result = replace(
        _result(run, answers, outcome), action=then.action, opening=run.opening or None,
        collected=_listed(collected), metadata=read_metadata(run.metadata), red_flag=raised,
        revision=run.results,
    )  # fmt: skip
    turn.transaction.archive(
        FinishedRun(
            id=run.id, questionnaire=name, version=run.version, person=turn.person, at=turn.now,
            answers=run.answers, outcome=outcome.value, outcomes=_values(outcome),
            sure=result.sure, simulated=turn.simulated, opening=run.opening, collected=collected,
            metadata=run.metadata, red_flag=flag.question if flag else "", revision=run.results,
        )
    )  # fmt: skip
    if then.webhook and not turn.simulated:
        body = json.encode({"sender": turn.message.sender, "result": result})
        turn.transaction.owe(
            Delivery(run=run.id, questionnaire=name, body=body, at=turn.now, revision=run.results)
        )


def _tell_outcome(
    turn: TurnContext, run: Run, answers: Answers, form: Questionnaire, phrases: Phrases
) -> Outcome:
    design = form.policy.design
    read = {name: value for name, value in answers.items() if name in design.by_name}
    outcome = form.policy.outcome(read, opening_of(run, form))
    if (outcome.value is not None or outcome.parts) and too_little(read, outcome, design):
        again = payload("start_questionnaire", name=run.questionnaire)
        turn.say(phrases.too_little, Button(phrases.restart, again, "control"))
        return Outcome(None)
    turn.say(closing_text(outcome, read, form, phrases))
    return outcome


def _listed(values: Answers) -> dict[str, float | str | list[str] | None]:
    return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


def too_little(answers: Answers, outcome: Outcome, design: Design) -> bool:
    """Whether so much was skipped that the outcome would only be that of people in general.

    A few answers are enough if they settle the outcome or raise a risk.
    """
    asked = {design.question_of[name] for name in answers.keys() & design.by_name}
    asked -= {(name,) for name in design.known}
    given = sum(any(answers.get(name) is not None for name in question) for question in asked)
    skipped = len(asked) - given
    if not given and outcome.described:
        return skipped > 0 and not outcome.sure
    if not given:
        return skipped > 0 or all(value is None for value in answers.values())
    parts = outcome.parts.values() or [outcome]
    telling = outcome.sure or any(part.risk and part.risk.raised for part in parts)
    return given < skipped and 2 * given < design.budget and not telling


def _result(run: Run, answers: Answers, outcome: Outcome) -> Result:
    whole = _outcome_result(outcome)
    parts = {name: _outcome_result(part) for name, part in outcome.parts.items()}
    return Result(
        run.questionnaire,
        run.id,
        _listed(answers),
        _values(outcome) or whole.outcome,
        whole.sure,
        whole.probability,
        whole.interval,
        probabilities=whole.probabilities,
        likeliest=whole.likeliest,
        risk=whole.risk,
        outcomes=parts or None,
    )


def _outcome_result(outcome: Outcome) -> OutcomeResult:
    risk, odds = outcome.risk, dict(outcome.probabilities or {})
    return OutcomeResult(
        outcome.value,
        outcome.sure,
        outcome.probability,
        outcome.interval,
        odds or None,
        [ClassChance(*entry) for entry in shortlist(odds).items()] or None,
        StatedRisk(risk.label, risk.probability, risk.usual, risk.raised) if risk else None,
    )


def _values(outcome: Outcome) -> dict[str, float | str]:
    return {name: part.value for name, part in outcome.parts.items() if part.value is not None}
