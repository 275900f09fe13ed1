import re
from zipfile import ZipFile

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.browser.steps import (
    choose,
    confirm,
    fill,
    follow,
    labelled,
    menu,
    press,
    rows,
    save,
    select,
)
from tests.support.books import text_of_pdf
from tests.support.server import DemoLogin


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def totals_in_files(page):
    pdf = re.findall(
        r"Celkem(?: k úhradě)? (-?[\d ]+,\d\d) Kč", text_of_pdf(saved(page, "PDF").read_bytes())
    )[-1]
    return pdf.replace(" ", "").replace(",", "."), etree.parse(saved(page, "ISDOC")).findtext(
        ".//{*}PayableAmount"
    )


@pytest.mark.slow
def test_a_demo_month_with_a_price_change_is_closed_and_corrected(demo, open_page):
    admin = DemoLogin(demo, "admin@demo.example")
    page = open_page(demo, "/", admin)
    menu(page, "Faktury")
    follow(page, "Uzávěrka měsíce")
    follow(page, "Otevřené svozy: 1")
    page.get_by_role("checkbox").first.check()
    press(page, "Změnit stav")
    select(page, "Stav", "Hotovo", page.get_by_role("dialog"))
    confirm(page, "Změnit stav")
    page.go_back()
    expect(page.get_by_text("Připravení zákazníci: 63")).to_be_visible()
    press(page, "Připravit faktury")
    expect(page.get_by_role("region", name="2. Koncepty")).to_contain_text("z 63")
    press(page, "Vystavit všechny")
    press(page.get_by_role("dialog"), "Vystavit všechny")
    expect(page.get_by_text("Počet dokladů: 63")).to_be_visible(timeout=60_000)
    confirm(page, "Zavřít")
    expect(page.get_by_text("Do tohoto data je vše vyfakturováno.")).to_be_visible()

    february = "fromDate=2027-02-01&toDate=2027-02-28"
    invoices = admin.call(f"invoices?{february}")
    prepaid = admin.call(f"charges/total?{february}&billedTo=2027-01-31")["amount"]
    assert (
        f"{sum(float(each['net']) for each in invoices) + float(prepaid):.2f}"
        == admin.call(f"statistics?{february}")["cost"]
    )
    invoice = next(
        i
        for i in invoices
        if len({line["description"] for line in i["lines"]}) == 1 < len(i["lines"])
    )
    before, after = invoice["lines"]
    assert (
        float(before["unitPrice"]) < float(after["unitPrice"]),
        before["dates"][-1] < "2027-02-15",
    ) == (
        True,
        True,
    )

    page.goto(f"/invoices/{invoice['id']}/show")
    assert totals_in_files(page) == (invoice["total"], invoice["total"])
    press(page, "Vystavit dobropis")
    fill(page, {"Důvod": "Svoz se nekonal"})
    select(page, "Co s položkami", "Prominout")
    choose(page, "Jen tyto položky", ". 2. 2027")
    page.get_by_role("dialog").get_by_role("heading").click()
    confirm(page, "Vystavit dobropis")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Dobropis")
    [note] = admin.call("invoices?kind=creditNote")
    assert totals_in_files(page) == (note["total"], note["total"][1:])
    assert 0 < -float(note["total"]) < float(invoice["total"])

    page.goto(f"/invoices?filter={{%22customerId%22:{invoice['customerId']}}}")
    expect(rows(page)).to_have_count(7)
    page.get_by_role("checkbox").first.check()
    press(page, "Stáhnout ZIP")
    press(page.get_by_role("dialog"), "Stáhnout ZIP")
    with ZipFile(saved(page, "ZIP")) as archive:
        assert len(archive.namelist()) == 15
    page.goto("about:blank")


def test_a_figure_opens_its_charges_and_one_is_corrected_there(company, admin, books, office):
    books.done(books.work(service=company.service(name="Papír")), company.driver(fullname="Alois"))
    books.done(order={"date": "2027-01-20"})
    page = office("/statistics?toDate=2027-02-31")
    expect(page.get_by_role("link", name="Cena bez DPH")).to_contain_text(
        "Předchozí období: 100,00"
    )
    labelled(page, "Od").click()
    page.keyboard.type("03022027")
    expect(page).to_have_url(re.compile("fromDate=2027-02-03"))
    page.get_by_role("link", name="Alois").click()
    rows(page).get_by_text("Ceník").click()
    press(page, "Opravit")
    fill(page, {"Množství": "2,5", "Důvod": "Přeplněno"})
    confirm(page, "Opravit")
    expect(page.get_by_role("main")).to_contain_text("250,00")
    press(page, "Prominout")
    fill(page, {"Důvod": "Naše chyba"})
    confirm(page, "Prominout")
    expect(page.get_by_text("Prominuto: Ne → Ano")).to_be_visible()


def test_a_ticket_is_entered_later_and_reaches_the_records(company, books, office):
    company.site(name="Skládka")
    work = books.work(service=company.service(wasteCode="200301"))
    books.done(work)
    page = office(f"/pickupPlaces/{work['pickupPlaceId']}/show")
    page.get_by_role("tab", name="Zákazníci").click()
    rows(page).get_by_role("link").first.click()
    follow(page, "Upravit")
    fill(page, {"IČP": "1002003004"})
    save(page)
    menu(page, "Vážní lístky")
    follow(page, "Nový vážní lístek")
    choose(page, "Zařízení", "Skládka")
    fill(page, {"Kód odpadu": "20 03 01", "Netto (kg)": "1 250"})
    save(page)
    expect(rows(page).get_by_role("checkbox")).to_be_checked()
    menu(page, "Evidence odpadů")
    expect(rows(page)).to_contain_text(re.compile("1,250.*1002003004Skládka"))
