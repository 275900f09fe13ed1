from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from flask import Response
from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid, not_found
from aso.foundation.web import exporting, listing
from aso.foundation.web.api import Api, Page, endpoint
from aso.foundation.web.downloads import file_response
from aso.foundation.web.fields import Choice, Verbatim
from aso.foundation.web.listing import Condition, Filter, flag
from aso.foundation.web.schemas import instance_of
from aso.money.debts import schemas
from aso.money.debts.account_pdf import write_statement
from aso.money.debts.account_statement import AccountStatement, statement_of
from aso.money.debts.debtors import Debtors
from aso.money.invoices.ageing import Age
from aso.records.customers.models import Customer


class DebtorApi(Api):
    """It takes `filter`, `sort` and `range` as any list does."""

    resource_name = "debtors"

    @endpoint("GET", gives=schemas.DebtorSchema, many=True)
    def list(self) -> Page:
        """Filters: `q`, `age`, `hasCredit`, `isActive` and `isReminderExempt`."""
        debtors = Debtors()
        conditions = _conditions(debtors)
        first, last = listing.requested_range()
        matches = debtors.rows.where(*conditions)
        total = db.session.execute(
            select(func.count()).select_from(matches.subquery())
        ).scalar_one()
        count = max(min(last + 1, total) - first, 0)
        if count > listing.MAX_ROWS:
            raise listing.too_many_rows(total)
        page = matches.order_by(*_order(debtors)).offset(first).limit(count)
        headers = listing.content_range(self.resource_name, first, count, total)
        return Page(db.session.execute(page).all(), headers)

    @endpoint("GET", "/total", gives=schemas.DebtTotalSchema)
    def total(self) -> Any:
        """What all that match the list's filters owe, and how much of it is past due."""
        debtors = Debtors()
        return debtors.total(_conditions(debtors))

    @endpoint("GET", "/export")
    def export(self) -> Response:
        """Every match of the list's filters, as `format` csv or xlsx."""
        file_format = exporting.requested_format()
        debtors = Debtors()
        matches = debtors.rows.where(*_conditions(debtors, exporting.PARAMETERS))
        rows = db.session.execute(matches.order_by(*_order(debtors))).all()
        schema = instance_of(schemas.DebtorSchema)
        return exporting.export_rows(self.resource_name, file_format, schema, rows)


def _conditions(debtors: Debtors, besides: tuple[str, ...] = ()) -> list[Condition]:
    known = {
        "q": Filter(Verbatim(), Customer.has_words),
        "age": Filter(Choice(Age), lambda age: debtors.columns[Age(age).name.lower()] > 0),
        "hasCredit": flag(lambda: Customer.balance < 0),
        "isActive": flag(lambda: Customer.is_active.is_(True)),
        "isReminderExempt": flag(lambda: Customer.is_reminder_exempt.is_(True)),
    }
    asked = listing.parse_filter(listing.requested_filter(besides), known)
    return [known[name].condition(value) for name, value in asked.items()]


def _order(debtors: Debtors) -> list[Any]:
    shown = instance_of(schemas.DebtorSchema).dump_fields
    sorts = {field.data_key or name: debtors.columns[name] for name, field in shown.items()}
    sorts["customerName"] = debtors.columns.name_key
    # A reminder's columns are null where there is none, whatever their table says.
    for name in ("reminderId", "remindedOn", "reminderStep"):
        sorts[name] = func.coalesce(sorts[name], None)
    return listing.requested_order(sorts, ("pastDue", "DESC"))


@dataclass(frozen=True)
class AccountPeriod:
    from_date: date | None = None
    to_date: date | None = None


class AccountStatementApi(Api):
    """By the customer's id."""

    resource_name = "accountStatements"

    @endpoint(
        "GET", "/<int:id>", takes=schemas.AccountPeriodSchema, gives=schemas.AccountStatementSchema
    )
    def read(self, id: int, data: AccountPeriod) -> AccountStatement:
        return _statement(id, data)

    @endpoint("GET", "/<int:id>/pdf", takes=schemas.AccountPeriodSchema)
    def pdf(self, id: int, data: AccountPeriod) -> Response:
        statement = _statement(id, data)
        name = f"account-{id}-{statement.to_date}.pdf"
        return file_response(name, partial(write_statement, statement))


def _statement(customer_id: int, period: AccountPeriod) -> AccountStatement:
    customer = db.session.scalar(select(Customer).filter_by(id=customer_id))
    if customer is None:
        raise not_found()
    to_date = min(period.to_date or date.max, clock.today())
    from_date = period.from_date or to_date.replace(month=1, day=1)
    if from_date > clock.today():
        raise invalid("fromDate", "inTheFuture")
    if to_date < from_date:
        raise invalid("toDate", "beforeStart")
    return statement_of(customer, from_date, to_date)
