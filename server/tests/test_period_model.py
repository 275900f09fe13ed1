"""Whatever happens to plans with periods, each month is billed once, in full and at its time."""

import os
from collections import defaultdict
from datetime import date
from decimal import Decimal
from random import Random

import pytest

from tests.support.money_history import START, last_day_of
from tests.support.money_model import days_of, month_of
from tests.support.period_history import PeriodHistory
from tests.support.period_model import months_between
from tests.test_money_model import check_statistics, check_taxes, nonzero

CLOSINGS = 4
STEPS_BETWEEN_CLOSINGS = 10


def months_of(history):
    return months_between(START, date(history.model.today.year + 1, 12, 31))


def fees_of(history):
    return history.admin.get("charges", kind="monthlyFee")


def check_months_to_come(history):
    """Each is charged in full, at the latest from the month whose closing bills it."""
    charged = defaultdict(Decimal)
    for fee in fees_of(history):
        charged[fee["servicePlanId"], fee["month"]] += Decimal(fee["amount"])
    this_month = month_of(history.model.today)
    for id, plan in history.plans.items():
        for month in (month for month in months_of(history) if month > this_month):
            if (id, month) in charged:
                assert charged[id, month] == plan.fee_of(month)
            elif plan.fee_of(month):
                assert month_of(plan.due_day(month)) > this_month


def check_time_of_invoice(history, invoice, invoiced_before):
    for fee in history.admin.get("charges", kind="monthlyFee", invoiceId=invoice["id"]):
        plan = history.plans[fee["servicePlanId"]]
        due = month_of(plan.due_day(fee["month"]))
        if is_addition(plan, fee, invoiced_before):
            assert due <= invoice["supplyDate"][:7] <= fee["month"]
        else:
            assert invoice["supplyDate"][:7] == due
    for line in invoice["lines"]:
        [day, *_] = line["dates"]
        assert day[:7] == invoice["supplyDate"][:7]
        rates = history.names[line["description"]].vat_rate
        assert line["vatRate"] == rates.on(date.fromisoformat(day))


def is_addition(plan, fee, invoiced):
    """Whether a part of its prepaid period has been invoiced."""
    billing = plan.billing_of(fee["month"])
    months = {month_of(day) for day in billing.days_around(days_of(fee["month"])[0])}
    return billing.is_in_advance and any(
        other["servicePlanId"] == fee["servicePlanId"] and other["month"] in months
        for other in invoiced
    )


def check_nothing_due_waits(history, to_date):
    standings = history.admin.get("invoices/closing", toDate=str(to_date))["customers"]
    held_by_discount = {
        each["customer"]["id"] for each in standings if Decimal(each["waitingDiscount"])
    }
    fees = fees_of(history)
    invoiced = [fee for fee in fees if fee["invoiceId"]]
    for fee in fees:
        if fee["invoiceId"] or not Decimal(fee["amount"]):
            continue
        assert Decimal(fee["amount"]) > 0
        plan = history.plans[fee["servicePlanId"]]
        if plan.due_day(fee["month"]) <= to_date and plan.customer not in held_by_discount:
            assert is_addition(plan, fee, invoiced)
            assert fee["month"] > month_of(to_date)


def check_documents_hold_their_charges(history):
    """What is on documents and what still waits are together what the model says is owed."""
    totals = defaultdict(Decimal)
    documents = history.admin.get("invoices")
    for document in documents:
        totals[document["customerId"]] += Decimal(document["net"])
    for charge in history.admin.get("charges", isInvoiced=True):
        totals[charge["customerId"]] -= Decimal(charge["amount"])
    assert nonzero(totals) == {}
    check_taxes(documents)


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 2))))
def test_periods_are_charged_and_billed_as_the_model_says(books, seed):
    random = Random(seed)
    history = PeriodHistory(books, random)
    steps = history.steps()
    for _ in range(CLOSINGS):
        for step in random.choices(list(steps), list(steps.values()), k=STEPS_BETWEEN_CLOSINGS):
            print(history.model.today, step.__name__)
            step()
            check_statistics(history)
            check_months_to_come(history)
        history.pass_days()
        to_date = last_day_of(history.day(back=30, ahead=0))
        invoiced_before = [fee for fee in fees_of(history) if fee["invoiceId"]]
        for document in history.close(to_date):
            if document["kind"] == "invoice":
                check_time_of_invoice(history, document, invoiced_before)
        check_statistics(history)
        check_months_to_come(history)
        check_nothing_due_waits(history, to_date)
        check_documents_hold_their_charges(history)
