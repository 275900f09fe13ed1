"""A skip from a customer's order to two invoices. Each of its two days has a server of its own."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from aso.foundation.core import clock
from aso.foundation.core.migrate import migrate
from tests.browser.conftest import PHONE
from tests.browser.steps import confirm, fill, follow, press, rows, sent, toast
from tests.support.company import Company
from tests.support.installation import MONDAY, new_environment, set_clock
from tests.support.server import running
from tests.support.skip_books import SkipBooks
from tests.support.whole_company import opened


@pytest.fixture
def hauler(tmp_path):
    """In a database of its own, which no server of another day works on."""
    environment = new_environment(tmp_path)
    set_clock(MONDAY)
    with opened(environment) as app:
        with app.app_context():
            migrate()
        company = Company(app)
        company.environment = environment
        yield company
    clock.set_to(None)


def weigh(cab, number, kg):
    cab.get_by_text("Vážní lístek", exact=True).click()
    fill(cab, {"Číslo lístku": number, "Netto (kg)": kg})
    press(cab, "Vyloženo")
    sent(cab)


def close_up_to(page, day):
    page.goto(f"/closing?toDate={day}")
    press(page, "Připravit faktury")
    press(page, "Vystavit všechny")
    press(page.get_by_role("dialog"), "Vystavit všechny")
    expect(page.get_by_text("Počet dokladů: 1")).to_be_visible()


@pytest.mark.slow
def test_a_skip_goes_from_a_customers_order_to_two_invoices(hauler, open_page):
    books = SkipBooks(hauler)
    driver = hauler.crew([books.service], skipSlots=1)
    customer = hauler.login_of(books.hired)

    @contextmanager
    def on(day):
        """Gives a function that opens that day's server as someone."""
        set_clock(day)
        hauler.admin = hauler.log_in("admin@example.com")
        pages = []
        with running(hauler.environment, day=day) as server:

            def open_as(caller, path="/", **options):
                login = hauler.log_in(caller.session["userData"]["email"])
                pages.append(open_page(server, path, login, **options))
                return pages[-1]

            yield open_as
            for page in pages:
                page.goto("about:blank")

    def assign_the_job():
        hauler.admin.call("pickups/assign", {"driverId": driver.id, "filter": {"state": "planned"}})

    with on("2027-03-25") as open_as:
        office, phone = open_as(hauler.admin), open_as(customer, **PHONE)
        follow(phone, "Objednat kontejner")
        fill(phone, {"Den přistavení": "2027-03-25"})
        expect(phone.get_by_role("status")).to_contain_text(re.compile(r"1\s500,00\sKč"))
        press(phone, "Závazně objednat")
        expect(toast(office, "Přistavení")).to_be_visible()

        assign_the_job()
        cab = open_as(driver, **PHONE)
        expect(cab.get_by_text("Přivezte prázdný")).to_be_visible()
        cab.context.set_offline(True)
        fill(cab, {"Číslo přistaveného (nepovinné)": "K-1"})
        press(cab, "Hotovo")
        expect(cab.get_by_text("Neodesláno: 1")).to_be_visible()
        cab.context.set_offline(False)
        sent(cab)

        phone.goto("/")
        press(phone, "Vyměnit")
        # The next working day comes after Easter.
        expect(phone.get_by_text("Výměna: út 30. 3. 2027")).to_be_visible()

    with on("2027-04-14") as open_as:
        [exchange] = hauler.admin.get("pickups", state="planned")
        hauler.admin.put(f"pickups/{exchange['id']}", {"date": "2027-04-14"})
        office = open_as(hauler.admin, "/board")
        expect(office.get_by_text("Kontejnery bez řidiče 1")).to_be_visible()
        follow(office, "Kontejnery")
        expect(rows(office)).to_contain_text(re.compile(r"K-1.*20\sdnů\s*Příliš dlouho"))

        assign_the_job()
        cab = open_as(driver, **PHONE)
        expect(cab.get_by_text("Odvezte plný").locator("..")).to_contain_text("č. K-1")
        fill(cab, {"Číslo přistaveného (nepovinné)": "K-2"})
        press(cab, "Hotovo")
        weigh(cab, "V1", 2000)

        place = exchange["pickupPlace"]["name"]
        follow(office, place)
        press(office, "Odvézt")
        fill(office, {"Datum": "2027-04-14"})
        confirm(office, "Závazně objednat")
        assign_the_job()
        press(cab, "Vygenerovat trasu znovu")
        expect(cab.get_by_text("Odvezte plný").locator("..")).to_contain_text("č. K-2")
        press(cab, "Hotovo")
        weigh(cab, "V2", 3000)

        follow(office, place)
        office.get_by_role("tab", name="Roční kalendář").click()
        expect(office.locator('time[datetime="2027-04-14"]').first).to_have_text("14A")
        close_up_to(office, "2027-03-31")
        close_up_to(office, "2027-04-14")

    # The delivery and three days of rent. Then two hauls, 5 t and fourteen days.
    invoices = hauler.admin.get("invoices", sort=["id", "ASC"])
    assert [invoice["net"] for invoice in invoices] == ["650.00", "6700.00"]
