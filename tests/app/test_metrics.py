import re
import subprocess
import sys
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

import askfew.assistant
import askfew.store
from askfew.app.scrape import COUNTERS, HISTOGRAMS
from tests.support.assistants import Person
from tests.support.console import finish, rate


async def scrape(server):
    async with aiohttp.request("GET", server.private + "/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {
        (sample.name.removeprefix("askfew_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


async def test_each_replica_reports_its_own_counts_from_zero(server, open_server):
    other = await open_server()
    for stars in (5, 5, 2):
        await rate(server.assistant, "when is payday", stars)
    await finish(server.assistant, "slack:T1:U1", "yes", "8")
    await server.assistant.maintenance.flush_tallies()

    series = await scrape(server)
    assert series["routed_total", "payroll"] == series["answer_seconds_count", "payroll"] == 3
    assert series["ratings_total", "payroll", "5"] == 2
    assert series["runs_finished_total", "triage"] == 1
    assert series["turn_seconds_bucket", "slack", "+Inf"] == 3
    assert 0 < series["turn_seconds_sum", "rest"] < 60
    assert series["breaker_open", "travel"] == series["drift_alarm", "travel"] == 0
    assert (await scrape(other))["routed_total", "payroll"] == 0


async def test_nothing_that_people_send_makes_a_series(server):
    async def visit(number):
        await rate(server.assistant, f"when is payday {number}", 5, f"rest:person:{number}")
        await Person(server.assistant, f"rest:{number}").start(f"unknown{number}")
        await Person(server.assistant, f"rest:{number}").say(f'/rate{{"stars": {number}}}')

    await visit(0)
    before = await scrape(server)
    for number in range(1, 10):
        await visit(number)
    assert (await scrape(server)).keys() == before.keys()


def test_every_tally_has_a_metric():
    folders = (Path(package.__path__[0]) for package in (askfew.assistant, askfew.store))
    source = "".join(path.read_text() for folder in folders for path in folder.rglob("*.py"))
    assert {*re.findall(r'tallies\.(?:add|time)\(\s*"(\w+)"', source)} == {*COUNTERS, *HISTOGRAMS}


def test_starting_a_server_loads_neither_the_client_nor_the_templates():
    script = "import sys, askfew.app.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"prometheus_client", "jinja2"} & set(loaded)
