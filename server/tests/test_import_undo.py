"""An import can be undone until someone has worked on what it made or changed."""

import pytest

from aso.work.imports.undoing import forget_old_imports
from tests.support.books import ADDRESS
from tests.support.importing import run_import, table
from tests.support.installation import MONDAY
from tests.support.stepping import all_rows, comparable, use_steps_of

pytestmark = pytest.mark.both_databases

TWO_BINS = table({"planId": 1, "monthlyFee": 300}, {"planId": 2, "place": "Škola"})


def undo(admin, status=200, nth=0):
    run = admin.get("importRuns")[nth]
    return admin.post(f"importRuns/{run['id']}/undo", {}, status)


def stored(company):
    rows = comparable(all_rows(company.app))
    return {name: each for name, each in rows.items() if name != "import_runs"}


def shown(admin):
    """What people see of the records, but for how often each has been changed."""
    return {
        resource: [
            {name: value for name, value in record.items() if name != "version"}
            for record in admin.get(resource)
        ]
        for resource in ("customers", "pickupPlaces", "services", "servicePlans", "pickups")
    }


@pytest.mark.parametrize("step", [1, 100])
def test_undoing_a_first_import_leaves_nothing_of_it(company, admin, step, monkeypatch):
    use_steps_of(step, monkeypatch)
    before = stored(company)
    run_import(company, TWO_BINS)
    assert undo(admin) == {"removed": 8, "restored": 0, "kept": 0}
    assert stored(company) == before
    assert admin.get("importRuns")[0]["isUndone"]
    assert undo(admin) == {"removed": 0, "restored": 0, "kept": 0}
    assert run_import(company, TWO_BINS)["created"]["servicePlans"] == 2


def test_what_a_second_file_changed_is_put_back_and_can_be_loaded_again(company, admin):
    run_import(company, table({"planId": 1, "placeId": 1}, {"planId": 2, "place": "Škola"}))
    moved = admin.get("pickups", q="Škola")[1]
    admin.put(f"pickups/{moved['id']}", {"date": "2027-03-10"})
    before = shown(admin)
    second = table(
        {"planId": 1, "placeId": 1, "street": "Lipová 5", "weekdays": "St", "phone": "777111222"},
        {"planId": 2, "place": "Hřiště", "wasteCode": "200101"},
    )
    report = run_import(company, second)
    assert report["updated"] == dict.fromkeys(report["updated"], 1) | {"servicePlans": 2}
    undo(admin)
    assert shown(admin) == before
    assert run_import(company, second)["updated"] == report["updated"]


def test_imports_are_undone_from_the_last(company, admin):
    run_import(company, TWO_BINS)
    run_import(company, table({"planId": 1, "monthlyFee": 400, "quantity": 2}))
    assert undo(admin, 409, nth=1)["code"] == "UNDO_LATER_IMPORT"
    undo(admin)
    undo(admin, nth=1)
    assert admin.get("servicePlans") == admin.get("charges") == admin.get("customers") == []


def report(books, plan, pickup):
    books.admin.report(pickup, "failed", reason="blocked")


def assign(books, plan, pickup):
    books.company.assign(books.company.driver(), pickup)


def edit(books, plan, pickup):
    books.admin.put(f"pickupPlaces/{plan['pickupPlaceId']}", {"accessNote": "Zezadu"})


def price(books, plan, pickup):
    books.admin.put(
        f"services/{plan['serviceId']}", {"prices": [{"validFrom": MONDAY, "price": 9}]}
    )


def order(books, plan, pickup):
    books.company.order({name: plan[name] for name in ("customerId", "pickupPlaceId", "serviceId")})


def load_on_a_truck(books, plan, pickup):
    books.company.crew([{"id": plan["serviceId"]}])


def invite(books, plan, pickup):
    books.company.login_of(plan)


def prepay(books, plan, pickup):
    body = {"customerId": plan["customerId"], "date": "2027-03-01", "amount": 500}
    books.admin.post("payments", body)


def invoice(books, plan, pickup):
    books.admin.put(f"customers/{plan['customerId']}", ADDRESS)
    [draft] = books.draft(plan["customerId"], to_date="2027-03-31")
    books.issue(draft)


@pytest.mark.parametrize(
    ("work", "code"),
    [
        (report, "UNDO_REPORTED"),
        (assign, "UNDO_DISPATCHED"),
        (edit, "UNDO_EDITED"),
        (price, "UNDO_EDITED"),
        (order, "UNDO_USED"),
        (load_on_a_truck, "UNDO_USED"),
        (invite, "UNDO_USED"),
        (prepay, "UNDO_USED"),
        (invoice, "UNDO_BILLED"),
    ],
)
def test_later_work_refuses_the_whole_undo(books, company, admin, work, code):
    run_import(company, TWO_BINS)
    plan = admin.get("servicePlans", externalId="1")[0]
    work(books, plan, company.pickups(plan)[0])
    before = stored(company)
    assert undo(admin, 409)["code"] == code
    assert stored(company) == before


@pytest.mark.parametrize(("work", "code"), [(assign, "UNDO_DISPATCHED"), (invoice, "UNDO_BILLED")])
def test_work_on_a_changed_plan_counts_only_if_it_came_later(books, company, admin, work, code):
    run_import(company, TWO_BINS)
    plan = admin.get("servicePlans", externalId="1")[0]
    run_import(company, table({"planId": 1, "monthlyFee": 400, "weekdays": "St"}))
    work(books, plan, company.pickups(plan)[1])
    assert undo(admin, 409)["code"] == code

    run_import(company, table({"planId": 1, "monthlyFee": 500, "weekdays": "St"}))
    assert undo(admin)["restored"] == 1


def test_a_route_that_a_driver_has_loaded_counts_as_work(company, admin):
    driver = company.driver(fullname="Jan Novák")
    run_import(company, table({"driver": "Jan Novák"}))
    driver.call("routes/generate")
    assert undo(admin, 409)["code"] == "UNDO_DISPATCHED"


def test_the_driver_and_the_customer_hear_that_the_pickups_are_gone(company, admin, mailbox):
    driver = company.driver(fullname="Jan Novák")
    customer = company.customer(customerName="Obec")
    login = company.login_of({"customerId": customer["id"]})
    run_import(company, table({"driver": "Jan Novák"}))
    assert mailbox.arrived()
    told = len(company.codes_for(driver))
    undo(admin)
    assert len(company.codes_for(driver)) == told + 1
    assert len(mailbox.arrived()) == 1
    assert login.get("pickups") == []


def test_a_dispatcher_undoes_only_their_own(company, admin):
    run_import(company, TWO_BINS)
    dispatcher = company.clerk("dispatcher")
    assert dispatcher.get("importRuns") == []
    dispatcher.post(f"importRuns/{admin.get('importRuns')[0]['id']}/undo", {}, 404)


def test_after_a_month_nothing_is_kept_for_undoing(company):
    run_import(company, TWO_BINS)
    company.go_to("2027-04-02")
    with company.app.app_context():
        forget_old_imports()
    kept = comparable(all_rows(company.app))
    assert not kept["import_runs"]
    assert not any(rows for each, rows in all_rows(company.app).items() if "traces" in each.name)
