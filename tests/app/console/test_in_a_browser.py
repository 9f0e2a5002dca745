import pytest
from playwright.async_api import expect

from tests.support.assistants import Person
from tests.support.browser import accessibility_faults
from tests.support.console import finish, rate

pytestmark = pytest.mark.browser
PATHS = ("", "/skill?name=payroll", "/questionnaire?name=triage", "/review", "/explain")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
async def test_every_page_is_accessible_and_fits(server, page, scheme, width):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    await page.emulate_media(color_scheme=scheme)
    await page.set_viewport_size({"width": width, "height": 800})
    await rate(server.assistant, "when is payday " + "x" * 300, 1, "simulated:1")
    await finish(server.assistant, "rest:a", "yes", "8")
    await server.assistant.maintenance.flush_tallies()
    for path in PATHS:
        await page.goto(f"{server.private}/console{path}")
        if path == "/explain":
            await page.get_by_label("A query").fill("book a flight")
            await page.keyboard.press("Enter")
            await page.get_by_text("Every part").click()
            assert "flight" not in page.url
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
    await page.get_by_role("button", name="Travel").click()
    await expect(page.get_by_role("status")).to_contain_text("belongs to Travel")


async def test_figures_refresh_without_disturbing_a_query_being_typed(server, page):
    await page.clock.install()
    await page.goto(server.private + "/console")
    await page.get_by_label("A query").fill("half a")
    await rate(server.assistant, "when is payday", 5)
    await server.assistant.maintenance.flush_tallies()
    await page.clock.fast_forward(5000)
    await expect(page.get_by_text("5.0 on average, of 1")).to_be_visible()
    await expect(page.get_by_label("A query")).to_have_value("half a")

    await page.context.set_offline(True)
    await page.clock.fast_forward(5000)
    await expect(page.get_by_role("status")).to_contain_text("figures are old")
    pause = page.get_by_role("button", name="Pause updates")
    await pause.click()
    await expect(pause).to_have_attribute("aria-pressed", "true")
