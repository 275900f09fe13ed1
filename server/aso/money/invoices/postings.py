"""An invoice's lines as the accountant posts them: each of one service, with its present codes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from aso.foundation.core.database import batches, db
from aso.money.charges.models import Charge
from aso.money.invoices.contents import Item, Line
from aso.money.invoices.models import Invoice
from aso.money.invoices.summing import lines_of
from aso.records.services.models import Service

_Codes = tuple[str | None, str | None]


@dataclass(frozen=True)
class PostedLine:
    line: Line
    posting_code: str | None
    cost_centre: str | None


class Postings:
    def __init__(self) -> None:
        services = select(Service.id, Service.name, Service.posting_code, Service.cost_centre)
        rows = db.session.execute(services).all()
        self._by_id = {row.id: (row.posting_code, row.cost_centre) for row in rows}
        self._by_name = {row.name: self._by_id[row.id] for row in rows}

    def lines_of(self, invoices: Sequence[Invoice]) -> list[list[PostedLine]]:
        """For each of them."""
        items = [invoice.items for invoice in invoices]
        service_ids: dict[int, int] = {}
        for batch in batches([item.charge_id for own in items for item in own], 10_000):
            charges = select(Charge.id, Charge.service_id).where(Charge.id.in_(batch))
            service_ids.update(db.session.execute(charges).all())
        return [
            self._posted(invoice, own, service_ids)
            for invoice, own in zip(invoices, items, strict=True)
        ]

    def _posted(
        self, invoice: Invoice, items: Sequence[Item], service_ids: Mapping[int, int]
    ) -> list[PostedLine]:
        by_codes: dict[_Codes, list[Item]] = defaultdict(list)
        for item in items:
            if item.charge_id in service_ids:
                codes = self._by_id[service_ids[item.charge_id]]
            else:
                # A charge is gone once it has been credited and its work undone.
                codes = self._by_name.get(item.description, (None, None))
            by_codes[codes].append(item)
        return [
            PostedLine(line, *codes)
            for codes, alike in by_codes.items()
            for line in lines_of(alike, invoice.buyer)
        ]
