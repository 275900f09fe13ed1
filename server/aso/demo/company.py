"""A made-up hauler: its people, services, customers and plans."""

import math
from datetime import date
from decimal import Decimal
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from flask import g
from stdnum.cz import dic

from aso.demo.contracts import town_contracts, village_contracts
from aso.demo.costs import seed_costs
from aso.demo.facts import FACTS
from aso.demo.fleet import seed_fleet, seed_rounds
from aso.demo.history import seed_history
from aso.demo.households import household_contracts
from aso.demo.notes import seed_notes
from aso.demo.office import seed_office
from aso.demo.paperwork import seed_paperwork, seed_past_routes
from aso.demo.reminders import seed_reminders
from aso.demo.skips import SKIPS, seed_skips
from aso.demo.villages import seed_villages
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
from aso.records.fleet.models import Vehicle
from aso.records.places.models import Place
from aso.records.services.actions import DatedPrice, ServiceFields, create_service
from aso.records.services.models import BillBy, Service
from aso.work.plans.models import Closure
from aso.work.plans.reconcile import reconcile

HISTORY = 183 * DAY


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
    trucks = seed_fleet(drivers, services)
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

    village_links = _seed_plans(random, links, services, trucks, start)
    skip_drivers = [_login(each, role=Role.DRIVER) for each in SKIPS["drivers"]]
    seed_skips(skip_drivers, trucks[0].yard, [*links, *village_links], start)
    seed_history(random, start, trucks, links, services)
    seed_office(admin, [link.pickup_place for link in links], links[-1].customer_id)
    seed_paperwork(random, start)
    seed_notes(admin, list(dict.fromkeys(link.customer_id for link in links)))
    village_driver = _login(FACTS["villageDriver"], role=Role.DRIVER, phone=_phone(random))
    seed_villages(random, village_driver, partial(_customer, random))
    seed_costs(start)
    seed_reminders()
    seed_past_routes()


def _seed_plans(
    random: Random,
    links: list[CustomerPlace],
    services: list[Service],
    trucks: list[Vehicle],
    start: date,
) -> list[CustomerPlace]:
    """Gives a few places in each village. The plans are let go, since they slow later writes."""
    contracts = town_contracts(random, links, services, start)
    villages = _villages(random)
    contracts += village_contracts(random, villages, services)
    contracts += household_contracts(services[0], start)
    db.session.add_all(each.plan for each in contracts)
    db.session.flush()
    # It makes the pickups of the plans that it takes, and the others have none.
    seed_rounds(trucks, contracts, start)
    reconcile(SYSTEM, [each.plan.id for each in contracts if not each.plan.latest.rules])
    return [link for village in villages for link in village[:3]]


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
    for facts in [*FACTS["largeCustomers"], *small[:-1]]:
        customer = _customer(random, facts["name"])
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


def _villages(random: Random) -> list[list[CustomerPlace]]:
    """Each one's sites, strung along its main street."""
    customer = _customer(random, FACTS["villageCustomer"])
    customer.street = "Velké náměstí 60"
    villages = []
    for name, postal_code, lat, lon, size in FACTS["villages"]:
        heading = random.uniform(0, math.pi)
        links = []
        for site in random.sample(FACTS["villageSites"], size):
            along = random.uniform(-0.0004, 0.0004) * size
            place = Place(
                name=f"{name}, {site}",
                street=f"{name} {random.randrange(1, 20 * size)}",
                city=name,
                postal_code=postal_code,
                lat=round(lat + along * math.sin(heading) + random.uniform(-0.001, 0.001), 6),
                lon=round(lon + along * math.cos(heading) + random.uniform(-0.002, 0.002), 6),
            )
            links.append(CustomerPlace(customer=customer, pickup_place=place))
        db.session.add_all(links)
        villages.append(links)
    db.session.flush()
    return villages


def _customer(random: Random, name: str) -> Customer:
    digits = str(random.randrange(9_900_000, 10_000_000))
    domain = "-".join(fold(name).split()[:3]).replace(".", "")
    return Customer(
        name=name,
        ico=digits + dic.calc_check_digit_legal(digits),
        email=f"info@{domain}.example",
        phone=_phone(random),
        city=FACTS["city"],
        postal_code=FACTS["postalCode"],
    )


def _phone(random: Random) -> str:
    # No Czech number begins with 0, so nobody is called by mistake.
    return f"+420 000 {random.randrange(100, 1000)} {random.randrange(100, 1000)}"
