"""The calendar link of one place."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import choose, labelled, press
from tests.test_self_service import fetch


def test_a_customer_makes_a_link_of_one_place(company, server, open_page):
    owner = company.customer()
    works = [company.work(owner, company.place(name=name)) for name in ("Škola", "Radnice")]
    for work in works:
        company.order(work)
    page = open_page(server, "/calendar", company.login_of(works[0]), **PHONE)
    press(page, "Do mého kalendáře")
    press(page, "Vytvořit odkaz")
    expect(labelled(page, "Odkaz")).to_be_visible()
    choose(page, "Jen jedno místo", "Škola")
    press(page, "Vytvořit odkaz")
    feed = fetch(company, labelled(page, "Odkaz").input_value()).text
    assert ("Škola" in feed, "Radnice" in feed) == (True, False)
