"""What the operator sets in the environment, read and checked once.

No message repeats a value: it may be a secret.
"""

import os
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from platformdirs import user_data_path

from extraction.messages import InputError
from extraction.text import LANGUAGES

NAMES = """
    BROKER_URL CACHE DATA DATABASE_URL ENCODER HOST LOG_LEVEL METRICS_TOKEN OIDC_CLIENT_ID
    OIDC_CLIENT_SECRET OIDC_ISSUER PUBLIC_URL S3_ACCESS_KEY S3_ADDRESSING S3_ENDPOINT S3_REGION
    S3_SECRET_KEY SECRET_KEY STORAGE_URL VECTOR_CACHE_MB
""".split()  # noqa: SIM905
NAMES += [f"ENCODER_{language.upper()}" for language in LANGUAGES]
LOG_LEVELS = ["DEBUG", "INFO", "WARNING", "ERROR"]
SHORTEST_KEY = 50
# Alibaba, Tencent and Huawei take the bucket only as part of the host's name.
VIRTUAL_HOST_DOMAINS = (".aliyuncs.com", ".myqcloud.com", ".myhuaweicloud.com")
MAPPED_BYTES = 256 * 1024**2


def setting(name: str) -> str:
    return os.environ.get(f"DEX_{name}", "")


def required(name: str, *, by: str) -> str:
    """Reads a setting that must be given because the setting `by` is."""
    if not setting(name):
        raise InputError(f"DEX_{by} needs DEX_{name} as well.")
    return setting(name)


def require_extra(extra: str, module: str, *, by: str) -> None:
    """Refuses the setting `by` unless the optional dependency that it needs is installed."""
    if find_spec(module) is None:
        raise InputError(
            f"DEX_{by} needs DEX's `{extra}` extra. Install it with: pip install '.[{extra}]'"
        )


def url_in(name: str, *schemes: str, example: str) -> SplitResult | None:
    """Reads a setting that holds a URL with one of the schemes. Gives None if it is not set."""
    if not setting(name):
        return None
    with suppress(ValueError):
        url = urlsplit(setting(name).rstrip("/"))
        if url.scheme in schemes and url.hostname and url.port != 0 and not url.fragment:
            return url
    raise InputError(f"DEX_{name} must look like {example}.")


def refuse_misspelt_names() -> None:
    """Refuses a DEX_ variable whose name is nearly that of a setting.

    Otherwise a slip in DEX_DATABASE_URL would quietly start an empty SQLite database.
    """
    given = [name.removeprefix("DEX_") for name in os.environ if name.startswith("DEX_")]
    for name in given:
        if name in NAMES:
            continue
        if close := get_close_matches(name, NAMES, cutoff=0.8):
            raise InputError(f"DEX has no setting DEX_{name}. Did you mean DEX_{close[0]}?")


def data_folder() -> Path:
    folder = Path(setting("DATA") or user_data_path("dex-fpa")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Gives DEX_SECRET_KEY, or else the key in the data folder, which it makes the first time."""
    if key := setting("SECRET_KEY"):
        if len(key) < SHORTEST_KEY:
            raise InputError(
                f"DEX_SECRET_KEY needs {SHORTEST_KEY} characters or more. Try: openssl rand -hex 32"
            )
        return key
    path = folder / "secret-key"
    if path.exists() and not path.stat().st_size:  # A crash came before it reached the disk.
        path.unlink(missing_ok=True)
    if not path.exists():
        _write_new_key(path)
    return path.read_text()


def _write_new_key(path: Path) -> None:
    # A link appears whole or not at all, so processes that start together agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as file, suppress(FileExistsError):
        file.write(secrets.token_urlsafe(SHORTEST_KEY))
        file.flush()
        os.fsync(file.fileno())
        os.link(file.name, path)


def public_url() -> SplitResult | None:
    """Gives the address at which people reach the server, if that is through a proxy."""
    url = url_in("PUBLIC_URL", "http", "https", example="https://dex.example.org")
    if url is None:
        return None
    # Browsers name their origin in lower case and without the scheme's usual port.
    usual_port = ":443" if url.scheme == "https" else ":80"
    return url._replace(netloc=url.netloc.lower().removesuffix(usual_port))


def database(folder: Path) -> dict[str, Any]:
    """Gives Django's settings for PostgreSQL if it is named, and else for SQLite in the folder."""
    example = "postgres://USER:PASSWORD@HOST:5432/NAME"
    if url_in("DATABASE_URL", "postgres", "postgresql", example=example):
        return _postgres(setting("DATABASE_URL"))
    return _sqlite(folder)


def _postgres(url: str) -> dict[str, Any]:
    require_extra("postgres", "psycopg", by="DATABASE_URL")
    parsed = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    options = {"connect_timeout": 5, **parsed.get("OPTIONS", {})}
    return {**parsed, "OPTIONS": options}


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "dex.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that turns into a writer fails at once instead of waiting its
            # turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                # Whenever another connection writes, SQLite drops its cache but not its mapping.
                f" PRAGMA mmap_size={MAPPED_BYTES}"
            ),
        },
    }


def broker_url() -> str:
    """Checks the address of Redis, and gives it as it was written. It is empty if it is not set."""
    url_in("BROKER_URL", "redis", "rediss", example="redis://:PASSWORD@HOST:6379/0")
    return setting("BROKER_URL")


def file_storage() -> dict[str, Any]:
    url = url_in("STORAGE_URL", "s3", example="s3://BUCKET/FOLDER")
    if url is None:
        return {"BACKEND": "dexweb.storage.FolderStorage"}
    require_extra("s3", "storages", by="STORAGE_URL")
    from botocore.config import Config

    endpoint = url_in("S3_ENDPOINT", "http", "https", example="https://s3.example.org")
    options = {
        "bucket_name": url.hostname,
        "location": url.path.strip("/"),
        # Left without these, boto3 would turn to hosts that the operator never named.
        "endpoint_url": required("S3_ENDPOINT", by="STORAGE_URL"),
        "access_key": required("S3_ACCESS_KEY", by="STORAGE_URL"),
        "secret_key": required("S3_SECRET_KEY", by="STORAGE_URL"),
        "region_name": setting("S3_REGION") or None,
        "max_memory_size": 8 * 1024**2,
        "client_config": Config(
            s3={"addressing_style": s3_addressing(endpoint)},
            # Otherwise uploads end in `aws-chunked` trailers, which many providers refuse.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        ),
    }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}


def s3_addressing(endpoint: SplitResult | None) -> str:
    """Says whether the bucket goes in the path or in the host's name: "path" or "virtual"."""
    needs_virtual = endpoint and str(endpoint.hostname).endswith(VIRTUAL_HOST_DOMAINS)
    usual_style = "virtual" if needs_virtual else "path"
    style = setting("S3_ADDRESSING").lower() or usual_style
    if style not in ("path", "virtual"):
        raise InputError("DEX_S3_ADDRESSING must be path or virtual.")
    return style


def identity_provider() -> dict[str, str] | None:
    example = "https://login.example.org/realms/staff"
    issuer = url_in("OIDC_ISSUER", "http", "https", example=example)
    if issuer is None:
        return None
    require_extra("oidc", "authlib", by="OIDC_ISSUER")
    return {
        "server_metadata_url": f"{issuer.geturl()}/.well-known/openid-configuration",
        "client_id": required("OIDC_CLIENT_ID", by="OIDC_ISSUER"),
        "client_secret": required("OIDC_CLIENT_SECRET", by="OIDC_ISSUER"),
    }


def log_level() -> str:
    level = setting("LOG_LEVEL").upper() or "WARNING"
    if level not in LOG_LEVELS:
        raise InputError(f"DEX_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return level
