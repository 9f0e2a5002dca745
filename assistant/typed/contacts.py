"""Email addresses and phone numbers within a sentence."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from askfew.surveys.spelling import plain_forms, tidy

ContactKind = Literal["email", "phone"]
LONGEST_ADDRESS = 254
DIGITS = range(7, 16)
"""Of a phone number: from a local one to the most that E.164 allows."""

_LINK = re.compile(
    r"<(?:mailto|tel):([^|<>?\s]{1,300})[^<>]{0,300}>"  # Slack's
    r"|\[[^\[\]]{0,300}\]\((?:mailto|tel):([^()?\s]{1,300})[^()]{0,300}\)"  # Markdown's
    r"|\b(?:mailto|tel):(?=\S)",
    re.IGNORECASE,
)
_EMAIL = re.compile(
    r"(?<![\w.+%@/&=#$^{|}~!?-])(?<![^\s(:\"]['*`])"
    r"\w[\w+%'&=#-]{0,63}(?:\.[\w+%'&=#-]{1,63}){0,8}"
    r"@(?:[^\W_](?:[\w-]{0,61}[^\W_])?\.){1,126}(?:[xX][nN]--[\w-]{1,59}|[^\W\d_]{2,63})(?![\w@]|[.-]\w)"
)
_PHONE = re.compile(
    r"(?<![\w+@#$€£/])(?<!\w[.-])(?P<number>\(?(?:\+ ?)?\(?\d(?:[ ()./-]{0,3}\d){5,40})"
    r"(?:,? ?(?:x|ext\.?|extension) ?\d{1,6})?(?![\w@]|[:,./-]\d)",
    re.IGNORECASE,
)
_NO_PHONE = re.compile(
    r"(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d"  # a date
    r"|\d{1,3}(?:\.\d{1,3}){3}"  # a network address
)
_DENIED = re.compile(r"(?i)(?:\bnot|n't|\binstead of|\brather than)(?: use| at| on| to)? \W?$")
_OWN = re.compile(
    r"(?i)\b(?:(?:reach|contact|call|ring|phone|text|e-?mail|mail|write to|reply to) (?:me|us)"
    r"(?: back)?|reach(?:ed|able)|(?:reply|write|call)(?: back)?(?: to)?|i'm|i am|this is"
    r"|my(?: \w+)? (?:e-?mail|mail|address|phone|mobile|cell|contact)(?: address| number)?"
    r"|my(?: work| home| direct)? number"
    r"|(?:^|(?<=[.,;!] ))(?:e-?mail|contact|phone|mobile|cell|tel))"
    r"(?: is| at| on| via| under|'s|\.)*:? \W?$"
)
_CLAUSE_START, _CLAUSE_END = re.compile(r"(?:^|[.,;!?(-] ?)$"), re.compile(r" ?(?:$|[.,;!)])")


@dataclass(frozen=True, slots=True)
class Contact:
    value: str
    before: str
    after: str

    @property
    def is_own(self) -> bool:
        """Whether a message gives it as its sender's, unlike an order number or a spammer's."""
        if _OWN.search(self.before[-60:]):
            return True
        stands_alone = _CLAUSE_START.search(self.before) and _CLAUSE_END.match(self.after)
        return bool(stands_alone) and ("@" in self.value or "+" in self.value)


def contacts_in(text: str, kind: ContactKind) -> list[Contact]:
    """Each one once, without those that the text denies."""
    text = _LINK.sub(lambda link: link[1] or link[2] or "", plain_forms(tidy(text)))
    found = {
        value.casefold(): Contact(value, text[: match.start()], text[match.end() :])
        for match, value in (_emails(text) if kind == "email" else _phones(text))
        if not _DENIED.search(text[: match.start()][-30:])
    }
    return list(found.values())


def _emails(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for match in _EMAIL.finditer(text):
        mailbox, domain = match[0].split("@")
        if len(match[0]) <= LONGEST_ADDRESS:
            yield match, f"{mailbox}@{domain.lower()}"


def _phones(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for match in _PHONE.finditer(text):
        digits = sum(map(str.isdecimal, match["number"]))
        value = match[0] if ")" in match[0] else match[0].lstrip("(")
        if digits in DIGITS and not _NO_PHONE.fullmatch(value):
            yield match, "".join(str(unicodedata.decimal(char, char)) for char in value)
