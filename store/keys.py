"""The names of all keys. The part in braces picks the Redis Cluster slot.

A turn writes only to its person's shard, so one script commits all of it or nothing.
"""

from dataclasses import dataclass

SHARDS = 32


def shard_of(digest: str) -> int:
    """The shard of a person's hash, or of a run's id, which starts with the same two digits."""
    return int(digest[:2], 16) % SHARDS


@dataclass(frozen=True, slots=True)
class Address:
    """A conversation: hashes of the person and of the place where they speak."""

    person: str
    place: str

    @property
    def shard(self) -> int:
        return shard_of(self.person)


@dataclass(frozen=True, slots=True)
class Keys:
    namespace: str

    def shared(self, name: str) -> str:
        return f"{self.namespace}:{{shared}}:{name}"

    def router(self, name: str) -> str:
        return f"{self.namespace}:{{router}}:{name}"

    def shard(self, shard: int, name: str) -> str:
        return f"{self.namespace}:{{{shard}}}:{name}"

    def conversation(self, address: Address, name: str) -> str:
        return self.shard(address.shard, f"person:{address.person}:{address.place}:{name}")

    def locate(self, key: str) -> tuple[Address, str]:
        """The inverse of `conversation`."""
        person, place, name = key.partition("}:person:")[2].split(":", 2)
        return Address(person, place), name
