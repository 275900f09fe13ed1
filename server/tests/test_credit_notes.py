"""What is billed follows what is owed, in both directions."""

import io
from decimal import Decimal
from zipfile import ZipFile

import pytest

from tests.support.books import text_of_pdf
from tests.support.company import weekly
from tests.support.installation import MONDAY
from tests.support.spreadsheets import download

MARCH = "2027-03-31"


@pytest.fixture
def plan(company, books):
    return company.plan(books.work(), rules=[], monthlyFee=3100)


@pytest.fixture
def invoice(company, books, plan):
    company.go_to("2027-04-02")
    return books.invoice(to_date=MARCH)


def change(admin, plan, **values):
    admin.put(f"servicePlans/{plan['id']}", values)


def close(books):
    return [books.issue(draft) for draft in books.draft(to_date=MARCH)]


def march(company):
    return company.cost(toDate=MARCH)


def test_a_fee_that_shrinks_shows_at_once_and_the_closing_drafts_its_credit_note(
    company, admin, books, plan, invoice
):
    change(admin, plan, validTo="2027-03-10")
    assert march(company) == "1000.00"
    company.go_to("2027-04-20")
    [standing] = admin.get("invoices/closing", toDate=MARCH)["customers"]
    assert (standing["net"], standing["owedBack"]) == ("0.00", "2100.00")
    [note] = close(books)
    assert (note["kind"], note["correctedId"], note["net"], note["vat"]) == (
        "creditNote",
        invoice["id"],
        "-2100.00",
        "-441.00",
    )
    assert (note["supplyDate"], note["issueDate"]) == ("2027-04-02", "2027-04-20")
    text = text_of_pdf(download(admin, f"invoices/{note['id']}/pdf"))
    for words in ("k faktuře 20270001", "Důvod opravy: Snížení ceny", "10 z 31 dní"):
        assert words in text
    assert (admin.get(f"invoices/{invoice['id']}")["creditedTotal"], close(books)) == (
        "2541.00",
        [],
    )

    change(admin, plan, validTo=None)
    assert (march(company), [each["net"] for each in close(books)]) == ("3100.00", ["2100.00"])


def test_a_change_that_is_undone_takes_its_draft_with_it(company, admin, books, plan, invoice):
    change(admin, plan, pauses=[{"from": "2027-03-01", "to": MARCH}])
    [draft] = books.draft(to_date=MARCH)
    change(admin, plan, pauses=[])
    assert books.issue(draft, 409)["code"] == "CHARGES_CHANGED"
    assert (march(company), admin.get("invoices", filter={"status": "draft"})) == ("3100.00", [])


def test_a_refund_has_the_rate_of_its_invoice_and_does_not_wait_for_open_pickups(
    company, admin, books, plan, invoice
):
    admin.put(f"services/{plan['serviceId']}", {"vatRate": 12, "effectiveFrom": MONDAY})
    company.order({name: plan[name] for name in ("customerId", "pickupPlaceId", "serviceId")})
    change(admin, plan, monthlyFee=3000, effectiveFrom=MONDAY)
    assert [(each["net"], each["vat"]) for each in close(books)] == [("-100.00", "-21.00")]


def test_a_month_on_two_invoices_gets_a_credit_note_for_each(company, admin, books, plan, invoice):
    change(admin, plan, monthlyFee=3300, effectiveFrom=MONDAY)
    [second] = close(books)
    change(admin, plan, monthlyFee=3000, effectiveFrom=MONDAY)
    assert {note["correctedId"]: note["net"] for note in close(books)} == {
        second["id"]: "-200.00",
        invoice["id"]: "-100.00",
    }


@pytest.mark.parametrize(("then", "owed"), [("rebill", "1000.00"), ("waive", "0.00")])
def test_crediting_a_reduced_invoice_takes_back_only_what_is_left(
    company, admin, books, plan, invoice, then, owed
):
    change(admin, plan, validTo="2027-03-10")
    close(books)
    assert books.credit(invoice, then)["net"] == "-1000.00"
    close(books)
    assert admin.get(f"invoices/{invoice['id']}")["status"] == "credited"
    assert (
        sum(Decimal(each["net"]) for each in admin.get("invoices"))
        == Decimal(march(company))
        == Decimal(owed)
    )


def test_the_unbilled_rise_of_a_fee_outlasts_the_waiver_of_its_invoice(
    company, admin, books, plan, invoice
):
    change(admin, plan, monthlyFee=3300, effectiveFrom=MONDAY)
    books.credit(invoice, "waive")
    change(admin, plan, note="Touched")
    assert (march(company), [each["net"] for each in close(books)]) == ("200.00", ["200.00"])
    [waived] = admin.get("charges", isWaived=True)
    admin.call(f"charges/{waived['id']}/waive", {"reason": "Omyl", "isWaived": False})
    assert (march(company), [each["net"] for each in close(books)]) == ("3300.00", ["3100.00"])


@pytest.mark.both_databases
def test_a_refund_can_be_waived_and_a_waived_month_stays_free(company, admin, books, plan, invoice):
    [april] = admin.get("charges", month="2027-04")
    admin.call(f"charges/{april['id']}/waive", {"reason": "Dárek"})
    change(admin, plan, monthlyFee=4000, effectiveFrom="2027-04-01")
    change(admin, plan, pauses=[{"from": "2027-03-11", "to": MARCH}])
    [refund] = admin.get("charges", isNegative=True)
    admin.call(f"charges/{refund['id']}/waive", {"reason": "Smlouva platí za celý měsíc"})
    assert (company.cost(), books.draft(to_date="2027-04-30")) == ("3100.00", [])


def test_a_waived_refund_does_not_swallow_a_later_one(company, admin, books, plan, invoice):
    change(admin, plan, validTo="2027-03-28")
    [refund] = admin.get("charges", isNegative=True)
    admin.call(f"charges/{refund['id']}/waive", {"reason": "Vyrovnáno jinak"})
    change(admin, plan, validTo=MARCH)
    assert (march(company), close(books)) == ("3100.00", [])
    change(admin, plan, validTo="2027-03-10")
    assert (march(company), [note["net"] for note in close(books)]) == ("1300.00", ["-1800.00"])
    books.credit(invoice, "rebill")
    assert (march(company), [each["net"] for each in close(books)]) == ("1000.00", ["1000.00"])


@pytest.mark.parametrize("is_invoiced", [False, True])
def test_undoing_a_waived_rise_gives_nothing_back(
    company, admin, books, plan, invoice, is_invoiced
):
    change(admin, plan, monthlyFee=3300, effectiveFrom=MONDAY)
    if is_invoiced:
        books.credit(close(books)[0], "waive")
    else:
        [rise] = admin.get("charges", isDifference=True)
        admin.call(f"charges/{rise['id']}/waive", {"reason": "Omyl"})
    for fee, owed in ((3500, "3300.00"), (3000, "3000.00"), (3200, "3100.00"), (3100, "3100.00")):
        change(admin, plan, monthlyFee=fee, effectiveFrom=MONDAY)
        assert march(company) == owed
    assert close(books) == []


def test_deactivating_a_customer_gives_back_the_rest_of_a_month_paid_ahead(
    company, admin, books, plan
):
    books.invoice(to_date=MARCH)
    company.go_to("2027-03-11")
    admin.delete(f"customers/{plan['customerId']}")
    assert (march(company), [each["net"] for each in books.draft(to_date=MONDAY)]) == (
        "1000.00",
        ["-2100.00"],
    )


def test_pickups_that_a_fee_no_longer_covers_are_billed_singly(company, admin, books):
    plan = company.plan(books.work(), rules=weekly(1), monthlyFee=310)
    company.go_to("2027-04-01")
    admin.post("pickups/states", {"state": "done", "filter": {"toDate": MARCH}})
    close(books)
    change(admin, plan, monthlyFee=None, effectiveFrom=MONDAY)
    assert (march(company), sorted(each["net"] for each in close(books))) == (
        "500.00",
        ["-310.00", "500.00"],
    )


def test_a_credit_note_names_the_day_on_which_its_reason_arose(company, admin, books, invoice):
    company.go_to("2027-04-20")
    for day, fault in (("2027-03-30", "beforeSupply"), ("2027-04-21", "inTheFuture")):
        assert books.credit(invoice, "waive", 422, supplyDate=day)["errors"] == {
            "supplyDate": fault
        }
    note = books.credit(invoice, "waive", supplyDate="2027-04-05")
    assert (note["supplyDate"], note["issueDate"]) == ("2027-04-05", "2027-04-20")
    assert "Důvod opravy nastal 5. 4. 2027" in text_of_pdf(
        download(admin, f"invoices/{note['id']}/pdf")
    )


@pytest.mark.both_databases
@pytest.mark.parametrize("month", [{"closing": MARCH}, {"fromDate": MONDAY, "toDate": MARCH}])
def test_a_month_that_is_rebilled_later_goes_out_with_its_credit_note(
    company, admin, books, plan, invoice, mailbox, month
):
    admin.put(f"customers/{plan['customerId']}", {"email": "ucetni@example.com"})
    books.credit(invoice, "rebill")
    close(books)
    job = admin.post("invoices/archive", {"filter": month}, 202)
    company.result_of(job)
    with ZipFile(io.BytesIO(download(admin, f"jobs/{job['id']}/file"))) as archive:
        assert [name for name in archive.namelist() if name.endswith("pdf")] == [
            f"2027000{n}.pdf" for n in (1, 2, 3)
        ]
    unsent = {"filter": month | {"isSent": False}}
    books.job("send", unsent)
    assert (len(mailbox.arrived()), books.job("send", unsent)["ids"]) == (3, [])


def discount(admin, work, price):
    return admin.post(
        "charges", work | {"date": MONDAY, "unitPrice": -price, "reason": "Za zpoždění"}
    )


def test_a_discount_comes_off_its_months_invoice_or_makes_a_credit_note(company, admin, books):
    work = books.work()
    discount(admin, work, 30)
    assert (
        close(books),
        admin.get("invoices/closing", toDate=MARCH)["customers"][0]["waitingDiscount"],
    ) == (
        [],
        "30.00",
    )
    pickup = books.done(work)
    [invoice] = close(books)
    assert (invoice["net"], invoice["vat"]) == ("70.00", "14.70")
    discount(admin, work, 20)
    [note] = close(books)
    assert (note["correctedId"], note["total"], company.cost()) == (
        invoice["id"],
        "-24.20",
        "50.00",
    )
    assert (
        books.credit(invoice, "waive", 409, chargeIds=[books.charge(pickup)["id"]])["code"]
        == "CREDIT_TOO_LARGE"
    )
    assert (books.credit(invoice, "rebill")["net"], close(books)[0]["net"]) == ("-50.00", "50.00")


def test_a_surcharge_that_waits_for_its_weight_does_not_absorb_a_discount(company, admin, books):
    work = books.work(service=company.service(billBy="weight", expressSurcharge=50))
    books.done(work, order={"isExpress": True})
    discount(admin, work, 30)
    [standing] = admin.get("invoices/closing", toDate=MARCH)["customers"]
    assert standing["unpricedCount"] == 1
    assert (standing["net"], standing["waitingDiscount"]) == ("0.00", "30.00")
    assert books.draft(work["customerId"], to_date=MARCH) == []
