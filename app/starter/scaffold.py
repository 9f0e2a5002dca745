"""Writing the starter files, and saying what is left to do."""

import shlex
from pathlib import Path

from askfew.app.starter.additions import TEMPLATES, additions_to
from askfew.app.starter.rasa_project import RasaProject
from askfew.inputs.errors import UserError

CONFIG = Path("askfew.yml")


def scaffold(folder: Path) -> str:
    """Add whichever of our files `folder` lacks, and return the report for the user."""
    files = {} if (folder / CONFIG).exists() else _templates("assistant")
    bot = _templates("bot")
    steps: list[str] = []
    serve, train = "askfew serve", "rasa train"
    if project := RasaProject.find(folder):
        added = additions_to(project)
        bot, steps = added.files, added.steps
        if files:
            files[CONFIG] += added.settings
        serve += f" --actions {package}" if (package := project.actions_package) else ""
        train += f" --domain {project.domain}" if project.domain != Path("domain.yml") else ""

    lines = [_write(folder, name, text) for name, text in (files | bot).items()]
    paragraphs = ["\n".join(lines) or "All of askfew's files are there already."]
    if steps:
        paragraphs.append("Left for you to do:")
        paragraphs += [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    paragraphs.append(
        f"Then, in {shlex.quote(str(folder.resolve()))}:\n\n"
        f"    {serve}\n\n"
        "and beside it, in Rasa's own environment:\n\n"
        f"    {train} && rasa shell"
    )
    return "\n\n".join(paragraphs)


def _templates(name: str) -> dict[Path, str]:
    root = TEMPLATES / name
    return {path.relative_to(root): path.read_text("utf-8") for path in sorted(root.rglob("*.yml"))}


def _write(folder: Path, name: Path, text: str) -> str:
    path = folder / name
    if path.exists() or path.is_symlink():
        return f"Kept your {name}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Name a folder that you may write to."
        ) from None
    return f"Wrote {name}"
