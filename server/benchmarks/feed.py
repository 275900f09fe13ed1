"""The calendar feed of Brno, one customer with 3,064 places, and of one of its places."""

import time
import tracemalloc

from sqlalchemy import select, update

from aso.foundation.core.actor import Role
from aso.foundation.core.database import db, transaction
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.records.accounts.actions import NewUser, create_user
from aso.records.customers.models import Customer
from aso.work.plans.models import Plan
from benchmarks.company import Office, each_database, new_office

_EMAIL = "city@example.com"


def link(office: Office, path: str) -> str:
    headers = {"Authorization": f"Bearer {office.token_of(_EMAIL)}"}
    url: str = office.client.put(f"/api/{path}", headers=headers).get_json()["url"]
    return url


def measure(office: Office, label: str, url: str, etag: str = "") -> str:
    """Memory is counted in a second call, since counting slows it."""
    headers = {"If-None-Match": etag}
    started = time.perf_counter()
    cpu_started = time.process_time()
    answer = office.client.get(url, headers=headers)
    cpu_seconds = time.process_time() - cpu_started
    seconds = time.perf_counter() - started

    tracemalloc.start()
    office.client.get(url, headers=headers)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(
        f"{label:<28} {answer.status_code} {seconds:5.2f} s {cpu_seconds:5.2f} CPU s"
        f" {peak / 1e6:5.1f} MB of memory {answer.data.count(b'BEGIN:VEVENT'):5} events"
        f" {len(answer.data) / 1e3:5.0f} kB",
        flush=True,
    )
    return answer.headers["ETag"]


def add_login(office: Office) -> None:
    with office.app.app_context(), transaction():
        user = NewUser(
            name="City",
            role=Role.CUSTOMER,
            email=_EMAIL,
            password="only for the benchmark",
            customer_id=db.session.scalar(select(Customer.id)),
        )
        create_user(user)


def make_plans_unlike(office: Office, kinds: int) -> None:
    """Plans that end on different days, far ahead, must each be projected by themselves."""
    plans = table("plans")
    with office.app.app_context(), transaction():
        for id, start in db.session.execute(select(Plan.id, Plan.valid_from)).all():
            end = start + (1000 + id % kinds) * DAY
            db.session.execute(update(plans).filter_by(id=id).values(valid_to=end))


def main() -> None:
    for postgres_url in each_database():
        with new_office(postgres_url) as office:
            office.import_brno()
            add_login(office)
            city = link(office, "calendarFeed")
            etag = measure(office, "The city, at first", city)
            measure(office, "The city, again", city)
            measure(office, "The city, with its ETag", city, etag)
            place = link(office, "calendarFeed/places/1")
            etag = measure(office, "One place", place)
            measure(office, "One place, with its ETag", place, etag)
            make_plans_unlike(office, kinds=5)
            measure(office, "The city, five ends of plans", city)
            make_plans_unlike(office, kinds=10_000)
            measure(office, "The city, no two plans alike", city)


if __name__ == "__main__":
    main()
