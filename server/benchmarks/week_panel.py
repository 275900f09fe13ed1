"""The week's panel, moves and applying a design, on all of Brno's plans."""

from datetime import date
from typing import Any

from playwright.sync_api import Page

from aso.foundation.core import clock
from benchmarks.board import DAWN, admins_page, answer_ms, median_ms
from benchmarks.brno_monday import add_fleet
from benchmarks.company import Office, new_office
from benchmarks.measure import timed
from tests.support.installation import MONDAY

FROM_DATE = "2027-03-08"


def apply_a_design(office: Office) -> None:
    job = office.call("rounds/design", {"fromDate": FROM_DATE, "moveDays": True, "seconds": 20})
    proposals = office.result_of(job)["proposals"]
    choice = {"jobId": job["id"], "proposal": len(proposals) - 1}
    print(f"{len(proposals[-1]['rounds'])} rounds, {len(proposals[-1]['changes'])} plans move")
    with timed("Who moves in a design"):
        office.fetch(f"rounds/previewApply?jobId={job['id']}&proposal={choice['proposal']}")
    with timed("Applying it"):
        office.result_of(office.call("rounds/apply", choice))


def time_calls(office: Office) -> None:
    path = f"rounds/week?date={FROM_DATE}"
    with timed("The week, first time"):
        week = office.call(path)
    print(f"The week again: {median_ms(lambda: office.fetch(path)):.0f} ms")
    mondays = [
        id for lane in week["lanes"] if lane["weekday"] == 1 for id in lane["servicePlanIds"]
    ]
    for ids in (mondays[:40], mondays[40:1040]):
        stops = [{"servicePlanId": id, "weekday": 1} for id in ids]
        move: dict[str, Any] = {"stops": stops, "fromDate": FROM_DATE, "weekday": 4}
        with timed(f"The preview of moving {len(ids)} stops"):
            office.call("rounds/previewMove", move)
        with timed("Moving them"):
            office.call("rounds/move", move)


def time_screen(page: Page) -> None:
    page.goto(f"/week?date={FROM_DATE}")
    page.locator(".week-lane").first.wait_for()
    print(f"The panel shows after {page.evaluate('performance.now()') / 1000:.1f} s")
    page.wait_for_timeout(2000)
    stops = page.locator(".week-stops input")
    print(f"Selecting a stop: {answer_ms(page, lambda turn: stops.nth(turn % 3).click()):.0f} ms")
    lanes = page.locator(".week-lane")
    print(f"Showing a round: {answer_ms(page, lambda turn: lanes.nth(turn).click()):.0f} ms")


def main() -> None:
    clock.set_to(DAWN)
    with new_office() as office:
        office.import_brno()
        add_fleet(office, date.fromisoformat(MONDAY))
        apply_a_design(office)
        time_calls(office)
        with admins_page(office) as page:
            time_screen(page)


if __name__ == "__main__":
    main()
