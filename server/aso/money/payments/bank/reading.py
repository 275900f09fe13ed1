"""From a file to statements that add up, of which at least one is the hauler's."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import JSON, select, type_coerce

from aso.foundation.company.models import the_company
from aso.foundation.core.csv_files import encoding_of
from aso.foundation.core.database import db
from aso.money.invoices.models import Invoice
from aso.money.payments.bank.accounts import as_account, is_same_account
from aso.money.payments.bank.camt import read_camt
from aso.money.payments.bank.fio import read_fio
from aso.money.payments.bank.gpc import HEADER, read_gpc
from aso.money.payments.bank.statement import CROWNS, Statement, refusal

MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class OwnAccounts:
    accounts: Sequence[str]

    def find(self, account: str) -> str | None:
        return next((own for own in self.accounts if is_same_account(own, account)), None)


def own_accounts() -> OwnAccounts:
    """After a change of bank, customers still pay to the account on their invoices."""
    on_invoices = select(type_coerce(Invoice.seller, JSON)["iban"].as_string()).distinct()
    ibans = {the_company().iban, *db.session.scalars(on_invoices.where(Invoice.year.is_not(None)))}
    return OwnAccounts(sorted(filter(None, (as_account(iban or "") for iban in ibans))))


def read_statements(content: bytes, own: OwnAccounts) -> list[Statement]:
    statements = _parsed(_as_text(content), own)
    ours = [each for each in statements if own.find(each.account)]
    if not ours:
        account = statements[0].account
        message = (
            f"The statement is of the account {account}, which is not in the company's details."
        )
        raise refusal("STATEMENT_ACCOUNT", message, account=account)
    if all(each.currency != CROWNS for each in ours):
        currency = ours[0].currency[:10]
        message = f"The statement is in {currency}, and ASO keeps its accounts in {CROWNS}."
        raise refusal("STATEMENT_CURRENCY", message, currency=currency)
    for statement in ours:
        if statement.difference:
            difference = f"{abs(statement.difference):.2f}"
            message = f"The items differ from the statement's balances by {difference}."
            raise refusal("STATEMENT_UNBALANCED", message, difference=difference)
    return statements


def _as_text(content: bytes) -> str:
    """What is not Unicode is Windows-1250, which a few short names would not tell from its kin."""
    found = encoding_of(content) or ""
    text = content.decode(found if found.startswith("utf") else "cp1250", errors="replace")
    return unicodedata.normalize("NFC", text).lstrip("\ufeff")


def _parsed(text: str, own: OwnAccounts) -> list[Statement]:
    if text.lstrip().startswith("<"):
        return read_camt(text)
    if HEADER.search(text):
        return read_gpc(text, is_own=lambda account: own.find(account) is not None)
    return read_fio(text)
