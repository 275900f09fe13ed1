"""One account for each customer."""

import pypdfium2
import pytest
import zxingcpp

from aso.foundation.core.database import db, transaction
from aso.money.invoices.models import Invoice
from tests.support.books import ADDRESS, text_of_pdf
from tests.support.installation import MONDAY
from tests.support.spreadsheets import download


@pytest.fixture
def customer(company):
    return company.customer(**ADDRESS, email="ucetni@example.com")


@pytest.fixture
def invoice(books, customer):
    """For 1,210.00."""
    return books.billed(1000, customer)


def entry(admin, customer, kind, amount, status=201, **fields):
    body = {"kind": kind, "customerId": customer["id"], "date": MONDAY, "amount": amount}
    return admin.post("payments", body | fields, status)


def status_of(admin, invoice):
    return admin.get(f"invoices/{invoice['id']}")["status"]


def asked_by_qr(admin, invoice):
    content = download(admin, f"invoices/{invoice['id']}/pdf")
    with pypdfium2.PdfDocument(content) as document:
        codes = zxingcpp.read_barcodes(document[0].render(scale=2).to_pil())
    return [code.text.split("*AM:")[1].split("*")[0] for code in codes]


def mailed_text(books, mailbox, invoice):
    books.job("send", {"ids": [invoice["id"]]})
    [message] = [each for each in mailbox.arrived() if invoice["number"] in each["Subject"]]
    return " ".join(message.get_body(["plain"]).get_content().split())


@pytest.mark.both_databases
def test_a_customer_who_paid_and_was_rebilled_for_less_is_owed_the_rest(
    company, admin, books, customer, mailbox
):
    first = books.billed("1547.61", customer)
    admin.call("invoices/pay", {"ids": [first["id"]]})
    books.credit(first, "rebill")
    [charge] = admin.get("charges")
    admin.post(
        "offers",
        {"customerId": customer["id"], "serviceId": charge["serviceId"], "price": "1483.13"},
    )
    second = books.invoice()
    assert (first["total"], second["total"]) == ("1872.61", "1794.59")
    assert (second["balance"], second["status"]) == ("0.00", "paid")
    assert company.login_of(first).get("customers")[0]["balance"] == "-78.02"
    assert asked_by_qr(admin, second) == []
    assert "není třeba nic platit" in mailed_text(books, mailbox, second)


def test_the_mail_and_the_code_ask_for_what_is_left(admin, books, invoice, mailbox):
    assert asked_by_qr(admin, invoice) == ["1210.00"]
    books.pay(invoice, 200)
    assert asked_by_qr(admin, invoice) == ["1010.00"]
    assert "zbývá uhradit 1 010,00 Kč" in mailed_text(books, mailbox, invoice)
    now = admin.get(f"invoices/{invoice['id']}")
    assert (now["total"], now["balance"], now["paidOn"]) == ("1210.00", "1010.00", None)


@pytest.mark.both_databases
def test_a_payment_covers_several_invoices_and_the_rest_goes_to_the_next(
    admin, books, customer, invoice
):
    second = books.billed(100, customer)
    payment = entry(admin, customer, "payment", 1400)
    assert [(each["number"], each["amount"]) for each in payment["allocations"]] == [
        (invoice["number"], "1210.00"),
        (second["number"], "121.00"),
    ]
    assert books.owed_by(invoice) == "-69.00"
    assert books.billed(100, customer)["balance"] == "52.00"


def test_allocations_come_before_the_oldest_invoice(admin, books, customer, invoice):
    second = books.billed(100, customer)
    wish = {"allocations": [{"invoiceId": second["id"], "amount": 121}]}
    payment = admin.post("payments", {"date": MONDAY, "amount": 221} | wish)
    assert payment["customerId"] == customer["id"]
    assert (books.balance(invoice), books.balance(second)) == ("1110.00", "0.00")


def test_an_invoice_paid_twice_shows_it_until_the_money_goes_back(admin, books, customer, invoice):
    books.pay(invoice)
    books.pay(invoice)
    assert (books.balance(invoice), books.owed_by(invoice)) == ("-1210.00", "-1210.00")
    assert entry(admin, customer, "refund", 1211, 422)["errors"] == {"amount": "moreThanCredit"}
    entry(admin, customer, "refund", 1210)
    assert (books.balance(invoice), books.owed_by(invoice)) == ("0.00", "0.00")


def test_a_reversed_payment_stays_in_sight_and_counts_for_nothing(company, admin, books, invoice):
    payment = books.pay(invoice)
    assert status_of(admin, invoice) == "paid"
    admin.delete(f"payments/{payment['id']}")
    company.go_to("2027-03-20")
    reversed_ = admin.delete(f"payments/{payment['id']}")
    assert (reversed_["reversedOn"], reversed_["allocations"]) == (MONDAY, [])
    assert (status_of(admin, invoice), books.owed_by(invoice)) == ("pastDue", "1210.00")
    assert admin.get(f"customers/{invoice['customerId']}")["overdueSince"] == invoice["dueDate"]
    admin.expect(409, "PUT", f"payments/{payment['id']}", {"customerId": None})


def test_a_payment_of_nobody_waits_and_can_change_hands(admin, books, invoice):
    other = books.billed(500)
    payment = books.pay(invoice, 100, variableSymbol="999")
    path = f"payments/{payment['id']}"
    assert admin.ids("payments", filter={"customerId": None}) == [payment["id"]]
    matched = admin.put(path, {"customerId": invoice["customerId"]})
    assert books.balance(invoice) == "1110.00"
    admin.put(path, matched | {"customerId": other["customerId"]})
    assert (books.owed_by(invoice), books.balance(other)) == ("1210.00", "505.00")
    assert admin.put(path, {"customerId": None})["allocations"] == []
    assert books.owed_by(other) == "605.00"


def test_a_write_off_lapses_as_far_as_the_customer_pays_after_all(admin, books, customer, invoice):
    assert entry(admin, customer, "writeOff", 1211, 422)["errors"] == {"amount": "moreThanOwed"}
    write_off = entry(admin, customer, "writeOff", 1210)
    assert (status_of(admin, invoice), books.owed_by(invoice)) == ("writtenOff", "0.00")
    books.pay(invoice, 1000)
    assert admin.get(f"payments/{write_off['id']}")["effect"] == "-210.00"
    assert books.billed(100, customer)["balance"] == books.owed_by(invoice) == "121.00"


@pytest.mark.parametrize(
    ("price", "handed", "crowns", "rounding"),
    [
        ("1547.61", "1872.61", "1873.00", "-0.39"),
        ("1547.61", "1873", "1873.00", "-0.39"),
        ("100.30", "121", "121.00", "0.36"),
    ],
)
def test_cash_is_rounded_to_crowns_and_settles_its_invoice(books, price, handed, crowns, rounding):
    invoice = books.billed(price)
    payment = books.pay(invoice, handed, method="cash")
    assert (payment["amount"], payment["rounding"]) == (crowns, rounding)
    assert (books.balance(invoice), books.owed_by(invoice)) == ("0.00", "0.00")


def test_receipts_are_numbered_and_keep_what_they_said(company, admin, books, customer, invoice):
    first, second = (books.pay(invoice, 700, method="cash") for _ in range(2))
    refund = entry(admin, customer, "refund", 190, method="cash")
    assert [each["receiptNumber"] for each in (first, second, refund)] == [
        "P20270001",
        "P20270002",
        "V20270001",
    ]
    admin.put(f"customers/{customer['id']}", {"customerName": "Jiné jméno"})
    text = text_of_pdf(download(company.login_of(invoice), f"payments/{first['id']}/receipt"))
    for words in ("P20270001", customer["customerName"], invoice["number"], "700,00"):
        assert words in " ".join(text.split())
    other = {"customerId": company.customer()["id"]}
    assert admin.refused(f"payments/{first['id']}", other, "PUT") == {"customerId": "fixed"}


def test_marking_as_paid_records_what_is_left_and_takes_back_only_that(admin, books, invoice):
    books.pay(invoice, 210)
    mark = {"ids": [invoice["id"]]}
    assert [admin.call("invoices/pay", mark)["ids"] for _ in range(2)] == [[invoice["id"]], []]
    assert sorted(each["amount"] for each in admin.get("payments")) == ["1000.00", "210.00"]
    back = mark | {"paidOn": None}
    assert [admin.call("invoices/pay", back)["ids"] for _ in range(2)] == [[invoice["id"]], []]
    assert books.balance(invoice) == "1000.00"


def test_a_credit_note_marked_as_paid_refunds_only_real_credit(admin, books, invoice):
    books.pay(invoice, 200)
    note = books.credit(invoice, "waive")
    admin.call("invoices/pay", {"ids": [note["id"]]})
    assert [each["amount"] for each in admin.get("payments", kind="refund")] == ["200.00"]
    assert (status_of(admin, note), books.owed_by(invoice)) == ("paid", "0.00")
    admin.call("invoices/pay", {"ids": [note["id"]], "paidOn": None})
    assert (status_of(admin, note), books.owed_by(invoice)) == ("issued", "-200.00")


def test_impossible_payments_are_named(admin, books, invoice):
    other = books.billed(100)
    base = {"date": MONDAY, "amount": 100}

    def wish(*invoices, amount=50):
        return {"allocations": [{"invoiceId": each["id"], "amount": amount} for each in invoices]}

    for body, errors in [
        ({"date": "2027-03-02"}, {"date": "inTheFuture"}),
        ({"amount": 0}, {"amount": "tooSmall"}),
        ({"amount": "1.005"}, {"amount": "tooPrecise"}),
        ({"method": "cash"}, {"customerId": "required"}),
        ({"customerId": 999}, {"customerId": "notFound"}),
        ({"variableSymbol": "FV1"}, {"variableSymbol": "digits"}),
        (wish({"id": 999}), {"allocations": "notFound"}),
        (wish(invoice, other), {"allocations": "otherCustomer"}),
        (wish(invoice, amount=101), {"allocations": "moreThanPaid"}),
    ]:
        assert admin.refused("payments", base | body) == errors
    assert admin.get("payments") == []


def test_a_deactivated_customer_can_still_pay(admin, books, customer, invoice):
    admin.delete(f"customers/{customer['id']}")
    entry(admin, customer, "payment", 1210)
    assert books.balance(invoice) == "0.00"


def test_a_payment_does_not_refuse_a_clerks_open_form(admin, books, customer, invoice):
    books.pay(invoice)
    assert admin.put(f"customers/{customer['id']}", customer | {"note": "x"})["balance"] == "0.00"


def test_a_symbol_matches_with_or_without_leading_zeros(books, invoice):
    payment = books.pay(invoice, variableSymbol=invoice["variableSymbol"].zfill(10))
    assert payment["customerId"] == invoice["customerId"]


def test_symbols_stay_unique_when_a_prefix_leads_to_the_same_digits(admin, books):
    admin.put("company", {"invoicePrefix": "{yy}-1"})
    first = books.billed(100)
    with books.company.app.app_context(), transaction():
        db.session.get_one(Invoice, first["id"]).variable_symbol = "02710002"
    second = books.billed(100)
    assert (second["number"], second["variableSymbol"]) == ("27-10002", "1270002")


def test_anonymising_erases_a_payments_notes_and_keeps_its_sum(admin, books, customer, invoice):
    payment = books.pay(invoice, 200, note="Přinesla paní Nováková")
    admin.put(f"payments/{payment['id']}", {"note": "Přinesl pan Novák"})
    admin.post(f"customers/{customer['id']}/anonymise", {}, 200)
    assert admin.get(f"payments/{payment['id']}")["note"] is None
    assert admin.get("audit", resource="payments", recordId=payment["id"]) == []
    assert admin.get("debtors")[0]["balance"] == "1010.00"
