"""The first release stored an invoice's items as lists, and they get their names in an upgrade."""

import json
from datetime import date
from decimal import Decimal

import pytest

from aso.foundation.core.database import db, transaction
from aso.money.charges.models import ChargeKind
from aso.money.invoices.contents import Item
from aso.money.invoices.models import Invoice
from aso.money.payments.settling import settle
from tests.test_backups import admin_of
from tests.test_upgrade import upgraded  # noqa: F401

CITY = 60_000
ITEMS = [
    [id, "2027-03-01", 3, "Náves", "Suť", "service", "kg", "333", "1.255", "21", "417.92"]
    for id in range(CITY)
]
OF_A_CITY = (f"UPDATE invoices SET items = '{json.dumps(ITEMS)}' WHERE id = 1",)


@pytest.mark.both_databases
@pytest.mark.parametrize("upgraded", [OF_A_CITY], indirect=True)
def test_a_citys_invoice_keeps_every_item(upgraded):  # noqa: F811
    with upgraded.app_context():
        items = db.session.get_one(Invoice, 1).items
    assert [item.charge_id for item in items] == list(range(CITY))
    assert items[-1] == Item(
        charge_id=CITY - 1,
        date=date(2027, 3, 1),
        place_id=3,
        place="Náves",
        description="Suť",
        kind=ChargeKind.SERVICE,
        unit="kg",
        quantity=Decimal(333),
        unit_price=Decimal("1.255"),
        vat_rate=Decimal(21),
        vat_exemption=None,
        amount=Decimal("417.92"),
        covered_from=None,
        covered_to=None,
        covered_days=None,
        is_difference=False,
    )


def marked(**days):
    """Invoice 3 is for 111.32, and on 2 April its credit note, 4, took 56.00 back."""
    return [
        f"UPDATE invoices SET paid_on = '{day}' WHERE id = {id[1:]}" for id, day in days.items()
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("upgraded", "entries", "balance"),
    [
        (marked(), [], "55.32"),
        (marked(_3="2027-04-01"), [("payment", "111.32")], "-56.00"),
        (marked(_3="2027-04-03", _4="2027-04-03"), [("payment", "55.32")], "0.00"),
        (
            marked(_3="2027-04-01", _4="2027-04-03"),
            [("payment", "111.32"), ("refund", "56.00")],
            "0.00",
        ),
    ],
    indirect=["upgraded"],
)
def test_marks_of_payment_become_payments(upgraded, entries, balance):  # noqa: F811
    admin = admin_of(upgraded)

    def books():
        return [
            admin.get(name, sort=["id", "ASC"]) for name in ("payments", "customers", "invoices")
        ]

    payments, customers, invoices = as_upgraded = books()
    assert [(each["kind"], each["amount"]) for each in payments] == entries
    assert [each["balance"] for each in customers[:3]] == [balance, "3472.00", "505.68"]
    assert invoices[2]["balance"] == balance
    with upgraded.app_context(), transaction():
        settle(customer["id"] for customer in customers)
    assert books() == as_upgraded
    admin.post("payments", {"date": "2027-04-03", "amount": 1})
