"""The widget in Chromium, against a real server."""

import pytest
from playwright.async_api import expect

from tests.support.assistants import eventually
from tests.support.bots import Bot
from tests.support.browser import accessibility_faults, button, press, shows, type_in
from tests.support.forms import AWKWARD, numbered, one_question, watch_answers

pytestmark = pytest.mark.browser
MESSAGES = "**/widget/messages"


async def test_a_questionnaire_is_finished_with_back_skip_and_typing(page, visit):
    finished = watch_answers((await visit()).assistant)
    await press(page, "Laptop check")
    await expect(page.get_by_text("Question 1 of at most 2")).to_be_visible()
    await press(page, "No", "Skip", "Back")
    await shows(page, "Which light")
    await press(page, "Back", "Yes")
    await expect(page.get_by_role("textbox")).to_have_accessible_name("Type a number")
    await expect(page.get_by_role("textbox")).to_have_accessible_description("years")
    await type_in(page, "about eight")
    await expect(page.locator(".outcome")).to_contain_text("worn out")
    await expect(page.get_by_text("Question 2")).to_be_hidden()
    assert finished == [{"powers_on": "yes", "age": 8}]


async def test_an_answer_is_followed_returned_from_and_rated(page, visit, stack, open_site):
    site = await open_site()
    bot = Bot(("card",), [{"text": "Call us.", "link": f"{site.origin}/"}])
    assistant = (await visit(skills={"bank": await bot.start(stack)})).assistant
    returns, came_back = [], assistant.came_back
    assistant.came_back = lambda sender: returns.append(sender) or came_back(sender)
    await type_in(page, "cancel my card")
    link = page.get_by_role("link", name="Read more")
    assert "/go/" in await link.get_attribute("href")
    async with page.context.expect_page() as opened:
        await link.click()
    await expect(await opened.value).to_have_title("Shop")
    # A headless page is always visible, so the browser never sends this itself.
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert (await eventually(lambda: returns))[0].startswith("widget:")
    await press(page, "4 of 5 stars")
    await shows(page, "Thank you")
    await page.reload()
    await expect(button(page, "4 of 5 stars")).to_have_attribute("aria-pressed", "true")
    await expect(button(page, "1 of 5 stars")).to_be_disabled()


async def test_a_reload_resumes_and_a_new_conversation_forgets(page, visit):
    await visit()
    await press(page, "Laptop check", "No")
    await shows(page, "Which light")
    await page.reload()
    await press(page, "none")
    await shows(page, "charger")
    await press(page, "New conversation", "Start again")
    await shows(page, "Hello!")
    assert "charger" not in await page.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize("recovery", ["retry", "reload"])
async def test_an_answer_whose_reply_is_lost_counts_once(page, visit, recovery):
    finished = watch_answers((await visit()).assistant)
    await press(page, "Laptop check")
    await shows(page, "Does it turn on?")

    async def lose_the_reply(route):
        await route.fetch()
        await route.abort()

    await page.route(MESSAGES, lose_the_reply)
    await type_in(page, "2")  # The second option, here and at the next question.
    await expect(page.get_by_role("status")).to_contain_text("The assistant is writing")
    await expect(page.get_by_role("status")).to_contain_text("connection was lost")
    await page.unroute(MESSAGES)
    await (press(page, "Try again") if recovery == "retry" else page.reload())
    await expect(page.locator(".bubble", has_text="Which light")).to_have_count(1)
    assert finished == []


async def test_a_double_click_does_not_answer_the_next_question(page, visit):
    await visit()
    await press(page, "Laptop check", "No")
    await button(page, "green").dispatch_event("click", {"detail": 2})
    await press(page, "none")
    await shows(page, "charger")


async def test_a_refused_message_returns_to_the_input(page, visit):
    await visit(limits={"message_characters": 50})
    await type_in(page, "x" * 51)
    await expect(page.get_by_role("status")).to_contain_text("too long")
    await expect(page.get_by_role("textbox")).to_have_value("x" * 51)
    await expect(button(page, "Laptop check")).to_be_visible()


async def test_a_server_with_a_new_key_starts_a_new_conversation(page, visit):
    (await visit()).assistant.signer.key = b"another key"
    await press(page, "Laptop check")
    await shows(page, "Does it turn on?")


async def test_the_outcome_is_marked_after_what_was_heard_and_can_be_taken_back(page, visit):
    finished = watch_answers((await visit()).assistant)
    await press(page, "Laptop check", "Yes")
    await shows(page, "How old")
    await type_in(page, "1, and it has stickers")
    await expect(page.locator(".outcome")).to_contain_text("software")
    await press(page, "Back")
    await shows(page, "How old")
    await type_in(page, "8")
    await shows(page, "worn out")
    assert [(each["age"], each["stickers"]) for each in finished] == [(1, "yes"), (8, "yes")]


async def test_a_long_list_is_narrowed_by_typing(page, visit, tmp_path):
    server = await visit(questionnaires=one_question(tmp_path, options=AWKWARD + numbered(55)))
    finished = watch_answers(server.assistant)
    await press(page, "Form")
    await shows(page, "Which?")
    await page.get_by_role("textbox").fill("<IMG")
    await expect(page.locator(".chip:visible")).to_have_text([AWKWARD[2]])
    await press(page, AWKWARD[2])
    await expect(page.get_by_role("textbox")).to_have_value("")
    assert await eventually(lambda: finished) == [{"q": AWKWARD[2]}]


async def test_several_options_are_ticked_and_sent_together(page, visit, tmp_path):
    server = await visit(questionnaires=one_question(tmp_path, kind="multi", options=AWKWARD))
    finished = watch_answers(server.assistant)
    await press(page, "Form")
    for option in (AWKWARD[0], "3", AWKWARD[4], "3"):
        await page.get_by_role("checkbox", name=option, exact=True).click()
    assert await accessibility_faults(page) == []
    await press(page, "Done")
    assert await eventually(lambda: finished) == [{"q": [AWKWARD[0], AWKWARD[4]]}]


async def test_markdown_is_shown_and_html_stays_text(page, visit, stack):
    text = (
        "# Cards\n**Call** _now_, `a<b` or snake_case_name at 2 * 3 * 4.\n\n"
        "- [help](https://example.com/a_(b))\n- [bad](javascript:alert(1))\n\n"
        "3. <img src=x onerror=alert(1)> ![chart](https://example.com/c.png)\n```\n**raw**\n```"
    )
    await visit(skills={"bank": await Bot(("card",), [{"text": text}]).start(stack)})
    await type_in(page, "**card** <b>")
    answer = page.locator(".entry", has=page.locator(".skill"))
    for selector, texts in {
        "strong": ["Cards", "Call"],
        "em": ["now"],
        "code": ["a<b"],
        "pre": ["**raw**"],
        "ul li": ["help (opens in a new tab)", "bad"],
        "ol[start='3'] li": ["<img src=x onerror=alert(1)> chart (opens in a new tab)"],
        "img": [],
    }.items():
        await expect(answer.locator(selector)).to_have_text(texts)
    hrefs = await answer.locator("a").evaluate_all("links => links.map((link) => link.href)")
    assert hrefs == ["https://example.com/a_(b)", "https://example.com/c.png"]
    await expect(page.locator(".mine p")).to_have_text("**card** <b>")


@pytest.mark.parametrize(
    ("scheme", "accent"),
    [("light", "#4f46e5"), ("dark", "#4f46e5"), ("light", "#ffe000"), ("dark", "#111")],
)
async def test_axe_finds_nothing_whatever_the_colours(page, visit, scheme, accent):
    await page.emulate_media(color_scheme=scheme)
    await visit(channels={"widget": {"accent": accent}})
    await type_in(page, "when is payday")
    await shows(page, "How helpful")
    await type_in(page, "my laptop is broken")
    await press(page, "Yes")
    await shows(page, "Does it turn on?")
    assert await accessibility_faults(page) == []


async def test_an_embedded_chat_is_used_by_keyboard_alone(page, embed):
    await embed()
    await button(page, "Open the chat").wait_for()
    await page.evaluate("window.keys = []; addEventListener('keydown', (e) => keys.push(e.key))")
    for key in ("Tab", "Enter"):
        await page.keyboard.press(key)
    await shows(page, "Hello!")
    for key in (*3 * ["Shift+Tab"], "Enter"):  # Back past the two skills' topics.
        await page.keyboard.press(key)
    await shows(page, "Does it turn on?")
    await expect(page.get_by_role("textbox")).to_be_focused()
    assert await accessibility_faults(page) == []
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await expect(button(page, "Open the chat")).to_be_focused()
    assert await page.evaluate("keys") == ["Tab"]


async def test_the_host_pages_styles_stay_out_and_its_theme_comes_in(page, embed):
    await embed('data-theme="dark" data-accent="#0f766e"')
    await expect(button(page, "Open the chat")).to_have_css("background-color", "rgb(15, 118, 110)")
    await press(page, "Open the chat")
    await expect(page.locator(".bubble")).to_have_css("font-size", "15px")
    await expect(page.locator(".bubble")).to_have_css("color", "rgb(236, 238, 244)")


async def test_on_a_phone_the_chat_fills_the_screen(page, embed):
    await page.set_viewport_size({"width": 320, "height": 568})
    await embed()
    await press(page, "Open the chat", "Laptop check")
    box = await page.get_by_role("dialog").bounding_box()
    assert box == {"x": 0, "y": 0, "width": 320, "height": 568}
    await expect(button(page, "Skip")).to_be_in_viewport()
    await press(page, "Close the chat")
    await expect(button(page, "Open the chat")).to_be_visible()


async def test_a_site_that_is_not_listed_can_neither_chat_nor_frame_the_page(page, embed, caplog):
    site, server = await embed(listed=False)
    await press(page, "Open the chat")
    await expect(page.get_by_role("status")).to_contain_text("not allowed at this address")
    assert site.origin in caplog.text
    site.body = f'<iframe src="{server.public}"></iframe>'
    async with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
        await page.reload()
    await expect(page.frame_locator("iframe").get_by_role("log")).to_have_count(0)


async def test_the_widgets_own_words_can_be_translated(page, visit):
    phrases = {"title": "Hilfe </script>", "progress": "Frage {step}/{steps}"}
    await visit(channels={"widget": {"language": "de", "phrases": phrases}})
    await press(page, "Laptop check")
    await expect(page.get_by_role("heading")).to_have_text("Hilfe </script>")
    await expect(page.locator("[lang=de] .steps")).to_have_text("Frage 1/2")
