"""Taking a model's reasoning out of its reply."""

import re

_NAME = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
_OPENING = rf"<{_NAME}>|\[THINK\]|◁think▷|<\|channel\|>analysis"
_CLOSING = rf"</{_NAME}>|\[/THINK\]|◁/think▷|<\|channel\|>final<\|message\|>"
_CODE = r"^```(?:(?!```).)*^```$|(?<!`)`[^`\n]+`(?!`)"
_MARKUP = re.compile(
    rf"(?P<code>{_CODE})|(?:{_OPENING}).*?(?:{_CLOSING}|\Z)|(?P<closing>{_CLOSING})",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)


def without_reasoning(reply: str) -> str:
    """The answer alone. Tags that are quoted as Markdown code are part of it.

    The opening tag is missing where the server's template put it in the prompt, and the closing
    tag where the reply was cut off.
    """
    kept: list[str] = []
    position = 0
    for match in _MARKUP.finditer(reply):
        if match["closing"]:
            kept.clear()
        else:
            kept += reply[position : match.start()], match["code"] or ""
        position = match.end()
    return "".join([*kept, reply[position:]]).strip()
