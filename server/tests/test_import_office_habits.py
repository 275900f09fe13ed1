"""Shorthands of office tables, which must not turn into other plans than were meant."""

import pytest

from tests.support.importing import held, run_import, table
from tests.support.schedules import in_short, outcome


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


@pytest.mark.parametrize(
    "file",
    [
        "Svoz bioodpadu - sudý týden;;;\nZákazník;Ulice;Odpad;Den\nObec;Úzká;Bio;Po",
        "Zákazník;Ulice;Odpad;Den svozu (1x14)\nObec;Úzká;Bio;Po",
        "Zákazník;Ulice;Odpad;Svoz 1x za 14 dní\nObec;Úzká;Bio;Po",
        "Zákazník;Ulice;Odpad;Den\nObec;Úzká;Bio 14denní;Po",
    ],
)
def test_weekly_is_not_assumed_against_a_title_a_header_or_a_service(company, file):
    assert [code for _, code in held(run_import(company, file))] == ["maybeNotWeekly"]


@pytest.mark.parametrize(
    ("rest", "hints"),
    [
        ("\nSUDÝ TÝDEN\nObec;Úzká;Bio;Po\nLICHÝ\nObec;Polní;Bio;Po", ["SUDÝ TÝDEN", "LICHÝ"]),
        (";Typ svozu\nObec;Úzká;Bio;Po;A\nObec;Polní;Bio;Po;B", ["Typ svozu: A", "Typ svozu: B"]),
    ],
)
def test_each_section_and_each_code_has_its_own_answer(company, admin, rest, hints):
    even, odd = (f"Po, {hint}" for hint in hints)
    answers = {even: [{"every": "evenWeek"}], odd: [{"every": "oddWeek"}]}
    run_import(company, f"Zákazník;Ulice;Odpad;Den{rest}", {"wordings": answers})
    assert [in_short(plan["rules"]) for plan in plans(admin)] == ["E1", "O1"]


@pytest.mark.parametrize(
    ("frequency", "weekdays", "result"),
    [
        ("týdně", "Po (v létě Po+Čt)", "W1@11-01..03-31 W14@04-01..10-31"),
        ("1x14 sudý (v létě týdně)", "Po", "E1@11-01..03-31 W1@04-01..10-31"),
        ("týdně", "Po v létě Po+Čt", "ambiguousSchedule"),
        ("týdně od 1.6.2027", "Po", "startsLater"),
        ("týdně od 4.1.2027", "Po", "W1"),
        ("biweekly", "Mon, Thu", "needsParity"),
        ("A", "Monday", "unknownFrequency"),
        ("lichý t.", "Út", "O2"),
        ("po telefonické dohodě", "", "on call"),
    ],
)
def test_a_wording_gives_no_other_plan_than_was_meant(frequency, weekdays, result):
    assert outcome(frequency, weekdays) == result


def test_a_cottage_keeps_its_number_and_a_house_gets_it_once(company, admin):
    run_import(company, "Ulice;Č.p.;Č.ev.;Obec\n;12;;Lhota\n;;12;Lhota\nLipová 14;14;;Lhota")
    streets = {place["street"] for place in admin.get("pickupPlaces")}
    assert streets == {"Lhota 12", "Lhota č. ev. 12", "Lipová 14"}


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
