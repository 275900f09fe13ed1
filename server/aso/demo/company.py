"""A made-up hauler: its people, services, customers and plans."""

import json
import math
from datetime import date, time
from decimal import Decimal
from functools import cache
from importlib.resources import files
from itertools import product
from random import Random
from typing import Any

from flask import g
from stdnum.cz import dic

from aso.demo.history import seed_history
from aso.demo.office import seed_office
from aso.demo.paperwork import seed_paperwork
from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM, Access, Role
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, monday_of
from aso.foundation.core.text import fold
from aso.foundation.web.schemas import Data
from aso.records.accounts.actions import NewUser, create_user
from aso.records.accounts.logins import actor_of
from aso.records.accounts.models import User
from aso.records.accounts.passwords import hash_password
from aso.records.customers.models import Customer, CustomerPlace, Offer
from aso.records.fleet.models import Depot, Vehicle
from aso.records.places.models import Place
from aso.records.services.actions import DatedPrice, ServiceFields, create_service
from aso.records.services.models import BillBy, Service
from aso.work.plans.actions import NewPlan, draft_plan
from aso.work.plans.models import Closure, Plan
from aso.work.plans.reconcile import reconcile

HISTORY = 183 * DAY
FACTS: Data = json.loads((files("aso") / "fixtures" / "demo.json").read_bytes())


def demo_logins() -> list[Data]:
    """What the login page offers, as the API shows it."""
    people = [
        (FACTS["admin"], Role.ADMIN, Access.FULL),
        (FACTS["dispatcher"], Role.ADMIN, Access.DISPATCHER),
        (FACTS["accountant"], Role.ADMIN, Access.ACCOUNTANT),
        (FACTS["drivers"][0], Role.DRIVER, None),
        (FACTS["customerLogin"], Role.CUSTOMER, None),
    ]
    return [
        {"role": role, "access": access, "email": person["email"], "password": FACTS["password"]}
        for person, role, access in people
    ]


def seed_company() -> None:
    random = Random(2027)
    start = clock.today() - HISTORY
    admin = _login(FACTS["admin"], role=Role.ADMIN)
    g.actor = actor_of(admin)
    drivers = [_login(each, role=Role.DRIVER, phone=_phone(random)) for each in FACTS["drivers"]]
    services = [_service(facts, start) for facts in FACTS["services"]]
    links = _customers_with_places(random)
    _login(FACTS["customerLogin"], role=Role.CUSTOMER, customer_id=links[0].customer_id)
    _login(FACTS["dispatcher"], role=Role.ADMIN, access=Access.DISPATCHER)
    _login(FACTS["accountant"], role=Role.ADMIN, access=Access.ACCOUNTANT)
    _fleet(drivers, services)
    for customer_id in sorted({link.customer_id for link in links})[:4]:
        for service in services[:2]:
            price = round((service.price or 0) * Decimal("0.9"))
            db.session.add(
                Offer(
                    customer_id=customer_id,
                    service_id=service.id,
                    price=Decimal(price),
                    valid_from=start,
                )
            )
    friday = monday_of(clock.today()) + 18 * DAY
    db.session.add(Closure(date=friday, moved_to=friday + DAY, note="Školení řidičů"))

    plans = [
        plan
        for n, link in enumerate(links)
        for plan in _plans(random, n, link, drivers, services, start)
    ]
    db.session.add_all(plans)
    db.session.flush()
    reconcile(SYSTEM, [plan.id for plan in plans])
    seed_history(random, start, drivers, links, services)
    seed_office(admin, [link.pickup_place for link in links], links[-1].customer_id)
    seed_paperwork(random, start, drivers)


def _login(person: Data, **fields: Any) -> User:
    user = create_user(NewUser(name=person["name"], email=person["email"], **fields))
    user.password = _hashed_password()
    return user


@cache
def _hashed_password() -> str:
    # Hashing is slow on purpose, and everyone in the demo has the same public password.
    return hash_password(FACTS["password"])


def _service(facts: Data, start: date) -> Service:
    price = Decimal(str(facts["price"]))
    raised_on = (clock.today().replace(day=1) - DAY).replace(day=15)
    prices = [
        DatedPrice(valid_from=start, price=round(price * Decimal("0.94"), 1)),
        DatedPrice(valid_from=raised_on, price=price),
    ]
    return create_service(
        ServiceFields(
            name=facts["name"],
            prices=prices,
            bill_by=BillBy.WEIGHT if facts.get("byWeight") else BillBy.QUANTITY,
            unit="ks",
            express_surcharge=None if facts.get("noTrip") else Decimal(450),
            waste_code=facts.get("code"),
            container_litres=facts.get("litres"),
            typical_kg=facts.get("kg"),
            minutes=facts.get("minutes"),
            needs_pickup=not facts.get("noTrip"),
            is_orderable=not facts.get("noTrip"),
        )
    )


def _customers_with_places(random: Random) -> list[CustomerPlace]:
    small: list[Data] = [
        {"name": f"{trade} {name}", "places": 1}
        for trade, name in product(FACTS["trades"], FACTS["tradeNames"])
    ]
    addresses = random.sample(list(product(FACTS["streets"], range(1, 60))), 200)
    town = {"city": FACTS["city"], "postal_code": FACTS["postalCode"]}
    links: list[CustomerPlace] = []
    for facts in [*FACTS["largeCustomers"], *small]:
        digits = str(random.randrange(9_900_000, 10_000_000))
        ico = digits + dic.calc_check_digit_legal(digits)
        domain = "-".join(fold(facts["name"]).split()[:3]).replace(".", "")
        customer = Customer(
            name=facts["name"],
            ico=ico,
            email=f"info@{domain}.example",
            phone=_phone(random),
            **town,
        )
        for _ in range(facts["places"]):
            (street, lat, lon), number = addresses.pop()
            place = Place(
                name=f"{facts['site']} {street} {number}" if "site" in facts else facts["name"],
                street=f"{street} {number}",
                lat=round(lat + random.uniform(-0.0009, 0.0009), 6),
                lon=round(lon + random.uniform(-0.0014, 0.0014), 6),
                access_note=random.choice(FACTS["accessNotes"]) if random.random() < 0.3 else None,
                **town,
            )
            customer.street = customer.street or place.street
            site = {
                "icp": f"99{len(links) + 1:08d}",
                "contact_phone": customer.phone if place.access_note else None,
            }
            links.append(CustomerPlace(customer=customer, pickup_place=place, **site))
    db.session.add_all(links)
    db.session.flush()
    return links


def _fleet(drivers: list[User], services: list[Service]) -> None:
    depots = [Depot(**facts) for facts in FACTS["depots"]]
    carried = [service.id for service in services if service.needs_pickup]
    truck = {
        "capacity_kg": Decimal(7000),
        "capacity_litres": Decimal(16_000),
        "compaction": Decimal(5),
    }
    # Without an end to the shift, so that the day can be planned whenever the demo is opened.
    shift = {"shift_from": time(6), "break_minutes": 30}
    db.session.add_all(depots)
    for driver, facts in zip(drivers, FACTS["drivers"], strict=True):
        db.session.add(
            Vehicle(
                name=facts["vehicle"],
                yard=depots[0],
                driver=driver,
                service_ids=carried,
                **truck,
                **shift,
            )
        )


def _plans(
    random: Random,
    number: int,
    link: CustomerPlace,
    drivers: list[User],
    services: list[Service],
    start: date,
) -> list[Plan]:
    place = link.pickup_place
    # Each driver has a slice of the town, and works through it over the week.
    bearing = (
        math.atan2((place.lat or 0) - 49.295, ((place.lon or 0) - 17.394) * 0.65) / math.tau % 1
    )
    driver, weekday = drivers[int(bearing * 5)], number % 5 + 1
    shares = [facts["share"] for facts in FACTS["services"]]
    chosen = dict.fromkeys(random.choices(services, shares, k=random.randint(1, 3)))
    terms: list[Data] = [
        {"service_id": service.id, "rules": _rules(random, service, weekday)} for service in chosen
    ]
    if number % 16 == 5:
        # Busy spots are emptied daily, so that the demo has work on any day of the week.
        terms[0] = {
            "service_id": services[0].id,
            "rules": [{"every": "week", "weekdays": [1, 2, 3, 4, 5, 6, 7]}],
        }
        driver = drivers[0]
    if number % 25 == 0:
        terms += [
            {"service_id": services[-2].id},
            {"service_id": services[-1].id, "monthly_fee": Decimal(45)},
        ]
    work: Data = {
        "customer_id": link.customer_id,
        "pickup_place_id": place.id,
        "valid_from": start,
        "driver_id": driver.id,
    }
    plans = [
        draft_plan(NewPlan(**work, **each, quantity=Decimal(random.choice([1, 1, 1, 2, 3]))))
        for each in terms
    ]
    for plan in plans:
        plan.generated_through = start - DAY
    return plans


def _rules(random: Random, service: Service, weekday: int) -> list[Data]:
    if service.name.startswith("Sklo"):
        return [{"every": "month", "ordinal": random.randint(1, 4), "weekdays": [weekday]}]
    if service.name.startswith("Bio"):
        summer = {
            "every": "week",
            "weekdays": [weekday],
            "season": {"from": "04-01", "to": "10-31"},
        }
        return [{"every": "oddWeek", "weekdays": [weekday]}, summer]
    if random.random() < 0.25:
        return [{"every": "week", "weekdays": sorted({weekday, (weekday + 2) % 5 + 1})}]
    return [
        {
            "every": random.choice(["week", "week", "week", "evenWeek", "oddWeek"]),
            "weekdays": [weekday],
        }
    ]


def _phone(random: Random) -> str:
    # No Czech number begins with 0, so nobody is called by mistake.
    return f"+420 000 {random.randrange(100, 1000)} {random.randrange(100, 1000)}"
