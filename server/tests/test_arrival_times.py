"""Times that follow the day. Stops are ten minutes apart, and each takes five."""

from datetime import datetime, time, timedelta

import pytest

from aso.dispatch.routes.drafts import StopDraft
from aso.dispatch.routes.forecast import forecast_of
from aso.dispatch.routes.models import Part, StopKind
from aso.dispatch.routes.sightings import Sighting
from aso.dispatch.routes.timetable import Timetable, Work
from aso.records.fleet.models import Vehicle
from tests.support.installation import MONDAY, instant, set_clock

TUESDAY = "2027-03-02"
# Ten minutes of driving, on straight lines at this latitude.
STEP = 0.052935


def clock_time(moment):
    """To the nearest minute."""
    return f"{datetime.fromisoformat(moment) + timedelta(seconds=30):%H:%M}"


class Day:
    """From the yard at 8:00 to A, B, C and D in a row, then to a site beside D, and home."""

    def __init__(self, company, windows=None, **vehicle):
        self.company = company
        service = company.service(minutes=5, wasteCode="200301")
        self.driver = company.crew([service], **{"shiftFrom": "08:00"} | vehicle)
        self.site = company.site(lon=16.5 + 4 * STEP, name="Site")
        self.whose = {"date": MONDAY, "driverId": self.driver.id}
        self.pickups = {}
        for number, name in enumerate("ABCD", start=1):
            place = company.place(
                name=name, lon=16.5 + number * STEP, **(windows or {}).get(name, {})
            )
            work = company.work(place=place, service=service)
            self.pickups[name] = company.order(work, self.driver)
        set_clock(MONDAY, "07:50")
        ids = [pickup["id"] for pickup in self.pickups.values()]
        company.admin.call("board/order", self.whose | {"pickupIds": ids})

    def report(self, name, now, state="done", by=None, **fields):
        set_clock(MONDAY, now)
        (by or self.driver).report(self.pickups[name], state, **fields)

    def unload(self, now):
        set_clock(MONDAY, now)
        ticket = {"date": MONDAY, "time": now, "wasteCode": "200301", "netKg": 90}
        self.driver.post("weighings", ticket | {"depotId": self.site["id"]})

    def stops(self):
        return self.driver.get("routes/day")["route"]["stops"]

    def times(self):
        """Of A to D, the site and the yard."""
        return " ".join(clock_time(stop["eta"]) for stop in self.stops()[1:])

    def timeline(self):
        [lane] = self.company.admin.get("board", date=MONDAY)["lanes"]
        return lane["timeline"]

    def span(self, name):
        pickup = self.pickups[name]
        arrival = self.company.login_of(pickup).get(f"pickups/{pickup['id']}/arrival")
        assert arrival.keys() == {"earliest", "latest"}
        return arrival["earliest"] and f"{arrival['earliest'][11:16]}-{arrival['latest'][11:16]}"


AS_PLANNED = "08:10 08:25 08:40 08:55 09:00 09:55"


@pytest.mark.both_databases
def test_a_report_moves_the_rest_on_every_screen_and_its_undo_moves_it_back(company):
    day = Day(company)
    assert day.times() == AS_PLANNED
    day.report("A", "08:18")
    assert day.times() == "08:18 08:28 08:43 08:58 09:03 09:58"
    assert clock_time(day.stops()[2]["plannedEta"]) == "08:25"
    timeline = day.timeline()
    assert [visit["eta"] for visit in timeline["visits"]] == [stop["eta"] for stop in day.stops()]
    assert company.admin.get("routes/current", **day.whose)["stops"] == day.stops()
    assert (timeline["lastReport"]["name"], round(timeline["delayS"] / 60)) == ("A", 3)

    day.report("A", "08:19", "planned")
    assert (day.times(), day.timeline()["lastReport"]) == (AS_PLANNED, None)


def test_reports_from_an_offline_phone_count_by_the_time_of_the_work(company):
    day = Day(company)
    day.report("B", "08:44", at=instant(MONDAY, "08:35").isoformat())
    day.report("A", "08:44", at=instant(MONDAY, "08:20").isoformat())
    assert day.times() == "08:20 08:35 08:45 09:00 09:05 10:00"
    # A corrected weight does not take the truck back.
    day.report("A", "08:45", weightKg=30)
    assert day.timeline()["lastReport"]["name"] == "B"


def test_after_one_stop_out_of_turn_the_truck_returns_and_after_two_it_has_gone_on(company):
    day = Day(company)
    day.report("B", "08:25")
    assert day.times() == "08:35 08:25 09:00 09:15 09:20 10:15"
    day.report("C", "08:40")
    assert day.times() == "09:25 08:25 08:40 08:50 10:00 10:55"


def test_a_silent_truck_slides_and_misses_its_window_and_its_shift(company):
    day = Day(company, {"D": {"windowFrom": "08:00", "windowTo": "09:10"}}, shiftTo="10:15")
    day.report("A", "08:15")
    stamp = company.admin.get("board", date=MONDAY)["stamp"]
    assert (day.timeline()["overtimeS"], day.stops()[4]["fault"]) == (0, None)

    set_clock(MONDAY, "09:02")
    assert day.times() == "08:15 08:55 09:10 09:25 09:30 10:25"
    [lane] = company.admin.get("board", date=MONDAY, since=stamp)["lanes"]
    timeline = lane["timeline"]
    assert (timeline["isSilent"], round(timeline["overtimeS"] / 60)) == (True, 10)
    assert [round(visit["lateS"] / 60) for visit in timeline["visits"]] == [0, 0, 0, 0, 15, 0, 0]
    assert day.stops()[4]["fault"] == "late"

    # It had only lost its signal.
    day.report("B", "09:03", at=instant(MONDAY, "08:35").isoformat())
    day.report("C", "09:03", at=instant(MONDAY, "08:52").isoformat())
    assert (day.timeline()["isSilent"], day.stops()[4]["fault"]) == (False, None)


def test_waiting_for_a_window_absorbs_a_delay_and_the_break_is_still_taken(company):
    day = Day(company, {"B": {"windowFrom": "09:30"}}, shiftTo="11:00", breakMinutes=30)
    planned = day.times()
    assert any(stop["breakS"] for stop in day.stops())
    day.report("A", "08:40")
    assert day.times() == "08:40" + planned[5:]


def test_a_ticket_shows_the_truck_at_the_site(company):
    day = Day(company)
    for name, at in zip("ABCD", ("08:15", "08:30", "08:45", "09:00"), strict=True):
        day.report(name, at)
    stamp = company.admin.get("board", date=MONDAY)["stamp"]
    day.unload("09:40")
    [lane] = company.admin.get("board", date=MONDAY, since=stamp)["lanes"]
    assert lane["timeline"]["lastReport"]["name"] == "Site"
    assert day.times().endswith("09:41 10:21")


def test_an_early_unloading_does_not_stand_for_the_planned_one(company):
    day = Day(company)
    day.report("A", "08:15")
    day.unload("09:00")
    assert day.times().startswith("08:15 09:21")
    for name, at in zip("BCD", ("09:25", "09:40", "09:55"), strict=True):
        day.report(name, at)
    assert day.times().endswith("09:55 09:55 10:50")


def test_the_office_moves_the_truck_only_by_a_stop_that_is_done(company, admin):
    day = Day(company)
    day.report("D", "07:55", "failed", by=admin, reason="locked")
    assert day.timeline()["lastReport"] is None
    day.report("A", "08:19", by=admin)
    assert day.times().startswith("08:19 08:29 08:44")


def test_a_crew_that_works_from_paper_keeps_its_plan(company, admin):
    day = Day(company)
    ids = [pickup["id"] for pickup in day.pickups.values()]
    admin.call("board/printed", day.whose | {"pickupIds": ids})
    set_clock(MONDAY, "11:00")
    assert (day.times(), day.timeline()["isSilent"], day.span("A")) == (AS_PLANNED, False, None)


def test_a_customer_gets_a_span_for_their_own_pickup_only(company):
    day = Day(company, {"D": {"windowFrom": "10:00"}})
    assert [day.span(name) for name in "ACD"] == ["07:30-08:30", "08:00-09:00", "10:00-11:00"]
    day.report("A", "08:45")
    assert [day.span(name) for name in "AC"] == [None, "08:30-09:30"]
    # A silent truck may come at any moment, or as late as the board has it.
    set_clock(MONDAY, "10:25")
    assert day.span("D") == "10:00-11:30"
    for later in ((MONDAY, "15:00"), (TUESDAY, "00:10")):
        set_clock(*later)
        assert day.span("D") is None

    stranger = company.login_of(day.pickups["A"])
    stranger.get(f"pickups/{day.pickups['C']['id']}/arrival", 404)
    company.driver().get(f"pickups/{day.pickups['C']['id']}/arrival", 404)
    unassigned = company.order()
    assert company.admin.get(f"pickups/{unassigned['id']}/arrival")["earliest"] is None


def test_a_night_shift_with_a_pickup_of_two_loads_and_a_break_before_the_site(app):
    def stop(kind, at, drive_minutes, **fields):
        eta = instant(MONDAY if at > "12" else TUESDAY, at)
        return StopDraft(
            kind=kind, name="", lat=49, lon=16, eta=eta, drive_s=60 * drive_minutes, **fields
        )

    stops = [
        stop(StopKind.YARD, "23:00", 0, depot_id=1),
        stop(StopKind.PICKUP, "23:10", 10, pickup_ids=[7], part=Part(0, 1, 2)),
        stop(StopKind.DISPOSAL, "23:30", 10, depot_id=2),
        stop(StopKind.PICKUP, "23:55", 10, pickup_ids=[7], part=Part(1, 1, 2)),
        stop(StopKind.DISPOSAL, "00:45", 10, depot_id=2, break_s=1800),
        stop(StopKind.YARD, "01:10", 10, depot_id=1),
    ]
    timetable = Timetable(
        day=instant(MONDAY).date(),
        stops=stops,
        work={7: Work(is_open=True, seconds=1200, window_from=None, window_to=time(0, 15))},
        vehicle=Vehicle(shift_from=time(23), shift_to=time(1, 30)),
        depots={},
    )
    ticket = Sighting(at=instant(TUESDAY, "00:10"), name="", lat=49, lon=16, depot_id=2)
    set_clock(TUESDAY, "00:12")
    with app.app_context():
        forecast = forecast_of(timetable, [ticket], is_printed=False)
        assert timetable.shift.closes == instant(TUESDAY, "01:30")
    ahead = [(each.eta, each.late_s) for each in forecast.timings if each.is_ahead]
    expected = [("00:20", 300), ("01:10", 0), ("01:35", 0)]
    assert ahead == [(instant(TUESDAY, at), late_s) for at, late_s in expected]


@pytest.mark.both_databases
def test_the_week_has_each_days_trucks_and_hours(company, admin):
    day = Day(company)
    service = company.service(minutes=6)
    company.plan(company.work(service=service), driverId=day.driver.id, quantity=2)
    company.order(company.work(service=service), date=TUESDAY)

    monday, tuesday = admin.get("board/days", fromDate=MONDAY, toDate="2027-03-07")
    [truck] = monday["trucks"]
    assert (round(truck["durationS"] / 60), truck["precision"]) == (115 + 12, "estimated")
    assert truck["vehicle"]["id"] == day.driver.vehicle["id"]
    assert (tuesday["trucks"], tuesday["unassignedS"]) == ([], 360)
    day.driver.call("routes/generate")
    [monday] = admin.get("board/days", fromDate=MONDAY, toDate=TUESDAY, driverId=day.driver.id)
    assert monday["trucks"][0]["precision"] == "routed"

    [projected] = admin.get("board/days", fromDate="2027-09-06", toDate="2027-09-12")
    # Its one pickup, with the driving and the unloading of the last Monday.
    [truck] = projected["trucks"]
    work_at_other_stops = 4 * 300
    assert truck["durationS"] == monday["trucks"][0]["durationS"] - work_at_other_stops
    company.order(company.work(service=service), day.driver, date=TUESDAY)
    [tuesday] = admin.get("board/days", fromDate=TUESDAY, toDate=TUESDAY)
    assert (truck["precision"], tuesday["trucks"][0]["precision"]) == ("estimated", "atLeast")
    admin.get("board/days", 422, fromDate=MONDAY, toDate="2027-09-12")
    day.driver.get("board/days", 403, fromDate=MONDAY, toDate=MONDAY)
