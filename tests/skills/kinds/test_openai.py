import pytest
from aiohttp import web

from askfew.skills import Request
from askfew.skills.sanitising import MAX_CONTEXT
from askfew.skills.skill import asks_back
from tests.support.skills import hang, status


async def open_model(stage, message=None, models=None, **options):
    """A panel over a mock that numbers its replies, and the bodies that the mock is sent."""
    bodies = []

    async def complete(request):
        bodies.append(await request.json())
        said = message or {"role": "assistant", "content": f"reply {len(bodies)}"}
        return web.json_response({"choices": [{"index": 0, "message": said}]})

    url = await stage.serve({"/v1/chat/completions": complete, "/v1/models": models or status(404)})
    config = {"kind": "openai", "url": f"{url}/v1", "model": "small", "description": "Recipes"}
    return await stage.panel(chef=config | options), bodies


async def test_bids_and_checks_cost_no_tokens(stage):
    panel, bodies = await open_model(stage)
    assert (await panel.bids("a recipe for soup")).bids["chef"].confidence > 0
    assert (await panel.check(), bodies) == ([], [])


async def test_each_conversation_sends_only_its_own_latest_history(stage):
    panel, bodies = await open_model(stage, system="Cook.", history=1, options={"temperature": 0})
    context = None
    for text in ("one", "two", "three"):
        context = (await panel.answer("chef", Request(text, "ann", context))).context
    await panel.answer("chef", Request("hello", "bob", b"left by another kind"))
    said = [[(m["role"], m["content"]) for m in body["messages"]] for body in bodies]
    assert said[2][1:] == [("user", "two"), ("assistant", "reply 2"), ("user", "three")]
    assert said[3] == [("system", "Cook."), ("user", "hello")]
    assert (bodies[0]["model"], bodies[0]["temperature"]) == ("small", 0)


async def test_a_long_conversation_stays_within_the_size_of_a_context(stage):
    panel, _ = await open_model(stage, {"content": "é" * 9000}, history=50)
    context = None
    for _ in range(8):
        context = (await panel.answer("chef", Request("more", "c", context))).context
    assert MAX_CONTEXT / 2 < len(context) <= MAX_CONTEXT


@pytest.mark.parametrize(
    "message",
    [
        {"content": None, "refusal": "Rice or pasta?"},
        {"content": [{"type": "thinking"}, {"type": "text", "text": "Rice or pasta?"}]},
    ],
)
async def test_other_shapes_of_reply_are_read(stage, message):
    panel, _ = await open_model(stage, message)
    answer = await panel.answer("chef", Request("dinner", "c"))
    assert (answer.text, answer.keep, answer.tentative) == ("Rice or pasta?", True, True)


@pytest.mark.parametrize(
    "text", ["Done.", "Why? Because.", "Done. Anything else?", "Hi! How can I help you?", ""]
)
def test_a_courtesy_does_not_hold_the_next_turn(text):
    assert not asks_back(text)


async def test_a_refused_key_is_reported_and_a_hung_endpoint_left_out(stage):
    panel, _ = await open_model(stage, models=status(401))
    assert "token_env" in (await panel.check())[0]
    panel, _ = await open_model(stage, models=hang, bid_timeout=0.05)
    assert (await panel.bids("recipes")).failed == {"chef"}
