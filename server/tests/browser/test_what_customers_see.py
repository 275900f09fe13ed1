"""The overview, orders, the login page and mail's faults, as far as only a browser shows them."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import accept_invitation, confirm, fill, press, rows, save, select
from tests.support.company import PASSWORD
from tests.support.mailbox import smtp_server
from tests.support.server import eventually, running


def test_a_customer_sees_far_and_unconfirmed_pickups_prices_and_what_is_on_offer(
    company, admin, server, open_page
):
    place = company.place(name="Pekárna")
    work = company.work(
        company.customer(customerName="Pekárna U Lípy"), place, company.service(name="Olej")
    )
    company.plan(work, rules=[{"every": "dates", "dates": ["2027-09-14"]}])
    bulky = company.service(price=1200, name="Objemný odpad")
    company.order(work | {"serviceId": bulky["id"]}, date="2027-02-25")
    for name, last_day in (("Sklo", "2027-02-28"), ("Plast", "2027-03-05")):
        offer = {
            "serviceId": company.service(name=name, isOrderable=False)["id"],
            "price": 80,
            "validTo": last_day,
        }
        admin.post("offers", offer | {"customerId": work["customerId"]})

    page = open_page(server, "/", company.login_of(work), **PHONE)
    expect(page.get_by_role("link", name=re.compile(r"14\. 9\. 2027.*Olej"))).to_be_visible()
    press(page, "Reklamovat")
    select(page, "Co se stalo", "Nepřijeli jste")
    confirm(page, "Reklamovat")
    expect(page.get_by_role("link", name="Reklamováno")).to_be_visible()

    page.goto("/serviceUsings")
    expect(page.get_by_text(re.compile(r"1\s200,00\sKč"))).to_be_visible()
    page.goto("/serviceUsings/create")
    page.get_by_role("radio", name=re.compile(r"Plast.*do 5\. 3\. 2027")).check()
    expect(page.get_by_role("radio", name="Sklo")).to_have_count(0)
    press(page, "Pokračovat")
    fill(page, {"Datum": "2027-03-08"})
    press(page, "Pokračovat")
    expect(page.get_by_text("Na tento den službu objednat nelze.")).to_be_visible()

    rental = company.service(needsPickup=False)
    admin.post("serviceUsings", work | {"serviceId": rental["id"], "date": "2027-03-03"})
    page.goto(f"/pickupPlaces/{place['id']}/show?panel=3")
    expect(page.locator("time:visible:has(b)")).to_have_text(["25B", "3C", "14A"])


def test_an_account_keeps_its_language_and_a_used_link_leads_to_the_login(
    company, admin, server, open_page
):
    person = {"fullname": "Jana", "email": "jana@example.com", "role": "Admin"}
    user = admin.post("users", person)
    link = "/password?" + user["inviteUrl"].partition("?")[2]
    page = open_page(server, link, locale="de")
    accept_invitation(page)
    press(page, "Odhlásit se")
    expect(page).to_have_url(re.compile("/login"))

    page.goto(link)
    expect(page.get_by_role("status")).to_contain_text("Tento odkaz už byl použit")
    page.evaluate("localStorage.locale = 'de'")
    page.goto("/login")
    fill(page, {"E-Mail": user["email"], "Passwort": PASSWORD})
    press(page, "Anmelden")
    expect(page.get_by_role("heading", name="Přehled")).to_be_visible()
    assert admin.get(f"users/{user['id']}")["locale"] == "cs"

    page.goto(f"/administrators/{user['id']}")
    fill(page, {"Jméno a příjmení": "Jana Nová"})
    save(page)
    expect(page.get_by_role("banner")).to_contain_text("Jana Nová")
    expect(page.get_by_role("listitem").filter(has_text="Heslo")).to_contain_text("Jana Nová")


def test_the_office_sees_a_pause_and_a_bounce_and_hands_a_login_over(
    company, admin, environment, open_page
):
    holder = company.login_of(company.work())
    with smtp_server() as mailbox, running(environment | {"ASO_SMTP_URL": mailbox.url}) as server:
        mailbox.refusal = "554 5.7.1 Relay access denied"
        page = open_page(server, f"/logins/{holder.id}", admin)
        fill(page, {"E-mail": "nastupce@example.com"})
        select(page, "Komu nová adresa patří", "Nástupci, který dostane pozvánku")
        save(page)
        eventually(lambda: admin.get("mails")[-1]["attempts"])
        page.goto("/mails")
        expect(page.get_by_text("Pošta neodchází. Čekají 2 e-maily.")).to_be_visible()
        expect(
            rows(page).filter(has_text="odmítá poštu z ASO předávat dál. (554 5.7.1")
        ).to_have_count(1)

        mailbox.refusal = "550 5.1.1 User unknown"
        press(page, "Zkusit hned")
        expect(page.get_by_text("Pošta neodchází")).to_be_hidden()
        # The pause ends at once, and the mail bounces in the worker's next round.
        eventually(lambda: admin.get(f"users/{holder.id}")["mailError"])
        page.goto(f"/logins/{holder.id}/show")
        expect(page.get_by_text("Pozvánka nedoručena")).to_be_visible()
