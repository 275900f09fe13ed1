"""Writing derived charges: only what differs, and never one that is settled."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import ColumnElement, RowMapping, delete, select

from aso.foundation.core import clock
from aso.foundation.core.bulk_rows import insert_rows, loaded, update_records
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.money.charges.keys import without_rates
from aso.money.charges.models import DERIVED_KINDS, Charge, ChargeKind, PriceSource, Waiver
from aso.work.plans.billing import Billing


@dataclass(kw_only=True)
class Derived:
    """What the facts say that a charge should be. Its fields are columns of `Charge`."""

    key: str
    kind: ChargeKind
    customer_id: int
    pickup_place_id: int
    service_id: int
    date: dt.date
    unit_price: Decimal | None
    price_source: PriceSource | None
    full_amount: Decimal | None
    quantity: Decimal | None = None
    weight_kg: Decimal | None = None
    is_by_ticket: bool = False
    billed_kg: Decimal | None = None
    tickets: list[str] | None = None
    inhabitants: Decimal | None = None
    description: str | None = None
    vat_rate: Decimal | None = None
    pickup_id: int | None = None
    service_using_id: int | None = None
    service_plan_id: int | None = None
    driver_id: int | None = None
    covered_from: dt.date | None = None
    covered_to: dt.date | None = None
    covered_days: int | None = None
    billing: Billing | None = None
    bill_on: dt.date | None = None
    is_difference: bool = False
    whole_key: str | None = None
    former_fee: Decimal | None = None
    corrects_id: int | None = None
    skip_hire_id: int | None = None
    skip_units: Decimal | None = None
    classed_as: str | None = None


def store_charges(
    wanted: Sequence[Derived],
    replacing: ColumnElement[bool],
    kinds: Sequence[ChargeKind] = DERIVED_KINDS,
) -> None:
    """Make the open charges that match `replacing` equal `wanted`.

    It works on plain rows, since a change of price may reach a hundred thousand charges.
    """
    existing = select(Charge.__table__).where(replacing, Charge.kind.in_(kinds))
    db.session.flush()
    stored = {row["key"]: row for row in db.session.execute(existing).mappings()}
    new = []
    changed = {}
    for charge in wanted:
        old = stored.pop(charge.key, None)
        if old is None:
            new.append(charge)
        elif not _is_settled(old):
            row = _row_of(charge, is_waived=old["is_waived"])
            differences = {name: value for name, value in row.items() if old[name] != value}
            if differences:
                changed[old["id"]] = differences
        elif old["is_by_ticket"] and charge.is_by_ticket and old["weight_kg"] != charge.weight_kg:
            # What it billed stays, but the statistics show what was collected.
            changed[old["id"]] = {"weight_kg": charge.weight_kg}
    _remove([row for row in stored.values() if not _is_settled(row)])
    if new:
        _insert(new)
    update_records(table("charges"), changed)
    for loaded_charge in loaded(Charge, changed):
        db.session.expire(loaded_charge)


def _is_settled(row: RowMapping) -> bool:
    return row["invoice_id"] is not None or row["is_forgiven"]


def _row_of(charge: Derived, is_waived: bool) -> dict[str, object]:
    amount = Decimal(0) if is_waived else charge.full_amount
    return vars(charge) | {"month": charge.date.isoformat()[:7], "amount": amount}


def _remove(rows: Sequence[RowMapping]) -> None:
    for row in rows:
        if row["is_waived"]:
            db.session.merge(Waiver(key=without_rates(row["key"]), reason=row["reason"]))
    for batch in batches([row["id"] for row in rows]):
        db.session.execute(delete(Charge).where(Charge.id.in_(batch)))


def _insert(charges: Sequence[Derived]) -> None:
    """A charge that was waived when it last existed comes back waived, also at other rates."""
    reasons = dict(db.session.execute(select(Waiver.key, Waiver.reason)).all())
    today = clock.today()
    rows = []
    revived = []
    for charge in charges:
        key = without_rates(charge.key)
        is_waived = key in reasons
        if is_waived:
            revived.append(key)
        of_new_charge = {"is_waived": is_waived, "reason": reasons.get(key), "arose_on": today}
        rows.append(_row_of(charge, is_waived) | of_new_charge)
    if revived:
        db.session.execute(delete(Waiver).where(Waiver.key.in_(revived)))
    insert_rows(table("charges"), rows)
