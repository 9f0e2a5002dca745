"""Real Rasa, run from its own environment on free loopback ports."""

import hashlib
import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
RASA = ROOT / ".venv-rasa" / "bin" / "rasa"
MODELS = ROOT / ".rasa" / "test-models"
ENVIRONMENT = {
    "RASA_TELEMETRY_ENABLED": "false",
    "SANIC_HOST": "127.0.0.1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def fetch(url, body=None):
    """GET the JSON at `url`, or POST `body` to it."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=120) as response:
        return json.load(response)


@contextmanager
def running(command, health_url, log, *, cwd=None, env=None):
    """Start a server, yield its process once `health_url` answers, and stop it afterwards."""
    with log.open("w") as output:
        process = subprocess.Popen(
            [str(part) for part in command],
            cwd=cwd,
            env=os.environ | ENVIRONMENT | (env or {}),
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + 600
        while not _answers(health_url):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


def _answers(url):
    try:
        fetch(url)
    except OSError:
        return False
    return True


def rasa(*arguments, cwd):
    """Run a Rasa command to its end."""
    command = [RASA, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | ENVIRONMENT, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"rasa {arguments[0]} failed:\n{done.stdout}\n{done.stderr}")


def train(project):
    """The model of the bot in `project`. One trained earlier from the same files is reused."""
    files = [project / "config.yml", project / "domain.yml", *sorted(project.glob("data/**/*.yml"))]
    name = hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:16]
    model = MODELS / f"{name}.tar.gz"
    if not model.exists():
        rasa("train", "--out", MODELS, "--fixed-model-name", name, cwd=project)
    return model


@dataclass(frozen=True)
class RasaBot:
    url: str
    pid: int

    def say(self, sender, message, **metadata):
        """The messages with which the REST channel answers."""
        body = {"sender": sender, "message": message, "metadata": metadata}
        return fetch(f"{self.url}/webhooks/rest/webhook", body)

    def tracker(self, sender):
        return fetch(f"{self.url}/conversations/{sender}/tracker")


@dataclass
class Chat:
    """One conversation with a bot, which remembers the latest messages."""

    bot: RasaBot
    sender: str
    messages: tuple = ()

    def say(self, message, **metadata):
        self.messages = self.bot.say(self.sender, message, **metadata)
        return self.text

    def click(self, title):
        return self.say(self.buttons[title])

    def start(self, name="triage", **metadata):
        return self.say(f'/start_questionnaire{{"name": "{name}"}}', **metadata)

    @property
    def text(self):
        return "\n".join(message.get("text", "") for message in self.messages)

    @property
    def buttons(self):
        return {b["title"]: b["payload"] for m in self.messages for b in m.get("buttons", ())}

    @property
    def slots(self):
        return self.bot.tracker(self.sender)["slots"]


@contextmanager
def run(model, folder, *, actions_url=None, token=None, api=True, selective_domain=False):
    """Serve `model` and yield a RasaBot. Its log and its endpoints go into `folder`."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    endpoint = {"url": actions_url, "token": token, "enable_selective_domain": selective_domain}
    endpoints = folder / f"endpoints-{port}.yml"
    endpoints.write_text(json.dumps({"action_endpoint": endpoint} if actions_url else {}))
    command = [RASA, "run", "-m", model, "-i", "127.0.0.1", "-p", port, "--endpoints", endpoints]
    command += ["--credentials", ROOT / "credentials.yml", "--cors", "*"]
    command += ["--enable-api"] if api else []
    health = f"{url}/webhooks/rest/"
    with running(command, health, folder / f"rasa-{port}.log", cwd=folder) as process:
        yield RasaBot(url, process.pid)
