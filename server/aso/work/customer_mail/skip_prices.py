"""A skip's prices, as the confirmation of a job tells them."""

from decimal import Decimal

from aso.foundation.core.phrases import Language, Phrase
from aso.work.customer_mail import phrases
from aso.work.pickups.models import SkipAction
from aso.work.skips.prices import HirePrices


def prices_in_words(language: Language, prices: HirePrices, action: SkipAction | None) -> str:
    """Without the rates that are not charged. Only the first order tells of delivery and rent."""
    rates = prices.rates
    is_first = action == SkipAction.DELIVER
    lines = []

    def tell(phrase: Phrase, price: Decimal | None, **values: object) -> None:
        amount = language.say(phrases.UNPRICED) if price is None else language.money(price)
        lines.append(f"- {language.say(phrase, amount=amount, **values)}")

    if is_first and rates.delivery_price:
        tell(phrases.SKIP_DELIVERY, rates.delivery_price)
    tell(phrases.SKIP_HAUL, prices.haul)
    if rates.price_per_km:
        tell(phrases.SKIP_KILOMETRE, rates.price_per_km)
    if rates.price_per_tonne and rates.included_kg:
        tell(phrases.SKIP_TONNE_ABOVE, rates.price_per_tonne, kg=language.number(rates.included_kg))
    elif rates.price_per_tonne:
        tell(phrases.SKIP_TONNE, rates.price_per_tonne)
    if is_first and rates.rent_per_day:
        tell(phrases.SKIP_RENT, rates.rent_per_day, day=rates.free_days + 1)
    return "\n".join([language.say(phrases.SKIP_PRICES), *lines])
