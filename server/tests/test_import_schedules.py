import pytest
from sqlalchemy import select

from aso.foundation.core.database import db, transaction
from aso.work.imports import row_schedules
from aso.work.imports.files import read_file
from aso.work.imports.mapping import Sheet
from aso.work.imports.models import Imported
from aso.work.imports.rows import read_rows
from tests.support.company import weekly
from tests.support.importing import NOTHING, held, run_import, table
from tests.support.installation import outside_data
from tests.support.schedules import in_short

EVEN = [{"every": "evenWeek"}]


def plans_of(admin):
    return sorted(admin.get("servicePlans"), key=lambda plan: plan["id"])


def schedules_of(admin):
    return [in_short(plan["rules"]) for plan in plans_of(admin)]


def assumed(report):
    return {assumption["code"] for assumption in report["assumptions"]}


def changes_nothing(report):
    return report["created"] == report["updated"] == NOTHING and not report["problems"]


@pytest.mark.parametrize(
    ("name", "schedules", "problems"),
    [
        ("00-ve-stredu", ["E3", "W4", "W3", "W4"], []),
        ("01-weekday-dashes", ["W135"] * 3, []),
        ("02-weekday-range-a", ["W12345"] * 3, []),
        ("03-slovak", ["E3"], [(2, "needsParity"), (4, "needsOrdinal")]),
        ("09-unread-frequency", ["W1"], [(2, "needsParity"), (4, "needsAnchor")]),
        ("10-parity-in-day", ["E1", "W2", "W1 O4"], []),
        ("11-parity-column", ["E1", "O1", "W1"], []),
        ("13-date-list", ["2027-01-06,2027-02-03,2027-03-04"], []),
        ("14-own-plan-export", ["E2@04-01..11-30"], []),
        ("19-town-wording", ["W3", "E3", "E3", "O2"], [(6, "needsSeasons")]),
        ("21-short-parity", ["E3", "O3"], []),
    ],
)
def test_files_as_offices_write_them(company, admin, name, schedules, problems):
    content = outside_data(f"../cases/import/{name}.csv").read_bytes()
    report = run_import(company, content)
    assert (schedules_of(admin), held(report)) == (schedules, problems)
    again = run_import(company, content)
    assert again["created"] == again["updated"] == NOTHING


@pytest.mark.parametrize(
    ("cells", "question", "suggested"),
    [
        ({"frequency": "1x14"}, "1x14", ["E", "O"]),
        ({"frequency": "1x měsíčně"}, "1x měsíčně", ["M1:", "M2:", "M3:", "M4:", "M-1:"]),
        ({"frequency": "občas"}, "občas", []),
        ({"frequency": "Po, Čt lichý", "weekdays": ""}, "Po, Čt lichý", ["O14", "W1 O4"]),
        ({"frequency": "2x7", "weekdays": "Po-Čt"}, "2x7, Po-Čt", ["W14", "W1234"]),
        ({"frequency": "weekly"}, "weekly, Po", ["W1"]),
        (
            {"frequency": "Kombinovaný"},
            "Kombinovaný",
            [
                "W@04-01..10-31 E@11-01..03-31",
                "W@04-01..10-31 O@11-01..03-31",
                "W@11-01..03-31 E@04-01..10-31",
                "W@11-01..03-31 O@04-01..10-31",
            ],
        ),
    ],
)
def test_a_question_comes_with_its_likely_answers(company, cells, question, suggested):
    with company.app.app_context():
        [row] = read_rows(Sheet(read_file(table(cells).encode())))
    assert (row.question, list(map(in_short, row.suggested))) == (question, suggested)
    for answer in row.suggested[:1]:
        assert held(run_import(company, table(cells), {"wordings": {question: answer}})) == []


def test_a_file_of_ever_new_wordings_is_read_only_so_far(company, monkeypatch):
    monkeypatch.setattr(row_schedules, "_MOST_WORDINGS", 2)
    content = table(*({"weekdays": day} for day in ("Po", "Út", "St", "Po")))
    assert held(run_import(company, content)) == [(4, "tooManySchedules")]


def test_an_answer_reaches_all_its_rows_and_so_does_a_changed_one(company, admin):
    content = table({"frequency": "Svoz B"}, {"frequency": "svoz  b", "weekdays": "Út"})
    assert held(run_import(company, content)) == [(2, "unknownFrequency"), (3, "unknownFrequency")]
    run_import(company, content, {"wordings": {"SVOZ B": EVEN}})
    assert schedules_of(admin) == ["E1", "E2"]
    run_import(company, content, {"wordings": {"Svoz B": [{"every": "oddWeek"}]}})
    assert schedules_of(admin) == ["O1", "O2"]
    for bad in ({"every": "year"}, {"every": ["week"]}, {"every": "week", "weekdays": [9]}):
        report = run_import(company, content, {"wordings": {"Svoz B": [bad]}})
        assert held(report) == [(2, "badAnswer"), (3, "badAnswer")]


def test_weekly_is_assumed_aloud_and_only_if_no_column_may_say_otherwise(company, admin):
    header = "Zákazník;Místo;Služba;Den svozu;Různé\n"
    doubted = header + "Obec;Náves;Papír;Po;u vrat\nObec;Škola;Papír;Út;jen liché, volat předem"
    assert held(run_import(company, doubted)) == [(2, "maybeNotWeekly"), (3, "maybeNotWeekly")]
    noted = run_import(company, doubted.replace("Různé", "Poznámka"))
    assert (held(noted), "weekly" in assumed(noted)) == ([(3, "maybeNotWeekly")], True)
    assert schedules_of(admin) == ["W1"]


def test_columns_of_seasons_and_of_days(company, admin):
    seasons = {"frequency": "", "summerFrequency": "1x7", "winterFrequency": "1x14 L"}
    report = run_import(company, table(seasons, seasons | {"winterFrequency": "ne"}))
    assert "summer" in assumed(report)
    run_import(company, "Zákazník;Místo;Služba;Po;Út;St;Čt;Pá\nJiná;Dvůr;Sklo;x;;;L;")
    assert schedules_of(admin) == ["W1@04-01..10-31 O1@11-01..03-31", "W1@04-01..10-31", "W1 O4"]


def test_other_rows_settle_the_language(company, admin):
    run_import(company, table(*({"frequency": "1x7", "weekdays": day} for day in ("So", "Mi"))))
    assert schedules_of(admin) == ["W7", "W3"]


def test_blank_cells_are_the_last_files_and_other_words_for_the_same_undo_no_edit(company, admin):
    row = {"planId": "A", "frequency": "1x14", "week": "sudý", "season": "IV-XI"}
    run_import(company, table(row))
    run_import(company, table({"planId": "A", "frequency": "", "weekdays": "Út"}))
    assert schedules_of(admin) == ["E2@04-01..11-30"]
    admin.put(f"servicePlans/{plans_of(admin)[0]['id']}", {"rules": weekly(5)})
    reworded = {"planId": "A", "frequency": "sudé úterky", "weekdays": ""}
    assert changes_nothing(run_import(company, table(reworded)))
    for frequency, expected in (("na výzvu", "on call"), ("každou středu", "W3")):
        content = table(
            {"planId": "A", "frequency": frequency, "weekdays": "", "season": "celoročně"}
        )
        run_import(company, content)
        assert schedules_of(admin) == [expected]
        assert changes_nothing(run_import(company, content))


def test_a_list_of_dates_is_held_whole(company, admin):
    dates = ("6. 1. 2027", "31. 2. 2027", "4. 3. 2027")
    rows = [{"frequency": day, "weekdays": ""} for day in dates]
    report = run_import(company, table(*rows))
    assert held(report) == [(2, "listHeld"), (3, "unknownFrequency"), (4, "listHeld")]
    run_import(company, table(rows[0], rows[2], rows[0], rows[2]))
    assert schedules_of(admin) == ["2027-01-06,2027-03-04"] * 2


@pytest.mark.parametrize(
    "fault",
    [
        {"customer": ""},
        {"service": ""},
        {"place": "x" * 201},
        {"containerLitres": "11OO"},
        {"lat": "sever"},
        {"email": "nic"},
        {"price": "hodně"},
        {"frequency": "občas"},
        {"driver": "Nikdo"},
        {"price": "1;2"},
    ],
)
def test_a_fixed_held_row_leaves_its_neighbours_plan_alone(company, admin, fault):
    neighbour = {"containerLitres": 1100, "lat": 49.2, "lon": 16.6, "price": 100}
    sound = neighbour | {"weekdays": "Čt", "price": 200}
    rows = [sound | fault, neighbour]
    [problem] = run_import(company, table(*rows))["problems"]
    fixed = table(sound | {"occurrence": problem["occurrence"]})
    assert run_import(company, fixed)["updated"] == NOTHING
    assert schedules_of(admin) == ["W1", "W4"]
    assert changes_nothing(run_import(company, fixed))
    assert changes_nothing(run_import(company, table(sound, neighbour)))

    # Held again, it is still the same bin.
    [problem] = run_import(company, table(*rows))["problems"]
    run_import(company, table(sound | {"occurrence": problem["occurrence"]}))
    run_import(company, table(neighbour, sound | {"weekdays": "Pá"}))
    assert schedules_of(admin) == ["W1", "W5"]


def as_an_older_version(company, cells, read_as, remembered, **place):
    """It kept the cells, with weekdays as numbers, and not the rules."""
    run_import(company, table({"frequency": read_as, "weekdays": "", **place}))
    with company.app.app_context(), transaction():
        memory = db.session.scalars(select(Imported).filter_by(table_name="plans")).one()
        memory.said = remembered | {"occurrence": 1}
    return table(cells)


OLDER_IMPORTS = [
    ({}, "Po", {"frequency": "1x týdně", "weekdays": [1]}, "W1"),
    ({"weekdays": "", "frequency": "1x7 Po"}, "Po", {"frequency": "1x7 Po"}, "W1"),
    (
        {"frequency": "týdně", "weekdays": "ve středu"},
        "St a Pá",
        {"frequency": "týdně", "weekdays": [3, 5]},
        "W3",
    ),
    (
        {"frequency": "sudý týden ve středu", "weekdays": ""},
        "sudý týden St a Pá",
        {"frequency": "sudý týden ve středu"},
        "E3",
    ),
    (
        {"frequency": "párny týždeň", "weekdays": "Št"},
        "St",
        {"frequency": "týdně", "weekdays": [3]},
        "E4",
    ),
]


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize(("cells", "read_as", "remembered", "right"), OLDER_IMPORTS)
def test_the_same_file_mends_what_was_misread_but_undoes_no_edit(
    company, admin, cells, read_as, remembered, right, is_edited
):
    content = as_an_older_version(company, cells, read_as, remembered)
    if is_edited:
        admin.put(f"servicePlans/{plans_of(admin)[0]['id']}", {"rules": weekly(7)})
    before = schedules_of(admin)
    report = run_import(company, content)
    assert schedules_of(admin) == ["W7" if is_edited else right]
    assert changes_nothing(report) == (schedules_of(admin) == before)
    assert changes_nothing(run_import(company, content))


def test_a_file_changed_since_an_older_import_wins_over_an_edit(company, admin):
    remembered = {"frequency": "1x týdně", "weekdays": [1]}
    content = as_an_older_version(company, {"weekdays": "Út"}, "Po", remembered)
    admin.put(f"servicePlans/{plans_of(admin)[0]['id']}", {"rules": weekly(7)})
    run_import(company, content)
    assert schedules_of(admin) == ["W2"]


def test_a_street_that_an_older_version_did_not_read_makes_no_second_bin(company):
    town = {"place": "", "city": "Dolná"}
    remembered = {"frequency": "1x týdně", "weekdays": [1]}
    content = as_an_older_version(company, town | {"street": "Krátka 2"}, "Po", remembered, **town)
    assert held(run_import(company, content)) == [(2, "resembles")]


def test_a_number_that_an_older_version_misread_makes_no_second_bin(company):
    misread = {"place": "", "street": "Lipová 1", "city": "Lhota"}
    remembered = {"frequency": "1x týdně", "weekdays": [1]}
    right = misread | {"street": "Lipová 48"}
    content = as_an_older_version(company, right, "Po", remembered, **misread)
    assert held(run_import(company, content)) == [(2, "resembles")]
