"""Retraining a live questionnaire on its finished runs (Algorithm 3, line 6)."""

from collections.abc import Callable, Mapping
from pathlib import Path

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_store
from askfew.assistant.questionnaires.catalogue import QuestionnaireVersions
from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.store.archive import Archive
from askfew.store.records import FinishedRun
from askfew.surveys.questionnaire import REPORT_FILE, Questionnaire
from askfew.surveys.retraining import Truth, as_retrained, read_outcomes, retrain_folder
from askfew.surveys.spelling import counted


async def retrain_questionnaire(
    settings: Settings,
    name: str | None,
    outcomes: Path | None,
    data: Path | None,
    seed: int,
    say: Callable[[str], None],
) -> None:
    names = list(settings.questionnaires)
    name = names[0] if name is None and len(names) == 1 else name
    if name is None or name not in names:
        raise UserError(f"Name one of the config's questionnaires: {', '.join(names) or 'none'}.")
    entry = settings.questionnaires[name]
    async with open_store(settings) as store:
        await (versions := QuestionnaireVersions(name, entry, store.models, edited=True)).refresh()
        live = versions.current
        if outcomes:
            truths = read_outcomes(outcomes, as_retrained(entry.path, live))
            say(await _record(store.archive, name, truths))
        runs = [
            r async for r in store.archive.runs() if r.questionnaire == name and not r.simulated
        ]
        records = _records(runs, live)
        # The newest runs are still waiting for their outcomes.
        due = sum(run.at <= records[-1].at for run in runs) if records else 0
        reported = len(records) / due if due else 1.0
        await versions.keep()
        summary = retrain_folder(entry.path, records, data, seed, live=live, reported=reported)
        say(str(summary))
        if summary.promoted:
            await (versions := QuestionnaireVersions(name, entry, store.models)).publish()
            say(f"New runs of {name} use version {versions.current.version}.")
            say(f"{entry.path / REPORT_FILE} says what changed.")


async def _record(archive: Archive, name: str, truths: Mapping[str, Truth]) -> str:
    recorded = 0
    async for run in archive.runs():
        if run.questionnaire == name and run.id in truths:
            await archive.set_truth(run, truths[run.id])
            recorded += 1
    sentence = f"Recorded {counted(recorded, 'true outcome')}."
    if unknown := len(truths) - recorded:
        sentence += f" Left out {counted(unknown, 'row')} whose run is not a kept run of {name}."
    return sentence


def _records(runs: list[FinishedRun], live: Questionnaire) -> list[LabelledRun]:
    """The runs whose true outcome is known, oldest first."""
    runs = [run for run in runs if run.truths or run.truth is not None]
    runs.sort(key=lambda run: (run.at, run.id))
    texts, unbudgeted = live.embed([run.opening for run in runs]), live.red_flags.screening
    return [
        LabelledRun(
            {answer.question: answer.value for answer in run.answers},
            [answer.chance for answer in run.answers],
            truth,
            run.id,
            {a.question for a in run.answers if not a.asked or a.question in unbudgeted},
            run.at,
            texts and texts[at : at + 1],
        )
        for at, run in enumerate(runs)
        if (truth := run.truths or run.truth) is not None
    ]
