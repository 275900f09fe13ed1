"""A file's rounds and their order."""

import pytest

from tests.support.importing import NOTHING, held, run_import, table
from tests.support.installation import MONDAY
from tests.support.spreadsheets import download
from tests.support.stepping import use_steps_of
from tests.test_import_undo import undo


def stop(place, order="", round="Sever", **cells):
    return {"place": place, "planId": place, "round": round, "roundOrder": order} | cells


def rounds_in(admin):
    places = {plan["id"]: plan["pickupPlace"]["name"] for plan in admin.get("servicePlans")}
    return {
        (each["name"], each["weekday"]): "".join(places[id] for id in each["servicePlanIds"])
        for each in admin.get("rounds")
    }


@pytest.mark.both_databases
@pytest.mark.parametrize("step", [1, 100])
def test_rows_make_rounds_with_their_order_driver_and_truck(company, admin, step, monkeypatch):
    use_steps_of(step, monkeypatch)
    driver = company.crew([company.service()])
    name = driver.session["userData"]["fullname"]
    twice = {"frequency": "2x týdně", "weekdays": "Po, Čt"}
    content = table(
        stop("A"),
        stop("B", "10.", driver=name),
        stop("C", "9 | 2", "sever | Jih", **twice),
        stop("D", 1, "Jih", weekdays="Čt"),
        stop("E", 1, frequency="na výzvu", weekdays=""),
        stop("F", 1, "Sever | Jih | Západ", **twice),
        stop("G", "první"),
    )
    assert held(run_import(company, content)) == [(7, "roundsAndDays"), (8, "number")]
    assert rounds_in(admin) == {("Sever", 1): "CBA", ("Jih", 4): "DC"}
    assert admin.get("rounds", weekday=1)[0]["vehicleId"] == driver.vehicle["id"]
    assert len(driver.get("routes/current")["stops"]) > 3
    assert len(admin.get("pickups", driverId=driver.id, toDate=MONDAY)) == 3
    assert run_import(company, content)["updated"] == NOTHING

    # Nobody has worked on the route, which came by itself.
    undo(admin)
    assert (admin.get("rounds"), admin.get("pickupPlaces")) == ([], [])
    assert driver.get("routes/current")["stops"] == []


@pytest.mark.parametrize(
    "headers",
    [
        "Trasa;Pořadí",
        "Okruh;Pořadí v okruhu",
        "Route;Stop order",
        "Tour;Reihenfolge",
        "Stammtour;Reihenfolge in der Stammtour",
        "Tournée;Ordre de passage",
        "Circuito;Ordem",
    ],
)
def test_headers_in_each_language(company, admin, headers):
    content = f"Zákazník;Místo;Služba;Den;{headers}\nObec;A;Bio;Po;7;2\nObec;B;Bio;Po;7;1"
    assert run_import(company, content)["unusedColumns"] == []
    assert rounds_in(admin) == {("7", 1): "BA"}


def test_an_order_without_rounds_and_rounds_without_plans_are_left_unused(company):
    plans = run_import(company, "Pořadí;Zákazník;Místo;Služba;Den\n1;Obec;A;Bio;Po")
    sites = run_import(company, "Místo;Ulice;Trasa\nB;Lipová 1;Sever")
    assert (plans["unusedColumns"], sites["unusedColumns"]) == (["Pořadí"], ["Trasa"])


def test_a_later_file_applies_only_its_news_and_can_be_undone(company, admin):
    first = [stop("A", 1), stop("B", 2), stop("C", 3), stop("D", 4), stop("E", 1, "Jih")]
    run_import(company, table(*first))
    north = admin.get("rounds", q="sever")[0]
    admin.put(f"rounds/{north['id']}", {"servicePlanIds": north["servicePlanIds"][::-1]})
    by_hand = {("Sever", 1): "DCBA", ("Jih", 1): "E"}

    report = run_import(company, table(*first[:3], stop("D", 2, "Jih"), first[4], stop("F", "2,5")))
    assert report["updated"]["servicePlans"] == 1
    assert rounds_in(admin) == {("Sever", 1): "CBFA", ("Jih", 1): "ED"}
    undo(admin)
    assert rounds_in(admin) == by_hand
    assert undo(admin, 409, nth=1)["code"] == "UNDO_EDITED"

    run_import(company, table(stop("G", 2)))
    assert rounds_in(admin)["Sever", 1] == "DGCBA"


def test_each_driver_has_their_own_round_of_one_name_and_a_file_can_change_its_driver(
    company, admin
):
    alois, bruno, cyril = (company.driver(fullname=name) for name in ("Alois", "Bruno", "Cyril"))
    run_import(company, table(stop("A", driver="Alois"), stop("B", driver="Bruno")))
    assert [each["driverId"] for each in admin.get("rounds")] == [alois.id, bruno.id]
    run_import(company, table(stop("A", driver="Alois"), stop("B", driver="Cyril")))
    assert [each["driverId"] for each in admin.get("rounds")] == [alois.id, cyril.id]


def test_a_bin_of_another_size_keeps_its_place_in_the_round(company, admin):
    run_import(company, table(*({"place": name, "planId": name} for name in "AB")))
    driver = company.driver()
    company.round(admin.get("servicePlans"), driver)
    run_import(company, table({"place": "A", "planId": "A", "service": "Plast"}))
    stops = driver.get("routes/current")["stops"]
    assert [each["pickups"][0]["service"]["name"] for each in stops] == ["Plast", "Papír"]


def test_the_export_of_plans_gives_the_same_rounds_again(company, admin):
    twice = {"frequency": "2x týdně", "weekdays": "Po, Čt"}
    rows = stop("A", "2 | 1", "Sever | Jih", **twice), stop("B", 1, "Sever |", **twice)
    run_import(company, table(*rows))
    before = rounds_in(admin)
    assert before == {("Sever", 1): "BA", ("Jih", 4): "A"}
    labels = {"customer": "Zákazník", "pickupPlace": "Místo", "service": "Služba"}
    labels |= {"rules": "Četnost", "round": "Okruh", "roundOrder": "Pořadí v okruhu"}
    exported = download(admin, "servicePlans/export", labels=labels)
    assert run_import(company, exported, dry_run=True)["updated"] == NOTHING
    undo(admin)
    assert held(run_import(company, exported)) == []
    assert rounds_in(admin) == before
