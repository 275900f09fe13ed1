"""Drivers without e-mail, who log in from a QR code."""

import pytest

from tests.support.company import PASSWORD
from tests.support.installation import MONDAY, set_clock


@pytest.fixture
def driver(admin):
    return admin.post("users", {"fullname": "Josef Král", "role": "Driver"})


def token_for(admin, user):
    return {"token": admin.call(f"users/{user['id']}/phoneCode")["loginUrl"].split("token=")[1]}


@pytest.mark.both_databases
def test_several_drivers_need_no_email_and_everyone_else_does(admin, driver):
    other = admin.post("users", {"fullname": "Jan Král", "role": "Driver", "email": ""})
    assert (other["email"], "inviteUrl" in other) == (None, False)
    assert admin.put(f"users/{driver['id']}", driver) == driver
    assert admin.refused("users", {"fullname": "A", "role": "Admin"}) == {"email": "required"}
    path = f"users/{driver['id']}"
    assert admin.refused(path, {"role": "Admin"}, "PUT") == {"email": "required"}
    assert admin.refused(path, {"password": PASSWORD}, "PUT") == {"email": "neededForPassword"}


def test_a_code_logs_its_driver_in_once(company, admin, driver):
    token = token_for(admin, driver)
    session = company.anyone.call("auth/phone", token)
    assert (session["userData"]["id"], session["userData"]["email"]) == (driver["id"], None)
    assert company.anyone.refused("auth/phone", token) == {"token": "expired"}
    admin.put(f"users/{driver['id']}", {"email": "kral@example.com"})
    assert company.anyone.call("auth/refresh", {"refreshToken": session["refreshToken"]})


@pytest.mark.parametrize("end", ["time", "newer", "deactivated", "promoted"])
def test_a_code_dies(company, admin, driver, end):
    admin.put(f"users/{driver['id']}", {"email": "kral@example.com"})
    token = token_for(admin, driver)
    if end == "time":
        set_clock(MONDAY, "08:16")
    elif end == "newer":
        token_for(admin, driver)
    else:
        change = {"isActive": False} if end == "deactivated" else {"role": "Admin"}
        admin.put(f"users/{driver['id']}", change)
    assert company.anyone.refused("auth/phone", token) == {"token": "expired"}


def test_a_code_sets_no_password_and_an_invitation_logs_nobody_in(company, admin, driver):
    body = token_for(admin, driver) | {"password": PASSWORD}
    assert company.anyone.refused("auth/password", body) == {"token": "expired"}
    invited = admin.put(f"users/{driver['id']}", {"email": "kral@example.com"})
    token = {"token": invited["inviteUrl"].split("token=")[1]}
    assert company.anyone.refused("auth/phone", token) == {"token": "expired"}


def test_only_drivers_get_a_code_and_it_does_not_pass_required_codes(company, admin, driver):
    assert admin.post(f"users/{admin.id}/phoneCode", {}, 409)["code"] == "DRIVERS_ONLY"
    token = token_for(admin, driver)
    admin.put("company", {"totpRequiredFor": "everyone"})
    assert company.anyone.post("auth/phone", token, 401)["code"] == "TOTP_REQUIRED"
