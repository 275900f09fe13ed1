"""No caller takes the connections that others need."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from aso.foundation.core.database import db
from aso.foundation.web import admission, exporting
from tests.support.caller import Caller
from tests.support.server import eventually, running
from tests.test_bookkeeping import someone_writing
from tests.test_faults import own  # noqa: F401 (a fixture)


@pytest.fixture
def slow_exports(monkeypatch):
    """Exports stop halfway, with their connection, until this is set."""
    may_finish, export_rows = threading.Event(), exporting.export_rows

    def slowly(*arguments, **options):
        db.session.connection()
        may_finish.wait(60)
        return export_rows(*arguments, **options)

    monkeypatch.setattr(exporting, "export_rows", slowly)
    yield may_finish
    may_finish.set()


def export(company, caller):
    twin = Caller(company.app, caller.session)
    with twin.send("GET", "customers/export") as answer:
        return answer.status_code


@pytest.mark.both_databases
def test_exports_wait_their_turn_without_a_connection_up_to_a_limit(company, admin, slow_exports):
    driver, clerk = company.driver(), company.clerk("accountant")
    with company.app.app_context():
        connections = db.engine.pool
    most = 2 + admission.MOST_WAITING_OF_ONE
    with ThreadPoolExecutor(most + 2) as pool:
        exports = [pool.submit(export, company, admin) for _ in range(most + 1)]
        assert next(as_completed(exports)).result() == 429
        eventually(lambda: connections.checkedout() == 2)

        exports.append(pool.submit(export, company, clerk))
        eventually(lambda: connections.checkedout() == 3)
        assert driver.get("pickups") == admin.get("pickups") == []
        slow_exports.set()
        assert sorted(each.result() for each in exports) == [200] * (most + 1) + [429]


def test_a_call_whose_login_ends_while_it_waits_is_refused(company, admin, slow_exports):
    clerk = company.clerk("accountant")
    with ThreadPoolExecutor(3) as pool:
        exports = [pool.submit(export, company, clerk) for _ in range(3)]
        eventually(lambda: admission._EXPORTS._waiting)
        admin.delete(f"users/{clerk.id}")
        slow_exports.set()
        assert sorted(each.result() for each in exports) == [200, 200, 401]


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_flood_from_one_login_leaves_a_real_server_to_the_others(own):  # noqa: F811
    driver = own.driver()
    own.order(driver=driver)
    token = own.admin.session["accessToken"]

    def call(path, body=None):
        request = Request(f"{server.url}/api/{path}", body, {"Authorization": f"Bearer {token}"})
        try:
            with urlopen(request) as answer:
                answer.read()
                return answer.status
        except HTTPError as refusal:
            refusal.close()
            return refusal.status

    flood = 6 + admission.MOST_WAITING_OF_ONE
    with running(own.environment) as server, ThreadPoolExecutor(flood + 43) as pool:
        # A write that waits for the lock holds its connection.
        with someone_writing(own.app):
            body = b'{"customerName": "Jedna z mnoha"}'
            writes = [pool.submit(call, "customers", body) for _ in range(flood + 1)]
            assert next(as_completed(writes)).result() == 429
            exports = [pool.submit(call, "pickups/export?format=csv") for _ in range(42)]
            assert len(server.call("pickups", token=driver.session["accessToken"])) == 1
        assert server.token("admin@example.com")
        assert [each.result() for each in exports] == [200] * 42
        assert sorted(each.result() for each in writes) == [201] * flood + [429]
