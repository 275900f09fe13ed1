"""Planning a whole Monday of Brno's, and what that does to a list that is asked for meanwhile."""

import math
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from statistics import median

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of
from benchmarks.company import Office, new_office
from benchmarks.real_server import Client

SECONDS = 10
PICKUPS_PER_TRUCK = 70
YARD = {"name": "Yard", "kind": "yard", "lat": 49.1935, "lon": 16.6657}
SITES = [
    {"name": "Site", "kind": "disposal", "lat": 49.1900, "lon": 16.6700},
    {"name": "Site", "kind": "disposal", "lat": 49.2300, "lon": 16.5700},
]
TRUCK = {
    "capacityKg": 9000,
    "capacityLitres": 20_000,
    "compaction": 5,
    "breakMinutes": 30,
    "shiftFrom": "06:00",
    "shiftTo": "14:30",
}


def material_of(service_name: str) -> str:
    """The start of the name tells it, but clear and coloured glass differ only further on."""
    return service_name[:9] if "Sklo" in service_name else service_name[:4]


def add_fleet(office: Office | Client, day: date) -> int:
    """Each material gets trucks of its own. Gives the number of that day's pickups."""
    yard_id = office.call("depots", YARD)["id"]
    for site in SITES:
        office.call("depots", site)
    pickups = office.call(f"pickups?date={day}")
    # A service's id, once for each of its pickups.
    work: dict[str, list[int]] = defaultdict(list)
    for pickup in pickups:
        work[material_of(pickup["service"]["name"])].append(pickup["serviceId"])

    for material, service_ids in work.items():
        for number in range(math.ceil(len(service_ids) / PICKUPS_PER_TRUCK)):
            email = f"{service_ids[0]}.{number}@example.com"
            driver = office.call("users", {"fullname": material, "email": email, "role": "Driver"})
            vehicle = TRUCK | {
                "name": material,
                "yardId": yard_id,
                "serviceIds": sorted(set(service_ids)),
                "driverId": driver["id"],
            }
            office.call("vehicles", vehicle)
    return len(pickups)


def seconds_for_a_page(office: Office, day: date) -> float:
    time.sleep(0.1)
    started = time.perf_counter()
    office.call(f"pickups?date={day}&range=[0,24]")
    return time.perf_counter() - started


def plan_a_monday() -> None:
    with new_office() as office:
        office.import_brno()
        monday = monday_of(clock.now().date()) + 7 * DAY
        pickup_count = add_fleet(office, monday)
        idle = [seconds_for_a_page(office, monday) for _ in range(20)]

        busy = []
        started = time.perf_counter()
        job = office.call("routes/plan", {"date": str(monday), "seconds": SECONDS})
        with ThreadPoolExecutor(1) as pool:
            planning = pool.submit(office.result_of, job)
            while not planning.done():
                busy.append(seconds_for_a_page(office, monday))
        seconds = time.perf_counter() - started

    plan = planning.result()
    hours = [route["durationS"] / 3600 for route in plan["routes"]]
    kilometres = sum(route["distanceM"] for route in plan["routes"]) / 1000
    slowdown = median(busy) / median(idle)
    print(f"\nA Brno Monday: {pickup_count} pickups and {len(hours)} trucks")
    print(f"  {seconds:.0f} s, {len(plan['unassigned'])} left over")
    print(f"  A list meanwhile: {slowdown:.1f} times as long, {max(busy):.2f} s at worst")
    print(f"  {kilometres:.0f} km, {min(hours):.1f} to {max(hours):.1f} hours a truck")
