"""`askfew` as real processes, and a client of their REST channel."""

import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp

from askfew.assistant.config.phrases import Phrases
from askfew.store.retention import Retention
from askfew.store.store import Store
from tests.support.action_servers import ASKFEW
from tests.support.assistants import FAQS, eventually
from tests.support.redis_servers import PATIENCE

PHRASES = Phrases()
START = '/start_questionnaire{"name": "numbers"}'
BUDGET = 4
NUMBERS = {
    "budget": BUDGET,
    "outcome": {"name": "size", "kind": "number"},
    "questions": {
        name: {"text": f"Give {name}?", "kind": "number", "low": 0, "high": 10**9}
        for name in ("alpha", "beta", "gamma", "delta", "epsilon", "zeta")
    },
}


def is_apology(replies):
    return replies[0]["text"] == PHRASES.sorry


def question_in(replies):
    [name] = [name for name in NUMBERS["questions"] if f"Give {name}?" in replies[-1]["text"]]
    return name


def result_in(replies):
    return replies[0].get("custom", {}).get("askfew_result")


def stars_in(replies):
    buttons = (button["payload"] for reply in replies for button in reply.get("buttons", ()))
    return [payload for payload in buttons if payload.startswith("/rate")]


class Site:
    """A folder with a config. Its questionnaire asks for numbers in a random order."""

    def __init__(self, folder, glove, http):
        self.folder, self.http, self.replicas = folder, http, []
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("ASKFEW_")}
        (folder / "numbers").mkdir(parents=True)
        (folder / "numbers" / "questionnaire.yml").write_text(json.dumps(NUMBERS))
        for name, intents in FAQS.items():
            plain = {k: {"examples": v["examples"], "answer": name} for k, v in intents.items()}
            (folder / f"{name}.yml").write_text(json.dumps({"intents": plain}))
        self.config = {
            "questionnaires": {"numbers": {"path": "numbers", "online": True}},
            "skills": {name: {"kind": "faq", "path": f"{name}.yml"} for name in FAQS},
            "router": {"encoder": str(glove), "ask_share": 1, "seed": 0},
            "limits": {"address_requests": 10**6, "sender_messages": 10**6},
        }

    def use(self, redis):
        self.env["ASKFEW_REDIS_URL"] = redis.url

    async def spawn(self, *arguments, **streams):
        (self.folder / "next.yml").write_text(json.dumps(self.config))
        (self.folder / "next.yml").replace(self.folder / "askfew.yml")
        return await asyncio.create_subprocess_exec(
            ASKFEW, *arguments, cwd=self.folder, env=self.env, **streams
        )

    async def run(self, *arguments, status=0):
        """What a command prints."""
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        process = await self.spawn(*arguments, **pipes)
        try:
            printed = (await asyncio.wait_for(process.communicate(), PATIENCE))[0].decode()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        assert process.returncode == status and "Traceback" not in printed, printed
        return printed

    async def serve(self):
        replica = Replica(self)
        self.replicas.append(replica)
        assert await replica.start(), self.log
        return replica

    async def serve_many(self, count):
        return await asyncio.gather(*(self.serve() for _ in range(count)))

    @property
    def log(self):
        return (self.folder / "askfew.log").read_text()

    @asynccontextmanager
    async def store(self):
        url = self.env.get("ASKFEW_REDIS_URL")
        async with Store.open(url, self.folder / ".askfew", "askfew", Retention()) as store:
            yield store


class Replica:
    def __init__(self, site):
        self.site, self.process, self.url = site, None, None

    async def start(self):
        """False if it exits before it is ready."""
        with (self.site.folder / "askfew.log").open("ab") as log:
            self.process = await self.site.spawn(
                "serve", "--port=0", "--private-port=0", stdout=asyncio.subprocess.PIPE, stderr=log
            )
        async with asyncio.timeout(PATIENCE):
            while line := (await self.process.stdout.readline()).decode():
                if line.startswith("Chat at"):
                    self.url = line.split()[-1]
                    return True
            await self.process.wait()
        return False

    async def stop(self, how=signal.SIGTERM):
        self.url = None
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def post(self, sender, text, id=None):
        """The replies, or None if none came."""
        if not self.url:
            return None
        url = f"{self.url}/webhooks/rest/webhook"
        body = {"sender": sender, "message": text, "message_id": id}
        with suppress(aiohttp.ClientError, TimeoutError):
            async with self.site.http.post(url, json=body) as response:
                assert response.status == 200, await response.text()
                return await response.json()

    async def say(self, sender, text):
        """Send a message as a careful client does: again, with the same id, until it is taken."""
        id = os.urandom(8).hex()

        async def taken():
            replies = await self.post(sender, text, id)
            return replies and not is_apology(replies) and replies

        return await eventually(taken, PATIENCE)

    async def teach(self, sender, text):
        await self.say(sender, stars_in(await self.say(sender, text))[-1])

    async def finish(self, sender, *numbers):
        """Answer the open run's remaining questions, and return all of its answers."""
        for number in numbers:
            replies = await self.say(sender, str(number))
        return sorted(result_in(replies)["answers"].values())

    async def health(self):
        async with self.site.http.get(f"{self.url}/health") as response:
            return response.status

    async def until_health(self, status):
        async def reached():
            return await self.health() == status

        await eventually(reached, PATIENCE)
