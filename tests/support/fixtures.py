"""A real Redis, a config, and a running assistant or server."""

import json
import secrets
import shutil
from contextlib import AsyncExitStack

import pytest

from askfew.store.embedded import EmbeddedRedis
from tests.support.assistants import FAQS, write_glove, write_triage


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with EmbeddedRedis(tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture(scope="session")
def glove(tmp_path_factory):
    return write_glove(tmp_path_factory.mktemp("glove") / "vectors.txt")


@pytest.fixture(scope="session")
def triage_folder(tmp_path_factory):
    return write_triage(tmp_path_factory.mktemp("triage"))


@pytest.fixture
def write_config(tmp_path, monkeypatch, redis_url, glove, triage_folder):
    """Write askfew.yml. Keywords replace whole sections, except that `router` is merged.

    All configs of one test share their data in Redis, as replicas do.
    """
    monkeypatch.setenv("ASKFEW_REDIS_URL", redis_url)
    monkeypatch.delenv("ASKFEW_TOKEN", raising=False)
    shutil.copytree(triage_folder, tmp_path / "triage")
    for name, intents in FAQS.items():
        (tmp_path / f"{name}.yml").write_text(json.dumps({"intents": intents}))
    triage = {"path": "triage", "examples": ["my laptop is broken", "broken computer screen"]}
    defaults = {
        "questionnaires": {"triage": triage},
        "skills": {name: {"kind": "faq", "path": f"{name}.yml"} for name in FAQS},
        "namespace": secrets.token_hex(4),
    }

    def write(router=(), **sections):
        routing = {"encoder": str(glove), "ask_share": 1, "seed": 0, **dict(router)}
        path = tmp_path / "askfew.yml"
        path.write_text(json.dumps(defaults | sections | {"router": routing}, indent=1))
        return path

    return write


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def open_guest(stack, write_config):
    """Open an assistant with `write_config`'s keywords as `askfew chat` does, without serving."""
    from askfew.assistant.assistant import Assistant
    from askfew.assistant.config.settings import load_settings

    async def open(**sections):
        settings = load_settings(write_config(**sections))
        return await stack.enter_async_context(Assistant.open(settings))

    return open


@pytest.fixture
def open_assistant(open_guest):
    """As `open_guest`, and serving. Each call makes one more replica."""

    async def open(**sections):
        assistant = await open_guest(**sections)
        await assistant.serve()
        return assistant

    return open


@pytest.fixture
async def assistant(open_assistant):
    return await open_assistant()


@pytest.fixture
def open_server(stack, open_guest):
    """As `open_assistant`, listening on free ports: `.public`, `.private` and `.assistant`."""
    from askfew.app.server import Listening, serving

    async def open(actions=(), **sections):
        assistant = await open_guest(**sections)
        at = Listening(port=0, private_port=0)
        return await stack.enter_async_context(serving(assistant, at, actions))

    return open


@pytest.fixture
async def server(open_server):
    return await open_server()
