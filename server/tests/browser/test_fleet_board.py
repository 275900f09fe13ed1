"""What only a fleet's board shows: rows that start closed, and numbers of two digits."""

import re

from playwright.sync_api import expect

from tests.browser.steps import go, labelled, press
from tests.browser.test_dispatch import expect_stops, lane, stops


def test_twelve_trucks_fit_and_are_worked_from_their_rows(company, server, office, open_page):
    service, yard = company.service(minutes=30), company.yard()
    names = [f"Řidič {letter}" for letter in "ABCDEFGHIJKL"]
    pickups = []
    for name in names:
        driver = company.admin.post(
            "users", {"fullname": name, "email": company.email(), "role": "Driver"}
        )
        truck = {"name": "MAN", "serviceIds": [service["id"]], "yardId": yard["id"]}
        company.admin.post("vehicles", truck | {"driverId": driver["id"], "shiftTo": "20:00"})
        closes = {"windowTo": "07:00"} if name == "Řidič C" else {}
        place = company.place(name=f"Náves {name[-1]}", **closes)
        pickups.append(company.order(company.work(place=place, service=service)))
        company.admin.call(
            "pickups/assign", {"driverId": driver["id"], "pickupIds": [pickups[-1]["id"]]}
        )
        company.admin.call("routes/generate", {"driverId": driver["id"]})
    company.admin.report(pickups[3], "failed", reason="locked")
    company.admin.report(pickups[4], "done")

    page = office("/board", viewport={"width": 1440, "height": 900})
    expect(page.get_by_role("button", name="Nesvezeno 1")).to_be_visible()
    expect(lane(page, "Řidič L")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("option")).to_have_count(0)
    expect(lane(page, "Řidič C")).to_contain_text("Nestihne okno")
    expect(page.get_by_title(re.compile("Řidič E · poslední hlášení .*Náves E"))).to_have_text("5")

    lane(page, "Řidič A").locator(".stop").click()
    for key in "12":
        page.keyboard.press(key)
    expect(lane(page, "Řidič L")).to_contain_text("Mimo pořadí: 1")
    lane(page, "Řidič B").locator(".stop").drag_to(lane(page, "Řidič L"))
    expect(lane(page, "Řidič L")).to_contain_text("Mimo pořadí: 2")
    lane(page, "Řidič K").get_by_role("button", expanded=False).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_stops(page, "Řidič L", [r"\d\d:\d\dNáves L", "Náves A", "Náves B"])
    page.keyboard.press("Control+z")
    expect(stops(page, "Řidič L")).to_have_count(2)

    page.keyboard.press("ArrowRight")
    expect(labelled(page, "Datum")).to_have_value("2. 3. 2027")
    press(page, "Vybrat den")
    for key in ("ArrowRight", "Escape"):
        page.keyboard.press(key)
    press(page, "Předchozí den")
    expect(labelled(page, "Datum")).to_have_value("1. 3. 2027")

    go(page, "/calendar?view=week")
    page.get_by_text(re.compile(r"11 vozů · ≈\s\d+,\d\sh")).click()
    expect(lane(page, "Řidič L")).to_be_visible()

    customer = open_page(server, "/", company.login_of(pickups[6]))
    expect(
        customer.get_by_text(re.compile(r"Dnes, asi \d\d:[03]0 až .* · Náves G"))
    ).to_be_visible()
