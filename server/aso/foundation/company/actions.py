from dataclasses import dataclass, field
from datetime import date

from aso.foundation.company.logos import stored_logo_id
from aso.foundation.company.models import Company
from aso.foundation.company.series import next_numbers, set_next_numbers
from aso.foundation.company.vat import set_vat_payer
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import forbidden


@dataclass(frozen=True)
class CompanyDetails:
    """The fields that are stored just as they are given."""

    name: Maybe[str | None] = UNSET
    ico: Maybe[str | None] = UNSET
    dic: Maybe[str | None] = UNSET
    street: Maybe[str | None] = UNSET
    city: Maybe[str | None] = UNSET
    postal_code: Maybe[str | None] = UNSET
    register_entry: Maybe[str | None] = UNSET
    email: Maybe[str | None] = UNSET
    phone: Maybe[str | None] = UNSET
    website: Maybe[str | None] = UNSET
    iban: Maybe[str | None] = UNSET
    due_days: Maybe[int] = UNSET
    invoice_prefix: Maybe[str | None] = UNSET
    totp_required_for: Maybe[str] = UNSET
    photo_days: Maybe[int | None] = UNSET


@dataclass(frozen=True)
class CompanyChange(CompanyDetails):
    version: int | None = None
    # A data URL.
    logo: Maybe[str | None] = UNSET
    is_vat_payer: bool | None = None
    effective_from: date | None = None
    # Of this year, and by year.
    next_invoice_number: int | None = None
    next_invoice_numbers: dict[int, int] = field(default_factory=dict)


def change_company(actor: Actor, company: Company, change: CompanyChange) -> None:
    if actor.is_program and change.totp_required_for not in (UNSET, company.totp_required_for):
        raise forbidden("An API token cannot change who needs login codes.")
    details = given(change, *CompanyDetails.__dataclass_fields__, "logo")
    if "logo" in details:
        details["logo_id"] = stored_logo_id(company, details.pop("logo"))
    # One write, so that one edit is one version and one entry of the history.
    with db.session.no_autoflush:
        _change_numbers(company, change)
        pays_vat = company.is_vat_payer if change.is_vat_payer is None else change.is_vat_payer
        set_vat_payer(company, pays_vat, change.effective_from)
        set_fields(company, details)


def _change_numbers(company: Company, change: CompanyChange) -> None:
    this_year = clock.today().year
    shown_number = next_numbers(company)[this_year]
    set_next_numbers(company, change.next_invoice_numbers, "nextInvoiceNumbers")
    # A whole record says this year's number twice, and the one that was edited counts.
    if change.next_invoice_number and change.next_invoice_number != shown_number:
        set_next_numbers(company, {this_year: change.next_invoice_number}, "nextInvoiceNumber")
