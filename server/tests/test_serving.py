import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.company import PASSWORD
from tests.support.installation import ROOT, new_environment
from tests.support.server import aso, create_admin, eventually, running


@pytest.fixture(scope="module")
def server(app, environment):
    """A real server on the database that the test client also uses, as a second server would."""
    with running(environment) as server:
        yield server


def listen(server, caller=None, token=None, **options):
    protocols = ["aso", token or caller.session["accessToken"]]
    return connect(
        f"ws://127.0.0.1:{server.port}/api/notifications/ws",
        subprotocols=protocols,
        proxy=None,
        **options,
    )


def next_message(socket):
    return json.loads(socket.recv(timeout=20))


@pytest.mark.both_databases
def test_notifications_reach_their_recipients_only(company, server):
    driver = company.driver()
    with listen(server, company.admin) as office, listen(server, driver) as cab:
        pickup = company.order(isExpress=True)
        assert (office.subprotocol, office.protocol.extensions) == ("aso", [])
        assert next_message(office).items() >= {"code": 1, "pickupId": pickup["id"]}.items()
        company.assign(driver, pickup)
        assert next_message(cab)["code"] == 0


@pytest.mark.both_databases
def test_a_notification_waits_for_someone_who_is_away(company, server):
    missed = [company.order(isExpress=True) for _ in range(2)]
    with listen(server, company.admin) as office:
        assert next_message(office)["pickupId"] == missed[-1]["id"]
        later = company.order(isExpress=True)
        assert next_message(office)["pickupId"] == later["id"]


def test_a_socket_needs_a_login_and_ends_with_it(company, server):
    with pytest.raises(InvalidStatus, match="401"), listen(server, token="nonsense"):
        pass
    with (
        pytest.raises(InvalidStatus, match="403"),
        listen(server, company.admin, origin="https://other.example"),
    ):
        pass
    driver = company.driver()
    with listen(server, driver, origin=server.url) as cab:
        company.admin.delete(f"users/{driver.id}")
        with pytest.raises(ConnectionClosed):
            next_message(cab)


@pytest.mark.both_databases
def test_open_sockets_leave_connections_for_requests(company, server):
    with ThreadPoolExecutor(10) as pool:
        sockets = list(pool.map(lambda _: listen(server, company.admin).__enter__(), range(60)))
        assert server.call("health") == {"status": "ok"}
        list(pool.map(lambda socket: closing(socket).__exit__(), sockets))


@pytest.mark.slow
def test_a_new_installation_goes_from_its_setup_link_through_an_import_to_a_top_up(tmp_path):
    environment = new_environment(tmp_path)
    with running(environment) as server:
        token = server.wait_for("/setup?token=").strip().rpartition("=")[2]
        person = {"fullname": "První", "email": "admin@example.com", "password": PASSWORD}
        access = server.call("auth/setup", person | {"token": token})["accessToken"]
        imported = aso(environment, "import", ROOT / "fixtures/import-sample.csv", "--json")
        assert json.loads(imported.stdout)["created"]["servicePlans"] == 6
        assert len(server.call("pickups?tab=2", token=access)) == 1
        with listen(server, token=access) as office:
            server.process.terminate()
            with pytest.raises(ConnectionClosed) as closed:
                next_message(office)
        assert closed.value.rcvd is not None, "the server said goodbye, and did not just time out"
        assert server.process.wait() == 0
    with running(environment, day="2027-09-06") as server:
        access = server.token("admin@example.com")
        eventually(lambda: server.call("pickups?tab=2", token=access))
        assert len(server.call("pickups?tab=2", token=access)) == 1


@pytest.mark.slow
def test_commands_explain_what_is_wrong(tmp_path):
    environment = new_environment(tmp_path)
    create_admin(environment)
    again = aso(
        environment,
        "create-admin",
        "--email",
        "ADMIN@example.com",
        "--fullname",
        "X",
        "--password-stdin",
        stdin=PASSWORD,
    )
    (tmp_path / "empty.csv").touch()
    empty = aso(environment, "import", tmp_path / "empty.csv")
    assert (again.returncode, again.stderr) == (
        1,
        "Error: These fields are not valid: email (taken).\n",
    )
    assert (empty.returncode, empty.stderr) == (1, "Error: The file has no rows.\n")


@pytest.mark.slow
def test_the_demo_is_a_whole_company_that_serve_refuses(tmp_path):
    with running({"ASO_DATA_DIR": str(tmp_path)}, "demo", day="2027-03-07") as demo:
        sessions = [
            demo.call("auth/login", {"email": login["email"], "password": login["password"]})
            for login in demo.call("installation")["demoLogins"]
        ]
        accesses = [session["userData"]["access"] for session in sessions]
        assert accesses == ["full", "dispatcher", "accountant", None, None]
        admin, _, _, driver, customer = (session["accessToken"] for session in sessions)
        counts = [
            len(demo.call(path, token=admin))
            for path in ("customers", "pickupPlaces", "users?role=Driver")
        ]
        assert counts == [69, 451, 15]
        months = demo.call("serviceUsings/aggregated?groupBy=month", token=admin)
        assert [(month["unpricedCount"], month["pickupCount"] > 200) for month in months] == [
            (0, True)
        ] * 7
        assert demo.call("pickups/directionsUrl", token=driver)["url"], (
            "there is work even on a Sunday"
        )
        monday = demo.call("board?date=2027-03-08", token=admin)
        # The skip trucks have no rounds, so their Monday is left to plan.
        routed = [lane for lane in monday["lanes"] if lane["stops"]]
        assert len(routed) >= 12
        assert not any(lane["isStale"] for lane in routed)
        hires = demo.call("skipHires", token=admin)
        assert len({hire["state"] for hire in hires}) == 5
        assert demo.call("statistics", token=customer)["pickupCount"] > 100
    refused = aso({"ASO_DATA_DIR": str(tmp_path / "demo")}, "serve", "--port", demo.port)
    assert (refused.returncode, "demo's database" in refused.stderr) == (1, True)
