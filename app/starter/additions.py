"""What an existing Rasa project lacks before it can call our actions: rules, or Pro's flows."""

import io
import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ruamel.yaml import YAML

from askfew.actions.names import ROUTE
from askfew.app.starter.rasa_project import Document, RasaProject, intents_of

TEMPLATES = Path(__file__).parent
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


@dataclass
class Additions:
    files: dict[Path, str] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    """What is left to the user, since we change none of their files."""
    settings: str = ""
    """Lines for askfew.yml."""


@dataclass(frozen=True)
class DialogueFile:
    """Our rules or our flows, fitted to a project."""

    kind: str
    path: Path
    text: str
    domain: Document
    """The names that it needs."""
    clashes: list[str]


def additions_to(project: RasaProject) -> Additions:
    calm = "FlowPolicy" in project.components("policies")
    ours = _flows(project) if calm else _rules(project)
    added = Additions(settings="" if calm else _interruptions(project))

    missing, domain_file = _missing(project, ours.domain), project.domain / "askfew.yml"
    if missing and project.has_domain_folder and not project.has(domain_file):
        added.files[domain_file] = _dump({"version": "3.1"} | missing)
    elif missing:
        file = domain_file if project.has_domain_folder else project.domain
        added.steps.append(_step(f"In {file}, add these under the same keys:", _dump(missing)))
    added.steps += _config_steps(project, calm)

    if not project.has(ours.path):
        # Rasa cannot train on our file before those steps are taken, so it waits outside data/.
        waiting = Path(f"askfew-{ours.kind}.yml")
        added.files[waiting if added.steps else ours.path] = ours.text
        if added.steps:
            move = f"mv {waiting} {ours.path}"
            added.steps.append(_step(f"Put askfew's {ours.kind} to use:", move))
        added.steps += ours.clashes
    added.steps += [*_guards_for_slots(project), *_action_steps(project)]
    return added


def _rules(project: RasaProject) -> DialogueFile:
    """Rasa refuses two rules for one intent, so the project's own stays and ours goes."""
    text, domain = _template("bot/data/askfew.yml"), YAML().load(_template("bot/domain.yml"))
    starts = intents_of(rule["steps"][0] for rule in YAML().load(text)["rules"])
    domain["intents"] = [name for name in domain["intents"] if name in starts]
    del domain["responses"]
    clashes = sorted(starts & project.intents)
    for intent in clashes:
        text = re.sub(rf"  - rule: .*\n.*\n +- intent: {intent}\n.*\n\n", "", text)
    steps = [
        "You handle nlu_fallback already. To route those messages to askfew's skills, make"
        f"\n   {ROUTE} the last step of that rule."
        if intent == "nlu_fallback"
        else _rename(intent, "rules")
        for intent in clashes
    ]
    return DialogueFile("rules", Path("data/askfew.yml"), text, domain, steps)


def _flows(project: RasaProject) -> DialogueFile:
    """Rasa refuses two flows of one name or for one intent, so the project's own stay."""
    text, domain = _template("calm/flows.yml"), YAML().load(_template("calm/domain.yml"))
    steps = []
    for intent in sorted(project.intents.intersection(domain["intents"])):
        text = text.replace(f"      - intent: {intent}\n", "")
        steps.append(_rename(intent, "flows"))
    for pattern in re.findall(r"^  (pattern_\w+):", text, re.MULTILINE):
        if pattern in project.flows:
            text = re.sub(rf"\n  {pattern}:\n(    .*\n)+", "", text)
            steps.append(
                f"You have a {pattern} already. To route those messages to askfew's skills, make"
                "\n   `- link: askfew` its last step."
            )
    return DialogueFile("flows", Path("data/askfew-flows.yml"), text, domain, steps)


def _rename(intent: str, kind: str) -> str:
    return (
        f"askfew sends the intent {intent}, which you use too. Rename yours, delete"
        f"\n   askfew's {kind} file and run this command again."
    )


def _interruptions(project: RasaProject) -> str:
    """Rasa returns to a question after a rule, but not after a story."""
    if not project.data("stories"):
        return ""
    intents = json.dumps(sorted(project.interrupting_intents), ensure_ascii=False)
    return f"{INTERRUPTIONS}  interruptions: {intents}\n"


def _missing(project: RasaProject, ours: Document) -> Document:
    missing: Document = {}
    for section in ("intents", "entities", "slots", "actions", "responses"):
        entries, declared = ours.get(section, ()), project.declared(section)
        if names := [name for name in entries if name not in declared]:
            missing[section] = (
                {name: entries[name] for name in names} if isinstance(entries, dict) else names
            )
    return missing


def _config_steps(project: RasaProject, calm: bool) -> Iterator[str]:
    policies = project.components("policies")
    if calm and "NLUCommandAdapter" not in project.components("pipeline"):
        sentence = "In config.yml, add this just above the command generator:"
        yield _step(sentence, "pipeline:\n  - name: NLUCommandAdapter")
    # With no policies at all, Rasa chooses them, and this is among them.
    if not calm and policies and "RulePolicy" not in policies:
        yield _step("In config.yml, add:", "policies:\n  - name: RulePolicy")


def _guards_for_slots(project: RasaProject) -> Iterator[str]:
    """Our payloads would overwrite a slot that is filled from an entity of the same name."""
    for domain in project.domains:
        for name, slot in (domain.get("slots") or {}).items():
            for mapping in (isinstance(slot, dict) and slot.get("mappings")) or ():
                entity = mapping.get("entity") if isinstance(mapping, dict) else None
                if entity in SENDERS and not {"intent", "not_intent"} & mapping.keys():
                    text = f"Keep askfew's buttons out of the slot {name}. Add to its mapping:"
                    yield _step(text, f"not_intent: {SENDERS[entity]}")


def _action_steps(project: RasaProject) -> Iterator[str]:
    endpoint = project.endpoint
    if endpoint.get("actions_module"):
        yield _step("In endpoints.yml, replace actions_module, which overrides any url:", ENDPOINT)
    elif not re.search(r"//(localhost|127\.0\.0\.1):5055/webhook", str(endpoint.get("url"))):
        verb = "point action_endpoint at askfew" if endpoint else "add"
        yield _step(f"In endpoints.yml, {verb}:", ENDPOINT)
    if project.actions_import_rasa:
        yield (
            "askfew will run your actions, and they import rasa. Remove those imports or, with"
            "\n   Rasa Pro, install askfew in Rasa's own environment."
        )


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")


def _step(sentence: str, lines: str) -> str:
    return f"{sentence}\n\n{textwrap.indent(lines.rstrip(), '    ')}"


def _dump(data: Document) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(sequence=4, offset=2)
    yaml.width = 100
    yaml.dump(data, text)
    return text.getvalue()
