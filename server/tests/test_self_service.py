"""Complaints and the calendar feed."""

import pytest
from icalendar import Calendar

from tests.support.installation import MONDAY


def complaint_about(customer, pickup, status=201, **more):
    return customer.post("complaints", {"pickupId": pickup["id"], "kind": "missed"} | more, status)


def fetch(company, url):
    return company.anyone.send("GET", url.partition("/api/")[2])


def events(company, url):
    found = Calendar.from_ical(fetch(company, url).data).walk("VEVENT")
    return {
        str(event["uid"]): (str(event.decoded("dtstart")), event["status"], event["sequence"])
        for event in found
    }


@pytest.mark.both_databases
def test_a_repeat_visit_is_free_and_is_sent_once(company, admin):
    pickup = company.order(quantity=2)
    admin.report(pickup, "done")
    customer = company.login_of(pickup)
    complaint = complaint_about(customer, pickup)
    path = f"complaints/{complaint['id']}/repeat"
    customer.post(path, {"date": MONDAY}, 403)
    resolved = admin.call(path, {"date": MONDAY})
    assert admin.post(path, {"date": MONDAY}, 409)["code"] == "ALREADY_REPEATED"
    (repeat,) = customer.get("pickups", serviceUsingId=resolved["serviceUsingId"])
    admin.report(repeat, "done")
    assert (resolved["isResolved"], repeat["quantity"], company.cost()) == (True, 2, "200.00")


def test_customers_complain_once_about_their_own_pickups_that_were_due(company):
    work = company.work()
    due, ahead, customer = (
        company.order(work),
        company.order(work, date="2027-03-02"),
        company.login_of(work),
    )
    assert complaint_about(customer, ahead, 409)["code"] == "NOT_DUE"
    assert complaint_about(customer, company.order(), 422)["errors"] == {"pickupId": "notFound"}
    complaint_about(customer, due, 403, answer="Sorry")
    complaint_about(customer, due)
    assert complaint_about(customer, due, 409)["code"] == "ALREADY_COMPLAINED"


def test_moves_and_cancellations_arrive_in_the_feed_under_the_same_uid(company, admin):
    work = company.work()
    moved, cancelled = (company.order(work, date=day) for day in ("2027-03-03", "2027-03-04"))
    url = company.login_of(work).put("calendarFeed", {})["url"]
    before = events(company, url)
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-05"})
    admin.report(cancelled, "cancelled")
    after = events(company, url)
    assert [after[uid][:2] for uid in before] == [
        ("2027-03-05", "CONFIRMED"),
        ("2027-03-04", "CANCELLED"),
    ]
    assert all(after[uid][2] > before[uid][2] for uid in before)


def test_a_feed_holds_one_customers_pickups_and_their_text_stays_text(company):
    place = company.place(name="A; B, C", street="Nová 1")
    mine, neighbours = (
        company.work(place=place, service=company.service(name="Sklo")),
        company.work(place=place),
    )
    for work in (mine, neighbours):
        company.order(work)
    feed = fetch(company, company.login_of(mine).put("calendarFeed", {})["url"])
    assert [event["summary"] for event in Calendar.from_ical(feed.data).walk("VEVENT")] == [
        "Sklo · A; B, C"
    ]


def test_a_feed_ends_when_it_is_renewed_or_revoked_or_its_login_ends(company, admin):
    customer = company.login_of(company.work())
    first, second = (customer.put("calendarFeed", {})["url"] for _ in range(2))
    assert [fetch(company, url).status_code for url in (first, second)] == [404, 200]
    assert customer.get("calendarFeed") == {"url": second}
    customer.delete("calendarFeed")
    assert fetch(company, second).status_code == 404
    third = customer.put("calendarFeed", {})["url"]
    admin.delete(f"users/{customer.id}")
    assert fetch(company, third).status_code == 404
