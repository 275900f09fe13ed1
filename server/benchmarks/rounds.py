"""Brno on standing rounds: what it costs to store them, and to get each day's routes from them."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import transaction
from aso.foundation.core.days import DAY, monday_of
from aso.foundation.steps.waiting import finish_own_change
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup
from benchmarks.brno_monday import add_fleet
from benchmarks.company import Office, new_office


def timed(what: str, work: Callable[[], Any]) -> Any:
    started = time.process_time()
    result = work()
    print(f"  {what}: {1000 * (time.process_time() - started):.0f} ms", flush=True)
    return result


def bearing_of(plan: Any) -> float:
    place = plan["pickupPlace"]
    return math.atan2((place["lat"] or 0) - 49.195, (place["lon"] or 0) - 16.608)


def rounds_by_compass(office: Office) -> list[RoundDraft]:
    fleets = defaultdict(list)
    for truck in office.call("vehicles"):
        fleets[frozenset(truck["serviceIds"])].append(truck)
    plans = sorted(office.call("servicePlans"), key=bearing_of)
    drafts = []
    for weekday in range(1, 8):
        for service_ids, trucks in fleets.items():
            due = [
                plan["id"]
                for plan in plans
                if plan["serviceId"] in service_ids
                and any(weekday in rule.get("weekdays", ()) for rule in plan["rules"])
            ]
            size = math.ceil(len(due) / len(trucks))
            for number, truck in enumerate(trucks):
                lineup = Lineup(
                    weekday=weekday,
                    vehicle_id=truck["id"],
                    driver_id=truck["driverId"],
                    service_plan_ids=tuple(due[number * size : (number + 1) * size]),
                )
                drafts.append(RoundDraft(name=truck["name"], lineup=lineup))
    return [draft for draft in drafts if draft.lineup.service_plan_ids]


def store(office: Office, drafts: list[RoundDraft], what: str, day: date) -> list[RoundDraft]:
    with office.app.app_context():
        with transaction():
            ids = timed(f"{what}, under the lock", lambda: store_rounds(SYSTEM, drafts, day))
        timed("  and their pickups' drivers, in steps", finish_own_change)
    return [replace(draft, id=id) for draft, id in zip(drafts, ids, strict=True)]


def main() -> None:
    with new_office() as office:
        office.import_brno()
        today = clock.now().date()
        monday = monday_of(today) + 7 * DAY
        pickup_count = add_fleet(office, monday)
        drafts = rounds_by_compass(office)
        print(f"{len(drafts)} rounds, and a Monday of {pickup_count} pickups. Processor time:")
        drafts = store(office, drafts, "Storing all rounds", today)
        turned = [
            replace(each, lineup=replace(each.lineup, service_plan_ids=order[::-1]))
            for each in drafts
            if (order := each.lineup.service_plan_ids)
        ]
        store(office, turned, "A new order for each", monday + 7 * DAY)

        board = f"board?date={monday}"
        timed("The board, making every route", lambda: office.call(board))
        shown = timed("The board again", lambda: office.call(board))
        timed("The board's poll", lambda: office.call(f"{board}&since={shown['stamp']}"))
        pickup = next(each for each in shown["pickups"] if each["driverId"])
        day = f"routes/day?date={monday}&driverId={pickup['driverId']}"
        office.call(day)
        timed("A driver's day", lambda: office.call(day))
        stored = office.call(f"pickups/{pickup['id']}")
        work = {name: stored[name] for name in ("customerId", "pickupPlaceId", "serviceId")}
        timed("An order", lambda: office.call("serviceUsings", work | {"date": str(monday)}))
        timed("  and the poll after it", lambda: office.call(f"{board}&since={shown['stamp']}"))
        lane = {"date": str(monday), "driverId": pickup["driverId"]}
        timed("Keeping a lane", lambda: office.call("board/keepRound", lane))
        timed("The list of rounds", lambda: office.call("rounds"))
        timed("Counting plans without a round", lambda: office.call("rounds/fromDrivers"))
        later = f"calendar?fromDate={monday + 70 * DAY}&toDate={monday + 100 * DAY}"
        timed("A month of the calendar, projected", lambda: office.call(later))


if __name__ == "__main__":
    main()
