from concurrent.futures import ThreadPoolExecutor

import pytest

from aso.foundation.company.numbers import invoice_number
from tests.support.books import ADDRESS
from tests.support.company import weekly
from tests.support.installation import MONDAY


def sums(invoice):
    return invoice["net"], invoice["vat"], invoice["total"]


def test_closing_names_what_would_make_an_invoice_wrong_and_the_run_leaves_those_out(
    company, admin, books
):
    ready, waiting, disputed = (books.done() for _ in range(3))
    company.order({name: waiting[name] for name in ("customerId", "pickupPlaceId", "serviceId")})
    driver = company.driver()
    late = company.order(books.work(disputed["customer"]), driver)
    company.assign(company.driver(), late)
    driver.report(late, "done")
    unpriced = books.done(books.work(service=company.service(None)))
    unknown = books.done(books.work(street=None, ico="12345678"))

    standing = {
        row["customer"]["id"]: row
        for row in admin.get("invoices/closing", toDate=MONDAY)["customers"]
    }
    found = [standing[each["customerId"]] for each in (ready, waiting, disputed, unpriced, unknown)]
    assert [
        (r["isReady"], r["openCount"], r["reviewCount"], r["unpricedCount"], r["missing"])
        for r in found
    ] == [
        (True, 0, 0, 0, []),
        (False, 1, 0, 0, []),
        (False, 0, 1, 0, []),
        (False, 0, 0, 1, []),
        (False, 0, 0, 0, ["street", "ico"]),
    ]
    assert [draft["customerId"] for draft in books.draft()] == [ready["customerId"]]
    assert books.draft(disputed["customerId"])[0]["net"] == "100.00"
    assert books.issue(books.draft(unknown["customerId"])[0], 409)["code"] == "CUSTOMER_INCOMPLETE"


@pytest.mark.parametrize(("detail", "lines"), [("place", [1, 2]), ("service", [3])])
def test_lines_go_by_place_or_by_service(company, books, detail, lines):
    customer, service = company.customer(**ADDRESS, invoiceDetail=detail), company.service()
    first, second = books.work(customer, service), books.work(customer, service)
    company.go_to("2027-03-10")
    for work, day in ((first, MONDAY), (second, "2027-03-10"), (second, MONDAY)):
        books.done(work, order={"date": day})
    [draft] = books.draft(to_date="2027-03-10")
    assert sorted(line["quantity"] for line in draft["lines"]) == lines
    assert max(draft["lines"], key=lambda line: line["quantity"])["dates"] == [MONDAY, "2027-03-10"]


def test_vat_is_rounded_once_for_each_rate(company, admin, books):
    customer = company.customer(**ADDRESS)
    for price, rate in (("0.07", 21), ("0.07", 21), ("0.07", 21), ("100.05", 12)):
        books.done(books.work(customer, company.service(price, vatRate=rate)))
    [draft] = books.draft()
    assert [(rate["rate"], rate["net"], rate["vat"]) for rate in draft["rates"]] == [
        (12, "100.05", "12.01"),
        (21, "0.21", "0.04"),
    ]
    admin.put("company", {"isVatPayer": False})
    assert books.issue(draft, 409)["code"] == "CHARGES_CHANGED"
    assert sums(books.invoice()) == ("100.26", "0.00", "100.26")


@pytest.mark.both_databases
def test_numbers_continue_the_series_and_start_again_each_year(company, admin, books):
    admin.put("company", {"invoicePrefix": "FV", "nextInvoiceNumber": 143})
    for _ in range(3):
        books.done()
    first, dropped, second = books.draft()
    admin.delete(f"invoices/{dropped['id']}")
    issued = [books.issue(draft) for draft in (first, first, second)]
    assert [each["number"] for each in issued] == ["FV20270143", "FV20270143", "FV20270144"]
    assert (issued[0]["variableSymbol"], issued[0]["dueDate"]) == ("20270143", "2027-03-15")
    assert admin.refused("company", {"nextInvoiceNumber": 200}, "PUT") == {
        "nextInvoiceNumber": "seriesStarted"
    }
    company.go_to("2028-01-03")
    assert admin.get("company")["nextInvoiceNumber"] == 1
    assert books.invoice()["number"] == "FV20280001"


def test_a_prefix_says_where_the_year_goes():
    numbers = [invoice_number(prefix, 2028, 7) for prefix in (None, "FV2027-", "{yy}F", "F{yyyy}/")]
    assert numbers == ["20280007", "FV2028-0007", "28F0007", "F2028/0007"]


@pytest.mark.both_databases
def test_two_admins_issuing_at_once_leave_no_gap(company, admin, books):
    for _ in range(6):
        books.done()
    drafts, admins = books.draft(), [admin, company.user("Admin")]
    with ThreadPoolExecutor(2) as pool:
        list(
            pool.map(
                lambda who: [who.call(f"invoices/{draft['id']}/issue") for draft in drafts], admins
            )
        )
    assert sorted(invoice["number"] for invoice in admin.get("invoices")) == [
        f"2027000{n}" for n in range(1, 7)
    ]


def test_a_second_run_updates_the_draft_and_a_late_charge_goes_on_the_next_invoice(admin, books):
    work = books.work()
    pickup = books.done(work)
    [draft] = books.draft()
    admin.report(pickup, "done", quantity=2)
    assert books.issue(draft, 409)["code"] == "CHARGES_CHANGED"
    assert [(each["id"], each["net"]) for each in books.draft()] == [(draft["id"], "200.00")]
    books.done(work, order={"date": "2027-02-01"})
    assert books.issue(draft)["net"] == "200.00"
    assert books.invoice()["net"] == "100.00"
    assert books.draft() == []


def test_nothing_changes_an_issued_invoice_or_what_it_bills(company, admin, books):
    driver, work = company.driver(), books.work()
    pickup = books.done(work, driver, {"isExpress": True})
    rental = admin.post(
        "serviceUsings",
        work | {"serviceId": company.service(needsPickup=False)["id"], "date": MONDAY},
    )
    invoice, charge = books.invoice(), books.charge(pickup)
    for method, path, body in [
        ("PUT", f"invoices/{invoice['id']}", {"dueDate": "2027-04-01"}),
        ("DELETE", f"invoices/{invoice['id']}", None),
        ("POST", f"pickups/{pickup['id']}/states", {"state": "planned"}),
        ("PUT", f"pickups/{pickup['id']}", {"quantity": 3}),
        ("PUT", f"serviceUsings/{pickup['serviceUsingId']}", {"price": 1}),
        ("DELETE", f"serviceUsings/{rental['id']}", None),
        ("POST", f"charges/{charge['id']}/waive", {"reason": "x"}),
    ]:
        assert admin.expect(409, method, path, body)["code"] == "INVOICED", path
    prices = [{"validFrom": "2020-01-01", "price": 500}]
    admin.put(
        f"services/{work['serviceId']}", {"name": "New", "prices": prices, "expressSurcharge": 50}
    )
    admin.put(f"customers/{work['customerId']}", {"street": "Jinde 1"})
    admin.put("company", {"name": "Another"})
    assert driver.report(pickup, "done", quantity=5)["needsReview"]
    admin.post(f"pickups/{pickup['id']}/review", {"accept": True}, 409)
    admin.call(f"pickups/{pickup['id']}/review", {"accept": False})
    assert (admin.get(f"invoices/{invoice['id']}"), company.cost()) == (invoice, "200.00")


def test_a_credit_note_frees_its_charges_to_be_billed_again_at_the_corrected_price(
    company, admin, books
):
    pickup = books.done()
    invoice = books.invoice()
    admin.put(
        f"services/{pickup['serviceId']}", {"prices": [{"validFrom": "2020-01-01", "price": 80}]}
    )
    note = books.credit(invoice, "rebill")
    assert (sums(note), note["number"], note["correctedId"]) == (
        ("-100.00", "-21.00", "-121.00"),
        "20270002",
        invoice["id"],
    )
    assert admin.get(f"invoices/{invoice['id']}")["status"] == "credited"
    assert [books.credit(each, "waive", 409)["code"] for each in (invoice, note)] == [
        "NOTHING_TO_CREDIT"
    ] * 2
    admin.report(pickup, "done", quantity=2)
    assert books.invoice()["net"] == company.cost() == "160.00"


def test_credits_in_parts_cancel_the_invoice_exactly_and_waived_charges_stay_waived(
    company, admin, books
):
    work = books.work(service=company.service("0.07"))
    pickups = [books.done(work) for _ in range(3)]
    invoice = books.invoice()
    notes = [
        books.credit(invoice, "waive", chargeIds=[books.charge(pickup)["id"]]) for pickup in pickups
    ]
    assert (invoice["vat"], [note["vat"] for note in notes]) == (
        "0.04",
        ["-0.01", "-0.02", "-0.01"],
    )
    admin.report(pickups[0], "done", quantity=9)
    assert (books.draft(), company.cost()) == ([], "0.00")


def test_a_monthly_fee_is_billed_once_and_a_trial_not_at_all(company, admin, books):
    plan = company.plan(books.work(), rules=weekly(1), monthlyFee=310, billFrom="2027-03-22")
    company.go_to("2027-04-01")
    admin.post("pickups/states", {"state": "done", "filter": {"toDate": "2027-03-31"}})
    invoice = books.invoice(to_date="2027-03-31")
    assert [(line["kind"], line["net"], len(line["dates"])) for line in invoice["lines"]] == [
        ("service", "0.00", 2),
        ("monthlyFee", "100.00", 1),
    ]
    admin.put(f"servicePlans/{plan['id']}", {"note": "Touched"})
    assert books.draft(to_date="2027-03-31") == []


@pytest.mark.both_databases
def test_the_list_follows_each_invoice_from_draft_to_paid(company, admin, books, mailbox):
    books.done(books.work(email="ucetni@example.com"))
    books.done()
    mailed, unreachable = books.draft()
    customer = company.login_of(mailed)

    def status():
        [shown] = admin.get("invoices", id=mailed["id"])
        assert mailed["id"] in admin.ids("invoices", filter={"status": shown["status"]})
        return shown["status"]

    assert (
        status(),
        customer.get("invoices"),
        customer.get(f"invoices/{mailed['id']}/pdf", 404)["status"],
    ) == (
        "draft",
        [],
        404,
    )
    assert len(books.job("issue", {"filter": {}})["ids"]) == 2
    assert [each["id"] for each in books.job("send", {"filter": {}})["refused"]] == [
        unreachable["id"]
    ]
    books.job("send", {"ids": [mailed["id"]]})
    mailbox.refusal = "451 Later"
    assert (mailbox.arrived(), "Later" in admin.get(f"invoices/{mailed['id']}")["sendError"]) == (
        [],
        True,
    )
    mailbox.refusal = None
    assert (status(), customer.ids("invoices")) == ("issued", [mailed["id"]])
    [message] = mailbox.arrived()
    assert [file.get_filename() for file in message.iter_attachments()] == [
        "20270001.pdf",
        "20270001.isdoc",
    ]
    assert (message["To"], status()) == ("ucetni@example.com", "sent")
    company.go_to("2027-03-16")
    assert status() == "pastDue"
    assert len(admin.call("invoices/pay", {"filter": {"status": "pastDue"}})["ids"]) == 2
    assert status() == "paid"
    admin.call("invoices/pay", {"ids": [mailed["id"]], "paidOn": None})
    assert status() == "pastDue"


def test_changes_by_hand_keep_their_reasons(company, admin, books):
    work = books.work(service=company.service("2.50", billBy="weight"))
    weighed, failed = books.done(work, weightKg=100), company.order(work)
    admin.report(failed, "failed", reason="locked")
    trip = {"pickupId": failed["id"], "unitPrice": 300, "reason": "Zamčeno potřetí"}
    admin.post("charges/failedTrip", trip)
    assert admin.post("charges/failedTrip", trip, 409)["code"] == "ALREADY_CHARGED"
    admin.report(failed, "done", weightKg=10)
    line = admin.post(
        "charges", work | {"date": MONDAY, "quantity": 2, "unitPrice": 45, "reason": "Nové víko"}
    )
    charge = admin.call(
        f"charges/{books.charge(weighed)['id']}/correct", {"weightKg": 80, "reason": "Podle váhy"}
    )
    assert (charge["amount"], charge["reason"], company.fresh(weighed)["weightKg"]) == (
        "200.00",
        "Podle váhy",
        80,
    )
    assert admin.get("statistics") | {"serviceUsingCount": 0} == {
        "cost": "615.00",
        "pickupCount": 2,
        "serviceUsingCount": 0,
        "unpricedCount": 0,
    }
    assert admin.refused(f"charges/{line['id']}/waive", {}) == {"reason": "required"}
    admin.call(f"charges/{line['id']}/waive", {"reason": "Dárek"})
    assert company.cost() == "525.00"
    admin.call(f"charges/{line['id']}/waive", {"reason": "Omyl", "isWaived": False})
    trail = str(admin.get("audit", resource="charges", recordId=line["id"]))
    assert all(reason in trail for reason in ("Nové víko", "Dárek", "Omyl"))
    assert books.invoice()["net"] == "615.00"
