"""How many photos are kept, and for how long."""

import pytest

from aso.foundation.web import idempotency
from aso.work.pickups import photo_deletion
from tests.support.installation import set_clock
from tests.test_photos import picture, upload


def with_photos(company, count, day="2027-03-01"):
    set_clock(day)
    pickup = company.order(date=day)
    company.admin.report(pickup, "done")
    return pickup, [
        upload(company, company.admin, pickup, picture()).json["id"] for _ in range(count)
    ]


def photos_of(admin, pickup):
    return [id for entry in admin.get(f"pickups/{pickup['id']}/states") for id in entry["photoIds"]]


@pytest.mark.both_databases
def test_a_pickup_takes_ten_over_all_its_reports_and_a_retry_is_not_counted(
    company, admin, monkeypatch
):
    pickup, ids = with_photos(company, 5)
    admin.report(pickup, "failed", reason="locked")

    def send(key):
        return upload(company, admin, pickup, picture((40, key)), headers={"Idempotency-Key": key})

    answers = [send(key) for key in (1, 1, 2, 3, 4, 5, 5)]
    assert {answer.status_code for answer in answers} == {201}
    with monkeypatch.context() as patch:
        # As for a retry that began before the first try was stored.
        patch.setattr(idempotency, "earlier_answer", lambda *_: None)
        assert send(5).json == answers[-1].json
    admin.report(pickup, "done")
    assert send(6).json["code"] == "TOO_MANY_PHOTOS"
    admin.delete(f"photos/{ids[0]}")
    assert (send(6).status_code, len(photos_of(admin, pickup))) == (201, 10)


@pytest.mark.both_databases
def test_only_a_full_admin_deletes_a_photo_and_its_id_is_not_used_again(company, admin):
    pickup, (kept, deleted) = with_photos(company, 2)
    for caller in (company.clerk("dispatcher"), company.driver(), company.login_of(pickup)):
        caller.delete(f"photos/{deleted}", 403)
    admin.delete(f"photos/{deleted}")
    added = upload(company, admin, pickup, picture()).json["id"]
    admin.delete(f"photos/{deleted}", 404)
    assert photos_of(admin, pickup) == [kept, added]
    noted = admin.get("audit", resource="pickups", recordId=pickup["id"])[0]
    assert noted["author"]["id"] == admin.id
    assert noted["changes"] == [{"field": "photos", "before": 2, "after": 1, "isNames": False}]


@pytest.mark.both_databases
def test_photos_expire_only_once_the_company_says_so(company, admin, monkeypatch):
    monkeypatch.setattr(photo_deletion, "_PER_TRANSACTION", 2)
    old, _ = with_photos(company, 5)
    recent, _ = with_photos(company, 1, "2027-03-05")
    set_clock("2027-04-02")
    admin = company.admin = company.log_in("admin@example.com")

    def left():
        with company.app.app_context():
            photo_deletion.expire_photos()
        return [len(photos_of(admin, pickup)) for pickup in (old, recent)]

    assert (admin.get("company")["photoDays"], left()) == (None, [5, 1])
    assert "photoDays" in admin.refused("company", {"photoDays": 0}, "PUT")
    company.clerk("accountant").put("company", {"photoDays": 30}, 403)
    admin.put("company", {"photoDays": 30})
    assert left() == [0, 1]
    admin.put("company", {"photoDays": None})
    set_clock("2027-04-06")
    assert left() == [0, 1]
