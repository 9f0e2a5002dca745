import pytest
from playwright.async_api import expect

from askfew.assistant.operations import teach
from askfew.policies.routing.router import Router
from tests.support.assistants import Person
from tests.support.browser import accessibility_faults, button
from tests.support.console import finish, rate, with_entries

pytestmark = pytest.mark.browser
PATHS = ("", "/skill?name=payroll", "/questionnaire?name=triage", "/review", "/labels", "/explain")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
async def test_every_page_is_accessible_and_fits(server, page, scheme, width):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    await page.emulate_media(color_scheme=scheme)
    await page.set_viewport_size({"width": width, "height": 800})
    await rate(server.assistant, "when is payday " + "x" * 300, 1, "simulated:1")
    await finish(server.assistant, "rest:a", "yes", "8")
    await server.assistant.maintenance.flush_tallies()
    for text in ("rain forecast", "sunny weather", "umbrella rain"):
        await Person(server.assistant).say(text)
    await teach.add(server.assistant, server.assistant.router, "flight " + "y" * 300, None)
    for path in PATHS:
        await page.goto(f"{server.private}/console{path}")
        if path == "/explain":
            await page.get_by_label("A query").fill("book a flight")
            await page.keyboard.press("Enter")
            await page.get_by_text("Every part").click()
            assert "flight" not in page.url
            for part in (page.locator(".stacked .badge"), page.get_by_role("button", name="Teach")):
                box = await part.first.bounding_box()
                assert box["x"] + box["width"] <= width
        assert await accessibility_faults(page) == []
        assert await page.evaluate("document.documentElement.scrollWidth") <= width
    assert complaints == []


async def test_a_click_teaches_behind_a_password(write_config, open_server, browser, monkeypatch):
    monkeypatch.setenv("ASKFEW_TOKEN", "secret")
    server = await open_server()
    await Person(server.assistant).say("rain forecast")
    page = await browser.new_page(http_credentials={"username": "", "password": "secret"})
    await page.goto(server.private + "/console")
    await page.get_by_role("link", name="Review").click()
    await page.get_by_role("button", name="Travel", exact=True).click()
    await expect(page.get_by_role("status")).to_contain_text("now answers with “Travel")


async def test_figures_refresh_without_disturbing_a_query_being_typed(server, page):
    await page.clock.install()
    await page.goto(server.private + "/console")
    await page.get_by_label("A query").fill("half a")
    await rate(server.assistant, "when is payday", 5)
    await server.assistant.maintenance.flush_tallies()
    await page.clock.fast_forward(5000)
    await expect(page.get_by_text("of 1 rating, averaging 5.0 stars")).to_be_visible()
    await expect(page.get_by_label("A query")).to_have_value("half a")

    await page.context.set_offline(True)
    await page.clock.fast_forward(5000)
    await expect(page.get_by_role("status")).to_contain_text("figures are old")
    pause = page.get_by_role("button", name="Pause updates")
    await pause.click()
    await expect(pause).to_have_attribute("aria-pressed", "true")


async def test_a_token_in_the_address_lasts_and_leaves_it(
    write_config, open_server, page, monkeypatch
):
    monkeypatch.setenv("ASKFEW_TOKEN", "secret")
    server = await open_server()
    await Person(server.assistant).say("rain forecast")
    await page.goto(server.private + "/?span=1h&token=secret")
    assert page.url == server.private + "/console?span=1h"
    await page.get_by_role("link", name="Review").click()
    await button(page, "Travel").click()
    await expect(page.get_by_role("status")).to_contain_text("Taught")


@pytest.mark.parametrize("script", [True, False])
async def test_a_slow_double_click_teaches_one_query(server, browser, script):
    for number in range(12):
        await Person(server.assistant).say(f"qwz {number}")
    page = await browser.new_page(java_script_enabled=script)
    await page.goto(server.private + "/console/review")
    chip = button(page, "Travel").nth(6 if script else 0)
    await chip.hover()
    box, top = await chip.bounding_box(), await page.evaluate("scrollY")
    await page.mouse.click(box["x"] + 9, box["y"] + 9)
    await page.locator("main.changed").wait_for()
    await page.evaluate("document.getAnimations().forEach((each) => (each.currentTime = 300))")
    await page.mouse.click(box["x"] + 9, box["y"] + 9)
    await page.wait_for_timeout(500)
    assert len(await server.assistant.archive.doubts()) == 11
    assert await page.evaluate("scrollY") == top
    assert (top > 0) == script


@pytest.mark.parametrize("script", [True, False])
async def test_an_entry_is_found_and_taught_once(open_server, browser, tmp_path, script):
    server = await open_server(**with_entries(tmp_path))
    replica, page = server.assistant.router, await browser.new_page(java_script_enabled=script)
    await page.goto(server.private + "/console/explain")
    await page.get_by_label("A query").fill("rain forecast")
    await page.keyboard.press("Enter")
    await page.get_by_label("Find a skill or an entry").fill("PAYSLIP")
    await page.keyboard.press("Enter")
    await button(page, "Payroll: my payslip").click()
    await expect(page.get_by_role("status")).to_contain_text("Taught")

    [label] = await replica.consult(Router.labels)
    assert label.entry == "payslip"
    await teach.remove(server.assistant, label)
    await page.reload()
    await expect(page.get_by_text("The assistant abstains.")).to_be_visible()
    assert await replica.consult(Router.labels) == []
