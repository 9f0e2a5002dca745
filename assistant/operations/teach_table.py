"""Teaching a table of queries as operators' labels."""

from collections.abc import Collection

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Refused
from askfew.assistant.opening import open_served_replica, open_store
from askfew.assistant.operations.labelled_table import LabelledRow, LabelledTable, routed_titles
from askfew.assistant.operations.teach import check_room, labelled
from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Target
from askfew.policies.routing.router import Router
from askfew.policies.routing.rulings import Label, label_id
from askfew.skills.skill_set import SkillSet
from askfew.store.events import Labelled
from askfew.surveys.spelling import counted, quoted


async def teach_table(settings: Settings, table: LabelledTable) -> list[str]:
    """Teach a table's rows as labels, or none of them. Returns the lines of a report."""
    table.require_texts()
    async with SkillSet.open(settings.skills) as skills:
        rows = table.rows(routed_titles(settings, skills), skills.entries)
        entries = skills.entries
    standalone = _without_follow_ups(rows)
    wanted = _labels_of(table, standalone, entries.keys())
    async with open_store(settings) as store, open_served_replica(settings, store) as replica:
        known = {label.id: label for label in await replica.consult(Router.labels)}
        events = [event for id, event in wanted.items() if not _is_taught(event, known.get(id))]
        try:
            await check_room(replica, [event.text for event in events])
        except Refused as refusal:
            raise UserError(str(refusal)) from None
        if events:
            await store.stream.append(*events)
            await replica.follow()
            await replica.save()  # Or every start would embed them all again.
    new = len(wanted.keys() - known.keys())
    lines = [*table.notes]
    if skipped := len(rows) - len(standalone):
        lines.append(
            f"Left out as possible follow-ups: {counted(skipped, 'row')} with the skill of the "
            "turn before. To teach them too, remove the column conversation."
        )
    if settings.router.shadow:
        lines.append("In shadow mode the bids choose the skill, whatever the labels say.")
    return [
        *lines,
        f"Taught {counted(new, 'new label')}, and changed {len(events) - new:,}. "
        f"Already known: {len(wanted) - len(events):,}.",
    ]


def _without_follow_ups(rows: list[LabelledRow]) -> list[LabelledRow]:
    """A label holds in every conversation, so "yes" must not become one for being said in one."""
    kept, before = [], dict[str, set[str]]()
    for row in rows:
        skills = {target.skill for target in row.targets}
        if not (row.conversation and skills & before.get(row.conversation, set())):
            kept.append(row)
        before[row.conversation] = skills
    return kept


def _labels_of(
    table: LabelledTable, rows: list[LabelledRow], with_entries: Collection[str]
) -> dict[str, Labelled]:
    """By id. Raises UserError for a row that cannot be a label."""
    found: dict[str, tuple[LabelledRow, Target | None]] = {}
    for row in rows:
        if len(row.targets) > 1:
            raise table.error(row.index, "a label names one skill, and this row has several.")
        target = next(iter(row.targets), None)
        if target and target.skill not in with_entries:
            target = Target(target.skill)  # Such a skill chooses its own intent.
        first, earlier = found.setdefault(label_id(row.text), (row, target))
        if earlier != target:
            problem = f"{quoted(row.text)} has another label on line {table.line(first.index)}."
            raise table.error(row.index, f"{problem} Keep one of them.")
    return {id: labelled(row.text, target) for id, (row, target) in found.items()}


def _is_taught(event: Labelled, label: Label | None) -> bool:
    """A label from a person's words does not count, since it can expire or be forgotten."""
    if label is None or label.sender:
        return False
    return (label.skill or "", label.entry) == (event.skill, event.entry)
