"""The dispatcher's board in Chromium, on a Monday of Brno's that is under way."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from aso.foundation.core import clock
from benchmarks.brno_monday import add_fleet
from benchmarks.company import ADMIN_EMAIL, ADMIN_PASSWORD, Office, new_office
from tests.support.installation import MONDAY
from tests.support.machine import chromium_path
from tests.support.server import running

TIMES = 9
DAWN = datetime.fromisoformat(f"{MONDAY}T05:00+01:00")
# Where the clock of `running` starts.
MORNING = datetime.fromisoformat(f"{MONDAY}T08:00+01:00")
# From an event to the frame that shows its effect.
WATCH = """
for (const name of ["click", "input"])
  addEventListener(name, ({ timeStamp }) => requestAnimationFrame(() => setTimeout(() => {
    window.answeredMs = performance.now() - timeStamp;
  })), true);
window.longTasks = [];
new PerformanceObserver((tasks) => longTasks.push(...tasks.getEntries().map((t) => t.duration)))
  .observe({ type: "longtask" });
"""
SCROLL = """async () => {
  const rows = document.querySelector(".lanes");
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 80; ) {
    rows.scrollTop += frames.length < 40 ? 35 : -35;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}"""


def plan_the_day(office: Office) -> None:
    job = office.call("routes/plan", {"date": MONDAY, "seconds": 5})
    office.result_of(job)
    office.call("routes/apply", {"jobId": job["id"]})


def report_until(office: Office, now: datetime) -> None:
    """Each crew works at a pace of its own."""
    chance = random.Random(1)
    emails = {user["id"]: user["email"] for user in office.call("users?role=Driver")}
    lanes = office.call(f"board?date={MONDAY}")["lanes"]
    clock.set_to(now)
    for lane in lanes:
        headers = {"Authorization": f"Bearer {office.token_of(emails[lane['driverId']])}"}
        pickup_ids = {stop["id"]: stop["pickupIds"] for stop in lane["stops"]}
        visits = lane["timeline"]["visits"]
        pace = chance.uniform(0.92, 1.2)
        for visit in visits:
            start = datetime.fromisoformat(visits[0]["eta"])
            planned = datetime.fromisoformat(visit["eta"]) + timedelta(seconds=visit["stayS"])
            at = start + pace * (planned - start)
            for pickup_id in pickup_ids.get(visit["stopId"], []) if at < now else []:
                report = {"state": "done", "at": at.isoformat()}
                office.client.post(f"/api/pickups/{pickup_id}/states", json=report, headers=headers)


def median_ms(call: Callable[[], Any]) -> float:
    """Of the processor's time."""
    times = []
    for _ in range(TIMES):
        started = time.process_time()
        call()
        times.append(1000 * (time.process_time() - started))
    return median(times)


def time_calls(office: Office) -> None:
    board = office.call(f"board?date={MONDAY}")
    print(f"{len(board['pickups'])} pickups and {len(board['lanes'])} trucks")
    lane = max(board["lanes"], key=lambda lane: len(lane["stops"]))
    paths = {
        "The whole board": f"board?date={MONDAY}",
        "A poll with no news": f"board?date={MONDAY}&since={board['stamp']}",
        "The longest route": f"routes/current?driverId={lane['driverId']}",
        "A customer's time": f"pickups/{lane['stops'][-1]['pickupIds'][0]}/arrival",
        "The calendar's week": f"board/days?fromDate={MONDAY}&toDate=2027-03-07",
    }
    for name, path in paths.items():
        print(f"  {name}: {median_ms(lambda: office.fetch(path)):.0f} ms")  # noqa: B023


def answer_ms(page: Page, act: Callable[[int], Any]) -> float:
    times = []
    for turn in range(TIMES):
        page.evaluate("window.answeredMs = 0")
        act(turn)
        times.append(page.wait_for_function("() => window.answeredMs").json_value())
        page.wait_for_timeout(200)
    return float(median(times))


def time_screen(page: Page, office: Office) -> None:
    page.goto(f"/board?date={MONDAY}")
    page.locator(".lane-track .stop").first.wait_for()
    print(f"  The board shows after {page.evaluate('performance.now()') / 1000:.1f} s")
    page.wait_for_timeout(2000)

    frames = sorted(page.evaluate(SCROLL))
    print(f"  Scrolling: {median(frames):.0f} ms a frame, {frames[-4]:.0f} at the 95th percentile")
    opening = answer_ms(page, lambda _: page.locator(".lane-head").nth(1).click())
    print(f"  Opening or closing a row: {opening:.0f} ms")
    stops = page.get_by_role("option", disabled=False)
    print(f"  Selecting a stop: {answer_ms(page, lambda turn: stops.nth(turn % 3).click()):.0f} ms")

    page.evaluate("longTasks.length = 0")
    for lane in office.call(f"board?date={MONDAY}")["lanes"][:TIMES]:
        for stop in lane["stops"][-1:]:
            office.call(f"pickups/{stop['pickupIds'][0]}/states", {"state": "done"})
        page.wait_for_timeout(1000)
    worst = max(page.evaluate("longTasks"), default=0)
    print(f"  With a report each second, the longest task over 50 ms: {worst:.0f} ms")


@contextmanager
def admins_page(office: Office) -> Iterator[Page]:
    session = office.call("auth/login", {"email": ADMIN_EMAIL, "password": ADMIN_PASSWORD})
    login = {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in session.items()
    }
    environment = office.environment | {"ASO_TILE_URL": ""}
    with running(environment) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(base_url=server.url, viewport={"width": 1440, "height": 900})
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(login)});{WATCH}")
        yield page


def main() -> None:
    clock.set_to(DAWN)
    with new_office() as office:
        office.import_brno()
        add_fleet(office, date.fromisoformat(MONDAY))
        plan_the_day(office)
        report_until(office, MORNING)
        time_calls(office)

        with admins_page(office) as page:
            time_screen(page, office)


if __name__ == "__main__":
    main()
