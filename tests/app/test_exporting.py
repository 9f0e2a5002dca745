import asyncio
import csv
import io
import json

import pytest
from typer.testing import CliRunner

from askfew.app import exporting
from askfew.app.cli import cli
from askfew.assistant.operations import forget
from askfew.inputs.errors import UserError
from askfew.surveys.retraining import read_outcomes
from tests.support.assistants import Person
from tests.support.console import finish, rate

FORMULA = '=HYPERLINK("x"),\n"when" is payday; -payday café'


@pytest.fixture
def export(tmp_path):
    async def run(*arguments, out="out.csv"):
        command = ["export", *arguments, "--config", str(tmp_path), "--out", str(tmp_path / out)]
        result = await asyncio.to_thread(CliRunner().invoke, cli, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        text = (tmp_path / out).read_bytes().decode()
        if text.startswith("{"):
            return [json.loads(line) for line in text.splitlines()]
        return list(csv.DictReader(io.StringIO(text, newline="")))

    return run


async def test_runs_come_oldest_first_with_a_column_for_each_question(assistant, export, tmp_path):
    first = await finish(assistant, "rest:a", "yes", "8")
    await finish(assistant, "simulated:1", "no", "none")
    await assistant.store.archive.set_truth(first, "software")
    await Person(assistant, "rest:unfinished").start()

    old, new = await export("runs")
    wanted = {"run": first.id, "prediction": "worn out", "outcome": "software", "age": "8"}
    assert old.items() >= (wanted | {"asked": "powers_on;age", "simulated": "false"}).items()
    assert (new["simulated"], new["light"], new["age"], new["outcome"]) == ("true", "none", "", "")
    form = assistant.catalogue["triage"].current
    assert read_outcomes(tmp_path / "out.csv", form) == {first.id: "software"}
    assert (await export("runs", out="runs.jsonl"))[0]["answers"] == {"powers_on": "yes", "age": 8}
    assert await export("runs", "--since", new["time"]) == [new]


async def test_a_question_named_like_a_fixed_column_keeps_its_own(open_assistant, export, tmp_path):
    wording = {"budget": 1, "outcome": {"kind": "number"}}
    wording["questions"] = {"time": {"kind": "multi", "options": ["=a", "b"]}}
    (tmp_path / "form").mkdir()
    (tmp_path / "form" / "questionnaire.yml").write_text(json.dumps(wording))
    person = Person(await open_assistant(questionnaires={"form": {"path": "form"}}))
    await person.start("form")
    await person.say("1, 2")
    [row] = await export("runs", "--questionnaire", "form")
    assert row["answer.time"] == "'=a;b"
    assert row["time"].endswith("+00:00")


async def test_decisions_carry_their_feedback_and_stay_text(assistant, export):
    person = Person(assistant, "rest:a", {"origin": "http://localhost"})
    await person.say(FORMULA)
    await assistant.follow_link(person.turn.replies[0].link.rpartition("/")[2], counts=True)
    await person.click("★★★★")
    await Person(assistant, "simulated:1").say("rain forecast")
    await Person(assistant, "rest:b").say("hotel", metadata={"skill": "payroll"})

    routed, abstained, forced = await export("decisions")
    assert routed["query"] == "'" + FORMULA.replace("; -", ";' -")
    assert (routed["kind"], routed["skill"], routed["rating"]) == ("routed", "payroll", "0.75")
    assert float(routed["dwell_seconds"]) > 0
    assert (abstained["kind"], abstained["simulated"]) == ("abstained", "true")
    assert (forced["kind"], forced["rating"]) == ("forced", "")
    exact = (await export("decisions", "--format", "jsonl"))[0]
    assert exact["query"] == FORMULA
    assert sum(exact["probabilities"].values()) == pytest.approx(1)


async def test_a_decision_has_its_entry_and_replaces_an_export_without_one(
    assistant, export, tmp_path
):
    person = Person(assistant)
    for text in ("when is payday", "thanks"):
        await person.say(text)
    (tmp_path / "out.csv").write_text(",".join(exporting.DECISION_COLUMNS[:-2]) + "\n")
    [row] = await export("decisions")
    assert (row["entry"], row["remark"]) == ("payday", "thanks")


async def test_a_forgotten_person_is_not_exported(assistant, export):
    await rate(assistant, "when is payday", 5)
    await finish(assistant, "rest:a", "yes", "8")
    await forget.forget(assistant.settings, "a")
    assert await export("decisions") == await export("runs", out="runs.csv") == []


async def test_an_export_replaces_only_its_like_with_nothing_filled_in(assistant, export, tmp_path):
    run = await finish(assistant, "rest:a", "yes", "8")
    for _ in range(2):
        assert len(await export("runs", out="runs.jsonl")) == len(await export("runs")) == 1
    for out in ("runs.jsonl", "out.csv"):
        with pytest.raises(UserError, match="not written by `askfew export decisions`"):
            await export("decisions", out=out)
    path = tmp_path / "out.csv"
    path.write_text(path.read_text().replace(",,powers_on;age", ",software,powers_on;age"))
    with pytest.raises(UserError, match="outcomes filled in"):
        await export("runs")
    await assistant.store.archive.set_truth(run, "software")
    assert (await export("runs"))[0]["outcome"] == "software"


def test_files_are_private_even_when_they_existed_or_the_shell_made_them(tmp_path, monkeypatch):
    new, old, redirected = (tmp_path / name for name in ("new", "old", "redirected"))
    old.write_text("longer than what follows")
    with redirected.open("w") as stdout:
        monkeypatch.setattr("sys.stdout", stdout)
        for out in (new, old, None):
            exporting.write([b"a\n"], out)
    for path in (new, old, redirected):
        assert (path.read_text(), path.stat().st_mode & 0o777) == ("a\n", 0o600)


@pytest.mark.parametrize(
    ("arguments", "out", "message"),
    [
        (["runs", "--questionnaire", "triag"], "kept.csv", "Did you mean 'triage'"),
        (["runs", "--since", "last week"], "kept.csv", "Write it as 2027-01-31"),
        (["decisions", "--questionnaire", "triage"], "kept.csv", "goes with `runs`"),
        (["runs"], "askfew.yml", "neither .csv nor .jsonl"),
        (["runs"], "kept.csv", "not written by `askfew export runs`"),
        (["decisions", "--format", "jsonl"], "askfew.yml", "not written by"),
        (["runs"], "missing/out.csv", "No such file or directory"),
    ],
)
async def test_a_mistake_is_named_and_overwrites_nothing(
    write_config, export, tmp_path, arguments, out, message
):
    write_config()
    (tmp_path / "kept.csv").write_text("kept")
    with pytest.raises(UserError, match=message):
        await export(*arguments, out=out)
    assert (tmp_path / "kept.csv").read_text() == "kept"
