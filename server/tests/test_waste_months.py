import pytest
from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.insight.waste_records import months
from aso.insight.waste_records.models import WasteSum
from tests.support.contract import counted_queries

pytestmark = pytest.mark.both_databases
JANUARY = {"fromDate": "2027-01-01", "toDate": "2027-01-31"}


@pytest.fixture
def service(company):
    return company.service(wasteCode="200101", typicalKg=20)


@pytest.fixture
def collect(company, admin, service):
    def done(day, work=None):
        pickup = company.order(work or company.work(service=service), date=day)
        admin.report(pickup, "done")
        return pickup

    return done


def add_up(company):
    """Gives the number of stored sums."""
    with company.app.app_context():
        months.add_up_past_months()
        return db.session.scalar(select(func.count(WasteSum.id)))


def tonnes(caller, **asked):
    return [record["tonnes"] for record in caller.get("wasteRecords", groupBy="code", **asked)]


def test_a_past_month_is_read_from_its_sums_and_the_days_around_it_from_pickups(
    company, admin, collect
):
    for day in ("2026-12-30", "2026-12-31", "2027-01-01", "2027-01-31", "2027-02-01"):
        collect(day)
    assert add_up(company) == 4
    with counted_queries(company.app) as statements:
        assert tonnes(admin, **JANUARY) == [0.04]
    assert not any("FROM pickups" in each for each in statements)
    assert tonnes(admin, fromDate="2026-12-31", toDate="2027-02-01") == [0.08]
    assert tonnes(admin) == [0.1]


def test_a_customer_gets_only_their_own_sums(company, service, collect):
    own, other = company.work(service=service), company.work(service=service)
    for work in (own, other, other):
        collect("2027-01-05", work)
    add_up(company)
    customer = company.login_of(own)
    assert tonnes(customer) == [0.02]
    assert tonnes(customer, customerId=other["customerId"]) == []


def test_a_correction_shows_at_once_and_the_month_is_added_up_again(company, admin, collect):
    pickup = collect("2027-01-05")
    add_up(company)
    admin.report(pickup, "done", weightKg=70)
    assert tonnes(admin) == [0.07]
    assert add_up(company) == 1
    assert tonnes(admin) == [0.07]


def test_a_change_while_a_month_is_being_added_up_is_not_lost(company, admin, collect, monkeypatch):
    pickup = collect("2027-01-05")

    def correct_before_writing(sums, size):
        monkeypatch.undo()
        with company.app.app_context():
            admin.report(pickup, "done", weightKg=70)
        return [sums]

    monkeypatch.setattr(months, "batches", correct_before_writing)
    assert add_up(company) == 0
    assert tonnes(admin) == [0.07]


def test_a_code_that_is_dated_back_reaches_months_that_were_added_up(
    company, admin, service, collect
):
    collect("2027-01-05")
    ticket = {"date": "2027-01-05", "depotId": company.site()["id"], "wasteCode": "200101"}
    admin.post("weighings", ticket | {"netKg": 100})
    add_up(company)
    admin.put(f"services/{service['id']}", {"wasteCode": "200102", "effectiveFrom": "2026-12-01"})
    assert tonnes(admin) == [0.1, 0.02]
