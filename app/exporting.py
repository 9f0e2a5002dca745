"""Finished runs and routing decisions, as CSV or JSON Lines."""

import csv
import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import json

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_store
from askfew.assistant.questionnaires.metadata import read_metadata
from askfew.inputs.errors import UserError
from askfew.inputs.overwriting import not_ours, start_of
from askfew.policies.routing.decision import Decision
from askfew.store.archive import DecisionWithSignals
from askfew.store.records import FinishedRun
from askfew.surveys.spelling import suggest
from askfew.surveys.spreadsheet import safe_cell
from askfew.surveys.wording import column_for

Row = Mapping[str, Any]

# `outcome` is the true one, as `askfew retrain --outcomes` reads it.
RUN_COLUMNS = (
    "time", "run", "questionnaire", "version", "person", "simulated",
    "prediction", "sure", "outcome", "asked",
)  # fmt: skip
TICKET_COLUMNS = ("red_flag", "revision", "opening", "metadata")
DECISION_COLUMNS = (
    "time", "decision", "version", "person", "simulated", "query", "kind", "skill", "probability",
    "chance", "intent", "confidence", "ask_probability", "asked_for_stars",
    "rating", "dwell_seconds", "entry", "remark",
)  # fmt: skip


async def run_lines(
    settings: Settings, as_csv: bool, since: float, questionnaire: str | None
) -> list[bytes]:
    """Oldest first. A CSV table has a column for every question that a kept run answered."""
    async with open_store(settings) as store:
        runs = [run async for run in store.archive.runs()]
    names = {*settings.questionnaires, *(run.questionnaire for run in runs)}
    if questionnaire is not None and questionnaire not in names:
        raise UserError(
            f"No questionnaire is named {questionnaire!r}. "
            + suggest(questionnaire, sorted(names), "" if names else "The config has none.")
        )
    runs = [run for run in runs if questionnaire in (None, run.questionnaire)]
    questions = sorted({answer.question for run in runs for answer in run.answers})
    outcomes = {name for run in runs for name in (*run.outcomes, *run.truths)}
    fields = sorted({name for run in runs for name in run.collected})
    ticket = [name for name in TICKET_COLUMNS if any(getattr(run, name) for run in runs)]
    runs = sorted((run for run in runs if run.at >= since), key=lambda run: run.at)
    if not as_csv:
        return [_json_line(_run_row(run)) for run in runs]
    named = [(heading, name) for heading in ("prediction", "outcome") for name in sorted(outcomes)]
    own = [*RUN_COLUMNS, *(column_for(*each) for each in named)]
    asked = [f"answer.{q}" if _is_ours(q) or q in ticket else q for q in questions]
    lines = [_csv_line([*own, *asked, *ticket, *(f"collected.{name}" for name in fields)])]
    for run in runs:
        row = {**_run_row(run), "prediction": run.outcome, "outcome": run.truth}
        several = {"prediction": run.outcomes, "outcome": run.truths}
        cells = [*itemgetter(*RUN_COLUMNS)(row), *(several[key].get(name) for key, name in named)]
        cells += map(row["answers"].get, questions)
        cells += (row[name] for name in ticket)
        lines.append(_csv_line([*cells, *map(run.collected.get, fields)]))
    return lines


def _is_ours(column: str) -> bool:
    return column in RUN_COLUMNS or column.startswith(("prediction.", "outcome.", "collected."))


async def decision_lines(settings: Settings, as_csv: bool, since: float) -> list[bytes]:
    """Oldest first. Only JSON Lines has each candidate's probability, score and bid."""
    encode = _decision_csv_line if as_csv else _json_line
    async with open_store(settings) as store:
        timed = [
            (entry.logged.at, encode(_decision_row(entry)))
            async for entry in store.archive.decisions()
            if entry.logged.at >= since
        ]
    header = [_csv_line(DECISION_COLUMNS)] if as_csv else []
    return header + [line for _, line in sorted(timed)]


def check_target(out: Path, what: str, lines: Sequence[bytes]) -> None:
    """Refuse to replace anything but an export of the same records, with nothing filled in."""
    if not (start := start_of(out)):
        return
    columns = RUN_COLUMNS if what == "runs" else DECISION_COLUMNS
    as_csv = start.startswith(",".join(columns[:10]).encode())  # Releases add later columns.
    as_json = re.match(
        rb'\{"%s":"[^"]*","%s":"[^"]*","%s":' % (*map(str.encode, columns[:3]),), start
    )
    if not (as_csv or as_json):
        raise not_ours(out, f"export {what}")
    if as_csv and what == "runs":
        with out.open("rb") as file:
            old, new = _outcomes(file), _outcomes(lines)
        if any(outcome and new.get(cell) == "" for cell, outcome in old.items()):
            raise UserError(
                f"{out} has outcomes filled in that are not recorded yet, and would be lost. "
                "Record them with `askfew retrain --outcomes`, or choose another --out."
            )


def _outcomes(lines: Iterable[bytes]) -> dict[tuple[str | None, str], str | None]:
    """The true outcomes, by run and column."""
    rows = csv.DictReader(line.decode(errors="replace") for line in lines)
    columns = [name for name in rows.fieldnames or () if name.partition(".")[0] == "outcome"]
    return {(row.get("run"), column): row[column] for row in rows for column in columns}


def write(lines: Iterable[bytes], out: Path | None) -> None:
    """Write to a file or to standard output. Either way, only its owner may read a file."""
    if out is None:
        _write_privately(lines, sys.stdout.buffer)
        return
    try:
        with open(out, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            _write_privately(lines, file)
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}. Choose another --out.") from None


def _write_privately(lines: Iterable[bytes], file: BinaryIO) -> None:
    status = os.fstat(file.fileno())
    if stat.S_ISREG(status.st_mode) and status.st_uid == os.geteuid():
        os.fchmod(file.fileno(), 0o600)
    file.writelines(lines)
    file.flush()


def _run_row(run: FinishedRun) -> Row:
    return {
        "time": _timestamp(run.at),
        "run": run.id,
        "questionnaire": run.questionnaire,
        "version": run.version,
        "person": run.person,
        "simulated": run.simulated,
        "prediction": run.outcomes or run.outcome,
        "sure": run.sure,
        "outcome": run.truths or run.truth,
        "asked": [answer.question for answer in run.answers if answer.asked],
        "answers": {answer.question: answer.value for answer in run.answers},
        "probabilities": {a.question: a.chance for a in run.answers if a.asked},
        "red_flag": run.red_flag or None,
        "revision": run.revision,
        "opening": run.opening or None,
        "metadata": read_metadata(run.metadata),
        "collected": run.collected,
    }


def _decision_row(entry: DecisionWithSignals) -> Row:
    logged, decision = entry.logged, Decision.from_bytes(entry.logged.decision)
    skill = None if decision.close_call else decision.skill
    bid = decision.bids.get(skill or "")
    return {
        "time": _timestamp(logged.at),
        "decision": logged.id,
        "version": decision.version,
        "person": logged.person,
        "simulated": logged.simulated,
        "query": decision.text,
        "kind": kind_of(decision),
        "skill": skill,
        "probability": decision.probability if skill else None,
        "chance": decision.chance if skill else None,
        "intent": bid and bid.intent,
        "confidence": bid and bid.confidence,
        "ask_probability": decision.ask_probability,
        "asked_for_stars": logged.asked_for_stars,
        "rating": entry.rating,
        "dwell_seconds": entry.dwell,
        "entry": decision.entry if skill else None,
        "remark": entry.remark,
        "probabilities": decision.probabilities,
        "scores": decision.scores,
        "bids": {
            n: {"intent": b.intent, "confidence": b.confidence} for n, b in decision.bids.items()
        },
    }


def kind_of(decision: Decision) -> str:
    if decision.close_call:
        return "close call"
    return "forced" if decision.forced else "routed" if decision.skill else "abstained"


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _json_line(row: Row) -> bytes:
    return json.encode(row) + b"\n"


def _decision_csv_line(row: Row) -> bytes:
    return _csv_line(row[column] for column in DECISION_COLUMNS)


def _csv_line(values: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().encode()


def _cell(value: object) -> str:
    match value:
        case str():
            return safe_cell(value)
        case list() | tuple():
            return safe_cell(";".join(value))
        case bool():
            return str(value).lower()
        case float() | int():
            return f"{value:.15g}"
        case dict() if value:
            return safe_cell(json.encode(value).decode())
    return ""
