"""Where each questionnaire's results went, for webhooks that outlast its place in the config."""

from collections.abc import Iterable

from msgspec import msgpack

from askfew.store.connection import Database
from askfew.store.keys import Keys
from askfew.store.models import Models
from askfew.store.records import Delivery, Record, read
from askfew.store.retention import Retention, milliseconds


class Receiver(Record, tag="receiver/1"):
    """A webhook, without its secrets."""

    url: str
    """Empty if the address has a query, which may hold a key."""
    token_env: str | None
    fingerprint: bytes
    """A slow hash of the whole address and the token."""


class Receivers:
    def __init__(
        self, database: Database, keys: Keys, retention: Retention, models: Models
    ) -> None:
        self._database, self._keys, self._models = database, keys, models
        self._keep_for = milliseconds(retention.run_days + 1)

    async def remember(self, questionnaire: str, receiver: Receiver) -> None:
        stored = msgpack.encode(receiver)
        await self._database.call("SET", self._key(questionnaire), stored, "PX", self._keep_for)

    async def recall(self, questionnaire: str) -> Receiver | None:
        stored = await self._database.call("GET", self._key(questionnaire))
        return read(stored, msgpack.Decoder(Receiver)) if stored else None

    async def successors(self, delivery: Delivery, names: Iterable[str]) -> list[str]:
        """Those of `names` that first came after this run, with a model of its questionnaire."""
        versions = {each.version for each in await self._models.history(delivery.questionnaire)}
        histories = {name: await self._models.history(name) for name in names}
        return [
            name
            for name, history in histories.items()
            if any(each.version in versions for each in history) and history[0].at > delivery.at
        ]

    def _key(self, questionnaire: str) -> str:
        return self._keys.shared(f"receiver:{questionnaire}")
