"""From the click to a usable screen, for each page of the office, on a Monday of Brno's.

ASO_BENCH_TIMES multiplies the city. Its day then has more stops than can be planned, and no fleet.
"""

import os
import tempfile
from datetime import date
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from aso.foundation.core import clock
from benchmarks.board import DAWN, MORNING, admins_page, plan_the_day, report_until
from benchmarks.brno_monday import add_fleet
from benchmarks.company import Office, new_office
from benchmarks.imports import multiplied
from benchmarks.measure import outside_data
from tests.support.installation import MONDAY

_TIMES = 3
# A screen is usable at the last change to the page, once no call has been open for a while.
_OPEN = """async (path) => {
  let calls = 0;
  let last = performance.now();
  const started = last;
  const plainFetch = window.fetch;
  window.fetch = (...asked) => {
    calls++;
    return plainFetch(...asked).finally(() => (calls--, (last = performance.now())));
  };
  const watcher = new MutationObserver(() => (last = performance.now()));
  watcher.observe(document.body, { childList: true, subtree: true });
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  while (calls || performance.now() - last < 400) await new Promise((go) => setTimeout(go, 50));
  watcher.disconnect();
  window.fetch = plainFetch;
  return (last - started) / 1000;
}"""


def _paths(page: Page, office: Office) -> list[str]:
    links = page.get_by_role("navigation", name="Menu").get_by_role("link")
    links.first.wait_for()
    in_menu = links.evaluate_all("links => links.map(link => link.pathname)")
    records = [
        f"/{name}/{office.call(f'{name}?range=[0,0]')[0]['id']}/show"
        for name in ("customers", "pickupPlaces", "servicePlans", "pickups")
    ]
    return [*in_menu, *records, "/order", "/closing", "/bank"]


def _seconds(page: Page, path: str) -> float:
    """From a fresh start of another page, so that no answer is remembered."""
    page.goto("/settings" if path != "/settings" else "/import")
    page.wait_for_load_state("networkidle")
    return float(page.evaluate(_OPEN, path))


def main() -> None:
    clock.set_to(DAWN)
    times = int(os.environ.get("ASO_BENCH_TIMES", "1"))
    with new_office() as office, tempfile.TemporaryDirectory() as folder:
        brno = outside_data("sites/brno_containers.csv")
        office.import_brno(multiplied(brno, Path(folder) / "a.csv", times))
        if times == 1:
            add_fleet(office, date.fromisoformat(MONDAY))
            plan_the_day(office)
            report_until(office, MORNING)
        with admins_page(office) as page:
            page.goto("/settings")
            for path in _paths(page, office):
                seconds = median(_seconds(page, path) for _ in range(_TIMES))
                print(f"  {path}: {seconds:.2f} s", flush=True)


if __name__ == "__main__":
    main()
