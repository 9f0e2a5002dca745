"""Slack sends an emoji as its name between colons. This puts the character back."""

import re
from collections.abc import Iterator

from emoji import emojize

from askfew.channels.slack.clicks import Json

_SHORTCODE = re.compile(r":([\w+'-]+):(?::skin-tone-([2-6]):)?")
_SKIN_TONES = dict(zip("23456", "🏻🏼🏽🏾🏿", strict=True))


def with_emoji(text: str, blocks: list[Json]) -> str:
    """The message's blocks spell out its emoji. Without them, the common names are looked up."""
    given = dict(_emoji_in(blocks))

    def character(match: re.Match[str]) -> str:
        name, tone = match.groups("")
        if (name, tone) in given:
            return given[name, tone]
        before, after = text[: match.start()][-1:], text[match.end() :][:1]
        found = emojize(f":{name}:", language="alias")
        if found.startswith(":") or (before.isalnum() and after.isalnum()):  # As in 1:100:5.
            return match[0]
        return found.removesuffix("\ufe0f") + _SKIN_TONES[tone] if tone else found

    return _SHORTCODE.sub(character, text)


def _emoji_in(elements: list[Json]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each name and skin tone, with its characters. A workspace's own emoji have none."""
    for each in elements:
        if each.get("type") == "emoji" and each.get("unicode"):
            characters = "".join(chr(int(code, 16)) for code in each["unicode"].split("-"))
            yield (each["name"], str(each.get("skin_tone", ""))), characters
        yield from _emoji_in(each.get("elements", []))
