"""Brno on the telephone: one customer's page, the days to offer, and merging them into another."""

import time
from itertools import pairwise

from sqlalchemy import event

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, monday_of
from benchmarks.brno_monday import add_fleet
from benchmarks.company import Office, new_office
from benchmarks.rounds import rounds_by_compass, store, timed


def time_calls(office: Office, customer_id: int) -> None:
    plan = office.call("servicePlans?range=[0,0]")[0]
    work = "&".join(f"{name}={plan[name]}" for name in ("customerId", "pickupPlaceId", "serviceId"))
    for path in (
        f"customers/{customer_id}",
        f"desk/customers/{customer_id}",
        f"desk/customers/{customer_id}/timeline",
        f"servicePlans?customerId={customer_id}&isEnded=false&range=[0,2]",
        f"desk/customers/{customer_id}/usual?pickupPlaceId={plan['pickupPlaceId']}",
        f"desk/days?{work}",
        "desk/duplicates?name=Jan Novák&phone=777123456&street=Husova 12&city=Brno",
    ):
        office.fetch(path)
        timed(path, lambda path=path: office.fetch(path))  # type: ignore[misc]


def time_merge(office: Office, customer_id: int) -> None:
    kept_id = office.call("customers", {"customerName": "Kept"})["id"]
    path = f"customers/{customer_id}/merge"
    print(
        " ", timed("The merge's preview", lambda: office.call(f"{path}?intoId={kept_id}"))["moved"]
    )
    commits = [time.process_time()]
    with office.app.app_context():
        event.listen(db.engine, "commit", lambda _: commits.append(time.process_time()))
    timed("The merge", lambda: office.call(path, {"intoId": kept_id}))
    longest = max(after - before for before, after in pairwise(commits))
    print(f"  The longest of its {len(commits) - 1} transactions: {1000 * longest:.0f} ms")


def main() -> None:
    with new_office() as office:
        office.import_brno()
        today = clock.now().date()
        add_fleet(office, monday_of(today) + 7 * DAY)
        store(office, rounds_by_compass(office), "Rounds", today)
        largest = max(office.call("customers"), key=lambda each: len(each["pickupPlaces"]))
        time_calls(office, largest["id"])
        time_merge(office, largest["id"])


if __name__ == "__main__":
    main()
