from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import (
    choose,
    confirm,
    fill,
    follow,
    labelled,
    menu,
    press,
    rows,
    select,
    sent,
    toast,
)


def test_an_express_order_reaches_the_admin_and_then_the_driver(company, server, open_page):
    driver = company.driver(fullname="Jiří Řezníček")
    company.order(driver=driver)
    work = company.work(
        place=company.place(name="Náves"),
        service=company.service(name="Sklo", expressSurcharge=450),
    )
    office, cab = (
        open_page(server, "/pickups", company.admin),
        open_page(server, "/", driver, **PHONE),
    )
    expect(rows(office)).to_have_count(1)
    press(toast(cab, "Došlo ke změně trasy."), "Zavřít")
    expect(cab.get_by_text("Zastávka 1 z 1")).to_be_visible()
    cab.locator(".rows").get_by_role("button").click()

    customer = open_page(server, "/", company.login_of(work), **PHONE)
    follow(customer, "Objednat svoz")
    customer.get_by_role("radio", name="Sklo").check()
    press(customer, "Pokračovat")
    fill(customer, {"Datum": "2027-03-01"})
    customer.get_by_label("Expres").check()
    press(customer, "Pokračovat")
    expect(customer.get_by_text("Cena: 550,00 Kč bez DPH")).to_be_visible()
    press(customer, "Závazně objednat")

    expect(
        toast(office, "Byl vytvořen nový expresní svoz. Přiřaďte k němu řidiče.")
    ).to_contain_text("Oznámení")
    rows(office).filter(has_text="Náves").get_by_role("checkbox").check()
    press(office, "Přiřadit řidiče")
    choose(office, "Řidič", "Řezníček", office.get_by_role("dialog"))
    confirm(office, "Přiřadit řidiče")

    expect(toast(cab, "Došlo ke změně trasy. Vygenerujte si trasu znovu.")).to_be_visible()
    notice, header = (
        toast(cab, "Došlo ke změně trasy.").bounding_box(),
        cab.get_by_role("banner").bounding_box(),
    )
    assert notice["y"] + notice["height"] <= header["y"]
    press(cab, "Vygenerovat trasu znovu")
    # The stop that the driver had tapped gives way.
    expect(cab.get_by_text("Zastávka 1 z 2")).to_be_visible()
    expect(cab.get_by_role("heading", name="Náves")).to_be_visible()


def test_a_customer_cancels_an_order(company, server, open_page):
    work = company.work()
    company.order(work, date="2027-03-05")
    page = open_page(server, "/", company.login_of(work))
    menu(page, "Mimořádné čerpání služeb")
    rows(page).click()
    press(page, "Zrušit objednávku")
    confirm(page, "Zrušit objednávku")
    expect(page.get_by_text("Zrušeno")).to_be_visible()

    pickup = company.order(work, date="2027-03-08")
    page.goto(f"/pickups/{pickup['id']}/show")
    press(page, "Zrušit objednávku")
    confirm(page, "Zrušit objednávku")
    assert company.admin.get(f"serviceUsings/{pickup['serviceUsingId']}")["isCancelled"]


def test_a_driver_finishes_fails_weighs_and_undoes(company, server, open_page):
    driver = company.driver()
    company.yard(lon=16.0)
    weighed = company.service(2, billBy="weight")
    pickups = [
        company.order(company.work(place=company.place(lon=lon), service=weighed), driver)
        for lon in (16.1, 16.1)
    ]
    cab = open_page(server, "/", driver, **PHONE)
    press(cab, "Problém")
    press(cab, "Zamčeno")
    expect(cab.get_by_text("Zastávka 2 z 2")).to_be_visible()
    fill(cab, {"Hmotnost (kg)": "120,5"})
    press(cab, "Hotovo")
    expect(cab.get_by_text("Na dnešek máte hotovo.")).to_be_visible()
    sent(cab)
    assert sorted((company.fresh(p)["state"], company.fresh(p)["reason"]) for p in pickups) == [
        ("done", None),
        ("failed", "locked"),
    ]
    assert company.cost() == "241.00"
    press(cab, "Vrátit zpět")
    expect(cab.get_by_text("Zastávka 2 z 2")).to_be_visible()
    sent(cab)
    assert company.cost() == "0.00"


def test_a_double_tap_finishes_one_stop(company, server, open_page):
    driver = company.driver()
    for _ in range(2):
        company.order(driver=driver)
    cab = open_page(server, "/", driver, **PHONE)
    cab.get_by_role("button", name="Hotovo").dblclick(delay=60)
    expect(cab.get_by_role("button", name="Vrátit zpět")).to_be_enabled()
    sent(cab)
    assert company.cost() == "100.00"


def test_a_complaint_reaches_the_board_and_its_answer_the_customer(company, server, open_page):
    pickup = company.order()
    customer = open_page(server, f"/pickups/{pickup['id']}/show", company.login_of(pickup), **PHONE)
    press(customer, "Reklamovat")
    select(customer, "Co se stalo", "Nepřijeli jste")
    confirm(customer, "Reklamovat")

    office = open_page(server, "/board", company.admin)
    press(office, "Reklamace 1")
    press(office, "Odpovědět")
    fill(office, {"Odpověď": "Přijedeme odpoledne."})
    confirm(office, "Odpovědět")
    expect(office.get_by_role("button", name="Reklamace 1")).to_be_hidden()
    customer.goto(f"/complaints/{company.admin.get('complaints')[0]['id']}/show")
    expect(customer.get_by_text("Přijedeme odpoledne.")).to_be_visible()

    customer.goto("/calendar")
    press(customer, "Do mého kalendáře")
    press(customer, "Vytvořit odkaz")
    assert "BEGIN:VEVENT" in customer.request.get(labelled(customer, "Odkaz").input_value()).text()


def test_a_full_truck_is_sent_to_unload_and_its_ticket_waits_for_signal(
    company, admin, server, open_page
):
    driver, service = company.driver(fullname="Alois"), company.service(wasteCode="200101")
    company.site(name="Daleko", lat=50)
    company.site(name="Sběrna")
    for _ in range(3):
        company.order(company.work(service=service), driver)
    cab, office = open_page(server, "/", driver, **PHONE), open_page(server, "/", admin)
    press(cab, "Mapa")
    expect(cab.locator(".pin")).to_have_count(3)
    press(cab, "Hotovo")
    press(cab, "Problém")
    press(cab, "Plné vozidlo")
    expect(toast(office, "Plné vozidlo")).to_contain_text("Alois")
    cab.reload()
    expect(cab.get_by_text("Jeďte vyložit")).to_be_visible()
    cab.context.set_offline(True)
    fill(cab, {"Číslo lístku": "V-17", "Netto (kg)": "1 250,5"})
    press(cab, "Vyloženo")
    expect(cab.get_by_text("Neodesláno: 1")).to_be_visible()
    cab.context.set_offline(False)
    sent(cab)
    [ticket] = admin.get("weighings")
    assert (
        ticket["depot"]["name"],
        ticket["number"],
        [share["kg"] for share in ticket["shares"]],
    ) == (
        "Sběrna",
        "V-17",
        [1250.5],
    )
