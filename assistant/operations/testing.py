"""`askfew test`: taking a table's queries through real turns that leave no trace."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Message, Refused, TurnResult
from askfew.assistant.opening import open_replica, open_store, routes
from askfew.assistant.operations.labelled_table import LabelledRow, LabelledTable, routed_titles
from askfew.assistant.operations.targets import satisfies
from askfew.assistant.payloads import read_click
from askfew.assistant.questionnaires.catalogue import open_catalogue
from askfew.assistant.questionnaires.webhooks import Webhooks
from askfew.policies.routing.decision import Target
from askfew.skills.skill_set import SkillSet
from askfew.skills.values import Answer, Request
from askfew.store.store import Store
from askfew.surveys.spelling import counted, quoted

MENUS, FAILURES = ("close_calls",), ("unreachable", "skill_failures")


@dataclass(frozen=True)
class Received:
    """What a person got for one message."""

    description: str
    target: Target | None = None
    """What answered, or which questionnaire was offered or went on."""
    is_settled: bool = True
    """False for a menu and for a failure, which are right for no case."""
    is_follow_up: bool = False
    """It went to whoever had the turn, so no intent was chosen."""

    def passes(self, row: LabelledRow) -> bool:
        wanted = [Target(each.skill) if self.is_follow_up else each for each in row.targets]
        is_right = any(satisfies(self.target, each) for each in wanted)
        return self.is_settled and (is_right if wanted else self.target is None)


@dataclass(frozen=True)
class CaseResults:
    cases: int
    failures: list[tuple[LabelledRow, Received]]
    notes: list[str]

    @property
    def share(self) -> float:
        """Of the cases that passed."""
        return (self.cases - len(self.failures)) / self.cases

    def __str__(self) -> str:
        lines = []
        for row, received in self.failures:
            where = f" in conversation {quoted(row.conversation)}" if row.conversation else ""
            wanted = " or ".join(map(_name, row.targets)) or "no answer"
            lines += [f"FAILED {quoted(row.text, 200)}{where}"]
            lines += [f"  expected {wanted}, got {received.description}"]
        passed = self.cases - len(self.failures)
        total = f"Passed {passed:,} of {counted(self.cases, 'case')} ({self.share:.1%})."
        return "\n".join([*lines, *self.notes, total])


class WatchedSkills(SkillSet):
    """Notes who is asked to answer, and asks them only if `sends`."""

    sends = False
    answered: tuple[str, Request] | None = None

    async def answer(self, name: str, request: Request, source: str = "") -> Answer:
        answer = await super().answer(name, request, source) if self.sends else Answer("Not sent.")
        self.answered = name, request
        return answer


async def run_cases(settings: Settings, table: LabelledTable) -> CaseResults:
    """Judge this config, with what has been learned. The same state gives the same result."""
    table.require_texts()
    router = settings.router.model_copy(update={"seed": settings.router.seed or 0})
    settings = settings.model_copy(update={"router": router})
    async with WatchedSkills.open(settings.skills) as skills:
        assert isinstance(skills, WatchedSkills)
        rows = table.rows(routed_titles(settings, skills), skills.entries)
        conversations: defaultdict[str | int, list[LabelledRow]] = defaultdict(list)
        for row in rows:
            conversations[row.conversation or row.index].append(row)
        failures = []
        async with _open_apart(settings, skills) as assistant:
            for turns in conversations.values():
                skills.sends = len(turns) > 1
                for row in turns:
                    received = await _say(assistant, skills, f"test:{turns[0].index}", row.text)
                    if not received.passes(row):
                        failures.append((row, received))
    notes = [*table.notes]
    if long := sum(len(turns) > 1 for turns in conversations.values()):
        notes.append(f"Skills were asked to answer in {counted(long, 'conversation')}.")
    return CaseResults(len(rows), sorted(failures, key=lambda each: each[0].index), notes)


@asynccontextmanager
async def _open_apart(settings: Settings, skills: SkillSet) -> AsyncIterator[Assistant]:
    """An assistant that reads the router and the models from Redis, and writes to a temporary one.

    It runs no background job, so no feedback reaches its router and no webhook is sent.
    """
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        real = await enter(open_store(settings))
        catalogue = await open_catalogue(settings.questionnaires, real.models)
        replica = await enter(open_replica(settings, real))
        await replica.start(None)
        if own := routes(settings, skills):
            await replica.configure(own)
        await skills.use_encoder(replica.encoder)
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="askfew-")))
        store = await enter(Store.open(None, folder, settings.namespace, settings.retention))
        webhooks = Webhooks(settings, store.reminders, await enter(aiohttp.ClientSession()))
        yield Assistant(settings, store, catalogue, skills, replica, webhooks)


async def _say(assistant: Assistant, skills: WatchedSkills, sender: str, text: str) -> Received:
    skills.answered, before = None, dict(assistant.monitor.totals)
    try:
        turn = await assistant.handle(Message(sender, text))
    except Refused as refusal:
        return Received(f"a refusal: {quoted(str(refusal), 200)}", is_settled=False)
    tallied = {
        key[0] for key, total in assistant.monitor.totals.items() if total != before.get(key)
    }
    if skills.answered:
        target, request = Target(skills.answered[0]), skills.answered[1]
        target = replace(target, entry=request.intent)
        return Received(_name(target), target, is_follow_up=request.query is None)
    said = quoted(" ".join(reply.text for reply in turn.replies), 200)
    if tallied.intersection(MENUS):
        titles = (quoted(button.title, 200) for reply in turn.replies for button in reply.buttons)
        return Received(f"a menu: {', '.join(titles)}", is_settled=False)
    if name := await _questionnaire(assistant, sender, turn):
        return Received(name, Target(name), is_follow_up=True)
    if turn.failed or tallied.intersection(FAILURES):
        return Received(f"a failure: {said}", is_settled=False)
    return Received(f"no answer: {said}")


async def _questionnaire(assistant: Assistant, sender: str, turn: TurnResult) -> str | None:
    """The one that this turn offered, asked a question of, or finished."""
    if turn.result:
        return turn.result.questionnaire
    if turn.asking:
        async with assistant.store.conversations.transaction(assistant.address(sender)) as state:
            return state.conversation.active_run
    clicks = (read_click(button.payload) for reply in turn.replies for button in reply.buttons)
    offers = (c.entities for c in clicks if c and c.intent == "start_questionnaire")
    return next((offer.name for offer in offers if offer and offer.token), None)


def _name(target: Target) -> str:
    return target.skill if target.entry is None else f"{target.skill} ({target.entry})"
