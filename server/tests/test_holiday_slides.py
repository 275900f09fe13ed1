"""Easter Monday is 29 March 2027."""

import sqlite3
from contextlib import closing

from aso.foundation.core.migrate import migrate
from tests.support.company import weekly
from tests.test_backups import RELEASES, admin_of, opened, unpack

EASTER = "2027-03-29"
ITS_WEEK = {"fromDate": EASTER, "toDate": "2027-04-04"}


def decide(admin, choice, **fields):
    return admin.call("closures/holiday", {"date": EASTER, "choice": choice} | fields)


def moves(admin):
    return [
        (closure["date"][5:], closure["movedTo"] and closure["movedTo"][5:])
        for closure in admin.get("closures")
    ]


def test_another_days_closure_outlives_a_slide_and_its_undo(company, admin):
    plan = company.plan(rules=weekly(1, 4, 5))
    friday = admin.post("closures", {"date": "2027-04-02", "note": "Easter"})
    admin.post("closures/slide", {"date": EASTER, "note": "Easter"})
    assert company.dates(plan, **ITS_WEEK) == ["2027-03-30", "2027-04-03"]
    decide(admin, "usual")
    assert admin.get("closures") == [friday]
    assert company.dates(plan, **ITS_WEEK) == [EASTER, "2027-04-01"]


def test_a_slide_is_undone_whole_after_its_closures_were_edited(company, admin):
    plan = company.plan(rules=weekly(1, 3, 5))
    monday, _, wednesday, *_ = decide(admin, "slide", note="Easter")
    admin.put(f"closures/{monday['id']}", {"note": "Agreed with the town"})
    admin.put(f"closures/{wednesday['id']}", {"movedTo": None})
    decide(admin, "usual")
    assert admin.get("closures") == []
    assert company.dates(plan, **ITS_WEEK) == [EASTER, "2027-03-31", "2027-04-02"]


def test_a_decision_replaces_the_one_before_and_leaves_narrower_closures(company, admin):
    admin.post(
        "closures",
        {"date": EASTER, "movedTo": "2027-04-04", "serviceIds": [company.service()["id"]]},
    )
    decide(admin, "slide")
    decide(admin, "move", movedTo="2027-04-01")
    assert moves(admin) == [("03-29", "04-04"), ("03-29", "04-01")]
    decide(admin, "drop", movedTo="2027-04-01")
    assert moves(admin) == [("03-29", "04-04"), ("03-29", None)]


def test_a_refused_decision_leaves_the_one_before(admin):
    decide(admin, "slide")
    body = {"date": EASTER, "choice": "move"}
    assert admin.refused("closures/holiday", body) == {"movedTo": "required"}
    assert admin.refused("closures/holiday", body | {"movedTo": EASTER}) == {"movedTo": "sameDate"}
    assert len(moves(admin)) == 5


def test_a_slide_that_was_stored_before_slides_had_an_identity_is_undone_whole(tmp_path):
    database = unpack(RELEASES[0], tmp_path / "aso.sqlite3")
    rows = [
        ("2031-04-17", "2031-04-18", "Svátek"),
        ("2031-04-18", "2031-04-19", "Svátek"),
        ("2031-04-16", None, "Svátek"),
    ]
    with closing(sqlite3.connect(database)) as connection, connection:
        columns = "date, moved_to, note, service_ids, pickup_place_ids, version"
        connection.executemany(
            f"INSERT INTO closures ({columns}) VALUES (?, ?, ?, '[]', '[]', 1)", rows
        )
    with opened({"ASO_DATA_DIR": str(tmp_path)}) as app:
        with app.app_context():
            migrate()
        admin = admin_of(app)
        admin.call("closures/holiday", {"date": "2031-04-17", "choice": "usual"})
        assert [closure["date"] for closure in admin.get("closures", fromDate="2031-01-01")] == [
            "2031-04-16"
        ]
