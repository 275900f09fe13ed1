"""The first release stored an invoice's items as lists, and they get their names in an upgrade."""

import json
from datetime import date
from decimal import Decimal

import pytest

from aso.foundation.core.database import db
from aso.money.charges.models import ChargeKind
from aso.money.invoices.contents import Item
from aso.money.invoices.models import Invoice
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
