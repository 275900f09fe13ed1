from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, press, sent


def test_two_loads_are_ticked_off_and_weighed_without_signal(company, server, open_page):
    bins = company.service(name="Popelnice", typicalKg=10, minutes=0.1, wasteCode="200301")
    driver = company.crew([bins], capacityKg=5000)
    company.site(name="Skládka")
    pickup = company.order(company.work(service=bins), driver, quantity=800)
    order = {"date": pickup["date"], "driverId": driver.id, "pickupIds": [pickup["id"]]}
    company.admin.call("board/order", order)
    cab = open_page(server, "/", driver, **PHONE)
    card = cab.locator("form.stop").first
    expect(card).to_contain_text("Popelnice: 500 z 800")
    cab.wait_for_load_state("networkidle")
    cab.context.set_offline(True)

    def unload(kg):
        cab.locator("summary", has_text="Vážní lístek").click()
        fill(cab, {"Netto (kg)": kg})
        press(cab, "Vyloženo")
        expect(cab.locator(".unloading")).to_be_hidden()

    press(cab, "Naloženo")
    press(cab, "Vrátit zpět")
    expect(card).to_contain_text("500 z 800")
    press(cab, "Naloženo")
    expect(card).to_contain_text("300 z 800")
    expect(cab.locator(".callout", has_text="Vykládka: Skládka")).to_be_visible()
    unload(4800)
    press(cab, "Hotovo")
    expect(cab.locator("summary", has_text="Vážní lístek")).to_be_visible()
    cab.context.set_offline(False)
    sent(cab)

    [ticket] = company.admin.get("weighings")
    assert ticket["pickupIds"] == [pickup["id"]]
    assert (company.fresh(pickup)["state"], company.cost()) == ("done", "80000.00")
