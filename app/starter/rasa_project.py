"""What an existing Rasa project lacks before it can call our actions."""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from askfew.inputs.errors import UserError

RULES = Path("data/askfew.yml")
WAITING_RULES = Path("askfew-rules.yml")
"""Rasa cannot train on rules before its domain has their names, so they wait outside data/."""
ENDPOINT = 'action_endpoint:\n  url: "http://127.0.0.1:5055/webhook"'
INTERRUPTIONS = """
rasa:
  # The intents that may interrupt a questionnaire. These have rules, after which Rasa returns to
  # the open question. After a story it would not.
"""
SENDERS = {
    "name": "start_questionnaire",
    "token": "[start_questionnaire, answer, rate, choose_skill]",
    "stars": "rate",
}
"""The intents whose payloads carry each of our entities."""

_INTENT = re.compile(rb"^[ \t]*-[ \t]*intent:[ \t]*[\"']?(\w+)", re.MULTILINE)
_DIALOGUE = re.compile(rb"^(rules|stories):", re.MULTILINE)
_ACTION_CLASS = re.compile(rb"^class \w+\([^)]*Action", re.MULTILINE)


class RasaProject:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._data = sorted(folder.glob("data/**/*.y*ml"))
        single = list(folder.glob("domain.y*ml"))
        self.has_domain_folder = not single and (folder / "domain").is_dir()
        paths = folder.glob("domain/**/*.y*ml") if self.has_domain_folder else single
        self._domains = [_read(path) for path in paths]

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        signs = ("config.yml", "domain.yml", "domain.yaml", "domain")
        return cls(folder) if any((folder / sign).exists() for sign in signs) else None

    @property
    def has_actions(self) -> bool:
        files = [*self._folder.glob("actions.py"), *self._folder.glob("actions/**/*.py")]
        return any(_ACTION_CLASS.search(file.read_bytes()) for file in files)

    def settings(self) -> str:
        """Lines for askfew.yml. Rasa returns to a question after a rule, but not after a story."""
        files = [_read(path) for path in self._data if _DIALOGUE.search(path.read_bytes())]
        if not any(file.get("stories") for file in files):
            return ""
        rules = (rule for file in files for rule in file.get("rules") or ())
        starts = (step for rule in rules for step in rule.get("steps", ())[:1])
        intents = sorted({step["intent"] for step in starts if "intent" in step})
        return f"{INTERRUPTIONS}  interruptions: [{', '.join(intents)}]\n"

    def additions(self, our_domain: str, our_rules: str) -> tuple[dict[Path, str], list[str]]:
        """The files to write and the steps left to the user, given the starter bot's files."""
        files: dict[Path, str] = {}
        steps = []
        our_intents = _intents([our_rules.encode()]) - {"nlu_fallback"}
        missing = self._missing(YAML().load(our_domain), our_intents)
        if missing and self.has_domain_folder:
            files[Path("domain/askfew.yml")] = _dump({"version": "3.1"} | missing)
        elif missing:
            steps.append(_step("In domain.yml, add these under the same keys:", _dump(missing)))

        if not (self._folder / RULES).exists():
            rules, clashes = self._without_clashes(our_rules)
            files[WAITING_RULES if steps else RULES] = rules
            if steps:
                steps.append(_step("Put askfew's rules to use:", f"mv {WAITING_RULES} {RULES}"))
            steps += clashes
        return files, [*steps, *self._guards_for_slots(), *self._endpoint_steps()]

    def _missing(self, ours: dict[str, Any], our_intents: set[str]) -> dict[str, Any]:
        ours["intents"] = [name for name in ours["intents"] if name in our_intents]
        missing: dict[str, Any] = {}
        for section in ("intents", "entities", "slots", "actions"):
            declared = {name for domain in self._domains for name in _names(domain.get(section))}
            names = [name for name in ours[section] if name not in declared]
            if names:
                missing[section] = (
                    {n: ours[section][n] for n in names} if section == "slots" else names
                )
        return missing

    def _without_clashes(self, our_rules: str) -> tuple[str, list[str]]:
        """Rasa refuses two rules for one intent, so the project's own stays and ours goes."""
        taken = _intents(path.read_bytes() for path in self._data)
        kept, steps = [], []
        for paragraph in our_rules.split("\n\n"):
            clash = _intents([paragraph.encode()]) & taken
            if not clash or "\nnlu:" in paragraph:
                kept.append(paragraph)
                continue
            kept.append(paragraph.partition("  - rule:")[0].rstrip())
            intent = clash.pop()
            steps.append(
                "You handle nlu_fallback already. To route those messages to askfew's skills, make"
                "\n   action_askfew_route the last step of that rule."
                if intent == "nlu_fallback"
                else f"askfew sends the intent {intent}, which you use too. Rename yours, delete"
                "\n   askfew's rules file and run this command again."
            )
        return "\n\n".join(filter(None, kept)), steps

    def _guards_for_slots(self) -> Iterator[str]:
        """Our payloads would overwrite a slot that is filled from an entity of the same name."""
        for domain in self._domains:
            for name, slot in (domain.get("slots") or {}).items():
                for mapping in (isinstance(slot, dict) and slot.get("mappings")) or ():
                    entity = mapping.get("entity") if isinstance(mapping, dict) else None
                    if entity in SENDERS and not {"intent", "not_intent"} & mapping.keys():
                        text = f"Keep askfew's buttons out of the slot {name}. Add to its mapping:"
                        yield _step(text, f"not_intent: {SENDERS[entity]}")

    def _endpoint_steps(self) -> list[str]:
        path = self._folder / "endpoints.yml"
        endpoint = _read(path).get("action_endpoint") if path.exists() else None
        if re.search(r"//(localhost|127\.0\.0\.1):5055/webhook", str(endpoint)):
            return []
        verb = "point action_endpoint at askfew" if endpoint else "add"
        return [_step(f"In endpoints.yml, {verb}:", ENDPOINT)]


def _read(path: Path) -> dict[str, Any]:
    """A file of the project, read with Rasa's own parser so that whatever trains is accepted."""
    try:
        data = YAML(typ="safe").load(path)
    except (YAMLError, OSError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise UserError(f"Cannot read {place}. Mend it so that `rasa train` works.") from None
    return data if isinstance(data, dict) else {}


def _names(section: Iterable[Any] | None) -> set[str]:
    """An entry of a domain is a name, or a mapping from its name to its settings."""
    return {name for e in section or () for name in (e if isinstance(e, dict) else [e])}


def _intents(files: Iterable[bytes]) -> set[str]:
    return {name.decode() for content in files for name in _INTENT.findall(content)}


def _step(sentence: str, lines: str) -> str:
    return f"{sentence}\n\n{textwrap.indent(lines.rstrip(), '    ')}"


def _dump(data: dict[str, Any]) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(sequence=4, offset=2)
    yaml.dump(data, text)
    return text.getvalue()
