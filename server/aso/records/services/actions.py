from datetime import date

from aso.foundation.core import clock, dated
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import not_found
from aso.foundation.web.schemas import Data
from aso.records.services.events import NeedOfTripChanged, PriceChanged, WasteCodeChanged
from aso.records.services.models import TERM_FIELDS, ListPrice, Service, ServiceTerms


def create_service(values: Data) -> Service:
    values.pop("effective_from", None)
    service = Service(**values | {"prices": _list_prices(values.get("prices", []))})
    db.session.add(service)
    return service


def change_service(actor: Actor, service: Service, values: Data) -> None:
    values = dict(values)
    since = values.pop("effective_from", None)
    terms = {name: values.pop(name) for name in TERM_FIELDS if name in values}
    prices = values.pop("prices", None)
    needed_pickup = service.needs_pickup
    # One write, so that one edit is one version and one entry of the history.
    with db.session.no_autoflush:
        old_timeline, old_prices = service.timeline, _dated_prices(service.prices)
        set_fields(service, values)
        if prices is not None and _dated_prices(_list_prices(prices)) != old_prices:
            service.prices = _list_prices(prices)
        if changed := _meant_as_changes(service, terms, is_dated=since is not None):
            _store_terms(
                service,
                dated.change_from(old_timeline, since or clock.today(), changed, clock.today()),
            )
    _announce_terms(service, old_timeline)
    if repriced := old_prices ^ _dated_prices(service.prices):
        publish(PriceChanged(service.id, since=min(day for day, _ in repriced)))
    if service.needs_pickup != needed_pickup:
        publish(NeedOfTripChanged(actor, service))


def edit_change(service: Service, day: date, values: Data) -> None:
    old = _timeline_with_change(service, day)
    new_day = values.pop("effective_from", None) or day
    _store_terms(service, dated.edit_change(old, day, values, new_day))
    _announce_terms(service, old)


def drop_change(service: Service, day: date) -> None:
    old = _timeline_with_change(service, day)
    _store_terms(service, dated.drop_change(old, day))
    _announce_terms(service, old)


def _timeline_with_change(service: Service, day: date) -> dated.Timeline:
    if not dated.has_change_on(service.timeline, day):
        raise not_found()
    return service.timeline


def _meant_as_changes(service: Service, given: Data, is_dated: bool) -> Data:
    """A whole record repeats today's terms, which must not overwrite those of another date."""
    if len(given) < len(TERM_FIELDS):
        return given
    todays = service.terms_on(clock.today())
    differing = {name: value for name, value in given.items() if getattr(todays, name) != value}
    # With a date and nothing new, it asks for today's terms from that date.
    return given if is_dated and not differing else differing


def _store_terms(service: Service, timeline: dated.Timeline) -> None:
    if timeline != service.timeline:
        service.terms = [
            ServiceTerms(effective_from=None if day == date.min else day, **values)
            for day, values in timeline.items()
        ]


def _announce_terms(service: Service, old: dated.Timeline) -> None:
    new = service.timeline
    if since := dated.first_difference(old, new, "bill_by", "express_surcharge"):
        publish(PriceChanged(service.id, since=since))
    if since := dated.first_difference(old, new, "waste_code"):
        publish(WasteCodeChanged(service.id, since))


def _list_prices(entries: list[Data]) -> list[ListPrice]:
    return [ListPrice(**entry) for entry in sorted(entries, key=lambda entry: entry["valid_from"])]


def _dated_prices(prices: list[ListPrice]) -> set[tuple[date, object]]:
    return {(entry.valid_from, entry.price) for entry in prices}
