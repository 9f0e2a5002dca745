"""`askfew evaluate`: from the log of decisions to a table of what each policy would have earned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askfew.app.exporting import kind_of
from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_store, routes
from askfew.inputs.errors import UserError
from askfew.policies.routing import evaluation
from askfew.policies.routing.decision import Decision
from askfew.policies.routing.dwell import DwellScale
from askfew.policies.routing.evaluation import Estimate, Policy, RatedDecision
from askfew.policies.routing.router import Router
from askfew.skills.skill_set import SkillSet
from askfew.store.archive import DecisionWithSignals

SERVED = "what was served"


@dataclass(frozen=True)
class DecisionLog:
    """Decisions stay packed between passes, which keeps a full log to a quarter of the memory."""

    entries: list[DecisionWithSignals]
    left_out: Counter[str]

    def __iter__(self) -> Iterator[RatedDecision]:
        dwells = DwellScale()
        for entry in self.entries:
            decision = Decision.from_bytes(entry.logged.decision)
            # A forced decision is never scored, but its rating still teaches a replayed router.
            rating = entry.rating if entry.logged.asked_for_stars or decision.forced else None
            engagement = entry.dwell and dwells.scale(entry.dwell, entry.logged.person)
            yield RatedDecision(decision, rating, engagement=engagement)


async def report(settings: Settings, replay: Sequence[str], since: float, simulated: bool) -> str:
    policies: dict[str, Policy] = {
        SERVED: evaluation.served,
        "the router's first choice": evaluation.learner,
        "the highest confidence": evaluation.highest_confidence,
    }
    for algorithm in replay:
        policies[f"{algorithm}, replayed"] = evaluation.replayed(await _fresh(settings, algorithm))
    log = await _read_log(settings, since, simulated)
    estimates = {name: evaluation.evaluate(log, policy) for name, policy in policies.items()}
    return "\n".join(_lines(estimates, log.left_out, simulated))


async def _fresh(settings: Settings, algorithm: str) -> Router:
    async with SkillSet.open(settings.skills) as skills:
        if not (configured := routes(settings, skills)):
            raise UserError("The config has no skills, so there is no router to replay.")
    encoder, picks = settings.router.encoder, configured.picks
    return Router(configured.skills, encoder, algorithm, random_state=0, picks=picks)


async def _read_log(settings: Settings, since: float, simulated: bool) -> DecisionLog:
    entries, left_out = [], Counter[str]()
    async with open_store(settings) as store:
        async for entry in store.archive.decisions():
            if entry.logged.at < since:
                continue
            if entry.logged.simulated != simulated:
                left_out["real" if simulated else "simulated"] += 1
                continue
            decision = Decision.from_bytes(entry.logged.decision)
            if (kind := kind_of(decision)) != "routed":
                left_out[kind] += 1
            if not decision.close_call:  # Its skill was drawn, but buttons were served instead.
                entries.append(entry)
    return DecisionLog(sorted(entries, key=lambda entry: entry.logged.at), left_out)


def _lines(
    estimates: dict[str, Estimate], left_out: Counter[str], simulated: bool
) -> Iterator[str]:
    turns, kind = estimates[SERVED].turns, "SIMULATED" if simulated else "Routed"
    yield f"{kind} queries: {turns:,}."
    if left_out:
        yield f"Left out: {', '.join(f'{n:,} {why}' for why, n in left_out.most_common())}."
    if not turns:
        hint = " Add --simulated to use the made-up traffic." if left_out["simulated"] else ""
        yield f"The log cannot tell: it holds no choice of the router's.{hint}"
        return
    yield "Ratings run from 0 for one star to 1 for five.\n"
    width = max(map(len, estimates))
    yield f"{'Policy':{width}}  Rating  95% interval"
    for name, estimate in estimates.items():
        value = "?" if estimate.value is None else f"{estimate.value:.3f}"
        verdict = estimate.verdict if name != SERVED or estimate.value is None else ""
        interval = f"{estimate.low:.3f} to {estimate.high:.3f}"
        yield f"{name:{width}}  {value:6}  {interval}  {verdict}".rstrip()
