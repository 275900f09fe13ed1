"""Checks of an installation's set-up. They change nothing."""

import shutil
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import func, select, text
from sqlalchemy.exc import DatabaseError

from aso.dispatch.roads.osrm import RoadsUnavailable, roads
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.migrate import schema_of
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.mail.faults import Fault, fault_of_connecting
from aso.foundation.mail.models import Mail, MailStatus
from aso.foundation.mail.pausing import current_pause
from aso.foundation.web.pages import STATIC
from aso.operations.backups import daily_backups, has_data, is_sound
from aso.records.accounts.actions import setup_link
from aso.work.plans.models import Plan

OK, NOTE, FAULT = "ok", "note", "FAULT"
_LEAST_FREE_BYTES = 500_000_000


class Finding(NamedTuple):
    level: str
    text: str


def examine() -> Iterator[Finding]:
    is_built, free = (STATIC / "index.html").exists(), shutil.disk_usage(settings().data_dir).free
    yield (
        Finding(OK, "The UI is built.")
        if is_built
        else Finding(FAULT, "The UI is not built. Run: npm run build")
    )
    yield Finding(
        OK if free > _LEAST_FREE_BYTES else FAULT,
        f"{settings().data_dir} has {free / 1e9:.1f} GB free.",
    )
    try:
        yield from _database()
    except (DatabaseError, SetupError) as error:
        yield Finding(FAULT, f"The database cannot be used: {getattr(error, 'orig', error)}")
    yield from _address()
    yield _mail_server()
    yield _road_server()


def _database() -> Iterator[Finding]:
    is_sqlite = not settings().postgres_url
    if not has_data():
        if is_sqlite and daily_backups():
            yield Finding(
                FAULT, f"The database is missing or empty. Restore {daily_backups()[-1]}."
            )
        else:
            yield Finding(
                NOTE, "There is no data yet. aso serve prints a link that creates the first admin."
            )
        return
    if not schema_of(db.session.connection())[1]:
        yield Finding(NOTE, "aso serve will upgrade the database.")
        return
    if is_sqlite and (damage := db.session.scalar(text("PRAGMA quick_check"))) != "ok":
        yield Finding(FAULT, f"The database is damaged. Restore a backup. {damage}")
        return
    yield Finding(
        OK, f"{'SQLite' if is_sqlite else 'PostgreSQL'} answers, with the current schema."
    )
    if setup_link():
        yield Finding(NOTE, "There is no admin. aso serve prints a link that creates one.")
    if db.session.scalar(
        select(Plan.id).where(
            Plan.valid_to.is_(None), Plan.generated_through < clock.today() + 50 * DAY
        )
    ):
        yield Finding(NOTE, "Pickups have not been topped up for days. Is aso serve running?")
    if failed := db.session.scalar(select(func.count(Mail.id)).filter_by(status=MailStatus.FAILED)):
        yield Finding(NOTE, f"Mails that could not be delivered: {failed}.")
    if pause := current_pause():
        yield Finding(
            FAULT, f"Sending is paused, and mail waits. {Fault(pause.error_code, pause.reply)}"
        )
    latest = daily_backups()[-1].name if is_sqlite and daily_backups() else ""
    if latest and not is_sound(daily_backups()[-1]):
        yield Finding(
            FAULT, f"The backup {latest} is damaged. Delete it, and the server makes another."
        )
    elif latest >= f"daily-{clock.today() - DAY}":
        yield Finding(OK, f"The last backup is {latest}. Copy backups to another machine too.")
    else:
        yield Finding(
            NOTE,
            "ASO has made no backup since yesterday. Schedule aso backup, if nothing else backs up.",
        )


def _address() -> Iterator[Finding]:
    if not settings().public_url.startswith("https://"):
        yield Finding(
            NOTE,
            f"Links start with {settings().public_url}. For other machines, set ASO_PUBLIC_URL to https://…",
        )
    elif not settings().proxy_count:
        yield Finding(
            NOTE,
            "ASO_PROXY_COUNT is 0, so all who come through the proxy share one address's limits.",
        )


def _mail_server() -> Finding:
    if (server := settings().mail_server) is None:
        return Finding(NOTE, "ASO_SMTP_URL is not set, so no mail is sent.")
    try:
        with server.connected():
            return Finding(OK, f"The mail server {server.host} answers.")
    except OSError as error:
        return Finding(
            FAULT, f"The mail server {server.host} cannot be used. {fault_of_connecting(error)}"
        )


def _road_server() -> Finding:
    if (source := roads()) is None:
        return Finding(NOTE, "ASO_OSRM_URL is not set, so routes use straight lines.")
    try:
        source.table([(49.8, 15.5), (49.9, 15.6)])
    except RoadsUnavailable:
        return Finding(FAULT, "The server of ASO_OSRM_URL does not answer.")
    return Finding(OK, "The road server answers.")
