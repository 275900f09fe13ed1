"""At every step of a random history, each balance equals that of an independent model."""

import os
from random import Random

import pytest

from tests.support.account_model import Accounts
from tests.support.money_history import History, last_day_of


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(0, marks=pytest.mark.both_databases),
        *range(1, int(os.environ.get("ASO_TEST_SEEDS", 2))),
    ],
)
def test_each_balance_is_the_documents_less_what_settles_them(books, seed):
    random = Random(seed)
    history = History(books, random)
    accounts = Accounts(history)
    steps = history.steps() | {step: 4 * often for step, often in accounts.steps().items()}
    for _ in range(3):
        history.pass_days()
        history.close(last_day_of(history.day(back=30, ahead=0)))
        accounts.check()
        for step in random.choices(list(steps), list(steps.values()), k=12):
            print(history.model.today, step.__name__)
            step()
            accounts.check()
