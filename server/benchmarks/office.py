"""The office's heaviest calls, on Brno's data."""

from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from benchmarks.company import new_office
from benchmarks.measure import timed


def main() -> None:
    with new_office() as office:
        office.import_brno()
        today = clock.now().date()
        for label, first in (("stored", today), ("projected", today + 180 * DAY)):
            with timed(f"A calendar month, {label}"):
                days = office.call(f"calendar?fromDate={first}&toDate={first + 30 * DAY}")
            print(f"  {sum(day['count'] for day in days)} pickups")
        with timed("The dashboard"):
            office.call("dashboard")
        with timed("A closure for everyone"):
            office.call("closures", {"date": str(today + 7 * DAY), "movedTo": str(today + 8 * DAY)})
        with timed("Exporting all plans to XLSX"):
            office.call("servicePlans/export")
        changes = {"pickupPlaces": {"postalCode": "602 00"}, "servicePlans": {"quantity": 2}}
        for resource, data in changes.items():
            ids = [record["id"] for record in office.call(f"{resource}?range=[0,499]")]
            with timed(f"Changing 500 {resource}"):
                office.call(f"{resource}/bulk", {"action": "update", "ids": ids, "data": data})
        with timed("Changing all plans, and so all pickups"):
            change_of_all = {"action": "update", "filter": {}, "data": {"quantity": 3}}
            office.call("servicePlans/bulk", change_of_all)


if __name__ == "__main__":
    main()
