"""What the made-up hauler pays for its tonnes and its trucks."""

from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.insight.margins.models import DisposalPrice, VehicleCost
from aso.records.fleet.models import Depot, Vehicle
from aso.records.services.models import Service

# Paper and glass are sold.
_PER_TONNE = {
    "200101": -600,
    "200102": -250,
    "200139": 900,
    "200201": 450,
    "200307": 1750,
    "170107": 190,
    "170201": 350,
    "170904": 1150,
}
_PER_TONNE_OF_THE_REST = 1450


def seed_costs(start: date) -> None:
    for site in db.session.scalars(select(Depot)).all():
        codes = select(Service.waste_code).where(Service.id.in_(site.service_ids))
        for code in dict.fromkeys(db.session.scalars(codes.order_by(Service.id))):
            price = Decimal(_PER_TONNE.get(code or "", _PER_TONNE_OF_THE_REST))
            db.session.add(
                DisposalPrice(depot=site, waste_code=code, valid_from=start, price_per_tonne=price)
            )
    for number, truck in enumerate(db.session.scalars(select(Vehicle).order_by(Vehicle.id)).all()):
        # A skip truck has no loaders to pay, and no press to feed.
        per_km, per_hour = (
            (14, 380) if truck.skip_slots else (16 + number % 3 * 2, 520 + number % 2 * 60)
        )
        cost = VehicleCost(
            vehicle=truck,
            valid_from=start,
            cost_per_km=Decimal(per_km),
            cost_per_hour=Decimal(per_hour),
        )
        db.session.add(cost)
