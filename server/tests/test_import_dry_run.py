"""A dry run groups rows by what they say, and takes the clerk's answers and corrections."""

from tests.support.importing import held, table
from tests.support.spreadsheets import sheet_of

FILE = table(
    {"place": "Náves", "frequency": "1x14 sudý"},
    {"place": "Škola", "frequency": "1x14 sudý"},
    {"place": "Hřiště", "frequency": "Dle smlouvy", "weekdays": "Út"},
    {"place": "Kostel", "frequency": "dle  smlouvy", "weekdays": "Čt"},
    {"place": "Mlýn", "quantity": "dvě"},
    {"place": "Pošta", "quantity": "tři"},
).encode()


def start(company, **request):
    upload = company.admin.send("POST", "imports/files", data=FILE, query={"name": "svozy.csv"})
    return company.admin.post("imports", {"uploadId": upload.json["id"]} | request, 202)


def test_rows_are_grouped_with_their_next_dates_and_a_wording_is_asked_about_once(company):
    result = company.result_of(start(company, dryRun=True))
    assert result["schedules"] == [
        {
            "wording": "1x14 sudý, Po",
            "rows": 2,
            "rules": [{"every": "evenWeek", "weekdays": [1]}],
            "dates": ["2027-03-08", "2027-03-22", "2027-04-05"],
        }
    ]
    [question] = result["questions"]
    assert (question["wording"], question["rows"]) == ("Dle smlouvy", [4, 5])
    assert result["heldCells"]["6"]["quantity"] == "dvě"


def test_an_answer_reaches_all_such_rows_and_a_correction_one_cell(company, admin):
    job = start(
        company,
        mapping={"wordings": {"Dle smlouvy": [{"every": "oddWeek"}]}},
        corrections=[{"row": 6, "column": "quantity", "value": "2"}],
    )
    assert [row for row, _ in held(company.result_of(job))] == [7]
    plans = {plan["pickupPlace"]["name"]: plan for plan in admin.get("servicePlans")}
    assert plans["Hřiště"]["rules"] == [{"every": "oddWeek", "weekdays": [2]}]
    assert plans["Kostel"]["rules"] == [{"every": "oddWeek", "weekdays": [4]}]
    assert plans["Mlýn"]["quantity"] == 2
    assert admin.get("importRuns")[0]["fileName"] == "svozy.csv"
    still_held = sheet_of(admin.send("POST", "imports/heldRows", {"jobId": job["id"]}).data)
    assert still_held.max_row == 2


def test_a_correction_of_a_cell_that_the_file_lacks_is_refused(company):
    job = start(company, corrections=[{"row": 60, "column": "quantity", "value": "2"}])
    assert company.finish(job)["status"] == "failed"
    assert company.admin.get("servicePlans") == []
