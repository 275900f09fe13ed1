from datetime import timedelta

import jwt
import pytest

from aso.records.accounts import guesses, logins
from aso.records.accounts.actions import setup_link
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.installation import set_clock


def refresh(company, session, status=200):
    return company.anyone.post("auth/refresh", {"refreshToken": session["refreshToken"]}, status)


def token_in(link):
    return link.split("?token=")[1]


def guess(company, password, address="127.0.0.1", email="admin@example.com"):
    body = {"email": email, "password": password}
    return company.anyone.send(
        "POST", "auth/login", body, environ_base={"REMOTE_ADDR": address}
    ).status_code


@pytest.mark.both_databases
def test_the_setup_link_makes_the_first_admin_once(empty):
    anyone = Caller(empty)
    with empty.app_context():
        token = token_in(setup_link())
    person = {"fullname": "První", "email": "first@example.com", "password": PASSWORD}
    assert anyone.get("installation")["needsSetup"]
    assert anyone.refused("auth/setup", person | {"token": "guess"}) == {"token": "expired"}
    assert anyone.post("auth/setup", person | {"token": token})["userData"]["role"] == "Admin"
    assert anyone.refused("auth/setup", person | {"token": token, "email": "b@example.com"}) == {
        "token": "expired"
    }
    assert not anyone.get("installation")["needsSetup"]


def test_login_gives_the_role_and_its_abilities(company):
    company.driver(email="Ridic@Example.com", fullname="Jiří Řezníček")
    session = company.log_in(" RIDIC@example.com ").session
    user = session["userData"]
    assert (user["fullname"], user["role"], user["customerId"]) == ("Jiří Řezníček", "Driver", None)
    assert {"action": "read", "subject": "Auth"} in user["ability"]
    assert not [
        ability for ability in user["ability"] if ability["subject"] in ("all", "statistics")
    ]
    claims = [
        jwt.decode(session[name], options={"verify_signature": False})
        for name in ("accessToken", "refreshToken")
    ]
    assert [claim["exp"] - claim["iat"] for claim in claims] == [15 * 60, 30 * 24 * 3600]


def test_an_unknown_address_is_answered_like_a_wrong_password(company):
    company.admin.post(
        "users", {"fullname": "Invited", "email": "invited@example.com", "role": "Driver"}
    )
    answers = [
        company.anyone.post("auth/login", {"email": email, "password": "wrong"}, 401)
        for email in ("admin@example.com", "nobody@example.com", "invited@example.com")
    ]
    assert answers[0] == answers[1] == answers[2]


def test_an_expired_access_token_is_refused(company, monkeypatch):
    monkeypatch.setattr(logins, "ACCESS_LASTS", timedelta(seconds=-1))
    company.log_in("admin@example.com").get("users", 401)


def test_refresh_renews_both_tokens(company):
    first = company.admin.session
    second = refresh(company, first)
    assert second["accessToken"] != first["accessToken"]
    assert second["refreshToken"] != first["refreshToken"]
    assert Caller(company.app, second).get("users")
    company.anyone.post("auth/refresh", {"refreshToken": first["accessToken"]}, 401)


def test_a_refresh_token_works_until_its_successor_is_used(company):
    first = company.admin.session
    refresh(company, first)
    after_the_lost_answer = refresh(company, first)
    third = refresh(company, after_the_lost_answer)
    refresh(company, first, 401)
    refresh(company, third)


def test_two_tabs_refreshing_at_once_both_stay_logged_in(company):
    tabs = [refresh(company, company.admin.session) for _ in range(2)]
    for tab in tabs:
        assert Caller(company.app, refresh(company, tab)).get("users")


@pytest.mark.both_databases
def test_a_login_that_is_used_every_day_ends_in_the_night_after_ninety_days(company):
    set_clock("2027-05-30", "02:50")
    last = refresh(company, company.admin.session)
    set_clock("2027-05-30", "03:01")
    refresh(company, last, 401)
    with company.app.app_context():
        logins.forget_expired_logins()
    Caller(company.app, last).get("users", 401)


def test_logout_ends_only_that_login(company):
    phone = company.log_in("admin@example.com")
    phone.call("auth/logout")
    phone.get("users", 401)
    refresh(company, phone.session, 401)
    assert company.admin.get("users")


def test_guessing_is_throttled_without_locking_the_owner_out(company):
    assert [guess(company, "wrong", "127.0.0.2") for _ in range(11)] == [401] * 10 + [429]
    assert guess(company, PASSWORD, "127.0.0.2") == 429
    assert guess(company, PASSWORD) == 200
    set_clock("2027-03-01", "08:16")
    assert guess(company, PASSWORD, "127.0.0.2") == 200


def test_guessing_from_many_addresses_is_throttled_too(company):
    answers = [guess(company, "wrong", f"127.0.1.{n}") for n in range(guesses.MOST_FOR_ACCOUNT + 1)]
    assert answers[-2:] == [401, 429]


def test_an_invitation_sets_a_password_once(company, admin):
    invited = admin.post(
        "users", {"fullname": "Nový", "email": "new@example.com", "role": "Driver"}
    )
    token = token_in(invited["inviteUrl"])
    assert "inviteUrl" not in admin.get(f"users/{invited['id']}")
    assert company.anyone.refused("auth/password", {"token": token, "password": "short"}) == {
        "password": "weak"
    }
    company.anyone.call("auth/password", {"token": token, "password": PASSWORD})
    assert company.log_in("new@example.com").id == invited["id"]
    assert company.anyone.refused("auth/password", {"token": token, "password": PASSWORD}) == {
        "token": "expired"
    }


def test_an_invitation_expires_and_can_be_replaced(company, admin):
    invited = admin.post(
        "users", {"fullname": "Nový", "email": "new@example.com", "role": "Driver"}
    )
    set_clock("2027-03-09")
    company.anyone.refused(
        "auth/password", {"token": token_in(invited["inviteUrl"]), "password": PASSWORD}
    )
    again = admin.call(f"users/{invited['id']}/invitation")
    company.anyone.call(
        "auth/password", {"token": token_in(again["inviteUrl"]), "password": PASSWORD}
    )


def test_a_repeated_post_does_not_store_the_invitation(admin):
    body, key = (
        {"fullname": "Nový", "email": "new@example.com", "role": "Driver"},
        {"Idempotency-Key": "k"},
    )
    assert "inviteUrl" in admin.post("users", body, headers=key)
    assert "inviteUrl" not in admin.post("users", body, headers=key)


def test_changing_a_password_ends_every_earlier_login_even_a_copy_of_this_one(company):
    here = company.driver(email="d@example.com")
    elsewhere = company.log_in("d@example.com")
    wrong = {"currentPassword": "wrong", "password": "a new password"}
    assert here.refused("auth/changePassword", wrong) == {"currentPassword": "wrongPassword"}
    copied = Caller(company.app, here.session)
    here.change_credentials("auth/changePassword", wrong | {"currentPassword": PASSWORD})
    here.get("pickups")
    copied.get("pickups", 401)
    elsewhere.get("pickups", 401)
    company.log_in("d@example.com", "a new password")


def test_deactivation_ends_logins_for_good(company, admin):
    driver = company.driver(email="d@example.com")
    admin.delete(f"users/{driver.id}")
    assert admin.get(f"users/{driver.id}", 410)["code"] == "DEACTIVATED_USER"
    assert guess(company, PASSWORD, email="d@example.com") == 401
    admin.put(f"users/{driver.id}", {"isActive": True})
    driver.get("pickups", 401)
    refresh(company, driver.session, 401)
    assert guess(company, PASSWORD, email="d@example.com") == 200


@pytest.mark.parametrize("change", [{"isActive": False}, {"role": "Driver"}])
def test_the_last_admin_who_can_log_in_stays(company, admin, change):
    admin.post("users", {"fullname": "Only invited", "email": "i@example.com", "role": "Admin"})
    assert admin.put(f"users/{admin.id}", change, 409)["code"] == "LAST_ADMIN"
    company.user("Admin")
    admin.put(f"users/{admin.id}", change)


def test_an_address_is_taken_in_any_case(admin):
    assert admin.refused(
        "users", {"fullname": "X", "email": "ADMIN@example.com", "role": "Driver"}
    ) == {"email": "taken"}


@pytest.mark.both_databases
def test_the_unfiltered_list_holds_drivers_and_admins(company, admin):
    customer = company.customer(customerName="Pekárna Žitný")
    driver, login = company.driver(), company.user("Customer", customerId=customer["id"])
    assert set(admin.ids("users")) == {admin.id, driver.id}
    assert (
        admin.ids("users", customerId=customer["id"])
        == admin.ids("users", role="Customer", q="ZITNY")
        == [login.id]
    )
