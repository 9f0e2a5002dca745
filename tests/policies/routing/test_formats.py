"""Decisions and snapshots as bytes."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies import Bid, Decision, Router
from askfew.policies.routing.snapshot import MAGIC
from tests.support.topics import ENCODER, router

FIXTURES = Path(__file__).with_name("fixtures")


def test_a_decision_survives_its_bytes_without_the_previews():
    decision = router().route("pay1", {"pay": Bid("main", 0.7, "your salary is 5,000")})
    assert Decision.from_bytes(decision.to_bytes()) == decision
    assert b"salary" not in decision.to_bytes()


def test_newer_formats_are_refused():
    with pytest.raises(ValueError, match="Upgrade"):
        Decision.from_bytes(b"\x02" + router().route("pay1").to_bytes()[1:])
    with pytest.raises(ValueError, match="Upgrade"):
        Router.restore(router().snapshot().replace(MAGIC + b"\x01", MAGIC + b"\x02", 1))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.data())
def test_damaged_bytes_are_refused(data):
    snapshot, decision = router().snapshot(), router().route("pay1").to_bytes()
    cut = data.draw(st.integers(0, len(snapshot) - 1))
    flipped = snapshot[:cut] + bytes([snapshot[cut] ^ 0x40]) + snapshot[cut + 1 :]
    for damaged in (snapshot[:cut], flipped):
        with pytest.raises(ValueError, match="snapshot"):
            Router.restore(damaged, encoder=ENCODER)
    with pytest.raises(ValueError, match="damaged"):
        Decision.from_bytes(decision[: cut % len(decision)])


@pytest.mark.parametrize("algorithm", ["ilinucb-plus", "ilinucb"])
def test_format_1_still_opens(algorithm):
    """Both algorithms in the fixture have learned that "tax" is a matter for desk."""
    snapshot = gzip.decompress((FIXTURES / "snapshot-1.gz").read_bytes())
    restored = Router.restore(snapshot, encoder=ENCODER, algorithm=algorithm)
    restored.learn(Decision.from_bytes((FIXTURES / "decision-1.bin").read_bytes()), 1.0)
    assert restored.route("tax1 tax2").ranking[0] == "desk"
