"""A page downloads its own phrases, in one language."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_the_driver_downloads_only_the_drivers_phrases_in_one_language(company, server, open_page):
    page = open_page(server, "/", company.driver(), locale="de", **PHONE)
    expect(page.get_by_role("heading", name="Route")).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    scripts = "".join(page.request.get(url).text() for url in loaded if url.endswith(".js"))
    assert "Abmelden" in scripts
    for foreign in ("Odhlásit", "Log out", "Gutschrift", "Passwort vergessen"):
        assert foreign not in scripts


def test_a_language_chosen_without_signal_waits_for_signal(company, server, open_page):
    page = open_page(server, "/", company.driver(), **PHONE)
    expect(page.get_by_role("heading", name="Trasa")).to_be_visible()
    page.evaluate("localStorage.locale = 'fr'")
    page.route("**/assets/fr-*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("heading", name="Trasa")).to_be_visible()

    page.unroute("**/assets/fr-*")
    page.reload()
    expect(page.get_by_role("heading", name="Tournée")).to_be_visible()
