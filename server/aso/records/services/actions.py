from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import Problem, invalid, not_found
from aso.records.services.agreements import has_work_ahead, was_ever_used
from aso.records.services.events import NeedOfTripChanged, PriceChanged, WasteCodeChanged
from aso.records.services.models import (
    TERM_FIELDS,
    BillBy,
    ListPrice,
    Service,
    ServiceTerms,
    WeightFrom,
)
from aso.records.services.skip_rates import SKIP_RATES


@dataclass(frozen=True)
class DatedPrice:
    valid_from: date
    price: Decimal


@dataclass(frozen=True, kw_only=True)
class TermsChange:
    bill_by: Maybe[BillBy] = UNSET
    weight_from: Maybe[WeightFrom] = UNSET
    vat_rate: Maybe[Decimal] = UNSET
    express_surcharge: Maybe[Decimal | None] = UNSET
    waste_code: Maybe[str | None] = UNSET
    delivery_price: Maybe[Decimal | None] = UNSET
    price_per_km: Maybe[Decimal | None] = UNSET
    price_per_tonne: Maybe[Decimal | None] = UNSET
    included_kg: Maybe[Decimal | None] = UNSET
    rent_per_day: Maybe[Decimal | None] = UNSET
    free_days: Maybe[int | None] = UNSET
    effective_from: date | None = None


@dataclass(frozen=True, kw_only=True)
class ServiceFields(TermsChange):
    """What is left unset stays as it is, or on a new service has its default."""

    name: Maybe[str] = UNSET
    unit: Maybe[str | None] = UNSET
    vat_exemption: Maybe[str | None] = UNSET
    posting_code: Maybe[str | None] = UNSET
    cost_centre: Maybe[str | None] = UNSET
    container_litres: Maybe[int | None] = UNSET
    typical_kg: Maybe[Decimal | None] = UNSET
    minutes: Maybe[Decimal | None] = UNSET
    needs_pickup: Maybe[bool] = UNSET
    is_orderable: Maybe[bool] = UNSET
    is_skip: Maybe[bool] = UNSET
    standing_days: Maybe[int] = UNSET
    is_active: Maybe[bool] = UNSET
    # The whole price list.
    prices: Maybe[Sequence[DatedPrice]] = UNSET


_UNDATED_FIELDS = (
    "name",
    "unit",
    "vat_exemption",
    "posting_code",
    "cost_centre",
    "container_litres",
    "typical_kg",
    "minutes",
    "needs_pickup",
    "is_orderable",
    "is_skip",
    "standing_days",
    "is_active",
)
# Older clients know of no `weight_from`.
_ALWAYS_IN_A_RECORD = set(TERM_FIELDS) - {"weight_from"}


def create_service(fields: ServiceFields) -> Service:
    """Its first terms reach back without limit, whatever `effective_from` says."""
    prices = () if fields.prices is UNSET else fields.prices
    service = Service(prices=_list_prices(prices), **given(fields, *_UNDATED_FIELDS, *TERM_FIELDS))
    _check_skip(service)
    db.session.add(service)
    if service.is_skip:
        # It may have the price of a waste that some ticket already names.
        db.session.flush()
        publish(PriceChanged(service.id))
    return service


def change_service(actor: Actor, service: Service, fields: ServiceFields) -> None:
    _require_right_to_work(actor, service, fields)
    if fields.is_skip not in (UNSET, service.is_skip) and was_ever_used(service.id):
        raise invalid("isSkip", "serviceUsed")
    needed_pickup = service.needs_pickup
    # One write, so that one edit is one version and one entry of the history.
    with db.session.no_autoflush:
        old_timeline = service.timeline
        old_prices = _dated_prices(service)
        set_fields(service, given(fields, *_UNDATED_FIELDS))
        if fields.prices is not UNSET and set(fields.prices) != old_prices:
            service.prices = _list_prices(fields.prices)
        _change_terms(service, fields)
        _check_skip(service)
    _announce_terms(service, old_timeline)
    repriced = old_prices ^ _dated_prices(service)
    if repriced:
        publish(PriceChanged(service.id, since=min(price.valid_from for price in repriced)))
    if service.needs_pickup != needed_pickup:
        publish(NeedOfTripChanged(actor, service))


def edit_change(service: Service, day: date, change: TermsChange) -> None:
    old = _timeline_with_change(service, day)
    new_day = change.effective_from or day
    _store_terms(service, dated.edit_change(old, day, given(change, *TERM_FIELDS), new_day))
    _announce_terms(service, old)


def drop_change(service: Service, day: date) -> None:
    old = _timeline_with_change(service, day)
    _store_terms(service, dated.drop_change(old, day))
    _announce_terms(service, old)


def _check_skip(service: Service) -> None:
    if service.is_skip and service.needs_pickup is False:
        raise invalid("needsPickup", "skipNeedsTrip")


def _require_right_to_work(actor: Actor, service: Service, fields: ServiceFields) -> None:
    """These two fields withdraw or bring back every pickup of the service."""
    switches = given(fields, "is_active", "needs_pickup")
    is_switched = any(getattr(service, name) != value for name, value in switches.items())
    if is_switched and not actor.can(Permission.SCHEDULE) and has_work_ahead(service.id):
        message = "This would stop or start the service's pickups, and your access may not."
        raise Problem(403, "SERVICE_IN_USE", message)


def _timeline_with_change(service: Service, day: date) -> dated.Timeline:
    if not dated.has_change_on(service.timeline, day):
        raise not_found()
    return service.timeline


def _change_terms(service: Service, change: TermsChange) -> None:
    today = clock.today()
    terms = given(change, *TERM_FIELDS)
    if terms.keys() >= _ALWAYS_IN_A_RECORD:
        # A whole record repeats today's terms, which must not overwrite those of another date. But
        # with a date and nothing new, it asks for today's terms from that date.
        todays = service.terms_on(today).values()
        differing = {name: value for name, value in terms.items() if todays[name] != value}
        if differing or change.effective_from is None:
            terms = differing
    if terms:
        since = change.effective_from or today
        _store_terms(service, dated.change_from(service.timeline, since, terms, today))


def set_timeline(service: Service, timeline: dated.Timeline) -> None:
    old = service.timeline
    _store_terms(service, timeline)
    _announce_terms(service, old)


def _store_terms(service: Service, timeline: dated.Timeline) -> None:
    if timeline != service.timeline:
        service.terms = [
            ServiceTerms(effective_from=None if day == date.min else day, **values)
            for day, values in timeline.items()
        ]


def _announce_terms(service: Service, old: dated.Timeline) -> None:
    repriced_since = dated.first_difference(
        old, service.timeline, "bill_by", "weight_from", "express_surcharge", *SKIP_RATES
    )
    if repriced_since:
        publish(PriceChanged(service.id, since=repriced_since))
    recoded_since = dated.first_difference(old, service.timeline, "waste_code")
    if recoded_since:
        publish(WasteCodeChanged(service.id, recoded_since))


def _list_prices(prices: Sequence[DatedPrice]) -> list[ListPrice]:
    in_order = sorted(prices, key=lambda entry: entry.valid_from)
    return [ListPrice(valid_from=entry.valid_from, price=entry.price) for entry in in_order]


def _dated_prices(service: Service) -> set[DatedPrice]:
    return {DatedPrice(entry.valid_from, entry.price) for entry in service.prices}
