"""Raising prices by a percentage from a date. Earlier days keep their prices, and later ones rise too."""

from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from aso.core.actor import Actor
from aso.core.money import MAX_PRICE
from aso.core.problems import invalid
from aso.core.signals import AvailabilityChanged, PriceChanged, availability_changed, price_changed
from aso.customers.models import Offer
from aso.customers.offers import continue_offer
from aso.plans.actions import rewrite_terms
from aso.plans.models import Plan
from aso.services.actions import change_service
from aso.services.models import Service
from aso.web.schemas import Data

_PLAN_PRICES = ("price", "monthly_fee")


@dataclass(frozen=True)
class Raise:
    actor: Actor
    percent: Decimal
    since: date
    # 1 rounds to whole crowns, 0.01 to haléře.
    step: Decimal

    def of(self, price: Decimal) -> Decimal:
        exact = price * (100 + self.percent) / 100
        raised = exact.quantize(self.step, ROUND_HALF_UP)
        # Rounding must not turn a small raise, as of a price per kilogram, into a cut.
        if (raised - price) * self.percent < 0 or not raised:
            raised = round(exact, 4)
        if raised > MAX_PRICE:
            raise invalid("percent", "tooLarge")
        return raised

    def service(self, service: Service) -> bool:
        prices = {entry.valid_from: entry.price for entry in service.prices}
        if (current := service.price_on(self.since)) is not None:
            prices[self.since] = current
        entries = [{"valid_from": day, "price": self.of(p) if day >= self.since else p} for day, p in prices.items()]
        change_service(self.actor, service, {"prices": entries})
        return bool(prices)

    def offer(self, offer: Offer) -> bool:
        if (offer.valid_to or date.max) < self.since:
            return False
        if (offer.valid_from or date.min) >= self.since:
            offer.price = self.of(offer.price)
        else:
            continue_offer(offer, self.since, self.of(offer.price))
        price_changed.send(PriceChanged(offer.service_id, offer.customer_id, since=self.since))
        return True

    def plan(self, plan: Plan) -> bool:
        ahead = [plan.terms_on(self.since), *(terms for terms in plan.terms if terms.effective_from > self.since)]
        if (plan.valid_to or date.max) < self.since or not any(terms.price or terms.monthly_fee for terms in ahead):
            return False

        def raised(terms: Data) -> Data:
            return terms | {name: self.of(terms[name]) for name in _PLAN_PRICES if terms[name]}

        rewrite_terms(plan, self.since, raised)
        availability_changed.send(AvailabilityChanged(self.actor, plan))
        price_changed.send(PriceChanged(plan.service_id, plan_id=plan.id, since=self.since))
        return True
