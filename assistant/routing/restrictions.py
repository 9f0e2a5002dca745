"""The skills that a caller forces or bars, in a message's metadata."""

from collections.abc import Collection

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Message, Refused


def forced_skill(message: Message) -> str | None:
    forced = message.metadata.get("skill")
    return forced if isinstance(forced, str) and forced else None


def excluded_skills(message: Message) -> Collection[object]:
    excluded = message.metadata.get("exclude_skills")
    return excluded if isinstance(excluded, list | tuple) else [excluded]


def allows(message: Message, skill: str) -> bool:
    return forced_skill(message) in (None, skill) and skill not in excluded_skills(message)


def check_skill_names(message: Message, settings: Settings) -> None:
    """Raises Refused unless the skills that the caller forces or bars are ones that we have."""
    forced = message.metadata.get("skill")
    if forced not in (None, "", *settings.skills, *settings.routed_questionnaires):
        raise Refused("metadata.skill is not the name of a skill.", 400)
    if message.metadata.get("exclude_skills") in (None, ""):
        return
    known, excluded = (*settings.skills, *settings.questionnaires), excluded_skills(message)
    if any(name not in known for name in excluded):
        raise Refused("metadata.exclude_skills is not a list of the names of skills.", 400)
    if forced in excluded:
        raise Refused("metadata.skill is also in metadata.exclude_skills.", 400)
