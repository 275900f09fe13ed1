"""The `aso` command."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from flask import Flask
from sqlalchemy.exc import OperationalError

from aso.app import create_app
from aso.demo.installation import open_demo, refuse_demo_database
from aso.dispatch.maps.command import build_from_file
from aso.foundation.core.actor import SYSTEM, Role
from aso.foundation.core.database import transaction
from aso.foundation.core.migrate import migrate
from aso.foundation.core.problems import Problem
from aso.foundation.core.settings import Settings, SetupError, load_settings
from aso.foundation.web.schemas import load
from aso.operations import backups
from aso.operations.doctor import Level, examine
from aso.operations.server import check_port, run_server
from aso.operations.workers import work_alone
from aso.records.accounts.actions import NewUser, create_user, setup_link
from aso.records.accounts.passwords import MIN_PASSWORD_LENGTH
from aso.records.accounts.schemas import UserSchema
from aso.work.customer_mail.sending import remember_all_customers
from aso.work.imports.actions import import_sheet
from aso.work.imports.files import ENCODINGS, MAX_BYTES, read_file
from aso.work.imports.mapping import Mapping, Sheet
from aso.work.imports.report import ImportReport

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_EVERY_INTERFACE = ("0.0.0.0", "::")
_port = click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)


class _Commands(click.Group):
    """Shows an expected error as one line, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Problem, SetupError) as error:
            raise click.ClickException(str(error)) from error
        except OperationalError as error:
            raise click.ClickException(
                f"The database is busy or out of reach: {error.orig}"
            ) from error


@click.group(cls=_Commands)
@click.version_option(package_name="aso")
def commands() -> None:
    """ASO runs a waste and material hauler's day."""
    # The data folder may be one that other users of the machine can read.
    os.umask(0o077)


@contextmanager
def _installation(own_url: str = Settings.public_url) -> Iterator[Flask]:
    """The application, with its database brought up to date."""
    app = create_app(load_settings(own_url=own_url))
    with app.app_context():
        migrate()
        remember_all_customers()
        yield app


@commands.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@_port
def serve(host: str, port: int) -> None:
    """Migrate, then run the UI, the API and the socket, and a worker process beside them."""
    check_port(host, port)
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    own_url = f"http://{address}"
    if host in _EVERY_INTERFACE:
        own_url = f"http://localhost:{port}"
    with _installation(own_url=own_url) as app:
        refuse_demo_database()
        link = setup_link()
    greeting = f"ASO is running at {own_url}"
    if link:
        greeting += f"\nCreate the first admin at {link}"
    run_server(app, address, lambda: click.echo(greeting))


@commands.command()
def worker() -> None:
    """Run one more worker, on any machine that reaches the server's PostgreSQL."""
    settings = load_settings()
    if not settings.postgres_url:
        raise SetupError(
            "aso worker needs the server's ASO_DATABASE_URL. "
            "On SQLite, aso serve runs the only worker itself."
        )
    work_alone(create_app(settings), lambda: click.echo("The ASO worker is running."))


@commands.command()
@_port
def demo(port: int) -> None:
    """Serve a made-up hauler, from a database of its own."""
    check_port("127.0.0.1", port)
    url = f"http://127.0.0.1:{port}"
    with open_demo(url, click.echo) as app:
        greeting = f"The ASO demo is running at {url}"
        for login in app.config["ASO_DEMO_LOGINS"]:
            who = login["access"] or login["role"]
            greeting += f"\n  {who:<10} {login['email']:<26} {login['password']}"
        run_server(app, f"127.0.0.1:{port}", lambda: click.echo(greeting))


@commands.command("create-admin")
@click.option("--email", required=True)
@click.option("--fullname", required=True)
@click.option(
    "--password-stdin",
    is_flag=True,
    help="Read the password from standard input instead of asking.",
)
def create_admin(email: str, fullname: str, password_stdin: bool) -> None:
    """Create an admin, and the database if there is none."""
    if password_stdin:
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True)
    if len(password) < MIN_PASSWORD_LENGTH:
        raise click.ClickException(
            f"The password must have at least {MIN_PASSWORD_LENGTH} characters."
        )
    values = load(
        UserSchema(),
        {"email": email, "fullname": fullname, "password": password, "role": Role.ADMIN},
    )
    with _installation(), transaction():
        create_user(NewUser(**values))
    click.echo(f"Created the admin {values['email']}.")


@commands.command("import")
@click.argument("file", type=_FILE)
@click.option("--mapping", type=_FILE, help="A JSON file that ties fields to columns.")
@click.option("--sheet", help="The sheet of a workbook. By default, the first with a table.")
@click.option("--encoding", type=click.Choice(ENCODINGS), help="By default it is recognised.")
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print only the report, as JSON.")
def import_file(
    file: Path,
    mapping: Path | None,
    sheet: str | None,
    encoding: str | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Import customers, places and plans from a CSV, XLSX, XLS, ODS or GeoJSON file."""
    given_mapping = _read_mapping(mapping) if mapping else Mapping()
    with file.open("rb") as stream:
        # One byte too many is enough for the reader to refuse the file.
        content = stream.read(MAX_BYTES + 1)
    source = Sheet(read_file(content, sheet, encoding, given_mapping.headers()), given_mapping)
    with _installation():
        report = import_sheet(SYSTEM, source, dry_run, file.name)
    if as_json:
        click.echo(json.dumps(report.as_json()))
    else:
        click.echo(_in_words(report, dry_run))


@commands.command()
@click.argument("file", type=_FILE, required=False)
def roads(file: Path | None) -> None:
    """Build the road map from an OpenStreetMap extract, or else from the last one again.

    The server may be running, and then switches to it.
    """
    with _installation():
        build_from_file(file, click.echo)


@commands.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write all data, photos included, to one file. The server may be running."""
    with create_app(load_settings()).app_context():
        backups.back_up(file)
    click.echo(f"Wrote {file}, {file.stat().st_size / 1e6:.1f} MB.")


@commands.command()
@click.argument("file", type=_FILE)
@click.option(
    "--skip-missing-photos", is_flag=True, help="For a daily backup that has lost its photos."
)
def restore(file: Path, skip_missing_photos: bool) -> None:
    """Load a backup into an empty installation, on SQLite or PostgreSQL."""
    with create_app(load_settings()).app_context():
        backups.restore(file, skip_missing_photos)
    click.echo(f"Restored {file}.")


@commands.command()
def doctor() -> None:
    """Check the set-up. It exits with 1 if it finds a fault."""
    with create_app(load_settings()).app_context():
        findings = list(examine())
    for finding in findings:
        click.echo(f"{finding.level:<6}{finding.text}")
    if any(finding.level == Level.FAULT for finding in findings):
        sys.exit(1)


def _read_mapping(path: Path) -> Mapping:
    try:
        return Mapping.from_json(json.loads(path.read_bytes()))
    except ValueError as error:
        raise click.ClickException(f"The mapping is not valid JSON: {error}") from error


def _in_words(report: ImportReport, dry_run: bool) -> str:
    lines = []
    for held in report.problems:
        lines.append(f"Row {held.row}, {held.column or 'whole row'}: {held.message}")
    if report.encoding:
        lines.append(f"Encoding: {report.encoding}")
    if report.unused_columns:
        lines.append(f"Columns not used: {', '.join(report.unused_columns)}")
    for assumption in report.assumptions:
        advice = " Choose another with --sheet." if assumption.code == "sheet" else ""
        lines.append(f"Assumed: {assumption.message}{advice}")

    lines.append(f"{report.rows} rows read, {len(report.problems)} held.")
    updated = report.updated.as_json()
    for name, created in report.created.as_json().items():
        lines.append(f"  {name:<13} {created:>6} new, {updated[name]:>6} updated")
    if dry_run:
        lines.append("This was a dry run. Nothing was changed.")
    return "\n".join(lines)
