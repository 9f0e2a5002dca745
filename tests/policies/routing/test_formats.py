"""Decisions and snapshots as bytes."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies import Bid, Decision, Router, Target
from askfew.policies.routing import tuning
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
        Router.restore(router().snapshot().replace(MAGIC + b"\x02", MAGIC + b"\x03", 1))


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
@pytest.mark.parametrize("version", [1, 2])
def test_every_format_still_opens(algorithm, version):
    """Both algorithms in each fixture have learned that "tax" is a matter for desk."""
    snapshot = gzip.decompress((FIXTURES / f"snapshot-{version}.gz").read_bytes())
    restored = Router.restore(snapshot, encoder=ENCODER, algorithm=algorithm)
    restored.learn(Decision.from_bytes((FIXTURES / "decision-1.bin").read_bytes()), 1.0)
    assert restored.route("tax1 tax2").ranking[0] == "desk"


def test_a_label_from_format_1_settles_its_query_and_can_be_forgotten():
    snapshot = gzip.decompress((FIXTURES / "snapshot-1-labelled.gz").read_bytes())
    restored = Router.restore(snapshot, encoder=ENCODER)
    assert restored.route("PAY5, pay6?").probabilities["trip"] == 1
    restored.forget("ann")
    assert restored.route("pay5 pay6").skill == "pay"


def test_only_what_is_read_of_a_long_query_is_stored():
    learner = router()
    decision = learner.route("pay1 " * 200).with_text("pay1 " * 200 + "ending")
    learner.learn(decision, 1.0)
    assert b"ending" not in decision.to_bytes() + learner.snapshot()


def test_turns_from_format_1_count_while_they_wait_to_be_judged_again(monkeypatch):
    monkeypatch.setattr(tuning, "REVISITS", 1)
    snapshot = gzip.decompress((FIXTURES / "snapshot-1.gz").read_bytes())
    restored = Router.restore(snapshot, encoder=ENCODER, abstain_below=0.25)
    before = restored.similar("tax1 tax2", 3)
    restored.set_skills(restored.skills, picks=list(restored.skills))
    assert len(restored.similar("tax1 tax2", 3)) == len(before) > 1
    assert restored.route("tax1 tax2").target == Target("desk", "main")
