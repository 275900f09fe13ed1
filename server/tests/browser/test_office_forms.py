import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, labelled, press
from tests.support.ares import BAKERY, stand_in_for_ares
from tests.support.server import running


@pytest.fixture
def ares():
    with stand_in_for_ares() as ares:
        yield ares


def test_a_driver_without_email_logs_in_from_the_offices_code(server, office, open_page):
    page = office("/drivers/create")
    fill(page, {"Jméno a příjmení": "Josef Král"})
    page.locator("form [type=submit]").click()
    press(page, "Přihlásit v telefonu")
    address = "/phone?" + page.get_by_text("/phone?token=").inner_text().split("?")[1]

    cab = open_page(server, address, **PHONE)
    press(cab, "Přihlásit se")
    expect(cab.get_by_role("button", name="Josef Král")).to_be_visible()
    with cab.expect_event(
        "dialog", lambda question: question.dismiss() or "QR" in question.message
    ):
        press(cab, "Odhlásit se")
    cab.goto(address)
    press(cab, "Přihlásit se")
    expect(cab.get_by_text("Požádejte kancelář o nový QR kód.")).to_be_visible()


def test_ares_fills_a_customer_in_and_the_form_works_without_it(
    company, environment, open_page, ares
):
    with running(environment | {"ASO_ARES_URL": ares.url}) as server:
        page = open_page(server, "/customers/create", company.admin)
        fill(page, {"IČO": BAKERY["ico"]})
        assert ares.asked == []
        press(page, "Načíst z ARES")
        expect(labelled(page, "Ulice a číslo")).to_have_value("Mostní 412/7a")

        ares.fault = (503, "")
        fill(page, {"IČO": "99900009"})
        press(page, "Načíst z ARES")
        expect(page.get_by_text("ARES neodpovídá.")).to_be_visible()
        page.locator("form [type=submit]").click()
        expect(page.get_by_role("heading", name=BAKERY["obchodniJmeno"])).to_be_visible()


def test_a_large_logo_is_scaled_and_saved(books, office):
    logo = io.BytesIO()
    Image.new("RGBA", (3000, 600), "green").save(logo, "PNG")
    page = office("/company")
    page.locator("input[type=file]").set_input_files(
        {"name": "logo.png", "mimeType": "image/png", "buffer": logo.getvalue()}
    )
    expect(page.get_by_role("img", name="Logo")).to_have_js_property("naturalWidth", 600)
    page.locator("form [type=submit]").click()
    expect(page.get_by_text("Uloženo.")).to_be_visible()
    assert books.admin.get("company")["logo"].startswith("data:image/png")
