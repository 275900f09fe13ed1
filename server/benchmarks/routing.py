"""ASO's planner beside OR-Tools at equal wall time.

Arguments choose among: waste, cvrp, roads, brno.
"""

import math
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from aso.dispatch.roads.osrm import Roads
from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of
from aso.planner.checker import faults_of
from aso.planner.model import Problem
from aso.planner.planning import plan_day
from benchmarks import instances
from benchmarks.company import new_office
from benchmarks.measure import outside_data
from benchmarks.rival import driving_by_or_tools
from tests.support.machine import free_port


def driving_by_aso(problem: Problem, seconds: float, seed: int) -> int:
    plan = plan_day(problem, seconds, balance=False, seed=seed)
    if faults := faults_of(problem, plan) or plan.left:
        raise SystemExit(f"The plan is not whole and valid: {faults}")
    legs = (
        leg
        for route in plan.routes
        for leg in pairwise([problem.trucks[0].start, *(visit.node for visit in route)])
    )
    return sum(int(problem.seconds[leg]) for leg in legs)


def compare(
    title: str, problems: Iterable[instances.Instance], seconds: float, seeds: int = 1
) -> None:
    print(f"\n{title}, {seconds} s each")
    ours, theirs = [], []
    for name, problem, best in problems:
        driving = mean(driving_by_aso(problem, seconds, seed) for seed in range(seeds))
        rival = driving_by_or_tools(problem, seconds)
        ours.append(driving / (best or rival) - 1)
        theirs.append(rival / (best or rival) - 1)
        print(
            f"  {name:<24} ASO {ours[-1]:+7.2%}"
            + (f"  OR-Tools {theirs[-1]:+7.2%}" if best else f" ({driving} s, {rival} s)"),
            flush=True,
        )
    print(f"  {'Mean':<24} ASO {mean(ours):+7.2%}  OR-Tools {mean(theirs):+7.2%}")


def roads() -> None:
    port = free_port()
    command = [
        Path(__file__).parents[2] / "scripts/roads",
        outside_data("osm/north-bayreuth.osm.pbf"),
        str(port),
    ]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout or () if "ASO_OSRM_URL" in line)
            time.sleep(1)
            source = Roads(f"http://127.0.0.1:{port}")
            compare(
                "Road times, against OR-Tools",
                (instances.on_roads(source, stops) for stops in (100, 300, 1000)),
                10,
            )
        finally:
            server.terminate()


def brno() -> None:
    """Each material has trucks of its own: one for every 70 of its pickups."""
    with new_office() as office:
        office.import_brno()
        monday = str(monday_of(clock.now().date()) + 7 * DAY)
        yard = office.call(
            "depots", {"name": "Yard", "kind": "yard", "lat": 49.1935, "lon": 16.6657}
        )["id"]
        for lat, lon in ((49.1900, 16.6700), (49.2300, 16.5700)):
            office.call("depots", {"name": "Site", "kind": "disposal", "lat": lat, "lon": lon})
        materials: dict[str, list[int]] = defaultdict(list)
        for pickup in office.call(f"pickups?date={monday}"):
            materials[
                pickup["service"]["name"][: 9 if "Sklo" in pickup["service"]["name"] else 4]
            ].append(pickup["serviceId"])
        truck = {
            "yardId": yard,
            "capacityKg": 9000,
            "capacityLitres": 20_000,
            "compaction": 5,
            "breakMinutes": 30,
        }
        for material, services in materials.items():
            for number in range(math.ceil(len(services) / 70)):
                person = {
                    "fullname": material,
                    "email": f"{services[0]}.{number}@example.com",
                    "role": "Driver",
                }
                own = {
                    "name": material,
                    "serviceIds": sorted(set(services)),
                    "driverId": office.call("users", person)["id"],
                }
                office.call("vehicles", truck | own | {"shiftFrom": "06:00", "shiftTo": "14:30"})

        def page_seconds() -> float:
            time.sleep(0.1)
            asked = time.perf_counter()
            office.call(f"pickups?date={monday}&range=[0,24]")
            return time.perf_counter() - asked

        idle, busy = [page_seconds() for _ in range(20)], []
        started = time.perf_counter()
        with ThreadPoolExecutor(1) as pool:
            planning = pool.submit(
                office.result_of, office.call("routes/plan", {"date": monday, "seconds": 10})
            )
            while not planning.done():
                busy.append(page_seconds())
        plan = planning.result()
        memory = (
            sum(
                resource.getrusage(who).ru_maxrss
                for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
            )
            / 1024
        )
        hours = sorted(route["durationS"] / 3600 for route in plan["routes"])
        print(
            f"\nA Brno Monday: {sum(map(len, materials.values()))} pickups and {len(hours)} trucks"
        )
        print(
            f"  {time.perf_counter() - started:.0f} s, {memory:.0f} MB, {len(plan['unassigned'])} left over"
        )
        print(
            f"  A list meanwhile: {median(busy) / median(idle):.1f} times as long, {max(busy):.2f} s at worst"
        )
        kilometres = sum(route["distanceM"] for route in plan["routes"]) / 1000
        print(f"  {kilometres:.0f} km, {hours[0]:.1f} to {hours[-1]:.1f} hours a truck")


if __name__ == "__main__":
    parts = {
        "brno": brno,
        "waste": lambda: compare(
            "Waste days, above the best known", instances.waste_days(), 1, seeds=5
        ),
        "cvrp": lambda: compare("CVRP, above the best known", instances.cvrp(), 10),
        "roads": roads,
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
