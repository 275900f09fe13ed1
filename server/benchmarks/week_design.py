"""Designing the week through `rounds/design`, beside the best routes on the present days."""

import time
from random import Random
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of
from benchmarks.brno_monday import add_fleet, material_of
from benchmarks.company import Office, new_office
from benchmarks.through_the_api import position_of

_VILLAGES = 25
_CONTRACTS = 400
_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


def design_villages() -> None:
    print(f"\n{_CONTRACTS} made-up contracts in {_VILLAGES} villages, on days by chance, 30 s")
    with new_office() as office:
        add_villages(office, Random(0))
        _compare(office, {"seconds": 30}, _CONTRACTS)


def add_villages(office: Office, random: Random) -> None:
    """In a square of 40 km. A quarter are fortnightly, and a tenth twice weekly."""
    service_id = office.call("services", {"name": "Waste", "typicalKg": 120, "minutes": 4})["id"]
    villages = [(random.uniform(-500, 1500), random.uniform(0, 2000)) for _ in range(_VILLAGES)]
    rows = ["customer;place;service;frequency;weekdays;lat;lon"]
    for number in range(_CONTRACTS):
        x, y = random.choice(villages)
        lat, lon = position_of(random.gauss(x, 15), random.gauss(y, 15)).values()
        kind, day = random.random(), random.randrange(5)
        frequency, days = "weekly", _WEEKDAYS[day]
        if kind < 0.25:
            frequency = random.choice(["even weeks", "odd weeks"])
        elif kind < 0.35:
            frequency, days = "twice a week", f"{_WEEKDAYS[day % 2]}, {_WEEKDAYS[day % 2 + 3]}"
        rows.append(f"Customer {number};{number};Waste;{frequency};{days};{lat};{lon}")
    office.import_text("\n".join(rows))

    yard_id = office.call("depots", {"name": "Yard", "kind": "yard"} | position_of(500, 1000))["id"]
    office.call("depots", {"name": "Site", "kind": "disposal"} | position_of(700, 900))
    for number in range(4):
        vehicle = {"name": f"Truck {number}", "yardId": yard_id, "serviceIds": [service_id]}
        shift = {"shiftFrom": "06:00", "shiftTo": "14:30", "breakMinutes": 30}
        office.call("vehicles", vehicle | shift | {"capacityKg": 8000})


def design_brnos_paper() -> None:
    print("\nBrno's paper, 120 s")
    with new_office() as office:
        office.import_brno()
        add_fleet(office, monday_of(clock.now().date()) + 7 * DAY)
        services = office.call("services")
        paper_ids = [each["id"] for each in services if material_of(each["name"]) == "Papí"]
        contracts = sum(len(office.call(f"servicePlans?serviceId={id}")) for id in paper_ids)
        _compare(office, {"seconds": 120, "serviceIds": paper_ids}, contracts)


def _compare(office: Office, asked: dict[str, Any], contracts: int) -> None:
    """The present days get as long a search as the whole design."""
    asked = asked | {"fromDate": str(monday_of(clock.now().date()) + 7 * DAY)}
    present = office.result_of(office.call("rounds/design", asked))
    started = time.perf_counter()
    designed = office.result_of(office.call("rounds/design", asked | {"moveDays": True}))
    print(f"  {contracts} contracts, designed in {time.perf_counter() - started:.0f} s")
    for proposal in (present, *designed["proposals"]):
        after = proposal["after"]
        print(
            f"  {len(proposal['changes']) / contracts:4.0%} moved:"
            f" {after['distanceM'] / 1000:.0f} km ("
            f"{after['distanceM'] / present['after']['distanceM'] - 1:+.1%}),"
            f" {after['durationS'] / 3600:.0f} h, {after['truckCount']} trucks,"
            f" {len(proposal['rounds'])} rounds, {len(proposal['unplaced'])} unplaced",
            flush=True,
        )
