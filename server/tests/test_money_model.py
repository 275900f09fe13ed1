"""Whatever happens over some months and a year's end, ASO charges and bills what an independent
model does.
"""

import os
from collections import defaultdict
from datetime import date
from decimal import Decimal
from random import Random

import pytest

from tests.support.money_history import History, last_day_of
from tests.support.money_model import month_of, to_halers

CLOSINGS = 4
STEPS_BETWEEN_CLOSINGS = 12


def nonzero(sums):
    return {key: amount for key, amount in sums.items() if amount}


def check_statistics(history):
    rows = history.admin.get("serviceUsings/aggregated", groupBy="customer,month")
    charged = {(row["customerId"], row["month"]): Decimal(row["cost"]) for row in rows}
    assert nonzero(charged) == nonzero(history.model.owed())
    assert sum(row["unpricedCount"] for row in rows) == len(history.model.unpriced())


def check_new_invoice(history, invoice):
    for line in invoice["lines"]:
        for day in line["dates"]:
            assert day[:7] == invoice["supplyDate"][:7]
            assert line["vatRate"] == history.names[line["description"]].vat_rate.on(
                date.fromisoformat(day)
            )


def check_taxes(documents):
    taxed = defaultdict(lambda: [0, 0])
    for document in documents:
        assert sum(Decimal(line["net"]) for line in document["lines"]) == Decimal(document["net"])
        for rate in document["rates"]:
            sums = taxed[document["correctedId"] or document["id"], rate["rate"]]
            sums[0] += Decimal(rate["net"])
            sums[1] += Decimal(rate["vat"])
    # An invoice less its credit notes is taxed as if it had been right from the start.
    assert [vat for _, vat in taxed.values()] == [
        to_halers(net * key[1] / 100) for key, (net, _) in taxed.items()
    ]


def check_documents(history, to_date):
    documents = history.admin.get("invoices")
    check_taxes(documents)
    billed = defaultdict(Decimal)
    for document in documents:
        billed[document["customerId"], document["periodFrom"][:7]] += Decimal(document["net"])

    owed = history.model.billable()
    with_discounts = {
        (line.customer, month_of(line.day)) for line in history.model.lines if line.price < 0
    }
    for key in (key for key in owed.keys() | billed.keys() if key[1] <= month_of(to_date)):
        if billed[key] != owed[key]:
            # Only a discount may wait, and only while it outweighs the rest and no invoice can take
            # it.
            assert key in with_discounts
            assert owed[key] < billed[key]
            [standing] = [
                row
                for row in history.admin.get("invoices/closing", toDate=str(to_date))["customers"]
                if row["customer"]["id"] == key[0]
            ]
            assert Decimal(standing["waitingDiscount"]) >= billed[key] - owed[key]

    for year in {document["number"][:4] for document in documents}:
        series = sorted(
            (each["number"], each["issueDate"]) for each in documents if each["number"][:4] == year
        )
        assert [int(number[4:]) for number, _ in series] == list(range(1, len(series) + 1))
        assert [day for _, day in series] == sorted(day for _, day in series)


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 4))))
def test_statistics_and_invoices_equal_the_model(books, seed):
    random = Random(seed)
    history = History(books, random)
    steps = history.steps()
    for _ in range(CLOSINGS):
        for step in random.choices(list(steps), list(steps.values()), k=STEPS_BETWEEN_CLOSINGS):
            print(history.model.today, step.__name__)
            step()
            check_statistics(history)
        history.pass_days()
        to_date = last_day_of(history.day(back=30, ahead=0))
        for document in history.close(to_date):
            if document["kind"] == "invoice":
                check_new_invoice(history, document)
        check_statistics(history)
        check_documents(history, to_date)
