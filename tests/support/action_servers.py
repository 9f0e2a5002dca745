"""Both action servers as processes, and calls to them with hand-made trackers."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp

from tests.support.rasa import free_port, running

ASKFEW = Path(sys.executable).with_name("askfew")


@dataclass(frozen=True)
class ActionServer:
    url: str
    pid: int
    log: Path
    public: str | None = None


@contextmanager
def askfew_serve(folder, *arguments, env=None):
    """Run `askfew serve` in `folder`, which holds askfew.yml."""
    port, private_port, log = free_port(), free_port(), folder / "askfew.log"
    command = [ASKFEW, "serve", "--port", port, "--private-port", private_port, *arguments]
    url = f"http://127.0.0.1:{private_port}"
    with running(command, f"{url}/health", log, cwd=folder, env=env) as process:
        yield ActionServer(url, process.pid, log, f"http://127.0.0.1:{port}")


@contextmanager
def stock_server(folder, package, env=None, python=sys.executable):
    """Run `python -m rasa_sdk` in `folder`."""
    port, log = free_port(), folder / "stock.log"
    command = [python, "-m", "rasa_sdk", "--actions", package, "--port", port]
    url = f"http://127.0.0.1:{port}"
    with running(command, f"{url}/health", log, cwd=folder, env=env) as process:
        yield ActionServer(url, process.pid, log)


async def post(url, body=None, **options):
    """The status and JSON with which the action server at `url` answers."""
    async with aiohttp.request("POST", f"{url}/webhook", json=body, **options) as response:
        return response.status, await response.json()


@dataclass
class Caller:
    """Calls our actions with as much of a tracker as a test gives it."""

    url: str
    sender: str = "ada"
    domain: dict | None = None
    """The stock server wants one with every call."""
    status: int = 0
    body: dict = field(default_factory=dict)

    async def run(self, action, text=None, intent=None, message=(), **tracker):
        latest = {"text": text, "intent": {"name": intent}, **dict(message)}
        tracker = {"sender_id": self.sender, "slots": {}, "latest_message": latest, **tracker}
        call = {"next_action": f"action_askfew_{action}", "tracker": tracker, "domain": self.domain}
        self.status, self.body = await post(self.url, call)
        return "\n".join(each.get("text") or "" for each in self.body.get("responses", ()))

    async def start(self, **tracker):
        return await self.run("questionnaire", '/start_questionnaire{"name": "triage"}', **tracker)

    @property
    def buttons(self):
        buttons = (b for each in self.body["responses"] for b in each.get("buttons", ()))
        return {button["title"]: button["payload"] for button in buttons}

    def events(self, kind):
        return [event["name"] for event in self.body["events"] if event["event"] == kind]

    @property
    def slots(self):
        return {e["name"]: e["value"] for e in self.body["events"] if e["event"] == "slot"}
