"""What the channels that draw a reply themselves need to know about it."""

from dataclasses import replace

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.words import Words
from askfew.assistant.messages import Reply
from askfew.assistant.typed.choices import stands_alone
from askfew.assistant.typed.options import option_set
from askfew.assistant.typed.sentence import Reader
from askfew.skills.sanitising import web_address
from askfew.surveys.question import Option


def without_extras(reply: Reply, phrases: Phrases) -> Reply:
    """An attachment at a web address becomes a link. Other extras are for a client that knows
    them: sent on as Slack blocks or a Teams card, they could ping people or pose as our buttons."""
    if not reply.extras:
        return reply
    text, link = reply.text, reply.link
    address = _address_in(reply.extras.get("attachment"))
    if address and link:
        text = f"{text}\n\n{address}".strip()
    elif address:
        link = address
    elif not text.strip():
        text = phrases.not_shown.format(skill=reply.skill)
    return replace(reply, text=text, link=link, extras={})


def exclusive_options(reply: Reply, words: Words) -> list[int]:
    """The numbers, from 1, of the options such as "None" that cannot be ticked with others."""
    if not reply.prompt or reply.prompt.kind != "multi":
        return []
    titles = [button.title for button in reply.buttons if button.role == "option"]
    options = tuple(Option(str(number), title) for number, title in enumerate(titles, 1))
    return [
        int(number) for number in stands_alone(option_set(options, words.language), Reader(words))
    ]


def _address_in(attachment: object) -> str | None:
    """Rasa leaves the shape open. Bots send an address, or the form that web chats read."""
    match attachment:
        case {"payload": {"url": str(address)} | {"src": str(address)}}:
            return web_address(address)
    return web_address(attachment)
