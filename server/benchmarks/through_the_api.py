"""Planning as a dispatcher does it, by `routes/plan`."""

import math
import os
import subprocess
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import pairwise
from statistics import mean
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of
from aso.foundation.core.geography import EARTH_RADIUS_M
from aso.planner.legs import leg
from aso.planner.model import Problem
from benchmarks.brno_monday import add_fleet
from benchmarks.company import Office, new_office
from benchmarks.measure import BRNO_MAPPING, megabytes_of_planning, outside_data
from benchmarks.real_server import Client, aso_on, new_installation, release_on, serving

SEEDS = range(3)
_TRUCKS = 8
# So that a square of 1,000 is a district, whose driving fits into the trucks' days.
_METRES_IN_A_UNIT = 20
_FRIDAY = "2027-02-26"
_MONDAY = date(2027, 3, 1)


def position_of(x: float, y: float) -> dict[str, float]:
    """A plane's point on the map of Moravia."""
    degrees = math.degrees(_METRES_IN_A_UNIT / EARTH_RADIUS_M)
    lat = 49 + y * degrees
    lon = 16 + (x - 500) * degrees / math.cos(math.radians(lat))
    return {"lat": round(lat, 6), "lon": round(lon, 6)}


def driving_through_api(problem: Problem, seconds: float, seed: int) -> int | None:
    """A CVRP instance as eight trucks that unload at the yard. It is measured in its own units."""
    with new_office() as office:
        _add_instance(office, problem)
        monday = monday_of(clock.now().date()) + 7 * DAY
        asked = {"date": str(monday), "seconds": seconds, "seed": seed, "balance": False}
        proposal = office.result_of(office.call("routes/plan", asked))
    driving = 0
    for route in proposal["routes"]:
        nodes = [int(stop["name"]) if stop["pickupIds"] else 0 for stop in route["stops"]]
        driving += sum(leg(problem.legs, *pair) for pair in pairwise(nodes))
    return None if proposal["unassigned"] else driving


def _add_instance(office: Office, problem: Problem) -> None:
    positions = [position_of(x, y) for x, y in problem.legs.points[:, :2].tolist()]
    service = {"name": "Waste", "typicalKg": 1, "minutes": 0}
    service_id = office.call("services", service)["id"]
    rows = ["customer;place;service;frequency;weekdays;quantity;lat;lon"]
    for task in problem.tasks:
        lat, lon = positions[task.node].values()
        rows.append(f"Town;{task.node};Waste;weekly;Monday;{task.kg};{lat};{lon}")
    office.import_text("\n".join(rows))

    yard_id = office.call("depots", {"name": "Yard", "kind": "yard"} | positions[0])["id"]
    office.call("depots", {"name": "Site", "kind": "disposal", "unloadMinutes": 0} | positions[0])
    for number in range(_TRUCKS):
        driver = {"fullname": "Driver", "email": f"{number}@example.com", "role": "Driver"}
        vehicle = {
            "name": f"Truck {number}",
            "yardId": yard_id,
            "serviceIds": [service_id],
            "capacityKg": problem.trucks[0].max_kg,
            "driverId": office.call("users", driver)["id"],
        }
        office.call("vehicles", vehicle)


def brno_beside_release() -> None:
    print("\nA Brno Monday on straight lines, 10 s each")
    ours = _brno_mondays(aso_on(_FRIDAY), has_seeds=True)
    python = os.environ.get("ASO_RELEASE")
    theirs = _brno_mondays(release_on(_FRIDAY, python), has_seeds=False) if python else {}
    for is_fair, proposals in ours.items():
        print(f"  Fair shares {'on' if is_fair else 'off'}: {_summary(proposals)}")
        if theirs:
            share = _kilometres(proposals) / _kilometres(theirs[is_fair]) - 1
            print(f"    {share:+.1%} beside the release's {_summary(theirs[is_fair])}")


def _brno_mondays(aso: Sequence[str], has_seeds: bool) -> dict[bool, list[Any]]:
    """Proposals without fair shares and with them. Each route gets its truck's name."""
    proposals = defaultdict(list)
    with new_installation(None, aso) as environment:
        brno = [str(outside_data("sites/brno_containers.csv")), "--mapping", str(BRNO_MAPPING)]
        subprocess.run([*aso, "import", *brno], env=environment, capture_output=True, check=True)
        with serving(aso, environment) as admin:
            add_fleet(admin, _MONDAY)
            names = {vehicle["id"]: vehicle["name"] for vehicle in admin.call("vehicles")}
            for is_fair in (False, True):
                for seed in SEEDS:
                    asked = {"date": str(_MONDAY), "balance": is_fair}
                    job = admin.call("routes/plan", asked | ({"seed": seed} if has_seeds else {}))
                    proposal = _result_with_memory(admin, job)
                    for route in proposal["routes"]:
                        route["truck"] = names[route["vehicleId"]]
                    proposals[is_fair].append(proposal)
    return proposals


def _result_with_memory(admin: Client, job: Any) -> Any:
    megabytes = 0.0
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(admin.result_of, job)
        while not result.done():
            megabytes = max(megabytes, megabytes_of_planning(os.getpid()))
            time.sleep(0.5)
    return result.result() | {"megabytes": megabytes}


def _kilometres(proposals: Sequence[Any]) -> float:
    return mean(sum(route["distanceM"] for route in each["routes"]) / 1000.0 for each in proposals)


def _summary(proposals: Sequence[Any]) -> str:
    left = max(len(each["unassigned"]) for each in proposals)
    spreads = []
    for proposal in proposals:
        hours = defaultdict(list)
        for route in proposal["routes"]:
            hours[route["truck"]].append(route["durationS"])
        spreads += [1 - min(alike) / max(alike) for alike in hours.values()]
    megabytes = max(each["megabytes"] for each in proposals)
    return (
        f"{_kilometres(proposals):.0f} km, {left} left, {megabytes:.0f} MB,"
        f" like trucks up to {max(spreads):.0%} apart"
    )
