"""What an existing Rasa project holds, as Rasa would find it."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from askfew.inputs.errors import UserError

Document = dict[str, Any]

_TRAINING_DATA = re.compile(rb"\b(nlu|rules|stories|flows)[\"']?\s*:")
_ACTION_CLASS = re.compile(rb"^class \w+\([^)]*Action", re.MULTILINE)
_IMPORTS_RASA = re.compile(rb"^[ \t]*(from|import) rasa\b", re.MULTILINE)
_DOMAINS = ("domain.yml", "domain.yaml", "domain", "domains")


class RasaProject:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.domain = Path(next(filter(self.has, _DOMAINS), _DOMAINS[0]))
        """A file, or a folder of them."""
        self.config = self._read_if_there("config.yml")
        self.endpoint: Document = self._read_if_there("endpoints.yml").get("action_endpoint") or {}
        imports = [folder / name for name in self.config.get("imports") or ()]
        imported = [path for place in imports for path in _yaml_files(place)]
        domains = [path for path in imported if path.stem == "domain"]
        self.domains = [_read(path) for path in [*_yaml_files(folder / self.domain), *domains]]
        data = [*_yaml_files(folder / "data"), *folder.glob("*.y*ml"), *imported]
        self._data = {
            path: _read(path)
            for path in data
            if not path.name.startswith("askfew") and _TRAINING_DATA.search(_bytes(path))
        }

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        signs = ("config.yml", *_DOMAINS)
        return cls(folder) if any((folder / sign).exists() for sign in signs) else None

    def has(self, name: str | Path) -> bool:
        return (self.folder / name).exists()

    @property
    def has_domain_folder(self) -> bool:
        return (self.folder / self.domain).is_dir()

    def components(self, section: str) -> set[str]:
        """The class names under `pipeline` or `policies`."""
        return {str(each.get("name")).split(".")[-1] for each in _entries(self.config.get(section))}

    def declared(self, section: str) -> set[str]:
        """An entry of a domain is a name, or a mapping from its name to its settings."""
        entries = (entry for domain in self.domains for entry in domain.get(section) or ())
        return {name for e in entries for name in (e if isinstance(e, dict) else [e])}

    def data(self, key: str) -> list[Document]:
        """Every entry of `nlu`, `rules` or `stories`, outside askfew's own files."""
        return [entry for file in self._data.values() for entry in _entries(file.get(key))]

    @property
    def flows(self) -> dict[str, Document]:
        sections = (file.get("flows") for file in self._data.values())
        return {k: flow or {} for s in sections if isinstance(s, dict) for k, flow in s.items()}

    @property
    def intents(self) -> set[str]:
        """Those that its training data uses."""
        steps = [s for each in self.data("rules") + self.data("stories") for s in _steps(each)]
        triggers = [t for flow in self.flows.values() for t in _entries(flow.get("nlu_trigger"))]
        return intents_of([*self.data("nlu"), *steps, *triggers])

    @property
    def interrupting_intents(self) -> set[str]:
        """Those that start a rule which also holds inside our loop."""
        return intents_of(
            step
            for rule in self.data("rules")
            if not rule.get("conversation_start")
            and not any("active_loop" in each for each in _entries(rule.get("condition")))
            for step in _steps(rule)[:1]
        )

    @property
    def actions_package(self) -> str | None:
        """The package of the bot's own actions, if it has any."""
        if self.endpoint.get("actions_module") or self._actions_match(_ACTION_CLASS):
            return self._package
        return None

    @property
    def actions_import_rasa(self) -> bool:
        return self._actions_match(_IMPORTS_RASA)

    @property
    def _package(self) -> str:
        return str(self.endpoint.get("actions_module") or "actions")

    def _actions_match(self, pattern: re.Pattern[bytes]) -> bool:
        place = self.folder / self._package.replace(".", "/")
        files = [place.with_suffix(".py"), *place.rglob("*.py")]
        return any(file.is_file() and pattern.search(_bytes(file)) for file in files)

    def _read_if_there(self, name: str) -> Document:
        return _read(self.folder / name) if self.has(name) else {}


def intents_of(steps: Iterable[Document]) -> set[str]:
    """The intents that these steps or triggers wait for. That of `faq/hours` is `faq`."""
    choices = (choice for step in steps for choice in _entries(step.get("or")) or [step])
    intents = (choice["intent"] for choice in choices if choice.get("intent"))
    return {str(i.get("name") if isinstance(i, dict) else i).partition("/")[0] for i in intents}


def _steps(rule: Document) -> list[Document]:
    return _entries(rule.get("steps"))


def _entries(section: object) -> list[Document]:
    return [e for e in section if isinstance(e, dict)] if isinstance(section, list) else []


def _yaml_files(place: Path) -> Iterator[Path]:
    if place.is_file():
        yield place
    for folder, _, names in os.walk(place, followlinks=True):
        yield from (Path(folder, name) for name in names if name.endswith((".yml", ".yaml")))


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def _read(path: Path) -> Document:
    """A file of the project, read with Rasa's own parser so that whatever trains is accepted."""
    try:
        data = YAML(typ="safe").load(_bytes(path))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise UserError(f"Cannot read {place}. Mend it so that `rasa train` works.") from None
    return data if isinstance(data, dict) else {}
