"""A plan's yearly price per inhabitant, month by month.

Once invoiced, a month follows the plan and the population by a charge for the difference.
"""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from aso.foundation.core.days import month_end
from aso.foundation.core.money import round_money
from aso.money.charges.billing_days import BillingDays
from aso.money.charges.differences import with_differences
from aso.money.charges.keys import charge_key
from aso.money.charges.models import Charge, ChargeKind, PriceSource
from aso.money.charges.prices import FREE, Stretch, months_of
from aso.money.charges.storing import Derived, store_charges
from aso.records.villages.populations import Inhabitants, inhabitants_of
from aso.work.plans.billing import twelfth_of
from aso.work.plans.models import PlanValues


def is_by_inhabitants(plan: PlanValues) -> bool:
    return any(terms.price_per_inhabitant for terms in plan.terms)


def charge_inhabitants(plans: Sequence[PlanValues], since: date) -> None:
    """`since` is the first day of the first month to derive."""
    priced = [plan for plan in plans if is_by_inhabitants(plan)]
    populations = inhabitants_of({plan.customer_id for plan in priced})
    billing_days = BillingDays(plans, ChargeKind.PER_INHABITANT, since)
    charges = []
    for plan in priced:
        population = populations[plan.customer_id]
        through = billing_days.last_day_to_derive(plan)
        for month in months_of(plan, through, since, also_cut_on=population.counts):
            owed = [stretch for stretch in month if _price_on(plan, stretch.first)]
            if owed:
                charges.append(_charge_of_month(plan, population, owed))
    of_plans = Charge.service_plan_id.in_([plan.id for plan in plans])
    is_of_kind = Charge.kind == ChargeKind.PER_INHABITANT
    replacing = of_plans & is_of_kind & (Charge.date >= since)
    store_charges(billing_days.assign(with_differences(charges, replacing)), replacing)


def _price_on(plan: PlanValues, day: date) -> Decimal:
    price = plan.terms_on(day).price_per_inhabitant
    return price if price and plan.owes_for(day) else FREE


def _charge_of_month(plan: PlanValues, population: Inhabitants, owed: Sequence[Stretch]) -> Derived:
    last_day = owed[-1].last
    days = sum(stretch.days for stretch in owed)
    charge = Derived(
        key=charge_key(f"plan:{plan.id}:{last_day:%Y-%m}", ChargeKind.PER_INHABITANT),
        kind=ChargeKind.PER_INHABITANT,
        customer_id=plan.customer_id,
        pickup_place_id=plan.pickup_place_id,
        service_id=plan.service_id,
        service_plan_id=plan.id,
        date=last_day,
        unit_price=None,
        price_source=PriceSource.PLAN,
        full_amount=None,
        covered_from=owed[0].first,
        covered_to=last_day,
        covered_days=days,
    )
    whole = FREE
    inhabitant_days = 0
    for stretch in owed:
        count = population.on(stretch.first)
        if count is None:
            return charge
        yearly = count * _price_on(plan, stretch.first)
        whole += twelfth_of(yearly, last_day.month) * stretch.days
        inhabitant_days += count * stretch.days

    charge.full_amount = round_money(whole / month_end(last_day).day)
    # A month in which the population changes shows its average.
    charge.inhabitants = round(Decimal(inhabitant_days) / days, 3)
    charge.unit_price = round(charge.full_amount / charge.inhabitants, 4)
    return charge
