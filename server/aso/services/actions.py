from aso.core.actor import Actor
from aso.core.database import db
from aso.core.models import set_fields
from aso.core.signals import AvailabilityChanged, PriceChanged, availability_changed, price_changed
from aso.services.models import ListPrice, Service
from aso.web.schemas import Data


def create_service(values: Data) -> Service:
    service = Service(**values | {"prices": _list_prices(values.get("prices", []))})
    db.session.add(service)
    return service


def change_service(actor: Actor, service: Service, values: Data) -> None:
    values = dict(values)
    charging, needed_pickup = (service.bill_by, service.express_surcharge), service.needs_pickup
    old_prices = {(entry.valid_from, entry.price) for entry in service.prices}
    new_prices = _list_prices(values.pop("prices")) if "prices" in values else service.prices
    repriced = old_prices ^ {(entry.valid_from, entry.price) for entry in new_prices}
    set_fields(service, values | {"prices": new_prices} if repriced else values)
    if (service.bill_by, service.express_surcharge) != charging:
        price_changed.send(PriceChanged(service.id))
    elif repriced:
        price_changed.send(PriceChanged(service.id, since=min(day for day, _ in repriced)))
    if service.needs_pickup != needed_pickup:
        availability_changed.send(AvailabilityChanged(actor, service))


def _list_prices(entries: list[Data]) -> list[ListPrice]:
    return [ListPrice(**entry) for entry in sorted(entries, key=lambda entry: entry["valid_from"])]
