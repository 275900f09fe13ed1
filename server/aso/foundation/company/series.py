"""Each year has a series of numbers, which invoices and credit notes share."""

from sqlalchemy import func, select

from aso.foundation.company.models import Company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.problems import invalid


def next_numbers(company: Company) -> dict[int, int]:
    """Of each year whose series is known.

    This year's starts at 1 by default, and an earlier one's must be set.
    """
    chosen = {int(year): number for year, number in company.first_numbers.items()}
    started = {year: last + 1 for year, last in _last_numbers().items()}
    return dict(sorted(({clock.today().year: 1} | chosen | started).items()))


def set_next_numbers(company: Company, wanted: dict[int, int], field: str) -> None:
    present, started = next_numbers(company), _last_numbers()
    for year, number in wanted.items():
        if present.get(year) == number:
            continue
        if year in started:
            raise invalid(field, "seriesStarted")
        company.first_numbers = company.first_numbers | {str(year): number}


def _last_numbers() -> dict[int, int]:
    invoices = table("invoices").c
    last = select(invoices.year, func.max(invoices.sequence)).where(invoices.year.is_not(None))
    return dict(db.session.execute(last.group_by(invoices.year)).all())
