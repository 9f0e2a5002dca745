"""The `channels: widget:` section: who may embed the chat, how it looks, and its own words."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from askfew.inputs.yaml_files import Section


def _origin(text: str) -> str:
    """Return the address as a browser spells it in its Origin header."""
    match = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", text.lower())
    if match is None:
        raise ValueError("write a site's address with no path or wildcard, as https://example.com")
    scheme, host, port = match.groups("")
    return f"{scheme}://{host}{'' if port == {'http': ':80', 'https': ':443'}[scheme] else port}"


def _colour(text: object) -> object:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", str(text)):
        raise ValueError('write a colour in quotes, as "#4f46e5"')
    return text


class WidgetPhrases(Section):
    """What the widget itself shows or reads aloud. Words in braces are filled in."""

    title: str = "Assistant"
    subtitle: str = "Ask a question, or pick a topic"
    open: str = "Open the chat"
    close: str = "Close the chat"
    restart: str = "New conversation"
    restart_question: str = "Start again? This conversation and its answers will be cleared."
    restart_yes: str = "Start again"
    restart_no: str = "Keep it"
    conversation: str = "Conversation"
    you: str = "You"
    message: str = "Type a message"
    answer: str = "Choose or type an answer"
    number: str = "Type a number"
    filter: str = "Type to search the options"
    no_match: str = "No option matches what you typed."
    ticks_kept: str = "Press {done} to send what you ticked. To send text, clear the ticks first."
    send: str = "Send"
    none: str = "None of these"
    progress: str = "Question {step} of at most {steps}"
    stars: str = "{stars} of 5 stars"
    link: str = "Read more"
    new_tab: str = "opens in a new tab"
    typing: str = "The assistant is writing"
    offline: str = "The connection was lost."
    too_fast: str = "That is too many messages at once. Please wait a moment."
    too_long: str = "That message is too long."
    unavailable: str = "The assistant is not available just now."
    """These three stand in when a proxy or a Rasa server refuses and gives no reason."""
    not_shown: str = "The assistant sent something that cannot be shown here."
    retry: str = "Try again"


class WidgetSettings(Section):
    enabled: bool = True
    origins: tuple[Annotated[str, AfterValidator(_origin)], ...] = ()
    """The sites that may embed the widget. Its own page always works."""
    accent: Annotated[str, BeforeValidator(_colour)] = "#4f46e5"
    theme: Literal["auto", "light", "dark"] = "auto"
    language: str = "en"
    """The language tag of the phrases, which tells screen readers how to say them."""
    phrases: WidgetPhrases = WidgetPhrases()
