from playwright.sync_api import expect

from tests.browser.steps import choose, fill, follow, labelled, press, toast
from tests.test_round_routes import Town

COUNT_CLICKS = "addEventListener('pointerdown', () => (window.clicks += 1), true)"


def search_for(page, words):
    """Starts a call, and the count of its clicks."""
    page.evaluate("window.clicks = 0")
    page.keyboard.press("Control+k")
    page.keyboard.type(words)


def card(page, title):
    return page.locator("section").filter(has=page.get_by_role("heading", name=title))


def test_three_calls_are_answered_in_a_few_clicks(company, admin, books, office):
    paper = company.service(150, name="Papír")
    company.skip_service(name="Kontejner 7 m³")
    driver = company.driver(fullname="Alois Vozka")
    Town(company, company.customer(), paper, company.yard()).round([16.59, 16.61], 3, driver)
    work = books.work(service=paper, customerName="Pekárna Novák", phone="+420 777 123 456")
    books.done(work)
    books.invoice()
    page = office("/customers")
    expect(page.get_by_role("link", name="Pekárna Novák")).to_be_visible()
    page.evaluate(COUNT_CLICKS)

    # "Did you come, and what do I owe?"
    search_for(page, "777123456")
    page.get_by_role("option", name="Pekárna Novák").click()
    expect(card(page, "Poslední svozy")).to_contain_text("Hotovo")
    expect(card(page, "K úhradě")).to_contain_text("181,50")
    assert page.evaluate("clicks") == 1

    # "Come once more this week." The click that found them counts too.
    follow(page, "Objednat")
    day = page.get_by_role("button", name="Alois Vozka", pressed=True)
    expect(day).to_contain_text("st 3. 3. 2027")
    expect(day).to_contain_text("150,00")
    press(page, "Objednat")
    expect(card(page, "Příští svozy")).to_contain_text("Alois Vozka")
    assert page.evaluate("clicks") == 3

    # The form is filled in again when they ring a second time.
    follow(page, "Objednat")
    expect(labelled(page, "Služba")).to_have_value("Papír")

    # "I am new, and need a skip."
    search_for(page, "608 555 111")
    page.get_by_role("option", name="Objednávka pro nového zákazníka").click()
    fill(page, {"Název nebo jméno": "Novák Pekárna"})
    expect(toast(page, "už možná máme")).to_contain_text("shoduje se jméno")
    fill(page, {"Název nebo jméno": "Jana Malá", "Ulice a číslo": "Lipová 12", "Obec": "Brno"})
    choose(page, "Služba", "Kontejner 7 m³")
    expect(page.get_by_role("status").filter(has_text="000,00")).to_be_visible()
    press(page, "Objednat")
    expect(card(page, "Kontejnery")).to_contain_text("Lipová 12")
    assert page.evaluate("clicks") == 3
    [new] = admin.get("customers", q="Malá")
    assert (new["phone"], new["street"]) == ("608 555 111", "Lipová 12")
