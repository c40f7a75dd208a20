"""Which release of DEX this is."""

import tomllib
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path


def dex_version() -> str:
    try:
        return version("dex-fpa")
    except PackageNotFoundError:  # It is run from a clone, through manage.py.
        project = Path(__file__).parents[2] / "pyproject.toml"
        return tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"]
