"""Posting to one person in one Teams conversation."""

from dataclasses import dataclass, replace
from functools import partial

from microsoft_agents.activity import Activity, Attachment, ConversationParameters
from microsoft_agents.hosting.core.connector.conversations_base import ConversationsBase

from askfew.assistant.messages import Reply
from askfew.channels.teams.cards import Json, TeamsClick, TeamsLayout
from askfew.channels.teams.connector import Connector

ADAPTIVE_CARD = "application/vnd.microsoft.card.adaptive"


@dataclass(frozen=True, slots=True)
class TeamsChat:
    connector: Connector
    layout: TeamsLayout
    sender: str
    cause: Activity
    conversation: str
    """In a channel, this names the thread as well."""
    click: TeamsClick | None = None

    async def post(self, reply: Reply) -> None:
        for card in self.layout.cards(reply, self.sender):
            await self.connector.call(self.cause.service_url, partial(self._send, card, reply.text))

    async def whisper(self, reply: Reply) -> None:
        await self.post(reply)

    async def show_choice(self, label: str | None) -> None:
        card = self.click and self.layout.answered(self.click, self.sender, label)
        if card and (clicked := self.cause.reply_to_id):
            activity = self._activity(card)
            activity.id = clicked
            await self.connector.call(
                self.cause.service_url,
                lambda service: service.update_activity(self.conversation, clicked, activity),
            )

    async def private(self) -> "TeamsChat":
        tenant = self.cause.conversation.tenant_id
        parameters = ConversationParameters.model_validate(
            {
                "isGroup": False,
                "bot": self.cause.recipient,
                "members": [{"id": self.cause.from_property.id}],
                "tenantId": tenant,
                "channelData": {"tenant": {"id": tenant}},
            }
        )
        created = await self.connector.call(
            self.cause.service_url, lambda service: service.create_conversation(parameters)
        )
        return replace(self, conversation=created.id, click=None)

    async def _send(self, card: Json, text: str, service: ConversationsBase) -> None:
        activity = self._activity(card)
        if summary := text.strip()[:100]:
            activity.summary = summary  # A notification shows this in place of "Sent a card".
        await service.send_to_conversation(self.conversation, activity)

    def _activity(self, card: Json) -> Activity:
        attachment = Attachment(content_type=ADAPTIVE_CARD, content=card)
        return Activity(type="message", attachments=[attachment])
