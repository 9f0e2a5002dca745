"""Against agents served by the protocol's own SDK."""

import asyncio
import socket

import pytest
import uvicorn
from a2a.helpers import proto_helpers as build
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from aiohttp import web
from starlette.applications import Starlette

from askfew.skills import Declined, Request
from askfew.skills.values import SkillFailed
from tests.support.rasa import free_port
from tests.support.skills import unembedded


class TravelAgent(AgentExecutor):
    def __init__(self):
        self.heard = []

    async def execute(self, context, queue):
        text = context.get_user_input()
        self.heard.append((text, context.context_id))
        if text == "hi":
            await queue.enqueue_event(build.new_text_message("Hello."))
            return
        if not context.current_task:
            await queue.enqueue_event(build.new_task_from_user_message(context.message))
        task = TaskUpdater(queue, context.task_id, context.context_id)
        if context.current_task:
            ticket = build.new_url_part("https://example.com/ticket")
            await task.add_artifact([build.new_text_part(f"Booked to {text}."), ticket])
            await task.complete()
        elif text in ("reject", "failed", "requires_auth"):
            await getattr(task, text)()
        else:
            await task.requires_input(task.new_agent_message([build.new_text_part("Where to?")]))

    async def cancel(self, context, queue):
        raise NotImplementedError


async def serve_agent(harness, binding, version):
    agent, listener = TravelAgent(), socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    skill = AgentSkill(
        id="fly", name="Fly", description="Flights", tags=["air"], examples=["fly me"]
    )
    card = AgentCard(
        name="Travel agent",
        description="Books trips",
        version="1",
        capabilities=AgentCapabilities(),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[skill],
        supported_interfaces=[
            AgentInterface(url=f"{url}/a2a", protocol_binding=binding, protocol_version=version)
        ],
    )
    handler = DefaultRequestHandler(agent, InMemoryTaskStore(), card)
    old = version == "0.3"
    if binding == "JSONRPC":
        routes = create_jsonrpc_routes(handler, "/a2a", enable_v0_3_compat=old)
    else:
        routes = create_rest_routes(handler, enable_v0_3_compat=old, path_prefix="/a2a")
    app = Starlette(routes=[*create_agent_card_routes(card), *routes])
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", lifespan="off"))
    serving = asyncio.create_task(server.serve([listener]))

    async def stop():
        server.should_exit = True
        await serving
        await handler.aclose()

    harness.stack.push_async_callback(stop)
    return agent, await harness.open(travel={"kind": "a2a", "url": url, "bid_timeout": 10})


@pytest.mark.parametrize("binding", ["JSONRPC", "HTTP+JSON"])
@pytest.mark.parametrize("version", ["1.0", "0.3"])
async def test_a_whole_conversation(harness, binding, version):
    agent, skills = await serve_agent(harness, binding, version)

    async def say(text, after=None):
        return await skills.answer("travel", Request(text, "c", after and after.context))

    assert skills.examples == {"travel": {"fly": ["fly me"]}}
    assert skills.titles == {"travel": "Travel agent"}
    assert (await skills.bids(unembedded("fly me to Oslo"))).bids["travel"].intent == "fly"
    assert (await skills.check(), agent.heard) == ([], [])

    asked = await say("fly")
    assert (asked.text, asked.keep) == ("Where to?", True)
    booked = await say("Oslo", asked)
    assert (booked.text, booked.keep) == ("Booked to Oslo.", False)
    assert booked.link == "https://example.com/ticket"
    assert (await say("hi", booked)).text == "Hello."
    assert len({context for _, context in agent.heard}) == 1

    assert (await say("a task that is over", asked)).text == "Where to?"
    locked = await say("requires_auth")
    assert locked.keep and "sign in" in locked.text
    assert (await say("Rome", locked)).text == "Booked to Rome."
    with pytest.raises(Declined):
        await say("reject")
    with pytest.raises(SkillFailed) as failed:
        await say("failed")
    assert failed.value.may_have_acted


async def test_an_old_agent_that_starts_late_names_another_host_and_works_slowly(harness):
    async def rpc(request):
        done = (await request.json())["method"] == "tasks/get"
        pieces = [{"kind": "text", "text": text} for text in ("Do", "ne.")]
        task = {"id": "t", "status": {"state": "completed" if done else "working"}}
        return web.json_response({"result": task | {"artifacts": [{"parts": pieces}]}})

    port = free_port()
    skills = await harness.open(old={"kind": "a2a", "url": f"http://127.0.0.1:{port}/rpc"})
    assert (skills.available(), skills.examples) == ([], {"old": {}})

    card = {"name": "Old", "description": "Reports", "url": f"http://127.0.0.1:{free_port()}/rpc"}
    await harness.serve({"/.well-known/agent-card.json": card, "/rpc": rpc}, port)
    await asyncio.wait_for(skills.recovered.wait(), 20)
    assert skills.examples == {"old": {"general": ["Reports"]}}
    assert (await skills.answer("old", Request("report", "c"))).text == "Done."


async def test_a_task_that_went_on_after_a_sign_in_is_fetched_from_the_address_as_given(harness):
    calls = []

    async def rpc(request):
        calls.append((request.raw_path, method := (await request.json())["method"]))
        state, text = ("completed", "Paid.") if method == "tasks/get" else ("auth-required", "Go.")
        status = {"state": state, "message": {"parts": [{"text": text}]}}
        return web.json_response({"result": {"id": "t", "status": status}})

    card = {"name": "Pay", "url": "http://localhost/arn%3Aa%2Fb?v=1%2F2"}
    url = await harness.serve({"/.well-known/agent-card.json": card, "/{path:arn.*}": rpc})
    skills = await harness.open(pay={"kind": "a2a", "url": f"{url}?key=k"})
    locked = await skills.answer("pay", Request("pay", "c"))
    assert (await skills.answer("pay", Request("done", "c", locked.context))).text == "Paid."
    path = "/arn%3Aa%2Fb?v=1%2F2&key=k"
    assert calls == [(path, "message/send"), (path, "tasks/get")]
