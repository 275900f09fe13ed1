"""The job that loads a file of statements, a few items in each transaction."""

import io
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db, start_writing
from aso.foundation.core.days import DAY
from aso.foundation.core.pacing import short_transaction
from aso.foundation.core.scope import unscoped
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.foundation.jobs.uploads import content_of, forget_file, store_file
from aso.money.payments.bank.models import BankItem, Outcome
from aso.money.payments.bank.reading import own_accounts, read_statements
from aso.money.payments.bank.repeats import find_repeats, newest_item_id
from aso.money.payments.bank.statement import CROWNS, Item, Statement
from aso.money.payments.bank.storing import Source, store_incoming, store_outgoing, store_reversals

Store = Callable[[Source, Sequence[Item]], Sequence[int]]

# With as many items as take about a tenth of a second. In this order a refund finds the credit
# that came with the same statement, and a reversal its original.
_STEPS: dict[Store, int] = {store_incoming: 80, store_outgoing: 250, store_reversals: 20}
_FURTHEST_VALUE_DATE = 5 * DAY


class LeftOut(StrEnum):
    """Why an item is not stored."""

    ALREADY_LOADED = "alreadyLoaded"
    OTHER_ACCOUNT = "otherAccount"
    OTHER_CURRENCY = "otherCurrency"
    PENDING = "pending"
    NO_AMOUNT = "noAmount"


@dataclass
class _Line:
    item: Item
    left_out: LeftOut | None
    stored_id: int | None = None


def start_loading(actor: Actor, content: bytes) -> Job:
    upload_id = store_file("statement", io.BytesIO(content))
    start_writing()
    return start_job(actor, load_statements, {"uploadId": upload_id, "key": secrets.token_hex(8)})


@job_kind
def load_statements(run: Run) -> dict[str, Any]:
    if run.earlier_result:
        return dict(run.earlier_result)
    own = own_accounts()
    # Its upload is nobody's, so that only this job reads it.
    with unscoped():
        statements = read_statements(content_of(run.arguments["uploadId"]), own)
    total = sum(len(statement.items) for statement in statements)
    all_lines: list[_Line] = []
    for statement in statements:
        account = own.find(statement.account)
        lines = [_Line(item, _why_left_out(item, statement, account)) for item in statement.items]
        source = Source(
            load_key=run.arguments["key"], format=statement.format, own_account=account or ""
        )
        for left in _load(source, [line for line in lines if not line.left_out]):
            run.report((len(all_lines) + len(lines) - left) / total)
        all_lines += lines
    result = _result_of(all_lines, run.arguments["key"])
    with short_transaction(), unscoped():
        run.commit_to(result)
        # It is full of names, and anonymising could not reach into it.
        forget_file(run.arguments["uploadId"])
    return result


def _why_left_out(item: Item, statement: Statement, own_account: str | None) -> LeftOut | None:
    if own_account is None:
        return LeftOut.OTHER_ACCOUNT
    if item.currency != CROWNS or statement.currency != CROWNS:
        return LeftOut.OTHER_CURRENCY
    if item.is_pending or item.date > clock.today() + _FURTHEST_VALUE_DATE:
        return LeftOut.PENDING
    return None if item.amount else LeftOut.NO_AMOUNT


def _load(source: Source, lines: Sequence[_Line]) -> Iterator[int]:
    """Gives each line its stored item. After each transaction it tells how many are left."""
    new = dict(enumerate(line.item for line in lines))

    def note_stored(ids: dict[int, int]) -> None:
        for position, id in ids.items():
            lines[position].stored_id = id
            del new[position]

    db.session.rollback()
    seen_id = newest_item_id()
    note_stored(find_repeats(new, source.format, source.own_account, after_id=0))
    for store, size in _STEPS.items():
        while _next_for(store, new, 1):
            with short_transaction():
                if newest_item_id() > seen_id:
                    # A colleague is loading too, perhaps the same days.
                    note_stored(find_repeats(new, source.format, source.own_account, seen_id))
                positions = _next_for(store, new, size)
                ids = store(source, [new[position] for position in positions])
                note_stored(dict(zip(positions, ids, strict=True)))
                seen_id = newest_item_id()
            yield len(new)


def _next_for(store: Store, items: dict[int, Item], most: int) -> list[int]:
    positions = (position for position, item in items.items() if _store_for(item) is store)
    return list(islice(positions, most))


def _store_for(item: Item) -> Store:
    if item.is_reversal:
        return store_reversals
    return store_incoming if item.amount > 0 else store_outgoing


def _result_of(lines: Sequence[_Line], load_key: str) -> dict[str, Any]:
    outcomes: dict[int | None, Outcome] = {}
    for ids in batches([line.stored_id for line in lines if line.stored_id]):
        own = select(BankItem.id, BankItem.outcome).where(BankItem.id.in_(ids))
        for id, stored in db.session.execute(own.filter_by(load_key=load_key)):
            outcomes[id] = stored
    counts = {Outcome.MATCHED: 0, Outcome.UNMATCHED: 0}
    skipped = []
    for line in lines:
        # Taken out, since a file may hold one statement twice.
        outcome = outcomes.pop(line.stored_id, None)
        if outcome in counts:
            counts[outcome] += 1
        else:
            skipped.append(_named(line.item, outcome or line.left_out or LeftOut.ALREADY_LOADED))
    return {
        "matched": counts[Outcome.MATCHED],
        "unmatched": counts[Outcome.UNMATCHED],
        "skipped": len(skipped),
        "skippedItems": skipped,
    }


def _named(item: Item, reason: str) -> dict[str, Any]:
    return {
        "date": item.date.isoformat(),
        "amount": f"{item.amount:.2f}",
        "currency": item.currency[:10],
        "variableSymbol": item.variable_symbol,
        "name": item.name,
        "reason": reason,
    }
