"""Delivering a finished questionnaire to its webhook, again and again until it is accepted."""

import asyncio
import hashlib
import os
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import aiohttp

from askfew.assistant.config.settings import OnFinish, Settings
from askfew.assistant.failures import logger
from askfew.inputs.environment import secret
from askfew.store.connection import StoreDown
from askfew.store.receivers import Receiver
from askfew.store.records import Delivery
from askfew.store.reminders import CLAIM_SECONDS, Reminder, Reminders

TIMEOUT = aiohttp.ClientTimeout(total=600, sock_connect=10)
"""A receiver that is given up on while it works would get the same result again and again."""
LONGEST_PAUSE_SECONDS = 3600
CALLS_PER_ADDRESS = 50
BUSY_PAUSE_SECONDS = 5


def credentials(target: OnFinish) -> str:
    """The webhook's bearer token, if it has one. Raises UserError if its variable is not set."""
    return secret(target.token_env, "the webhook's token") if target.token_env else ""


@dataclass(frozen=True)
class Webhook:
    url: str
    token_env: str | None
    token: str = field(repr=False)


@lru_cache
def _receiver(webhook: Webhook) -> Receiver:
    whole = f"{webhook.url} {webhook.token}".encode()
    fingerprint = hashlib.scrypt(whole, salt=b"askfew webhook", n=2**12, r=8, p=1, dklen=16)
    url = "" if "?" in webhook.url else webhook.url
    return Receiver(url=url, token_env=webhook.token_env, fingerprint=fingerprint)


class Webhooks:
    def __init__(
        self, settings: Settings, reminders: Reminders, session: aiohttp.ClientSession
    ) -> None:
        self._configured = {
            name: Webhook(then.webhook, then.token_env, credentials(then))
            for name, entry in settings.questionnaires.items()
            if (then := entry.on_finish).webhook
        }
        self._reminders, self._receivers, self._session = reminders, reminders.receivers, session
        self._calls: Counter[str] = Counter()

    async def remember_receivers(self) -> None:
        for name, webhook in self._configured.items():
            await self._receivers.remember(name, _receiver(webhook))

    async def deliver(self, reminder: Reminder) -> None:
        delivery = await self._reminders.delivery(reminder)
        if delivery and (pause := await self._attempt(reminder, delivery)):
            await self._reminders.postpone(reminder, time.time() + pause)
        else:
            await self._reminders.finish(reminder, delivery)

    async def _attempt(self, reminder: Reminder, delivery: Delivery) -> float | None:
        """The seconds until the next attempt, or None if the receiver accepted."""
        webhook = self._configured.get(delivery.questionnaire) or await self._trace(delivery)
        if webhook and self._calls[webhook.url] >= CALLS_PER_ADDRESS:
            return BUSY_PAUSE_SECONDS
        failure = await self._call(reminder, delivery, webhook) if webhook else "no known address"
        if not failure:
            return None
        logger.warning("The webhook of %s failed (%s); will retry", delivery.questionnaire, failure)
        return min(max(1, (time.time() - delivery.at) / 2), LONGEST_PAUSE_SECONDS)

    async def _trace(self, delivery: Delivery) -> Webhook | None:
        """The webhook of a questionnaire that has been renamed or removed."""
        names = await self._receivers.successors(delivery, self._configured)
        if len(successors := {self._configured[name] for name in names}) == 1:
            return successors.pop()
        if not (was := await self._receivers.recall(delivery.questionnaire)):
            return None
        token = os.environ.get(was.token_env or "", "").strip()
        # By its fingerprint, so that nobody can edit Redis to have some secret sent to them.
        candidates = (*self._configured.values(), Webhook(was.url, was.token_env, token))
        return next((w for w in candidates if _receiver(w).fingerprint == was.fingerprint), None)

    async def _call(self, reminder: Reminder, delivery: Delivery, webhook: Webhook) -> str | None:
        """Post, and keep the claim meanwhile so that no sweep sends a copy."""
        self._calls[webhook.url] += 1
        posting = asyncio.create_task(self._post(delivery, webhook))
        try:
            while not (await asyncio.wait([posting], timeout=CLAIM_SECONDS / 4))[0]:
                with suppress(StoreDown):
                    await self._reminders.postpone(reminder, time.time() + CLAIM_SECONDS)
            return posting.result()
        finally:
            posting.cancel()
            self._calls[webhook.url] -= 1

    async def _post(self, delivery: Delivery, webhook: Webhook) -> str | None:
        """Why it failed, if it did."""
        key = f"{delivery.run}.{delivery.revision}" if delivery.revision else delivery.run
        headers = {"Content-Type": "application/json", "Idempotency-Key": key}
        if webhook.token:
            headers["Authorization"] = f"Bearer {webhook.token}"
        try:
            async with self._session.post(
                webhook.url,
                data=delivery.body,
                headers=headers,
                timeout=TIMEOUT,
                allow_redirects=False,
            ) as response:
                return None if 200 <= response.status < 300 else f"status {response.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            return type(error).__name__
