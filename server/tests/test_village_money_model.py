"""Whatever happens to villages around a New Year, ASO bills what an independent model does."""

import os
from collections import defaultdict
from decimal import Decimal
from random import Random

import pytest

from tests.support.money_history import last_day_of
from tests.support.money_model import month_of
from tests.support.village_history import VillageHistory
from tests.support.villages import Villages
from tests.test_money_model import nonzero


def check_statistics(history):
    rows = history.admin.get("serviceUsings/aggregated", groupBy="customer,month")
    charged = {(row["customerId"], row["month"]): Decimal(row["cost"]) for row in rows}
    assert nonzero(charged) == nonzero(history.model.owed())


def check_documents(history, to_date):
    billed = defaultdict(Decimal)
    for document in history.admin.get("invoices"):
        billed[document["customerId"], document["periodFrom"][:7]] += Decimal(document["net"])
    owed = history.model.owed()
    for key in owed.keys() | billed.keys():
        if key[1] <= month_of(to_date):
            assert billed[key] == owed[key], key


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 2))))
def test_statistics_and_invoices_of_villages_equal_the_model(company, seed):
    random = Random(seed)
    history = VillageHistory(Villages(company), random)
    steps = history.steps()
    for _ in range(4):
        for step in random.choices(list(steps), list(steps.values()), k=10):
            print(history.model.today, step.__name__)
            step()
            check_statistics(history)
        history.pass_days()
        to_date = last_day_of(history.day(back=30, ahead=0))
        history.close(to_date)
        check_statistics(history)
        check_documents(history, to_date)
