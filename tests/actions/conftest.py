import json
import shutil
from pathlib import Path

import pytest

from tests.support.assistants import FAQS


@pytest.fixture(scope="module")
def project(tmp_path_factory, glove, triage_folder):
    """A folder with askfew.yml and a team's own actions, for servers that run as processes."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(Path(__file__).with_name("project") / "own_actions.py", folder)
    for name, intents in FAQS.items():
        (folder / f"{name}.yml").write_text(json.dumps({"intents": intents}))
    triage = {"path": str(triage_folder), "examples": ["my laptop is broken"]}
    ticket = {"path": str(triage_folder), "on_finish": {"action": "action_ticket"}}
    config = {
        "questionnaires": {"triage": triage, "ticket": ticket},
        "skills": {name: {"kind": "faq", "path": f"{name}.yml"} for name in FAQS},
        "router": {"encoder": str(glove), "ask_share": 1, "seed": 0},
    }
    (folder / "askfew.yml").write_text(json.dumps(config))
    return folder
