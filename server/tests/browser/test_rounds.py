from playwright.sync_api import expect

from tests.browser.steps import follow, go, menu, rows, save, toast
from tests.browser.test_dispatch import expect_stops, lane_action, stops


def test_a_round_ordered_by_hand_is_found_two_weeks_later(company, office):
    alois = company.driver(fullname="Alois")
    service = company.service(name="Papír")
    for name, lon in {"Hřbitov": 16.69, "Náves": 16.60, "Škola": 16.61}.items():
        place = company.place(name=name, street="Lipová 1", lon=lon)
        company.plan(company.work(place=place, service=service), driverId=alois.id)
    page = office("/board")
    stops(page, "Alois").last.drag_to(stops(page, "Alois").first)
    expect_stops(page, "Alois", ["Škola", "Hřbitov", "Náves"])
    lane_action(page, "Alois", "Takto i příště")
    expect(toast(page, "Uloženo jako okruh Lipová")).to_be_visible()

    go(page, "/board?date=2027-03-15")
    expect(page.get_by_role("button", name="Vrátit zpět")).to_be_disabled()
    expect_stops(page, "Alois", ["Škola", "Hřbitov", "Náves"])

    menu(page, "Okruhy")
    follow(page, "Lipová")
    follow(page, "Upravit")
    page.get_by_role("listitem").filter(has_text="Náves").get_by_label("Dříve").click()
    save(page)
    expect(rows(page).get_by_role("link")).to_have_text(["Škola", "Náves", "Hřbitov"])
    later = company.admin.get("routes/current", driverId=alois.id, date="2027-03-15")
    assert [stop["name"] for stop in later["stops"]] == ["Škola", "Náves", "Hřbitov"]
