"""The made-up hauler's skips: two trucks, and hires in every state."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import count
from random import Random

from aso.demo.facts import FACTS
from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.web.schemas import Data
from aso.insight.waste_records.models import WasteCode
from aso.records.accounts.logins import actor_of
from aso.records.accounts.models import User
from aso.records.customers.models import CustomerPlace
from aso.records.fleet.models import Depot, DepotKind, Vehicle
from aso.records.services.actions import DatedPrice, ServiceFields, create_service
from aso.records.services.models import Service
from aso.work.pickups.actions import assign_driver
from aso.work.pickups.models import Pickup, PickupState, SkipAction
from aso.work.pickups.reports import NewReport, report_state
from aso.work.pickups.snapshots import snapshots
from aso.work.skips.actions import NewHire, NewJob, cancel_hire, order_job, order_skip
from aso.work.skips.models import SkipHire, SkipStock
from aso.work.weighings.actions import WeighingEdit, record_weighing
from aso.work.weighings.models import Weighing

SKIPS = FACTS["skips"]


@dataclass(frozen=True)
class _Kind:
    """A skip service, with who hauls it and where to."""

    service: Service
    driver: User
    site: Depot


def seed_skips(drivers: list[User], yard: Depot, links: list[CustomerPlace], start: date) -> None:
    """The first of `links` is the demo customer's."""
    kinds = _seed_kinds(drivers, yard, start)
    db.session.add_all(WasteCode(code=code, name=name) for code, name in SKIPS["wastes"].items())
    db.session.add_all(
        SkipStock(container_litres=int(litres), owned=owned)
        for litres, owned in SKIPS["stock"].items()
    )
    random = Random(2027)
    own = [link for link in links if link.customer_id == links[0].customer_id]
    others = random.sample([link for link in links if link not in own], len(SKIPS["hires"]))
    story = _Story(random)
    for facts in SKIPS["hires"]:
        link = (own if facts.get("isOwn") else others).pop()
        story.tell(facts, kinds[facts["service"]], link)


def _seed_kinds(drivers: list[User], yard: Depot, start: date) -> list[_Kind]:
    site = Depot(kind=DepotKind.DISPOSAL, **SKIPS["site"])
    kinds = [
        _Kind(_service(facts, start), drivers[facts["truck"]], site) for facts in SKIPS["services"]
    ]
    db.session.flush()
    site.service_ids = [kind.service.id for kind in kinds]
    trucks = [
        Vehicle(
            name=facts["vehicle"],
            yard=yard,
            driver=driver,
            service_ids=[kind.service.id for kind in kinds if kind.driver is driver],
            capacity_kg=Decimal(facts["kg"]),
            skip_slots=facts["full"],
            empty_skip_slots=facts["empty"],
            shift_from=time(6),
            break_minutes=30,
        )
        for driver, facts in zip(drivers, SKIPS["drivers"], strict=True)
    ]
    db.session.add_all([site, *trucks])
    db.session.flush()
    return kinds


def _service(facts: Data, start: date) -> Service:
    return create_service(
        ServiceFields(
            name=facts["name"],
            is_skip=True,
            prices=[DatedPrice(valid_from=start, price=Decimal(facts["price"]))],
            waste_code=facts["code"],
            container_litres=facts["litres"],
            typical_kg=Decimal(facts["kg"]),
            minutes=Decimal(10),
            delivery_price=Decimal(900),
            price_per_tonne=Decimal(facts["perTonne"]),
            rent_per_day=Decimal(60 if facts["litres"] < 10_000 else 100),
            free_days=3,
            included_kg=None if facts["litres"] < 10_000 else Decimal(1000),
        )
    )


class _Story:
    """Makes hires, with their jobs done and weighed up to yesterday."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._skip_numbers = count(11)
        self._ticket_numbers = count(7300)

    def tell(self, facts: Data, kind: _Kind, link: CustomerPlace) -> None:
        """Its days are counted from today."""
        today = clock.today()
        order = NewHire(
            customer_id=link.customer_id,
            pickup_place_id=link.pickup_place_id,
            service_id=kind.service.id,
            date=today + facts["deliver"] * DAY,
            note=facts.get("note"),
        )
        hire = order_skip(SYSTEM, order)
        if facts.get("isCancelled"):
            cancel_hire(SYSTEM, hire)
            return
        self._work(hire, hire.pickup_id, kind, facts)
        for action, days in facts.get("then", []):
            job = NewJob(action=SkipAction(action), date=today + days * DAY)
            self._work(hire, order_job(SYSTEM, hire, job), kind, facts)

    def _work(self, hire: SkipHire, job_id: int, kind: _Kind, facts: Data) -> None:
        """Later days' jobs are left for the visitor to plan."""
        day = db.session.get_one(Pickup, job_id).date
        if day <= clock.today():
            assign_driver(SYSTEM, kind.driver.id, [job_id])
        if day >= clock.today():
            return
        at = clock.instant_of(day, time(7)) + timedelta(minutes=self._random.randrange(420))
        number = f"K{(hire.service.container_litres or 0) // 1000}-{next(self._skip_numbers)}"
        [job] = snapshots(Pickup.id == job_id)
        is_left = job.skip_action in (SkipAction.DELIVER, SkipAction.EXCHANGE)
        done = NewReport(
            state=PickupState.DONE, at=at, received_at=at, skip_number=number if is_left else None
        )
        report_state(actor_of(kind.driver), job, done)
        if job.skip_action != SkipAction.DELIVER:
            self._weigh(job_id, at, kind, facts.get("classedAs", kind.service.waste_code))

    def _weigh(self, job_id: int, loaded_at: datetime, kind: _Kind, code: str | None) -> None:
        kg = (kind.service.typical_kg or 0) * self._random.randrange(70, 130) / 100
        ticket = WeighingEdit(
            date=loaded_at.date(),
            time=(loaded_at + timedelta(minutes=25)).time(),
            driver_id=kind.driver.id,
            depot_id=kind.site.id,
            waste_code=code,
            number=f"R{next(self._ticket_numbers)}",
            net_kg=Decimal(round(kg / 20) * 20),
            pickup_ids=[job_id],
        )
        record_weighing(Weighing(), ticket)
