"""Text between Teams and us: what a person typed, and the Markdown that a card can show."""

import html
import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from microsoft_agents.activity import Activity

_PARSER = MarkdownIt("js-default", {"maxNesting": 20})
_BOLD_MARK = re.compile(r"\*\*|(?<!\w)__|__(?!\w)")


def typed(activity: Activity) -> str:
    """The text without the mention that called us. Other people's names stay, as plain text.

    Teams leaves emoji out of the text. They are pictures in an attached HTML copy of the message.
    """
    copy = _HtmlCopy((activity.recipient and activity.recipient.name) or "")
    for attachment in activity.attachments or ():
        if attachment.content_type == "text/html" and isinstance(attachment.content, str):
            copy.feed(attachment.content)
    copy.close()
    if copy.has_emoji:
        text = copy.text
    else:
        marked = activity.remove_recipient_mention() if activity.text else ""
        text = html.unescape(re.sub(r"</?at\b[^<>]*>", "", marked))
    return text.replace("\xa0", " ").strip()


def with_bold_headings(markdown: str) -> str:
    """A card knows no headings, and would show their # signs."""
    lines = re.split(r"\r\n?|\n", markdown)
    tokens = _PARSER.parse(markdown)
    for index, token in reversed(list(enumerate(tokens))):
        if token.type == "heading_open" and token.level == 0 and token.map:
            title = " ".join(_BOLD_MARK.sub("", tokens[index + 1].content).split())
            lines[slice(*token.map)] = ["", title and f"**{title}**", ""]
    return "\n".join(lines).strip("\n")


class _HtmlCopy(HTMLParser):
    """Gathers the words and emoji, without our own name and a message that is quoted."""

    def __init__(self, bot_name: str) -> None:
        super().__init__()
        self.text, self.has_emoji = "", False
        self._bot_name, self._in_mention, self._in_quote = bot_name, False, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        kind = (attributes.get("itemtype") or "").removeprefix("http://schema.skype.com/")
        self._in_mention = tag == "at" or kind == "Mention"
        self._in_quote |= tag == "blockquote" and kind == "Reply"
        if tag == "emoji" or kind == "Emoji":
            self.has_emoji = True
            self.handle_data(attributes.get("alt") or "")
        elif tag in ("p", "div", "br", "li"):
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        self._in_mention = False
        self._in_quote &= tag != "blockquote"

    def handle_data(self, data: str) -> None:
        # A name of several words can come as one mention for each word.
        calls_us = self._in_mention and data in (self._bot_name, *self._bot_name.split())
        if not (calls_us or self._in_quote):
            self.text += data
