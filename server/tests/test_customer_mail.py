"""Customers hear of every change to their pickups, and of nothing else."""

import io
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from aso.foundation.core.smtp import MailServer
from aso.operations.backups import restore
from aso.operations.chores import post
from aso.work.calendar import feed_entries
from aso.work.customer_mail import catching_up
from aso.work.customer_mail.sending import mail_changes
from tests.support.company import PASSWORD, weekly
from tests.support.installation import MONDAY, new_environment, set_clock
from tests.support.mailbox import smtp_server, text_of
from tests.support.server import aso
from tests.test_backups import RELEASES, opened, unpack
from tests.test_self_service import complaint_about, fetch

CREATE_ADMIN = (
    "create-admin",
    "--email",
    "second@example.com",
    "--fullname",
    "Jana",
    "--password-stdin",
)


@pytest.fixture
def work(company, mailbox):
    return company.work(
        place=company.place(name="Dvůr"), service=company.service(name="Papír", expressSurcharge=50)
    )


def only_text(mailbox):
    [message] = mailbox.arrived()
    return text_of(message).replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")


def feed_of(company, customer):
    url = customer.get("calendarFeed")["url"] or customer.put("calendarFeed", {})["url"]
    return Calendar.from_ical(fetch(company, url).data).walk("VEVENT")


def test_one_mail_names_all_that_was_cancelled_and_the_feed_marks_the_same(
    company, admin, mailbox, work
):
    plan = company.plan(work, rules=weekly(2))
    order = company.order(work, date="2027-03-04")
    customer = company.login_of(work)
    admin.report(company.pickups(plan)[0], "cancelled")
    admin.delete(f"serviceUsings/{order['serviceUsingId']}")
    admin.post("closures", {"date": "2027-03-09"})
    admin.post("closures", {"date": "2027-03-16", "movedTo": "2027-03-17"})
    assert only_text(mailbox).startswith(
        "Zrušeno:\n"
        "- úterý 2. března 2027: Dvůr, 1× Papír\n"
        "- čtvrtek 4. března 2027: Dvůr, 1× Papír\n"
        "- úterý 9. března 2027: Dvůr, 1× Papír\n\n"
        "Na jiný den se přesouvá:\n"
        "- středa 17. března 2027: Dvůr, 1× Papír (původně 16. 3. 2027)\n\n"
    )
    cancelled = [event for event in feed_of(company, customer) if event["status"] == "CANCELLED"]
    assert [event.decoded("dtstart").day for event in cancelled] == [2, 4, 9]
    assert (cancelled[0]["summary"], mailbox.arrived()) == ("Zrušeno: Papír · Dvůr", [])


def test_a_new_weekday_names_the_days_that_go_and_those_that_come(company, admin, mailbox, work):
    plan = company.plan(work, rules=weekly(2))
    company.login_of(work)
    admin.put(f"servicePlans/{plan['id']}", {"rules": weekly(4)})
    text = only_text(mailbox)
    assert "Zrušeno:\n- Dvůr, 1× Papír: 2. 3. 2027, 9. 3. 2027, " in text
    assert "Nově přijedeme:\n- Dvůr, 1× Papír: 4. 3. 2027, 11. 3. 2027, " in text
    assert "… a další (do 4. 4. 2028 celkem 58)" in text


def test_a_change_beyond_the_stored_weeks_is_told_once_when_it_is_made(
    company, admin, mailbox, work
):
    company.plan(work, rules=weekly(5))
    company.login_of(work)
    admin.post("closures", {"date": "2027-12-24", "movedTo": "2027-12-23"})
    assert "- čtvrtek 23. prosince 2027: Dvůr, 1× Papír (původně 24. 12. 2027)" in only_text(
        mailbox
    )
    company.go_to("2027-11-15")
    assert mailbox.arrived() == []


def test_the_feed_follows_a_far_pickup_as_one_event_until_it_is_stored(
    company, admin, mailbox, work
):
    company.plan(work, rules=[{"every": "dates", "dates": ["2027-09-14", "2027-12-24"]}])
    customer = company.login_of(work)

    def events():
        listed = feed_of(company, customer)
        return {
            each["uid"]: (str(each.decoded("dtstart")), each["status"], each["sequence"])
            for each in listed
        }

    september, december = events()
    admin.post("closures", {"date": "2027-09-14", "movedTo": "2027-09-15"})
    closure = admin.post("closures", {"date": "2027-12-24"})
    assert only_text(mailbox).startswith("Zrušeno:\n- pátek 24. prosince 2027")
    for _ in range(2):
        assert events() == {
            september: ("2027-09-15", "CONFIRMED", 1),
            december: ("2027-12-24", "CANCELLED", 1),
        }

    admin.delete(f"closures/{closure['id']}")
    company.go_to("2027-09-01")
    admin.report(admin.get("pickups")[0], "cancelled")
    assert events() == {
        september: ("2027-09-15", "CANCELLED", 2),
        december: ("2027-12-24", "CONFIRMED", 2),
    }

    admin.put(f"users/{customer.id}", {"customerId": company.customer()["id"]})
    customer = company.log_in(admin.get(f"users/{customer.id}")["email"])
    assert events() == {}


def test_the_feed_follows_an_order_without_a_trip(company, admin):
    work = company.work(service=company.service(needsPickup=False))
    order = admin.post("serviceUsings", work | {"date": "2027-03-03"})
    customer = company.login_of(work)
    [before] = feed_of(company, customer)
    admin.delete(f"serviceUsings/{order['id']}")
    [after] = feed_of(company, customer)
    assert (before["status"], after["status"]) == ("CONFIRMED", "CANCELLED")
    assert (after["uid"], after["sequence"]) == (before["uid"], 1)


def test_a_full_feed_ends_after_a_whole_day_and_calls_nothing_beyond_it_cancelled(
    company, work, monkeypatch
):
    for _ in range(2):
        company.plan(work, rules=weekly(2))
    customer = company.login_of(work)
    assert len(feed_of(company, customer)) == 2 * 58
    monkeypatch.setattr(feed_entries, "MOST_ENTRIES", 21)
    assert [event["status"] for event in feed_of(company, customer)] == ["CONFIRMED"] * 20


@pytest.mark.slow
def test_a_change_made_before_the_first_round_of_mail_is_told(company, environment):
    work = company.work(place=company.place(name="Dvůr"))
    company.login_of(work)
    with smtp_server() as mailbox, pytest.MonkeyPatch.context() as patch:
        # The login dates from before there was a mail server, as it does after an upgrade.
        assert (
            aso(
                environment | {"ASO_SMTP_URL": mailbox.url}, *CREATE_ADMIN, stdin=PASSWORD
            ).returncode
            == 0
        )
        config = company.app.config
        patch.setitem(
            config, "ASO", replace(config["ASO"], mail_server=MailServer.from_url(mailbox.url, ""))
        )
        company.plan(work, rules=[{"every": "dates", "dates": ["2027-03-09"]}])
        set_clock(MONDAY, "09:00")
        with company.app.app_context():
            post()
    assert ["úterý 9. března 2027: Dvůr" in text_of(message) for message in mailbox] == [True]


def test_passing_days_drivers_and_finished_work_are_no_news(company, admin, mailbox, work):
    driver = company.driver()
    plan = company.plan(work, rules=weekly(1, 4))
    company.login_of(work)
    admin.put(f"servicePlans/{plan['id']}", {"driverId": driver.id, "note": "Dog"})
    driver.report(company.pickups(plan)[0], "done", quantity=2)
    for day in ("2027-03-02", "2027-03-09", "2027-04-20", "2028-06-01"):
        company.go_to(day)
        assert mailbox.arrived() == [], day


def test_a_slip_undone_in_time_is_no_news_and_one_undone_later_is_told_both_times(
    company, admin, mailbox, work
):
    plan = company.plan(work, rules=weekly(2))
    company.login_of(work)
    for rules in (weekly(3), weekly(2)):
        admin.put(f"servicePlans/{plan['id']}", {"rules": rules})
    admin.delete(f"pickupPlaces/{work['pickupPlaceId']}")
    admin.put(f"pickupPlaces/{work['pickupPlaceId']}", {"isActive": True})
    assert mailbox.arrived() == []

    closure = admin.post("closures", {"date": "2027-03-09"})
    assert only_text(mailbox).startswith("Zrušeno:\n- úterý 9. března")
    admin.delete(f"closures/{closure['id']}")
    assert only_text(mailbox).startswith("Nově přijedeme:\n- úterý 9. března")


@pytest.mark.both_databases
def test_a_change_made_during_the_comparison_and_a_second_server_lose_and_repeat_nothing(
    company, admin, mailbox, work, monkeypatch
):
    company.plan(work, rules=weekly(2))
    company.login_of(work)
    write_letters = catching_up._write_letters

    def second_server():
        with company.app.app_context():
            mail_changes()

    for day, meanwhile in (
        ("2027-03-09", lambda: admin.post("closures", {"date": "2027-03-16"})),
        ("2027-03-23", second_server),
    ):

        def interrupted(updates, meanwhile=meanwhile):
            monkeypatch.setattr(catching_up, "_write_letters", write_letters)
            with ThreadPoolExecutor() as other:
                other.submit(meanwhile).result()
            write_letters(updates)

        monkeypatch.setattr(catching_up, "_write_letters", interrupted)
        admin.post("closures", {"date": day})
        texts = [text_of(message) for _ in range(3) for message in mailbox.arrived()]
        told = [re.findall(r"(\d+)\. března", text) for text in texts]
        assert told == ([["9"], ["16"]] if day == "2027-03-09" else [["23"]])


def test_a_plan_that_takes_over_anothers_days_is_no_news(company, admin, mailbox, work):
    plan = company.plan(work, rules=weekly(2))
    company.login_of(work)
    admin.delete(f"servicePlans/{plan['id']}")
    company.plan(work, rules=weekly(2))
    assert mailbox.arrived() == []


def test_a_customer_who_heard_of_a_failure_hears_what_became_of_it(company, admin, mailbox, work):
    driver = company.driver()
    again, later = company.order(work, driver), company.order(work, driver, quantity=2)
    customer = company.login_of(work)
    for pickup in (again, later):
        driver.report(pickup, "failed", reason="locked")
    assert only_text(mailbox).count("(zamčeno)") == 2
    event = feed_of(company, customer)[0]
    assert (event["summary"], event["description"]) == (
        "Nesvezeno: Papír · Dvůr",
        "1× Papír (zamčeno)",
    )

    driver.report(again, "done")
    admin.report(later, "planned")
    admin.put(f"pickups/{later['id']}", {"date": "2027-03-03"})
    text = only_text(mailbox)
    assert (
        "Přijedeme znovu:\n- středa 3. března 2027: Dvůr, 2× Papír"
        " (původně 1. 3. 2027, cena 200,00 Kč" in text
    )
    assert "Nakonec jsme svezli:\n- pondělí 1. března 2027: Dvůr, 1× Papír" in text


def test_a_deactivated_customer_hears_nothing_and_once_restored_only_what_differs(
    company, admin, mailbox, work
):
    company.plan(work, rules=weekly(2))
    company.login_of(work)
    admin.delete(f"customers/{work['customerId']}")
    admin.post("closures", {"date": "2027-03-09"})
    assert mailbox.arrived() == []
    admin.call("customers/bulk", {"action": "restore", "ids": [work["customerId"]]})
    assert only_text(mailbox).startswith("Zrušeno:\n- úterý 9. března 2027: Dvůr, 1× Papír\n\nhttp")


def test_an_order_is_confirmed_once_with_its_price_and_again_when_that_changes(
    company, admin, mailbox, work
):
    customer = company.login_of(work)
    order = customer.post(
        "serviceUsings", work | {"date": "2027-03-03", "quantity": 2, "isExpress": True}
    )
    assert "2× Papír (expres, cena 250,00 Kč bez DPH)" in only_text(mailbox)
    admin.put(f"serviceUsings/{order['id']}", {"quantity": 3, "price": 10})
    assert "3× Papír (původně 2×, expres, cena 80,00 Kč bez DPH)" in only_text(mailbox)


def test_an_order_without_a_trip_is_told_when_it_is_cancelled(company, admin, mailbox):
    work = company.work(service=company.service(needsPickup=False))
    company.login_of(work)
    order = admin.post("serviceUsings", work | {"date": "2027-03-03"})
    assert "cena 100,00 Kč" in only_text(mailbox)
    admin.delete(f"serviceUsings/{order['id']}")
    assert only_text(mailbox).startswith("Zrušeno:\n- středa 3. března")


@pytest.mark.both_databases
def test_an_order_costs_its_quote_and_then_its_charges_and_only_its_customer_sees_that(
    company, admin
):
    work = company.work()
    by_weight = work | {"serviceId": company.service(price=3, billBy="weight")["id"]}
    planned, done = company.order(work, price=70, quantity=2), company.order(work)
    weighed, cancelled, strangers = company.order(by_weight), company.order(work), company.order()
    admin.report(done, "done", quantity=3)
    admin.report(cancelled, "cancelled")
    ids = [pickup["serviceUsingId"] for pickup in (planned, done, weighed, cancelled, strangers)]
    costs = company.login_of(work).get("orderCosts", filter={"id": ids})
    assert {
        cost["id"]: (cost["total"], cost["unitPrice"], cost["isCharged"]) for cost in costs
    } == {
        ids[0]: ("140.00", "70.00", False),
        ids[1]: ("300.00", "100.00", True),
        ids[2]: (None, "3.00", False),
    }


def test_a_complaints_answer_and_its_free_visit_are_told_as_what_they_are(
    company, admin, mailbox, work
):
    pickup = company.order(work)
    customer = company.login_of(work)
    path = f"complaints/{complaint_about(customer, pickup)['id']}"
    admin.put(path, {"answer": "Omlouváme se."})
    assert "Naše odpověď:\nOmlouváme se." in only_text(mailbox)
    admin.put(path, {"description": "Called twice", "answer": None})
    assert mailbox.arrived() == []

    repeat_id = admin.call(f"{path}/repeat", {"date": "2027-03-03"})["serviceUsingId"]
    assert "náhradní svoz:\n- středa 3. března 2027: Dvůr, 1× Papír (zdarma)" in only_text(mailbox)
    assert mailbox[0]["Subject"] == "Odpověď na vaši reklamaci"
    admin.delete(f"serviceUsings/{repeat_id}")
    assert (only_text(mailbox).startswith("Zrušeno:"), admin.get(path)["isResolved"]) == (
        True,
        False,
    )


def test_many_places_make_one_short_mail_with_the_whole_list_attached(company, admin, mailbox):
    customer, service = company.customer(), company.service()
    plans = [
        company.plan(company.work(customer, service=service), rules=weekly(2)) for _ in range(25)
    ]
    keen = company.login_of(plans[0])
    keen.put(f"users/{keen.id}", {"wantsReminders": True})
    admin.post("closures", {"date": "2027-03-09", "movedTo": "2027-03-10"})
    assert (
        "- středa 10. března 2027: počet svozů 25 (původně 9. 3. 2027)\n\nÚplný seznam"
        in only_text(mailbox)
    )
    [file] = mailbox[0].iter_attachments()
    rows = list(load_workbook(io.BytesIO(file.get_content())).active.values)[1:]
    assert {row[0] for row in rows} == {plan["pickupPlace"]["name"] for plan in plans}
    assert {row[4] for row in rows} == {"10. 3. 2027 (původně 9. 3. 2027)"}
    set_clock(MONDAY, "15:00")
    assert only_text(mailbox).startswith("- úterý 2. března 2027: počet svozů 25\n")


@pytest.mark.both_databases
@pytest.mark.parametrize("has_waiting_notice", [False, True])
def test_an_upgrade_mails_only_what_the_release_had_yet_to_mail(
    empty, tmp_path, has_waiting_notice
):
    old = unpack(RELEASES[0], tmp_path / "old")
    with closing(sqlite3.connect(old)) as release, release:
        pickup_id, customer_id = release.execute(
            "SELECT id, customer_id FROM pickups"
            " WHERE state = 'planned' AND NOT is_withdrawn AND date > '2027-03-10'"
        ).fetchone()
        release.execute(
            "UPDATE ab_user SET role = 'Customer', customer_id = ? WHERE role = 'Driver'",
            [customer_id],
        )
        release.execute("DELETE FROM mails")
        if has_waiting_notice:
            notice = (
                "INSERT INTO notices VALUES (?, ?, '2027-03-06', 'planned', '2027-03-01 06:00:00')"
            )
            release.execute(notice, [pickup_id, customer_id])
    with smtp_server() as mailbox, opened(new_environment(tmp_path / "new")) as app:
        app.config["ASO"] = replace(
            app.config["ASO"], mail_server=MailServer.from_url(mailbox.url, "")
        )
        with app.app_context():
            restore(old)
        for time_of_day in ("09:00", "09:05"):
            set_clock(MONDAY, time_of_day)
            with app.app_context():
                post()
    assert {text_of(message).count("původně 6. 3. 2027") for message in mailbox} == (
        {1} if has_waiting_notice else set()
    )


def test_a_merge_is_no_news_and_later_changes_still_are(company, admin, mailbox, work):
    plan, other = company.plan(work), company.work()
    other_plan = company.plan(other)
    company.login_of(work)
    mailbox.arrived()
    admin.call(f"customers/{work['customerId']}/merge", {"intoId": other["customerId"]})
    for each in (plan, other_plan):
        admin.put(f"servicePlans/{each['id']}", {"note": "Nothing that they see"})
    assert mailbox.arrived() == []
    admin.report(company.pickups(plan)[1], "cancelled")
    assert only_text(mailbox).startswith("Zrušeno:\n- pondělí 8. března 2027")
