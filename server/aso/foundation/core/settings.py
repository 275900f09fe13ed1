"""What an operator configures, read from the environment."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from filelock import FileLock
from flask import current_app
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from aso.foundation.core.smtp import MailServer

MIN_SECRET_LENGTH = 32


class SetupError(Exception):
    """The installation cannot start, for a reason that its operator can fix."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    secret_key: str
    timezone: ZoneInfo
    postgres_url: str | None = None
    public_url: str = "http://127.0.0.1:8000"
    tile_url: str = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
    osrm_url: str | None = None
    osrm_dir: Path | None = None
    map_mirror: str | None = None
    ares_url: str | None = None
    proxy_count: int = 0
    has_samples: bool = False
    backup_days: int = 7
    mail_server: MailServer | None = None

    @property
    def database_url(self) -> str:
        if self.postgres_url:
            return "postgresql+psycopg://" + self.postgres_url.split("://", 1)[1]
        return f"sqlite:///{self.sqlite_path}"

    @property
    def sqlite_path(self) -> Path:
        return self.data_dir / "aso.sqlite3"


def data_dir_of(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("ASO_DATA_DIR") or "~/.aso").expanduser().resolve()


def load_settings(
    environ: Mapping[str, str] = os.environ, own_url: str = Settings.public_url
) -> Settings:
    postgres_url = environ.get("ASO_DATABASE_URL") or None
    if postgres_url and not postgres_url.startswith(("postgresql://", "postgres://")):
        raise SetupError(
            "ASO_DATABASE_URL must start with postgresql://. Leave it unset to use SQLite."
        )
    try:
        make_url(postgres_url or "sqlite://")
    except (ArgumentError, ValueError):
        # The cause would print the password.
        raise SetupError(
            "ASO_DATABASE_URL must be like postgresql://user:password@host/database."
        ) from None
    timezone = environ.get("ASO_TIMEZONE") or "Europe/Prague"
    if timezone not in available_timezones():
        raise SetupError(
            f"ASO_TIMEZONE is {timezone!r}, which is not a zone name like Europe/Prague."
        )
    public_url = environ.get("ASO_PUBLIC_URL") or own_url
    if not public_url.startswith(("http://", "https://")):
        raise SetupError("ASO_PUBLIC_URL must start with https:// or http://.")
    osrm_url = _web_address(environ, "ASO_OSRM_URL")
    osrm_dir = environ.get("ASO_OSRM_DIR")
    data_dir = data_dir_of(environ)
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret_key = environ.get("ASO_SECRET_KEY") or stored_token(data_dir, "secret")
    except OSError as error:
        raise SetupError(
            f"ASO_DATA_DIR ({data_dir}) cannot be written: {error.strerror}."
        ) from error
    if len(secret_key) < MIN_SECRET_LENGTH:
        raise SetupError(f"ASO_SECRET_KEY must have at least {MIN_SECRET_LENGTH} characters.")
    return Settings(
        data_dir=data_dir,
        secret_key=secret_key,
        timezone=ZoneInfo(timezone),
        postgres_url=postgres_url,
        public_url=public_url.rstrip("/"),
        tile_url=environ.get("ASO_TILE_URL", Settings.tile_url),
        osrm_url=osrm_url,
        osrm_dir=Path(osrm_dir).expanduser().resolve() if osrm_dir else None,
        map_mirror=_web_address(environ, "ASO_MAP_MIRROR"),
        ares_url=_ares_url(environ),
        proxy_count=_count(environ, "ASO_PROXY_COUNT", 0),
        backup_days=_count(environ, "ASO_BACKUP_DAYS", Settings.backup_days),
        mail_server=_mail_server(environ.get("ASO_SMTP_URL"), public_url),
        has_samples=environ.get("ASO_SAMPLES") == "1",
    )


def _web_address(environ: Mapping[str, str], name: str) -> str | None:
    url = environ.get(name, "").rstrip("/") or None
    if url and not url.startswith(("http://", "https://")):
        raise SetupError(f"{name} must start with http:// or https://.")
    return url


def _ares_url(environ: Mapping[str, str]) -> str | None:
    """A bare host gets the path that ARES has."""
    url = _web_address({"ASO_ARES_URL": "https://ares.gov.cz", **environ}, "ASO_ARES_URL")
    return f"{url}/ekonomicke-subjekty-v-be/rest" if url and not urlsplit(url).path else url


def _count(environ: Mapping[str, str], name: str, usual: int) -> int:
    given = environ.get(name) or str(usual)
    if not given.isdecimal():
        raise SetupError(f"{name} must be a whole number.")
    return int(given)


def _mail_server(url: str | None, public_url: str) -> MailServer | None:
    try:
        return (
            MailServer.from_url(url, urlsplit(public_url).hostname or "localhost") if url else None
        )
    except ValueError:
        # The cause would print the password.
        example = "smtp://user:password@host:587?from=office@example.com"
        raise SetupError(f"ASO_SMTP_URL must be like {example}, without accents.") from None


def stored_token(data_dir: Path, name: str) -> str:
    """A random text, which is made on first use."""
    path = data_dir / name
    with FileLock(data_dir / f"{name}.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()


def settings() -> Settings:
    current: Settings = current_app.config["ASO"]
    return current
