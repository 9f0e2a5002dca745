"""What a replica has learned from the stream: the router, and the history of dwell times."""

from typing import Any

from msgspec import DecodeError, msgpack

from askfew.assistant.config.settings import RouterSettings
from askfew.policies.routing.decision import Decision
from askfew.policies.routing.dwell import DwellScale
from askfew.policies.routing.encoders import Encoder
from askfew.policies.routing.router import Router
from askfew.store.events import Configured, Event, Expired, Feedback, Forgotten, Labelled
from askfew.store.records import Record


class Snapshot(Record, tag="snapshot/1"):
    router: bytes
    dwell: list[float]
    configured: Configured | None


class Learned:
    """Applying the same events in the same order gives the same state on every replica."""

    def __init__(self, settings: RouterSettings, encoder: Encoder, snapshot: bytes | None) -> None:
        """Start empty, or from a snapshot. Raises ValueError if that is damaged or too new."""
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
        self._dwell, self.configured = DwellScale(stored.dwell), stored.configured

    def snapshot(self) -> bytes:
        router, dwell = self.router.snapshot(), self._dwell.state()
        return msgpack.encode(Snapshot(router=router, dwell=dwell, configured=self.configured))

    def apply(self, event: Event) -> None:
        match event:
            case Feedback():
                self._learn(event)
            case Configured() if event != self.configured:
                self.router.set_skills(event.skills)
                self.configured = event
            case Labelled() if event.skill in self.router.skills:
                self.router.teach(event.text, event.skill, sender=event.person)
            case Forgotten():
                for person in event.people:
                    self.router.forget(person)
            case Expired():
                self.router.expire(event.before)

    def _learn(self, event: Feedback) -> None:
        engagement = event.dwell
        if event.dwell:
            # A dwell that was taught before is scaled on a copy, to keep it out of the history.
            scale = (
                DwellScale(self._dwell.state()) if event.earlier == "engagement" else self._dwell
            )
            engagement = scale.scale(event.dwell)
        self.router.learn(
            Decision.from_bytes(event.decision),
            event.rating,
            engagement,
            sender=event.person,
            at=event.at,
            earlier=event.earlier,
        )
