"""Microsoft Teams, on the Microsoft 365 Agents SDK."""

from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.channels.workplace.setup import extra


def mount(app: web.Application, assistant: Assistant) -> None:
    if settings := assistant.settings.channels.teams:
        with extra("teams"):
            from askfew.channels.teams.endpoint import TeamsEndpoint
        TeamsEndpoint(assistant, settings).mount(app)


def check() -> None:
    """Raise UserError if the SDK or a secret is missing."""
    with extra("teams"):
        from askfew.channels.teams.endpoint import credentials
    credentials()
