"""Real servers are killed, their database restarts, and their disk fills.

Nothing acknowledged is lost or doubled.
"""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event, text

from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import migrate
from tests.support.books import Books
from tests.support.company import Company
from tests.support.disk import fill_up, small_disk
from tests.support.importing import table
from tests.support.installation import MONDAY, new_environment
from tests.support.server import Refusal, eventually, running
from tests.support.whole_company import opened

LATER = "2027-03-02"


@contextmanager
def company_in(environment):
    with opened(environment) as app:
        app.config["FAB_PASSWORD_HASH_METHOD"] = "pbkdf2:sha256:1"
        with app.app_context():
            migrate()
        company = Company(app)
        company.environment = environment
        yield company


@pytest.fixture
def own(empty, tmp_path):
    """A company in a database of its own, which no other test's server works in."""
    with company_in(new_environment(tmp_path)) as company:
        yield company


class Reporting:
    """A driver who, like the page, sends each report under its own key."""

    def __init__(self, company, count):
        self.company, self.driver, self.acknowledged, self.refusals = (
            company,
            company.driver(),
            set(),
            [],
        )
        work = company.work()
        self.ids = [company.order(work, self.driver)["id"] for _ in range(count)]

    def send(self, server, ids):
        for id in ids:
            body = {"state": "done", "at": f"{MONDAY}T09:00:00+01:00"}
            try:
                server.call(
                    f"pickups/{id}/states", body, self.driver.session["accessToken"], key=str(id)
                )
                self.acknowledged.add(id)
            except (OSError, Refusal) as error:
                self.refusals.append(getattr(error, "status", None))

    def check_and_finish(self, server):
        admin = self.company.admin
        done = self._done()
        assert self.acknowledged <= set(done)
        assert (
            sorted(
                charge["pickupId"] for charge in admin.get("charges", filter={"pickupId": self.ids})
            )
            == done
        )
        self.send(server, self.ids)
        assert self._done() == self.ids
        assert [len(admin.get(f"pickups/{id}/states")) for id in self.ids] == [1] * len(self.ids)
        assert len(admin.get("charges", filter={"pickupId": self.ids})) == len(self.ids)

    def _done(self):
        return self.company.admin.ids("pickups", filter={"id": self.ids, "state": "done"})


def start(company, server, path, body):
    return server.call(path, body, company.admin.session["accessToken"])["id"]


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_server_killed_amid_reports_an_import_and_an_invoice_run_loses_nothing(own):
    admin, books, reporting = own.admin, Books(own), Reporting(own, 30)
    service = own.service()
    for _ in range(90):
        work = books.work(service=service)
        admin.post("charges", work | {"date": "2027-02-01", "unitPrice": 10, "reason": "x"})
    rows = table(*({"place": f"Místo {number}"} for number in range(1200))).encode()
    upload = admin.post("imports/files", data=rows)["id"]

    def job(id):
        return admin.get(f"jobs/{id}")

    with running(own.environment) as server, ThreadPoolExecutor(3) as pool:
        jobs = [start(own, server, "imports", {"uploadId": upload})]
        eventually(lambda: not job(jobs[0])["canCancel"])
        jobs.append(start(own, server, "invoices/run", {"toDate": "2027-02-28"}))
        for part in range(3):
            pool.submit(reporting.send, server, reporting.ids[part::3])
        eventually(
            lambda: reporting.acknowledged and admin.get("invoices", range=[0, 0]), pause=0.005
        )
        server.kill()
    assert "running" in [job(id)["status"] for id in jobs]

    with running(own.environment, day=LATER) as server:
        reporting.check_and_finish(server)
        eventually(lambda: {job(id)["status"] for id in jobs} == {"done"})
        assert [invoice["net"] for invoice in admin.get("invoices")] == ["10.00"] * 90
        assert (
            len(admin.get("servicePlans")) == len(admin.get("pickups", date="2027-03-08")) == 1200
        )

        issuing = start(own, server, "invoices/issue", {"filter": {}})
        eventually(
            lambda: admin.get("invoices", filter={"status": "issued"}, range=[0, 0]), pause=0.005
        )
        server.kill()
    with running(own.environment, day="2027-03-03"):
        eventually(lambda: job(issuing)["status"] == "done")
    assert sorted(invoice["number"] for invoice in admin.get("invoices")) == [
        f"2027{n:04d}" for n in range(1, 91)
    ]


@pytest.mark.postgres_only
@pytest.mark.restarts_postgres
def test_postgres_crashes_and_restarts_under_load(own):
    reporting = Reporting(own, 45)
    Books(own).done()
    with running(own.environment) as server, ThreadPoolExecutor(3) as pool:
        sending = [pool.submit(reporting.send, server, reporting.ids[part::3]) for part in range(3)]
        eventually(lambda: reporting.acknowledged, pause=0.005)
        subprocess.run(
            os.environ["ASO_TEST_POSTGRES_RESTART"],
            shell=True,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        [each.result() for each in sending]
        assert len(reporting.acknowledged) < len(reporting.ids)
        reporting.check_and_finish(server)
        job = start(own, server, "invoices/run", {"toDate": MONDAY})
        eventually(lambda: own.admin.get(f"jobs/{job}")["status"] == "done", seconds=90)


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_server_whose_disk_fills_keeps_what_it_acknowledged_and_goes_on_once_there_is_room(empty):
    with small_disk() as (disk, environment), company_in(environment) as own:
        reporting = Reporting(own, 5)
        with running(environment) as server:
            with fill_up(disk):
                reporting.send(server, reporting.ids)
                assert server.call(
                    "pickups?range=[0,0]", token=reporting.driver.session["accessToken"]
                )
            assert set(reporting.refusals) == {507}
            reporting.check_and_finish(server)


def test_a_write_that_finds_no_space_changes_nothing_and_works_later(own):
    reporting = Reporting(own, 1)

    def fill_the_disk(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    with own.app.app_context():
        engine = db.engine
    # Migrations that drop a column leave free pages, which a write would use without growing the
    # file.
    with closing(engine.raw_connection()) as connection:
        connection.cursor().execute("VACUUM")
    event.listen(engine, "checkout", fill_the_disk)
    path, body = f"pickups/{reporting.ids[0]}/states", {"state": "done", "note": "ž" * 2000}
    assert (
        reporting.driver.post(path, body, 507, headers={"Idempotency-Key": "k"})["code"]
        == "DISK_FULL"
    )
    assert (own.admin.get(path), own.cost()) == ([], "0.00")
    event.remove(engine, "checkout", fill_the_disk)
    engine.dispose()
    reporting.driver.post(path, body, headers={"Idempotency-Key": "k"})
    assert own.cost() == "100.00"


@pytest.mark.both_databases
def test_a_damaged_schema_is_a_fault_and_no_reason_to_try_again(own):
    with own.app.app_context(), transaction():
        db.session.execute(text("ALTER TABLE closures RENAME TO gone"))
    assert own.admin.get("closures", 500)["code"] == "SERVER_ERROR"
