"""Checks of an installation's set-up. They change nothing."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import func, select, text
from sqlalchemy.exc import DatabaseError

from aso.dispatch.maps.graphs import current_graph, graph_name
from aso.dispatch.maps.programs import find_osrm
from aso.dispatch.maps.queries import outside_of
from aso.dispatch.roads.connection import RoadsUnavailable
from aso.dispatch.roads.osrm import roads
from aso.dispatch.roads.queries import stored_map
from aso.foundation.core import clock
from aso.foundation.core.backup_status import backup_status
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.migrate import schema_of
from aso.foundation.core.process_locks import is_any_worker_alive
from aso.foundation.core.settings import SetupError, settings
from aso.foundation.mail.faults import Fault, fault_of_connecting
from aso.foundation.mail.models import Mail, MailStatus
from aso.foundation.mail.pausing import current_pause
from aso.foundation.steps.waiting import failed_step_count
from aso.foundation.web.pages import STATIC
from aso.insight.dashboard.backup_warning import backup_warning
from aso.operations.backup_files import opened
from aso.operations.backup_photos import missing_photos
from aso.operations.backups import has_data, is_sound
from aso.operations.daily_backups import daily_backups
from aso.records.accounts.actions import setup_link
from aso.work.plans.models import Plan

_LEAST_FREE_BYTES = 500_000_000
# Pickups are stored eight weeks ahead, so less than this means that days have been missed.
_LEAST_STORED_AHEAD = 50 * DAY


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    level: Level
    text: str


def examine() -> Iterator[Finding]:
    yield _user_interface()
    yield _free_space()
    try:
        yield from _database()
    except (DatabaseError, SetupError) as error:
        yield _fault(f"The database cannot be used: {getattr(error, 'orig', error)}")
    yield from _public_address()
    yield _mail_server()
    yield from _road_server()


def _ok(words: str) -> Finding:
    return Finding(Level.OK, words)


def _note(words: str) -> Finding:
    return Finding(Level.NOTE, words)


def _fault(words: str) -> Finding:
    return Finding(Level.FAULT, words)


def _user_interface() -> Finding:
    if (STATIC / "index.html").exists():
        return _ok("The UI is built.")
    return _fault("The UI is not built. Run: npm run build")


def _free_space() -> Finding:
    free = shutil.disk_usage(settings().data_dir).free
    words = f"{settings().data_dir} has {free / 1e9:.1f} GB free."
    return _ok(words) if free > _LEAST_FREE_BYTES else _fault(words)


def _database() -> Iterator[Finding]:
    """What it holds is looked at only if it is there, current and whole."""
    if not has_data():
        yield _no_data()
        return
    _, is_current = schema_of(db.session.connection())
    if not is_current:
        yield _note("aso serve will upgrade the database.")
        return
    if settings().postgres_url:
        yield _ok("PostgreSQL answers, with the current schema.")
    else:
        verdict = db.session.scalar(text("PRAGMA quick_check"))
        if verdict != "ok":
            yield _fault(f"The database is damaged. Restore a backup. {verdict}")
            return
        yield _ok("SQLite answers, with the current schema.")

    if setup_link():
        yield _note("There is no admin. aso serve prints a link that creates one.")
    yield _worker()
    yield from _failed_steps()
    yield from _top_up()
    yield from _road_map()
    yield from _outgoing_mail()
    yield from _damage_to_last_backup()
    yield _last_backup()


def _no_data() -> Finding:
    if daily_backups():
        return _fault(f"The database is missing or empty. Restore {daily_backups()[-1]}.")
    return _note("There is no data yet. aso serve prints a link that creates the first admin.")


def _worker() -> Finding:
    if is_any_worker_alive():
        return _ok("A worker is running.")
    return _note("No worker is running, so jobs and mail wait. Is aso serve running?")


def _failed_steps() -> Iterator[Finding]:
    count = failed_step_count()
    if count:
        yield _fault(f"Records that a large change failed on: {count}. The log says why.")


def _top_up() -> Iterator[Finding]:
    plans_behind = select(Plan.id).where(
        Plan.valid_to.is_(None), Plan.generated_through < clock.today() + _LEAST_STORED_AHEAD
    )
    if db.session.scalar(plans_behind):
        yield _note("Pickups have not been topped up for days. Is aso serve running?")


def _outgoing_mail() -> Iterator[Finding]:
    failed = db.session.scalar(select(func.count(Mail.id)).filter_by(status=MailStatus.FAILED))
    if failed:
        yield _note(f"Mails that could not be delivered: {failed}.")
    pause = current_pause()
    if pause:
        yield _fault(f"Sending is paused, and mail waits. {Fault(pause.error_code, pause.reply)}")


def _damage_to_last_backup() -> Iterator[Finding]:
    if not daily_backups():
        return
    last = daily_backups()[-1]
    if not is_sound(last):
        yield _fault(f"The backup {last.name} is damaged. Delete it, and the server makes another.")
        return
    with opened(last) as backup:
        missing = missing_photos(backup, last.parent)
    if missing:
        yield _fault(
            f"The backup {last.name} lacks {len(missing)} photos. The next one copies them again."
        )


def _last_backup() -> Finding:
    status = backup_status()
    warning = backup_warning()
    if warning and status and status.error:
        return _fault(f"The daily backup has failed: {status.error}")
    if warning:
        return _note("ASO has made no backup for over a day. Is aso serve running?")
    if status and status.made_at and status.made_at > clock.now() - 2 * DAY:
        return _ok(
            f"The last backup is of {clock.day_of(status.made_at)}, in {status.kept_in}. "
            "Copy that folder to another machine too."
        )
    if settings().backup_days:
        return _note("aso serve has yet to make its first daily backup.")
    return _note("ASO_BACKUP_DAYS is 0. Schedule aso backup, if nothing else backs up.")


def _public_address() -> Iterator[Finding]:
    url = settings().public_url
    if not url.startswith("https://"):
        yield _note(f"Links start with {url}. For other machines, set ASO_PUBLIC_URL to https://…")
    elif not settings().proxy_count:
        yield _note(
            "ASO_PROXY_COUNT is 0, so all who come through the proxy share one address's limits."
        )


def _mail_server() -> Finding:
    server = settings().mail_server
    if server is None:
        return _note("ASO_SMTP_URL is not set, so no mail is sent.")
    try:
        with server.connected():
            return _ok(f"The mail server {server.host} answers.")
    except OSError as error:
        return _fault(f"The mail server {server.host} cannot be used. {fault_of_connecting(error)}")


def _road_map() -> Iterator[Finding]:
    if settings().osrm_url:
        return
    road_map = stored_map()
    if road_map is None:
        yield _note("There is no road map, so routes use straight lines. Run: aso roads FILE")
        return
    if find_osrm() is None or current_graph() != graph_name(road_map.key):
        yield _note("This machine has no graph of the road map yet. aso serve builds it.")
    elif roads() is None:
        yield _note("The road server is not running. Is aso serve running?")
    outside = outside_of(road_map)
    if outside.in_extract:
        yield _note(f"Places outside the road map: {outside.in_extract}. Run: aso roads")
    if outside.beyond_extract:
        yield _note(f"Places that need a larger extract: {outside.beyond_extract}.")


def _road_server() -> Iterator[Finding]:
    source = roads()
    if source is None:
        return
    try:
        # Any two points will do, on its map or off it.
        source.table([(49.8, 15.5), (49.9, 15.6)])
    except RoadsUnavailable as error:
        server = "The server of ASO_OSRM_URL" if settings().osrm_url else "The road server"
        yield _fault(f"{server} does not answer as OSRM should: {error}")
    else:
        yield _ok("The road server answers.")
