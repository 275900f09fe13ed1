"""The made-up hauler's invoices, tickets and routes.

Last month is left for the visitor to close.
"""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from random import Random

from sqlalchemy import select

from aso.demo.bank import seed_bank
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.sequencing import ordered_route
from aso.dispatch.routes.storing import store_route
from aso.foundation.company.models import the_company
from aso.foundation.company.series import next_numbers, set_next_numbers
from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day, month_end
from aso.foundation.core.events import gathering
from aso.insight.waste_records.models import WasteCode
from aso.money.invoices.drafts import drafts_due, store_drafts
from aso.money.invoices.issuing import issue_current, to_issue
from aso.money.invoices.models import Invoice
from aso.money.invoices.numbering import Numbering
from aso.money.payments.marking import mark_paid
from aso.records.customers.models import Customer
from aso.records.fleet.models import Depot, Vehicle
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.actions import WeighingEdit, record_weighing
from aso.work.weighings.models import Weighing

_WASTE = {
    "200101": "Papír a lepenka",
    "200102": "Sklo",
    "200139": "Plasty",
    "200201": "Biologicky rozložitelný odpad",
    "200301": "Směsný komunální odpad",
    "200307": "Objemný odpad",
}
# As far back as the statistics open, so that their margins are known.
_DAYS_ON_RECORD = 28 * DAY


def seed_paperwork(random: Random, start: date) -> None:
    today = clock.today()
    db.session.add_all(WasteCode(code=code, name=name) for code, name in _WASTE.items())
    _weigh(random, today - _DAYS_ON_RECORD)
    last_month = (today.replace(day=1) - DAY).replace(day=1)
    for to_date in sorted({month_end(day) for day in each_day(start, last_month - DAY)}):
        _invoice(random, to_date)
    seed_bank()


def seed_past_routes() -> None:
    today = clock.today()
    drivers = db.session.scalars(select(Vehicle.driver_id).order_by(Vehicle.id))
    driver_ids = [id for id in drivers if id]
    for day in each_day(today - _DAYS_ON_RECORD, today - DAY):
        for driver_id, crew in zip(driver_ids, Crew.of_each(driver_ids, day), strict=True):
            if crew.pickups:
                store_route(SYSTEM, driver_id, day, ordered_route(crew, []))


@gathering()
def _weigh(random: Random, since: date) -> None:
    site_of = {id: site.id for site in db.session.scalars(select(Depot)) for id in site.service_ids}
    done = select(Pickup).where(
        Pickup.state == PickupState.DONE, Pickup.date >= since, Pickup.skip_action.is_(None)
    )
    loads: dict[tuple[date, int | None, str | None, int], Decimal] = defaultdict(Decimal)
    for pickup in db.session.scalars(done.order_by(Pickup.date, Pickup.id)):
        service = pickup.service
        load = (pickup.date, pickup.driver_id, service.waste_code, site_of[service.id])
        loads[load] += pickup.weight_kg or pickup.quantity * (service.typical_kg or 0)
    for number, ((day, driver_id, code, site_id), kg) in enumerate(loads.items(), 4100):
        assert code
        ticket = WeighingEdit(
            date=day,
            driver_id=driver_id,
            waste_code=code,
            depot_id=site_id,
            number=f"V{number}",
            net_kg=Decimal(round(kg * random.randrange(90, 115) / 500) * 5),
        )
        record_weighing(Weighing(), ticket)


def _invoice(random: Random, to_date: date) -> None:
    company = the_company()
    issue_date = to_date + DAY
    year = issue_date.year
    set_next_numbers(company, {year: next_numbers(company).get(year, 1)}, "nextInvoiceNumbers")
    customer_ids = db.session.scalars(select(Customer.id)).all()
    ids = store_drafts(drafts_due(customer_ids, to_date))
    with gathering():
        for id, charges in to_issue(ids, customer_ids).charges.items():
            draft = db.session.get_one(Invoice, id)
            issue_current(SYSTEM, draft, charges, issue_date, Numbering(company))
    paid: dict[date, list[Invoice]] = defaultdict(list)
    issued = select(Invoice).where(Invoice.id.in_(ids)).order_by(Invoice.id)
    for invoice in db.session.scalars(issued).all():
        if random.random() < 0.93:
            paid[min(issue_date + random.randrange(3, 18) * DAY, clock.today())].append(invoice)
    for day, invoices in sorted(paid.items()):
        mark_paid(invoices, day)
