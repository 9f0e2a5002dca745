"""What clients were told during a run, what was kept, and every way in which the two disagree."""

import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec import msgpack

from askfew.policies.routing.decision import Decision
from askfew.store.events import Chosen, Event, Feedback
from askfew.store.records import LoggedDecision
from tests.support.redis_servers import logged_commands


@dataclass
class History:
    replies: dict = field(default_factory=lambda: defaultdict(list))
    """By message id, every reply that was no apology."""
    runs: dict = field(default_factory=dict)
    """By run id, each question that was shown with the number that was acknowledged for it."""
    ratings: dict = field(default_factory=dict)
    """By query, the rating that was acknowledged. No query is sent twice."""


@dataclass
class Kept:
    runs: dict
    ratings: list
    """Each query and rating that ever entered the router's stream."""
    lessons: int
    """How many events taught something: those ratings, and what rephrased queries said."""
    routers: list
    """For each replica, how many changes its router has seen, and how it scores one query."""


def faults_in(history, kept):
    faults = [
        f"forked: message {id} got different replies"
        for id, replies in history.replies.items()
        if any(each != replies[0] for each in replies)
    ]
    for id in sorted(history.runs.keys() | kept.runs.keys()):
        if (told := history.runs.get(id)) != (stored := kept.runs.get(id)):
            faults.append(f"answers: run {id} acknowledged {told} and kept {stored}")
    acknowledged, streamed = Counter(history.ratings.items()), Counter(kept.ratings)
    faults += [f"lost: rating {rating}" for rating in acknowledged - streamed]
    faults += [f"doubled: rating {rating}" for rating in streamed - acknowledged]
    for changes, scores in kept.routers:
        if changes - 1 != kept.lessons:  # The first change names the skills.
            faults.append(f"applied: a router took {changes - 1} of {kept.lessons} events")
        if scores != kept.routers[0][1]:
            faults.append("diverged: two routers score one query differently")
    return faults


async def read_kept(store, nodes, replicas):
    runs = {
        run.id: [(answer.question, answer.value) for answer in run.answers]
        async for run in store.archive.runs()
    }
    # The stream is trimmed as it goes, so its whole past is read from the append-only files.
    commands = (command for node in nodes for command in logged_commands(node.folder))
    appending = [b"XADD", store.keys.router("events").encode()]
    events = (msgpack.decode(each[-1], type=Event) for each in commands if each[:2] == appending)
    lessons = [event for event in events if isinstance(event, Feedback | Chosen)]
    ratings = [
        (Decision.from_bytes(event.decision).text, event.rating)
        for event in lessons
        if isinstance(event, Feedback)
        and event.rating is not None
        and "rating" not in (event.earlier or ())
    ]
    routers = [await router_of(store, replica) for replica in replicas]
    return Kept(runs, ratings, len(lessons), routers)


async def router_of(store, replica):
    """Ask a replica one query, and read from the logged decision what its router holds."""
    sender = secrets.token_hex(8)
    await replica.say(sender, "payday wages")
    person = store.signer.digest("person", f"rest:{sender}")
    [decision] = [
        Decision.from_bytes(entry.decision)
        async for entry in store.archive.entries("decisions")
        if isinstance(entry, LoggedDecision) and entry.person == person
    ]
    return int(decision.version.rpartition(":")[2]), decision.scores
