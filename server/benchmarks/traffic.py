"""A driver's reports and token refreshes, while the office does its largest actions.

It runs on three times Brno, or on as many times as ASO_BENCH_TIMES says.
"""

import json
import os
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.company import each_database
from benchmarks.imports import multiplied
from benchmarks.measure import BRNO_MAPPING, outside_data
from benchmarks.real_server import Client, Refused, aso_on, new_installation, serving

FIRST_DAY = "2027-03-01"
MONTHS_END = "2027-03-31"
_PASSWORD = "only for the benchmark"
_IBAN = "CZ6508000000192000145399"
_ADDRESS = {"street": "Dominikánské náměstí 1", "city": "Brno", "postalCode": "602 00"}
# Three of each a second, as 60 drivers who report every 20 s.
_CALLS_A_SECOND = 3
_PAUSE = {"pauses": [{"from": "2027-04-12", "to": "2027-04-18"}]}

# Of each call, by its kind.
Seconds = dict[str, list[float]]


class Driver:
    """Calls at random moments, each in a thread of its own, so that a slow one delays no other."""

    def __init__(self, admin: Client, day: str) -> None:
        self._client = admin.logged_in_as("driver@example.com", _PASSWORD)
        own = self._client.call(f"pickups?fromDate={day}&toDate={day}")
        self._pickup_ids = cycle([pickup["id"] for pickup in own])
        self._sessions = cycle(
            [admin.logged_in_as("driver@example.com", _PASSWORD) for _ in range(4)]
        )
        self._idle: Seconds = {}

    def measure_idle(self) -> None:
        self._idle = self.during(lambda: time.sleep(10))

    def during(self, action: Callable[[], object]) -> Seconds:
        seconds: Seconds = {"report": [], "refresh": [], "error": []}
        calls: dict[str, Callable[[], None]] = {
            "report": self._report,
            "refresh": lambda: next(self._sessions).refresh(),
        }

        def timed(kind: str) -> None:
            started = time.perf_counter()
            try:
                calls[kind]()
            except (OSError, Refused):
                kind = "error"
            seconds[kind].append(time.perf_counter() - started)

        acting = threading.Thread(target=action)
        acting.start()
        random = Random(1)
        callers = []
        while acting.is_alive():
            callers.append(threading.Thread(target=timed, args=[random.choice(list(calls))]))
            callers[-1].start()
            acting.join(random.expovariate(2 * _CALLS_A_SECOND))
        for caller in callers:
            caller.join()
        return seconds

    def measure(self, label: str, action: Callable[[], Any]) -> Any:
        results = []
        started = time.perf_counter()
        seconds = self.during(lambda: results.append(action()))
        if not results:
            raise SystemExit(f"{label} failed.")
        self.tell(label, time.perf_counter() - started, seconds)
        return results[0]

    def tell(self, label: str, duration: float, seconds: Seconds) -> None:
        line = f"{label:<22} {duration:5.1f} s, {len(seconds['error'])} errors"
        for kind in ("report", "refresh"):
            if seconds[kind]:
                median = statistics.median(seconds[kind])
                ratio = median / statistics.median(self._idle[kind])
                line += f" | {kind}: {1000 * median:4.0f} ms, {ratio:.1f} times idle,"
                line += f" slowest {max(seconds[kind]):.2f} s"
        print(line, flush=True)

    def _report(self) -> None:
        self._client.call(f"pickups/{next(self._pickup_ids)}/states", {"state": "done"})


def hire_driver(admin: Client) -> None:
    """With a hundred stops of another customer on each of the two days."""
    person = {"fullname": "Driver", "email": "driver@example.com", "password": _PASSWORD}
    driver = admin.call("users", person | {"role": "Driver"})
    customer = admin.call("customers", {"customerName": "Another"})
    prices = [{"validFrom": FIRST_DAY, "price": 100}]
    service = admin.call("services", {"name": "Another", "prices": prices})
    for number in range(100):
        place = admin.call("pickupPlaces", {"name": f"{number}", "customerId": customer["id"]})
        plan = {
            "customerId": customer["id"],
            "pickupPlaceId": place["id"],
            "serviceId": service["id"],
            "driverId": driver["id"],
            "rules": [{"every": "dates", "dates": [FIRST_DAY, MONTHS_END]}],
        }
        admin.call("servicePlans", plan)


def first_day(admin: Client, file: Path) -> None:
    hire_driver(admin)
    driver = Driver(admin, FIRST_DAY)
    driver.measure_idle()
    upload = admin.call("imports/files", file.read_bytes())
    request = {"uploadId": upload["id"], "mapping": json.loads(BRNO_MAPPING.read_bytes())}
    driver.measure("Import", lambda: admin.result_of(admin.call("imports", request)))
    of_brno = {"customerId": _brno(admin)}
    for label, data in ("Resize all plans", {"quantity": 2}), ("Give them a pause", _PAUSE):
        change = {"action": "update", "filter": of_brno, "data": data}
        driver.measure(label, partial(admin.call, "servicePlans/bulk", change))
    prices = {"prices": [{"validFrom": FIRST_DAY, "price": 100}]}
    admin.call("services/bulk", {"action": "update", "filter": {}, "data": prices})


def months_end(admin: Client) -> None:
    brno = _brno(admin)
    driver = Driver(admin, MONTHS_END)
    started = time.perf_counter()
    during_top_up = driver.during(lambda: _wait_for_top_up(admin))
    duration = time.perf_counter() - started
    driver.measure_idle()
    driver.tell("Top up a month", duration, during_top_up)
    done = {"state": "done", "filter": {"customerId": brno, "toDate": MONTHS_END}}
    reported = driver.measure("Mark the month done", lambda: admin.call("pickups/states", done))
    print(f"  {len(reported['ids']):,} pickups")
    rise = {"resource": "services", "filter": {}, "percent": 10, "fromDate": FIRST_DAY}
    driver.measure("Raise prices back", lambda: admin.call("prices/raise", rise))

    admin.call(
        "company",
        {"name": "Svozy", "ico": "99900009", "iban": _IBAN, "isVatPayer": False} | _ADDRESS,
        "PUT",
    )
    admin.call(f"customers/{brno}", _ADDRESS, "PUT")
    run = {"toDate": MONTHS_END, "customerIds": [brno]}
    drafted = driver.measure("Draft", lambda: admin.result_of(admin.call("invoices/run", run)))
    [id] = drafted["invoiceIds"]
    driver.measure("Issue", lambda: admin.call(f"invoices/{id}/issue", {}))
    credit = {"reason": "A wrong price", "charges": "rebill"}
    driver.measure("Credit", lambda: admin.call(f"invoices/{id}/credit", credit))


def _wait_for_top_up(admin: Client) -> None:
    """The server has started it by itself. Its last plan is the last to reach the horizon."""
    [last] = admin.call('servicePlans?range=[0,0]&sort=["id","DESC"]')
    while not admin.call(f"pickups?servicePlanId={last['id']}&fromDate=2027-04-28&range=[0,0]"):
        time.sleep(0.3)


def _brno(admin: Client) -> int:
    [customer] = admin.call("customers?q=Brno")
    return int(customer["id"])


def main() -> None:
    times = int(os.environ.get("ASO_BENCH_TIMES", "3"))
    with tempfile.TemporaryDirectory() as folder:
        file = multiplied(outside_data("sites/brno_containers.csv"), Path(folder) / "a.csv", times)
        for postgres_url in each_database():
            with new_installation(postgres_url, aso_on(FIRST_DAY)) as environment:
                with serving(aso_on(FIRST_DAY), environment) as admin:
                    first_day(admin, file)
                with serving(aso_on(MONTHS_END), environment) as admin:
                    months_end(admin)


if __name__ == "__main__":
    main()
