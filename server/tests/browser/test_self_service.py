import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, follow, go, press
from tests.support.company import weekly
from tests.support.installation import MONDAY, ROOT
from tests.support.spreadsheets import download

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def visit(page, path):
    """Waits until the page has its data."""
    title = None if page.url.partition("?")[0].endswith(path.partition("?")[0]) else page.title()
    go(page, path)
    expect(page).not_to_have_title(title or "…")
    page.wait_for_timeout(100)
    expect(page.get_by_role("heading", level=1).first).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def faults_of(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("runOnly => axe.run({ runOnly, resultTypes: ['violations'] })", WCAG)[
        "violations"
    ]
    faults = [
        (page.url, fault["id"], fault["nodes"][0]["failureSummary"], fault["nodes"][0]["html"])
        for fault in found
    ]
    return faults + (
        [(page.url, "overflow")]
        if page.evaluate("document.documentElement.scrollWidth") > 360
        else []
    )


def with_photo(driver, pickup):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), "green").save(file, "JPEG")
    return driver.post(f"photos?pickupId={pickup['id']}", data=file.getvalue())["id"]


def test_an_order_shows_its_price_first_is_made_once_and_can_be_repeated(
    company, admin, server, open_page
):
    work = company.work(service=company.service(name="Papír", expressSurcharge=50))
    admin.post(
        "offers", {"customerId": work["customerId"], "serviceId": work["serviceId"], "price": 80}
    )
    page = open_page(server, "/serviceUsings/create", company.login_of(work), **PHONE)
    page.get_by_role("radio", name=re.compile(r"Papír.*80,00")).check()
    press(page, "Pokračovat")
    fill(page, {"Datum": MONDAY, "Množství": "2,5"})
    press(page, "Pokračovat")
    expect(page.get_by_label("Datum")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Expres").check()
    press(page, "Pokračovat")
    expect(page.get_by_role("status")).to_contain_text("250,00")
    page.get_by_role("button", name="Závazně objednat").dblclick()
    follow(page, "Objednat znovu")
    expect(page.get_by_role("radio")).to_be_checked()
    press(page, "Pokračovat")
    expect(page.get_by_label("Množství")).to_have_value("2,5")
    press(page, "Pokračovat")
    press(page, "Závazně objednat")
    expect(page).to_have_url(re.compile("/show"))
    assert [(order["date"], order["isExpress"]) for order in admin.get("serviceUsings")] == [
        (MONDAY, True),
        ("2027-03-02", False),
    ]


def test_a_confirmation_and_a_year_calendar_print_alone(company, books, server, open_page):
    driver = company.driver()
    plan = company.plan(books.work(), rules=weekly(1), driverId=driver.id)
    pickup = company.pickups(plan)[0]
    driver.report(pickup, "done", quantity=3)
    with_photo(driver, pickup)
    page = open_page(server, f"/pickups/{pickup['id']}/show", company.login_of(plan))
    page.emulate_media(media="print")
    expect(page.get_by_role("row", name="Množství 3")).to_be_visible()
    expect(page.get_by_role("heading", name=f"Potvrzení o svozu č. {pickup['id']}")).to_be_visible()
    expect(page.get_by_text("Vytištěno 1. 3. 2027")).to_be_visible()
    expect(page.get_by_role("img", name="Fotka")).to_have_count(1)
    expect(page.get_by_role("navigation")).to_be_hidden()
    page.goto(f"/pickupPlaces/{plan['pickupPlaceId']}/show?panel=3")
    expect(page.locator("time:visible b")).to_have_count(44)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_two_customers_at_one_place_see_nothing_of_each_other(
    company, admin, books, server, open_page
):
    place, driver = company.place(name="Dvůr", accessNote="Secret gate"), company.driver()
    mine = company.work(
        company.customer(street="A 1", city="B"), place, company.service(wasteCode="200101")
    )
    neighbour = company.customer(customerName="Secret s.r.o.", street="Secret 1", city="B")
    theirs = company.work(
        neighbour,
        place,
        company.service(name="Secret waste", wasteCode="180101", isOrderable=False),
    )
    me = company.login_of(mine)
    page, heard = open_page(server, "/login"), []
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    page.evaluate(
        "s => Object.assign(localStorage, s, { userData: JSON.stringify(s.userData) })", me.session
    )
    with page.expect_websocket():
        page.goto("/")

    own, other = (
        company.pickups(company.plan(work, driverId=driver.id))[0] for work in (mine, theirs)
    )
    for pickup in (own, other):
        driver.report(pickup, "done", note="Secret note", weightKg=10)
    photos = [with_photo(driver, pickup) for pickup in (own, other)]
    company.order(theirs, isExpress=True, date="2027-03-02")
    invoices = [books.issue(draft) for draft in books.draft()]

    lists = [
        "pickups",
        "pickupPlaces",
        "servicePlans",
        "serviceUsings",
        "charges",
        "invoices",
        "services",
        "complaints",
    ]
    at_place = [f"pickupPlaces/{place['id']}/show?panel={panel}" for panel in range(4)]
    for path in [
        *lists,
        *at_place,
        f"pickups/{own['id']}/show",
        "calendar",
        "statistics",
        "waste",
        "dashboard/customer",
    ]:
        visit(page, f"/{path}")
        assert "Secret" not in page.content(), path
    for name in [*lists, "customers", "wasteRecords", "serviceUsings/aggregated"]:
        assert b"Secret" not in download(me, f"{name}/export", format="csv"), name
    assert (me.get("search", q="secret"), len(me.get("search", q="dvur"))) == ([], 1)
    feed = me.send("GET", me.put("calendarFeed", {})["url"].partition("/api/")[2]).text
    assert (f"pickup-{own['id']}@" in feed, f"pickup-{other['id']}@" in feed, "Secret" in feed) == (
        True,
        False,
        False,
    )
    assert [me.send("GET", f"photos/{id}").status_code for id in photos] == [200, 404]
    me.get(f"invoices/{invoices[1]['id']}/pdf", 404)
    assert (heard, company.codes_for(me)) == ([], [])


@pytest.mark.parametrize(
    ("locale", "scheme"),
    [("cs", "light"), ("en", "dark"), ("de", "light"), ("fr", "dark"), ("pt", "light")],
)
def test_the_phone_pages_pass_axe(company, books, server, open_page, locale, scheme):
    driver, work = company.driver(), books.work(service=company.service(wasteCode="200101"))
    company.site()
    done = books.done(work, driver)
    invoice = books.invoice()
    company.order(work, driver, isExpress=True)
    company.order(driver=driver)
    options = PHONE | {"locale": locale, "color_scheme": scheme, "reduced_motion": "reduce"}

    cab = open_page(server, "/", driver, **options)
    cab.locator(".unloading summary").click()
    cab.locator("button.quiet").click()
    faults = faults_of(cab)
    cab.locator("button.danger").click()
    faults += faults_of(cab)

    page = open_page(server, "/", company.login_of(work), **options)
    paths = ["dashboard/customer", "serviceUsings/create", f"pickups/{done['id']}/show"]
    if locale == "de":
        # The longest words.
        paths += ["pickups", "calendar", "statistics"]
        paths += [
            f"invoices/{invoice['id']}/show",
            "waste",
            "settings",
            f"pickupPlaces/{work['pickupPlaceId']}/show",
        ]
        faults += faults_of(open_page(server, "/login", **options))
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    for path in paths:
        visit(page, f"/{path}")
        faults += faults_of(page)
    assert not faults, "\n".join(map(str, faults))
