import io
import logging
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from werkzeug.serving import make_server
from werkzeug.utils import redirect

from aso.dispatch.roads.osrm import Roads, RoadsUnavailable
from aso.foundation.core.database import db
from aso.foundation.web import rates
from aso.records.accounts import passwords
from aso.work.calendar.models import Feed
from aso.work.imports.files import MAX_PACKED_FILES
from tests.support.caller import Caller
from tests.support.company import PASSWORD

LOGIN = {"email": "admin@example.com", "password": PASSWORD}


def test_a_user_sees_and_revokes_their_own_logins_only(company, admin):
    other_device, driver = company.log_in(**LOGIN), company.driver()
    [other] = [login for login in admin.get("auth/logins") if not login["isCurrent"]]
    driver.post("auth/revoke", {"id": other["id"]}, 404)
    admin.call("auth/revoke", {"id": other["id"]})
    other_device.get("users", 401)
    admin.call(f"users/{driver.id}/logOut")
    driver.get("pickups", 401)


@pytest.mark.parametrize(("is_read_only", "status"), [(True, 403), (False, 201)])
def test_an_api_token_works_until_revoked(company, admin, is_read_only, status):
    asked = {"name": "Accounting", "currentPassword": PASSWORD, "isReadOnly": is_read_only}
    token = admin.post("auth/tokens", asked)
    program = Caller(company.app, admin.session | {"accessToken": token["token"]})
    assert program.get("invoices") == []
    program.post("customers", {"customerName": "X"}, status)
    program.post("auth/tokens", asked, 403)
    program.put(f"users/{admin.id}", {"password": "taken over now"}, 403)
    program.post(f"users/{admin.id}/invitation", None, 403)
    program.post("users", {"fullname": "X", "email": "x@example.com", "role": "Admin"}, 403)
    program.put("company", {"totpRequiredFor": "admins"}, 403)
    assert token["token"] not in str(admin.get("auth/logins"))
    admin.call("auth/revoke", {"id": token["id"]})
    program.get("invoices", 401)


@pytest.mark.parametrize(
    "password", ["password", "Qwertyuiop", "12345678", "Heslo123", "Sunshine2027!", "aaaaaaaaaaaa"]
)
def test_common_passwords_are_refused(admin, password):
    assert admin.refused(
        "auth/changePassword", {"currentPassword": PASSWORD, "password": password}
    ) == {"password": "common"}


@pytest.mark.parametrize(
    "password", ["Spravcova1975", "adéla.SPRÁVCOVÁ", "Kompostex-2027!", "SvozOdpad1"]
)
def test_a_password_made_of_ones_own_name_or_the_companys_is_refused(admin, password):
    admin.put("company", {"name": "Kompostex s.r.o."})
    change = {"currentPassword": PASSWORD, "password": password}
    assert admin.refused("auth/changePassword", change) == {"password": "common"}
    admin.call("auth/changePassword", change | {"password": f"{password} u rybníka"})


def test_a_password_is_taken_exactly_as_typed(company):
    password = " Žluťoučký kůň 🐎 " * 10
    company.admin.call("auth/changePassword", {"currentPassword": PASSWORD, "password": password})
    for near in (password.strip(), password.lower(), password[:72]):
        company.anyone.post("auth/login", LOGIN | {"password": near}, 401)
    company.log_in(LOGIN["email"], password)


def test_a_crowd_at_the_login_is_turned_away_while_others_work(company, admin, monkeypatch):
    monkeypatch.setattr(passwords, "_checking", threading.Semaphore(0))
    monkeypatch.setattr(passwords, "_WAIT_SECONDS", 0)
    company.anyone.post("auth/login", LOGIN, 503)
    assert admin.get("users")


def test_a_feeds_link_is_not_stored_and_outlasts_a_change_of_the_secret_key(company, monkeypatch):
    customer, config = company.login_of(company.work()), company.app.config
    path, _, token = (
        customer.put("calendarFeed", {})["url"].partition("/api/")[2].partition("?token=")
    )
    with company.app.app_context():
        assert token not in str(db.session.execute(Feed.__table__.select()).all())
    monkeypatch.setitem(
        config, "ASO", replace(config["ASO"], secret_key="another installation's secret key")
    )
    assert company.anyone.send("GET", path, query={"token": token}).status_code == 200
    assert customer.get("calendarFeed") == {"url": None}


def test_links_ignore_the_host_header_and_proxy_headers_are_not_trusted(company, admin):
    forged = {
        "Host": "other.example",
        "X-Forwarded-Host": "other.example",
        "X-Forwarded-For": "192.0.2.1",
    }
    assert admin.post(f"users/{admin.id}/invitation", None, 200, headers=forged)[
        "inviteUrl"
    ].startswith("http://127.0.0.1")
    company.anyone.post("auth/login", LOGIN, 200, headers=forged)
    assert {login["address"] for login in admin.get("auth/logins")} == {"127.0.0.1"}


def test_the_log_names_requests_and_no_secret(company, admin, caplog):
    with caplog.at_level(logging.INFO, "aso.requests"):
        refused = company.anyone.send("POST", "auth/login", LOGIN | {"password": "wrong secret"})
        admin.send("GET", "calendarFeed/pickups.ics?token=secret")
    assert len(refused.headers["X-Request-Id"]) == 12
    assert ("POST '/api/auth/login' 401" in caplog.text, "pickups.ics" in caplog.text) == (
        True,
        True,
    )
    assert f"user={admin.id} from=127.0.0.1 code=INVALID_CREDENTIALS" in caplog.text
    assert not any(secret in caplog.text for secret in ("secret", admin.session["accessToken"]))


def test_size_nesting_and_rate_have_limits(company, admin, monkeypatch):
    admin.expect(413, "POST", "customers", data=b" " * 1_000_001)
    assert (
        admin.expect(400, "POST", "customers", data=b'{"a":' * 17 + b"1" + b"}" * 17)["code"]
        == "BAD_JSON"
    )
    driver, other = company.driver(), company.driver()
    monkeypatch.setattr(rates, "OTHERS_PER_MINUTE", 3)
    assert [driver.send("GET", "pickups").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert other.get("pickups") == []


@pytest.mark.both_databases
def test_parallel_calls_each_count_once_and_a_new_minute_starts_afresh():
    tally, brief = rates.Tally(seconds=600), rates.Tally(seconds=0)
    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(tally.count, ["a"] * 2000)) == list(range(1, 2001))
    assert [brief.count("a") for _ in range(3)] == [1, 1, 1]


def test_a_workbook_of_very_many_parts_is_refused_unread(admin):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for number in range(MAX_PACKED_FILES + 1):
            archive.writestr(str(number), "")
    assert (
        admin.send("POST", "wasteCodes/import", data=file.getvalue()).json["code"]
        == "FILE_TOO_LARGE"
    )


def test_the_road_servers_redirect_is_not_followed():
    with make_server("127.0.0.1", 0, redirect("/elsewhere")) as server:
        threading.Thread(target=server.handle_request).start()
        with pytest.raises(RoadsUnavailable, match="302"):
            Roads(f"http://127.0.0.1:{server.server_port}").line([(49.8, 15.5), (49.9, 15.6)])


def test_pages_may_load_only_their_own_files(admin):
    policy = admin.send("GET", "health").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "http" not in policy


def test_an_https_installation_keeps_browsers_on_https(company, monkeypatch):
    config = company.app.config
    monkeypatch.setitem(config, "ASO", replace(config["ASO"], public_url="https://svozy.example"))
    refusal = company.anyone.send("TRACE", "health")
    assert refusal.status_code == 405
    assert refusal.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
