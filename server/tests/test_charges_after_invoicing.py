"""What may still change once a part of the work is on an invoice."""

import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY

MARCH = "2027-03-31"


def finish_march(company):
    company.go_to("2027-04-01")
    company.admin.post("pickups/states", {"state": "done", "filter": {"toDate": MARCH}})


def test_an_invoiced_failed_trip_leaves_its_pickup_free_to_be_tried_again(company, admin, books):
    pickup = company.order(books.work())
    admin.report(pickup, "failed", reason="locked")
    admin.post(
        "charges/failedTrip", {"pickupId": pickup["id"], "unitPrice": 30, "reason": "Zamčeno"}
    )
    assert books.invoice()["net"] == "30.00"
    admin.report(pickup, "done")
    assert books.invoice()["net"] == "100.00"


def test_pickups_that_were_invoiced_singly_count_towards_a_backdated_fee(company, admin, books):
    plan = company.plan(books.work(), rules=weekly(1))
    finish_march(company)
    assert books.invoice(to_date=MARCH)["net"] == "500.00"
    admin.put(f"servicePlans/{plan['id']}", {"monthlyFee": 310, "effectiveFrom": MONDAY})
    assert (company.cost(toDate=MARCH), books.invoice(to_date=MARCH)["net"]) == (
        "310.00",
        "-190.00",
    )
    admin.put(f"servicePlans/{plan['id']}", {"monthlyFee": None, "effectiveFrom": MONDAY})
    assert (company.cost(toDate=MARCH), books.invoice(to_date=MARCH)["net"]) == ("500.00", "190.00")


def test_the_rest_of_a_months_fee_goes_on_the_next_invoice(company, admin, books):
    plan = company.plan(books.work(), rules=[], monthlyFee=3100, validTo="2027-03-10")
    company.go_to("2027-03-11")
    first = books.invoice(to_date="2027-03-10")
    admin.put(f"servicePlans/{plan['id']}", {"validTo": None})
    assert (first["net"], books.invoice(to_date=MARCH)["net"]) == ("1000.00", "2100.00")
    books.credit(first, "rebill")
    assert (books.invoice(to_date=MARCH)["net"], company.cost()) == ("1000.00", "3100.00")


def test_an_order_billed_again_is_released_with_its_surcharge(company, admin, books):
    work = books.work(service=company.service(expressSurcharge=50))
    pickup, _ = books.done(work, order={"isExpress": True}, quantity=5), books.done(work)
    assert (
        books.credit(books.invoice(), "rebill", chargeIds=[books.charge(pickup)["id"]])["net"]
        == "-550.00"
    )
    admin.report(pickup, "done", quantity=1)
    assert books.invoice()["net"] == "150.00"


@pytest.mark.both_databases
def test_a_waiver_outlasts_an_undo(company, admin, books):
    driver = company.driver()
    pickup = books.done(driver=driver)
    admin.call(f"charges/{books.charge(pickup)['id']}/waive", {"reason": "Dárek"})
    for state in ("planned", "done"):
        driver.report(pickup, state)
    assert (company.cost(), books.charge(pickup)["reason"]) == ("0.00", "Dárek")


def test_what_would_be_wrong_for_good_is_refused(admin, books):
    work = books.work()
    free, _ = books.done(work, order={"price": 0}), books.done(work)
    [draft] = books.draft()
    assert admin.refused(f"invoices/{draft['id']}", {"supplyDate": "2031-01-01"}, "PUT") == {
        "supplyDate": "inTheFuture"
    }
    assert admin.refused("company", {"dic": "nonsense"}, "PUT") == {"dic": "dic"}
    invoice = books.issue(draft)
    assert admin.refused("invoices/pay", {"ids": [invoice["id"]], "paidOn": "2001-01-01"}) == {
        "paidOn": "beforeStart"
    }
    books.credit(invoice, "waive", 409, chargeIds=[books.charge(free)["id"]])
