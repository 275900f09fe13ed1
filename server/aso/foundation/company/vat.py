"""Whether the company pays VAT has a date, like all else that decides money."""

from datetime import date

from sqlalchemy import select

from aso.foundation.company.models import Company
from aso.foundation.core import clock, dated
from aso.foundation.core.database import db
from aso.foundation.core.models import table


def set_vat_payer(company: Company, is_vat_payer: bool, since: date | None) -> None:
    if since is None and is_vat_payer == company.is_vat_payer:
        return
    timeline = {
        day: {"pays": company.pays_vat_on(day)} for day in (date.min, *company.vat_switch_days)
    }
    timeline = dated.change_from(
        timeline, since or _usual_start(), {"pays": is_vat_payer}, clock.today()
    )
    company.starts_as_vat_payer = timeline.pop(date.min)["pays"]
    company.vat_switches = [day.isoformat() for day in timeline]


def _usual_start() -> date:
    """Until the first invoice the company is being set up, and says what it has always been."""
    invoices = table("invoices").c
    has_invoiced = db.session.scalar(
        select(invoices.id).where(invoices.number.is_not(None)).limit(1)
    )
    return clock.today() if has_invoiced else date.min
