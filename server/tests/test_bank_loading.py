"""What loading a statement does to customers' accounts."""

from dataclasses import replace
from threading import Thread

import pytest

from aso.foundation.core.problems import Problem
from aso.foundation.jobs.running import Run
from aso.money.payments.bank import loading
from tests.support.installation import MONDAY
from tests.support.statements import (
    WRITERS,
    Move,
    camt,
    counts,
    details,
    entry,
    fio,
    gpc,
    load,
    paying,
    reasons,
)


@pytest.fixture
def invoice(books):
    """For 1,210.00."""
    return books.billed(1000)


def tick(admin, *invoices, day=MONDAY):
    admin.call("invoices/pay", {"ids": [each["id"] for each in invoices], "paidOn": day})


@pytest.mark.both_databases
@pytest.mark.parametrize("write", WRITERS)
def test_a_statement_counts_once_in_whichever_formats_it_comes(
    company, admin, books, invoice, write
):
    moves = [paying(invoice, 500), paying(invoice, 500), Move(99, "555"), Move(-3, number="7")]
    first = load(company, write(moves))
    assert (counts(first), reasons(first)) == ((2, 1, 1), ["outgoing"])
    payments = admin.get("payments")
    for again in WRITERS:
        assert reasons(load(company, again(moves))) == ["alreadyLoaded"] * 4
    assert (admin.get("payments"), books.balance(invoice)) == (payments, "210.00")

    overlapping = [*moves[1:], paying(invoice, 500)]
    assert counts(load(company, write(overlapping))) == (1, 0, 3)
    assert books.owed_by(invoice) == "-290.00"


def test_items_that_are_merely_numbered_are_known_by_what_they_say(company, invoice):
    early, late = paying(invoice, 100, day="2027-02-28"), paying(invoice, 200)
    load(company, gpc([replace(early, id=1), replace(late, id=2)]))
    assert counts(load(company, gpc([replace(late, id=1), replace(late, id=2)]))) == (1, 0, 1)


def test_a_file_may_hold_a_statement_twice_and_one_of_another_account(company, invoice):
    ours = gpc([paying(invoice)])
    result = load(company, ours + ours + gpc([paying(invoice)], iban="CZ5508000000001234567899"))
    assert (counts(result), reasons(result)) == ((1, 0, 2), ["alreadyLoaded", "otherAccount"])


def test_the_account_on_earlier_invoices_is_still_ours(company, admin, invoice):
    admin.put("company", {"iban": "CZ5508000000001234567899"})
    assert counts(load(company, fio([paying(invoice)]))) == (1, 0, 0)


def test_pending_and_foreign_items_are_named_and_left(company, books, invoice):
    move, euros = paying(invoice), paying(invoice, 50)
    entries = [entry(move, details(move), "PDNG"), entry(euros, "", currency="EUR")]
    assert reasons(load(company, camt([], entries=entries))) == ["pending", "otherCurrency"]
    assert counts(load(company, camt([move]))) == (1, 0, 0)
    assert books.balance(invoice) == "0.00"


@pytest.mark.both_databases
def test_two_people_load_at_once(company, admin, books, invoice, monkeypatch):
    monkeypatch.setitem(loading._STEPS, loading.store_incoming, 2)
    moves = [paying(invoice, 100) for _ in range(7)]
    mine, theirs = (admin.post("payments/import", status=202, data=w(moves)) for w in (gpc, fio))
    report = Run.report

    def let_the_colleague_in(run, progress):
        if run.job_id == mine["id"]:
            colleague = Thread(target=company.finish, args=[theirs])
            colleague.start()
            colleague.join()
        report(run, progress)

    monkeypatch.setattr(Run, "report", let_the_colleague_in)
    assert counts(company.result_of(mine)) == (2, 0, 5)
    assert counts(company.result_of(theirs)) == (5, 0, 2)
    assert books.balance(invoice) == "510.00"


def test_a_job_that_is_tried_again_goes_on_and_counts_all(company, books, invoice, monkeypatch):
    monkeypatch.setitem(loading._STEPS, loading.store_incoming, 2)
    content = gpc([paying(invoice, 100) for _ in range(5)])
    job = company.admin.post("payments/import", status=202, data=content)

    def lose_the_database(run, progress):
        if run.attempt == 1:
            raise Problem(503, "BUSY", "Try again.")

    monkeypatch.setattr(Run, "report", lose_the_database)
    assert (company.finish(job)["status"], books.balance(invoice)) == ("queued", "1010.00")
    assert (counts(company.result_of(job)), books.balance(invoice)) == ((5, 0, 0), "710.00")


@pytest.mark.parametrize("way", ["ticked", "by symbol", "by customer"])
def test_what_the_office_has_recorded_is_the_same_payment_once(company, admin, books, invoice, way):
    if way == "ticked":
        tick(admin, invoice)
    elif way == "by symbol":
        books.pay(invoice)
    else:
        books.pay(invoice, variableSymbol=None, customerId=invoice["customerId"])
    assert reasons(load(company, gpc([paying(invoice, day="2027-02-26")]))) == ["alreadyRecorded"]
    assert (len(admin.get("payments")), books.owed_by(invoice)) == (1, "0.00")
    assert counts(load(company, gpc([paying(invoice)]))) == (1, 0, 0)
    assert books.owed_by(invoice) == "-1210.00"


def test_cash_another_part_or_last_months_tick_is_another_payment(company, admin, books, invoice):
    customer = admin.get(f"customers/{invoice['customerId']}")
    second, third = books.billed(1000, customer), books.billed(1000, customer)
    tick(admin, invoice)
    books.pay(third, 500)
    books.pay(third, 355, method="cash")
    assert counts(load(company, gpc([paying(second), paying(third, 355)]))) == (2, 0, 0)
    assert books.owed_by(invoice) == "0.00"


@pytest.mark.parametrize("write", WRITERS)
def test_the_banks_reversal_takes_a_payment_back(company, admin, books, invoice, write):
    load(company, write([paying(invoice)]))
    unknown = Move(70, "9")
    back = [paying(invoice, -1210, is_reversal=True), Move(-70, "9", is_reversal=True), unknown]
    assert reasons(load(company, write(back))) == ["reversal", "reversal", "reversed"]
    assert (books.balance(invoice), admin.get("bank/count")) == ("1210.00", {"count": 0})
    assert admin.get("bank/queue", pile="setAside")["total"] == 0
    assert counts(load(company, write([Move(-5, is_reversal=True)]))) == (0, 1, 0)


def test_a_refund_that_was_recorded_is_not_counted_twice(company, admin, books, invoice):
    load(company, gpc([paying(invoice, 1500)]))
    refund = {"kind": "refund", "customerId": invoice["customerId"], "date": MONDAY, "amount": 290}
    admin.post("payments", refund)
    assert reasons(load(company, gpc([Move(-290)]))) == ["alreadyRecorded"]
    assert books.owed_by(invoice) == "0.00"
    assert reasons(load(company, gpc([Move(290, is_reversal=True)]))) == ["reversal"]
    assert books.owed_by(invoice) == "-290.00"


def test_a_suppliers_symbol_is_no_refund(company, books, invoice):
    assert reasons(load(company, gpc([paying(invoice, -1210)]))) == ["outgoing"]
    assert books.owed_by(invoice) == "1210.00"
