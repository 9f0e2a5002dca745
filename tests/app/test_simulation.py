import asyncio

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from askfew.app.cli import cli
from askfew.app.simulation_report import gain_interval
from askfew.inputs.errors import UserError
from tests.support.bots import Bot


@pytest.fixture
def simulate(write_config, tmp_path):
    def run(table, out="plot.html", encoding="utf-8", **sections):
        (tmp_path / "queries.csv").write_text(table, encoding)
        config = write_config(**sections)
        arguments = ["--config", config, "--out", tmp_path / out, tmp_path / "queries.csv"]
        return CliRunner().invoke(cli, ["simulate", *map(str, arguments)], catch_exceptions=False)

    return run


def table_of(printed):
    return {line[:30].strip(): line[30:].split() for line in printed.splitlines()}


def test_it_prints_and_plots_the_errors_beside_the_baselines(simulate, tmp_path):
    rows = ["when is payday;Payroll", "book a flight;travel", "my laptop is broken;triage", "qwz;"]
    printed = simulate("\n".join(["Text;Skill", *rows * 5]), encoding="utf-16").output
    table = table_of(printed)
    assert table["ilinucb-plus (yours)"] == ["100.0%", "0.0%", "0.0%", "100.0%"]
    assert table["highest confidence"][0] == "50.0%"
    assert "These queries show no difference" in printed
    assert "are also examples" in printed
    assert (tmp_path / "plot.html").read_text().count("<polyline") == 4


def test_several_skills_may_be_right(simulate):
    printed = simulate("text,skill\nwhen is payday,travel; payroll\n").output
    assert table_of(printed)["ilinucb-plus (yours)"][0] == "100.0%"


def test_abstaining_is_counted_apart_from_a_wrong_skill(simulate):
    printed = simulate("text,skill\nrain forecast,travel\nbook a flight,payroll\n").output
    assert table_of(printed)["ilinucb-plus (yours)"][:3] == ["0.0%", "50.0%", "50.0%"]


def test_in_shadow_mode_the_router_is_judged_against_what_answers_now(simulate):
    rows = "".join(f"rain forecast {number},\n" for number in range(30))
    printed = simulate("text,skill\n" + rows, router={"shadow": True}).output
    assert {"ilinucb-plus (in shadow)", "highest confidence (yours)"} <= table_of(printed).keys()
    assert "The router in shadow does better than the highest confidence" in printed


async def test_remote_skills_only_bid_and_one_that_is_down_is_named(simulate, stack):
    bots = {"bank": Bot(("card",), []), "sky": Bot(("rain",), []), "gone": Bot(("wages",), [])}
    skills = {name: await bot.start(stack) for name, bot in bots.items()}
    await bots["gone"].server.close()
    table = "text,skill\ncancel my card,bank\nrain forecast,sky\n"
    printed = (await asyncio.to_thread(simulate, table, skills=skills)).output
    assert table_of(printed)["highest confidence"][0] == "100.0%"
    assert "The skill gone failed to bid on 2 queries" in printed
    assert not any(bot.asked for bot in bots.values())


@given(st.lists(st.sampled_from([-1, 0, 1]), min_size=1, max_size=50))
def test_the_interval_holds_the_gain_and_repeats_do_not_narrow_it(gains):
    wordings = [str(number) for number in range(len(gains))]
    low, high = gain_interval(np.array(gains), wordings)
    assert low <= np.mean(gains) <= high and low < high
    assert gain_interval(np.array(gains * 9), wordings * 9) == pytest.approx((low, high))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text,skill\nhi,travel\nhello,payrol\n", r"line 3.*payroll"),
        ("text,team\nhi,travel\n", "skill"),
    ],
)
def test_a_mistake_in_the_file_is_named(simulate, table, message):
    with pytest.raises(UserError, match=message):
        simulate(table)


@pytest.mark.parametrize("out", ["queries.csv", "nowhere/plot.html"])
def test_a_bad_place_for_the_plot_is_refused(simulate, out):
    with pytest.raises(UserError, match="--out"):
        simulate("text,skill\nhi,travel\n", out)


def test_only_an_earlier_plot_is_overwritten(simulate, tmp_path):
    report = '<meta name="generator" content="askfew"><title>Triage: questionnaire report</title>'
    (tmp_path / "report.html").write_text(report)
    with pytest.raises(UserError, match="not written by `askfew simulate`"):
        simulate("text,skill\nhi,travel\n", "report.html")
    assert (tmp_path / "report.html").read_text() == report
    for count in (1, 2):
        simulate("text,skill\n" + "hi,travel\n" * count)
    assert "2 queries" in (tmp_path / "plot.html").read_text()
