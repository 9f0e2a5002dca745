"""Stars, remarks, choices and dwell times: turning each into one event."""

import secrets
from collections.abc import Sequence

from msgspec import structs

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button
from askfew.assistant.payloads import payload
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import MAX_TEXT, Decision, Query, Target
from askfew.store.conversations import Transaction
from askfew.store.events import Chosen, Feedback, Signal
from askfew.store.keys import Address
from askfew.store.records import (
    Doubt,
    LatestQuery,
    LoggedDecision,
    LoggedSignal,
    PendingDecision,
    Remark,
)
from askfew.store.store import Store

STARS = (1, 2, 3, 4, 5)
FOLLOW_UP_SECONDS = 1800
"""How long after an answer the next message may still be about it."""
LINK_REMINDER = "link:"
SHORTEST_DWELL = 0.001


class FeedbackRecorder:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._signer, self._tallies = settings, store.signer, store.tallies
        self._window = settings.router.link_window_seconds

    def await_feedback(
        self, turn: TurnContext, decision: Decision, *, ask: bool = False
    ) -> PendingDecision:
        """Log a decision, and keep it until its feedback can no longer come."""
        id, stored, skill = secrets.token_hex(8), decision.to_bytes(), decision.skill or ""
        turn.transaction.log(
            LoggedDecision(
                id=id, person=turn.person, at=turn.now, decision=stored,
                asked_for_stars=ask, simulated=turn.simulated,
            )
        )  # fmt: skip
        pending = PendingDecision(
            id=id, decision=stored, skill=skill, wants_stars=ask, rephrases=turn.rephrases,
            source=_network(turn), text=decision.text if len(decision.text) > MAX_TEXT else "",
        )  # fmt: skip
        turn.transaction.keep(pending)
        turn.conversation.latest = LatestQuery(id, turn.now + FOLLOW_UP_SECONDS)
        return pending

    async def latest(self, turn: TurnContext) -> PendingDecision | None:
        """The query that this message may be about."""
        latest = turn.conversation.latest
        if latest and turn.now < latest.until:
            return await turn.transaction.find(PendingDecision, latest.decision)
        return None

    def doubt(self, turn: TurnContext, id: str, query: Query, target: Target | None) -> None:
        """List a query for review, with the answer that was wrong if it had one."""
        skill, entry = (target.skill, target.entry) if target else (None, None)
        turn.transaction.log(
            Doubt(
                id=id, person=turn.person, at=turn.now, text=query.text[:MAX_TEXT],
                skill=skill, entry=entry, simulated=turn.simulated,
                vector=query.vector, encoder=query.encoder,
            )
        )  # fmt: skip

    def ask_for_stars(self, turn: TurnContext, pending: PendingDecision) -> None:
        phrases, pending.wants_stars = self._settings.phrases, False
        buttons = (
            Button(phrases.star * stars, payload("rate", token=pending.id, stars=stars), "star")
            for stars in STARS
        )
        turn.say(phrases.rate, *buttons)

    def rate(self, turn: TurnContext, pending: PendingDecision, rating: float) -> bool:
        """Record a decision's rating. False if it has one already."""
        if pending.rating is not None:
            return False
        pending.rating = rating
        _emit(turn.transaction, pending, turn.now, "rating")
        return True

    def remark(self, turn: TurnContext, pending: PendingDecision, remark: Remark) -> bool:
        """Record what a person said about an answer. False if they have said something already."""
        if pending.remark is not None:
            return False
        pending.remark = remark
        _emit(turn.transaction, pending, turn.now, "remark")
        self._tallies.add("remarks", pending.skill, remark)
        return True

    def choose(
        self,
        turn: TurnContext,
        pending: PendingDecision,
        shown: Sequence[Target],
        chosen: Target | None,
    ) -> None:
        """Teach that one of the targets that were shown is right for a query, or that none is."""
        turn.transaction.emit(
            Chosen(
                decision=pending.decision, person=turn.person, source=_network(turn), at=turn.now,
                shown=[(target.skill, target.entry) for target in shown],
                chosen=shown.index(chosen) if chosen else None,
            )
        )  # fmt: skip

    def track(self, turn: TurnContext, pending: PendingDecision | None, url: str) -> str:
        """The address to send in place of a link: our redirect, if the person can reach it."""
        base = self._settings.public_url or turn.message.origin
        if not (base and pending and turn.message.tracks_links):
            return url
        if pending.link == "none":
            pending.link, pending.link_time = "sent", turn.now
            turn.transaction.remind(LINK_REMINDER + pending.id, turn.now + self._window)
        address = turn.transaction.address
        token = self._signer.sign("link", f"{address.person} {address.place} {pending.id} {url}")
        return f"{base}/go/{token}"

    def read_link(self, token: str) -> tuple[Address, str, str] | None:
        """The conversation, the decision and the target of a link that we signed."""
        if (text := self._signer.verify("link", token)) is None:
            return None
        person, place, id, url = text.split(" ", 3)
        return Address(person, place), id, url

    async def followed(self, transaction: Transaction, id: str, now: float) -> bool:
        """Start timing a dwell. False if this click tells us nothing new."""
        pending = await transaction.find(PendingDecision, id)
        if not pending or pending.link != "sent" or now > pending.link_time + self._window:
            return False
        await self.came_back(transaction, now)
        pending.link, pending.link_time, transaction.conversation.away = "followed", now, id
        transaction.dismiss(LINK_REMINDER + id)
        return True

    async def came_back(self, transaction: Transaction, now: float) -> bool:
        """End the dwell in progress. A return after the window says nothing about the link."""
        if not transaction.conversation.away:
            return False
        pending, transaction.conversation.away = (
            await transaction.find(PendingDecision, transaction.conversation.away),
            None,
        )
        if pending and now <= pending.link_time + self._window:
            self._engage(transaction, pending, now, max(now - pending.link_time, SHORTEST_DWELL))
        return True

    async def close_window(self, transaction: Transaction, id: str, now: float) -> bool:
        """Count a link as unclicked. False if it was clicked, or has been counted."""
        pending = await transaction.find(PendingDecision, id)
        if not pending or pending.link != "sent":
            return False
        self._engage(transaction, pending, now, 0.0)
        return True

    def _engage(
        self, transaction: Transaction, pending: PendingDecision, now: float, dwell: float
    ) -> None:
        pending.link, pending.dwell = "closed", dwell
        _emit(transaction, pending, now, "engagement")
        self._tallies.add("links", pending.skill, "followed" if dwell else "unclicked")


def _emit(transaction: Transaction, pending: PendingDecision, now: float, new: Signal) -> None:
    """Log the new signal, and send the routers all signals so far."""
    person = transaction.address.person
    rating, dwell, remark = pending.rating, pending.dwell, pending.remark
    signals: dict[Signal, object] = {"rating": rating, "engagement": dwell, "remark": remark}
    earlier = tuple(name for name, value in signals.items() if value is not None and name != new)
    transaction.emit(
        Feedback(
            decision=pending.decision, person=person, at=now, source=pending.source,
            rating=rating, dwell=dwell, remark=remark, earlier=earlier or None,
        )
    )  # fmt: skip
    logged = LoggedSignal(id=pending.id, person=person, at=now)
    transaction.log(
        structs.replace(logged, **{"dwell" if new == "engagement" else new: signals[new]})
    )


def _network(turn: TurnContext) -> str:
    return "" if turn.source == turn.person else turn.source
