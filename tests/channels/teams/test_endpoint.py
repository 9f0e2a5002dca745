import json
import struct
from importlib.resources import files

import pytest

from askfew.inputs.errors import UserError
from tests.support.bots import Bot
from tests.support.forms import START
from tests.support.teams import teams_service

OTHER = "33333333-3333-3333-3333-333333333333"


@pytest.fixture
async def service(stack, monkeypatch):
    return await stack.enter_async_context(teams_service(monkeypatch))


@pytest.fixture
async def teams(service, open_server):
    service.bot = (await open_server(channels=service.channels)).public
    return service


@pytest.mark.parametrize(
    "flaw",
    [
        {"key": "another"},
        {"exp": 1},
        {"aud": OTHER},
        {"iss": f"https://sts.windows.net/{OTHER}/"},
        {"serviceurl": None},
    ],
    ids=["signature", "expiry", "audience", "issuer", "service"],
)
async def test_a_flawed_token_is_refused(teams, flaw):
    assert await teams.deliver(teams.saying("U1", "payday"), teams.token(**flaw)) == 401
    assert await teams.deliver(teams.saying("U1", "payday"), teams.token()) == 202


@pytest.mark.parametrize("token", ["", "nonsense", "e30.e30.e30"])
async def test_what_is_no_token_is_refused(teams, token):
    assert await teams.deliver(teams.saying("U1", "payday"), token) == 401


async def test_only_our_tenant_in_teams_at_the_vouched_address_is_served(teams):
    activity = teams.saying("U1", "payday")
    for change in (
        {"channelId": "webchat"},
        {"serviceUrl": teams.service_url.replace("emea", "elsewhere")},
        {"conversation": activity["conversation"] | {"tenantId": OTHER}},
    ):
        assert await teams.deliver(activity | change) == 403


async def test_a_malformed_activity_gets_400(teams):
    activity = teams.saying("U1", "payday")
    for body in ([], {}, {"type": "message"}, activity | {"text": 5}, activity | {"value": [1]}):
        assert await teams.deliver(body) == 400


async def test_installing_the_app_brings_a_greeting(teams):
    added = {"type": "installationUpdate", "action": "add"}
    [greeting] = await teams.play(teams.activity("U1", teams.private("U1"), **added))
    assert "Laptop check" in greeting.buttons
    assert await teams.play(teams.activity("U1", teams.shared("1"), **added)) == []
    assert await teams.play(teams.activity("U1", teams.private("U1"), type="typing")) == []


async def test_a_client_cannot_choose_the_text_of_the_replaced_card(teams):
    [question] = await teams.say("U1", START % "triage")
    await teams.play(teams.clicking("U1", question, "No", card="Zm9yZ2Vk.00"))
    assert teams.messages[question.id] == question


async def test_a_wrong_client_secret_is_explained(service, open_server, monkeypatch, caplog):
    monkeypatch.setenv("TEAMS_APP_SECRET", "expired")
    service.bot = (await open_server(channels=service.channels)).public
    assert await service.say("U1", "payday") == []
    assert "Check TEAMS_APP_SECRET" in caplog.text


async def test_a_registration_for_every_tenant_is_refused(service, open_server, monkeypatch):
    monkeypatch.setenv("TEAMS_TENANT_ID", "common")
    with pytest.raises(UserError, match="TEAMS_TENANT_ID is not a GUID"):
        await open_server(channels=service.channels)


def test_the_manifests_icons_have_the_sizes_that_teams_wants():
    package = files("askfew.channels.teams")
    icons = json.loads(package.joinpath("manifest.json").read_text())["icons"]
    headers = {kind: package.joinpath(name).read_bytes()[16:24] for kind, name in icons.items()}
    sizes = {kind: struct.unpack(">II", header) for kind, header in headers.items()}
    assert sizes == {"color": (192, 192), "outline": (32, 32)}


THUMB = '<span><img itemtype="http://schema.skype.com/Emoji" alt="👍" src="yes.png"></span>'


def with_copy(activity, markup):
    return activity | {"attachments": [{"contentType": "text/html", "content": markup}]}


@pytest.mark.parametrize("markup", [THUMB, '<p><emoji id="yes" alt="👍"></emoji></p>'])
async def test_a_thumbs_up_with_no_text_is_a_yes(teams, markup):
    await teams.say("U1", START % "triage")
    [following] = await teams.play(with_copy(teams.activity("U1", "a:U1"), markup))
    assert "How old" in following.text


async def test_emoji_reach_a_skill_and_its_headings_are_bold(service, open_server, stack):
    bot = Bot(("card",), [{"text": "### **Step 1**: wash\nWell.\n```\n# code\n```"}])
    server = await open_server(channels=service.channels, skills={"bank": await bot.start(stack)})
    service.bot = server.public
    markup = (
        '<blockquote itemtype="http://schema.skype.com/Reply"><p>earlier</p></blockquote>'
        '<p><span itemtype="http://schema.skype.com/Mention">askfew</span>&nbsp;'
        f"card &amp; {THUMB} PIN</p>"
    )
    answer, _ = await service.play(with_copy(service.saying("U1", "card &  PIN", "17.1"), markup))
    assert bot.asked == ["card & 👍 PIN"]
    assert answer.text.endswith("\n**Step 1: wash**\n\nWell.\n```\n# code\n```")
