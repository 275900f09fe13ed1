from playwright.sync_api import expect

from tests.browser.steps import confirm, fill, go, press, select
from tests.browser.test_on_the_road import PHONE
from tests.support.server import eventually
from tests.test_photos import picture


def test_a_ticket_is_photographed_without_signal_and_billed_by_the_tonne(
    company, admin, server, open_page, office
):
    service = company.service(None, billBy="weight", weightFrom="ticket", wasteCode="200301")
    company.site(name="Skládka Kuchyňky")
    driver = company.driver()
    for name in ("Lutopecny", "Rataje"):
        company.order(company.work(place=company.place(name=name), service=service), driver)
    page = office(f"/services/{service['id']}")
    press(page, "Přidat cenu")
    page.locator("[name='prices.0.price']").press_sequentially("1 234,56")
    page.locator("form [type=submit]").click()
    expect(page.get_by_text("1 234,56 Kč/t").first).to_be_visible()
    assert admin.get(f"services/{service['id']}")["price"] == "1.23456"

    cab = open_page(server, "/", driver, **PHONE)
    expect(cab.get_by_text("Zastávka 1 z 2")).to_be_visible()
    press(cab, "Hotovo")
    expect(cab.get_by_text("Zastávka 2 z 2")).to_be_visible()
    press(cab, "Hotovo")
    cab.locator(".unloading summary").click()
    cab.context.set_offline(True)
    fill(cab, {"Číslo lístku": "V-17", "Netto (kg)": "4000"})
    photo = {"name": "listek.png", "mimeType": "image/png", "buffer": picture()}
    cab.locator(".unloading [type=file]").set_input_files(photo)
    press(cab, "Vyloženo")
    expect(cab.get_by_text("Neodesláno")).to_be_visible()
    cab.context.set_offline(False)
    eventually(lambda: admin.get("weighings"))
    [ticket] = admin.ids("weighings")
    eventually(lambda: admin.get("weighingPhotos", weighingId=ticket))

    go(page, f"/weighings/{ticket}/show")
    expect(page.get_by_role("img", name="Fotka")).to_be_visible()
    page.get_by_role("button", name="Určit").first.click()
    fill(page, {"Hmotnost (kg)": "1000"})
    press(page, "Uložit")
    expect(page.get_by_text("Určeno ručně")).to_be_visible()
    assert sorted(charge["amount"] for charge in admin.get("charges")) == ["1234.56", "3703.68"]
    go(page, "/charges")
    expect(page.get_by_role("cell", name="3 t", exact=True)).to_be_visible()

    agreed = {"customerId": company.customer()["id"], "serviceId": service["id"], "price": 1}
    offer = admin.post("offers", agreed | {"validFrom": "2027-03-01"})
    go(page, "/offers")
    page.get_by_role("row", name="1 000,00 Kč/t").get_by_role("checkbox").check()
    press(page, "Změnit pole")
    select(page, "Pole", "Cena bez DPH")
    fill(page.get_by_role("dialog"), {"Cena bez DPH": "850"})
    confirm(page, "Změnit pole")
    assert admin.get(f"offers/{offer['id']}")["price"] == "0.85"
    go(page, f"/offers/{offer['id']}/show")
    expect(page.get_by_text("1 000,00 Kč/t → 850,00 Kč/t")).to_be_visible()
