"""Payments that wait for the office to say whose they are."""

import io
import json
from zipfile import ZipFile

import pytest

from aso.money.payments.bank.suggestions import likely_payer_ids
from tests.support.books import ADDRESS
from tests.support.installation import MONDAY
from tests.support.spreadsheets import download
from tests.support.statements import Move, counts, fio, gpc, load, paying
from tests.test_bank_loading import tick

NAME = "Společenství vlastníků Řeznická 12"


@pytest.fixture
def customer(company):
    return company.customer(**ADDRESS, customerName=NAME, ico="99900009")


@pytest.fixture
def invoice(books, customer):
    """For 1,210.00."""
    return books.billed(1000, customer)


def queue(admin, pile="waiting"):
    return admin.get("bank/queue", pile=pile)["entries"]


def reasons_for(entry):
    return [suggestion["reasons"] for suggestion in entry["suggestions"]]


def act(admin, entry, action, body=None, status=200):
    return admin.post(f"bank/payments/{entry['paymentId']}/{action}", body, status)


def accept(admin, entry, status=200):
    first = entry["suggestions"][0]
    body = {
        "customerId": first["customer"] and first["customer"]["id"],
        "invoiceIds": [each["id"] for each in first["invoices"]],
        "recordedIds": [each["id"] for each in first["recorded"]],
    }
    return act(admin, entry, "match", body, status)


@pytest.mark.both_databases
def test_each_suggestion_has_its_reasons_and_none_is_taken(app, company, admin, books, invoice):
    books.billed(2000)
    moves = [
        paying(invoice, 10, number="111"),
        Move(1210),
        Move(1, name=NAME.upper()),
        Move(2, number="111"),
        Move(3, message=f"Faktura {invoice['number']}"),
        Move(4, "99900009"),
        Move(1200, name=NAME, number="111"),
        Move(5),
    ]
    assert counts(load(company, gpc(moves))) == (1, 7, 0)
    assert [reasons_for(entry) for entry in queue(admin)] == [
        [],
        [["name"]],
        [["account"]],
        [["message"]],
        [["ico"]],
        [["account", "name", "amount"]],
        [],
    ]
    assert books.balance(invoice) == "1200.00"
    with app.app_context():
        assert likely_payer_ids() == {invoice["customerId"]}


def test_an_amount_that_many_owe_suggests_nobody(company, admin, books, invoice):
    load(company, fio([Move(1210)]))
    assert reasons_for(queue(admin)[0]) == [["amount"]]
    for _ in range(3):
        books.billed(1000)
    assert reasons_for(queue(admin)[0]) == []


def test_a_match_is_made_once_and_can_be_undone(company, admin, books, customer, invoice):
    later = books.billed(2000, customer)
    load(company, fio([Move(2420)]))
    [entry] = queue(admin)
    assert accept(admin, entry)["allocations"][0]["invoiceId"] == later["id"]
    assert accept(admin, entry, 409)["code"] == "ALREADY_SETTLED"
    assert act(admin, entry, "putBack")["allocations"] == []
    assert (queue(admin), books.owed_by(invoice)) == ([entry], "3630.00")

    stranger = {"customerId": company.customer()["id"], "invoiceIds": [later["id"]]}
    act(admin, entry, "match", stranger, 422)
    both = {"customerId": customer["id"], "invoiceIds": [later["id"], invoice["id"]]}
    act(admin, entry, "match", both)
    assert (books.balance(invoice), books.balance(later)) == ("1210.00", "0.00")
    assert admin.get(f"bank/payments/{entry['paymentId']}")["account"] == "2400123456/0100"


def test_what_is_no_customers_is_set_aside_and_stays_so(company, admin, books):
    content = fio([Move("3.12", name="Úrok")])
    load(company, content)
    [entry] = queue(admin)
    act(admin, entry, "setAside")
    load(company, content)
    assert (queue(admin), queue(admin, "setAside")) == ([], [entry])
    act(admin, entry, "putBack")
    assert (queue(admin), queue(admin, "setAside")) == ([entry], [])


def test_a_tick_for_another_amount_gives_way_to_the_bank(company, admin, books, invoice):
    tick(admin, invoice)
    assert counts(load(company, gpc([paying(invoice, 1200)]))) == (0, 1, 0)
    [entry] = queue(admin)
    assert reasons_for(entry) == [["recorded", "symbol"], ["symbol"]]
    accept(admin, entry)
    assert books.balance(invoice) == "10.00"
    act(admin, entry, "putBack")
    assert (books.owed_by(invoice), queue(admin)) == ("0.00", [entry])


def test_a_sum_that_was_typed_in_whole_crowns_is_in_doubt(company, admin, books, invoice):
    books.pay(invoice, 600)
    assert counts(load(company, gpc([paying(invoice, "599.60")]))) == (0, 1, 0)
    accept(admin, queue(admin)[0])
    assert books.balance(invoice) == "610.40"


def test_one_transfer_may_be_several_ticks(company, admin, books, customer, invoice):
    tick(admin, invoice, books.billed(2000, customer))
    assert counts(load(company, gpc([paying(invoice, 3630)]))) == (0, 1, 0)
    assert len(accept(admin, queue(admin)[0])["allocations"]) == 2
    assert books.owed_by(invoice) == "0.00"


def test_money_long_after_the_tick_or_without_a_symbol_is_in_doubt(company, admin, books, invoice):
    tick(admin, invoice)
    company.go_to("2027-03-20")
    moves = [Move(1210), paying(invoice, day="2027-03-19")]
    assert counts(load(company, gpc(moves))) == (0, 2, 0)
    unnamed, late = queue(company.admin)
    assert reasons_for(unnamed) == [["recorded", "amount"]]
    assert reasons_for(late)[0] == ["recorded", "symbol"]
    accept(company.admin, unnamed)
    accept(company.admin, late, 409)


def test_a_payment_that_was_typed_in_waits_only_once(company, admin, books):
    admin.post("payments", {"date": MONDAY, "amount": 70, "variableSymbol": "05"})
    admin.post("payments", {"date": MONDAY, "amount": 80})
    assert counts(load(company, gpc([Move(70, "5"), Move(80)]))) == (0, 1, 1)
    accept(admin, queue(admin)[-1])
    assert [entry["amount"] for entry in queue(admin)] == ["70.00", "80.00"]


def test_a_refund_that_nobody_recorded_is_not_lost(company, admin, books, customer, invoice):
    moves = [Move(-200), Move(-90, number="999"), paying(invoice, 1550)]
    assert counts(load(company, gpc(moves))) == (1, 1, 1)
    accept(admin, queue(admin)[0])
    [outgoing] = queue(admin, "outgoing")
    admin.call(f"bank/outgoing/{outgoing['itemId']}/putBack")
    admin.post(f"bank/outgoing/{outgoing['itemId']}/putBack", status=409)
    act(admin, queue(admin)[0], "match", {"customerId": customer["id"]})
    assert books.owed_by(invoice) == "-50.00"


def test_only_those_who_keep_the_books_see_the_bank(company, books):
    accountant = company.clerk("accountant")
    job = accountant.post("payments/import", status=202, data=gpc([Move(1)]))
    assert counts(company.result_of(job)) == (0, 1, 0)
    assert accountant.get("bank/count") == {"count": 1}
    for other in (company.clerk("viewer"), company.login_of(company.work())):
        other.get("bank/queue", 403)
        other.post("payments/import", status=403, data=gpc([]))


@pytest.mark.both_databases
def test_a_payers_name_and_account_are_exported_and_erased(company, admin, customer, invoice):
    content = gpc([paying(invoice, name="Jan Tajný", message="Tajný vzkaz")])
    load(company, content)
    job = admin.post("payments/import", status=202, data=content)
    assert "Tajn" in json.dumps(company.result_of(job))
    with ZipFile(
        io.BytesIO(download(admin, f"customers/{customer['id']}/personalData"))
    ) as archive:
        assert json.loads(archive.read("bankItems.jsonl"))["name"] == "Jan Tajný"

    admin.call(f"customers/{customer['id']}/anonymise")
    [payment] = admin.get("payments")
    left = json.dumps([admin.get(f"bank/payments/{payment['id']}"), admin.get(f"jobs/{job['id']}")])
    assert "Tajn" not in left
    assert "2400123456" not in left
    assert counts(load(company, content)) == (0, 0, 1)


def test_the_banks_money_is_not_lost_by_reversing_its_payment(company, admin, books, invoice):
    load(company, gpc([paying(invoice)]))
    [payment] = admin.get("payments")
    assert admin.send("DELETE", f"payments/{payment['id']}").status_code < 300
    assert books.owed_by(invoice) == "1210.00"
    act(admin, {"paymentId": payment["id"]}, "putBack")
    [entry] = queue(admin)
    accept(admin, entry)
    assert books.owed_by(invoice) == "0.00"
    history = admin.get("audit", resource="payments", recordId=payment["id"])
    assert [entry["changes"][0]["after"] for entry in history[:2]] == [invoice["number"], NAME]
