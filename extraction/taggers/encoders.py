"""Which pretrained encoder serves each language, and where its files are.

Only `download` uses the network.
"""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from extraction.installing import InstallStep, current_step
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text.languages import BY_CODE
from extraction.text.languages.base import EncoderChoice

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "threadpoolctl", "tokenizers")
_SAMPLE = 1 << 20


def is_switched_off() -> bool:
    return os.environ.get("DEX_ENCODER", "").lower() in ("off", "0", "false", "no")


def can_run_encoders() -> bool:
    # A package that pip is still unpacking is found, but cannot be imported.
    if is_switched_off() or current_step() == InstallStep.PACKAGES:
        return False
    return all(find_spec(package) for package in _PACKAGES)


def encoder_choice(language: str) -> EncoderChoice:
    choice = BY_CODE[language].encoder
    if choice is None:
        raise InputError(_("There is no encoder for this language. Choose another method."))
    return choice


def encoder_source(language: str) -> str:
    """Gives the encoder's folder, or its name on the Hugging Face hub."""
    return os.environ.get(_setting(language)) or encoder_choice(language).source


def _setting(language: str) -> str:
    return f"DEX_ENCODER_{language.upper()}"


def _on_the_hub(language: str) -> tuple[str, str]:
    """Gives the encoder's name and its revision, which a setting may give as NAME@REVISION."""
    name, _at, revision = encoder_source(language).partition("@")
    usual = encoder_choice(language)
    if not revision:
        revision = usual.revision if name == usual.source else "main"
    return name, revision


def lacks_encoder(language: str) -> bool:
    """Says whether the language has an encoder that this installation cannot run."""
    return BY_CODE[language].encoder is not None and encoder_folder(language) is None


def encoder_folder(language: str) -> Path | None:
    """Finds the encoder's files. It is None if this installation cannot run the encoder."""
    if not (can_run_encoders() and BY_CODE[language].encoder):
        return None
    folder = Path(encoder_source(language)).expanduser()
    if not folder.is_dir():
        from huggingface_hub import try_to_load_from_cache

        name, revision = _on_the_hub(language)
        try:
            cached = try_to_load_from_cache(name, _FILES[0], revision=revision)
        except ValueError:  # Not a hub name either.
            return None
        if not isinstance(cached, str):
            return None
        folder = Path(cached).parent
    return folder if all((folder / name).is_file() for name in _FILES) else None


def require_encoder(language: str) -> Path:
    """Finds the encoder's files, or raises an error that says how to install them."""
    if folder := encoder_folder(language):
        return folder
    message = _(
        "The encoder %(encoder)s is not installed. "
        "Install DEX's “encoder” extra, then run “dex prepare”."
    )
    raise InputError(message % {"encoder": encoder_source(language)})


def fingerprint(folder: Path) -> str:
    """Tells encoders apart, wherever they are kept, without reading all their weights."""
    digest = hashlib.sha256()
    for name in _FILES:
        with (folder / name).open("rb") as file:
            digest.update(file.read(_SAMPLE))
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - _SAMPLE))
            digest.update(file.read())
    return digest.hexdigest()[:16]


def download(language: str) -> None:
    from huggingface_hub import constants, hf_hub_download

    name, revision = _on_the_hub(language)
    for file in _FILES:
        try:
            hf_hub_download(name, file, revision=revision)
        except Exception as error:  # The hub's client lets its HTTP library's own errors through.
            message = _(
                "%(encoder)s could not be downloaded from %(hub)s: %(reason)s\n"
                "If that hub cannot be reached from here, set HF_ENDPOINT to a mirror of it. "
                "Or set %(setting)s to a folder that holds %(files)s."
            )
            details = {
                "encoder": name,
                "hub": urlsplit(constants.ENDPOINT).hostname,
                "reason": str(error.__cause__ or error).partition("\n")[0],
                "setting": _setting(language),
                "files": ", ".join(_FILES),
            }
            raise InputError(message % details) from error


def best_tagger(language: str) -> str:
    """Names the most accurate tagger that this installation can run."""
    return "encoder" if encoder_folder(language) else "crf"
