"""What a replica has learned from the stream: the router, and the history of dwell times."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import DecodeError, msgpack

from askfew.assistant.config.settings import RouterSettings
from askfew.policies.routing.decision import Decision, Target
from askfew.policies.routing.dwell import DwellScale
from askfew.policies.routing.encoders import Encoder
from askfew.policies.routing.learner import Skills
from askfew.policies.routing.router import Router
from askfew.store.events import (
    Chosen,
    Configured,
    Event,
    Expired,
    Feedback,
    Forgotten,
    Labelled,
    Relabelled,
    Unlabelled,
)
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
        self.own: Configured | None = None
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

    def adopt(self, own: Configured) -> None:
        self.own = own
        self._set_skills(own.skills)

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
            case Chosen():
                shown = [Target(*each) for each in event.shown]
                self.router.learn_choice(
                    Decision.from_bytes(event.decision), shown,
                    None if event.chosen is None else shown[event.chosen],
                    sender=event.person, source=event.source, at=event.at,
                )  # fmt: skip
            case Configured() if event != self.configured:
                self.configured, own = event, self.own.skills if self.own else {}
                # Ours that the router has yet to meet may turn out to be renamed ones.
                self._set_skills({name: own[name] for name in own if name in self.router.skills})
            case Labelled():
                at, skill = math.inf if event.at is None else event.at, event.skill or None
                self.router.teach(event.text, skill, event.person, at, entry=event.entry)
            case Relabelled():
                self.router.relabel(event.id, event.skill, event.entry)
            case Unlabelled():
                self.router.remove_label(event.id)
            case Forgotten():
                for person in event.people:
                    self.router.forget(person)
            case Expired():
                self.router.expire(event.before)

    def _set_skills(self, own: Skills) -> None:
        """Ours, and beside them those of the server that started last."""
        shared = self.configured
        picks = {name for name in (shared.picks if shared else ()) if name not in own}
        picks.update(self.own.picks if self.own else ())
        self.router.set_skills(own, shared.skills if shared else None, picks)

    def _learn(self, event: Feedback) -> None:
        engagement, source = event.dwell, event.source or event.person
        earlier = (event.earlier,) if isinstance(event.earlier, str) else event.earlier or ()
        if event.dwell and "engagement" in earlier:  # The history has it already.
            engagement = self._dwell.rank(event.dwell)
        elif event.dwell:
            engagement = self._dwell.scale(event.dwell, source)
        self.router.learn(
            Decision.from_bytes(event.decision),
            event.rating,
            engagement,
            remark=event.remark,
            sender=event.person,
            source=source,
            at=event.at,
            earlier=earlier,
        )
