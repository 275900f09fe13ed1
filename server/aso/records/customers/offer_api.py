from collections.abc import Sequence
from datetime import date

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.web.exporting import Wording, by_record, value_of
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, require_order
from aso.foundation.web.spreadsheets import Cell
from aso.records.customers import offers, schemas
from aso.records.customers.models import Offer
from aso.records.services.events import PriceChanged


def _standing(offer: object, wording: Wording) -> Cell:
    today = clock.today()
    if (value_of(offer, "valid_to") or date.max) < today:
        return wording.cell("standing", "expired")
    if (value_of(offer, "valid_from") or date.min) > today:
        return wording.cell("standing", "scheduled")
    return wording.cell("standing", "inForce")


class OfferApi(Resource[Offer]):
    resource_name = "offers"
    model = Offer
    schema = schemas.OfferSchema
    searched_relations = ("customer", "service")
    export_columns = {"standing": by_record("validTo", _standing)}

    def add(self, values: Data) -> Offer:
        values.pop("effective_from", None)
        offer = super().add(values)
        offers.require_a_rate(offer)
        publish(_reach_of(offer))
        return offer

    def change(self, record: Offer, values: Data) -> None:
        since = values.pop("effective_from", None)
        rates = {name: values.pop(name) for name in offers.OFFERED_RATES if name in values}
        reach_before = _reach_of(record)
        earlier = offers.part_before(record)
        with db.session.no_autoflush:
            super().change(record, values)
            offers.require_a_rate(offers.set_rates(record, rates, since))
        if earlier:
            offers.follow_start(earlier, record)
        for event in {reach_before, _reach_of(record)}:
            publish(event)

    def change_many(self, records: Sequence[Offer], values: Data) -> None:
        # A selection may hold offers that have run out, which a new price has no days of.
        since = values.get("effective_from") or date.min
        reached = [offer for offer in records if since <= (offer.valid_to or date.max)]
        super().change_many(reached, values)

    def _update(self, record: Offer, body: Data) -> Offer:
        """Answers with the offer that has the new price: a new one, if the edit split this one."""
        newest_before = db.session.scalar(select(func.max(Offer.id)))
        offer = super()._update(record, body)
        continuation = db.session.scalar(select(Offer).where(Offer.id > newest_before))
        return continuation or offer

    def remove(self, record: Offer) -> None:
        offers.drop_rise(record)
        super().remove(record)
        publish(_reach_of(record))

    def check(self, record: Offer) -> None:
        require_order(record, "valid_from", "valid_to")


def _reach_of(offer: Offer) -> PriceChanged:
    return PriceChanged(offer.service_id, offer.customer_id, since=offer.valid_from)
