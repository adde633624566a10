"""The secrets in invitations, reset links and tokens. They are random, so a plain hash keeps them safe."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
