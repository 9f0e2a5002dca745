"""Many conversations at once, while processes are killed and stalled under them."""

import asyncio
import itertools
import random
import signal
import time
from collections import Counter
from contextlib import suppress

from askfew.store.connection import TIMEOUT_SECONDS, StoreDown
from askfew.store.conversations import LEASE_SECONDS
from tests.faults.history import History, faults_in, read_kept
from tests.faults.rig import BUDGET, START, is_apology, question_in, result_in, stars_in
from tests.support.assistants import TOPICS, eventually
from tests.support.redis_servers import PATIENCE, frozen

RESEND_SECONDS = 2
STALL_SECONDS = max(TIMEOUT_SECONDS, LEASE_SECONDS) + 1.5
DUPLICATED = 0.1


class Crowd:
    """People who send each message until it is acknowledged, and some messages more often."""

    def __init__(self, replicas, seed):
        self.replicas, self.seed, self.history = replicas, seed, History()
        self.counts, self.leaving = Counter(), False
        self._numbers = itertools.count(1000)

    async def converse(self, people):
        async with asyncio.TaskGroup() as self._group:
            for number in range(people):
                self._group.create_task(self._converse(f"person{number}"))

    async def _converse(self, sender):
        chance, sent = random.Random(f"{self.seed} {sender}"), []

        async def say(text):
            if sent and chance.random() < DUPLICATED:
                self._send(*chance.choice(sent))  # A late copy of an earlier message.
            sent.append((sender, text, f"{sender}-{len(sent)}"))
            return await self._acknowledged(sent[-1], twice=chance.random() < DUPLICATED)

        while not self.leaving:
            for _ in range(chance.randint(2, 6)):
                await self._rate(say, chance)
            await self._answer(say)

    async def _rate(self, say, chance):
        words = chance.sample(chance.choice(TOPICS[:2]).split(), 2)
        query = " ".join([*words, f"n{next(self._numbers)}"])
        if stars := stars_in(await say(query)):
            number = chance.choice([2, 3, 4, 4, 4])
            await say(stars[number])
            self.history.ratings[query] = number / 4
            if chance.random() < DUPLICATED:
                await say(stars[0])  # A second click is a new message, and must not count.

    async def _answer(self, say):
        replies, answers = await say(START), []
        for _ in range(BUDGET):
            answers.append((question_in(replies), next(self._numbers)))
            replies = await say(str(answers[-1][1]))
        assert result_in(replies), f"the run did not end after {answers}"
        self.history.runs[result_in(replies)["run"]] = answers

    async def _acknowledged(self, message, twice):
        replies, sends, pause = self.history.replies[message[2]], set(), 0.25
        async with asyncio.timeout(2 * PATIENCE):
            if twice:
                self._send(*message)
            while not replies:
                sends.add(self._send(*message))
                # Backing off, or on a slow machine the resends alone would swamp the replicas.
                wait = {"timeout": RESEND_SECONDS + 4 * pause, "return_when": "FIRST_COMPLETED"}
                _, sends = await asyncio.wait(sends, **wait)
                await asyncio.sleep(0 if replies else (pause := min(2 * pause, 4)))
        self.counts["turns"] += 1
        return replies[0]

    def _send(self, sender, text, id):
        """It is never cancelled, so that a reply which comes late is checked too."""

        async def send():
            up = [replica for replica in self.replicas if replica.url] or self.replicas
            self.counts["requests"] += 1
            if not (replies := await up[self.counts["requests"] % len(up)].post(sender, text, id)):
                self.counts["unanswered"] += 1
            elif is_apology(replies):
                self.counts["apologies"] += 1
            else:
                self.history.replies[id].append(replies)

        return self._group.create_task(send())


class Storm:
    """The seed fixes what people do and the order of faults. Their timing is the machine's."""

    def __init__(self, site, nodes, seed):
        self.site, self.nodes, self.chance = site, nodes, random.Random(seed)
        self.crowd = Crowd(site.replicas, seed)

    async def run(self, faults, *, people, turns):
        """Spread the faults over at least `turns` turns."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self.crowd.converse(people))
            for fault in self.chance.sample(faults, len(faults)):
                await self._let_pass(turns // (2 * len(faults)))
                await fault()
            await self._let_pass(max(turns - self.crowd.counts["turns"], people))
            self.crowd.leaving = True

    async def verdict(self, seconds=60):
        """What is still wrong once outboxes have had time to drain and routers to catch up."""
        deadline = time.monotonic() + seconds
        async with self.site.store() as store:
            while True:
                kept = await read_kept(store, self.nodes, self.site.replicas)
                faults = faults_in(self.crowd.history, kept)
                if not faults or time.monotonic() > deadline:
                    return faults
                await asyncio.sleep(1)

    async def kill_replica(self):
        await self._restart(self._a_replica(), signal.SIGKILL)

    async def drain_replica(self):
        await self._restart(self._a_replica(), signal.SIGTERM)

    async def stall_replica(self):
        async with frozen(self._a_replica().process):
            await asyncio.sleep(STALL_SECONDS)

    async def kill_snapshot_writer(self):
        """Wait for a replica to claim the next snapshot, and kill it at once."""
        async with self.site.store() as store:
            claim = store.keys.shared("chore:snapshot")
            await store.database.call("DEL", claim)
            async with asyncio.timeout(3 * PATIENCE):
                pid = None
                while not pid:
                    await asyncio.sleep(0.002)
                    with suppress(StoreDown):
                        pid = await store.database.call("GET", claim)
        [writer] = [each for each in self.site.replicas if each.process.pid == int(pid)]
        await self._restart(writer, signal.SIGKILL)

    async def kill_redis(self):
        node = self.chance.choice(self.nodes)
        await node.stop(signal.SIGKILL)
        await asyncio.sleep(1)
        await node.start()

    async def stall_redis(self):
        async with frozen(self.chance.choice(self.nodes).process):
            await asyncio.sleep(STALL_SECONDS)

    def _a_replica(self):
        return self.chance.choice(self.site.replicas)

    async def _restart(self, replica, how):
        assert await replica.stop(how) == (0 if how == signal.SIGTERM else -how)
        await eventually(replica.start, PATIENCE)

    async def _let_pass(self, turns):
        goal = self.crowd.counts["turns"] + turns
        await eventually(lambda: self.crowd.counts["turns"] >= goal, 5 * PATIENCE)
