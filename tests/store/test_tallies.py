import pytest

from askfew.store.connection import StoreDown
from askfew.store.tallies import KEPT_SECONDS, Tallies

NOW = 86_400 * 20_000


@pytest.fixture
def replica(assistant):
    return lambda: Tallies(assistant.store.database, assistant.store.keys)


@pytest.mark.parametrize("applied", [False, True])
async def test_counts_from_an_outage_arrive_later_and_once(
    assistant, replica, monkeypatch, applied
):
    tallies, run = replica(), assistant.store.database.run

    async def cut_off(*arguments, **options):
        if applied:
            await run(*arguments, **options)
        raise StoreDown

    with monkeypatch.context() as outage:
        outage.setattr(assistant.store.database, "run", cut_off)
        for _ in range(3):
            tallies.add("apologies")
            with pytest.raises(StoreDown):
                await tallies.flush(NOW)
    await tallies.flush(NOW)
    for period in KEPT_SECONDS:
        assert await replica().read(period, NOW, NOW) == {NOW: {("apologies",): 3}}


async def test_a_breaker_is_open_until_its_replica_says_otherwise_or_falls_silent(replica):
    recovers, dies = replica(), replica()
    for each in (recovers, dies):
        await each.report_breakers(["bank"], NOW - 1)
    assert await replica().open_breakers(NOW) == {"bank": 2}
    await recovers.report_breakers([], NOW)
    assert await replica().open_breakers(NOW) == {"bank": 1}
    assert await replica().open_breakers(NOW + 10) == {}
