"""An accountant's month, from the closing to the file for the books."""

from lxml import etree
from playwright.sync_api import expect

from tests.browser.steps import choose, confirm, fill, follow, go, menu, press, rows, save, toast
from tests.support.books import ADDRESS
from tests.support.installation import MONDAY
from tests.support.statements import Move, gpc, paying

FEBRUARY = "2027-02-01"
TAKE_BACK = "Zrušit zaplacení"
NAMES = ("Pekárna Klas", "Autoservis Kříž", "Hotel Slávie", "Jana Dvořáková")


def drop(page, content):
    file = {"name": "vypis.gpc", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def waiting(page, words):
    return page.get_by_role("listitem").filter(has_text=words)


def served(company, books, customer, price):
    books.done(books.work(customer, company.service(price)), order={"date": FEBRUARY})


def billed(company, books, customer, price):
    served(company, books, customer, price)
    return books.invoice(to_date=FEBRUARY)


def rebill_for_less(company, books):
    """A customer pays 1,872.61, and is then credited and rebilled 1,794.59. Gives their login."""
    first = billed(company, books, company.customer(**ADDRESS), "1547.61")
    books.pay(first, date=FEBRUARY)
    books.credit(first, "rebill")
    [charge] = company.admin.get("charges", customerId=first["customerId"])
    offer = {"customerId": first["customerId"], "serviceId": charge["serviceId"]}
    company.admin.post("offers", offer | {"price": "1483.13"})
    return company.login_of(first)


def test_an_accountant_closes_a_month_and_gets_paid(company, books, server, open_page):
    company.go_to(FEBRUARY)
    debtor = company.customer(**ADDRESS, customerName="Bistro U Dluhu", email="bistro@example.com")
    billed(company, books, debtor, 900)
    overpayer = rebill_for_less(company, books)
    for number, name in enumerate(NAMES, 1):
        customer = company.customer(**ADDRESS, customerName=name, email=company.email())
        served(company, books, customer, 1000 * number)
    accountant = company.clerk("accountant")
    company.go_to(MONDAY)
    page = open_page(server, "/closing", accountant)
    press(page, "Připravit faktury")
    expect(page.get_by_role("region", name="2. Koncepty")).to_contain_text("Hotel Slávie")
    press(page, "Vystavit všechny")
    press(page.get_by_role("dialog"), "Vystavit všechny")
    expect(page.get_by_text("Počet dokladů: 5")).to_be_visible()
    confirm(page, "Zavřít")

    exact, partial, double, unknown = (company.admin.get("invoices", q=name)[0] for name in NAMES)
    content = gpc(
        [
            paying(exact),
            paying(partial, 1000),
            paying(double),
            paying(double),
            Move(unknown["total"], name="DVORAKOVA JANA", number="555"),
            Move(100, "404", name="Josef Malý", number="666", message="Za autoservis"),
            Move("3.12", name="Připsaný úrok", number="0"),
            Move(-5200, name="Čerpací stanice", number="777"),
        ]
    )
    menu(page, "Platby")
    follow(page, "Bankovní výpis")
    drop(page, content[:-130])
    expect(page.get_by_text("Položky se od zůstatků liší o 5 200,00 Kč")).to_be_visible()
    drop(page, content)
    expect(page.get_by_text("Spárováno: 4, do fronty: 3, přeskočeno: 1")).to_be_visible()
    press(page, "Přeskočené položky")
    expect(page.get_by_role("row", name="Čerpací stanice")).to_contain_text("Odchozí platba")
    expect(waiting(page, "DVORAKOVA")).to_contain_text("Stejné jméno")
    press(waiting(page, "DVORAKOVA"), "Spárovat")
    press(waiting(page, "úrok"), "Není platba zákazníka")
    press(waiting(page, "úrok"), "Vrátit do fronty")
    press(waiting(page, "úrok"), "Není platba zákazníka")
    press(waiting(page, "Josef Malý"), "Vybrat zákazníka či fakturu")
    choose(page, "Nebo číslo faktury", partial["number"])
    expect(page.get_by_role("checkbox", name=partial["number"])).to_be_checked()
    confirm(page, "Spárovat")
    expect(page.get_by_text("Žádná platba nečeká.")).to_be_visible()
    owed = [books.owed_by(each) for each in (exact, partial, double, unknown)]
    assert owed == ["0.00", "1320.00", "-3630.00", "0.00"]

    menu(page, "Dlužníci")
    follow(page, "Připravit upomínky")
    expect(page.get_by_role("checkbox", name="Bistro U Dluhu")).to_be_checked()
    press(page, "Odeslat upomínky")
    confirm(page, "Odeslat upomínky")
    # This server sends no mail, so it goes by post.
    expect(toast(page, "E-mailů: 0. Dopisů k vytištění: 1.")).to_be_visible()

    menu(page, "Faktury")
    press(page, "Export do Pohody")
    with page.expect_download() as download:
        press(page, "Stáhnout XML")
    assert len(etree.parse(download.value.path()).findall(".//{*}invoiceHeader")) == 8

    overview = open_page(server, "/", overpayer)
    expect(overview.get_by_role("link", name="Přeplatek")).to_contain_text("78,02 Kč")


def test_an_accountant_keeps_an_account_by_hand(company, books, server, open_page):
    customer = company.customer(**ADDRESS, customerName="Pekárna Klas")
    late, recent = books.overdue(1000, 10, customer), books.billed(2000, customer)
    accountant = company.clerk("accountant")
    page = open_page(server, f"/invoices/{recent['id']}/show", accountant)

    def record(action, values):
        press(page, action)
        fill(page.get_by_role("dialog"), values)
        confirm(page, action)

    record("Zapsat platbu", {"Částka": "1 000,50"})
    assert (books.balance(late), books.balance(recent)) == ("1210.00", "1419.50")
    overview = open_page(server, "/", company.login_of(late))
    expect(overview.get_by_role("link", name="K úhradě")).to_contain_text("2 629,50 Kč")
    expect(overview.get_by_role("link", name="Z toho po splatnosti")).to_contain_text("1 210,00")

    [payment] = company.admin.get("payments")
    go(page, f"/payments/{payment['id']}")
    fill(page, {f"Faktura {late['number']}": "1 000", f"Faktura {recent['number']}": "0,50"})
    save(page)
    assert (books.balance(late), books.balance(recent)) == ("210.00", "2419.50")

    go(page, f"/invoices/{late['id']}/show")
    expect(page.get_by_role("heading", name=late["number"])).to_be_visible()
    record("Odepsat", {"Poznámka": "Nedobytné"})
    assert books.owed_by(late) == "2419.50"

    menu(page, "Faktury")
    for action, owed in [("Označit jako zaplacené", "0.00"), (TAKE_BACK, "2419.50")]:
        rows(page).filter(has_text=recent["number"]).get_by_role("checkbox").check()
        record(action, {})
        assert books.owed_by(late) == owed

    books.pay(recent, 2500)
    go(page, f"/invoices/{recent['id']}/show")
    page.reload()
    record("Vrátit přeplatek", {})
    assert books.owed_by(late) == "0.00"
