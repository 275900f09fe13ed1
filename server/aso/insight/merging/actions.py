"""Making one customer of two.

The work moves place by place, each with its link, so that it is served throughout. The account
moves last and at once, and only then is the emptied customer deactivated.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select, union, update

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import gathering, publish
from aso.foundation.core.models import table
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.steps.kinds import stepped
from aso.foundation.steps.waiting import start_writing_between_changes
from aso.insight.merging import terms
from aso.insight.merging.tables import Merge, move_other_rows, move_rows_at
from aso.insight.waste_records.months import outdate_for_customer
from aso.money.invoices.models import Invoice
from aso.money.payments.settling import settle
from aso.records.accounts.logins import end_logins
from aso.records.accounts.models import User
from aso.records.audit.trail import note_changed
from aso.records.customers.events import CustomerActivationChanged, PlaceLinkChanged
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.notes.models import CustomerNote
from aso.work.customer_mail import handing_over

_AT_PLACES = ("customer_places", "plans", "usings", "skip_hires")
_ADDRESS = ("street", "city", "postal_code", "country")
_FILLED_IN = ("ico", "dic", "email", "phone", "due_days", "order_number", "vat_treatment", "note")


def require_mergeable(emptied: Customer, kept: Customer) -> None:
    if emptied.id == kept.id:
        raise invalid("intoId", "sameCustomer")
    if emptied.merged_into_id or kept.merged_into_id:
        raise conflict("CUSTOMER_MERGED", "This customer has been merged into another.")
    # Merging would start again the plans that deactivating has stopped.
    if not emptied.is_active or not kept.is_active:
        raise conflict("MERGE_INACTIVE", "Only active customers can be merged. Restore them first.")


def merge_customers(actor: Actor, merge: Merge) -> None:
    """Repeating it changes nothing."""
    start_writing_between_changes()
    emptied = db.session.get_one(Customer, merge.emptied_id, populate_existing=True)
    kept = db.session.get_one(Customer, merge.kept_id, populate_existing=True)
    if emptied.merged_into_id == kept.id:
        return
    require_mergeable(emptied, kept)
    emptied.merged_into_id = kept.id
    handing_over.begin(emptied.id, kept.id)
    db.session.flush()

    place_ids = _places_of(emptied.id)
    if merge_places.is_large(place_ids):
        merge_places.later(actor, place_ids, merge)
        finish_merge.later(actor, [merge])
    else:
        finish_merge(actor, [merge])


def _places_of(customer_id: int, among: Sequence[int] | None = None) -> list[int]:
    used = []
    for name in _AT_PLACES:
        rows = table(name).c
        theirs: ColumnElement[bool] = rows.customer_id == customer_id
        if among is not None:
            theirs = rows.pickup_place_id.in_(among) & (rows.customer_id + 0 == customer_id)
        used.append(select(rows.pickup_place_id).where(theirs))
    return sorted(db.session.scalars(union(*used)))


@stepped(size=8, queue="customers")
def merge_places(actor: Actor, place_ids: Sequence[int], merge: Merge) -> None:
    shared_ids = _places_of(merge.kept_id, among=place_ids)
    _move_links(merge, place_ids)
    move_rows_at(merge, place_ids)
    handing_over.move_sites(merge.emptied_id, merge.kept_id, place_ids)
    db.session.expire_all()
    # There, one's link may serve the other's plans, and one's plan on call the other's orders.
    with gathering():
        for link in _links_of(merge.kept_id, shared_ids):
            publish(PlaceLinkChanged(actor, link))


def _links_of(customer_id: int, place_ids: Sequence[int]) -> list[CustomerPlace]:
    there = select(CustomerPlace).where(CustomerPlace.pickup_place_id.in_(place_ids))
    return [link for link in db.session.scalars(there) if link.customer_id == customer_id]


def _move_links(merge: Merge, place_ids: Sequence[int]) -> None:
    kept_links = {link.pickup_place_id: link for link in _links_of(merge.kept_id, place_ids)}
    for link in _links_of(merge.emptied_id, place_ids):
        kept = kept_links.get(link.pickup_place_id)
        if kept is None:
            link.customer_id = merge.kept_id
        else:
            kept.icp = kept.icp or link.icp
            kept.contact_phone = kept.contact_phone or link.contact_phone
            db.session.delete(link)
    db.session.flush()


@stepped(size=1, queue="customers")
def finish_merge(actor: Actor, merges: Sequence[Merge]) -> None:
    for merge in merges:
        # All of a small customer's, or those that a large one has got since its merge began.
        merge_places.work(actor, _places_of(merge.emptied_id), merge)
        move_other_rows(merge)
        terms.move_offers(merge)
        terms.move_fees(merge)
        terms.move_populations(merge)
        _move_logins(merge)
        handing_over.end(merge.emptied_id)
        outdate_for_customer(merge.emptied_id)
        # Whoever next reads the drafts gets them made again, one for each month.
        drafts = update(Invoice).where(
            Invoice.customer_id == merge.kept_id, Invoice.number.is_(None)
        )
        db.session.execute(drafts.values(fingerprint=None))
        _join_records(actor, merge)
        settle([merge.kept_id, merge.emptied_id])
        with gathering():
            terms.charge_by_joint_terms(merge.kept_id)


def _move_logins(merge: Merge) -> None:
    users = db.session.scalars(select(User).filter_by(customer_id=merge.emptied_id)).all()
    # The kept customer may have been deactivated since the merge began.
    is_suspended = not db.session.get_one(Customer, merge.kept_id).is_active
    for user in users:
        user.customer_id = merge.kept_id
        user.is_suspended = is_suspended
    # An open browser knows its customer's id.
    end_logins([user.id for user in users])


def _join_records(actor: Actor, merge: Merge) -> None:
    emptied = db.session.get_one(Customer, merge.emptied_id)
    kept = db.session.get_one(Customer, merge.kept_id)
    db.session.add(
        CustomerNote(
            customer_id=kept.id, author_id=actor.id, is_of_merge=True, text=_described(emptied)
        )
    )
    _fill_in(kept, emptied)
    kept.is_reminder_exempt = kept.is_reminder_exempt or emptied.is_reminder_exempt
    note_changed("customers", {kept.id: {"merged_from": (None, emptied.name)}})
    for earlier in db.session.scalars(select(Customer).filter_by(merged_into_id=emptied.id)):
        earlier.merged_into_id = kept.id
    emptied.is_active = False
    db.session.flush()
    publish(CustomerActivationChanged(actor, emptied))


def _fill_in(kept: Customer, emptied: Customer) -> None:
    """Only what the kept customer lacks."""
    names = [name for name in _FILLED_IN if getattr(kept, name) is None]
    if emptied.street and not kept.street:
        names += _ADDRESS
    for name in names:
        setattr(kept, name, getattr(emptied, name))
    if kept.external_id is None:
        # It is unique, so one must give it up before the other takes it.
        external_id, emptied.external_id = emptied.external_id, None
        db.session.flush()
        kept.external_id = external_id


def _described(customer: Customer) -> str:
    facts = [customer.name, customer.ico, customer.street, customer.city]
    facts += [customer.phone, customer.email, customer.external_id, customer.note]
    return ", ".join(filter(None, facts))
