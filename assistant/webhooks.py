"""Delivering a finished questionnaire to its webhook, again and again until it is accepted."""

import os
import time
from collections.abc import Mapping

import aiohttp

from askfew.assistant.config.settings import OnFinish, QuestionnaireSettings, Settings
from askfew.assistant.failures import logger
from askfew.inputs.errors import UserError
from askfew.store.records import Delivery
from askfew.store.reminders import Reminder, Reminders

TIMEOUT = aiohttp.ClientTimeout(total=10)
LONGEST_PAUSE_SECONDS = 3600


def require_tokens(questionnaires: Mapping[str, QuestionnaireSettings]) -> None:
    for name, entry in questionnaires.items():
        if (variable := entry.on_finish.token_env) and not os.environ.get(variable):
            raise UserError(f"The webhook of `{name}` needs {variable}. Set that variable.")


class Webhooks:
    def __init__(
        self, settings: Settings, reminders: Reminders, session: aiohttp.ClientSession
    ) -> None:
        self._targets = {name: entry.on_finish for name, entry in settings.questionnaires.items()}
        self._reminders, self._session = reminders, session
        require_tokens(settings.questionnaires)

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
        if target.token_env:
            headers["Authorization"] = f"Bearer {os.environ[target.token_env]}"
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
