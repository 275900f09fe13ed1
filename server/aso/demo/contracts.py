"""The made-up hauler's plans, in its town and in the villages around it.

Their days were agreed over the years and not designed, so the week has something to save.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from random import Random

from aso.demo.facts import FACTS
from aso.foundation.core import clock
from aso.foundation.core.days import DAY, monday_of
from aso.foundation.web.schemas import Data
from aso.records.customers.models import CustomerPlace
from aso.records.services.models import Service
from aso.work.plans.actions import NewPlan, draft_plan
from aso.work.plans.models import Plan

_WORKING_DAYS = [1, 2, 3, 4, 5]
# The share of the places that have asked for another day than their neighbours'.
_STRAYS = 0.12


@dataclass(frozen=True)
class Contract:
    plan: Plan
    link: CustomerPlace
    service: Service


def town_contracts(
    random: Random, links: list[CustomerPlace], services: list[Service], start: date
) -> list[Contract]:
    streets = [name for name, *_ in FACTS["streets"]]
    shares = [facts["share"] for facts in FACTS["services"]]
    *_, bulky, rent = services
    contracts = []
    for number, link in enumerate(links):
        street = (link.pickup_place.street or "").rpartition(" ")[0]
        weekday = _day_of(random, usual=1 + 5 * streets.index(street) // len(streets))
        chosen = dict.fromkeys(random.choices(services, shares, k=random.randint(1, 3)))
        terms: list[tuple[Service, Data]] = [
            (service, {"rules": _town_rules(random, service, weekday)}) for service in chosen
        ]
        if number % 16 == 5:
            # Busy spots are emptied daily, so that the demo has work on any day of the week.
            others = [each for each in terms[1:] if each[0] is not services[0]]
            terms = [(services[0], {"rules": [_rule("week", *range(1, 8))]}), *others]
        if number % 25 == 0:
            terms += [(bulky, {}), (rent, {"monthly_fee": Decimal(45)})]
        for service, fields in terms:
            quantity = Decimal(random.choice([1, 1, 2, 2, 3, 4]))
            # A nursery school's yard is opened for the truck on one day only.
            is_day_fixed = link.pickup_place.name.startswith("Školka")
            fields |= {"quantity": quantity, "is_day_fixed": is_day_fixed}
            contracts.append(contract_of(link, service, start, fields))
    return contracts


def village_contracts(
    random: Random, villages: list[list[CustomerPlace]], services: list[Service]
) -> list[Contract]:
    """They began last week, which keeps the demo's history short and its start quick."""
    start = monday_of(clock.today()) - 7 * DAY
    contracts = []
    for service, facts in zip(services, FACTS["services"], strict=True):
        if "villages" not in facts:
            continue
        usual = facts["villages"]
        for links, weekday in zip(villages, _days_by_lot(random), strict=False):
            fortnight = random.choice(["evenWeek", "oddWeek"])
            for link in random.sample(links, max(1, round(usual["share"] * len(links)))):
                every = fortnight if random.random() < usual["fortnightly"] else "week"
                quantity = Decimal(random.randint(*usual["bins"]))
                fields = {"rules": [_rule(every, _day_of(random, weekday))], "quantity": quantity}
                contracts.append(contract_of(link, service, start, fields))
    return contracts


def contract_of(link: CustomerPlace, service: Service, start: date, fields: Data) -> Contract:
    new = NewPlan(
        customer_id=link.customer_id,
        pickup_place_id=link.pickup_place_id,
        service_id=service.id,
        valid_from=start,
        **fields,
    )
    plan = draft_plan(new)
    plan.generated_through = start - DAY
    return Contract(plan, link, service)


def _days_by_lot(random: Random) -> Iterator[int]:
    """The villages come by size, so each day gets large ones and small ones, wherever they lie."""
    # The town keeps Mondays busy.
    yield from random.sample(_WORKING_DAYS[1:], 4)
    while True:
        yield from random.sample(_WORKING_DAYS, 5)


def _day_of(random: Random, usual: int) -> int:
    return random.choice(_WORKING_DAYS) if random.random() < _STRAYS else usual


def _town_rules(random: Random, service: Service, weekday: int) -> list[Data]:
    if service.name.startswith("Sklo"):
        return [_rule("month", weekday) | {"ordinal": random.randint(1, 4)}]
    if service.name.startswith("Bio"):
        summer = _rule("week", weekday) | {"season": {"from": "04-01", "to": "10-31"}}
        return [_rule("oddWeek", weekday), summer]
    if random.random() < 0.2:
        return [_rule("week", weekday, (weekday + 2) % 5 + 1)]
    return [_rule(random.choice(["week", "week", "week", "evenWeek", "oddWeek"]), weekday)]


def _rule(every: str, *weekdays: int) -> Data:
    return {"every": every, "weekdays": sorted(weekdays)}
