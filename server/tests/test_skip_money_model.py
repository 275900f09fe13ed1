"""Whatever happens to skips over some months, ASO charges and bills what an independent model
does.
"""

import os
from collections import defaultdict
from decimal import Decimal
from random import Random

import pytest

from tests.support.skip_history import SkipHistory

CLOSINGS = 4
STEPS_BETWEEN_CLOSINGS = 10


def nonzero(sums):
    return {month: amount for month, amount in sums.items() if amount}


def check_statistics(history):
    model = history.model
    rows = history.admin.get("serviceUsings/aggregated", groupBy="month")
    assert nonzero({row["month"]: Decimal(row["cost"]) for row in rows}) == nonzero(model.owed())
    assert sum(row["unpricedCount"] for row in rows) == model.unpriced_count()
    jobs = [job for hire in model.hires for job in hire.jobs]
    assert sum(row["pickupCount"] for row in rows) == len(jobs)
    assert sum(row["weightKg"] or 0 for row in rows) == sum(job.kg or 0 for job in jobs)


def check_documents(history):
    billed = defaultdict(Decimal)
    for document in history.admin.get("invoices"):
        billed[document["periodFrom"][:7]] += Decimal(document["net"])
        for line in document["lines"]:
            exact = Decimal(str(line["quantity"])) * Decimal(line["unitPrice"])
            assert exact == Decimal(line["net"])
    assert nonzero(billed) == nonzero(history.model.owed())
    earned = sum(Decimal(hire["earned"]) for hire in history.admin.get("skipHires"))
    assert earned == sum(billed.values())


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 2))))
def test_statistics_and_invoices_of_skips_equal_the_model(books, seed):
    random = Random(seed)
    history = SkipHistory(books, random)
    steps = history.steps()
    for _ in range(CLOSINGS):
        for step in random.choices(list(steps), list(steps.values()), k=STEPS_BETWEEN_CLOSINGS):
            print(history.model.today, step.__name__)
            step()
            check_statistics(history)
        history.close()
        check_statistics(history)
        check_documents(history)
