"""The widget on a site, talking to a real Rasa server whose actions are ours."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.rasa import ROOT, run, train

pytestmark = [pytest.mark.rasa, pytest.mark.browser]


async def test_questions_and_stars_go_through_rasa(page, server, open_site, stack, tmp_path):
    model = await asyncio.to_thread(train, ROOT)
    starting = run(model, tmp_path, actions_url=f"{server.private}/webhook", api=False)
    bot = await asyncio.to_thread(stack.enter_context, starting)
    site = await open_site()
    site.body = (
        f'<script src="{server.public}/widget/widget.js" data-page data-greeting="/greet" '
        f'data-rasa="{bot.url}/webhooks/rest/webhook"></script>'
    )
    await page.goto(site.origin)
    log = page.get_by_role("log")
    await expect(log).to_contain_text("Hello!")
    for typed, clicked, reply in [
        ("my laptop is broken", "Yes", "Does it turn on?"),
        ("no", "none", "charger"),
        ("when is payday", "5 of 5 stars", "Thank you"),
    ]:
        await page.get_by_role("textbox").fill(typed)
        await page.keyboard.press("Enter")
        await page.get_by_role("button", name=clicked, exact=True).click()
        await expect(log).to_contain_text(reply)
    await expect(log.get_by_role("link")).to_have_count(1)
