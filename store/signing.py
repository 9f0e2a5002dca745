"""Tokens and hashes made with the key that all replicas share."""

import hashlib
import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode


class Signer:
    def __init__(self, key: bytes) -> None:
        self.key = key

    def digest(self, purpose: str, text: str) -> str:
        """A name for `text` that cannot be guessed or reversed without the key."""
        data = f"{purpose}\0{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(data, key=self.key, digest_size=16).hexdigest()

    def sign(self, purpose: str, text: str) -> str:
        """A token that is safe in a URL. It carries `text` readably, and proves that we made it."""
        body = urlsafe_b64encode(text.encode()).decode().rstrip("=")
        return f"{body}.{self.digest(purpose, body)}"

    def verify(self, purpose: str, token: str) -> str | None:
        """The text of a token that was signed for this purpose, else None."""
        body, _, signature = token.rpartition(".")
        if not (token.isascii() and hmac.compare_digest(signature, self.digest(purpose, body))):
            return None
        return urlsafe_b64decode(body + "==").decode()
