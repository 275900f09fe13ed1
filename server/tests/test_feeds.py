"""Calendar feeds of large customers and of single places, and asking for one again."""

import pytest
from icalendar import Calendar
from sqlalchemy import event

from aso.foundation.core.database import db
from aso.work.calendar import feed_days, feed_serving, feed_subject
from tests.support.company import weekly
from tests.support.installation import set_clock
from tests.test_self_service import events, fetch


def ask_again(company, url, answer):
    headers = {"If-None-Match": answer.headers["ETag"]}
    return company.anyone.send("GET", url.partition("/api/")[2], headers=headers)


def by_day(company, url):
    found = Calendar.from_ical(fetch(company, url).data).walk("VEVENT")
    return {str(each.decoded("dtstart")): each for each in found}


def place_link(customer, work):
    return customer.put(f"calendarFeed/places/{work['pickupPlaceId']}", {})["url"]


@pytest.fixture
def town(company, monkeypatch):
    """Three places on Tuesdays, whose 24 stored pickups count as too many to list."""
    monkeypatch.setattr(feed_serving, "MOST_ENTRIES", 23)
    customer, service = company.customer(), company.service(name="Papír")
    works = [company.work(customer, service=service) for _ in range(3)]
    plans = [company.plan(work, rules=weekly(2), quantity=2) for work in works]
    login = company.login_of(works[0])
    return login, login.put("calendarFeed", {})["url"], plans


@pytest.mark.both_databases
def test_a_large_customer_gets_one_event_a_day_and_service(company, admin, town):
    _, url, plans = town
    before = by_day(company, url)
    for day in ("2027-03-02", "2027-06-22"):
        assert (before[day]["summary"], before[day]["description"]) == (
            "Papír · Svozy: 3",
            "6× Papír",
        )

    admin.report(company.pickups(plans[0])[1], "cancelled")
    admin.post("closures", {"date": "2027-06-22", "movedTo": "2027-06-23"})
    after = by_day(company, url)
    assert after["2027-03-09"]["description"] == "4× Papír\nZrušeno: 1"
    assert (after["2027-06-22"]["status"], after["2027-06-23"]["summary"]) == (
        "CANCELLED",
        "Papír · Svozy: 3",
    )
    assert all(after[day]["uid"] == before[day]["uid"] for day in before)
    assert [day for day in before if after[day]["sequence"] > 0] == ["2027-03-09", "2027-06-22"]


@pytest.mark.both_databases
def test_a_days_event_counts_failures_and_orders_without_a_trip(company, admin, town):
    _, url, plans = town
    rental = company.service(name="Nájem", needsPickup=False)
    site = {name: plans[0][name] for name in ("customerId", "pickupPlaceId")}
    order = site | {"serviceId": rental["id"], "date": "2027-03-04", "quantity": 1.5}
    orders = [admin.post("serviceUsings", order) for _ in range(2)]
    admin.delete(f"serviceUsings/{orders[0]['id']}")
    company.go_to("2027-03-02")
    admin.report(company.pickups(plans[0])[0], "failed", reason="locked")
    days = by_day(company, url)
    assert days["2027-03-04"]["description"] == "1,5× Nájem\nZrušeno: 1"
    assert days["2027-03-02"]["description"].startswith("6× Papír\nN")


def test_a_day_that_comes_to_be_stored_keeps_its_event(company, town):
    _, url, _ = town
    before = events(company, url)
    company.go_to("2027-03-20")
    assert before.items() <= events(company, url).items()


def test_a_feed_near_the_limit_does_not_flip_between_days_and_pickups(company, town, monkeypatch):
    _, url, _ = town
    kinds = []
    for limit in (24, 23, 24, 40):
        monkeypatch.setattr(feed_serving, "MOST_ENTRIES", limit)
        kinds.append(next(iter(events(company, url))).partition("-")[0])
    assert kinds == ["pickup", "day", "day", "pickup"]


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [(feed_days, "MOST_ENTRIES", 10), (feed_subject, "_SCHEDULE_DAYS", 100)],
)
def test_days_beyond_a_limit_are_left_out_and_not_cancelled(
    company, town, monkeypatch, module, limit, value
):
    _, url, _ = town
    fetch(company, url)
    monkeypatch.setattr(module, limit, value)
    days = by_day(company, url)
    assert (min(days), max(days)) == ("2027-03-02", "2027-05-04")
    assert {each["status"] for each in days.values()} == {"CONFIRMED"}


@pytest.mark.both_databases
def test_an_unchanged_feed_has_the_same_bytes_and_writes_nothing(company, town, monkeypatch):
    customer, whole, plans = town
    monkeypatch.setattr(feed_serving, "MOST_ENTRIES", 20)
    answers = {url: fetch(company, url) for url in (whole, place_link(customer, plans[0]))}
    set_clock("2027-03-01", "15:00")
    turns_to_write = []
    with company.app.app_context():
        engine = db.engine

    def note(connection):
        turns_to_write.append(connection.get_execution_options().get("aso_writer"))

    event.listen(engine, "begin", note)
    try:
        for url, first in answers.items():
            assert "no-store" not in first.headers["Cache-Control"]
            assert fetch(company, url).data == first.data
            # As on another server, or after a restart.
            feed_serving._last_made.clear()
            assert ask_again(company, url, first).status_code == 304
            with monkeypatch.context() as patch:
                patch.delattr(feed_serving, "_make_calendar")
                again = ask_again(company, url, first)
            assert (again.status_code, again.data) == (304, b"")
    finally:
        event.remove(engine, "begin", note)
    assert turns_to_write
    assert not any(turns_to_write)


@pytest.mark.both_databases
def test_any_change_that_shows_ends_the_304(company, admin):
    work = company.work()
    plan, customer = company.plan(work, rules=weekly(2)), company.login_of(work)
    url = customer.put("calendarFeed", {})["url"]
    changes = [
        lambda: admin.report(company.pickups(plan)[0], "cancelled"),
        lambda: admin.post("closures", {"date": "2027-11-02"}),
        lambda: set_clock("2027-03-08"),
        lambda: admin.put(
            f"servicePlans/{plan['id']}", {"quantity": 3, "effectiveFrom": "2027-10-01"}
        ),
        lambda: admin.put(f"servicePlans/{plan['id']}/terms/2027-10-01", {"quantity": 4}),
        lambda: admin.call(
            "servicePlans/bulk",
            {"action": "update", "filter": {}, "data": {"validTo": "2027-12-31"}},
        ),
        lambda: admin.put(f"pickupPlaces/{work['pickupPlaceId']}", {"street": "Nová 1"}),
        lambda: admin.put(f"services/{work['serviceId']}", {"name": "Sklo"}),
        lambda: admin.put("company", {"name": "Svoz"}),
        lambda: customer.put(f"users/{customer.id}", {"locale": "de"}),
        lambda: company.order(work),
    ]
    answer = fetch(company, url)
    for number, change in enumerate(changes):
        change()
        answer = ask_again(company, url, answer)
        assert answer.status_code == 200, number


@pytest.mark.both_databases
def test_a_places_link_shows_that_place_alone(company):
    owner = company.customer()
    home, shop = (company.work(owner, company.place(name=name)) for name in ("Dům", "Obchod"))
    neighbour = company.work(place={"id": home["pickupPlaceId"]})
    for work in (home, shop, neighbour):
        company.plan(work)
    customer = company.login_of(home)
    url = place_link(customer, home)
    text = fetch(company, url).text
    assert ("Dům" in text, "Obchod" in text) == (True, False)
    assert len(events(company, url)) == len(by_day(company, url)) > 50
    assert customer.get(f"calendarFeed/places/{home['pickupPlaceId']}") == {"url": url}
    assert url != customer.get("calendarFeed")["url"]
    company.login_of(neighbour).put(f"calendarFeed/places/{shop['pickupPlaceId']}", {}, 404)


@pytest.mark.both_databases
def test_a_places_link_ends_by_itself_or_with_the_rest(company, admin):
    work = company.work()
    customer = company.login_of(work)
    endings = [
        lambda: place_link(customer, work),
        lambda: customer.delete(f"calendarFeed/places/{work['pickupPlaceId']}"),
        lambda: customer.put("calendarFeed", {}),
        lambda: customer.delete("calendarFeed"),
        lambda: admin.put(f"users/{customer.id}", {"email": "successor@example.com"}),
    ]
    for end in endings:
        url = place_link(customer, work)
        answer = fetch(company, url)
        end()
        assert (answer.status_code, ask_again(company, url, answer).status_code) == (200, 404)


def test_plans_that_differ_only_in_their_past_are_projected_as_each_says(company, admin):
    customer, service = company.customer(), company.service()
    works = [company.work(customer, service=service) for _ in range(3)]
    plans = [company.plan(work, rules=weekly(2)) for work in works]
    for plan, day in zip(plans[1:], ("2027-03-10", "2027-10-01"), strict=True):
        admin.put(f"servicePlans/{plan['id']}", {"rules": weekly(3), "effectiveFrom": day})
    company.go_to("2027-05-01")
    days = [
        day
        for day, _, _ in events(
            company, company.login_of(works[0]).put("calendarFeed", {})["url"]
        ).values()
    ]
    tuesdays_and_wednesdays = ("2027-09-07", "2027-09-08", "2027-10-05", "2027-10-06")
    assert [days.count(day) for day in tuesdays_and_wednesdays] == [2, 1, 1, 2]
