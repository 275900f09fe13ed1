import io

import pytest

from aso.foundation.jobs import running
from aso.work.imports import api
from aso.work.imports.files import MAX_BYTES
from tests.support.importing import NOTHING, SAMPLE, run_import, table
from tests.support.spreadsheets import download, sheet_of


def upload(admin, content):
    return {"uploadId": admin.post("imports/files?name=svozy.csv", data=content)["id"]}


def start(admin, content=SAMPLE, **options):
    return admin.post("imports", upload(admin, content) | options, 202)


def test_a_preview_suggests_a_mapping_and_takes_another_encoding(admin):
    source = upload(admin, "Local;Morada\nSão João;Praça 1".encode("cp1252"))
    preview = admin.call("imports/preview", source | {"encoding": "cp1252"})
    assert (preview["sample"], preview["rows"]) == ([["São João", "Praça 1"]], 1)
    assert preview["mapping"]["columns"] == {"place": "Local", "street": "Morada"}


def test_a_dry_run_gives_counts_and_points_and_the_run_gives_pickups(company, admin):
    foreseen = company.result_of(start(admin, dryRun=True))
    assert (len(foreseen.pop("points")), admin.get("customers")) == (3, [])
    assert foreseen.pop("schedules")
    assert (foreseen.pop("questions"), foreseen.pop("heldCells")) == ([], {})
    assert company.result_of(start(admin)) == foreseen
    assert len(admin.get("pickups", tab=2)) == 1
    assert (
        admin.get("audit", resource="servicePlans", recordId=admin.ids("servicePlans")[0])[0][
            "author"
        ]["id"]
        == admin.id
    )


def test_a_held_row_is_downloaded_fixed_and_loaded_as_a_bin_of_its_own(company, admin):
    job = start(admin, table({"place": "=1+1"}, {"place": "=1+1", "frequency": "1x14"}))
    company.finish(job)
    labels = {"reason": "Důvod", "needsParity": "{value}: sudý, nebo lichý?"}
    sheet = sheet_of(download(admin, "imports/heldRows", {"jobId": job["id"], "labels": labels}))
    assert [(cell.value, cell.data_type) for cell in sheet[2]][:4] == [
        ("frequency: 1x14: sudý, nebo lichý?", "s"),
        (2, "n"),
        ("Obec", "s"),
        ("=1+1", "s"),
    ]
    sheet["F2"], fixed = "1x14 sudý", io.BytesIO()
    sheet.parent.save(fixed)
    report = run_import(company, fixed.getvalue())
    assert (report["created"], report["updated"]) == (NOTHING | {"servicePlans": 1}, NOTHING)


def test_the_template_imports_as_it_is(company, admin):
    assert run_import(company, download(admin, "imports/template"))["created"]["servicePlans"] == 6


def test_a_file_past_the_limit_is_refused_unread(admin):
    admin.post(
        "imports/files", status=413, environ_overrides={"CONTENT_LENGTH": str(MAX_BYTES + 1)}
    )


def test_a_failed_job_says_why(company, admin):
    assert company.finish(start(admin, "a;b\n1;2"))["error"]["code"] == "NO_PLACE_COLUMN"


def test_a_cancelled_job_stores_nothing(company, admin, monkeypatch):
    job, read_rows = start(admin), api.read_rows

    def cancelled_while_reading(sheet):
        with company.app.app_context():
            admin.delete(f"jobs/{job['id']}")
        return read_rows(sheet)

    monkeypatch.setattr(api, "read_rows", cancelled_while_reading)
    assert (company.finish(job)["status"], admin.get("customers")) == ("cancelled", [])


@pytest.mark.both_databases
def test_a_job_whose_server_died_finishes_later_with_its_report(company, admin, monkeypatch):
    def die(*_):
        raise SystemExit

    job = start(admin)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(api, "finish_import", die)
        company.finish(job)
    assert admin.delete(f"jobs/{job['id']}", 409)["code"] == "PAST_CANCELLING"
    with company.app.app_context():
        running.recover_jobs()
    assert company.result_of(job)["created"]["servicePlans"] == 6
    assert len(admin.get("pickups", tab=2)) == 1
