"""Slack, on slack-bolt: signed events or Socket Mode."""

from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.channels.workplace.setup import extra


def mount(app: web.Application, assistant: Assistant) -> None:
    if settings := assistant.settings.channels.slack:
        with extra("slack"):
            from askfew.channels.slack.connection import connect
        connect(app, assistant, settings)


def check() -> None:
    """Raise UserError if the SDK or a secret is missing."""
    with extra("slack"):
        from askfew.channels.slack.connection import credentials
    credentials()
