"""Slack's events and clicks, read as messages."""

import re
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext

from askfew.assistant.messages import Message
from askfew.channels.slack import mrkdwn
from askfew.channels.slack.blocks import SlackLayout
from askfew.channels.slack.chat import SlackChat
from askfew.channels.slack.clicks import read_click
from askfew.channels.slack.emoji import with_emoji
from askfew.channels.workplace.responder import Responder

# Other subtypes are edits, deletions, joins and the like.
SAID_BY_A_PERSON = (None, "file_share", "thread_broadcast", "me_message")


def listen(bolt: AsyncApp, responder: Responder, layout: SlackLayout) -> None:
    @bolt.event("app_mention")
    @bolt.event("message")
    async def on_message(event: dict[str, Any], context: AsyncBoltContext) -> None:
        direct = event.get("channel_type") == "im"
        addressed = direct or (event["type"] == "app_mention" and "edited" not in event)
        if not addressed or event.get("bot_id") or event.get("subtype") not in SAID_BY_A_PERSON:
            return
        thread_ts = event.get("thread_ts", None if direct else event["ts"])
        chat = SlackChat(bolt.client, layout, event["user"], event["channel"], thread_ts, direct)
        text = mrkdwn.typed(event.get("text", ""), context.bot_user_id)
        text = with_emoji(text, event.get("blocks") or [])
        responder.accept(_message(context, chat, text, event["ts"]), chat)

    @bolt.action(re.compile(".*"))
    async def on_click(ack: AsyncAck, body: dict[str, Any], context: AsyncBoltContext) -> None:
        await ack()
        click = read_click(body)
        if click is None:
            return
        channel = body["channel"]["id"]
        thread_ts = click.message.get("thread_ts")
        direct = channel.startswith("D")
        chat = SlackChat(bolt.client, layout, body["user"]["id"], channel, thread_ts, direct, click)
        responder.accept(_message(context, chat, click.payload, click.at), chat)


def _message(context: AsyncBoltContext, chat: SlackChat, text: str, at: str) -> Message:
    # Our own workspace: in a channel shared between two, events and clicks name different ones.
    team = context.authorize_result.team_id if context.authorize_result else context.team_id
    return Message(
        sender=f"slack:{team}:{chat.user}",
        text=text,
        thread="" if chat.direct else f"{chat.channel}:{chat.thread_ts}",
        id=f"{chat.channel}:{at}",
        ticked=chat.click.ticked if chat.click else None,
    )
