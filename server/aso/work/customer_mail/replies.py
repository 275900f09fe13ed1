"""Mail that answers the customer at once: an order's confirmation, and a complaint's outcome."""

from collections import defaultdict
from collections.abc import Sequence

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.phrases import Language
from aso.foundation.core.settings import settings
from aso.work.calendar.visits import Site, order_key, stored_visits, visit_of_order
from aso.work.complaints.events import ComplaintAnswered
from aso.work.complaints.models import Complaint
from aso.work.customer_mail import memory, phrases
from aso.work.customer_mail.readers import mail_reader, readers_of
from aso.work.customer_mail.skip_prices import prices_in_words
from aso.work.customer_mail.wording import Item, cost_in_words, line_of
from aso.work.pickups.models import Pickup
from aso.work.skips.events import SkipHireChanged
from aso.work.skips.prices import prices_of_hire
from aso.work.usings.costs import costs_of_orders
from aso.work.usings.events import UsingChanged
from aso.work.usings.models import Using


def confirm_order(event: UsingChanged) -> None:
    order = event.using
    if not event.is_new or order.date < clock.today() or settings().mail_server is None:
        return
    site = Site(order.customer_id, order.pickup_place_id)
    memory.remember_confirmed(site, order_key(order.id), visit_of_order(order))
    # The complaint's own mail announces a free visit.
    if event.makes_amends:
        return
    for user in readers_of(order.customer_id):
        line = _line_of_order(Language(user.locale), order)
        mail_reader(user, phrases.ORDERED, [line], f"/serviceUsings/{order.id}/show")


def confirm_skip_job(event: SkipHireChanged) -> None:
    if event.new_job_id is None or settings().mail_server is None:
        return
    job = db.session.get_one(Pickup, event.new_job_id)
    if job.date < clock.today():
        return
    [stored] = stored_visits(Pickup.id == job.id)
    memory.remember_confirmed(stored.site, stored.key, stored.visit)
    prices = prices_of_hire(event.hire.id, job.date)
    for user in readers_of(job.customer_id):
        language = Language(user.locale)
        told = [line_of(language, _item(job)), prices_in_words(language, prices, job.skip_action)]
        mail_reader(user, phrases.ORDERED, told, f"/skipHires/{event.hire.id}/show")


def answer_complaints(events: Sequence[ComplaintAnswered]) -> None:
    if settings().mail_server is None:
        return
    by_customer: dict[int, list[Complaint]] = defaultdict(list)
    for event in events:
        by_customer[event.complaint.customer_id].append(event.complaint)
    for customer_id, theirs in by_customer.items():
        path = f"/complaints/{theirs[0].id}/show" if len(theirs) == 1 else "/complaints"
        for user in readers_of(customer_id):
            language = Language(user.locale)
            paragraphs = []
            for complaint in theirs:
                paragraphs += _outcome(language, complaint)
            mail_reader(user, phrases.COMPLAINT_ANSWERED, paragraphs, path)


def _outcome(language: Language, complaint: Complaint) -> list[str]:
    pickup = db.session.get_one(Pickup, complaint.pickup_id)
    heading = phrases.COMPLAINT_RESOLVED if complaint.is_resolved else phrases.COMPLAINT_OPEN
    paragraphs = [f"{language.say(heading)}\n{line_of(language, _item(pickup))}"]
    if complaint.answer:
        paragraphs.append(f"{language.say(phrases.OUR_ANSWER)}\n{complaint.answer}")
    if complaint.service_using_id:
        repeat = db.session.get_one(Using, complaint.service_using_id)
        if not repeat.is_cancelled and repeat.date >= clock.today():
            line = _line_of_order(language, repeat)
            paragraphs.append(f"{language.say(phrases.FREE_VISIT)}\n{line}")
    return paragraphs


def _line_of_order(language: Language, order: Using) -> str:
    remarks = [language.say(phrases.EXPRESS)] if order.is_express else []
    cost = costs_of_orders([order.id]).get(order.id)
    if cost:
        remarks.append(cost_in_words(language, cost))
    return line_of(language, _item(order, ", ".join(remarks)))


def _item(work: Pickup | Using, remark: str | None = None) -> Item:
    return Item(
        day=work.date,
        place=work.pickup_place.name,
        service=work.service.name,
        quantity=work.quantity,
        remark=remark,
        skip_action=work.skip_action if isinstance(work, Pickup) else None,
    )
