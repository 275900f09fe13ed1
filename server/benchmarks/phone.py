"""How soon a driver sees the first stop, on slow 4G with the processor slowed four times."""

import json
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import large
from benchmarks.company import new_office
from benchmarks.measure import serving
from tests.support.machine import chromium_path

PHONES = 7
# Lighthouse's slow 4G: 150 ms a round trip, 1.6 Mbit/s down and 750 kbit/s up.
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
NOTE_THE_FIRST_STOP = """new MutationObserver(() => {
  if (document.querySelector(".stop h2")) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def seconds_to_first_stop(page: Page, url: str) -> float:
    page.goto(url)
    page.locator(".stop h2").wait_for()
    seconds = float(page.evaluate("shownAt")) / 1000
    page.wait_for_load_state("networkidle")
    page.goto("about:blank")
    return seconds


def new_phone(browser: Browser, local_storage: dict[str, str]) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 740})
    log_in = f"if (origin != 'null') Object.assign(localStorage, {json.dumps(local_storage)});"
    page.add_init_script(log_in + NOTE_THE_FIRST_STOP)
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def main() -> None:
    first_visits = []
    return_visits = []
    with new_office() as office:
        with office.app.app_context():
            large.build(large.Size(days=1))
        driver = office.call("users?role=Driver")[0]
        office.call("routes/generate", {"driverId": driver["id"]})
        login = {"accessToken": office.token_of(driver["email"]), "userData": json.dumps(driver)}
        with serving(office.environment) as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium_path())
            url = f"http://127.0.0.1:{server.port}/dashboard/driver"
            for _ in range(PHONES):
                page = new_phone(browser, login)
                first_visits.append(seconds_to_first_stop(page, url))
                return_visits.append(seconds_to_first_stop(page, url))
                page.close()
    first = median(first_visits)
    again = median(return_visits)
    print(
        f"First visit {first:.2f} s, return visit {again:.2f} s: {first / again:.1f} times as fast"
    )


if __name__ == "__main__":
    main()
