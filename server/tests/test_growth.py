"""Work on a few pickups must not read all the others.

SQLite counts its steps, so nothing here is timed.
"""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from aso.foundation.core.database import db
from tests.support.company import weekly
from tests.support.contract import counted_queries
from tests.support.importing import run_import, table


@contextmanager
def counted_steps(app):
    steps = []
    listeners = {
        "checkout": lambda connection, *_: connection.set_progress_handler(
            lambda: steps.append(None), 10
        ),
        "checkin": lambda connection, *_: connection.set_progress_handler(None, 0),
    }
    with app.app_context():
        engine = db.engine
    for name, listener in listeners.items():
        event.listen(engine, name, listener)
    try:
        yield steps
    finally:
        for name, listener in listeners.items():
            event.remove(engine, name, listener)


def changing_a_plan(company):
    plan = company.plan(driverId=company.driver().id)
    company.admin.put(f"servicePlans/{plan['id']}", {"rules": weekly(2), "quantity": 2})


def importing_a_row(company):
    run_import(
        company, table({"customer": company.unique("Obec"), "place": company.unique("Náves")})
    )


def ordering_and_reporting(company):
    driver = company.driver()
    driver.report(company.order(driver=driver), "done")


@pytest.mark.parametrize("work", [changing_a_plan, importing_a_row, ordering_and_reporting])
def test_other_open_pickups_cost_nothing(company, work):
    def steps_of_work():
        with counted_steps(company.app) as steps:
            work(company)
        return len(steps)

    work(company)
    alone, other = steps_of_work(), company.work()
    for _ in range(20):
        company.plan(other, rules=weekly(2, 3, 4, 5, 6, 7))
    assert 0 < steps_of_work() < 1.2 * alone


def test_suggesting_drivers_asks_at_most_one_query_for_each(company, admin):
    service = company.service()
    pickup = company.order(company.work(service=service))

    def queries_with_more_drivers(count):
        for _ in range(count):
            driver = company.crew([service])
            company.order(company.work(service=service), driver)
            driver.call("routes/generate")
        with counted_queries(company.app) as statements:
            admin.get("board/suggestions", pickupId=pickup["id"])
        return len(statements)

    few = queries_with_more_drivers(1)
    assert queries_with_more_drivers(2) <= few + 2


@pytest.mark.both_databases
def test_groups_by_month_and_more_keep_to_the_period_and_pass_over_empty_months(company, admin):
    work = company.work()
    for day in ("2026-11-14", "2026-11-15", "2026-11-30", "2027-01-01", "2027-01-20"):
        admin.report(company.order(work, date=day), "done")

    def counts(**period):
        groups = admin.get("serviceUsings/aggregated", groupBy="service,month", **period)
        return [(group["month"], group["pickupCount"]) for group in groups]

    assert counts() == [("2026-11", 3), ("2027-01", 2)]
    assert counts(fromDate="2026-11-15", toDate="2027-01-19") == [("2026-11", 2), ("2027-01", 1)]
