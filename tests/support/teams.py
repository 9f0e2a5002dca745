"""Teams on loopback: Entra ID, the signing keys, and a Bot Connector with the documented limits."""

import functools
import itertools
import json
import time
from contextlib import asynccontextmanager

import jwt
import requests
from aiohttp import ClientSession, ClientTimeout, web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import rsa
from microsoft_agents.hosting.core.authorization.jwt import jwt_token_validator

from tests.support.workplace import Shown, Workplace, objects_in

APP_ID = "11111111-1111-1111-1111-111111111111"
TENANT = "22222222-2222-2222-2222-222222222222"
APP_SECRET = "a-client-secret"
ENTRA = "https://login.microsoftonline.com"
BOT = {"id": f"28:{APP_ID}", "name": "askfew"}
MESSAGE_BYTES = 80_000


@functools.cache
def signing_key(name):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@asynccontextmanager
async def teams_service(monkeypatch):
    monkeypatch.setenv("TEAMS_APP_ID", APP_ID)
    monkeypatch.setenv("TEAMS_TENANT_ID", TENANT)
    monkeypatch.setenv("TEAMS_APP_SECRET", APP_SECRET)
    teams = Teams()
    app = web.Application()
    app.router.add_get("/keys", teams.keys)
    app.router.add_get(f"/{TENANT}/v2.0/.well-known/openid-configuration", teams.discovery)
    app.router.add_post(f"/{TENANT}/oauth2/v2.0/token", teams.grant)
    app.router.add_post("/emea/v3/conversations", teams.create)
    app.router.add_post("/emea/v3/conversations/{place}/activities", teams.post)
    app.router.add_put("/emea/v3/conversations/{place}/activities/{id}", teams.post)
    async with TestServer(app) as server, ClientSession(timeout=ClientTimeout(15)) as teams.http:
        address = str(server.make_url("")).rstrip("/")
        teams.service_url = f"{address}/emea/"
        _stand_in_for_microsoft(monkeypatch, address)
        yield teams
    assert teams.faults == []


def _stand_in_for_microsoft(monkeypatch, address):
    """The SDK and MSAL run unchanged, but for the two addresses that they have built in."""
    send = requests.Session.request

    def redirected(session, method, url, **options):
        assert url.startswith(ENTRA)
        session.trust_env = False
        return send(session, method, url.replace(ENTRA, address), **options)

    monkeypatch.setattr(requests.Session, "request", redirected)
    monkeypatch.setattr(jwt_token_validator, "_build_jwks_uri", lambda *_: f"{address}/keys")


class Teams(Workplace):
    def __init__(self):
        super().__init__()
        self.channels = {"teams": {}}
        self.ids = map(str, itertools.count(1700000000000))

    def private(self, user):
        return f"a:{user}"

    def shared(self, thread):
        return f"19:general@thread.tacv2;messageid={thread}"

    def sender(self, user):
        return f"teams:{TENANT}:{user}"

    def saying(self, user, text, thread=None):
        if thread is None:
            return self.activity(user, self.private(user), text=text)
        mention = {"type": "mention", "mentioned": BOT, "text": "<at>askfew</at>"}
        text = f"<at>askfew</at>&nbsp;{text}\n"
        return self.activity(user, self.shared(thread), text=text, entities=[mention])

    def clicking(self, user, shown, title, **inputs):
        value = shown.buttons[title]["data"] | inputs
        return self.activity(user, shown.place, replyToId=shown.id, value=value)

    def picking(self, user, shown, titles):
        picked = ",".join(shown.options[title]["value"] for title in titles)
        send = "Done" if "Done" in shown.buttons else "Send"
        return self.clicking(user, shown, send, **({"picked": picked} if picked else {}))

    def activity(self, user, place, **fields):
        kind = "personal" if place.startswith("a:") else "channel"
        return {
            "type": "message",
            "id": next(self.ids),
            "channelId": "msteams",
            "serviceUrl": self.service_url,
            "from": {"id": f"29:{user}", "aadObjectId": user},
            "recipient": BOT,
            "conversation": {"id": place, "conversationType": kind, "tenantId": TENANT},
            "channelData": {"tenant": {"id": TENANT}},
            **fields,
        }

    def token(self, key="ours", **changes):
        claims = {"iss": "https://api.botframework.com", "aud": APP_ID, "exp": time.time() + 600}
        claims |= {"serviceurl": self.service_url, **changes}
        return jwt.encode(claims, signing_key(key), "RS256", headers={"kid": "key"})

    async def deliver(self, activity, token=None):
        headers = {"Authorization": f"Bearer {self.token() if token is None else token}"}
        url = f"{self.bot}/api/messages"
        async with self.http.post(url, json=activity, headers=headers) as response:
            return response.status

    async def keys(self, _):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(signing_key("ours").public_key(), as_dict=True)
        return web.json_response({"keys": [key | {"kid": "key", "use": "sig"}]})

    async def discovery(self, _):
        return web.json_response(
            {
                "issuer": f"{ENTRA}/{TENANT}/v2.0",
                "authorization_endpoint": f"{ENTRA}/{TENANT}/oauth2/v2.0/authorize",
                "token_endpoint": f"{ENTRA}/{TENANT}/oauth2/v2.0/token",
            }
        )

    async def grant(self, request):
        form = await request.post()
        self.require(form["scope"] == "https://api.botframework.com/.default", "wrong scope")
        if (form["client_id"], form["client_secret"]) != (APP_ID, APP_SECRET):
            return web.json_response({"error": "invalid_client"}, status=401)
        return web.json_response({"access_token": "bot-token", "expires_in": 3600})

    async def create(self, request):
        body = await self.read(request)
        if not self.private_chats_allowed:
            raise web.HTTPForbidden
        self.require(body["channelData"]["tenant"]["id"] == TENANT, "the tenant is missing")
        self.require(body["bot"]["id"] == BOT["id"], "the bot is missing")
        return web.json_response({"id": self.private(body["members"][0]["id"].removeprefix("29:"))})

    async def post(self, request):
        activity = await self.read(request)
        if request.method == "POST" and self.troubles:
            status, seconds = self.troubles.pop(0)
            return web.Response(status=status, headers={"Retry-After": str(seconds)})
        id = request.match_info.get("id") or next(self.ids)
        self.require(request.method == "POST" or id in self.messages, "no such activity")
        self.messages[id] = self.show(id, request.match_info["place"], activity)
        return web.json_response({"id": id}, status=201)

    async def read(self, request):
        self.require(request.headers["Authorization"] == "Bearer bot-token", "wrong token")
        body = await request.json()
        size = len(json.dumps(body, ensure_ascii=False).encode("utf-16"))
        self.require(size <= MESSAGE_BYTES, f"a message of {size} bytes")
        return body

    def show(self, id, place, activity):
        [attachment] = activity["attachments"]
        card = attachment["content"]
        self.require(attachment["contentType"].endswith("card.adaptive"), "no Adaptive Card")
        self.require(card["body"] and card["version"] <= "1.5", "Teams cannot show this card")
        shown, texts = Shown(id, place, raw=activity), []
        for each in objects_in(activity):
            self.require(len(each.get("actions", ())) <= 6, "more than six primary actions")
            match each.get("type"):
                case "mention":
                    self.faults.append("this pings")
                case "TextBlock" | "TextRun":
                    texts.append(each["text"])
                case "Action.OpenUrl":
                    shown.link = each["url"]
                case "Action.Submit":
                    shown.buttons[each["title"]] = each
                case "Input.ChoiceSet":
                    shown.options = {choice["title"]: choice for choice in each["choices"]}
                    commas = any("," in choice["value"] for choice in each["choices"])
                    self.require(not commas, "a value holds the separator of choices")
        shown.text = "\n".join(texts)
        return shown
