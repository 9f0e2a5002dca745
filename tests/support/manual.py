"""The pages of the manual, and the examples on them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    """The fenced examples of a page, which is a path or a name under docs/."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(page, program):
    """The lines of a page's shell examples that run `program`."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [
        line
        for line in re.sub(r"\n +", " ", "\n".join(lines)).splitlines()
        if line.startswith(f"{program} ")
    ]
