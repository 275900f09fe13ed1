import os
from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from tests.support.ticket_history import TicketHistory


def sums_by_customer(rows, name):
    sums = Counter()
    for row in rows:
        sums[row["customerId"]] += Decimal(row[name])
    return sums


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 2))))
def test_charges_by_ticket_and_their_invoices_equal_the_model(admin, books, seed):
    random = Random(seed)
    history = TicketHistory(books, random)
    for _ in range(5):
        for step in random.choices(history.steps(), k=4):
            print(step.__name__)
            step()
            rows = admin.get("serviceUsings/aggregated", groupBy="customer")
            assert sums_by_customer(rows, "cost") == history.owed()
            assert sum(row["pickupCount"] for row in rows) == 2 * len(history.tickets)
        history.close()
        assert sums_by_customer(admin.get("invoices"), "net") == Counter(history.owed())
