"""This process's tallies and its router's health, as Prometheus reads them.

Every label comes from the config, so the number of series is bounded.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, PROCESS_COLLECTOR, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from askfew.assistant.assistant import Assistant
from askfew.assistant.routing.feedback import STARS
from askfew.policies.routing.learner import SkillHealth
from askfew.store.store import Backlog
from askfew.store.tallies import SECONDS, Tally

COUNTERS = {
    "routed": ("routed", "Queries that a skill answered.", "skill"),
    "abstained": ("abstained", "Queries for which no skill seemed right."),
    "close_calls": ("close_calls", "Queries that were met with a menu."),
    "menu_choices": ("menu_choices", "Clicks on a menu: picked or none.", "result"),
    "remarks": ("remarks", "Thanks, objections and rephrasings.", "skill", "remark"),
    "offers": ("offers", "Replies to the offer of a questionnaire.", "questionnaire", "result"),
    "unreachable": ("unreachable", "Queries whose skill was down.", "skill"),
    "ratings": ("ratings", "Star ratings.", "skill", "stars"),
    "links": ("links", "Tracked links that were followed or left unclicked.", "skill", "result"),
    "skill_failures": ("skill_failures", "Answers that a skill failed to give.", "skill"),
    "apologies": ("failed_turns", "Turns that failed and ended in an apology."),
    "no_room": ("refused_for_room", "Turns refused since questionnaires had no room."),
    "started": ("runs_started", "Runs of a questionnaire that started.", "questionnaire"),
    "finished": ("runs_finished", "Runs that finished.", "questionnaire"),
    "cancelled": ("runs_cancelled", "Runs that were cancelled.", "questionnaire"),
    "asked": ("questions_asked", "Questions put.", "questionnaire", "question"),
    "answered": ("questions_answered", "Answers and skips.", "questionnaire", "question"),
    "taken_back": ("questions_taken_back", "Steps back.", "questionnaire", "question"),
}  # fmt: skip
"""For each tally: its metric, what it counts, and the names of its labels."""
HISTOGRAMS = {
    "turn_seconds": ("The time that a turn took.", "channel"),
    "answer_seconds": ("The time that a skill took to answer.", "skill"),
}


@dataclass(frozen=True)
class Scrape:
    assistant: Assistant
    health: Mapping[str, SkillHealth]
    backlog: Backlog | None
    """None while Redis is down. The rest needs no Redis."""

    def response(self) -> web.Response:
        return web.Response(
            body=generate_latest(self), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    def collect(self) -> Iterator[Metric]:
        tallies: defaultdict[str, dict[Tally, float]] = defaultdict(dict)
        for tally, total in {**self._zeros(), **self.assistant.monitor.totals}.items():
            tallies[tally[0]][tally[1:]] = total
        yield from (_counter(name, tallies[name]) for name in COUNTERS)
        yield from (_histogram(n, tallies[n], tallies[f"{n}_sum"]) for n in HISTOGRAMS)
        yield from self._gauges()
        yield from PROCESS_COLLECTOR.collect()

    def _zeros(self) -> dict[Tally, float]:
        """Prometheus sees no increase in a series that first appears at 1."""
        expected: list[Tally] = [("abstained",), ("close_calls",), ("apologies",), ("no_room",)]
        for skill in self.assistant.skills.titles:
            expected += [("routed", skill), ("skill_failures", skill)]
            expected += [("ratings", skill, str(stars)) for stars in STARS]
        for name in self.assistant.catalogue:
            expected += [(tally, name) for tally in ("started", "finished", "cancelled")]
        return dict.fromkeys(expected, 0.0)

    def _gauges(self) -> Iterator[Metric]:
        breakers, health = self.assistant.skills.breakers().items(), self.health.items()
        down = {skill: state == "open" for skill, state in breakers}
        yield _gauge("breaker_open", "1 while this replica does not call a skill.", "skill", down)
        drifted = {skill: each.drift_alarm for skill, each in health}
        yield _gauge(
            "drift_alarm", "1 while a skill that got worse is relearned.", "skill", drifted
        )
        trust = {skill: each.engagement_trust for skill, each in health}
        yield _gauge("dwell_trust", "How far dwell time can be trusted, 0 to 1.", "skill", trust)
        failing = dict.fromkeys(self.assistant.monitor.failing_jobs, 1)
        yield _gauge("chore_failing", "1 while some background work fails.", "chore", failing)
        if backlog := self.backlog:
            owed = "Webhooks that wait to be delivered, by any replica."
            yield GaugeMetricFamily("askfew_webhooks_owed", owed, backlog.webhooks)
            fill = "The share of their room in Redis that questionnaires take."
            yield GaugeMetricFamily("askfew_questionnaire_room_used", fill, backlog.fill)


def _counter(tally: str, totals: Mapping[Tally, float]) -> Metric:
    name, meaning, *labels = COUNTERS[tally]
    family = CounterMetricFamily(f"askfew_{name}", meaning, labels=labels)
    for values, total in totals.items():
        family.add_metric(values, total)
    return family


def _histogram(name: str, counts: Mapping[Tally, float], sums: Mapping[Tally, float]) -> Metric:
    meaning, *labels = HISTOGRAMS[name]
    family = HistogramMetricFamily(f"askfew_{name}", meaning, labels=labels)
    for values, total in sums.items():
        reached = accumulate(counts.get((*values, str(top)), 0) for top in SECONDS)
        family.add_metric(
            values, [*zip(map(floatToGoString, SECONDS), reached, strict=True)], total
        )
    return family


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float | None]) -> Metric:
    family = GaugeMetricFamily(f"askfew_{name}", meaning, labels=[label])
    for subject, value in values.items():
        if value is not None:
            family.add_metric([subject], float(value))
    return family
