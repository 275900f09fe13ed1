"""Shorthands of office tables, which must not turn into other plans than were meant."""

import pytest

from tests.support.importing import held, run_import, table
from tests.support.schedules import in_short


def plans(admin):
    return sorted(admin.get("servicePlans"), key=lambda plan: plan["id"])


@pytest.mark.parametrize(
    ("header", "cells", "rules"),
    [
        ("Sudý týden;Lichý týden", ["Po;Čt", "Út;", ";St"], ["E1 O4", "E2", "O3"]),
        ("Den svozu - lichý týden", ["Po"], ["O1"]),
        ("Den (sudý/lichý)", ["sudé Po"], ["E1"]),
        ("Den léto;Den zima", ["Po;Út"], ["W1@04-01..10-31 W2@11-01..03-31"]),
    ],
)
def test_a_header_says_in_which_weeks_its_days_are(company, admin, header, cells, rules):
    rows = [f"Obec;Lipová {number};Papír;{each}" for number, each in enumerate(cells, 1)]
    report = run_import(company, "\n".join([f"Zákazník;Ulice;Odpad;{header}", *rows]))
    assert held(report) == []
    assert [in_short(plan["rules"]) for plan in plans(admin)] == rules


@pytest.mark.parametrize(("header", "cell"), [("Typ svozu", "B"), ("Týden", "2"), ("Týden", "B")])
def test_a_code_for_the_weeks_is_not_taken_for_weekly(company, header, cell):
    report = run_import(company, f"Zákazník;Ulice;Odpad;Den;{header}\nObec;Úzká;Papír;Po;{cell}")
    assert len(held(report)) == 1


def test_a_ditto_mark_stands_for_the_cell_above(company):
    dittos = {"customer": '-"-', "place": "dtto", "weekdays": "-//-"}
    file = table({}, dittos | {"service": "Sklo"}, dittos | {"service": "Plast"})
    created = run_import(company, file)["created"]
    assert created == {"customers": 1, "pickupPlaces": 1, "services": 3, "servicePlans": 3}


def test_a_volume_may_come_with_a_count_or_a_kind_of_bin(company, admin):
    volumes = ["2x240", "3 x 1100 l", "popelnice 120 l", "MGB 660", "kontejner 10"]
    rows = [{"containerLitres": volume} for volume in volumes]
    report = run_import(company, table(*rows, {"containerLitres": "2x80", "quantity": 3}))
    assert held(report) == [(6, "number"), (7, "number")]
    litres = {each["id"]: each["containerLitres"] for each in admin.get("services")}
    bins = [(float(plan["quantity"]), litres[plan["serviceId"]]) for plan in plans(admin)]
    assert bins == [(2, 240), (3, 1100), (1, 120), (1, 660)]
