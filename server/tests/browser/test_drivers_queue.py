"""What only a browser shows of the driver's page: its storage, its cache, and fingers."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, press, sent, toast
from tests.browser.test_without_signal import open_cab, reports_on, route_of
from tests.support.installation import MONDAY

# As idb-keyval made it in the first release: one store without a key path, whose values are the
# photos.
STORE_AS_RELEASED = """async ([entries, photos]) => {
  for (const [key, entry] of Object.entries(entries)) localStorage.setItem(key, entry);
  const opening = indexedDB.open("keyval-store", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction("keyval", "readwrite");
  for (const [key, bytes] of Object.entries(photos)) {
    const photo = new Blob([new Uint8Array(bytes)], { type: "image/jpeg" });
    writing.objectStore("keyval").put(photo, key);
  }
  await new Promise((done) => (writing.oncomplete = done));
}"""
BREAK_INDEXED_DB = """() => {
  IDBDatabase.prototype.transaction = () => {
    throw new DOMException("Connection lost", "UnknownError");
  };
}"""


def jpeg():
    content = io.BytesIO()
    Image.new("RGB", (40, 30), "green").save(content, "JPEG")
    return content.getvalue()


def photo_counts(company, pickup):
    return [
        len(report["photoIds"]) for report in company.admin.get(f"pickups/{pickup['id']}/states")
    ]


def test_what_a_phone_queued_under_the_first_release_arrives(company, admin, server, open_page):
    driver, site = company.driver(), company.site()
    pickups = route_of(company, driver, 3, company.service(wasteCode="200101"))
    first, second, third = (pickup["id"] for pickup in pickups)
    at, prefix = f"{MONDAY}T06:00:05.024Z", f"outbox:{driver.id}:"
    driver.report(pickups[0], "done", at=at)
    photos = [f"{prefix}4184143096-2924305302-2065028622-{number}" for number in (1, 2)]
    ticket = {"wasteCode": "200101", "depotId": site["id"], "number": "V-17", "netKg": "1250.5"}
    queued = [
        {
            "photoKey": photos[0],
            "report": {"id": first, "state": "done", "at": at},
            "isReported": True,
        },
        {
            "photoKey": photos[1],
            "report": {"id": second, "state": "failed", "reason": "locked", "at": at},
        },
        {"report": {"id": third, "state": "done", "quantity": "1", "at": at}},
        {"report": {"id": third, "state": "planned", "at": f"{MONDAY}T06:00:07.136Z"}},
        {"weighing": ticket | {"date": MONDAY, "time": "07:30"}},
    ]
    entries = {}
    for number, entry in enumerate(queued, 1):
        key = f"{prefix}{number:08}:2061417277-3943647107-737999407-{number}"
        entries[key] = json.dumps({"place": "Náves", **entry, "key": key})

    cab = open_page(server, "/api/health", driver, **PHONE)
    cab.evaluate(STORE_AS_RELEASED, [entries, {key: list(jpeg()) for key in photos}])
    cab.goto("/dashboard/driver")
    expect(cab.get_by_role("heading", name=pickups[2]["pickupPlace"]["name"])).to_be_visible()
    sent(cab)
    assert [reports_on(company, pickup) for pickup in pickups] == [
        ["done"],
        ["failed"],
        ["done", "planned"],
    ]
    assert [photo_counts(company, pickup) for pickup in pickups] == [[1], [1], [0, 0]]
    assert [(each["netKg"], each["pickupIds"]) for each in admin.get("weighings")] == [
        (1250.5, [first])
    ]


def test_neither_broken_storage_nor_a_failing_report_holds_up_the_others(
    company, server, open_page
):
    driver = company.driver()
    route_of(company, driver, 2)
    cab = open_cab(open_page, server, driver, 2)
    stops = driver.get("routes/current")["stops"]
    pickups = [stop["pickups"][0] for stop in stops]
    cab.evaluate(BREAK_INDEXED_DB)
    failing = f"**/api/pickups/{pickups[0]['id']}/states"
    cab.route(failing, lambda route: route.fulfill(status=500, json={"code": "SERVER_ERROR"}))
    press(cab, "Hotovo")
    expect(toast(cab, "se nedaří odeslat")).to_contain_text(stops[0]["name"])

    press(cab, "Množství, poznámka, fotka")
    cab.get_by_label("Fotka").set_input_files(
        {"name": "bin.jpg", "mimeType": "image/jpeg", "buffer": jpeg()}
    )
    with cab.expect_response("**/api/photos*"):
        press(cab, "Hotovo")
    assert [photo_counts(company, pickup) for pickup in pickups] == [[], [1]]
    cab.unroute(failing)
    # Each failure has lengthened the pause before the next try, to a minute at most.
    sent(cab, timeout=90_000)
    assert company.cost() == "200.00"


def test_slips_of_the_finger_are_caught_on_the_spot(company, admin, server, open_page):
    driver, site = company.driver(), company.site()
    route_of(company, driver, 1, company.service(2, billBy="weight", wasteCode="200101"))
    used = {
        "date": MONDAY,
        "depotId": site["id"],
        "wasteCode": "200101",
        "netKg": 5,
        "number": "V-1",
    }
    company.driver().post("weighings", used)
    cab = open_cab(open_page, server, driver, 1)
    cab.context.set_offline(True)
    problem = cab.get_by_role("button", name="Problém")
    expect(problem).to_be_enabled()
    # The second tap comes as soon as the reasons are there.
    problem.evaluate("""async (button) => {
      button.click();
      await null;
      const reasons = [...document.querySelectorAll("button")];
      reasons.find((each) => each.textContent === "Zamčeno").click();
    }""")
    press(cab, "Zpět")

    fill(cab, {"Hmotnost (kg)": "1.250"})
    press(cab, "Hotovo")
    expect(toast(cab, "Myslíte")).to_have_text("Myslíte 1 250 kg, nebo 1,25 kg?")
    press(cab, "1 250 kg")
    press(cab, "Hotovo")

    cab.get_by_text("Vážní lístek").click()
    fill(cab, {"Číslo lístku": "V-1", "Netto (kg)": "0"})
    press(cab, "Vyloženo")
    expect(cab.locator(".unloading").get_by_role("alert")).to_contain_text(
        ["už je zapsaný", "větší než 0"]
    )
    fill(cab, {"Číslo lístku": "V-2", "Netto (kg)": ""})
    press(cab, "Vyloženo")
    expect(cab.get_by_text("Neodesláno: 2")).to_be_visible()
    cab.context.set_offline(False)
    sent(cab)
    [unloading] = driver.get("weighings")
    assert (company.cost(), unloading["number"], unloading["netKg"]) == ("2500.00", "V-2", None)


def test_two_visits_to_one_place_are_finished_and_undone_apart(company, server, open_page):
    mixed, paper = company.service(name="Směsný"), company.service(name="Papír")
    for service in (mixed, paper):
        company.site(serviceIds=[service["id"]])
    driver, place = company.crew([mixed, paper]), company.place()
    for service in (mixed, paper):
        company.order(company.work(place=place, service=service), driver)
    cab = open_cab(open_page, server, driver, 2)
    visits = cab.locator(".rows").get_by_role("button")
    visits.last.click()
    expect(cab.get_by_text("Zastávka 2 z 2")).to_be_visible()
    visits.first.click()
    for _ in range(2):
        press(cab, "Hotovo")
    press(cab, "Vrátit zpět")
    expect(cab.get_by_text("Zastávka 2 z 2")).to_be_visible()
    sent(cab)
    expect(visits).to_have_count(2)
    stops = driver.get("routes/current")["stops"]
    assert [pickup["state"] for stop in stops for pickup in stop["pickups"]] == ["done", "planned"]
