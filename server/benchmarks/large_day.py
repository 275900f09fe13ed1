"""Planning and applying a day of 15,000 stops: time, peak memory, and the longest write.

Name `straight` or `roads` to run only that.
"""

import os
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from sqlalchemy import Connection, event, insert, select
from sqlalchemy.orm import Session

from aso.dispatch.routes.searching import compile_planner
from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.places.models import Place
from aso.work.pickups.models import PickupKind
from benchmarks.brno_monday import TRUCK
from benchmarks.company import Office, new_office
from benchmarks.measure import (
    children_of,
    kilobytes,
    megabytes_of,
    named_or_all,
    outside_data,
    timed,
)
from tests.support.machine import road_server

STOPS = 15_000
TRUCKS = 120
SECONDS = 30
# North of Bayreuth.
YARD = {"name": "Yard", "kind": "yard", "lat": 50.0135, "lon": 11.5050}
SITES = [
    {"name": "Site", "kind": "disposal", "lat": 50.0000, "lon": 11.5100},
    {"name": "Site", "kind": "disposal", "lat": 50.0400, "lon": 11.5800},
]


def add_fleet(office: Office) -> int:
    """Gives the service that it carries."""
    service = {"name": "Mixed", "typicalKg": 60, "containerLitres": 240, "minutes": 1}
    service_id: int = office.call("services", service)["id"]
    yard_id = office.call("depots", YARD)["id"]
    for site in SITES:
        office.call("depots", site)
    for number in range(TRUCKS):
        driver = {"fullname": f"Driver {number}", "email": f"{number}@example.com"}
        driver_id = office.call("users", driver | {"role": "Driver"})["id"]
        own = {"name": f"Truck {number}", "yardId": yard_id, "driverId": driver_id}
        office.call("vehicles", TRUCK | own | {"serviceIds": [service_id]})
    return service_id


def add_pickups(day: date, service_id: int) -> None:
    random = Random(1)
    customer = Customer(name="Town")
    links = []
    for number in range(STOPS):
        lat, lon = random.uniform(49.99, 50.05), random.uniform(11.49, 11.60)
        place = Place(name=f"Place {number}", lat=lat, lon=lon)
        links.append(CustomerPlace(customer=customer, pickup_place=place))
    db.session.add_all(links)
    db.session.flush()
    work = [{"customer_id": customer.id, "pickup_place_id": link.pickup_place_id} for link in links]
    plans = table("plans")
    # So far ahead that no top-up adds to them.
    dates = {"valid_from": day, "generated_through": day + 400 * DAY}
    db.session.execute(insert(plans).values(service_id=service_id, **dates), work)
    made = db.session.execute(select(plans.c.id, plans.c.customer_id, plans.c.pickup_place_id))
    pickups = insert(table("pickups")).values(
        service_id=service_id,
        kind=PickupKind.PERIODIC,
        quantity=Decimal(1),
        date=day,
        rule_date=day,
    )
    rows = [
        {"service_plan_id": id, "customer_id": customer_id, "pickup_place_id": place_id}
        for id, customer_id, place_id in made.all()
    ]
    db.session.execute(pickups, rows)


@contextmanager
def longest_write(label: str) -> Iterator[None]:
    began = 0.0
    held = [0.0]

    def note_start(_session: Session, _transaction: object, connection: Connection) -> None:
        nonlocal began
        began = time.perf_counter() if connection.get_execution_options().get("aso_writer") else 0

    def note_end(*_: Any) -> None:
        if began:
            held.append(time.perf_counter() - began)

    event.listen(Session, "after_begin", note_start)
    event.listen(Session, "after_commit", note_end)
    with timed(label):
        yield
    event.remove(Session, "after_begin", note_start)
    event.remove(Session, "after_commit", note_end)
    print(f"  The longest write: {max(held):.2f} s")


def peak_megabytes(work: "Future[Any]") -> float:
    """Of this process and the planner's, without the road server."""
    peak = 0.0
    while not work.done():
        children = {child: megabytes_of(child) for child in children_of(os.getpid())}
        own = kilobytes(Path("/proc/self/status"), "VmRSS") / 1024
        peak = max(peak, own + sum(size for pid, size in children.items() if _is_planner(pid)))
        time.sleep(0.2)
    return peak


def _is_planner(pid: int) -> bool:
    with suppress(OSError):
        return "aso.planner" in Path(f"/proc/{pid}/cmdline").read_text()
    return False


def plan_and_apply(office: Office, day: date, label: str) -> None:
    job = office.call("routes/plan", {"date": str(day), "seconds": SECONDS})
    with longest_write(f"{label}, with {SECONDS} s of search"), ThreadPoolExecutor(1) as pool:
        planning = pool.submit(office.result_of, job)
        megabytes = peak_megabytes(planning)
    plan = planning.result()
    kilometres = sum(route["distanceM"] for route in plan["routes"]) / 1000
    left = dict(Counter(each["reason"] for each in plan["unassigned"]))
    print(f"  {plan['travel']}: {kilometres:.0f} km, {megabytes:.0f} MB, left over: {left}")
    with longest_write("Applying"):
        office.call("routes/apply", {"jobId": job["id"], "undoKey": label})


def run(**settings: str) -> None:
    with new_office(None, False, **settings) as office:
        day = clock.now().date() + 2 * DAY
        service_id = add_fleet(office)
        with office.app.app_context():
            compile_planner()
            with transaction():
                add_pickups(day, service_id)
        plan_and_apply(office, day, "Planning")
        plan_and_apply(office, day, "Replanning")
        with longest_write("Undoing"):
            office.call("board/undo", {"undoKey": "Replanning"})


def main() -> None:
    chosen = named_or_all(["straight", "roads"])
    if "straight" in chosen:
        run()
    if "roads" in chosen:
        with road_server(outside_data("osm/north-bayreuth.osm.pbf")) as url:
            run(ASO_OSRM_URL=url)


if __name__ == "__main__":
    main()
