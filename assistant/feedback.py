"""Stars and dwell times: asking for them, and turning each into one event."""

import secrets
from typing import Literal

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button
from askfew.assistant.payloads import payload
from askfew.assistant.talk import Talk
from askfew.policies.routing.decision import MAX_TEXT, Decision
from askfew.store.conversations import Held
from askfew.store.events import Feedback
from askfew.store.keys import Address
from askfew.store.records import Doubt, LoggedDecision, LoggedSignal, PendingDecision
from askfew.store.store import Store

STARS = (1, 2, 3, 4, 5)
LINK_REMINDER = "link:"
SHORTEST_DWELL = 0.001


class FeedbackDesk:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._signer, self._tallies = settings, store.signer, store.tallies
        self._window = settings.router.link_window_seconds

    def await_feedback(
        self, talk: Talk, decision: Decision, *, ask: bool = False, tried: tuple[str, ...] = ()
    ) -> PendingDecision:
        """Log a decision, and keep it until its feedback can no longer come."""
        id, stored, skill = secrets.token_hex(8), decision.to_bytes(), decision.skill or ""
        talk.held.log(
            LoggedDecision(
                id=id, person=talk.person, at=talk.now, decision=stored,
                asked_for_stars=ask, simulated=talk.simulated,
            )
        )  # fmt: skip
        pending = PendingDecision(
            id=id, decision=stored, skill=skill, tried=tried, wants_stars=ask,
            source=_network(talk), text=decision.text if len(decision.text) > MAX_TEXT else "",
        )  # fmt: skip
        if skill:
            talk.held.keep(pending)
        return pending

    def doubt(self, talk: Talk, id: str, text: str, skill: str | None) -> None:
        talk.held.log(
            Doubt(
                id=id, person=talk.person, at=talk.now, text=text[:MAX_TEXT],
                skill=skill, simulated=talk.simulated,
            )
        )  # fmt: skip

    def ask_for_stars(self, talk: Talk, pending: PendingDecision) -> None:
        phrases, pending.wants_stars = self._settings.phrases, False
        buttons = (
            Button(phrases.star * stars, payload("rate", token=pending.id, stars=stars), "star")
            for stars in STARS
        )
        talk.say(phrases.rate, *buttons)

    def rate(self, talk: Talk, pending: PendingDecision, rating: float) -> bool:
        """Record a decision's rating. False if it has one already."""
        if pending.rating is not None:
            return False
        pending.rating = rating
        self._emit(talk.held, pending, talk.now, None if pending.dwell is None else "engagement")
        talk.held.log(LoggedSignal(id=pending.id, person=talk.person, at=talk.now, rating=rating))
        return True

    def rule_out(self, talk: Talk, decision: Decision, skill: str) -> None:
        """Teach that a skill which was offered and passed over is wrong for the query."""
        stored = decision.for_skill(skill).to_bytes()
        talk.held.emit(
            Feedback(
                decision=stored, person=talk.person, source=_network(talk), at=talk.now, rating=0.0
            )
        )

    def track(self, talk: Talk, pending: PendingDecision | None, url: str) -> str:
        """The address to send in place of a link: our redirect, if the person can reach it."""
        base = self._settings.public_url or talk.message.origin
        if not (base and pending and talk.message.tracks_links):
            return url
        if pending.link == "none":
            pending.link, pending.link_time = "sent", talk.now
            talk.held.remind(LINK_REMINDER + pending.id, talk.now + self._window)
        address = talk.held.address
        token = self._signer.sign("link", f"{address.person} {address.place} {pending.id} {url}")
        return f"{base}/go/{token}"

    def read_link(self, token: str) -> tuple[Address, str, str] | None:
        """The conversation, the decision and the target of a link that we signed."""
        if (text := self._signer.verify("link", token)) is None:
            return None
        person, place, id, url = text.split(" ", 3)
        return Address(person, place), id, url

    async def followed(self, held: Held, id: str, now: float) -> bool:
        """Start timing a dwell. False if this click tells us nothing new."""
        pending = await held.find(PendingDecision, id)
        if not pending or pending.link != "sent" or now > pending.link_time + self._window:
            return False
        await self.came_back(held, now)
        pending.link, pending.link_time, held.state.away = "followed", now, id
        held.dismiss(LINK_REMINDER + id)
        return True

    async def came_back(self, held: Held, now: float) -> bool:
        """End the dwell in progress. A return after the window says nothing about the link."""
        if not held.state.away:
            return False
        pending, held.state.away = await held.find(PendingDecision, held.state.away), None
        if pending and now <= pending.link_time + self._window:
            self._engage(held, pending, now, max(now - pending.link_time, SHORTEST_DWELL))
        return True

    async def close_window(self, held: Held, id: str, now: float) -> bool:
        """Count a link as unclicked. False if it was clicked, or has been counted."""
        pending = await held.find(PendingDecision, id)
        if not pending or pending.link != "sent":
            return False
        self._engage(held, pending, now, 0.0)
        return True

    def _engage(self, held: Held, pending: PendingDecision, now: float, dwell: float) -> None:
        pending.link, pending.dwell = "closed", dwell
        self._emit(held, pending, now, None if pending.rating is None else "rating")
        held.log(LoggedSignal(id=pending.id, person=held.address.person, at=now, dwell=dwell))
        self._tallies.add("links", pending.skill, "followed" if dwell else "unclicked")

    def _emit(
        self,
        held: Held,
        pending: PendingDecision,
        now: float,
        earlier: Literal["rating", "engagement"] | None,
    ) -> None:
        held.emit(
            Feedback(
                decision=pending.decision, person=held.address.person, at=now,
                rating=pending.rating, dwell=pending.dwell, earlier=earlier, source=pending.source,
            )
        )  # fmt: skip


def _network(talk: Talk) -> str:
    return "" if talk.source == talk.person else talk.source
