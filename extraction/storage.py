"""A model's folder: its files, and a manifest with the format's version and their checksums."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from extraction.messages import InputError
from extraction.messages import gettext as _

FORMAT = 1
MANIFEST = "model.json"


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of(body: object) -> str:
    return _checksum(json.dumps(body, sort_keys=True).encode())


def write_folder(folder: Path, description: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """Writes a model so that one that was there survives a crash.

    Files are named by their content, and the manifest comes last.
    """
    folder.mkdir(parents=True, exist_ok=True)
    before = _listed_files(folder)
    body = {
        "description": description,
        "files": {name: _checksum(content) for name, content in files.items()},
    }
    for name, content in files.items():
        _write(folder / _stored_name(name, _checksum(content)), content)
    manifest = {"format": FORMAT, "checksum": _checksum_of(body), "body": body}
    _write(folder / MANIFEST, json.dumps(manifest, indent=1).encode())
    for stale in before - _listed_files(folder):
        stale.unlink(missing_ok=True)


def read_folder(folder: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Reads a model's description and files, and checks them against their checksums."""
    if not (folder / MANIFEST).is_file():
        raise InputError(_("%(folder)s holds no DEX model.") % {"folder": folder})
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] <= FORMAT:
            return _read_checked(folder, manifest)
    except (ValueError, KeyError, TypeError, FileNotFoundError) as error:
        message = _("The model in %(folder)s is damaged. Train it again.")
        raise InputError(message % {"folder": folder}) from error
    message = _("The model in %(folder)s comes from a later DEX. Upgrade to use it.")
    raise InputError(message % {"folder": folder})


def _read_checked(
    folder: Path, manifest: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, bytes]]:
    body = manifest["body"]
    if _checksum_of(body) != manifest["checksum"]:
        raise ValueError("The manifest has changed.")
    files = {}
    for name, checksum in body["files"].items():
        files[name] = (folder / _stored_name(name, checksum)).read_bytes()
        if _checksum(files[name]) != checksum:
            raise ValueError(f"{name} has changed.")
    return body["description"], files


def _stored_name(name: str, checksum: str) -> str:
    return Path(name).with_stem(f"{Path(name).stem}-{checksum[:8]}").name


def _write(path: Path, content: bytes) -> None:
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def _listed_files(folder: Path) -> set[Path]:
    """Gives the files that the folder's manifest lists, if it has one that can be read."""
    try:
        files = json.loads((folder / MANIFEST).read_bytes())["body"]["files"]
        return {folder / _stored_name(name, checksum) for name, checksum in files.items()}
    except (ValueError, KeyError, TypeError, FileNotFoundError):
        return set()
