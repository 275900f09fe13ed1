import gzip
import re
from datetime import datetime

import pyotp
from playwright.sync_api import expect

from tests.browser.steps import confirm, fill, log_in, menu, press
from tests.support.company import PASSWORD

ADMINS_LANDING = re.compile("/dashboard/admin$")


def code_for_the_key_on(page, server):
    app = pyotp.TOTP(page.locator("code").inner_text().replace(" ", ""))
    return app.at(datetime.fromisoformat(server.call("installation")["now"]))


def save_recovery_codes(page):
    codes = page.locator("pre").inner_text().splitlines()
    press(page, "Mám je uložené")
    return codes


def test_login_returns_to_the_address_asked_for_and_logout_ends_it(company, server, open_page):
    page = open_page(server, "/customers")
    log_in(page, "nobody@example.com")
    expect(page.get_by_role("alert")).to_have_text("E-mail nebo heslo nesouhlasí.")
    log_in(page, "admin@example.com")
    expect(page.get_by_role("heading", name="Zákazníci")).to_be_visible()
    assert page.evaluate("JSON.parse(localStorage.userData).role") == "Admin"
    press(page, "Odhlásit se")
    expect(page).to_have_url(re.compile("/login$"))
    assert page.evaluate("localStorage.refreshToken") is None


def test_login_never_leads_to_another_site(company, server, open_page):
    page = open_page(server, "/login?next=//elsewhere.example/")
    log_in(page, "admin@example.com")
    expect(page).to_have_url(ADMINS_LANDING)


def test_a_lost_refresh_answer_and_two_tabs_log_nobody_out(company, server, open_page):
    company.customer(customerName="Obec Lipí")
    first = open_page(server, "/settings", company.admin)
    second = first.context.new_page()
    second.goto("/settings")
    first.context.route("**/auth/refresh", lambda route: (route.fetch(), route.abort()), times=1)
    first.evaluate("localStorage.accessToken = 'expired'")
    for tab in (first, second):
        menu(tab, "Zákazníci")
    for tab in (first, second):
        expect(tab.get_by_role("link", name="Obec Lipí")).to_be_visible()


def test_a_deactivated_user_is_shown_out(company, server, open_page):
    driver = company.driver()
    page = open_page(server, "/", driver)
    expect(page.get_by_text("Na dnešek nemáte žádné svozy.")).to_be_visible()
    assert page.evaluate(f"localStorage['route:{driver.id}']")
    company.admin.delete(f"users/{driver.id}")
    expect(page).to_have_url(re.compile("/login"))
    assert page.evaluate(f"localStorage['route:{driver.id}']") is None


def test_the_login_and_driver_pages_load_no_office_code(company, server, open_page):
    for caller, heading in ((None, "Přihlášení"), (company.driver(), "Trasa")):
        page = open_page(server, "/", caller)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
        assets = [page.request.get(url).body() for url in loaded if "/assets/" in url]
        assert not any(b"MuiButton" in asset or b"react-admin" in asset for asset in assets)
        assert 50_000 < sum(len(gzip.compress(asset)) for asset in assets) <= 90_000


def test_codes_are_turned_on_asked_for_and_a_token_opens_the_api_docs(
    company, server, open_page, office
):
    page = office("/settings")
    press(page, "Zapnout ověření kódem")
    fill(page, {"Současné heslo": PASSWORD, "Kód z aplikace": code_for_the_key_on(page, server)})
    press(page.get_by_role("dialog"), "Zapnout ověření kódem")
    recovery_codes = save_recovery_codes(page)
    press(page, "Přenést kódy do jiného telefonu")
    codes = {
        "Kód z dosavadního telefonu": recovery_codes[0],
        "Kód z nového telefonu": code_for_the_key_on(page, server),
    }
    fill(page, {"Současné heslo": PASSWORD} | codes)
    press(page.get_by_role("dialog"), "Přenést kódy do jiného telefonu")
    recovery_codes = save_recovery_codes(page)

    other = open_page(server, "/login")
    log_in(other, "admin@example.com")
    fill(other, {"Kód z aplikace": recovery_codes[0]})
    press(other, "Přihlásit se")
    expect(other).to_have_url(re.compile("/dashboard/admin"))
    page.reload()
    press(page, "Odpojit")
    expect(other).to_have_url(re.compile("/login"))

    press(page, "Nový token pro API")
    fill(page, {"Název": "Účetnictví", "Současné heslo": PASSWORD})
    confirm(page, "Nový token pro API")
    assert server.call("invoices", token=page.locator("code").inner_text()) == []
    page.goto("/api/docs")
    expect(page.get_by_role("heading", name="customersPickupPlaces")).to_be_visible()


def test_a_driver_changes_their_password_which_ends_a_lost_phones_login(company, server, open_page):
    lost = company.driver(fullname="Alois")
    cab = open_page(server, "/", company.log_in(lost.session["userData"]["email"]))
    press(cab, "Alois")
    expect(cab.get_by_role("button", name="Odpojit")).to_have_count(1)
    fill(cab, {"Současné heslo": PASSWORD, "Nové heslo": "a brand new one"})
    press(cab, "Změnit heslo")
    expect(cab.get_by_role("button", name="Odpojit")).to_have_count(0)
    lost.get("pickups", 401)


def test_a_driver_sets_up_required_codes_at_login_and_may_later_turn_them_off_and_on(
    company, server, open_page
):
    company.driver(fullname="Alois", email="alois@example.com")
    company.admin.put("company", {"totpRequiredFor": "everyone"})
    cab = open_page(server, "/login")
    log_in(cab, "alois@example.com")
    fill(cab, {"Kód z aplikace": code_for_the_key_on(cab, server)})
    press(cab, "Přihlásit se")
    recovery_codes = save_recovery_codes(cab)
    company.admin.put("company", {"totpRequiredFor": "nobody"})
    press(cab, "Alois")
    press(cab, "Vypnout ověření kódem")
    form = cab.locator("form").last
    fill(form, {"Současné heslo": PASSWORD, "Kód z aplikace": recovery_codes[0]})
    press(cab, "Vypnout ověření kódem")
    press(cab, "Zapnout ověření kódem")
    code = code_for_the_key_on(cab, server)
    fill(form, {"Současné heslo": PASSWORD, "Kód z aplikace": code})
    press(cab, "Zapnout ověření kódem")
    assert len(save_recovery_codes(cab)) == 6
