"""Posting to one person in one Slack conversation."""

from dataclasses import dataclass, replace
from typing import Any

from aiohttp import ClientError
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from askfew.assistant.messages import Reply
from askfew.channels.slack.blocks import SlackLayout
from askfew.channels.slack.clicks import SlackClick
from askfew.channels.workplace.responder import Undelivered

# No preview fetches a tracked link, and no @name in a text becomes a mention.
QUIET = {"unfurl_links": False, "unfurl_media": False, "parse": "none", "mrkdwn": False}


@dataclass(frozen=True, slots=True)
class SlackChat:
    client: AsyncWebClient
    layout: SlackLayout
    user: str
    channel: str
    thread_ts: str | None
    direct: bool
    click: SlackClick | None = None

    async def post(self, reply: Reply) -> None:
        for message in self.layout.messages(reply, self.user):
            await self._call("chat.postMessage", **message, **self._where(), **QUIET)

    async def whisper(self, reply: Reply) -> None:
        if self.direct:
            await self.post(reply)
            return
        # A click on such a message does not say which thread it is in, so it gets no buttons.
        for message in self.layout.messages(replace(reply, buttons=()), self.user):
            await self._call("chat.postEphemeral", user=self.user, **message, **self._where())

    async def show_choice(self, label: str | None) -> None:
        if self.click and self.click.owner == self.user:
            ts = self.click.message["ts"]
            message = self.layout.answered(self.click, label)
            await self._call("chat.update", channel=self.channel, ts=ts, parse="none", **message)

    async def private(self) -> "SlackChat":
        opened = await self._call("conversations.open", users=self.user)
        return SlackChat(self.client, self.layout, self.user, opened["channel"]["id"], None, True)

    def _where(self) -> dict[str, str]:
        return {"channel": self.channel} | ({"thread_ts": self.thread_ts} if self.thread_ts else {})

    async def _call(self, method: str, **arguments: Any) -> AsyncSlackResponse:
        try:
            return await self.client.api_call(method, json=arguments)
        except SlackApiError as error:
            cause = error.response.get("error") if hasattr(error.response, "get") else "no JSON"
            raise Undelivered(f"{method}: {cause}") from None
        except (ClientError, TimeoutError) as error:
            raise Undelivered(f"{method}: {type(error).__name__}") from None
