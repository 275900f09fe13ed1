"""The made-up hauler's households, which pay for their bin in advance."""

from datetime import date
from decimal import Decimal

from aso.demo.contracts import Contract, contract_of
from aso.demo.facts import FACTS
from aso.foundation.core.database import db
from aso.foundation.core.text import fold
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.plans.billing import Billing


def household_contracts(service: Service, start: date) -> list[Contract]:
    """They live in one street, and so share a day."""
    street, lat, lon = FACTS["streets"][0]
    town = {"city": FACTS["city"], "postal_code": FACTS["postalCode"]}
    contracts = []
    for number, facts in enumerate(FACTS["households"]):
        address = f"{street} {61 + 2 * number}"
        email = ".".join(fold(facts["name"]).split()) + "@domacnost.example"
        link = CustomerPlace(
            customer=Customer(name=facts["name"], email=email, street=address, **town),
            pickup_place=Place(
                name=f"Rodinný dům {address}",
                street=address,
                lat=lat,
                lon=round(lon + 0.0003 * number, 6),
                **town,
            ),
        )
        db.session.add(link)
        db.session.flush()
        terms = {
            "rules": [{"every": facts["every"], "weekdays": [1]}],
            "yearly_fee": Decimal(facts["yearlyFee"]),
            "billing": Billing(facts["billing"]),
        }
        contracts.append(contract_of(link, service, start, terms))
    return contracts
