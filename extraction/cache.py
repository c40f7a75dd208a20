"""The user's folder for what can be made again: cached vectors and starter models."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    folder = Path(os.environ.get("DEX_CACHE") or user_cache_path("dex-fpa"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # Vectors give away much of their text.
    return folder
