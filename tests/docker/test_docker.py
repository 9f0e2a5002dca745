"""The image and the compose file, as far as they can be checked without a container engine."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.rasa import ROOT, fetch, free_port, running

pytestmark = pytest.mark.install

DOCKER = ROOT / "docker"


def instruction(name):
    """The arguments of the Dockerfile's last line that starts with `name`."""
    lines = (DOCKER / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [line.removeprefix(f"{name} ") for line in lines if line.startswith(f"{name} ")][-1]


def compose_config(**variables):
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    command = [*program, "-f", DOCKER / "compose.yml", "config", "--format", "json"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def copy_build_context(folder):
    """.dockerignore excludes everything, and then lists what a build may see."""
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            source, target = ROOT / line[1:], folder / line[1:]
            target.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, target)


def test_the_dockerfile_passes_hadolint():
    hadolint = Path(sys.executable).with_name("hadolint")
    subprocess.run([hadolint, DOCKER / "Dockerfile"], check=True)


def test_the_compose_file_is_valid_and_publishes_only_to_loopback():
    result = compose_config(ASKFEW_TOKEN="token")
    assert result.returncode == 0, result.stderr
    services = json.loads(result.stdout)["services"].values()
    ports = [port for service in services for port in service.get("ports", ())]
    assert {(p["host_ip"], p["target"]) for p in ports} == {
        ("127.0.0.1", 5080),
        ("127.0.0.1", 5005),
    }
    mounts = [v["source"] for s in services for v in s["volumes"] if v["type"] == "bind"]
    assert all(Path(source).exists() for source in mounts)


def test_compose_refuses_to_start_without_a_token():
    assert "openssl rand" in compose_config(ASKFEW_TOKEN="").stderr


def test_the_images_install_steps_give_a_server_that_needs_no_download(tmp_path, redis_url):
    source, prefix = tmp_path / "source", tmp_path / "opt"
    copy_build_context(source)
    python_first = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    install = ["sh", "docker/install.sh", prefix]
    subprocess.run(install, cwd=source, env=os.environ | python_first, check=True)
    shutil.rmtree(source)
    assert not list(prefix.glob("venv/lib/*/site-packages/nvidia*"))

    askfew, assistant = prefix / "venv" / "bin" / "askfew", tmp_path / "assistant"
    subprocess.run([askfew, "init", assistant], check=True)
    rows = "".join(f"{n % 2},{n % 3},{'ab'[n % 2]}\n" for n in range(60))
    (tmp_path / "rows.csv").write_text("x,y,label\n" + rows)
    training = ["train", "rows.csv", "--target", "label", "--budget", "1", "--out", "trained"]
    subprocess.run([askfew, *training], cwd=tmp_path, check=True)

    port = free_port()
    # The image's own command, except that a test listens on loopback.
    arguments = [word.replace("0.0.0.0", "127.0.0.1") for word in json.loads(instruction("CMD"))]
    command = [askfew, *arguments, "--port", port, "--private-port", 0]
    environment = {"HF_HOME": str(prefix / "models"), "HF_HUB_OFFLINE": "1"}
    environment |= {"ASKFEW_TOKEN": "token", "ASKFEW_REDIS_URL": redis_url}
    url = f"http://127.0.0.1:{port}"
    with running(command, f"{url}/health", tmp_path / "log", cwd=assistant, env=environment):
        message = {"sender": "ada", "message": "when do I get paid"}
        replies = fetch(f"{url}/webhooks/rest/webhook?token=token", message)
        assert "last working day" in replies[0]["text"]
        script = json.loads(instruction("HEALTHCHECK").partition(" CMD ")[2])[-1]
        health_check = [askfew.with_name("python"), "-c", script.replace("5080", str(port))]
        assert subprocess.run(health_check).returncode == 0
    assert subprocess.run(health_check, capture_output=True).returncode == 1
