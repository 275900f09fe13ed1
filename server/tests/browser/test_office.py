import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import (
    choose,
    confirm,
    fill,
    follow,
    go,
    labelled,
    menu,
    press,
    rows,
    save,
    select,
    toast,
)
from tests.support.company import weekly
from tests.support.villages import LANDFILL

MENU = [
    "Svozy",
    "Dispečink",
    "Týden",
    "Okruhy",
    "Trasa",
    "Kalendář",
    "Svozová místa",
    "Periodické čerpání služeb",
    "Mimořádné čerpání služeb",
    "Kontejnery",
    "Reklamace",
    "Služby",
]
MENU += ["Čerpané služby", "Zákazníci", "Řidiči", "Administrátoři", "Nastavení"]


def test_the_menu_has_the_specifications_sections_and_remembers_its_collapse(office):
    page = office()
    for name in ["Osoby", *MENU]:
        expect(
            page.get_by_role("navigation", name="Menu").get_by_text(name, exact=True)
        ).to_be_visible()
    press(page, "Sbalit nebo rozbalit menu")
    page.reload()
    expect(page.get_by_role("link", name="Kalendář")).to_have_text("")


@pytest.mark.parametrize(
    ("locale", "options"),
    [("cs", {}), ("de", PHONE | {"color_scheme": "dark"})],
    ids=["desk", "phone"],
)
def test_every_generated_screen_opens_translated_and_fits(company, admin, office, locale, options):
    work, driver, yard = company.work(), company.driver(), company.yard()
    plan, order = company.plan(work, driverId=driver.id), company.order(work)
    admin.report(order, "done")
    since = {"customerId": work["customerId"], "validFrom": "2027-04-01"}
    fee = {"name": "F", "serviceIds": [work["serviceId"]], "rates": [LANDFILL]}
    fee_id = admin.post("tonneFees", fee)["id"]
    paid = {"date": "2027-03-01", "amount": 100}
    records = {
        "tonneFees": fee_id,
        "customerFees": admin.post("customerFees", since | {"feeId": fee_id})["id"],
        "populations": admin.post("populations", since | {"inhabitants": 842})["id"],
        "customers": work["customerId"],
        "payments": admin.post("payments", paid | {"customerId": work["customerId"]})["id"],
        "pickupPlaces": work["pickupPlaceId"],
        "services": work["serviceId"],
        "drivers": driver.id,
        "administrators": admin.id,
        "servicePlans": plan["id"],
        "serviceUsings": order["serviceUsingId"],
        "pickups": order["id"],
        "skipHires": company.standing_hire()["id"],
        "skipStocks": admin.post("skipStocks", {"containerLitres": 7000, "owned": 4})["id"],
        "depots": yard["id"],
        "offers": admin.post(
            "offers", {"customerId": work["customerId"], "serviceId": work["serviceId"], "price": 9}
        )["id"],
        "closures": admin.post("closures", {"date": "2027-04-05"})["id"],
        "rounds": company.round([company.plan(work)])["id"],
        "vehicles": admin.post(
            "vehicles", {"name": "V", "serviceIds": [work["serviceId"]], "yardId": yard["id"]}
        )["id"],
    }
    price = {"depotId": company.site()["id"], "validFrom": "2027-01-01", "pricePerTonne": -9}
    cost = {"validFrom": "2027-01-01", "costPerKm": 20, "costPerHour": 600}
    records["disposalPrices"] = admin.post("disposalPrices", price)["id"]
    records["vehicleCosts"] = admin.post("vehicleCosts", cost | {"vehicleId": records["vehicles"]})[
        "id"
    ]
    page = office(locale=locale, **options)
    for name, id in records.items():
        for path, mark in (
            (name, "tbody tr"),
            (f"{name}/{id}/show", "dl"),
            (f"{name}/{id}", "form [type=submit]"),
        ):
            go(page, f"/{path}")
            expect(page.locator(mark).first).to_be_visible()
            assert not re.search(
                r"\b(ra|resources|crud|common)\.\w+|undefined", page.locator("body").inner_text()
            ), path
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        page.locator("form [type=submit]").click()
        expect(page).to_have_url(re.compile("/show"))
        assert admin.get({"drivers": "users", "administrators": "users"}.get(name, name), id=id)


def test_a_page_is_gone_before_a_second_click_can_reach_its_buttons(company, office):
    work = company.work(place=company.place(name="Náves"))
    page = office(f"/pickupPlaces/{work['pickupPlaceId']}/show")
    page.get_by_role("tab", name="Zákazníci").click()
    expect(page.get_by_role("heading", name="Náves")).to_be_visible()
    # This hears of the click straight after React has.
    page.evaluate(
        """root.addEventListener("click", () => {
          window.heading = document.querySelector("h1")?.innerText;
        })"""
    )
    rows(page).get_by_role("link").first.click()
    assert page.evaluate("heading") != "Náves"


def test_a_customer_is_made_with_a_login_and_places_which_can_change(company, admin, office):
    first, second = company.place(name="Náves"), company.place(name="Škola")
    page = office("/customers/create")
    fill(
        page,
        {"Název nebo jméno": "Obec Lipí", "Kontaktní e-mail": "obec@example.com", "Telefon": "123"},
    )
    choose(page, "Přiřadit místo", "Náves")
    page.get_by_label("Vytvořit zákazníkovi přihlášení").check()
    fill(page, {"Jméno a příjmení": "Petra Malá", "Přihlašovací e-mail": "admin@example.com"})
    press(page, "Uložit")
    expect(page.get_by_text("Toto už má jiný záznam")).to_be_visible()
    fill(page, {"Přihlašovací e-mail": "petra@example.com"})
    save(page)
    expect(labelled(page, "Odkaz")).to_have_value(re.compile("/password.token="))
    assert admin.get("customers")[0]["pickupPlaces"] == [{"id": first["id"], "name": "Náves"}]

    follow(page, "Upravit")
    expect(labelled(page, "Přihlašovací e-mail")).to_have_value("")
    page.get_by_role("button", name="Náves").press("Delete")
    choose(page, "Přiřadit místo", "Škola")
    fill(
        page,
        {"Telefon": "", "Jméno a příjmení": "Druhý", "Přihlašovací e-mail": "druhy@example.com"},
    )
    save(page)
    [customer] = admin.get("customers")
    assert (customer["email"], customer["phone"], customer["pickupPlaces"][0]["id"]) == (
        "obec@example.com",
        None,
        second["id"],
    )
    assert (len(customer["pickupPlaces"]), len(admin.get("users", customerId=customer["id"]))) == (
        1,
        2,
    )


def test_a_colleagues_edit_is_shown_and_never_overwritten(company, admin, office):
    path = f"customers/{company.customer(city='Brno')['id']}"
    page = office(f"/{path}")
    fill(page, {"Telefon": "777"})
    admin.put(path, {"city": "Žďár"})
    press(page, "Uložit")
    expect(toast(page, "Záznam mezitím změnil někdo jiný")).to_contain_text("Obec: Žďár")
    expect(labelled(page, "Telefon")).to_have_value("777")
    save(page)
    assert (admin.get(path)["city"], admin.get(path)["phone"]) == ("Žďár", "777")


def test_only_unsaved_changes_are_asked_about(company, office):
    page, asked = office(f"/customers/{company.customer()['id']}"), []
    page.on(
        "dialog",
        lambda dialog: (
            asked.append(dialog.type),
            dialog.accept() if asked[1:] else dialog.dismiss(),
        ),
    )
    fill(page, {"Telefon": "777"})
    with page.expect_event("dialog"):
        press(page, "Zrušit")
    expect(labelled(page, "Telefon")).to_have_value("777")
    press(page, "Zrušit")
    follow(page, "Upravit")
    expect(labelled(page, "Telefon")).to_have_value("")
    fill(page, {"Telefon": "778"})
    save(page)
    assert asked == ["confirm"] * 2


def test_deactivating_says_what_follows_and_can_be_undone(company, admin, office):
    plan = company.plan()
    page = office(f"/customers/{plan['customerId']}/show")
    press(page, "Deaktivovat")
    expect(page.get_by_role("dialog")).to_contain_text("Budoucí svozy se stáhnou")
    confirm(page, "Deaktivovat")
    expect(page.get_by_text("Tento záznam je deaktivovaný.")).to_be_visible()
    assert company.dates(plan) == []
    press(page, "Obnovit")
    expect(page.get_by_role("link", name="Upravit")).to_be_visible()
    assert len(company.dates(plan)) == 9


def test_a_refused_delete_says_why(admin, office):
    page = office(f"/administrators/{admin.id}/show")
    press(page, "Deaktivovat")
    press(page.get_by_role("dialog"), "Deaktivovat")
    expect(
        toast(page, "Alespoň jeden aktivní administrátor musí mít plný přístup.")
    ).to_be_visible()


def test_a_plan_is_made_in_words_and_previewed(company, admin, office):
    company.work(
        company.customer(customerName="Obec"),
        company.place(name="Náves"),
        company.service(name="Sklo"),
    )
    page = office("/servicePlans/create")
    for label, name in (("Zákazník", "Obec"), ("Svozové místo", "Náves"), ("Služba", "Sklo")):
        choose(page, label, name)
    press(page, "Sudé týdny")
    press(page, "Uložit")
    expect(toast(page, "Vyberte dny svozu.")).to_be_visible()
    press(page, "čtvrtek")
    expect(page.get_by_text("Sudé týdny: čtvrtek")).to_be_visible()
    expect(page.locator("time").first).to_have_attribute("datetime", "2027-03-11")
    fill(page, {"Množství": "1,5", "Vlastní cena": "1 250,50"})
    save(page)
    [plan] = admin.get("servicePlans")
    assert (plan["rules"], plan["quantity"], plan["price"]) == (
        [{"every": "evenWeek", "weekdays": [4]}],
        1.5,
        "1250.50",
    )
    assert plan["validFrom"] == "2027-03-01"


def test_tabs_filter_pickups_and_all_matches_are_assigned_at_once(company, admin, office):
    plan = company.plan(
        company.work(place=company.place(name="Příční")), rules=weekly(1, 2, 3, 4, 5, 6, 7)
    )
    company.order()
    driver = company.driver(fullname="Jiří Řezníček")
    page = office("/pickups")
    for tab, count in (("Dnes", 2), ("Zítra", 1), ("Tento týden", 8), ("Minulé", 0), ("Vše", 25)):
        page.get_by_role("tab", name=tab).click()
        expect(rows(page)).to_have_count(count)
    page.get_by_label("Hledat", exact=True).fill("pricni")
    expect(page.get_by_text("1–25 z 57")).to_be_visible()
    page.reload()
    page.get_by_label("Vybrat stránku").first.click()
    press(page, "Vybrat vše (57)")
    press(page, "Přiřadit řidiče")
    choose(page, "Řidič", "Řezníček", page.get_by_role("dialog"))
    confirm(page, "Přiřadit řidiče")
    assert admin.ids("pickups", driverId=driver.id) == admin.ids(
        "pickups", servicePlanId=plan["id"]
    )


def test_an_admin_corrects_a_state_and_settles_a_report(company, admin, office):
    driver = company.driver()
    pickup = company.order(driver=driver)
    page = office(f"/pickups/{pickup['id']}/show")
    press(page, "Změnit stav")
    select(page, "Stav", "Nesvezeno")
    select(page, "Důvod", "Zamčeno")
    confirm(page, "Změnit stav")
    driver.report(pickup, "done")
    page.reload()
    press(page, "Přijmout hlášení")
    expect(page.get_by_text("Přijato", exact=True)).to_be_visible()
    assert company.cost() == "100.00"


def test_the_calendar_has_its_three_filters(company, office):
    on_call = company.work(place=company.place(name="Výzva"))
    company.plan(on_call, rules=[])
    company.order(on_call)
    company.order(company.work(place=company.place(name="Mimo")))
    company.plan(company.work(place=company.place(name="Perioda")), validTo="2027-03-01")
    page = office()
    menu(page, "Kalendář")
    for label, place in (
        ("Mimořádný svoz", "Mimo ·"),
        ("Periodický svoz", "Perioda ·"),
        ("Beznávodný svoz", "Výzva ·"),
    ):
        expect(page.locator("[data-date='2027-03-01']").get_by_text(place)).to_be_visible()
        page.get_by_role("checkbox", name=label).click()
        expect(page.get_by_text(place)).to_be_hidden()


def test_only_admins_load_the_bug_report_widget(company, admin, server, open_page, office):
    page = office()
    press(page, "Nahlásit chybu")
    fill(page, {"Co se stalo a co jste čekali?": "<b>Mapa</b> chybí"})
    confirm(page, "Nahlásit chybu")
    page.goto("/bugReports")
    expect(rows(page)).to_contain_text(["<b>Mapa</b> chybí"])
    customer = open_page(server, "/", company.login_of(company.work()))
    expect(customer.get_by_role("heading", name="Příští svozy")).to_be_visible()
    assert "BugReportWidget" not in str(
        customer.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    )
