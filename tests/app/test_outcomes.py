"""Several outcomes and rare ones, from a table to the chat and all that comes after it."""

import asyncio
import csv
import io

import aiohttp
import pytest

from askfew.app import exporting
from askfew.inputs.errors import UserError
from askfew.surveys.predicting import predict_table
from tests.support.console import open_console  # noqa: F401
from tests.support.outcomes import reword, screened, staff, trained
from tests.support.tables import save


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    folder = trained(tmp_path_factory.mktemp("scores"), staff(), ["strain", "plan"])
    reword(
        folder,
        "name: Strain",
        "name: Workload\n    bands: [{below: 4, text: Fine.}, {text: Rest.}]",
    )
    return folder


async def closing(server, **answers):
    """The last message of a run on the REST channel, in which every answer is prefilled."""
    body = {"sender": "a", "message": '/start_questionnaire{"name": "form"}', "metadata": answers}
    async with aiohttp.request("POST", f"{server.public}/webhooks/rest/webhook", json=body) as got:
        [message] = await got.json()
    return message["text"], message["custom"]["askfew_result"]


async def report(server, run, outcome):
    body = {"run": run, "outcome": outcome}
    async with aiohttp.request("POST", f"{server.private}/outcomes", json=body) as response:
        return response.status


def test_predict_has_columns_for_each_outcome(scores, tmp_path):
    table = save(tmp_path, "hours,mood,floor\n55,bad,east\n25,good,west\n")
    columns = predict_table(scores, table, confidence=True).columns
    assert list(columns) == [
        "prediction.strain", "prediction.plan", "asked",
        "low.strain", "high.strain", "probability.plan",
    ]  # fmt: skip
    assert columns["prediction.plan"] == ["leave", "stay"]
    assert list(map(float, columns["prediction.strain"])) == pytest.approx([5.5, 2.5], abs=0.5)


async def test_each_outcome_is_told_kept_corrected_and_shown(scores, open_console, tmp_path):  # noqa: F811
    operator = await open_console(questionnaires={"form": {"path": str(scores)}})
    server = operator.server
    text, result = await closing(server, hours=55, mood="bad", floor="east")
    _, workload, plan = text.split("\n\n")
    assert (workload[:12], workload[-6:], plan[:11]) == ("Workload: 5.", "\nRest.", "Plan: leave")
    assert result["outcome"] == {"strain": pytest.approx(5.5, abs=0.5), "plan": "leave"}
    assert result["outcomes"]["plan"]["probabilities"]["leave"] > 0.8

    run = result["run"]
    for wrong in ("stay", {}, {"pay": 3}, {"plan": "retire"}, {"plan": "stay", "Plan": "leave"}):
        assert await report(server, run, wrong) == 400
    together = report(server, run, {"Workload": 5}), report(server, run, {"plan": "STAY"})
    assert await asyncio.gather(*together) == [200, 200]

    lines = await exporting.run_lines(server.assistant.settings, True, 0, None)
    [row] = csv.DictReader(io.StringIO(b"".join(lines).decode()))
    assert (row["prediction.plan"], row["outcome.plan"]) == ("leave", "stay")
    assert (row["outcome.strain"], row["outcome"]) == ("5", "")
    page = await operator.open("/console/questionnaire?name=form")
    assert page.row("leave") == ["1", "100%"]
    assert page.text.count("Current 1 1 ") == 2

    filled = save(tmp_path, b"".join(lines))
    with pytest.raises(UserError, match="not recorded yet"):
        exporting.check_target(filled, "runs", [lines[0], lines[1].replace(b",stay,", b",,")])


async def test_a_smoker_hears_a_raised_risk_and_is_caught_at_a_sensitivity(open_server, tmp_path):
    folder = trained(tmp_path, screened(), "heart_disease", 1, positive="Yes", sensitivity=0.7)
    assert "positive: '1'\nsensitivity: 0.7\n" in (folder / "questionnaire.yml").read_text()
    server = await open_server(questionnaires={"form": {"path": str(folder)}})
    text, result = await closing(server, smoker="yes", coast="no")
    assert text.startswith("Your chance of “Heart disease” is about ")
    risk = {"outcome": "1", "probability": pytest.approx(0.3, abs=0.08), "raised": True}
    assert result["risk"] == risk | {"usual": pytest.approx(0.09)}
    assert (result["outcome"], result["sure"]) == ("1", False)

    table = save(tmp_path, "smoker,coast\nyes,no\n")
    columns = predict_table(folder, table, confidence=True).columns
    assert (columns["prediction"], columns["risk_of"]) == (["1"], ["1"])
    assert columns["risk"] == columns["probability"]
    assert float(columns["risk"][0]) == risk["probability"]
