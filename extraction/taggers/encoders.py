"""Which pretrained encoder serves each language, and where its files are.

Only `download` uses the network.
"""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path

from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text.languages import BY_CODE
from extraction.text.languages.base import EncoderChoice

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_SAMPLE = 1 << 20


def can_run_encoders() -> bool:
    switched_off = os.environ.get("DEX_ENCODER", "").lower() in ("off", "0", "false", "no")
    return not switched_off and all(find_spec(package) for package in ("torch", "transformers"))


def encoder_choice(language: str) -> EncoderChoice:
    if (choice := BY_CODE[language].encoder) is None:
        raise InputError(_("There is no encoder for this language. Choose another method."))
    return choice


def encoder_source(language: str) -> str:
    """A folder, or a name on the Hugging Face hub."""
    return os.environ.get(f"DEX_ENCODER_{language.upper()}") or encoder_choice(language).source


def lacks_encoder(language: str) -> bool:
    """The language has one, and this installation cannot run it."""
    return BY_CODE[language].encoder is not None and encoder_folder(language) is None


def encoder_folder(language: str) -> Path | None:
    """None if this installation cannot run the language's encoder."""
    if not (can_run_encoders() and BY_CODE[language].encoder):
        return None
    source = encoder_source(language)
    folder = Path(source).expanduser()
    if not folder.is_dir():
        from huggingface_hub import try_to_load_from_cache

        try:
            cached = try_to_load_from_cache(source, _FILES[0])
        except ValueError:  # Not a hub name either.
            return None
        if not isinstance(cached, str):
            return None
        folder = Path(cached).parent
    return folder if all((folder / name).is_file() for name in _FILES) else None


def require_encoder(language: str) -> Path:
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
            file.seek(max(0, file.seek(0, os.SEEK_END) - _SAMPLE))
            digest.update(file.read())
    return digest.hexdigest()[:16]


def download(language: str) -> None:
    from huggingface_hub import snapshot_download

    source = encoder_source(language)
    try:
        snapshot_download(source, allow_patterns=list(_FILES))
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        reason = str(error).partition("\n")[0]
        raise InputError(
            _("%(encoder)s could not be downloaded: %(reason)s")
            % {"encoder": source, "reason": reason}
        ) from error
    if not encoder_folder(language):
        raise InputError(
            _("%(encoder)s lacks one of: %(files)s.")
            % {"encoder": source, "files": ", ".join(_FILES)}
        )


def best_tagger(language: str) -> str:
    return "encoder" if encoder_folder(language) else "crf"
