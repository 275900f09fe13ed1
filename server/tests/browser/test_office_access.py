"""Each access finds its own work on the screen, and nobody else's."""

import re

from playwright.sync_api import expect

from aso.rights import RIGHTS
from tests.browser.steps import choose, confirm, fill, follow, go, labelled, menu, press, rows, save
from tests.support.installation import MONDAY, ROOT

REFUSAL = "K tomu nemáte oprávnění."
MONEY = {"/payments", "/debtors", "/offers", "/statistics", "/invoices", "/waste"}
EVERYONES = {
    "/binExceptions",
    "/skipHires",
    "/dashboard/admin",
    "/pickups",
    "/board",
    "/week",
    "/rounds",
    "/route",
    "/calendar",
    "/pickupPlaces",
    "/servicePlans",
    "/serviceUsings",
    "/complaints",
    "/services",
    "/weighings",
    "/customers",
    "/drivers",
    "/settings",
}


def menu_of(page):
    links = page.get_by_role("navigation", name="Menu").get_by_role("link")
    expect(links.first).to_be_visible()
    return set(links.evaluate_all("links => links.map(link => link.pathname)"))


def refused_calls(page):
    refused = []
    page.on("response", lambda answer: answer.status == 403 and refused.append(answer.url))
    return refused


def expect_refused(page, *paths):
    for path in paths:
        menu(page, "Nastavení")
        expect(page.get_by_role("heading", name="Nastavení", exact=True)).to_be_visible()
        go(page, path)
        expect(page.get_by_role("heading", name=REFUSAL)).to_be_visible()


def test_a_dispatcher_plans_orders_and_assigns(company, server, open_page):
    work = company.work(
        company.customer(customerName="Pekárna"),
        company.place(name="Náves"),
        company.service(name="Papír"),
    )
    driver, dispatcher = company.driver(fullname="Řezníček"), company.clerk("dispatcher")
    page = open_page(server, "/", dispatcher)
    refused = refused_calls(page)
    assert menu_of(page) == EVERYONES | {"/import"}

    def start(section, button):
        menu(page, section)
        follow(page, button)
        for label, name in (
            ("Zákazník", "Pekárna"),
            ("Svozové místo", "Náves"),
            ("Služba", "Papír"),
        ):
            choose(page, label, name)
        expect(labelled(page, "Vlastní cena")).to_be_hidden()

    start("Periodické čerpání služeb", "Nový plán")
    press(page, "pátek")
    save(page)
    start("Mimořádné čerpání služeb", "Objednat svoz")
    fill(page, {"Datum": MONDAY})
    expect(page.get_by_text("Cena: 100,00 Kč bez DPH")).to_be_visible()
    save(page)
    menu(page, "Svozy")
    rows(page).get_by_role("checkbox").check()
    press(page, "Přiřadit řidiče")
    choose(page, "Řidič", "Řezníček", page.get_by_role("dialog"))
    confirm(page, "Přiřadit řidiče")
    assert len(dispatcher.get("pickups", driverId=driver.id)) == 1

    expect_refused(page, "/invoices", "/closing", "/administrators", "/services/create")
    assert refused == []
    dispatcher.post("invoices/run", {"toDate": MONDAY}, 403)
    dispatcher.put(f"services/{work['serviceId']}", {"prices": []}, 403)


def test_an_accountant_sets_a_price_and_closes_a_month(company, books, server, open_page):
    pickup = books.done()
    accountant = company.clerk("accountant")
    page = open_page(server, f"/serviceUsings/{pickup['serviceUsingId']}", accountant)
    refused = refused_calls(page)
    assert menu_of(page) == EVERYONES | MONEY
    fill(page, {"Vlastní cena": 250})
    expect(labelled(page, "Datum")).to_be_hidden()
    save(page)

    go(page, f"/closing?toDate={MONDAY}")
    press(page, "Připravit faktury")
    press(page, "Vystavit všechny")
    press(page.get_by_role("dialog"), "Vystavit všechny")
    expect(page.get_by_text("Počet dokladů: 1")).to_be_visible()
    confirm(page, "Zavřít")
    assert [(each["status"], each["net"]) for each in accountant.get("invoices")] == [
        ("issued", "250.00")
    ]

    waiting = company.order()
    go(page, "/board")
    stop = page.get_by_role("option", name=waiting["pickupPlace"]["name"])
    stop.click()
    expect(stop).to_have_attribute("aria-selected", "false")
    expect(stop).to_have_attribute("draggable", "false")

    expect_refused(page, "/import", "/servicePlans/create", f"/pickups/{waiting['id']}")
    assert refused == []
    accountant.post("pickups/assign", {"driverId": None, "pickupIds": [waiting["id"]]}, 403)
    accountant.post("servicePlans", company.work(), 403)


def test_a_new_access_reaches_an_open_browser(company, server, open_page, office):
    clerk = company.clerk("full")
    # The release stored a session without these.
    for name in ("access", "permissions", "writeLimits"):
        del clerk.session["userData"][name]
    page = open_page(server, "/api/health", clerk)
    with page.expect_response("**/auth/refresh"):
        page.goto("/pickups")
    invoices = page.get_by_role("link", name="Faktury")
    expect(invoices).to_be_visible()

    manager = office(f"/administrators/{clerk.id}")
    manager.get_by_role("radio", name="Dispečer").check()
    save(manager)
    expect(manager.get_by_text("Přístup: Plný přístup → Dispečer")).to_be_visible()
    invoices.click()
    expect(page.get_by_role("heading", name=REFUSAL)).to_be_visible()
    assert menu_of(page) == EVERYONES | {"/import"}

    company.admin.put(f"users/{clerk.id}", {"access": "accountant"})
    page.reload()
    expect(page.get_by_role("link", name="Uzávěrka měsíce")).to_be_visible()


def test_the_screens_ask_only_about_actions_that_exist():
    """A misspelt one would hide its button from everybody."""
    files = [path for path in (ROOT / "admin-ui/src").rglob("*.ts*") if ".test." not in path.name]
    source = "".join(path.read_text() for path in files)
    asked = set(re.findall(r'\bcan\("(\w+)", "(\w+)"\)', source))
    assert len(asked) > 30
    for action, resource in asked:
        line = RIGHTS[resource]
        grants = (line.full or line.office, line.customer)
        assert any(grant and action in grant.actions for grant in grants), (action, resource)
