"""Headless Chromium, and axe to check a page's accessibility.

Import the `browser` and `page` fixtures where they are needed. Both need `chromium` on PATH, and
axe needs `npm ci --prefix tests/support`.
"""

import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
NAMES = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=20_000)  # Five seconds is too little on a busy machine.


@pytest.fixture
async def browser():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.fail(f"Browser tests need one of {', '.join(NAMES)} on PATH.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        yield browser
        await browser.close()


@pytest.fixture
async def page(browser):
    """A page that fails the test if one of its scripts throws."""
    context = await browser.new_context(reduced_motion="reduce")
    page = await context.new_page()
    errors = []
    page.on("pageerror", errors.append)
    yield page
    assert errors == []


async def accessibility_faults(page):
    """What axe finds with its default rules, which include its best practices."""
    await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = (await page.evaluate("axe.run()"))["violations"]
    return [f"{fault['id']}: {node['html']}" for fault in found for node in fault["nodes"]]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def press(page, *names):
    for name in names:
        await button(page, name).click()


async def type_in(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.keyboard.press("Enter")


async def shows(page, text):
    await expect(page.locator(".entry").last).to_contain_text(text)
