"""The template's sample apps, which the browser answers by itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import confirm, fill, follow, go, labelled, menu, press, rows, toast
from tests.support.server import running

LOGIN_PAGES = {
    "login": "Přihlášení",
    "register": "Registrace",
    "forgot-password": "Zapomenuté heslo",
    "reset-password": "Obnova hesla",
}
# Words that a page shows only once its calls have answered. No two neighbours share them.
ROUTES = {
    "/dashboard/analytics": "Vracející se",
    "/dashboard/ecommerce": "Rozpracováno",
    "/apps/email": "Lunch on Thursday?",
    "/apps/chat": "Hills or harbour?",
    "/apps/todo": "Water the office plants",
    "/apps/calendar": "Trade fair",
    "/apps/invoice/list": "#5023",
    "/apps/invoice/preview": "Example Savings Bank",
    "/apps/invoice/edit": "Uložit",
    "/apps/ecommerce/shop": "Oakline Mug",
    "/apps/invoice/add": "Uložit",
    "/apps/ecommerce/product-detail": "Doprava zdarma",
    "/apps/ecommerce/wishlist": "Northmoor Wall Clock",
    "/apps/ecommerce/checkout": "Tindra Mug",
    "/apps/user/list": "clara.cobbold@example.com",
    "/apps/user/view": "+1 202 555 0101",
    "/apps/user/edit": "Uložit",
    **{
        f"/pages/{name}-v{variant}": title
        for variant in (1, 2)
        for name, title in LOGIN_PAGES.items()
    },
    "/pages/account-settings": "Uživatelské jméno",
    "/pages/profile": "1,2k",
    "/pages/faq": "Which cards do you accept?",
    "/pages/knowledge-base": "Using KnowHow",
    "/pages/knowledge-base/billing": "When am I billed?",
    "/pages/knowledge-base/billing/when-am-i-billed": "If that does not help",
    "/pages/pricing": "5GB file storage",
    "/pages/blog/list": "Mending before buying",
    "/pages/blog/detail": "Just what I needed today.",
    "/pages/blog/edit": "Publikováno",
    "/misc/coming-soon": "Již brzy",
    "/misc/not-authorized": "Bez oprávnění",
    "/misc/maintenance": "Údržba",
    "/misc/error": "Stránka nenalezena",
    "/access-control": "read Auth",
    "/ui-element/typography": "body2",
    "/colors": "primary.main",
    "/icons": "Truck",
    "/cards": "Mzdy celkem",
    "/cards/analytics": "Odezva ve dnech",
    "/cards/statistics": "za 7 dní",
    "/components/alerts": "Otevřít dialog",
    "/extensions": "Výběr souboru",
    "/page-layout": "Sloupec 3",
    "/forms": "Název filmu",
    "/tables": "boris.birchall@example.com",
    "/datatables": "1–10 z 100",
    "/charts": "Tento měsíc",
    "/maps": "Mapy",
}


@pytest.fixture(scope="module")
def showcase(app, environment):
    with running(environment | {"ASO_SAMPLES": "1"}) as server:
        yield server


@pytest.fixture
def guest(showcase, open_page):
    """A page without a real login.

    It may ask the server for nothing but its own files and the settings.
    """
    page = open_page(showcase, "about:blank", reduced_motion="reduce")
    asked = []
    page.on("request", lambda request: asked.append(request.url.removeprefix(showcase.url)))
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.goto("/misc/error")
    expect(page.get_by_role("note")).to_be_visible()
    yield page
    assert {url for url in asked if not url.startswith("/assets/")} <= {
        "/api/installation",
        "/misc/error",
    }


def shown(page, words):
    """Waits frame by frame, where `expect` would back off for longer and longer."""
    page.wait_for_function(
        "words => document.querySelector('main')?.innerText.includes(words)", arg=words
    )


def item(page, words):
    return page.get_by_role("listitem").filter(has_text=words)


def test_every_route_opens_and_says_that_it_is_a_sample(guest):
    for path, words in ROUTES.items():
        go(guest, path)
        shown(guest, words)
        assert "Ukázková data" in guest.locator("[role=note]").first.text_content(), path


def test_mail_chat_tasks_events_and_the_cart_work(guest):
    go(guest, "/apps/email")
    item(guest, "Lunch on Thursday?").get_by_label("Hvězdička").click()
    press(guest, "S hvězdičkou")
    expect(guest.get_by_role("listitem")).to_have_count(3)
    guest.get_by_text("Lunch on Thursday?").click()
    press(guest, "Přesunout do koše")
    expect(guest.get_by_role("listitem")).to_have_count(2)
    press(guest, "Koš")
    expect(item(guest, "Lunch on Thursday?").get_by_label("Hvězdička")).to_be_checked()

    go(guest, "/apps/chat?id=5")
    fill(guest, {"Zpráva": "Is the checkout ready?"})
    press(guest, "Odeslat")
    expect(guest.get_by_role("log")).to_contain_text("Is the checkout ready?")

    go(guest, "/apps/todo")
    item(guest, "Renew the warehouse lease").get_by_label("Hotovo").click()
    press(guest, "Dokončené")
    expect(guest.get_by_role("listitem")).to_have_count(3)

    go(guest, "/apps/calendar")
    press(guest, "Nová událost")
    fill(guest, {"Název": "Garden party"})
    press(guest, "Uložit")
    shown(guest, "Garden party")
    # An all-day event within one date, once dragged, still ends after it starts.
    guest.get_by_text("Garden party").click()
    guest.get_by_role("switch").check()
    confirm(guest, "Uložit")
    party = guest.get_by_text("Garden party")
    start = party.bounding_box()
    party.hover()
    guest.mouse.down()
    guest.mouse.move(start["x"] + 10, start["y"] + (150 if start["y"] < 450 else -150), steps=5)
    guest.mouse.up()
    expect(party).to_have_count(1)
    party.click()
    expect(labelled(guest, "Do")).to_have_value(re.compile("T00:00"))
    confirm(guest, "Uložit")

    go(guest, "/apps/ecommerce/shop?q=Oakline+Mug")
    press(guest, "Do košíku")
    follow(guest, "Zobrazit košík")
    expect(guest.get_by_role("article")).to_contain_text(
        ["Northmoor Desk Lamp", "Tindra Mug", "Oakline Mug"]
    )
    press(guest, "Pokračovat")
    fill(
        guest,
        {
            "Jméno a příjmení": "Nora Vale",
            "Ulice a číslo": "Lipová 1",
            "Obec": "Brno",
            "PSČ": "602 00",
        },
    )
    press(guest, "Pokračovat")
    press(guest, "Objednat")
    shown(guest, "Košík je prázdný.")


def test_a_fake_login_is_stored_apart_and_opens_no_socket(guest):
    go(guest, "/pages/register-v1")
    fill(guest, {"Uživatelské jméno": "dev", "E-mail": "nora@example.com", "Heslo": "secret"})
    press(guest, "Zaregistrovat se")
    shown(guest, "Toto jméno už někdo používá.")
    fill(guest, {"Uživatelské jméno": "nora"})
    press(guest, "Zaregistrovat se")
    shown(guest, "manage all")

    press(guest, "client")
    press(guest, "Obnovit tokeny")
    expect(toast(guest, "Tokeny jsou obnovené.")).to_be_visible()
    press(rows(guest).first, "Otevřít správu")
    expect(guest).to_have_url(re.compile("/misc/not-authorized"))

    # The product opens its socket on start, so start again.
    go(guest, "/misc/error")
    guest.reload()
    shown(guest, "Stránka nenalezena")
    stored = guest.evaluate("({ ...localStorage })")
    assert not {"accessToken", "refreshToken", "userData"} & set(stored)
    assert '"isGuest":true' in stored["RaStoreGuest.samples.session"]


def test_the_office_menu_leads_to_the_samples(company, showcase, open_page):
    page = open_page(showcase, "/settings", company.admin, reduced_motion="reduce")
    menu(page, "Ukázky")
    expect(page.get_by_role("note")).to_contain_text("Ukázková data")
    expect(page).to_have_url(re.compile("/dashboard/analytics"))


def test_without_the_setting_there_are_no_samples(company, server, open_page):
    page = open_page(server, "/apps/email", company.admin)
    expect(page.get_by_role("link", name="Nastavení")).to_be_visible()
    expect(page.get_by_role("link", name="Ukázky")).to_be_hidden()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert not [url for url in loaded if re.search("/assets/(gate|SamplesApp)-", url)]
