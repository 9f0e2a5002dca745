"""Slack on loopback: its Web API with the documented limits, signed events and Socket Mode."""

import asyncio
import hashlib
import hmac
import itertools
import json
import re
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode
from xml.sax.saxutils import escape, unescape

from aiohttp import ClientSession, ClientTimeout, web
from aiohttp.test_utils import TestServer

from tests.support.workplace import Shown, Workplace, objects_in

BOT_TOKEN = "xoxb-test"
APP_TOKEN = "xapp-test"
SIGNING_SECRET = "a-signing-secret"
ACK_SECONDS = 3
LENGTHS = {"action_id": 255, "block_id": 255, "url": 3000}
LISTS = {"actions": 25, "context": 10, "checkboxes": 10}
IN_ACTIONS = {"button", "checkboxes", "static_select"}


@asynccontextmanager
async def slack_service(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", BOT_TOKEN)
    monkeypatch.setenv("SLACK_SIGNING_SECRET", SIGNING_SECRET)
    monkeypatch.delenv("SLACK_APP_TOKEN", raising=False)
    slack = Slack()
    app = web.Application()
    app.router.add_post("/api/{method}", slack.api)
    app.router.add_get("/socket", slack.open_socket)
    timeout = ClientTimeout(total=ACK_SECONDS)
    async with TestServer(app) as server, ClientSession(timeout=timeout) as slack.http:
        slack.channels = {"slack": {"api_url": str(server.make_url("/api/"))}}
        yield slack
    assert slack.faults == []


class Slack(Workplace):
    def __init__(self):
        super().__init__()
        self.stamps = (f"1700000000.{n:06}" for n in itertools.count(1))
        self.whispers = []
        self.methods = set()
        self.socket = None
        self.connected = asyncio.Event()
        self.acks = asyncio.Queue()

    def private(self, user):
        return f"D{user}"

    def shared(self, thread):
        return f"C1 {thread}"

    def sender(self, user):
        return f"slack:T1:{user}"

    def saying(self, user, text, thread=None):
        if thread is None:
            where = {"type": "message", "channel": f"D{user}", "channel_type": "im"}
            return self.event(**where, user=user, text=escape(text))
        where = {"type": "app_mention", "channel": "C1", "thread_ts": thread}
        return self.event(**where, user=user, text=f"<@UBOT> {escape(text)}")

    def event(self, **event):
        ts = next(self.stamps)
        envelope = {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{ts}"}
        return envelope | {"event": {"ts": ts, **event}}

    def clicking(self, user, shown, title):
        return self.action(user, shown, shown.buttons[title])

    def picking(self, user, shown, titles):
        picked = [shown.options[title] for title in titles]
        if picked and picked[0]["type"] == "static_select":
            return self.action(user, shown, picked[0])
        state = {}
        for each in picked:
            box = state.setdefault(each["block_id"], {}).setdefault(each["action_id"], {})
            box.setdefault("selected_options", []).append(each["selected_option"])
        return self.action(user, shown, shown.buttons["Done"]) | {"state": {"values": state}}

    def action(self, user, shown, action):
        return {
            "type": "block_actions",
            "team": {"id": "T1"},
            "user": {"id": user, "team_id": "T1"},
            "channel": {"id": shown.raw["channel"]},
            "message": shown.raw,
            "actions": [action | {"action_ts": next(self.stamps)}],
        }

    async def deliver(self, payload, secret=SIGNING_SECRET, age=0):
        interactive = payload["type"] == "block_actions"
        if self.socket is not None:
            kind = "interactive" if interactive else "events_api"
            id = next(self.stamps)
            await self.socket.send_json({"type": kind, "envelope_id": id, "payload": payload})
            assert (await asyncio.wait_for(self.acks.get(), ACK_SECONDS))["envelope_id"] == id
            return 200
        body, kind = json.dumps(payload), "application/json"
        if interactive:
            body, kind = urlencode({"payload": body}), "application/x-www-form-urlencoded"
        at = str(int(time.time()) - age)
        digest = hmac.new(secret.encode(), f"v0:{at}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {"X-Slack-Request-Timestamp": at, "X-Slack-Signature": f"v0={digest}"}
        url = f"{self.bot}/webhooks/slack/webhook"
        async with self.http.post(url, data=body, headers=headers | {"Content-Type": kind}) as got:
            self.answer = await got.text()
            return got.status

    async def open_socket(self, request):
        self.socket = web.WebSocketResponse()
        await self.socket.prepare(request)
        await self.socket.send_json({"type": "hello"})
        self.connected.set()
        async for frame in self.socket:
            self.acks.put_nowait(frame.json())
        return self.socket

    async def api(self, request):
        method = request.match_info["method"]
        self.methods.add(method)
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        self.require(request.headers["Authorization"] == f"Bearer {token}", "wrong token")
        if method == "chat.postMessage" and self.troubles:
            status, seconds = self.troubles.pop(0)
            refusal = {"ok": False, "error": "ratelimited"}
            return web.json_response(refusal, status=status, headers={"Retry-After": str(seconds)})
        body = await request.json() if request.content_type == "application/json" else {}
        return web.json_response({"ok": True} | self.perform(method, body, request))

    def perform(self, method, body, request):
        match method:
            case "auth.test":
                return {"team_id": "T1", "user_id": "UBOT", "bot_id": "B1"}
            case "apps.connections.open":
                return {"url": f"ws://{request.host}/socket"}
            case "conversations.open" if self.private_chats_allowed:
                return {"channel": {"id": self.private(body["users"])}}
            case "chat.postEphemeral":
                self.whispers.append((body["user"], self.show(body | {"ts": ""})))
            case "chat.postMessage":
                previews = body.get("unfurl_links", True) or body.get("unfurl_media", True)
                self.require(not previews, "previews are on")
                ts = next(self.stamps)
                self.messages[ts] = self.show(body | {"ts": ts})
            case "chat.update":
                self.messages[body["ts"]] = self.show(self.messages[body["ts"]].raw | body)
            case _:
                return {"ok": False, "error": "missing_scope"}
        return {}

    def show(self, message):
        self.check(message)
        place = " ".join(filter(None, [message["channel"], message.get("thread_ts")]))
        shown = Shown(message["ts"], place, raw=message)
        prose = [block for block in message["blocks"] if block["type"] != "actions"]
        texts = [each["text"] for each in objects_in(prose) if isinstance(each.get("text"), str)]
        shown.text = unescape("\n".join(texts))
        for block in message["blocks"]:
            for element in block["elements"] if block["type"] == "actions" else ():
                names = {key: element[key] for key in ("type", "action_id")}
                names["block_id"] = block["block_id"]
                if element["type"] == "button":
                    shown.link = element.get("url", shown.link)
                    shown.buttons[unescape(element["text"]["text"])] = element | names
                    continue
                for option in (each for each in objects_in(element) if "value" in each):
                    title = unescape(option["text"]["text"])
                    shown.options[title] = names | {"selected_option": option}
        return shown

    def check(self, message):
        blocks = message["blocks"]
        self.require(1 <= len(blocks) <= 50, "too many blocks, or none")
        self.require(0 < len(message["text"]) <= 4000, "the notification's length")
        self.require_distinct([block["block_id"] for block in blocks if "block_id" in block])
        for each in objects_in(message):
            kind, text = each.get("type"), each.get("text")
            if isinstance(text, str):
                self.require(1 <= len(text) <= 3000 or each is message, "a text's length")
                self.require(not re.search("<[!@#]", text), f"this pings: {text}")
            self.require(kind != "mrkdwn" or each.get("verbatim"), "a bare @here would ping")
            for key, limit in LENGTHS.items():
                self.require(len(each.get(key, "")) <= limit, f"{key} is too long")
            items = each.get("elements", each.get("options", [each]))
            self.require(1 <= len(items) <= LISTS.get(kind, 100), f"the number of items in {kind}")
            if kind == "actions":
                self.require_distinct([element["action_id"] for element in items])
                self.require({e["type"] for e in items} <= IN_ACTIONS, "no place in actions")
            if kind == "button" or "value" in each:
                self.require(len(text["text"]) <= 75, "a label is too long")
                limit = 2000 if kind == "button" else 150
                self.require(len(each.get("value", "")) <= limit, "a value is too long")

    def require_distinct(self, ids):
        self.require(len(set(ids)) == len(ids), f"ids repeat: {ids}")
