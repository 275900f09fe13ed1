import logging

import pyotp
import pytest

from aso.core import clock
from aso.web import rates
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, set_clock

LOGIN = {"email": "admin@example.com", "password": PASSWORD}


class Authenticator:
    def __init__(self, company):
        self.secret, self.minute = company.anyone.call("auth/totpOffer", {})["totpSecret"], 0

    def next_code(self):
        self.minute += 2
        set_clock(MONDAY, f"08:{self.minute:02d}")
        return pyotp.TOTP(self.secret).at(clock.now())

    def enrolment(self):
        return {"totpSecret": self.secret, "code": self.next_code()}


@pytest.fixture
def phone(company, admin):
    phone = Authenticator(company)
    admin.call("auth/totp", phone.enrolment() | {"currentPassword": PASSWORD})
    return phone


def test_a_login_needs_a_fresh_code_and_cannot_bring_a_secret_of_its_own(company, admin, phone):
    anyone = company.anyone
    assert anyone.post("auth/login", LOGIN, 401)["code"] == "CODE_REQUIRED"
    assert anyone.refused("auth/login", LOGIN | Authenticator(company).enrolment()) == {"code": "wrongCode"}
    with_code = LOGIN | {"code": phone.next_code()}
    assert anyone.call("auth/login", with_code)["accessToken"]
    assert anyone.refused("auth/login", with_code) == {"code": "wrongCode"}
    assert phone.secret not in str([admin.get("users"), admin.get("audit", resource="users", recordId=admin.id)])
    admin.call("auth/totp", {"currentPassword": PASSWORD, "code": phone.next_code()})
    assert anyone.call("auth/login", LOGIN)["accessToken"]


@pytest.mark.parametrize("path", ["auth/login", "auth/password"])
def test_codes_are_throttled_and_a_reset_link_does_not_get_round_them(company, admin, phone, path):
    link = {"token": admin.call(f"users/{admin.id}/invitation")["inviteUrl"].partition("=")[2], "password": PASSWORD}
    body = (LOGIN if path == "auth/login" else link) | {"code": "000000x"}
    assert [company.anyone.send("POST", path, body).status_code for _ in range(11)] == [422] * 10 + [429]


def test_required_codes_are_set_up_at_the_next_login_and_reset_by_another_admin(company, admin):
    driver = company.driver()
    admin.put("company", {"totpRequiredFor": "admins"})
    company.anyone.post("auth/refresh", {"refreshToken": admin.session["refreshToken"]}, 401)
    company.anyone.call("auth/refresh", {"refreshToken": driver.session["refreshToken"]})
    assert company.anyone.post("auth/login", LOGIN, 401)["code"] == "TOTP_REQUIRED"
    phone = Authenticator(company)
    again = Caller(company.app, company.anyone.call("auth/login", LOGIN | phone.enrolment()))
    off = {"currentPassword": PASSWORD, "code": phone.next_code()}
    assert again.post("auth/totp", off, 409)["code"] == "TOTP_ENFORCED"
    again.post(f"users/{admin.id}/resetTotp", None, 403)
    again.put("company", {"totpRequiredFor": "nobody"})
    assert not company.user("Admin").call(f"users/{admin.id}/resetTotp")["hasTotp"]
    again.get("users", 401)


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
    assert token["token"] not in str(admin.get("auth/logins"))
    admin.call("auth/revoke", {"id": token["id"]})
    program.get("invoices", 401)


@pytest.mark.parametrize(
    "password", ["password", "Qwertyuiop", "12345678", "Heslo123", "Sunshine2027!", "aaaaaaaaaaaa"]
)
def test_common_passwords_are_refused(admin, password):
    assert admin.refused("auth/changePassword", {"currentPassword": PASSWORD, "password": password}) == {
        "password": "common"
    }


def test_links_ignore_the_host_header_and_proxy_headers_are_not_trusted(company, admin):
    forged = {"Host": "other.example", "X-Forwarded-Host": "other.example", "X-Forwarded-For": "192.0.2.1"}
    assert admin.post(f"users/{admin.id}/invitation", None, 200, headers=forged)["inviteUrl"].startswith(
        "http://127.0.0.1"
    )
    company.anyone.post("auth/login", LOGIN, 200, headers=forged)
    assert {login["address"] for login in admin.get("auth/logins")} == {"127.0.0.1"}


def test_the_log_names_requests_and_no_secret(company, admin, caplog):
    with caplog.at_level(logging.INFO, "aso.requests"):
        refused = company.anyone.send("POST", "auth/login", LOGIN | {"password": "wrong secret"})
        admin.send("GET", "calendarFeed/pickups.ics?token=secret")
    assert len(refused.headers["X-Request-Id"]) == 12
    assert ("POST '/api/auth/login' 401" in caplog.text, "pickups.ics" in caplog.text) == (True, True)
    assert not any(secret in caplog.text for secret in ("secret", admin.session["accessToken"]))


def test_size_nesting_and_rate_have_limits(company, admin, monkeypatch):
    admin.expect(413, "POST", "customers", data=b" " * 1_000_001)
    assert admin.expect(400, "POST", "customers", data=b'{"a":' * 17 + b"1" + b"}" * 17)["code"] == "BAD_JSON"
    driver, other = company.driver(), company.driver()
    monkeypatch.setattr(rates, "OTHERS_PER_MINUTE", 3)
    assert [driver.send("GET", "pickups").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert other.get("pickups") == []


def test_pages_may_load_only_their_own_files(admin):
    policy = admin.send("GET", "health").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "http" not in policy
