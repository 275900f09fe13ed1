import gzip
import json
import re
import shutil
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from aso.foundation import migrations
from aso.foundation.core.migrate import migrate
from aso.foundation.core.settings import SetupError
from aso.operations.backups import back_up, restore
from aso.operations.daily_backups import back_up_daily, daily_backups
from aso.operations.doctor import Level, examine
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.installation import CASES, new_environment, set_clock
from tests.support.server import aso
from tests.support.spreadsheets import download
from tests.support.whole_company import contents, fill, opened

RELEASES = sorted(CASES.glob("release-*.sql.gz"))
# Columns whose contents a migration has given another home. Tests of the upgrade read them through
# the API.
MOVED = {
    "customers": ("search_text",),
    "services": ("bill_by", "vat_rate", "express_surcharge", "waste_code"),
    "company": ("numbering_year", "next_sequence"),
    "routes": ("stops", "place_order"),
    "invoices": ("items", "lines", "seller", "buyer", "rates"),
}


def rows_of(packed):
    """A packed list has each column's distinct values, and which of them each row has."""
    columns = json.loads(zlib.decompress(packed))
    values = [[column["values"][at] for at in column["rows"]] for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def assert_invoices_say_what_they_said(old, new):
    """Their items have gained names, and their lines and parties further fields."""
    # As JSON, whose spacing may differ.
    rates = "SELECT json(rates) FROM invoices ORDER BY id"
    assert query(new, rates) == query(old, rates)
    stored = "SELECT items, lines, seller, buyer FROM invoices ORDER BY id"
    moved = (
        "SELECT items, lines, seller, buyer FROM invoices"
        " JOIN invoice_bodies ON invoice_id = id ORDER BY id"
    )
    for before, after in zip(query(old, stored), query(new, moved), strict=True):
        old_items, old_lines, *old_parties = map(json.loads, before)
        new_items, new_lines = map(rows_of, after[:2])
        new_parties = [json.loads(party) for party in after[2:]]
        for values, named in zip(old_items, new_items, strict=True):
            assert all(value in named.values() for value in values)
        for part, grown in zip(old_lines + old_parties, new_lines + new_parties, strict=True):
            assert part.items() <= grown.items()


def admin_of(app):
    return Caller(
        app, Caller(app).call("auth/login", {"email": "admin@example.com", "password": PASSWORD})
    )


def unpack(release, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(gzip.decompress(release.read_bytes()).decode())
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.mark.both_databases
@pytest.mark.slow
def test_the_commands_bring_everything_back(company, environment, tmp_path):
    fill(company)
    deleted = company.admin.delete(
        f"closures/{company.admin.post('closures', {'date': '2027-05-01'})['id']}"
    )
    file, target = tmp_path / "aso.backup", new_environment(tmp_path / "new")
    assert (
        aso(environment, "backup", file).returncode == aso(target, "restore", file).returncode == 0
    )
    assert file.stat().st_mode & 0o077 == 0
    with opened(target) as restored:
        assert contents(restored) == contents(company.app) | {"logins": []}
        assert admin_of(restored).post("closures", {"date": "2027-05-01"})["id"] > deleted["id"]
        admin_of(restored).post(
            "users", {"fullname": "New", "email": "new@example.com", "role": "Driver"}
        )
        with restored.app_context():
            assert Level.FAULT not in [finding.level for finding in examine()]
            with pytest.raises(SetupError, match="has data"):
                restore(file)
            with pytest.raises(SetupError, match="exists"):
                back_up(file)


@pytest.mark.both_databases
def test_a_backup_taken_during_writes_is_consistent(company, tmp_path):
    work = company.work()
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(
            lambda: [company.admin.report(company.order(work), "done") for _ in range(25)]
        )
        for number in range(3):
            with company.app.app_context():
                back_up(file := tmp_path / str(number))
            assert query(file, "PRAGMA foreign_key_check") == []
            assert query(file, "SELECT count(*) FROM charges") == query(
                file, "SELECT count(*) FROM reports"
            )
        writing.result()


@pytest.mark.both_databases
@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_damaged_backup_is_refused(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with (
        opened(new_environment(tmp_path)) as app,
        app.app_context(),
        pytest.raises(SetupError, match="not an ASO backup"),
    ):
        restore(tmp_path / "file")


@pytest.mark.both_databases
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_releases_database_opens_whole(empty, tmp_path, release):
    """On PostgreSQL this also moves a SQLite installation there."""
    old = unpack(release, tmp_path / "old")
    with opened(new_environment(tmp_path / "new")) as app:
        with app.app_context():
            restore(old)
        with app.app_context():
            back_up(tmp_path / "again")
        for (name,) in query(
            old, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        ):
            if name == "notices":
                continue  # Carried over to `told_sites`, as `test_customer_mail` checks.
            names = [column[1] for column in query(old, f"PRAGMA table_info({name})")]
            columns = ", ".join(
                f'"{column}"' for column in names if column not in MOVED.get(name, ())
            )
            rows = f"SELECT {columns} FROM {name} ORDER BY {columns}"
            # Unit prices have since got three more decimals.
            as_now = re.sub(r'"(unit_)?price"', r"\g<0> * 1000", rows)
            assert name in ("alembic_version", "logins") or query(
                tmp_path / "again", rows
            ) == query(old, as_now), name
        assert_invoices_say_what_they_said(old, tmp_path / "again")
        admin = admin_of(app)
        assert [(each["number"], each["total"]) for each in admin.get("invoices")] == [
            ("20270003", "27.83"),
            ("20270002", "-27.83"),
            ("20270001", "27.83"),
        ]
        assert admin.ids("customers", q="reznicka trebic") == [4]
        assert download(admin, "photos/1").startswith(b"\xff\xd8")
        assert admin.post("customers", {"customerName": "Next"})["id"] == max(
            admin.ids("customers")
        )


def test_an_upgrade_is_preceded_by_a_backup_and_a_newer_database_is_refused(tmp_path, monkeypatch):
    database, present = unpack(RELEASES[-1], tmp_path / "aso.sqlite3"), migrations.__file__
    future = Path(shutil.copytree(Path(present).parent, tmp_path / "migrations"))
    with opened({"ASO_DATA_DIR": str(tmp_path)}) as app, app.app_context():
        migrate()
        [(head,)] = query(database, "SELECT version_num FROM alembic_version")
        (future / "versions/next.py").write_text(
            f"revision, down_revision = 'next', {head!r}\ndef upgrade(): pass"
        )
        monkeypatch.setattr(migrations, "__file__", str(future / "__init__.py"))
        migrate()
        assert query(
            tmp_path / f"backups/before-upgrade-from-{head}.sqlite3",
            "SELECT * FROM alembic_version",
        ) == [(head,)]
        monkeypatch.setattr(migrations, "__file__", present)
        with pytest.raises(SetupError, match="newer release"):
            migrate()
        assert [
            finding.text
            for finding in examine()
            if finding.level == Level.FAULT and "newer" in finding.text
        ]


def test_daily_backups_rotate_but_a_lost_database_keeps_them_and_is_a_fault(empty, tmp_path):
    database = unpack(RELEASES[-1], tmp_path / "aso.sqlite3")
    with opened({"ASO_DATA_DIR": str(tmp_path)}) as app, app.app_context():
        migrate()
        for day in (*range(1, 10), 9):
            set_clock(f"2027-03-0{day}")
            back_up_daily()
        assert [path.stem for path in daily_backups()] == [
            f"daily-2027-03-0{day}" for day in range(3, 10)
        ]
        daily_backups()[-1].write_bytes(b"")
        assert any(
            finding.level == Level.FAULT and "damaged" in finding.text for finding in examine()
        )
    database.unlink()
    with opened({"ASO_DATA_DIR": str(tmp_path)}) as app, app.app_context():
        assert any(
            finding.level == Level.FAULT and "missing" in finding.text for finding in examine()
        )
        assert not database.exists()
        migrate()
        set_clock("2027-03-10")
        back_up_daily()
        assert daily_backups()[-1].stem == "daily-2027-03-09"
        with pytest.raises(SetupError, match="no data"):
            back_up(tmp_path / "nothing")
