"""A scripted `http` skill on loopback."""

import asyncio
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.test_utils import TestServer


@dataclass
class Bot:
    """Bids high on texts with one of its words. Gives `answers` in turn, then the last again."""

    words: tuple
    answers: list
    delay: float = 0
    asked: list = field(default_factory=list)

    async def start(self, stack):
        app = web.Application()
        app.router.add_post("/bid", self._bid)
        app.router.add_post("/answer", self._answer)
        self.server = await stack.enter_async_context(TestServer(app))
        return {"kind": "http", "url": str(self.server.make_url("")), "examples": list(self.words)}

    async def _bid(self, request):
        text = (await request.json())["text"]
        mine = any(word in text for word in self.words)
        return web.json_response({"intent": "main", "confidence": 0.9 if mine else 0.02})

    async def _answer(self, request):
        self.asked.append((await request.json())["text"])
        answer = self.answers[min(len(self.asked), len(self.answers)) - 1]
        await asyncio.sleep(self.delay)
        return web.Response(status=answer) if isinstance(answer, int) else web.json_response(answer)


async def twin_bots(stack):
    """Two skills that nothing tells apart, so that "cancel my card" gets a menu of both."""
    bots = {name: Bot(("card",), [{"text": f"From {name}"}]) for name in ("bank", "cards")}
    examples = {"examples": ["cancel my card"]}
    return {name: await bot.start(stack) | examples for name, bot in bots.items()}
