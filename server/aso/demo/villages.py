"""Three made-up villages that are one stop each, with a truck of their own.

Their contracts began last month, so the visitor's closing bills them for the first time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from random import Random

from sqlalchemy import delete, select

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.socket.models import Notification
from aso.records.accounts.logins import actor_of
from aso.records.accounts.models import User
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.fleet.models import Depot, DepotKind, Vehicle
from aso.records.places.models import Place
from aso.records.services.actions import DatedPrice, ServiceFields, create_service
from aso.records.services.models import Service
from aso.records.villages.models import CustomerFee, FeeRate, Population, TonneFee
from aso.work.pickups.bin_exceptions import NotedException, note_exception
from aso.work.pickups.models import FailureReason, Pickup, PickupState
from aso.work.pickups.reports import NewReport, report_state
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.plans.actions import NewPlan, draft_plan
from aso.work.plans.models import Plan
from aso.work.rounds.actions import RoundDraft, store_rounds
from aso.work.rounds.lineups import Lineup
from aso.work.weighings.actions import WeighingEdit, record_weighing
from aso.work.weighings.models import PartLoad, Weighing

_CODE = "200301"
_BIN_KG = 11
_BINS_IN_A_LOAD = 450
_QUOTA_KG = 140
_REASONS = (FailureReason.NOT_OUT, FailureReason.CONTAMINATED, FailureReason.OVERWEIGHT)


@dataclass(frozen=True)
class _Village:
    name: str
    lat: float
    lon: float
    inhabitants: int
    bins: int
    weekday: int
    # How many of its loads fit into what is left of its quota.
    loads_in_quota: float
    per_inhabitant: Decimal | None = None
    per_lift: Decimal | None = None
    per_tonne: Decimal | None = None


_VILLAGES = (
    _Village("Horní Lipůvka", 49.262, 17.331, 684, 228, 2, 1.4, per_inhabitant=Decimal(690)),
    _Village("Dolní Lipůvka", 49.251, 17.352, 437, 152, 2, 9, None, Decimal(19), Decimal(1180)),
    _Village(
        "Březí nad Kotojedkou",
        49.268,
        17.421,
        1912,
        640,
        4,
        9,
        Decimal(180),
        Decimal(12),
        Decimal(950),
    ),
)


def seed_villages(random: Random, driver: User, new_customer: Callable[[str], Customer]) -> None:
    start = (clock.today().replace(day=1) - DAY).replace(day=1)
    service = _bin_service(start)
    landfill = next(
        depot
        for depot in db.session.scalars(select(Depot))
        if any(db.session.get_one(Service, id).waste_code == _CODE for id in depot.service_ids)
    )
    landfill.service_ids = [*landfill.service_ids, service.id]
    truck = Vehicle(
        name="7Z3 2261",
        yard=db.session.scalars(select(Depot).filter_by(kind=DepotKind.YARD)).first(),
        driver=driver,
        service_ids=[service.id],
        capacity_kg=Decimal(_BINS_IN_A_LOAD * _BIN_KG),
        shift_from=time(6),
        break_minutes=30,
    )
    rate = FeeRate(
        valid_from=date(start.year, 1, 1),
        price=Decimal(1700),
        lower_price=Decimal(500),
        quota_kg_per_inhabitant=Decimal(_QUOTA_KG),
        vat_rate=Decimal(0),
    )
    fee = TonneFee(name="Poplatek za uložení na skládku", service_ids=[service.id], rates=[rate])
    db.session.add_all([truck, fee])
    plans = {
        village: _contract(village, new_customer(f"Obec {village.name}"), service, fee, start)
        for village in _VILLAGES
    }
    db.session.flush()
    store_rounds(SYSTEM, _rounds(truck, plans), start)

    past = snapshots(Pickup.driver_id == driver.id, Pickup.date < clock.today())
    for day in sorted({pickup.date for pickup in past}):
        _drive(random, driver, landfill, [pickup for pickup in past if pickup.date == day])
    db.session.execute(delete(Notification))


def _bin_service(start: date) -> Service:
    fields = ServiceFields(
        name="Popelnice 120 l v obcích",
        prices=[DatedPrice(valid_from=start, price=Decimal(58))],
        unit="ks",
        waste_code=_CODE,
        container_litres=120,
        typical_kg=Decimal(_BIN_KG),
        minutes=Decimal("0.5"),
        is_orderable=False,
    )
    return create_service(fields)


def _contract(
    village: _Village, customer: Customer, service: Service, fee: TonneFee, start: date
) -> Plan:
    customer.street = f"{village.name} 1"
    customer.city = village.name
    place = Place(
        name=f"{village.name}, celá obec", city=village.name, lat=village.lat, lon=village.lon
    )
    left_kg = round(village.loads_in_quota * village.bins * _BIN_KG)
    used_tonnes = round(Decimal(village.inhabitants * _QUOTA_KG - left_kg) / 1000, 1)
    new_year = date(start.year, 1, 1)
    db.session.add_all(
        [
            CustomerPlace(customer=customer, pickup_place=place),
            Population(customer=customer, valid_from=new_year, inhabitants=village.inhabitants),
            CustomerFee(customer=customer, fee=fee, valid_from=start, used_tonnes=used_tonnes),
        ]
    )
    db.session.flush()
    new = NewPlan(
        customer_id=customer.id,
        pickup_place_id=place.id,
        service_id=service.id,
        valid_from=start,
        rules=[{"every": "week", "weekdays": [village.weekday]}],
        is_day_fixed=True,
        quantity=Decimal(village.bins),
        price=village.per_lift,
        price_per_inhabitant=village.per_inhabitant,
        price_per_tonne=village.per_tonne,
    )
    plan = draft_plan(new)
    plan.generated_through = start - DAY
    db.session.add(plan)
    return plan


def _rounds(truck: Vehicle, plans: dict[_Village, Plan]) -> list[RoundDraft]:
    drafts = []
    for weekday in sorted({village.weekday for village in plans}):
        due = [village for village in plans if village.weekday == weekday]
        lineup = Lineup(
            weekday=weekday,
            vehicle_id=truck.id,
            driver_id=truck.driver_id,
            service_plan_ids=tuple(plans[village].id for village in due),
        )
        drafts.append(RoundDraft(name=due[0].name, lineup=lineup))
    return drafts


def _drive(random: Random, driver: User, landfill: Depot, pickups: Sequence[Snapshot]) -> None:
    """The small villages share a ticket, and the large one takes two."""
    actor, day = actor_of(driver), pickups[0].date

    def weigh(hour: int, bins: int) -> None:
        ticket = WeighingEdit(
            date=day,
            time=time(hour, 40),
            driver_id=driver.id,
            waste_code=_CODE,
            depot_id=landfill.id,
            number=f"S{day:%m%d}{hour:02}",
            net_kg=Decimal(round(bins * _BIN_KG * random.uniform(0.88, 1) / 20) * 20),
        )
        record_weighing(Weighing(), ticket)

    aboard = sum(int(pickup.quantity) for pickup in pickups)
    if aboard > _BINS_IN_A_LOAD:
        at = clock.instant_of(day, time(10))
        db.session.add(
            PartLoad(pickup_id=pickups[0].id, driver_id=driver.id, at=at, units=_BINS_IN_A_LOAD)
        )
        weigh(10, _BINS_IN_A_LOAD)
        aboard -= _BINS_IN_A_LOAD
    for hour, pickup in enumerate(pickups, 12):
        for house in random.sample(range(1, 140), random.randint(0, 2)):
            noted = NotedException(
                pickup_id=pickup.id, house=str(house), reason=random.choice(_REASONS)
            )
            note_exception(actor, noted)
        at = clock.instant_of(day, time(hour))
        [current] = snapshots(Pickup.id == pickup.id)
        report_state(actor, current, NewReport(state=PickupState.DONE, at=at, received_at=at))
    weigh(13, aboard)
