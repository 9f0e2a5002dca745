import asyncio

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.skills import Request
from askfew.skills.kinds.reasoning import without_reasoning
from askfew.skills.sanitising import MAX_CONTEXT
from askfew.skills.skill import asks_back
from askfew.skills.values import SkillFailed
from tests.support.assistants import eventually
from tests.support.skills import hang, status, unembedded


async def open_model(harness, message=None, models=None, **options):
    """A skill over a mock that numbers its replies, and the bodies that the mock is sent."""
    bodies = []

    async def complete(request):
        bodies.append(await request.json())
        said = message or {"role": "assistant", "content": f"reply {len(bodies)}"}
        return web.json_response({"choices": [{"index": 0, "message": said}]})

    url = await harness.serve(
        {"/v1/chat/completions": complete, "/v1/models": models or status(404)}
    )
    config = {"kind": "openai", "url": f"{url}/v1", "model": "small", "description": "Recipes"}
    return await harness.open(chef=config | options), bodies


async def test_bids_cost_no_tokens_and_a_check_one_short_answer(harness):
    skills, bodies = await open_model(harness)
    assert (await skills.bids(unembedded("a recipe for soup"))).bids["chef"].confidence > 0
    assert bodies == []
    assert (await skills.check(), len(bodies)) == ([], 1)


async def test_each_conversation_sends_only_its_own_latest_history(harness):
    skills, bodies = await open_model(
        harness, system="Cook.", history=1, options={"temperature": 0}
    )
    context = None
    for text in ("one", "two", "three"):
        context = (await skills.answer("chef", Request(text, "ann", context))).context
    await skills.answer("chef", Request("hello", "bob", b"left by another kind"))
    said = [[(m["role"], m["content"]) for m in body["messages"]] for body in bodies]
    assert said[2][1:] == [("user", "two"), ("assistant", "reply 2"), ("user", "three")]
    assert said[3] == [("system", "Cook."), ("user", "hello")]
    assert (bodies[0]["model"], bodies[0]["temperature"]) == ("small", 0)


async def test_a_long_conversation_stays_within_the_size_of_a_context(harness):
    skills, _ = await open_model(harness, {"content": "é" * 9000}, history=50)
    context = None
    for _ in range(8):
        context = (await skills.answer("chef", Request("more", "c", context))).context
    assert MAX_CONTEXT / 2 < len(context) <= MAX_CONTEXT


@pytest.mark.parametrize(
    "message",
    [
        {"content": None, "refusal": "Rice or pasta?"},
        {"content": [{"type": "thinking"}, {"type": "text", "text": "Rice or pasta?"}]},
        {
            "content": [
                {"text": "Hm.", "thought": True},
                {"text": "<think>Hm."},
                "</think>Rice or pasta?",
            ]
        },
        {"content": "Rice or pasta?", "reasoning_content": "Hm."},
        {"content": "<think>\nHm. ```\n</think>\n\nRice or pasta?"},
        {"content": "Hm, a `dish.\n</think>\nRice or pasta?"},
        {"content": "<think>Hm, </think> ends it. Hm.</think>Rice or pasta?"},
        {"content": "[THINK]Hm.[/THINK]Rice <Thinking>Hm.</Thinking>or pasta?<think>Hm"},
    ],
)
async def test_other_shapes_of_reply_are_read(harness, message):
    skills, _ = await open_model(harness, message)
    answer = await skills.answer("chef", Request("dinner", "c"))
    assert (answer.text, answer.keep, answer.tentative) == ("Rice or pasta?", True, True)
    assert b"Hm" not in answer.context


@pytest.mark.parametrize(
    "text", ["Strip `<think>` and `</think>` tags.", "So:\n```xml\n<thinking>a</thinking>\n```"]
)
def test_tags_that_are_quoted_as_code_stay(text):
    assert without_reasoning(f"<think>Hm.</think>{text}") == text


@settings(derandomize=True, max_examples=100)
@given(st.text("hm `\n<>/"), st.text("ok.\n "), st.sampled_from(["<think>", " <think>"]))
def test_whatever_the_reasoning_holds_only_the_answer_is_left(reasoning, answer, opening):
    assert without_reasoning(f"{opening}{reasoning}</think>{answer}") == answer.strip()
    assert without_reasoning(f"{opening}{reasoning}") == ""


async def test_reasoning_that_was_cut_off_is_no_answer(harness):
    skills, _ = await open_model(harness, {"content": "<think>Hm, they want"})
    with pytest.raises(SkillFailed, match="empty"):
        await skills.answer("chef", Request("dinner", "c"))


async def test_a_rejected_option_is_named_and_nobodys_text(harness, monkeypatch, caplog):
    async def complete(request):
        echo = f"{await request.text()} {request.headers['Authorization']}"
        error = {"message": f"Unsupported parameter: 'top_k' in {echo}"}
        return web.json_response({"error": error}, status=400)

    monkeypatch.setenv("KEY", "s3cret")
    config = {"url": await harness.serve({"/chat/completions": complete}), "token_env": "KEY"}
    skills, _ = await open_model(harness, **config)
    [problem] = await skills.check()
    assert "Unsupported parameter: 'top_k'" in problem and "`options`" in problem
    for _ in range(3):
        with pytest.raises(SkillFailed):
            await skills.answer("chef", Request("my diagnosis", "c"))
    await eventually(lambda: not skills.available())
    assert "top_k" in caplog.text
    assert "diagnosis" not in caplog.text and "s3cret" not in problem + caplog.text


async def test_a_hung_model_is_found_out_even_if_all_its_users_are_one_source(harness):
    url = await harness.serve({"/chat/completions": hang})
    skills, _ = await open_model(harness, url=url, answer_timeout=0.05)
    for _ in range(3):
        with pytest.raises(SkillFailed):
            await skills.answer("chef", Request("dinner", "c"), "office")
        await asyncio.sleep(0.05)
    await eventually(lambda: not skills.available())


@pytest.mark.parametrize(
    "text", ["Done.", "Why? Because.", "Done. Anything else?", "Hi! How can I help you?", ""]
)
def test_a_courtesy_does_not_hold_the_next_turn(text):
    assert not asks_back(text)


async def test_a_refused_key_is_reported_and_a_hung_endpoint_left_out(harness):
    skills, _ = await open_model(harness, models=status(401))
    assert "token_env" in (await skills.check())[0]
    skills, _ = await open_model(harness, models=hang, bid_timeout=0.05)
    assert (await skills.bids(unembedded("recipes"))).failed == {"chef"}
