from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, press, sent
from tests.support.villages import Villages


def test_two_villages_are_billed_from_one_ticket_with_nothing_retyped(company, server, open_page):
    books = Villages(company)
    driver = company.crew([books.service])
    villages = [books.village(100), books.village(400)]
    plans = [
        books.contract(village, quantity=bins, price=20, pricePerTonne=900, driverId=driver.id)
        for village, bins in zip(villages, (101, 300), strict=True)
    ]
    books.charge_fee(villages[0], usedTonnes=9.5)
    ids = [company.pickups(plan)[0]["id"] for plan in plans]
    company.admin.call(
        "board/order", {"date": "2027-03-01", "driverId": driver.id, "pickupIds": ids}
    )
    cab = open_page(server, "/", driver, **PHONE)
    expect(cab.locator("form.stop").first).to_contain_text("101×")
    cab.wait_for_load_state("networkidle")
    cab.context.set_offline(True)

    press(cab, "Nevyvezená nádoba")
    for tap in (
        "7",
        "Příliš těžké",
        "Vrátit zpět",
        "1",
        "2",
        "Nesprávný odpad",
        "Zpět",
    ):
        press(cab, tap)
    expect(cab.get_by_text("nevyvezeno: 1")).to_be_visible()
    press(cab, "Hotovo")
    expect(cab.locator("form.stop").first).to_contain_text("300×")
    press(cab, "Hotovo")
    cab.locator("summary", has_text="Vážní lístek").click()
    fill(cab, {"Netto (kg)": 4000})
    press(cab, "Vyloženo")
    cab.context.set_offline(False)
    sent(cab)

    small, large = books.close()
    # 100 lifts, a tonne, and half of it on each side of the quota.
    assert (small["net"], large["net"]) == ("4000.00", "8700.00")
    page = open_page(server, "/binExceptions", company.login_of(plans[0]))
    expect(page.locator("tbody tr")).to_contain_text(["12Nesprávný odpad"])
