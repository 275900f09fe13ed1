"""A made-up city hauler with a million pickups a year, written straight into the tables.

Today's are still to do.
"""

from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from sqlalchemy import ColumnElement, Text, case, cast, insert, literal, select, true, update

from aso.demo.office import COMPANY
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.sequencing import ordered_route
from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.columns import Exact
from aso.foundation.core.database import db, transaction
from aso.foundation.core.models import set_fields, table
from aso.money.invoices.models import Invoice
from aso.money.invoices.parties import buyer_of, seller_of
from aso.records.accounts.models import User
from aso.records.customers.models import WORK_FIELDS, Customer, CustomerPlace
from aso.records.fleet.models import Depot, Vehicle
from aso.records.places.models import Place
from aso.records.services.actions import DatedPrice, ServiceFields, create_service

CUSTOMERS, PLACES, DRIVERS, SERVICES, PER_DAY = 2000, 4000, 60, 6, 2740
PRICE = Decimal("123.45")


def month_to_close() -> date:
    return clock.today().replace(day=1) - timedelta(days=1)


def build(pickup_count: int) -> None:
    """All but the last whole month and the present one is invoiced."""
    today = clock.today()
    first = today - timedelta(days=pickup_count // PER_DAY)
    with transaction():
        _master_data(first)
        day = first
        while day <= today:
            _pickups(day, is_past=day < today)
            day += timedelta(days=1)
        _charges()
        _routes(today)
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if connection.dialect.name == "postgresql":
            # What autovacuum would have done over that year.
            connection.exec_driver_sql("VACUUM ANALYZE")


def _master_data(first: date) -> None:
    random, company = Random(8), the_company()
    set_fields(company, COMPANY)
    price = [DatedPrice(first, Decimal(PRICE))]
    services = [
        create_service(
            ServiceFields(
                name=f"Služba {n}", prices=price, waste_code=f"20010{n}", typical_kg=Decimal(30)
            )
        )
        for n in range(SERVICES)
    ]
    drivers = [
        User(
            name=f"Řidič {n}",
            email=f"{n}@example.com",
            username=f"{n}",
            first_name="",
            last_name="",
            role=Role.DRIVER,
        )
        for n in range(DRIVERS)
    ]
    customers = [
        Customer(name=f"Zákazník {n:04d}", street=f"Ulice {n}", city="Brno")
        for n in range(CUSTOMERS)
    ]
    places = [
        Place(name=f"Místo {n:04d}", lat=49.15 + random.random() / 10, lon=16.5 + n / PLACES / 5)
        for n in range(PLACES)
    ]
    links = [
        CustomerPlace(customer=customers[n % CUSTOMERS], pickup_place=place)
        for n, place in enumerate(places)
    ]
    yard, site = (Depot(name=kind, kind=kind, lat=49.2, lon=16.6) for kind in ("yard", "disposal"))
    db.session.add_all([company, yard, site, *drivers, *links])
    db.session.flush()
    carried = [service.id for service in services]
    db.session.add_all(
        Vehicle(name=d.name, yard=yard, driver=d, service_ids=carried, capacity_kg=7000)
        for d in drivers
    )
    plans = [
        {
            "customer_id": links[n % PLACES].customer_id,
            "pickup_place_id": links[n % PLACES].pickup_place_id,
            "service_id": carried[n // PLACES],
            "driver_id": drivers[n % PLACES * DRIVERS // PLACES].id,
            "valid_from": first,
            # So that no top-up adds to the count.
            "generated_through": clock.today() + timedelta(days=400),
        }
        for n in range(7 * PER_DAY)
    ]
    db.session.execute(insert(table("plans")), plans)
    terms = [
        {"plan_id": id, "rules": [{"every": "week", "weekdays": [id % 7 + 1]}]}
        for id in db.session.scalars(select(table("plans").c.id))
    ]
    db.session.execute(
        insert(table("plan_terms")).values(effective_from=first, quantity=Decimal(1)), terms
    )


def _pickups(day: date, is_past: bool) -> None:
    plan = table("plans").c
    has_failed = (plan.id + day.toordinal()) % 50 == 0
    values: dict[str, Any] = {name: plan[name] for name in (*WORK_FIELDS, "driver_id")}
    values |= {
        "service_plan_id": plan.id,
        "kind": literal("periodic"),
        "quantity": literal(Decimal(1), Exact),
    }
    values |= {"date": literal(day), "rule_date": literal(day)}
    if is_past:
        values |= {
            "state": case((has_failed, "failed"), else_="done"),
            "reason": case((has_failed, "locked")),
        }
    _insert("pickups", values, plan.id % 7 == day.weekday())


def _charges() -> None:
    pickup, price = table("pickups").c, literal(PRICE, Exact)
    values: dict[str, Any] = {
        name: pickup[name]
        for name in (*WORK_FIELDS, "driver_id", "service_plan_id", "date", "quantity")
    }
    values |= {
        "pickup_id": pickup.id,
        "key": "pickup:" + cast(pickup.id, Text) + ":service",
        "kind": literal("service"),
    }
    values |= {
        "month": db.func.substr(cast(pickup.date, Text), 1, 7),
        "price_source": literal("list"),
    }
    values |= dict.fromkeys(("unit_price", "amount", "full_amount"), price)
    nothing = {
        "net": 0,
        "vat": 0,
        "total": 0,
        "seller": seller_of(the_company(), date(2000, 1, 1)),
        "buyer": buyer_of(db.session.scalars(select(Customer).limit(1)).one()),
        "rates": [],
        "lines": [],
        "items": [],
    }
    customer_id = db.session.scalar(select(Customer.id))
    long_ago = dict.fromkeys(("supply_date", "period_from", "closed_through"), date(2000, 1, 1))
    db.session.add(past := Invoice(customer_id=customer_id, number="past", **long_ago, **nothing))
    db.session.flush()
    is_old = pickup.date < month_to_close().replace(day=1)
    _insert("charges", values | {"invoice_id": case((is_old, past.id))}, pickup.state == "done")
    db.session.execute(
        update(table("pickups")).where(is_old, pickup.state == "done").values(is_invoiced=True)
    )


def _routes(today: date) -> None:
    """Every driver's past days. They share one list of stops, since only its size matters."""
    pickup, driver_id = table("pickups").c, db.session.scalars(select(Vehicle.driver_id)).first()
    facts = {
        "distance_m": literal(60_000),
        "duration_s": literal(25_000),
        "travel": literal("straight"),
    }
    days = select(pickup.date, pickup.driver_id).where(pickup.date < today).distinct().subquery()
    _insert("routes", {**days.c, **facts}, true())
    for position, stop in enumerate(ordered_route(Crew.of(driver_id or 0, today), []).stops):
        values = {
            name: value
            for name, value in (vars(stop) | {"position": position}).items()
            if name != "id"
        }
        same = {
            name: literal(value, table("route_stops").c[name].type)
            for name, value in values.items()
        }
        _insert("route_stops", {"route_id": table("routes").c.id, **same}, true())


def _insert(name: str, values: dict[str, Any], where: ColumnElement[bool]) -> None:
    rows = select(*(value.label(column) for column, value in values.items())).where(where)
    db.session.execute(insert(table(name)).from_select(list(values), rows))
