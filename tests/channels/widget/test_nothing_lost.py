"""In Chromium: what a person ticked, answered or rated stays, and a refusal says why."""

import pytest
from playwright.async_api import expect

from tests.support.assistants import eventually
from tests.support.browser import accessibility_faults, button, press, shows, type_in
from tests.support.forms import numbered, one_question, watch_answers

pytestmark = pytest.mark.browser
MESSAGES = "**/widget/messages"
PHONE = {"width": 320, "height": 568}


@pytest.fixture
async def finished(page, visit, tmp_path):
    """The page is at a long list, with Cough and Fever ticked."""
    options = ["Cough", "Fever", "Back pain", *numbered(12), "None of the above"]
    server = await visit(questionnaires=one_question(tmp_path, kind="multi", options=options))
    await press(page, "Form")
    for option in ("Cough", "Fever"):
        await page.get_by_label(option).check()
    return watch_answers(server.assistant)


def ticked(page):
    return expect(page.locator(".chip:has(:checked)"))


async def test_ticks_outlast_typing_a_reload_and_a_refusal(page, finished):
    for text in ("fev", "pain", "3", "when is payday", "back PAIN"):
        await type_in(page, text)
        await expect(page.get_by_text("Press Done to send")).to_be_visible()
    await page.reload()
    await page.route(MESSAGES, lambda route: route.fulfill(status=429), times=1)
    await press(page, "Done")
    await expect(page.get_by_role("status")).to_contain_text("too many messages")
    await ticked(page).to_have_text(["Cough", "Fever", "Back pain"])
    await type_in(page, "done.")
    assert await eventually(lambda: finished) == [{"q": ["Cough", "Fever", "Back pain"]}]


async def test_none_is_never_ticked_with_another_box(page, finished):
    await page.get_by_label("None of the above").check()
    await ticked(page).to_have_text(["None of the above"])
    await page.get_by_label("Fever").check()
    await press(page, "Send")
    assert await eventually(lambda: finished) == [{"q": ["Fever"]}]


async def test_a_search_with_no_match_says_so(page, finished):
    await page.get_by_role("textbox").fill("zebra")
    await expect(page.get_by_text("No option matches")).to_be_visible()
    assert await accessibility_faults(page) == []
    await page.get_by_role("textbox").fill("")
    await expect(page.get_by_text("No option matches")).to_be_hidden()


async def test_the_restart_icon_asks_first(page, visit):
    await visit()
    await press(page, "Laptop check", "No", "New conversation")
    await expect(button(page, "Keep it")).to_be_focused()
    assert await accessibility_faults(page) == []
    await press(page, "Keep it", "none")
    await shows(page, "charger")


async def test_the_stars_show_the_rating_that_is_stored(page, visit):
    await visit()
    await type_in(page, "when is payday")
    await shows(page, "How helpful")
    await type_in(page, "3")
    await shows(page, "Thank you")
    await expect(page.locator("[aria-pressed=true]")).to_have_accessible_name("3 of 5 stars")
    await expect(button(page, "5 of 5 stars")).to_be_disabled()


async def test_on_a_phone_close_stays_in_view_and_tab_stays_in_the_panel(page, embed):
    await page.set_viewport_size(PHONE)
    await embed(phrases={"title": "Donaudampfschifffahrt" * 9, "subtitle": "x" * 200})
    await press(page, "Open the chat")
    await shows(page, "Hello!")
    await expect(button(page, "Close the chat")).to_be_in_viewport(ratio=1)
    await page.reload()  # The panel is open, and the focus is on the page behind it.
    await shows(page, "Hello!")
    for key in ["Tab"] * 8 + ["Shift+Tab"] * 8:
        await page.keyboard.press(key)
        assert await page.locator(".panel :focus").count() == 1


async def test_an_embedded_chat_says_that_its_address_sent_too_much(page, embed, caplog):
    _, server = await embed()
    await button(page, "Open the chat").wait_for()
    limits = server.assistant.rates._per_minute
    usual, limits["address"] = limits["address"], 0
    await press(page, "Open the chat")
    await expect(page.get_by_role("status")).to_contain_text("too many messages")
    assert "past a rate limit" in caplog.text
    limits["address"] = usual * 1000
    await press(page, "Try again")
    await shows(page, "Hello!")


@pytest.mark.parametrize(("status", "reason"), [(413, "too long"), (503, "not available")])
async def test_a_proxys_refusal_is_put_into_words(page, visit, status, reason):
    await visit()
    await page.route(MESSAGES, lambda route: route.fulfill(status=status, body="<h1>nginx</h1>"))
    await type_in(page, "when is payday")
    await expect(page.get_by_role("status")).to_contain_text(reason)


async def test_through_rasa_no_bubble_is_empty_and_no_doubtful_star_is_painted(page, embed):
    stars = [{"title": "*", "payload": f'/rate{{"stars":{n}}}'} for n in range(1, 6)]
    replies = [[{"text": "Rate it", "buttons": stars}, {"custom": {}}], [{"custom": {"a": 1}}]]
    replies.append([{"text": "Rated already"}])
    await page.route("**/rasa", lambda route: route.fulfill(json=replies.pop(0)))
    await embed('data-page data-rasa="/rasa" data-greeting="/greet"')
    await shows(page, "Rate it")
    await type_in(page, "3")
    await shows(page, "cannot be shown")
    await press(page, "5 of 5 stars")
    await shows(page, "Rated already")
    await expect(page.locator("[aria-pressed=true]")).to_have_count(0)
