"""A made-up city hauler with a million pickups a year, written straight into the tables.

Today's are still to do.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Text, case, cast, func, insert, literal, select

from aso.demo.office import COMPANY
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.sequencing import ordered_route
from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.columns import Exact, Instant, UnitPrice
from aso.foundation.core.database import db, transaction
from aso.foundation.core.days import each_day
from aso.foundation.core.models import set_fields, table
from aso.foundation.core.packing import pack
from aso.insight.waste_records.months import add_up_past_months
from aso.money.charges.models import ChargeKind, PriceSource
from aso.money.invoices.contents import Item, Line
from aso.money.invoices.models import Invoice, InvoiceBody
from aso.money.invoices.parties import buyer_of, seller_of
from aso.records.accounts.models import User
from aso.records.customers.models import WORK_FIELDS, Customer, CustomerPlace
from aso.records.fleet.models import Depot, DepotKind, Vehicle
from aso.records.places.models import Place
from aso.records.services.actions import DatedPrice, ServiceFields, create_service
from aso.work.pickups.models import FailureReason, Outcome, PickupKind, PickupState

SERVICES = 6
PRICE = Decimal("123.45")
_LONG_TABLES = ("pickups", "reports", "charges", "route_stops")


@dataclass(frozen=True)
class Size:
    """Districts are alike, so a driver or a customer has the same work in a company of any size."""

    days: int
    districts: int = 10

    @property
    def customers(self) -> int:
        return 200 * self.districts

    @property
    def places(self) -> int:
        return 400 * self.districts

    @property
    def drivers(self) -> int:
        return 6 * self.districts

    @property
    def pickups_a_day(self) -> int:
        return 274 * self.districts


A_MILLION = Size(days=364)


def month_to_close() -> date:
    return clock.today().replace(day=1) - timedelta(days=1)


def build(size: Size) -> None:
    """All but the last whole month and the present one is invoiced."""
    today = clock.today()
    first = today - timedelta(days=size.days)
    with transaction():
        company = the_company()
        set_fields(company, COMPANY)
        db.session.add(company)
        service_ids = _add_services(first)
        driver_ids = _add_drivers_with_vehicles(size, service_ids)
        _add_plans(size, first, _add_customers_with_places(size), service_ids, driver_ids)
        with _loading_in_bulk():
            for day in each_day(first, today):
                _add_pickups(day, is_past=day < today)
            _add_reports()
            _add_charges()
            _add_routes(today, example_driver_id=driver_ids[0])
        _add_tickets()
    # The calls that are measured get connections with the usual settings.
    db.engine.dispose()
    settle()


def settle() -> None:
    """Does what the background work would have done over that time."""
    add_up_past_months()
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("VACUUM ANALYZE")
            # Otherwise the disk is still writing a year's rows during the measurement.
            connection.exec_driver_sql("CHECKPOINT")


@contextmanager
def _loading_in_bulk() -> Iterator[None]:
    """Indexes are several times quicker to make afterwards than to keep up row by row."""
    connection = db.session.connection()
    indexes = [index for name in _LONG_TABLES for index in table(name).indexes]
    for index in indexes:
        index.drop(connection)
    if connection.dialect.name == "postgresql":
        # As a replica, it checks no foreign keys.
        connection.exec_driver_sql(
            "SET LOCAL session_replication_role = replica; SET LOCAL jit = off; "
            "SET LOCAL work_mem = '256MB'; SET LOCAL maintenance_work_mem = '256MB'; ANALYZE"
        )
    else:
        connection.exec_driver_sql("PRAGMA cache_size = -500000")
    yield
    for index in indexes:
        index.create(connection)
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE pickups")


def _add_services(first: date) -> list[int]:
    services = []
    for number in range(SERVICES):
        fields = ServiceFields(
            name=f"Služba {number}",
            prices=[DatedPrice(first, PRICE)],
            waste_code=f"20010{number}",
            typical_kg=Decimal(30),
        )
        services.append(create_service(fields))
    db.session.flush()
    return [service.id for service in services]


def _add_drivers_with_vehicles(size: Size, service_ids: list[int]) -> list[int]:
    yard = Depot(name="yard", kind=DepotKind.YARD, lat=49.2, lon=16.6)
    db.session.add(yard)
    for name in ("disposal", "sorting"):
        db.session.add(Depot(name=name, kind=DepotKind.DISPOSAL, lat=49.2, lon=16.6))
    drivers = []
    for number in range(size.drivers):
        driver = User(
            name=f"Řidič {number}",
            email=f"{number}@example.com",
            username=str(number),
            first_name="",
            last_name="",
            role=Role.DRIVER,
        )
        vehicle = Vehicle(
            name=driver.name, yard=yard, driver=driver, service_ids=service_ids, capacity_kg=7000
        )
        db.session.add_all([driver, vehicle])
        drivers.append(driver)
    db.session.flush()
    return [driver.id for driver in drivers]


def _add_customers_with_places(size: Size) -> list[CustomerPlace]:
    """The places are in order from west to east."""
    random = Random(8)
    customers = [
        Customer(name=f"Zákazník {number:04d}", street=f"Ulice {number}", city="Brno")
        for number in range(size.customers)
    ]
    links = []
    for number in range(size.places):
        place = Place(
            name=f"Místo {number:04d}",
            lat=49.15 + random.random() / 10,
            lon=16.5 + number / size.places / 5,
        )
        links.append(CustomerPlace(customer=customers[number % size.customers], pickup_place=place))
    db.session.add_all(links)
    db.session.flush()
    return links


def _add_plans(
    size: Size,
    first: date,
    links: Sequence[CustomerPlace],
    service_ids: Sequence[int],
    driver_ids: Sequence[int],
) -> None:
    """Weekly ones, whose weekday follows from their id. Each driver has a strip of the city."""
    plans = []
    for number in range(7 * size.pickups_a_day):
        service_index, place_index = divmod(number, size.places)
        plan = {
            "customer_id": links[place_index].customer_id,
            "pickup_place_id": links[place_index].pickup_place_id,
            "service_id": service_ids[service_index],
            "driver_id": driver_ids[place_index * size.drivers // size.places],
            "valid_from": first,
            # So that no top-up adds to the count.
            "generated_through": clock.today() + timedelta(days=400),
        }
        plans.append(plan)
    db.session.execute(insert(table("plans")), plans)

    terms = [
        {"plan_id": plan_id, "rules": [{"every": "week", "weekdays": [plan_id % 7 + 1]}]}
        for plan_id in db.session.scalars(select(table("plans").c.id))
    ]
    insert_terms = insert(table("plan_terms")).values(effective_from=first, quantity=Decimal(1))
    db.session.execute(insert_terms, terms)


def _add_pickups(day: date, is_past: bool) -> None:
    """Of the past ones, one in fifty has failed."""
    plan = table("plans").c
    columns: dict[str, ColumnElement[Any]] = {
        **{name: plan[name] for name in WORK_FIELDS},
        "driver_id": plan.driver_id,
        "service_plan_id": plan.id,
        "kind": _text(PickupKind.PERIODIC),
        "quantity": literal(Decimal(1), Exact),
        "date": literal(day),
        "rule_date": literal(day),
    }
    if is_past:
        has_failed = (plan.id + day.toordinal()) % 50 == 0
        columns["state"] = case(
            (has_failed, _text(PickupState.FAILED)), else_=_text(PickupState.DONE)
        )
        columns["reason"] = case((has_failed, _text(FailureReason.LOCKED)))
        columns["reported_at"] = literal(clock.instant_of(day, time(9)), Instant)
        if day < month_to_close().replace(day=1):
            columns["is_invoiced"] = ~has_failed
    insert_selected("pickups", columns, plan.id % 7 == day.weekday())


def _add_charges() -> None:
    pickup = table("pickups").c
    price = literal(PRICE, Exact)
    is_done = pickup.state == PickupState.DONE
    is_invoiced = pickup.date < month_to_close().replace(day=1)
    copied = (*WORK_FIELDS, "driver_id", "service_plan_id", "date", "quantity")
    columns = {
        **{name: pickup[name] for name in copied},
        "pickup_id": pickup.id,
        "key": "pickup:" + cast(pickup.id, Text) + ":service",
        "kind": _text(ChargeKind.SERVICE),
        "month": func.substr(cast(pickup.date, Text), 1, 7),
        "price_source": _text(PriceSource.LIST),
        "unit_price": literal(PRICE, UnitPrice),
        "amount": price,
        "full_amount": price,
        "invoice_id": case((is_invoiced, _add_past_invoice().id)),
    }
    insert_selected("charges", columns, is_done)


def _add_reports() -> None:
    pickup = table("pickups").c
    columns: dict[str, ColumnElement[Any]] = {
        "pickup_id": pickup.id,
        "author_id": pickup.driver_id,
        "state": pickup.state,
        "reason": pickup.reason,
        "outcome": _text(Outcome.APPLIED),
        "at": pickup.reported_at,
        "received_at": pickup.reported_at,
    }
    insert_selected("reports", columns, pickup.reported_at.is_not(None))


def _add_tickets() -> None:
    """One for each driver, day and waste code, at either site. One load in twenty has none."""
    pickup = table("pickups").c
    terms = table("service_terms").c
    depot = table("depots").c
    is_loaded = (pickup.state == PickupState.DONE) & (terms.service_id == pickup.service_id)
    loads = (
        select(
            pickup.date,
            pickup.driver_id,
            terms.waste_code,
            func.count().label("pickups"),
            func.min(pickup.id).label("first_id"),
            func.max(pickup.reported_at).label("at"),
        )
        .where(is_loaded)
        .group_by(pickup.date, pickup.driver_id, terms.waste_code)
        .subquery()
    )
    load = loads.c
    sites = db.session.scalars(select(depot.id).where(depot.kind == DepotKind.DISPOSAL)).all()
    # In ten-thousandths, as weights are stored.
    weight_of_pickup = (20 + load.first_id % 23) * 10_000
    columns = {
        "date": load.date,
        "driver_id": load.driver_id,
        "waste_code": load.waste_code,
        "depot_id": case((load.driver_id % 2 == 0, sites[0]), else_=sites[1]),
        "net_kg": load.pickups * weight_of_pickup,
        "number": cast(load.first_id, Text),
        "created_at": load.at,
        "is_shared_out": literal(True),
    }
    insert_selected("weighings", columns, load.first_id % 20 != 0)

    ticket = table("weighings").c
    load_size = func.count().over(partition_by=ticket.id)
    shares = {
        "pickup_id": pickup.id,
        "weighing_id": ticket.id,
        "kg": cast(ticket.net_kg, BigInteger) // load_size,
        "is_estimated": load_size > 1,
    }
    is_its_ticket = [
        ticket.date == pickup.date,
        ticket.driver_id == pickup.driver_id,
        ticket.waste_code == terms.waste_code,
    ]
    insert_selected("weighing_shares", shares, is_loaded, *is_its_ticket)


def _add_past_invoice() -> Invoice:
    """An empty one, which stands for all that have been issued."""
    long_ago = date(2000, 1, 1)
    customer = db.session.scalars(select(Customer).limit(1)).one()
    invoice = Invoice(
        customer_id=customer.id,
        number="past",
        supply_date=long_ago,
        period_from=long_ago,
        closed_through=long_ago,
        net=0,
        vat=0,
        total=0,
        seller=seller_of(the_company(), long_ago),
        buyer=buyer_of(customer),
        rates=[],
        body=InvoiceBody(line_count=0, lines=pack(Line, []), items=pack(Item, [])),
    )
    db.session.add(invoice)
    db.session.flush()
    return invoice


def _add_routes(today: date, example_driver_id: int) -> None:
    """Every driver's past days. They share one list of stops, since only its size matters."""
    pickup = table("pickups").c
    days = select(pickup.date, pickup.driver_id).where(pickup.date < today).distinct().subquery()
    route_columns = {
        "date": days.c.date,
        "driver_id": days.c.driver_id,
        "distance_m": literal(60_000),
        "duration_s": literal(25_000),
        "travel": _text(TravelMode.STRAIGHT),
    }
    insert_selected("routes", route_columns)

    example = ordered_route(Crew.of(example_driver_id, today), pickup_ids=[])
    for position, stop in enumerate(example.stops):
        columns: dict[str, ColumnElement[Any]] = {
            "route_id": table("routes").c.id,
            "position": literal(position),
        }
        for name, value in vars(stop).items():
            if name != "id":
                columns[name] = literal(value, table("route_stops").c[name].type)
        insert_selected("route_stops", columns)


def _text(member: str) -> ColumnElement[str]:
    return literal(str(member))


def insert_selected(
    table_name: str, columns: Mapping[str, ColumnElement[Any]], *where: ColumnElement[bool]
) -> None:
    rows = select(*(value.label(name) for name, value in columns.items())).where(*where)
    db.session.execute(insert(table(table_name)).from_select(list(columns), rows))
