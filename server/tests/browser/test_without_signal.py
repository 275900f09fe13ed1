import io
from datetime import timedelta

from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, log_in, press, sent

REPORTS = "**/api/pickups/*/states"


def route_of(company, driver, count, service=None):
    service = service or company.service()
    places = [company.place(lon=16.6 + number / 100) for number in range(count)]
    return [company.order(company.work(place=place, service=service), driver) for place in places]


def open_cab(open_page, server, driver, count):
    cab = open_page(server, "/", driver, **PHONE)
    expect(cab.get_by_text(f"Zastávka 1 z {count}")).to_be_visible()
    cab.wait_for_load_state("networkidle")
    return cab


def reports_on(company, pickup):
    return [report["state"] for report in company.admin.get(f"pickups/{pickup['id']}/states")]


def test_ten_stops_finished_offline_arrive_once_though_an_answer_is_lost(
    company, server, open_page
):
    driver, colleague = company.driver(), company.driver()
    pickups = route_of(company, driver, 10)
    cab = open_cab(open_page, server, driver, 10)
    cab.context.set_offline(True)
    # Before any report, since Chromium's offline mode can let one out of a page that is closing.
    company.assign(colleague, *pickups[:2])
    photo = io.BytesIO()
    Image.new("RGB", (4000, 3000), "green").save(photo, "JPEG")
    press(cab, "Množství, poznámka, fotka")
    cab.get_by_label("Fotka").set_input_files(
        {"name": "bin.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    )
    for _ in range(6):
        press(cab, "Hotovo")
    expect(cab.get_by_text("Neodesláno: 6")).to_be_visible()
    cab.goto("about:blank")
    cab.goto("/dashboard/driver")
    expect(cab.get_by_text("Zastávka 7 z 10")).to_be_visible()
    for _ in range(4):
        press(cab, "Hotovo")
    expect(cab.get_by_text("Neodesláno: 10")).to_be_visible()

    lost = []

    def lose_the_answer(route):
        lost.append(route.fetch().status)
        route.abort()

    cab.route(REPORTS, lose_the_answer, times=1)
    cab.context.set_offline(False)
    sent(cab)
    assert lost == [201]
    assert [reports_on(company, pickup) for pickup in pickups] == [["done"]] * 10
    assert [company.fresh(pickup)["needsReview"] for pickup in pickups] == [True] * 2 + [False] * 8
    for pickup in pickups[:2]:
        company.admin.call(f"pickups/{pickup['id']}/review", {"accept": True})
    assert company.cost() == "1000.00"

    (pictured,) = [
        p for p in pickups for _ in company.admin.get(f"pickups/{p['id']}/states")[0]["photoIds"]
    ]
    customer = open_page(
        server, f"/pickups/{pictured['id']}/show", company.login_of(pictured), **PHONE
    )
    expect(customer.get_by_role("img", name="Fotka")).to_have_js_property("naturalWidth", 1600)


def test_unsent_reports_wait_for_their_own_driver_to_log_in_again(company, server, open_page):
    driver, other = (
        company.driver(email="first@example.com"),
        company.driver(email="second@example.com"),
    )
    (pickup,) = route_of(company, driver, 1)
    company.order(driver=other)
    cab = open_cab(open_page, server, driver, 1)
    cab.route(REPORTS, lambda route: route.fulfill(status=503, json={"code": "BUSY"}))
    press(cab, "Hotovo")
    expect(cab.get_by_text("Neodesláno: 1")).to_be_visible()
    press(cab, "Odhlásit se")
    expect(cab.get_by_role("heading", name="Přihlášení")).to_be_visible()
    cab.unroute(REPORTS)

    log_in(cab, "second@example.com")
    expect(cab.get_by_text("Zastávka 1 z 1")).to_be_visible()
    press(cab, "Odhlásit se")
    assert reports_on(company, pickup) == []
    log_in(cab, "first@example.com")
    expect(cab.get_by_text("Na dnešek máte hotovo.")).to_be_visible()
    sent(cab)
    assert reports_on(company, pickup) == ["done"]


def test_a_refused_report_stays_in_sight_and_holds_nothing_up(company, server, open_page):
    driver = company.driver()
    pickups = route_of(company, driver, 2, company.service(2, billBy="weight"))
    cab = open_cab(open_page, server, driver, 2)
    cab.context.set_offline(True)
    for number, weight in enumerate(("99999999999", "80"), 1):
        expect(cab.get_by_text(f"Zastávka {number} z 2")).to_be_visible()
        fill(cab, {"Hmotnost (kg)": weight})
        press(cab, "Hotovo")
    expect(cab.get_by_text("Neodesláno: 2")).to_be_visible()
    cab.context.set_offline(False)
    sent(cab)
    cab.reload()
    expect(cab.get_by_text("hlášení „Hotovo“ nebylo přijato")).to_be_visible()
    expect(cab.get_by_text("Zastávka 1 z 2")).to_be_visible()
    assert sorted(company.fresh(pickup)["state"] for pickup in pickups) == ["done", "planned"]


def test_the_drivers_page_stays_in_the_cache_from_before_easter_until_after_it(company):
    with company.app.test_client().get("/dashboard/driver") as page:
        assert page.cache_control.max_age >= timedelta(days=6).total_seconds()


def test_navigation_opens_in_the_app_that_the_driver_chose(company, server, open_page):
    driver = company.driver()
    company.yard()
    route_of(company, driver, 1)
    cab = open_cab(open_page, server, driver, 1)
    cab.context.set_offline(True)
    links = {
        "Waze": "https://waze.com/ul?ll=49.2%2C16.6&navigate=yes",
        "Mapy.com": "https://mapy.com/fnc/v1/route?start=16.5%2C49.2&end=16.6%2C49.2&routeType=car_fast&navigate=true",
        "Google Maps": "https://www.google.com/maps/dir/?api=1&destination=49.2%2C16.6&travelmode=driving",
    }
    for app, link in links.items():
        cab.get_by_label("Navigace").select_option(app)
        expect(cab.get_by_role("link", name="Navigovat")).to_have_attribute("href", link)
