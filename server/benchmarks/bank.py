"""Matching a statement of 5,000 payments, from customers who each have a year of paid invoices."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock, pacing
from aso.foundation.core.bulk_rows import insert_giving_ids
from aso.foundation.core.database import db, transaction
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.money.payments.bank.suggestions import likely_payer_ids
from aso.money.payments.models import Method, Origin, Wish
from aso.money.payments.settling import settle
from aso.records.customers.models import Customer
from benchmarks.company import Office, each_database, new_office
from benchmarks.measure import timed
from tests.support.books import ADDRESS, SELLER
from tests.support.statements import Move, camt, counts, fio, gpc

CUSTOMERS = 5000
MONTHS = 12
UNKNOWN = 500


def main() -> None:
    for postgres_url in each_database():
        with new_office(postgres_url) as office:
            moves = _add_history(office)
            with _longest_transaction():
                _load(office, f"{CUSTOMERS} payments as CAMT.053", camt(moves))
            _load(office, "The same as ABO", gpc(moves))
            _load(office, "The same as Fio's CSV", fio(moves))
            unknown = [Move(m.amount + 1, name=m.name, day=m.day) for m in moves[:UNKNOWN]]
            _load(office, f"{UNKNOWN} without a symbol", gpc(unknown))
            with timed("A page of the queue"):
                office.call("bank/queue")
            with timed("Whose reminders are held back"), office.app.app_context():
                likely_payer_ids()


def _load(office: Office, label: str, content: bytes) -> None:
    started = time.process_time()
    with timed(f"{label}, {len(content) / 1e6:.1f} MB"):
        job = office.client.post("/api/payments/import", data=content, headers=office.headers).json
        result = office.result_of(job)
    used = time.process_time() - started
    print(f"  {used:.2f} s of this process. Matched, unmatched, skipped: {counts(result)}")


@contextmanager
def _longest_transaction() -> Iterator[None]:
    held: list[float] = []
    rest = pacing._pace.rest

    def note_and_rest() -> None:
        held.append(pacing._pace.held_for)
        rest()

    pacing._pace.rest = note_and_rest  # type: ignore[method-assign]
    yield
    del pacing._pace.rest
    print(f"  longest transaction: {max(held):.2f} s")


def _add_history(office: Office) -> list[Move]:
    """One invoice is really issued, and the others are copies. Gives the payments of the last."""
    original = _issue_one(office)
    with office.app.app_context(), transaction():
        today = clock.today()
        customers = [Customer(name=f"Domácnost Nováková {n}") for n in range(CUSTOMERS)]
        db.session.add_all(customers)
        db.session.flush()
        for month in range(MONTHS, -1, -1):
            day = today - (30 * month + 10) * DAY
            invoices = [_copy(original, customer.id, month, day) for customer in customers]
            ids = insert_giving_ids(table("invoices"), invoices)
            if month:
                insert_giving_ids(table("payments"), list(map(_payment_of, ids, invoices)))
        settle(customer.id for customer in customers)
        return [
            Move(row["total"], row["variable_symbol"], each.name, str(2400000000 + each.id), today)
            for each, row in zip(customers, invoices, strict=True)
        ]


def _issue_one(office: Office) -> dict[str, Any]:
    office.client.put("/api/company", json=SELLER, headers=office.headers)
    customer = office.call("customers", {"customerName": "Vzor", **ADDRESS})
    with office.app.app_context():
        today = str(clock.today())
    place = office.call("pickupPlaces", {"name": "Dvůr", "customerId": customer["id"]})
    service = office.call("services", {"name": "Svoz", "price": 100})
    work = {"customerId": customer["id"], "pickupPlaceId": place["id"], "serviceId": service["id"]}
    office.call("charges", work | {"date": today, "unitPrice": 100, "reason": "Svoz"})
    [id] = office.result_of(office.call("invoices/run", {"toDate": today}))["invoiceIds"]
    office.call(f"invoices/{id}/issue", {})
    with office.app.app_context():
        row = dict(db.session.execute(select(table("invoices"))).mappings().one())
    del row["id"], row["sequence"]
    return row


def _copy(original: dict[str, Any], customer_id: int, month: int, day: date) -> dict[str, Any]:
    symbol = f"9{month:02}{customer_id:05}"
    total = Decimal(300 + 50 * (customer_id % 20))
    sums = {"total": total, "balance": total}
    days = {"issue_date": day, "due_date": day + 14 * DAY}
    names = {"customer_id": customer_id, "number": symbol, "variable_symbol": symbol}
    return original | sums | days | names


def _payment_of(invoice_id: int, invoice: dict[str, Any]) -> dict[str, Any]:
    """Ticked, as in an installation that has never loaded a statement."""
    return {
        "customer_id": invoice["customer_id"],
        "date": invoice["due_date"],
        "amount": invoice["total"],
        "method": Method.BANK,
        "origin": Origin.MARKED,
        "wishes": [Wish(invoice_id, invoice["total"])],
    }


if __name__ == "__main__":
    main()
