import subprocess
import sys

import pytest

from tests.support.rasa import free_port


def askfew(*arguments, typed=""):
    command = [
        sys.executable,
        "-c",
        "from askfew.app.cli import main; main()",
        *map(str, arguments),
    ]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


def test_help_loads_nothing_heavy():
    script = "import sys, askfew.app.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "aiohttp", "pydantic", "redis"} & set(loaded)


def test_serving_loads_no_training_library():
    script = "import sys, askfew.app.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "sklearn", "pandas", "pyarrow", "rasa_sdk"} & set(loaded)


def test_a_terminal_chat_resumes_after_a_restart_of_the_private_redis(write_config, monkeypatch):
    monkeypatch.delenv("ASKFEW_REDIS_URL")
    config = write_config()
    first = askfew("chat", "--config", config, typed="1\nno\n")
    assert "Does it turn on?\n  1. Yes\n  2. No\n  (skip, stop)" in first.stdout
    second = askfew("chat", "--config", config, typed="amber\n")
    assert second.stdout.startswith("Which light shows?")
    assert "display (" in second.stdout
    assert (second.returncode, second.stderr) == (0, "")


def test_check_passes_a_sound_config(write_config):
    result = askfew("check", "--config", write_config())
    assert result.returncode == 0
    assert "FAILED" not in result.stdout and "skills.payroll" in result.stdout


def test_check_names_every_problem_with_its_line(write_config, monkeypatch):
    monkeypatch.setenv("ASKFEW_REDIS_URL", f"redis://:sesame@127.0.0.1:{free_port()}")
    skills = {"down": {"kind": "http", "url": f"http://127.0.0.1:{free_port()}"}}
    monkeypatch.delenv("SLACK_BOT_TOKEN", raising=False)
    lost = {"lost": {"path": "nowhere"}}
    config = write_config(skills=skills, questionnaires=lost, channels={"slack": None})
    result = askfew("check", "--config", config)
    assert result.returncode == 2
    assert result.stdout.count("FAILED") == 4 and "SLACK_BOT_TOKEN" in result.stderr
    assert "line 3: " in result.stderr and "line 8: " in result.stderr
    assert "ASKFEW_REDIS_URL" in result.stderr and "sesame" not in result.stderr


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ({"skils": {}}, "skills"),
        ({"phrases": {"offer": "Start {name}?"}}, "{title}"),
        ({"skills": {}, "questionnaires": {}}, "askfew init"),
    ],
)
def test_a_mistake_in_the_config_gets_one_message(write_config, sections, cause):
    result = askfew("serve", "--config", write_config(**sections))
    assert result.returncode == 2
    assert cause in result.stderr and result.stderr.count("\n") == 1
