import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import choose, confirm, fill, menu, press, save, select, toast
from tests.support.installation import MONDAY
from tests.support.server import DemoLogin

TOLD = "Došlo ke změně trasy"


def lane(page, name):
    return page.get_by_role("region", name=name, exact=True)


def stops(page, name):
    return lane(page, name).get_by_role("option")


def expect_stops(page, name, places):
    expect(stops(page, name)).to_have_text([re.compile(place) for place in places])
    expect(page.locator(".board")).to_have_attribute("aria-busy", "false")


def lane_action(page, name, action):
    press(page, f"Akce: {name}")
    page.get_by_role("menuitem", name=action).click()


def expect_told(cab):
    expect(toast(cab, TOLD)).to_be_visible()
    toast(cab, TOLD).get_by_role("button").click()
    expect(toast(cab, TOLD)).to_be_hidden()


def open_stops(driver):
    return [
        stop
        for stop in driver.call("routes/current")["stops"]
        if any(pickup["state"] == "planned" for pickup in stop["pickups"])
    ]


def outlines(admin):
    """By driver, what they must hear of if it changes."""
    return {
        lane["fullname"]: (
            [stop["pickupIds"] for stop in lane["stops"]],
            [visit["name"] for visit in lane["timeline"]["visits"]],
        )
        for lane in admin.call(f"board?date={MONDAY}")["lanes"]
    }


def two_drivers_and_four_places(company):
    drivers = [company.driver(fullname=name) for name in ("Alois", "Bedřich")]
    service = company.service(name="Papír")
    spots = {"Náves": 16.60, "Škola": 16.61, "Hřbitov": 16.69, "Nádraží": 16.70}
    places = [company.place(name=name, lon=lon) for name, lon in spots.items()]
    return drivers, [company.order(company.work(place=place, service=service)) for place in places]


@pytest.mark.slow
def test_the_demos_day_is_planned_handed_over_and_joined_by_an_express_order(demo, open_page):
    admin, ill, colleague = (
        DemoLogin(demo, f"{name}@demo.example") for name in ("admin", "ridic", "reznicek")
    )
    # On a busy machine, a search of three seconds may leave a truck at home.
    for driver in (ill, colleague):
        ids = [stop["pickups"][0]["id"] for stop in open_stops(driver)[:2]]
        pin = {"pickupIds": ids, "driverId": driver.session["userData"]["id"]}
        admin.call("board/pin", {"pins": [pin], "isPinned": True})
    cabs = [open_page(demo, "/", driver, **PHONE) for driver in (ill, colleague)]
    for cab in cabs:
        expect(cab.get_by_role("button", name="Hotovo", exact=True)).to_be_visible()
    page = open_page(demo, "/", admin)
    menu(page, "Dispečink")

    before = outlines(admin)
    press(page, "Naplánovat den")
    select(page, "Doba hledání", "3 s")
    press(page, "Navrhnout")
    expect(page.get_by_role("row", name="Podle návrhu")).to_contain_text("km", timeout=60_000)
    expect(page.get_by_role("dialog")).to_contain_text("vzdušnou čarou")
    confirm(page, "Použít plán")
    expect(lane(page, "Bez řidiče")).to_contain_text("Žádné svozy")
    # The day is under way, so a plan may leave the rest of a route as it is.
    told = {name for name, outline in outlines(admin).items() if outline != before[name]}
    assert told
    for cab, name in zip(cabs, ("Tomáš Novák", "Jiří Řezníček"), strict=True):
        if name in told:
            expect_told(cab)
    expect(cabs[0].get_by_role("listitem").filter(has_text="Vykládka").first).to_be_visible()

    first = open_stops(ill)[0]
    expect(cabs[0].get_by_role("heading", level=2)).to_have_text(first["name"])
    for weight in cabs[0].get_by_label("Hmotnost (kg)").all():
        weight.fill("120")
    press(cabs[0], "Hotovo")
    lane(page, "Tomáš Novák").get_by_role("button", expanded=False).click()
    reported = stops(page, "Tomáš Novák").filter(has_text=first["name"])
    expect(reported.get_by_role("img", name="Hotovo")).to_be_visible()
    lane_action(page, "Tomáš Novák", "Předat práci")
    for other in page.get_by_role("checkbox", name=re.compile("^(?!Jiří Řezníček).* · ")).all():
        other.uncheck()
    confirm(page, "Předat práci")
    expect(lane(page, "Tomáš Novák")).to_contain_text("Nepřítomen")
    assert {pickup["state"] for pickup in ill.call("pickups?tab=2")} - {"failed"} == {"done"}
    for cab in cabs:
        expect_told(cab)

    near = colleague.call("pickups?tab=2&state=planned")[0]
    work = {name: near[name] for name in ("customerId", "pickupPlaceId", "serviceId")}
    order = admin.call("serviceUsings", work | {"date": MONDAY, "isExpress": True})
    queue = lane(page, "Čeká na dispečera").get_by_role("listitem")
    best = queue.get_by_role("button", name=re.compile(r" \+\d+ min$")).first
    name = best.inner_text().partition(" +")[0]
    expect(queue).not_to_contain_text("Tomáš Novák")
    email = next(
        user["email"] for user in admin.call("users?role=Driver") if user["fullname"] == name
    )
    taker = DemoLogin(demo, email)
    cabs.append(open_page(demo, "/", taker, **PHONE))
    if name in told - {"Jiří Řezníček"}:
        expect_told(cabs[-1])  # of the plan, since they were offline then
    best.click()
    expect(queue).to_have_count(0)
    expect_told(cabs[-1])
    assert taker.call(f"pickups/{order['pickupId']}")["isExpress"]


def test_assigning_by_filter_keyboard_dragging_and_map_can_be_undone(company, office):
    two_drivers_and_four_places(company)
    page = office("/board")
    fill(page, {"Místo, zákazník, služba": "skola"})
    expect_stops(page, "Bez řidiče", ["Škola"])
    press(page, "Vybrat zobrazené")
    press(page, "Přiřadit řidiče")
    page.get_by_role("menuitem", name="Alois").click()
    expect_stops(page, "Alois", ["Škola"])
    fill(page, {"Místo, zákazník, služba": ""})

    expect_stops(page, "Bez řidiče", ["Hřbitov", "Nádraží", "Náves"])
    lane(page, "Bez řidiče").get_by_role("listbox").focus()
    for key in ("End", "Space", "1"):
        page.keyboard.press(key)
    expect_stops(page, "Alois", ["Náves", "Škola"])

    stops(page, "Bez řidiče").first.drag_to(lane(page, "Bedřich"))
    expect_stops(page, "Bedřich", ["Hřbitov"])
    press(page, "Vrátit zpět")
    expect_stops(page, "Bez řidiče", ["Hřbitov", "Nádraží"])

    press(page, "Vybrat oblast")
    area = page.get_by_role("group", name="Mapa").bounding_box()
    page.mouse.move(area["x"] + area["width"] / 2, area["y"] + 80)
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] - 4, area["y"] + area["height"] - 4, steps=3)
    page.mouse.up()
    expect(page.get_by_role("option", selected=True)).to_have_count(2)
    page.keyboard.press("2")
    expect_stops(page, "Bedřich", ["Hřbitov", "Nádraží"])


def test_an_order_set_by_hand_and_a_pin_reach_the_route_and_its_sheet(company, office):
    (alois, _), pickups = two_drivers_and_four_places(company)
    company.assign(alois, *pickups)
    page = office("/board")
    stops(page, "Alois").last.drag_to(stops(page, "Alois").first)
    expect_stops(page, "Alois", ["Škola", "Hřbitov", "Nádraží", "Náves"])
    expect(page.get_by_role("button", name="Vrátit zpět")).to_be_enabled()
    stops(page, "Alois").first.click()
    page.keyboard.press("Alt+ArrowDown")
    order = ["Hřbitov", "Škola", "Nádraží", "Náves"]
    expect_stops(page, "Alois", order)
    press(page, "Připnout k řidiči")
    expect(stops(page, "Alois").nth(1).get_by_role("img", name="Připnuto")).to_be_visible()

    lane_action(page, "Alois", "Trasa")
    expect(page.get_by_text("Pořadí určil dispečer")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_role("heading")).to_have_text(re.compile("Trasa · Alois"))
    expect(page.get_by_role("row").locator("strong")).to_have_text(order)


def test_a_second_dispatcher_sees_the_change_and_cannot_overwrite_it_unseen(company, office):
    (_, bedrich), pickups = two_drivers_and_four_places(company)
    page = office("/board")
    stops(page, "Bez řidiče").filter(has_text="Náves").click()
    company.assign(bedrich, pickups[0])
    expect_stops(page, "Bedřich", ["Náves"])
    page.keyboard.press("1")
    expect(toast(page, "mezitím")).to_be_visible()
    assert company.fresh(pickups[0])["driverId"] == bedrich.id


def test_a_failure_is_retried_and_the_route_is_closed_from_paper(company, office):
    (alois, _), pickups = two_drivers_and_four_places(company)
    company.assign(alois, *pickups)
    alois.post(f"pickups/{pickups[0]['id']}/states", {"state": "failed", "reason": "truckFull"})
    page = office("/board")
    press(page, "Nesvezeno 1")
    press(page, "Dnes znovu")
    expect(lane(page, "Alois")).to_contain_text("0/4")
    stops(page, "Alois").filter(has_text="Škola").click()
    lane_action(page, "Alois", "Uzavřít podle papíru")
    confirm(page, "Uzavřít podle papíru")
    assert [company.fresh(pickup)["state"] for pickup in pickups] == [
        "done",
        "planned",
        "done",
        "done",
    ]


def test_an_absence_recorded_ahead_takes_the_work_away(company, office):
    (alois, _), pickups = two_drivers_and_four_places(company)
    company.assign(alois, *pickups)
    page = office("/absences/create")
    choose(page, "Řidič", "Alois")
    save(page)
    menu(page, "Dispečink")
    expect(lane(page, "Alois")).to_contain_text("Nepřítomen")
    expect(stops(page, "Bez řidiče")).to_have_count(4)


def test_undoing_a_plan_restores_drivers_and_an_order_set_by_hand(company, office):
    service = company.service()
    driver = company.crew([service])
    name = driver.session["userData"]["fullname"]
    spots = {"Škola": 16.6, "Náves": 16.51, "Hřbitov": 16.7, "Nádraží": 16.55}
    plans = [
        company.plan(company.work(place=company.place(name=n, lon=lon), service=service))
        for n, lon in spots.items()
    ]
    company.assign(driver, *(company.pickups(plan)[0] for plan in plans[:3]))
    order = [plan["pickupPlaceId"] for plan in plans[:3]]
    company.admin.call("board/order", {"date": MONDAY, "driverId": driver.id, "placeIds": order})
    page = office("/board")
    press(page, "Naplánovat den")
    press(page, "Navrhnout")
    confirm(page, "Použít plán")
    expect(stops(page, name)).to_have_count(4)
    press(page, "Vrátit zpět")
    expect_stops(page, "Bez řidiče", ["Nádraží"])
    expect_stops(page, name, ["Škola", "Náves", "Hřbitov"])

    stops(page, name).first.click()
    press(page, "Tento řidič i příště")
    expect(page.get_by_text("Změněné plány: 1")).to_be_visible()
    assert {pickup["driverId"] for pickup in company.pickups(plans[0])} == {driver.id}
