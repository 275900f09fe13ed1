"""Links that set a password, and logins that change address or holder."""

import pytest

from aso.records.accounts.actions import setup_link
from tests.support.caller import Caller
from tests.support.company import PASSWORD
from tests.support.mailbox import text_of
from tests.test_privacy import tables_with
from tests.test_self_service import fetch


def token_of(user):
    return user["inviteUrl"].partition("token=")[2]


def test_a_link_says_whether_it_still_works_and_the_history_names_who_used_it(company, admin):
    user = admin.post(
        "users", {"fullname": "Jörg", "email": "j@example.com", "role": "Driver", "locale": "de"}
    )
    link = {"token": token_of(user)}
    assert company.anyone.call("auth/link", link) == {"email": "j@example.com", "locale": "de"}
    company.anyone.call("auth/password", link | {"password": PASSWORD})
    assert company.anyone.refused("auth/link", link) == {"token": "expired"}
    history = admin.get("audit", resource="users", recordId=user["id"])
    assert [entry["author"]["fullname"] for entry in history] == ["Jörg", "Adéla Správcová"]


def test_a_new_address_ends_the_logins_and_the_feed_and_the_old_one_does_not_learn_it(
    company, admin, mailbox
):
    holder = company.login_of(company.work())
    feed = holder.put("calendarFeed", {})["url"]
    admin.put(f"users/{holder.id}", {"email": "successor@example.com"})
    holder.get("pickups", 401)
    company.anyone.post("auth/refresh", {"refreshToken": holder.session["refreshToken"]}, 401)
    assert fetch(company, feed).status_code == 404
    [alert] = mailbox.arrived()
    assert (alert["To"], "successor" in text_of(alert)) == (
        holder.session["userData"]["email"],
        False,
    )
    company.log_in("successor@example.com")


def test_admins_who_change_their_own_address_stay_logged_in_on_that_device_only(company, admin):
    elsewhere = company.log_in("admin@example.com")
    admin.put(f"users/{admin.id}", {"email": "adela@example.com"})
    admin.get("users")
    elsewhere.get("users", 401)


def test_a_successor_is_invited_and_the_former_holders_password_ends(company, admin, mailbox):
    holder = company.login_of(company.work())
    user = admin.put(f"users/{holder.id}", {"email": "successor@example.com", "isHandedOver": True})
    company.anyone.post("auth/login", {"email": "successor@example.com", "password": PASSWORD}, 401)
    assert [message["To"] for message in mailbox.arrived()] == [
        holder.session["userData"]["email"],
        user["email"],
    ]
    company.anyone.call("auth/password", {"token": token_of(user), "password": "another good one"})
    assert admin.put(f"users/{admin.id}", {"isHandedOver": True}, 409)["code"] == "LAST_ADMIN"


@pytest.mark.both_databases
def test_anonymising_erases_mail_to_former_addresses_but_not_mail_to_others(
    company, admin, books, mailbox
):
    customer = company.customer(street="A 1", city="B", email="office@zelenka.example")
    work = company.work(customer)
    login = company.user("Customer", customerId=customer["id"], email="old@zelenka.example")
    books.done(work)
    mailbox.refusal = lambda address: (
        f"550 <{address}> unknown" if address.startswith("office") else None
    )
    company.finish(admin.post("invoices/send", {"ids": [books.invoice()["id"]]}, 202))
    admin.put(f"users/{login.id}", {"email": "shared@example.com"})
    admin.put(f"users/{login.id}", {"email": "new@zelenka.example"})
    admin.put(f"customers/{customer['id']}", {"email": None})
    admin.post("users", {"fullname": "Jiný", "email": "shared@example.com", "role": "Driver"})
    mailbox.arrived()
    assert "mails" in tables_with(company.app, "zelenka")

    admin.call(f"customers/{customer['id']}/anonymise")
    assert tables_with(company.app, "zelenka") == set()
    assert [(mail["recipient"], mail["subject"]) for mail in admin.get("mails")] == [
        ("shared@example.com", "Nastavte si heslo")
    ]


def test_the_first_admin_is_the_author_of_their_own_account(empty):
    with empty.app_context():
        token = setup_link().partition("token=")[2]
    person = {"fullname": "První", "email": "first@example.com", "password": PASSWORD}
    admin = Caller(empty, Caller(empty).post("auth/setup", person | {"token": token}))
    [entry] = admin.get("audit", resource="users", recordId=admin.id)
    assert entry["author"]["fullname"] == "První"
