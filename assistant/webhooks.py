"""Delivering a finished questionnaire to its webhook, again and again until it is accepted."""

import time

import aiohttp

from askfew.assistant.config.settings import OnFinish, Settings
from askfew.assistant.failures import logger
from askfew.inputs.environment import secret
from askfew.store.records import Delivery
from askfew.store.reminders import Reminder, Reminders

TIMEOUT = aiohttp.ClientTimeout(total=10)
LONGEST_PAUSE_SECONDS = 3600


def credentials(target: OnFinish) -> dict[str, str]:
    if not target.token_env:
        return {}
    return {"Authorization": "Bearer " + secret(target.token_env, "the webhook's token")}


class Webhooks:
    def __init__(
        self, settings: Settings, reminders: Reminders, session: aiohttp.ClientSession
    ) -> None:
        self._targets = {name: entry.on_finish for name, entry in settings.questionnaires.items()}
        self._reminders, self._session = reminders, session
        self._credentials = {name: credentials(target) for name, target in self._targets.items()}

    async def deliver(self, reminder: Reminder) -> None:
        delivery = await self._reminders.delivery(reminder)
        if not delivery or await self._post(delivery, self._targets.get(delivery.questionnaire)):
            await self._reminders.finish(reminder)
        else:
            now = time.time()
            pause = min(max(1, (now - delivery.at) / 2), LONGEST_PAUSE_SECONDS)
            await self._reminders.postpone(reminder, now + pause)

    async def _post(self, delivery: Delivery, target: OnFinish | None) -> bool:
        if not target or not target.webhook:
            return False  # Another replica may have the config that names it.
        headers = {"Content-Type": "application/json", "Idempotency-Key": delivery.run}
        headers |= self._credentials[delivery.questionnaire]
        try:
            async with self._session.post(
                target.webhook,
                data=delivery.body,
                headers=headers,
                timeout=TIMEOUT,
                allow_redirects=False,
            ) as response:
                if 200 <= response.status < 300:
                    return True
                cause = f"status {response.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = type(error).__name__
        logger.warning("The webhook of %s failed (%s); will retry", delivery.questionnaire, cause)
        return False
