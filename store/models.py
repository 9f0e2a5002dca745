"""Questionnaire models by version, so that every replica can finish any conversation."""

from dataclasses import dataclass

from askfew.store.connection import Database, Script
from askfew.store.keys import Keys
from askfew.store.retention import DAY, Retention

PUBLISH = Script("publish_model")
DAYS_KEPT = 90


@dataclass(frozen=True, slots=True)
class Published:
    version: str
    at: float


class Models:
    def __init__(self, database: Database, keys: Keys, retention: Retention) -> None:
        self._database, self._keys = database, keys
        self._keep_seconds = round(max(DAYS_KEPT, 2 * retention.conversation_days) * DAY)

    async def history(self, name: str) -> list[Published]:
        """Each version with the time it last became current. The last one is current now."""
        flat = await self._database.call("ZRANGE", self._versions(name), 0, -1, "WITHSCORES")
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return [Published(version.decode(), float(at) / 1000) for version, at in pairs]

    async def lineage(self, name: str) -> list[str]:
        """The versions that led to the current one, which is last. None was rolled back from."""
        history = [each.version for each in await self.history(name)]
        stored = await self._database.call("GET", self._lineage(name))
        lineage: list[str] = (stored or b"").decode().split()
        # The first release keeps none.
        return lineage if lineage[-1:] == history[-1:] else history

    async def publish(
        self, name: str, version: str, model: bytes, now: float, *, back: bool = False
    ) -> None:
        """Going `back` to a version drops those after it from the lineage."""
        lineage = await self.lineage(name)
        replaced = lineage[-1] if lineage else version
        if back and version in lineage:
            lineage = lineage[: lineage.index(version)]
        lineage = [*(each for each in lineage if each != version), version]
        keys = [self._versions(name), self._model(name, version), self._model(name, replaced)]
        arguments = (version, round(now * 1000), model, self._keep_seconds, " ".join(lineage))
        await self._database.run(PUBLISH, [*keys, self._lineage(name)], *arguments, bulk=True)

    async def fetch(self, name: str, version: str) -> bytes | None:
        model: bytes | None = await self._database.call(
            "GET", self._model(name, version), bulk=True
        )
        return model

    def _versions(self, name: str) -> str:
        return self._keys.shared(f"versions:{name}")

    def _lineage(self, name: str) -> str:
        return self._keys.shared(f"lineage:{name}")

    def _model(self, name: str, version: str) -> str:
        return self._keys.shared(f"model:{name}:{version}")
