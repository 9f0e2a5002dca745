"""report.html after a retraining or a rollback: the live model, and what changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.design import Table
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.reports.page import render_page
from askfew.surveys.reports.retraining_summary import RetrainingSummary
from askfew.surveys.reports.usage import measure_usage
from askfew.surveys.wording import SOLE

NEWEST_RUNS = 500
MOST_MOVES = 8
FEWEST_MOVED = 3


@dataclass(frozen=True)
class Move:
    """A share of people who were told one thing, and would now be told another."""

    outcome: str
    before: str
    after: str
    share: float


def render_retrained(
    before: Questionnaire,
    after: Questionnaire,
    summary: RetrainingSummary,
    records: Sequence[LabelledRun],
    table: Table | None,
    texts: Embedded | None = None,
) -> str:
    records = records[-min(NEWEST_RUNS, summary.result.runs or 1) :]
    comparable = before.policy.trained and after.policy.trained and records
    usable = table is not None and after.policy.trained and not summary.result.stale
    return render_page(
        "retraining.html",
        questionnaire=after,
        before=before,
        summary=summary,
        result=summary.result,
        first=[_first_question(each) for each in (before, after)],
        compared=len(records),
        moves=list(_moves(before, after, records)) if comparable else [],
        usage=measure_usage(after, table, texts) if table is not None and usable else None,
    )


def render_restored(live: Questionnaire, report: str, replaced: str, notes: Sequence[str]) -> str:
    """The model's own report, or a plain one if none was kept, under a notice of the rollback."""
    report = report or render_page("model.html", questionnaire=live)
    notice = render_page("rollback.html", version=live.version, replaced=replaced, notes=notes)
    return report.replace("</header>", f"</header>\n{notice}", 1)


def _first_question(questionnaire: Questionnaire) -> str:
    policy = questionnaire.policy
    if not policy.trained:
        return "One at random"
    if policy.design.known or policy.model.text:
        return ""
    return " ".join(questionnaire.questions[name].text for name in policy.next_question({}))


def _moves(
    before: Questionnaire, after: Questionnaire, records: Sequence[LabelledRun]
) -> Iterator[Move]:
    """The commonest changes of class, and for a number that of its mean."""
    told = [
        [each.policy.outcome(run.answers, run.text) for run in records] for each in (before, after)
    ]
    for name, kind in after.outcome_kinds.items():
        old, new = (
            [(o if name == SOLE else o.parts[name]).value or 0 for o in own] for own in told
        )
        if not kind.classes:
            means = (kind.label(float(np.mean(np.array(own, float)))) for own in (old, new))
            yield Move(f"{kind.name}, on average", next(means), next(means), 1.0)
            continue
        pairs = Counter(pair for pair in zip(old, new, strict=True) if pair[0] != pair[1])
        for (was, now), count in pairs.most_common(MOST_MOVES):
            if count >= FEWEST_MOVED:
                yield Move(kind.name, kind.label(was), kind.label(now), count / len(records))
