"""What a replica has learned from the stream: the router, and the history of dwell times."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import DecodeError, msgpack

from askfew.assistant.config.settings import RouterSettings
from askfew.policies.routing.decision import Decision
from askfew.policies.routing.dwell import DwellScale
from askfew.policies.routing.encoders import Encoder
from askfew.policies.routing.learner import Skills
from askfew.policies.routing.router import Router
from askfew.store.events import Configured, Event, Expired, Feedback, Forgotten, Labelled
from askfew.store.records import Record


class Snapshot(Record, tag="snapshot/1"):
    router: bytes
    dwell: list[float]
    configured: Configured | None
    dwell_groups: Sequence[int] = ()


class RouterState:
    """The same events in the same order give the same state on all replicas of one config."""

    def __init__(self, settings: RouterSettings, encoder: Encoder, snapshot: bytes | None) -> None:
        """Start empty, or from a snapshot. Raises ValueError if that is damaged or too new."""
        self.own: Skills = {}
        """This process's skills, which no other's config can take away."""
        options: dict[str, Any] = {
            "encoder": encoder,
            "algorithm": settings.algorithm,
            "abstain_below": settings.abstain_below,
            "ask_share": settings.ask_share,
            "shadow": settings.shadow,
            "random_state": settings.seed,
        }
        if snapshot is None:
            self.router, self._dwell = Router({}, **options), DwellScale()
            self.configured: Configured | None = None
            return
        try:
            stored = msgpack.decode(snapshot, type=Snapshot)
        except DecodeError:
            raise ValueError("it is damaged, or a newer askfew wrote it") from None
        self.router = Router.restore(stored.router, **options)
        self._dwell = DwellScale(stored.dwell, stored.dwell_groups)
        self.configured = stored.configured

    def adopt(self, own: Skills) -> None:
        self.own = own
        self.router.set_skills(own, self.configured.skills if self.configured else None)

    def snapshot(self) -> bytes:
        dwell, groups = self._dwell.state()
        router, configured = self.router.snapshot(), self.configured
        return msgpack.encode(
            Snapshot(router=router, dwell=dwell, dwell_groups=groups, configured=configured)
        )

    def apply(self, event: Event) -> None:
        match event:
            case Feedback():
                self._learn(event)
            case Configured() if event != self.configured:
                # Ours that the router has yet to meet may turn out to be renamed ones.
                met = {name: self.own[name] for name in self.own if name in self.router.skills}
                self.router.set_skills(met, event.skills)
                self.configured = event
            case Labelled():
                at = math.inf if event.at is None else event.at
                self.router.teach(event.text, event.skill, sender=event.person, at=at)
            case Forgotten():
                for person in event.people:
                    self.router.forget(person)
            case Expired():
                self.router.expire(event.before)

    def _learn(self, event: Feedback) -> None:
        engagement, source = event.dwell, event.source or event.person
        if event.dwell and event.earlier == "engagement":  # The history has it already.
            engagement = self._dwell.rank(event.dwell)
        elif event.dwell:
            engagement = self._dwell.scale(event.dwell, source)
        self.router.learn(
            Decision.from_bytes(event.decision),
            event.rating,
            engagement,
            sender=event.person,
            source=source,
            at=event.at,
            earlier=event.earlier,
        )
