"""askfew as a newcomer gets it: installed outside the checkout, with no extras."""

import json
import subprocess
import sys

import pytest

from tests.support.manual import PAGES, ROOT, commands
from tests.support.rasa import free_port, running

pytestmark = pytest.mark.install


def test_the_demo_runs_from_a_wheel_and_from_a_git_url(tmp_path):
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path / "clone"], check=True)
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, tmp_path / "clone"], check=True)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    pip, askfew = (tmp_path / "venv" / "bin" / name for name in ("pip", "askfew"))
    examples = [line for page in PAGES for line in commands(page, "curl")]
    assert len(examples) >= 3

    for number, source in enumerate([*tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"]):
        subprocess.run([pip, "uninstall", "-qy", "askfew"], check=True)
        subprocess.run([pip, "install", "-q", "-c", ROOT / "constraints.txt", source], check=True)
        (folder := tmp_path / f"run-{number}").mkdir()
        port, private_port = free_port(), free_port()
        demo = [askfew, "demo", "--port", port, "--private-port", private_port]
        with running(demo, f"http://127.0.0.1:{port}/health", folder / "log", cwd=folder):
            for page in (f"{port}/", f"{private_port}/console"):
                assert "<title>" in shell(f"curl -fL http://127.0.0.1:{page}")
            for example in examples:
                local = example.replace(":5080", f":{port}").replace(":5055", f":{private_port}")
                body = json.loads(shell(local))
                replies = body if isinstance(body, list) else body["responses"]
                assert "25th" in replies[0]["text"] or replies[0]["buttons"]


def shell(line):
    return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout
