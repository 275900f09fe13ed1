"""The second step on plans, services and closures: a later edit, a colleague, an undo.

Today is 1 March 2027.
"""

from playwright.sync_api import expect

from tests.browser.steps import confirm, fill, follow, labelled, press, rows, save, toast
from tests.support.company import weekly


def test_a_plan_shows_todays_terms_and_its_scheduled_change_is_edited_as_itself(
    company, admin, office
):
    plan = company.plan(price=100)
    path = f"servicePlans/{plan['id']}"
    admin.put(path, {"rules": weekly(4), "price": 120, "effectiveFrom": "2027-04-01"})
    admin.put(f"pickups/{company.pickups(plan)[1]['id']}", {"date": "2027-03-10"})
    page = office("/servicePlans")
    expect(rows(page).get_by_text("Každý týden: pondělí", exact=True)).to_be_visible()
    expect(rows(page)).to_contain_text("Od 1. 4. 2027: Každý týden: čtvrtek · Vlastní cena: 120,00")

    page.goto(f"/{path}")
    expect(labelled(page, "Vlastní cena")).to_have_value("100,00")
    for day in ("2027-03-29", "2027-04-01"):
        expect(page.locator(f"time[datetime='{day}']")).to_be_visible()
    press(page, "Přidat přerušení")
    fill(page, {"Od": "2027-03-09", "Do": "2027-03-11", "Změna platí od": "2027-04-15"})
    expect(toast(page, "Tyto přesunuté svozy se stáhnou")).to_contain_text(
        "10. 3. 2027 (místo po 8. 3. 2027)"
    )
    save(page)
    assert admin.get(path)["nextTerms"]["effectiveFrom"] == "2027-04-01"

    press(page, "Upravit změnu")
    fill(page, {"Změna platí od": "2027-04-12", "Vlastní cena": "125 Kč"})
    confirm(page, "Uložit")
    expect(page.get_by_role("listitem").filter(has_text="Od 12. 4. 2027")).to_contain_text("125,00")
    press(page, "Zrušit změnu")
    confirm(page, "Zrušit změnu")
    assert admin.get(path)["nextTerms"] is None


def test_a_colleagues_row_is_kept_and_dating_back_says_what_is_repriced(company, admin, office):
    service = company.service()
    path = f"services/{service['id']}"
    admin.report(company.order(company.work(service=service), date="2027-02-10"), "done")
    page = office(f"/{path}")
    press(page, "Přidat cenu")
    fill(page, {"Cena bez DPH": "110", "Platí od": "2027-02-01", "DPH (%)": "12 %"})
    expect(toast(page, "Přecení se")).to_contain_text(
        "1 nevyfakturovaná položka (10. 2. 2027), nyní za 100,00"
    )
    admin.put(
        path,
        {
            "prices": [*service["prices"], {"validFrom": "2027-06-01", "price": 150}],
            "isActive": False,
        },
    )
    press(page, "Uložit")
    expect(toast(page, "Záznam mezitím změnil někdo jiný")).to_contain_text(
        "Tento záznam je deaktivovaný."
    )
    save(page)
    saved = admin.get(path)
    assert ([row["price"] for row in saved["prices"]], saved["vatRate"]) == (
        ["100.00", "110.00", "150.00"],
        12,
    )


def test_an_offers_new_price_starts_today_unless_it_is_dated_back(company, admin, office):
    work = company.work()
    offer = admin.post(
        "offers", {"customerId": work["customerId"], "serviceId": work["serviceId"], "price": 80}
    )
    admin.report(company.order(work, date="2027-02-10"), "done")
    page = office(f"/offers/{offer['id']}")
    fill(page, {"Cena bez DPH": "90", "Změna platí od": "2027-02-01"})
    expect(toast(page, "Přecení se")).to_contain_text("nyní za 80,00")
    fill(page, {"Změna platí od": ""})
    labelled(page, "Změna platí od").blur()
    expect(toast(page, "Přecení se")).to_be_hidden()
    save(page)
    expect(page.locator("dl")).to_contain_text("90,00")
    assert company.cost() == "80.00"


def test_a_slide_is_undone_whole_and_a_far_count_opens_its_pickups(company, admin, office):
    plan = company.plan(company.work(place=company.place(name="Náves")))
    friday = admin.post("closures", {"date": "2027-04-02"})
    page = office("/calendar?date=2027-03-29")
    for choice in ("Posunout zbytek týdne o den", "Svážet jako obvykle"):
        page.get_by_text("Velikonoční pondělí").click()
        page.get_by_label(choice).check()
        confirm(page, "Uložit")
        admin.call(
            "closures/bulk",
            {"action": "update", "filter": {"date": "2027-03-30"}, "data": {"note": "Edited"}},
        )
    assert admin.get("closures") == [friday]

    page.goto("/calendar?date=2027-06-07")
    page.locator("[data-date='2027-06-07']").get_by_text("1× Periodický svoz").click()
    follow(page, "Náves")
    expect(page).to_have_url(f"/servicePlans/{plan['id']}/show")
