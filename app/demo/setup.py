"""The demo's folder: its files copied in, and its triage trained once."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import Section, load_yaml
from askfew.surveys.questionnaire import MODEL_FILE, WORDING_FILE

FILES = Path(__file__).with_name("files")
_SCRATCH = ".preparing-"


class _Queries(Section):
    queries: dict[str, list[str]]


def prepare(folder: Path) -> Path:
    """Add whatever the demo lacks in `folder`, and return its config's path.

    Files that are there are kept, edits included. Each new one appears whole or not at all, so an
    interrupted start is completed by the next.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".demo.lock"):
            for abandoned in folder.glob(f"{_SCRATCH}*"):
                shutil.rmtree(abandoned)
            with TemporaryDirectory(prefix=_SCRATCH, dir=folder) as scratch:
                _copy_missing(folder, Path(scratch))
                if not (folder / "triage" / MODEL_FILE).exists():
                    _train(folder / "triage", Path(scratch))
    except OSError as error:
        message = f"Cannot set up the demo in {folder}: {error.strerror}. Choose another folder."
        raise UserError(message) from None
    return folder / "askfew.yml"


def sample_queries() -> dict[str, list[str]]:
    """Queries that are not among the examples, by the skill or questionnaire that they are for."""
    return load_yaml(FILES.with_name("queries.yml"), _Queries).queries


def _copy_missing(folder: Path, scratch: Path) -> None:
    for source in FILES.rglob("*.yml"):
        target = folder / source.relative_to(FILES)
        if not target.exists():
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(source, scratch / source.name).replace(target)


def _train(triage: Path, scratch: Path) -> None:
    shutil.copyfile(triage / WORDING_FILE, scratch / WORDING_FILE)
    # In a process of its own, so that the server does not carry torch afterwards.
    if subprocess.run([sys.executable, "-Pm", "askfew.app.demo.training", scratch]).returncode:
        raise UserError("The demo's triage was not trained. Start the demo again to retry.")
    made = (file for file in scratch.iterdir() if file.name != WORDING_FILE)
    for file in sorted(made, key=lambda file: file.name == MODEL_FILE):  # The model marks the end.
        file.replace(triage / file.name)
