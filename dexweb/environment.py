"""What the operator sets in the environment, read and checked once."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path

from extraction.messages import InputError


def data_folder() -> Path:
    folder = Path(os.environ.get("DEX_DATA") or user_data_path("dex-fpa")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("DEX_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()


def public_url() -> SplitResult | None:
    """Where people reach the server, if that is through a proxy."""
    if not (value := os.environ.get("DEX_PUBLIC_URL")):
        return None
    url = urlsplit(value.rstrip("/"))
    if url.scheme not in ("http", "https") or not url.hostname:
        raise InputError(f"DEX_PUBLIC_URL must look like https://dex.example.org, not {value!r}.")
    return url
