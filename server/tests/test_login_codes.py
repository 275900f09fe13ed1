import pyotp
import pytest

from aso.foundation.core import clock
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, set_clock
from tests.support.mailbox import text_of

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
    session = admin.change_credentials(
        "auth/totp", phone.enrolment() | {"currentPassword": PASSWORD}
    )
    phone.recovery_codes = session["recoveryCodes"]
    return phone


def test_a_login_needs_a_fresh_code_and_cannot_bring_a_secret_of_its_own(company, admin, phone):
    anyone = company.anyone
    assert anyone.post("auth/login", LOGIN, 401)["code"] == "CODE_REQUIRED"
    assert anyone.refused("auth/login", LOGIN | Authenticator(company).enrolment()) == {
        "code": "wrongCode"
    }
    with_code = LOGIN | {"code": phone.next_code()}
    assert anyone.call("auth/login", with_code)["accessToken"]
    assert anyone.refused("auth/login", with_code) == {"code": "wrongCode"}
    assert phone.secret not in str(
        [admin.get("users"), admin.get("audit", resource="users", recordId=admin.id)]
    )
    admin.call("auth/totp", {"currentPassword": PASSWORD, "code": phone.next_code()})
    assert anyone.call("auth/login", LOGIN)["accessToken"]


@pytest.mark.parametrize("path", ["auth/login", "auth/password"])
def test_codes_are_throttled_and_a_reset_link_does_not_get_round_them(company, admin, phone, path):
    link = {
        "token": admin.call(f"users/{admin.id}/invitation")["inviteUrl"].partition("=")[2],
        "password": PASSWORD,
    }
    body = (LOGIN if path == "auth/login" else link) | {"code": "000000x"}
    assert [company.anyone.send("POST", path, body).status_code for _ in range(11)] == [
        422
    ] * 10 + [429]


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


@pytest.mark.both_databases
def test_a_recovery_code_works_once_and_only_with_the_password(company, admin, phone):
    first, second, *_ = phone.recovery_codes
    company.anyone.post("auth/login", LOGIN | {"password": "wrong", "code": first}, 401)
    company.anyone.call("auth/login", LOGIN | {"code": first.upper().replace(" ", "")})
    assert company.anyone.refused("auth/login", LOGIN | {"code": first}) == {"code": "wrongCode"}
    company.anyone.call("auth/login", LOGIN | {"code": second})
    assert (
        "recovery"
        not in str(
            [admin.get("users"), admin.get("audit", resource="users", recordId=admin.id)]
        ).lower()
    )


@pytest.mark.parametrize("is_lost", [False, True])
def test_required_codes_move_to_a_new_phone_with_the_old_one_or_a_recovery_code(
    company, admin, phone, is_lost
):
    admin.put("company", {"totpRequiredFor": "everyone"})
    new_phone, old_code = Authenticator(company), phone.next_code()
    new_phone.minute = phone.minute - 2
    move = new_phone.enrolment() | {"currentPassword": PASSWORD}
    admin.post("auth/totp", move, 409)
    assert admin.refused("auth/totp", move | {"oldCode": None}) == {"oldCode": "wrongCode"}
    moved = admin.change_credentials(
        "auth/totp", move | {"oldCode": phone.recovery_codes[0] if is_lost else old_code}
    )
    for dead in (phone.next_code(), phone.recovery_codes[1]):
        company.anyone.refused("auth/login", LOGIN | {"code": dead})
    for alive in (new_phone.next_code(), moved["recoveryCodes"][0]):
        company.anyone.call("auth/login", LOGIN | {"code": alive})


def test_people_are_told_when_the_way_into_their_account_changes(company, admin, mailbox):
    def told():
        return [(message["To"], text_of(message).splitlines()[0]) for message in mailbox.arrived()]

    driver, confirmed = (
        company.driver(email="d@example.com", locale="en"),
        {"currentPassword": PASSWORD},
    )
    [code, *_] = driver.change_credentials(
        "auth/totp", Authenticator(company).enrolment() | confirmed
    )["recoveryCodes"]
    company.anyone.call(
        "auth/login", {"email": "d@example.com", "password": PASSWORD, "code": code}
    )
    driver.call("auth/changePassword", confirmed | {"password": "a new password"})
    admin.call(f"users/{driver.id}/resetTotp")
    admin.put(f"users/{driver.id}", {"email": "e@example.com"})
    admin.post("auth/tokens", confirmed | {"name": "Accounting"})
    assert told() == [
        ("d@example.com", "A new authenticator app has been set up for your account."),
        ("d@example.com", "A recovery code of your account has been used. Codes left: 5."),
        ("d@example.com", "Your account’s password has been changed."),
        ("d@example.com", "Login codes have been turned off for your account."),
        ("d@example.com", "Your account now has another address. This one no longer logs in."),
        ("admin@example.com", "K vašemu účtu byl vytvořen nový token pro API."),
    ]
