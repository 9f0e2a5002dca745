"""A help page: the passages that are searched, and what is shown for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from askfew.skills.pages.blocks import BLOCK_LENGTH, TextBlock, escaped

SHOWN_LENGTH = 1_200
"""The characters of a section that an answer shows."""


@dataclass(frozen=True, slots=True)
class Passage:
    """Some blocks of one section. A heading with no text of its own is a passage with none."""

    headings: tuple[str, ...]
    """The page's title, and the headings down to that of the section."""
    blocks: range
    section: range


@dataclass(frozen=True, slots=True)
class HelpPage:
    title: str
    link: str | None
    blocks: Sequence[TextBlock]

    def passages(self) -> Iterator[Passage]:
        starts = [at for at, block in enumerate(self.blocks) if block.level]
        above: dict[int, str] = {}
        for start, end in pairwise([-1, *starts, len(self.blocks)]):
            heading = self.blocks[start] if start >= 0 else TextBlock("", "")
            above = {level: text for level, text in above.items() if level < heading.level}
            above[heading.level] = heading.text
            headings = tuple(dict.fromkeys(filter(None, [self.title, *above.values()])))
            section = range(start + 1, end)
            for blocks in self._runs(section):
                yield Passage(headings, blocks, section)
            if heading.text and not section and (below := self._below(start)):
                yield Passage(headings, section, below)

    def text_of(self, passage: Passage) -> str:
        """What is embedded and searched."""
        body = " ".join(self.blocks[at].text for at in passage.blocks)
        return ". ".join([*passage.headings, body]).strip()

    def show(self, passage: Passage) -> str:
        """The passage under its title, with as much of its section around it as fits."""
        start, end, section = passage.blocks.start, passage.blocks.stop, passage.section
        # The section's start, or at least that of the paragraph or list and what leads up to it.
        while start > section.start and self._fits(start - 1, end):
            needed = self.blocks[start].joint != "\n\n" or self.blocks[start - 1].text[-1:] == ":"
            if not (needed or self._fits(section.start, min(end + 1, section.stop))):
                break
            start -= 1
        while end < section.stop and (self._fits(start, end + 1) or not self._has_text(start, end)):
            end += 1
        while self.blocks[end - 1].level:
            end -= 1
        shown = self.blocks[start:end]
        body = "".join(block.joint + block.markdown for block in shown if block.markdown).strip()
        title = ": ".join(dict.fromkeys([passage.headings[0], passage.headings[-1]]))
        before = "… " * (shown[0].joint == " ")
        after = " …" if body[-1] != "`" else "\n…"
        return f"**{escaped(title)}**\n\n{before}{body}{after * (end < section.stop)}"

    def _runs(self, section: range) -> Iterator[range]:
        start, length = section.start, 0
        for at in section:
            if length and length + len(self.blocks[at].text) > BLOCK_LENGTH:
                yield range(start, at)
                start, length = at, 0
            length += len(self.blocks[at].text)
        if length:
            yield range(start, section.stop)

    def _below(self, heading: int) -> range:
        """What follows a heading, up to the first of its level or higher that comes after text."""
        has_text = False
        for at in range(heading + 1, len(self.blocks)):
            block = self.blocks[at]
            if has_text and 0 < block.level <= self.blocks[heading].level:
                return range(heading + 1, at)
            has_text |= bool(block.text and not block.level)
            if has_text and not self._fits(heading + 1, at):
                return range(heading + 1, at + 1)
            if not has_text and at - heading > 6:
                break
        return range(heading + 1, len(self.blocks) if has_text else 0)

    def _fits(self, start: int, end: int) -> bool:
        return sum(len(b.text or b.markdown) for b in self.blocks[start:end]) <= SHOWN_LENGTH

    def _has_text(self, start: int, end: int) -> bool:
        return any(block.text and not block.level for block in self.blocks[start:end])
