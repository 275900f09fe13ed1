import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import choose, fill, go, press, save, select
from tests.browser.test_back_office import days_with
from tests.support.company import weekly
from tests.support.installation import MONDAY


@pytest.fixture
def village(company):
    """A truck goes to Lhota on Tuesdays, and again on Thursdays for its school alone."""
    paper = company.service(name="Papír")
    driver = company.crew([paper], name="Iveco", shiftFrom="06:00", shiftTo="14:00")

    def plan_at(name, lon, weekday, **fields):
        place = company.place(name=name, city="Lhota", lon=lon)
        work = company.work(company.customer(customerName=name), place, paper)
        return company.plan(work, rules=weekly(weekday), **fields)

    fixed = [
        plan_at("Náves", 16.80, 2, isDayFixed=True),
        plan_at("Hřbitov", 16.82, 2, isDayFixed=True),
    ]
    school = plan_at("Škola", 16.81, 4)
    truck = {"vehicleId": driver.vehicle["id"]}
    company.round(fixed, driver, name="Sever", weekday=2, **truck)
    company.round([school], driver, name="Jih", weekday=4, **truck)
    return driver, school


@pytest.mark.slow
def test_a_designed_week_reaches_the_customers_calendar_and_the_drivers_phone(
    company, server, office, open_page, village
):
    driver, school = village
    page = office("/week")
    press(page, "Navrhnout týden")
    dialog = page.get_by_role("dialog")
    fill(dialog, {"Změna platí od": MONDAY})
    select(page, "Doba hledání", "3 s")
    dialog.get_by_label("Smí měnit dny svozu").check()
    press(dialog, "Navrhnout")
    dialog.get_by_role("radio").last.check(timeout=90_000)
    expect(dialog.get_by_role("row", name="Vzdálenost")).to_contain_text(re.compile(r"-\d+\s%"))
    expect(dialog.get_by_role("row", name="Škola")).to_contain_text("Každý týden: úterý")
    press(dialog, "Použít návrh")
    expect(dialog).to_contain_text("Nový týden platí od 1. 3. 2027")
    # There is no mail server, so the office has to ring.
    expect(dialog.get_by_role("row", name="Škola")).to_contain_text("od 2. 3. 2027")
    press(dialog, "Zavřít")
    expect(page.locator(".week-lane")).to_have_count(1)

    calendar = open_page(server, "/calendar", company.login_of(school))
    assert days_with(calendar, "Papír")[:2] == ["03-02", "03-09"]
    phone = open_page(server, "/dashboard/driver?tab=TOMORROW", driver, **PHONE)
    expect(phone.get_by_text("Škola").first).to_be_visible()


def test_stops_are_moved_from_the_map_and_a_new_plan_takes_a_suggested_round(
    company, admin, office, village
):
    _, school = village
    page = office("/week")
    page.get_by_role("button", name="Jih").click()
    expect(page.get_by_role("region", name="Zastávky").get_by_role("checkbox")).to_have_count(1)
    press(page, "Vybrat oblast")
    box = page.get_by_role("group", name="Mapa").bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 10, box["y"] + box["height"] - 10)
    page.mouse.up()
    press(page, "Přesunout")
    select(page, "Na den", "úterý")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("row", name="Sever")).to_contain_text("2 → 3")
    press(dialog, "Přesunout")
    press(dialog, "Zavřít")
    assert company.dates(school)[:2] == ["2027-03-02", "2027-03-09"]

    company.work(company.customer(customerName="Obec"), company.place(name="Hasičárna", lon=16.805))
    go(page, "/servicePlans/create")
    for label, name in (("Zákazník", "Obec"), ("Svozové místo", "Hasičárna"), ("Služba", "Papír")):
        choose(page, label, name)
    page.get_by_role("button", name=re.compile(r"^Úterý, Sever, \+\d+ min")).click()
    save(page)
    [tuesday] = admin.get("rounds", weekday=2)
    [plan] = admin.get("servicePlans", q="Hasičárna", roundId=tuesday["id"])
    assert company.dates(plan)[:2] == ["2027-03-02", "2027-03-09"]
