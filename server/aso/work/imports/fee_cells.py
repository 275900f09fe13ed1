"""Reading a row's fee, and how it is billed."""

import re
from decimal import Decimal

from aso.foundation.core.text import fold
from aso.work.imports.drafts import Draft, Said
from aso.work.imports.problems import Held
from aso.work.plans.billing import Billing
from aso.work.plans.models import FEE_FIELDS

# These match folded text, in headers as in cells.
MONTHLY = re.compile(
    r"\b(mesic\w*|mesiac\w*|mesacn\w*|mes|month\w*|monat\w*|mois|mensu?[ae]l\w*)\b"
)
QUARTERLY = re.compile(
    r"\b([cs]tvrt(let|ro[ck])\w*|kvartal\w*|quart[ae][lr]\w*|viertelj\w*|trimestr\w*)"
)
YEARLY = re.compile(
    r"\b(ro[kc]\w*|year\w*|ann?u[ae]\w*|anuid\w*|annee|ja(e?)hr\w*|an|(?<=[ /])ano)\b"
)
HALF_YEARLY = re.compile(r"\b(p[ou]l ?o?(let|ro[ck])\w*|halbj\w*|semestr\w*|half\b|semi\b)")
_IN_ADVANCE = re.compile(
    r"\b(predem|dopredu|vopred|predplat\w*|zaloh\w*|advance|prepaid|upfront|vorau?s\w*|vorkasse"
    r"|vorab|vorschussig|avance|echoir|antecipad\w*|adiantad\w*)\b"
)
_IN_ARREARS = re.compile(
    r"\b(zpetne|spatne|pozadu|dodatecne|arrears|nachtraglich|nachhinein|nachschussig"
    r"|ruckwirkend|echu|postecipad\w*|vencid\w*)\b"
)
_JOINING = re.compile(r"\b(1 ?x|jednou|raz|za|na|in|im|a|d|par|por|per|pro|once|terme|platba)\b|\W")
_PERIODS = {"monthly": MONTHLY, "quarterly": QUARTERLY, "yearly": YEARLY}
_TIMES = {"InAdvance": _IN_ADVANCE, "InArrears": _IN_ARREARS}
_TIMES_A_YEAR = {"monthly_fee": 12, "quarterly_fee": 4, "yearly_fee": 1}


def billing_of(text: str, fee_field: str | None = None) -> Billing | None:
    """Such as "ročně předem". A period alone is in arrears, and a time alone has the fee's period.

    None if any word is unknown, so that "2x ročně" is never taken for yearly.
    """
    rest = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    periods = [name for name, words in _PERIODS.items() if words.search(rest)]
    times = [name for name, words in _TIMES.items() if words.search(rest)]
    for words in (*_PERIODS.values(), *_TIMES.values(), _JOINING):
        rest = words.sub(" ", rest)
    if rest.strip() or len(periods) > 1 or len(times) > 1 or not (periods or times):
        return None
    period = periods[0] if periods else (fee_field or "monthly_fee").removesuffix("_fee")
    return Billing(period + (times[0] if times else "InArrears"))


def keep_one_fee(said: Said) -> str | None:
    """Gives its field. A sheet may show one fee both by the month and by the year."""
    named = [name for name in FEE_FIELDS if name in said]
    if not named:
        return None
    yearly = {name: Decimal(said[name]) * _TIMES_A_YEAR[name] for name in named}
    filled = [name for name in named if yearly[name]] or named
    # The longest is the exact one, and the others may be rounded to crowns.
    kept = filled[-1]
    for name in filled:
        if abs(yearly[name] - yearly[kept]) >= _TIMES_A_YEAR[name]:
            raise Held(kept.replace("_fee", "Fee"), "severalFees", said[kept])
    for name in named:
        if name != kept:
            del said[name]
    return kept


def names_fee(said: Said) -> bool:
    return any(said.get(name) for name in FEE_FIELDS)


def forget_replaced_fee(plan: Draft) -> None:
    """So that a later file which goes back to it is news."""
    if names_fee(plan.said):
        plan.said = {name: None for name in FEE_FIELDS if name in plan.said_before} | plan.said
