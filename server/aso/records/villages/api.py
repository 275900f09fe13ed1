from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, require_order
from aso.records.services.export import describe_timeline
from aso.records.services.models import Service
from aso.records.villages import schemas
from aso.records.villages.events import CustomerFeesChanged, PopulationChanged
from aso.records.villages.models import CustomerFee, FeeRate, Population, TonneFee

_RATE_FIELDS = ("price", "lower_price", "quota_kg_per_inhabitant", "vat_rate")


class PopulationApi(Resource[Population]):
    """A change reaches invoiced months too, as a difference to bill or to credit."""

    resource_name = "populations"
    model = Population
    schema = schemas.PopulationSchema
    default_sort = ("validFrom", "DESC")
    fixed_fields = ("customer_id",)
    searched_relations = ("customer",)
    records_in_a_step = 3

    def add(self, values: Data) -> Population:
        record = super().add(values)
        publish(PopulationChanged(record.customer_id))
        return record

    def change(self, record: Population, values: Data) -> None:
        super().change(record, values)
        publish(PopulationChanged(record.customer_id))

    def remove(self, record: Population) -> None:
        super().remove(record)
        publish(PopulationChanged(record.customer_id))

    def check(self, record: Population) -> None:
        same_day = select(Population.id).filter_by(
            customer_id=record.customer_id, valid_from=record.valid_from
        )
        if set(db.session.scalars(same_day)) - {record.id}:
            raise invalid("validFrom", "taken")


def _describe_rates(rates: Sequence[FeeRate | None], wording: Wording) -> str:
    timeline = {}
    for rate in filter(None, rates):
        timeline[rate.valid_from] = {name: getattr(rate, name) for name in _RATE_FIELDS}
    return describe_timeline(timeline, wording)


class TonneFeeApi(Resource[TonneFee]):
    """A change reaches invoiced loads too, as a difference to bill or to credit."""

    resource_name = "tonneFees"
    model = TonneFee
    schema = schemas.TonneFeeSchema
    default_sort = ("name", "ASC")
    records_in_a_step = 3
    export_columns = {
        "rates": by_record("rates", lambda fee, wording: _describe_rates(fee.rates, wording)),
        "currentRate": by_record(
            "currentRate", lambda fee, wording: _describe_rates([fee.current_rate], wording)
        ),
    }

    def add(self, values: Data) -> TonneFee:
        return super().add(values | {"rates": _rates_from(values["rates"], stored=[])})

    def change(self, record: TonneFee, values: Data) -> None:
        if "rates" in values:
            values = values | {"rates": _rates_from(values["rates"], record.rates)}
        super().change(record, values)
        for customer_id in _payers_of(record):
            publish(CustomerFeesChanged(customer_id))

    def check(self, record: TonneFee) -> None:
        # A skip is charged by the rates of its hire alone.
        if any(db.session.get_one(Service, id).is_skip for id in record.service_ids):
            raise invalid("serviceIds", "feeOnSkip")

    def remove(self, record: TonneFee) -> None:
        if _payers_of(record):
            raise conflict("FEE_IN_USE", "Customers pay this fee. End it for each of them instead.")
        super().remove(record)


def _payers_of(fee: TonneFee) -> list[int]:
    return sorted(set(db.session.scalars(select(CustomerFee.customer_id).filter_by(fee_id=fee.id))))


def _rates_from(entries: Sequence[Data], stored: Sequence[FeeRate]) -> list[FeeRate]:
    """A rate that stays as it is keeps its row, and so stays out of the history."""
    if len({entry["valid_from"] for entry in entries}) < len(entries):
        raise invalid("rates", "repeatedDate")
    by_day = {rate.valid_from: rate for rate in stored}
    rates = []
    for entry in sorted(entries, key=lambda each: each["valid_from"]):
        new = FeeRate(**{"vat_rate": Decimal(21)} | entry)
        old = by_day.get(new.valid_from)
        if old and all(getattr(old, name) == getattr(new, name) for name in _RATE_FIELDS):
            rates.append(old)
        else:
            rates.append(new)
    return rates


class CustomerFeeApi(Resource[CustomerFee]):
    resource_name = "customerFees"
    model = CustomerFee
    schema = schemas.CustomerFeeSchema
    default_sort = ("validFrom", "DESC")
    fixed_fields = ("customer_id", "fee_id")
    searched_relations = ("customer", "fee")
    records_in_a_step = 3

    def add(self, values: Data) -> CustomerFee:
        record = super().add(values)
        publish(CustomerFeesChanged(record.customer_id))
        return record

    def change(self, record: CustomerFee, values: Data) -> None:
        super().change(record, values)
        publish(CustomerFeesChanged(record.customer_id))

    def remove(self, record: CustomerFee) -> None:
        super().remove(record)
        publish(CustomerFeesChanged(record.customer_id))

    def check(self, record: CustomerFee) -> None:
        require_order(record, "valid_from", "valid_to")
        overlapping = select(CustomerFee.id).where(
            CustomerFee.customer_id == record.customer_id,
            CustomerFee.fee_id == record.fee_id,
            CustomerFee.valid_from <= (record.valid_to or date.max),
            CustomerFee.valid_to.is_(None) | (CustomerFee.valid_to >= record.valid_from),
        )
        if set(db.session.scalars(overlapping)) - {record.id}:
            raise invalid("validFrom", "feeOverlaps")
