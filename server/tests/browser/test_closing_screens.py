import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import choose, confirm, fill, follow, labelled, press, rows, save
from tests.support.installation import MONDAY


def test_a_first_closing_asks_what_it_must_and_shows_its_numbers(company, admin, books, office):
    work = books.work(customerName="Bau GmbH", country="DE", dic="DE123456789")
    for day in ("2026-11-10", "2026-12-10"):
        books.done(work, order={"date": day})
    page = office("/closing?toDate=2026-12-31")
    expect(page.get_by_text("lhůta 15 dní uplynula 15. 12. 2026")).to_be_visible()
    press(page, "Daň odvede zákazník")
    expect(page.get_by_text("Připravení zákazníci: 1")).to_be_visible()
    press(page, "Připravit faktury")
    expect(rows(page)).to_have_count(2)
    press(page, "Vystavit všechny")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Čísla 20270001 až 20270002")
    fill(dialog, {"Datum vystavení": "2026-12-31"})
    expect(dialog).to_contain_text("Bau GmbH: ASO neví, kde řada toho roku skončila")
    fill(dialog, {"Příští číslo řady 2026": "412"})
    press(dialog, "Nastavit")
    expect(dialog).to_contain_text("Čísla 20260412 až 20260413")
    press(dialog, "Vystavit všechny")
    expect(dialog).to_contain_text("Počet dokladů: 2")
    confirm(page, "Zavřít")
    expect(rows(page.get_by_role("region", name="3. Vystavené doklady"))).to_have_count(2)
    assert [each["total"] for each in admin.get("invoices")] == ["100.00", "100.00"]


def test_a_draft_takes_a_discount_and_its_customer_reads_it_on_a_phone(
    company, books, office, server, open_page
):
    place, service = company.place(name="Náves"), company.service(name="Papír")
    work = books.work(service=service)
    work = company.work({"id": work["customerId"]}, place, service)
    company.plan(work, rules=[], monthlyFee=2800, validFrom="2027-02-19")
    [draft] = books.draft(to_date="2027-02-28")
    page = office(f"/invoices/{draft['id']}/show")
    expect(rows(page)).to_contain_text("19. 2. – 28. 2. (10 z 28 dní)")
    page.get_by_role("tab", name="Účtované položky").click()
    expect(rows(page)).to_contain_text("Měsíční paušál")
    follow(page, "Přidat položku")
    expect(labelled(page, "Datum")).to_have_value("28. 2. 2027")
    choose(page, "Svozové místo", "Náves")
    choose(page, "Služba", "Papír")
    fill(page, {"Jednotková cena": "-150", "Text na faktuře": "Sleva", "Důvod": "Zpoždění"})
    save(page)
    page.goto(f"/charges?filter={{%22toDate%22:%22{MONDAY}%22}}")
    expect(page.get_by_role("status").filter(has_text="Součet")).to_contain_text("850,00")
    page.goto(f"/invoices/{draft['id']}/show")
    press(page, "Vystavit")
    expect(page.get_by_role("dialog")).to_contain_text("Číslo 20270001")
    confirm(page, "Vystavit")

    phone = open_page(server, f"/invoices/{draft['id']}/show", company.login_of(work), **PHONE)
    price = rows(phone).get_by_role("cell", name=re.compile(r"^1\s000,00"))
    price.scroll_into_view_if_needed()
    expect(price).to_be_in_viewport(ratio=1)
    expect(rows(phone).get_by_text("Sleva")).to_be_in_viewport(ratio=1)
