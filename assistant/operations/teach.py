"""Operators' labels: adding, correcting and removing them."""

from collections.abc import Collection

from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Refused
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.policies.routing.decision import MAX_TEXT, Target
from askfew.policies.routing.router import MAX_LABELS, Router
from askfew.policies.routing.rulings import Label, label_id
from askfew.store.events import Labelled, Relabelled, Unlabelled


def labelled(
    text: str, target: Target | None, person: str = "", at: float | None = None
) -> Labelled:
    """With no target, nothing should answer. With no person, the words are the operator's own."""
    skill, entry = (target.skill, target.entry) if target else ("", None)
    return Labelled(text=text[:MAX_TEXT], skill=skill, entry=entry, person=person, at=at)


def target_of(label: Label) -> Target | None:
    return None if label.skill is None else Target(label.skill, label.entry)


async def add(
    assistant: Assistant, replica: RouterReplica, text: str, target: Target | None
) -> None:
    """Teach an operator's own wording. This replica's router knows it on return."""
    await check_room(replica, [text])
    await _apply(assistant, labelled(text, target))


async def correct(assistant: Assistant, label: Label, target: Target | None) -> None:
    """Give a label another target. It still expires, and is forgotten, with its person's words."""
    skill, entry = (target.skill, target.entry) if target else (None, None)
    await _apply(assistant, Relabelled(id=label.id, skill=skill, entry=entry))


async def remove(assistant: Assistant, label: Label) -> None:
    await _apply(assistant, Unlabelled(id=label.id))


async def check_room(replica: RouterReplica, texts: Collection[str]) -> None:
    """Raises Refused if labels for these texts would push out older ones."""
    labels = await replica.consult(Router.labels)
    if len(labels) + len(texts) <= MAX_LABELS:
        return
    if (total := len({label.id for label in labels} | {*map(label_id, texts)})) > MAX_LABELS:
        raise Refused(
            f"That would make {total:,} labels, and the router keeps {MAX_LABELS:,}. Nothing was "
            "taught. Remove some on the console's Labels page, or make them examples of a skill.",
            413,
        )


async def _apply(assistant: Assistant, event: Labelled | Relabelled | Unlabelled) -> None:
    await assistant.store.stream.append(event)
    await assistant.maintenance.learn()
