"""What a dispatcher does after the first step: undoing it, closing from paper, and clearing what
waits.
"""

from playwright.sync_api import expect

from tests.browser.steps import confirm, press, toast
from tests.browser.test_dispatch import expect_stops, lane, lane_action, stops
from tests.support.company import weekly
from tests.support.installation import MONDAY
from tests.support.server import eventually
from tests.support.two_visits import TwoVisits

AS_ORDERED = ["Náves", "Škola", "Hřbitov", "Nádraží", "Náves"]


def test_two_visits_are_swapped_and_moved_and_undo_says_why_it_cannot(company, office):
    day, other = TwoVisits(company), company.crew([company.service()])
    name, others_name = (driver.session["userData"]["fullname"] for driver in (day.driver, other))
    before = day.route()
    page = office("/board")
    expect(lane(page, name)).to_contain_text("5 zastávek")
    stops(page, name).last.drag_to(stops(page, name).nth(3))
    expect_stops(page, name, ["Náves", "Škola", "Hřbitov", "Náves", "Nádraží"])

    stops(page, name).nth(3).drag_to(lane(page, others_name))
    expect(toast(page, "Vozidlo nesmí vozit: Papír")).to_be_visible()
    confirm(page, "Přesto přiřadit")
    expect_stops(page, others_name, ["Náves"])
    expect(stops(page, others_name).get_by_role("img", name="Vozidlo to nevozí")).to_be_visible()

    page.context.set_offline(True)
    press(page, "Vrátit zpět")
    expect(toast(page, "Poslední krok se nevrátil. Server není dostupný")).to_be_visible()
    page.context.set_offline(False)
    other.report(day.pickups[4], "done")
    press(page, "Vrátit zpět")
    expect(toast(page, "už je vyřízený")).to_be_visible()
    other.report(day.pickups[4], "planned")
    press(page, "Vrátit zpět")
    expect_stops(page, others_name, [])
    press(page, "Vrátit zpět")
    expect_stops(page, name, AS_ORDERED)
    assert day.route() == before


def test_the_sheet_is_whole_and_closing_marks_what_came_after_it(company, office):
    day = TwoVisits(company)
    name = day.driver.session["userData"]["fullname"]
    before_printing = day.add(company.place(name="Kaple"), day.mixed)
    page = office(f"/route?driverId={day.driver.id}&date={MONDAY}")
    expect(page.get_by_role("listitem").filter(has_text="Kaple")).to_contain_text(
        "Zatím mimo pořadí"
    )
    with page.expect_response("**/board/printed"):
        page.pdf()
    expect(page.locator(".print-sheet td strong")).to_contain_text([*AS_ORDERED, "Kaple"])

    after_printing = day.add(company.place(name="Mlýn"), day.mixed)
    page.goto("/board")
    lane_action(page, name, "Uzavřít podle papíru")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("checkbox", name="Mlýn Přidáno po tisku")).not_to_be_checked()
    expect(dialog.get_by_role("button", name="Uzavřít podle papíru")).to_be_disabled()
    for field in dialog.get_by_label("Hmotnost (kg)").all():
        field.fill("1.250")
        press(dialog, "1 250 kg")
    confirm(page, "Uzavřít podle papíru")
    assert [company.fresh(pickup)["state"] for pickup in (before_printing, after_printing)] == [
        "done",
        "planned",
    ]
    assert company.fresh(day.pickups[4])["weightKg"] == 1250


def test_overdue_and_express_pickups_wait_until_they_are_dealt_with(company, office):
    driver = company.driver(fullname="Alois")
    overdue = company.order(company.work(place=company.place(name="Mlýn")), date="2027-02-26")
    company.plan(rules=weekly(1, 5), validFrom="2027-02-26", fillPast=True)
    page = office("/board")
    press(page, "Po termínu 2")
    waiting = lane(page, "Čeká na dispečera").get_by_role("listitem")
    expect(waiting.last).to_contain_text("Plán už má svoz dnes")
    press(waiting.first, "Dnes znovu")
    expect(waiting).to_have_count(1)
    eventually(lambda: company.fresh(overdue)["date"] == MONDAY)

    express = company.order(isExpress=True)
    expect(toast(page, "expresní svoz")).to_be_visible()
    page.get_by_role("button", name="Expres 1").click()
    waiting.get_by_role("button", name="Alois").click()
    expect(toast(page, "expresní svoz")).to_be_hidden()
    eventually(lambda: company.fresh(express)["driverId"] == driver.id)
    press(page, "Vrátit zpět")
    expect_stops(page, "Alois", [])
    expect(page.get_by_role("button", name="Expres 1")).to_be_visible()
    assert company.fresh(express)["driverId"] is None
