"""Which trucks a designed week may send out on each day, and with whom."""

from collections import Counter, defaultdict

from sqlalchemy import select

from aso.dispatch.week.design.day_choices import FORTNIGHT, WORKING_DAYS, days_in, weekday_of
from aso.dispatch.week.design.standing import Standing
from aso.dispatch.week.lanes import vehicle_of_round
from aso.foundation.core.database import db
from aso.records.accounts.models import User
from aso.records.fleet.models import Vehicle

# The trucks that may go out on one day, each with its driver if it has one.
_Crews = dict[Vehicle, int | None]


class Staffing:
    """A truck goes out where it does now, and on other working days if its driver is free.

    Any other goes out only for a service that would otherwise have no truck.
    """

    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._able_ids = set(db.session.scalars(select(User.id).where(User.can_drive)))
        self._crews: list[_Crews] = [{} for _ in range(FORTNIGHT)]
        # By day, who drives any truck or none.
        self._busy_ids: list[set[int | None]] = [set() for _ in range(FORTNIGHT)]
        self._due_services: list[set[int]] = [set() for _ in range(FORTNIGHT)]
        self._read_present_work()
        self._usual_ids = self._usual_drivers()

        for day in range(FORTNIGHT):
            for vehicle in standing.vehicles:
                may_go = weekday_of(day) in WORKING_DAYS or vehicle in self._crews[day]
                if may_go and self._free_driver(vehicle, day):
                    self._send_out(vehicle, day)
        self._cover_all_services()

    @property
    def is_weekly(self) -> bool:
        return self._crews[:7] == self._crews[7:]

    def goes_out(self, vehicle: Vehicle, day: int) -> bool:
        return vehicle in self._crews[day]

    def driver_of(self, vehicle: Vehicle, day: int) -> int | None:
        return self._crews[day].get(vehicle)

    def _read_present_work(self) -> None:
        standing = self._standing
        for dated in standing.rounds.periods:
            for day in days_in(dated.lineup):
                self._note(vehicle_of_round(dated, standing.fleet), dated.lineup.driver_id, day)
        for id in standing.choices:
            for day in standing.days_of(id):
                self._due_services[day].add(standing.contracts.by_id[id].service_id)
                if standing.round_on(id, day) is None:
                    self._note(standing.vehicle_on(id, day), standing.own_driver(id, day), day)

    def _note(self, vehicle: Vehicle | None, driver_id: int | None, day: int) -> None:
        self._busy_ids[day].add(driver_id)
        if vehicle and not self._crews[day].get(vehicle):
            self._crews[day][vehicle] = driver_id if driver_id in self._able_ids else None

    def _usual_drivers(self) -> dict[Vehicle, list[int]]:
        """Its own first, and then those who drive it on the most days."""
        days: dict[Vehicle, Counter[int | None]] = defaultdict(Counter)
        for crews in self._crews:
            for vehicle, driver_id in crews.items():
                days[vehicle][driver_id] += 1
        usual = {}
        for vehicle in self._standing.vehicles:
            ids = [vehicle.driver_id, *(id for id, _ in days[vehicle].most_common())]
            usual[vehicle] = [id for id in ids if id and id in self._able_ids]
        return usual

    def _free_driver(self, vehicle: Vehicle, day: int) -> int | None:
        return next((id for id in self._usual_ids[vehicle] if id not in self._busy_ids[day]), None)

    def _send_out(self, vehicle: Vehicle, day: int) -> None:
        if not self.driver_of(vehicle, day):
            self._note(vehicle, self._free_driver(vehicle, day), day)

    def _cover_all_services(self) -> None:
        vehicles = self._standing.vehicles
        staffed = {id for each in vehicles if self._usual_ids[each] for id in each.service_ids}
        unstaffed = set().union(*self._due_services) - staffed
        for day, crews in enumerate(self._crews):
            carried = {id for vehicle in crews for id in vehicle.service_ids}
            wanted = self._due_services[day] - carried
            if weekday_of(day) in WORKING_DAYS:
                wanted |= unstaffed
            carriers = [each for each in vehicles if wanted.intersection(each.service_ids)]
            with_drivers = [each for each in carriers if self._free_driver(each, day)]
            left = wanted.difference(*(each.service_ids for each in with_drivers))
            for vehicle in carriers:
                if vehicle in with_drivers or left.intersection(vehicle.service_ids):
                    self._send_out(vehicle, day)
