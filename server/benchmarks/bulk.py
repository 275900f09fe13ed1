"""Importing Brno and changing all of its plans, beside the release, and the nightly top-up.

ASO_RELEASE names a Python that has the release installed. Without it, only this checkout is timed.
"""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.work.plans.reconcile import top_up
from benchmarks.company import Office, each_database, new_office
from benchmarks.measure import BRNO_MAPPING, outside_data
from benchmarks.real_server import aso_on, new_installation, release_on, serving

_DAY = "2027-03-01"
_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
_FEE_PLANS = 1000
_NIGHTS = 7


def seconds_of(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def times_of(aso: Sequence[str], postgres_url: str | None) -> dict[str, float]:
    brno = outside_data("sites/brno_containers.csv")
    with new_installation(postgres_url, aso) as environment:
        importing = [*aso, "import", str(brno), "--mapping", str(BRNO_MAPPING)]
        times = {
            "Importing Brno": seconds_of(
                lambda: subprocess.run(importing, env=environment, capture_output=True, check=True)
            )
        }
        with serving(aso, environment) as admin:
            driver = {"fullname": "Driver", "email": "driver@example.com", "role": "Driver"}
            changes = {
                "quantity": {"quantity": 3},
                "price": {"price": 100},
                "driver": {"driverId": admin.call("users", driver)["id"]},
                "days": {"rules": [{"every": "week", "weekdays": [2]}]},
            }
            for name, data in changes.items():
                change = {"action": "update", "filter": {}, "data": data}
                times[f"All plans' {name}"] = seconds_of(admin.call, "servicePlans/bulk", change)
    return times


def compare_with_release(postgres_url: str | None) -> None:
    python = os.environ.get("ASO_RELEASE")
    before = times_of(release_on(_DAY, python), postgres_url) if python else {}
    for label, seconds in times_of(aso_on(_DAY), postgres_url).items():
        line = f"{label:<22} {seconds:6.1f} s"
        if before:
            line += f", {seconds / before[label]:.2f} of the release's {before[label]:.1f} s"
        print(line, flush=True)


def add_fee_plans(office: Office, years_old: int) -> None:
    """Each has been collected fortnightly, and charged monthly, since it was made."""
    clock.set_to(_NOON - 365 * years_old * DAY)
    rows = [f"Obec;{number};Odpad;1x14 sudý;Po;100" for number in range(_FEE_PLANS)]
    content = "\n".join(["customer;place;service;frequency;weekdays;monthlyFee", *rows])
    office.import_text(content)
    clock.set_to(_NOON)
    with office.app.app_context():
        top_up()
    office.headers["Authorization"] = f"Bearer {office.token_of('admin@example.com')}"
    office.call("pickups/states", {"state": "done", "filter": {"toDate": "2027-02-28"}})


def compare_top_ups(postgres_url: str | None) -> None:
    with new_office(postgres_url) as new, new_office(postgres_url) as old:
        add_fee_plans(new, years_old=0)
        add_fee_plans(old, years_old=5)
        seconds: dict[Office, list[float]] = {new: [], old: []}
        for night in range(1, _NIGHTS + 1):
            clock.set_to(_NOON + night * DAY)
            for office, of_office in seconds.items():
                with office.app.app_context():
                    of_office.append(seconds_of(top_up))
        of_new, of_old = map(statistics.median, seconds.values())
    clock.set_to(None)
    print(
        f"The top-up of {_FEE_PLANS:,} fee plans: {of_new:.2f} s when new, "
        f"{of_old:.2f} s after five years, {of_old / of_new:.2f} times as long",
        flush=True,
    )


def main() -> None:
    for postgres_url in each_database():
        compare_with_release(postgres_url)
        compare_top_ups(postgres_url)


if __name__ == "__main__":
    main()
