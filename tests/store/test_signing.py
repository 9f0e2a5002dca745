from hypothesis import given
from hypothesis import strategies as st

from askfew.store.signing import Signer

SIGNER = Signer(b"key")


@given(st.text())
def test_a_token_holds_only_for_its_purpose_and_its_key(text):
    token = SIGNER.sign("link", text)
    assert SIGNER.verify("link", token) == text
    assert SIGNER.verify("widget", token) is None
    assert Signer(b"other").verify("link", token) is None


@given(st.integers(0, 40), st.integers(0, 3), st.text(max_size=3))
def test_no_edit_of_a_token_passes(at, removed, added):
    token = SIGNER.sign("link", "hello")
    edited = token[:at] + added + token[at + removed :]
    assert edited == token or SIGNER.verify("link", edited) is None
