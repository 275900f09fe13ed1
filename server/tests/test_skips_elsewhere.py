"""What tickets, waste records, mail and the stock make of skips."""

import pytest

from tests.support.importing import held, run_import, table
from tests.support.installation import MONDAY, set_clock
from tests.support.skip_books import RATES
from tests.test_customer_mail import feed_of, only_text

RUBBLE, MIXED = "170101", "170904"


@pytest.fixture
def yard(company):
    """A driver with two standing skips of rubble, and a landfill."""

    class Yard:
        service = company.skip_service(wasteCode=RUBBLE, typicalKg=2500)
        driver, site = company.driver(), company.site()

        def haul(self, at=None):
            hire = company.standing_hire(company.work(service=self.service))
            job = company.skip_job(hire, "exchange", driver=self.driver)
            if at:
                set_clock(MONDAY, at)
            (self.driver if at else company.admin).report(job, "done")
            return job

        def ticket(self, at, code=RUBBLE):
            set_clock(MONDAY, at)
            return self.driver.post("weighings", self.body(code))

        def body(self, code=RUBBLE):
            return {"date": MONDAY, "depotId": self.site["id"], "wasteCode": code, "netKg": 2000}

    return Yard()


def covered(admin):
    return [ticket["pickupIds"] for ticket in admin.get("weighings", sort=["id", "ASC"])]


def recorded(admin):
    rows = admin.get("wasteRecords", fromDate=MONDAY, toDate=MONDAY, groupBy="code")
    return {row["wasteCode"]: (row["tonnes"], row["pickupCount"]) for row in rows}


@pytest.mark.both_databases
def test_a_delivery_is_on_no_ticket_and_in_no_record(company, admin, yard):
    hire = company.hire(company.work(service=yard.service))
    delivery = {"id": hire["pickupId"]}
    company.assign(yard.driver, delivery)
    yard.driver.report(delivery, "done")
    assert recorded(admin) == {}
    assert yard.ticket("08:05")["pickupIds"] == []
    chosen = yard.body() | {"pickupIds": [delivery["id"]]}
    assert admin.refused("weighings", chosen) == {"pickupIds": "emptySkip"}


def test_a_haul_classed_differently_keeps_its_ticket_and_takes_its_code(admin, yard):
    first = yard.haul("08:01")
    yard.ticket("08:02", MIXED)
    second = yard.haul("08:03")
    ticket = yard.ticket("08:04")
    assert covered(admin) == [[first["id"]], [second["id"]]]
    assert recorded(admin) == {MIXED: (2, 1), RUBBLE: (2, 1)}

    admin.put(f"weighings/{ticket['id']}", {"wasteCode": MIXED})
    assert recorded(admin) == {MIXED: (4, 2)}


def test_two_skips_on_a_truck_share_one_ticket_or_have_one_each(admin, yard):
    ids = [yard.haul("08:01")["id"], yard.haul("08:02")["id"]]
    yard.ticket("08:03")
    assert covered(admin) == [ids]
    yard.ticket("08:04", MIXED)
    assert covered(admin) == [ids[:1], ids[1:]]
    yard.driver.report({"id": ids[1]}, "planned")
    assert covered(admin) == [ids[:1], []]


def test_hauls_from_paper_get_the_tickets_in_turn(admin, yard):
    for code in (RUBBLE, RUBBLE):
        admin.post("weighings", yard.body(code) | {"driverId": yard.driver.id})
    ids = [yard.haul()["id"], yard.haul()["id"]]
    assert covered(admin) == [ids[:1], ids[1:]]


def test_a_ticket_of_another_code_and_no_driver_needs_its_haul_named(admin, yard):
    haul = yard.haul()
    assert admin.post("weighings", yard.body(MIXED))["pickupIds"] == []
    named = admin.post("weighings", yard.body(MIXED) | {"pickupIds": [haul["id"]]})
    assert named["pickupIds"] == [haul["id"]]


@pytest.mark.both_databases
def test_the_stock_of_a_size_serves_every_waste(company, admin):
    rubble, mixed = company.skip_service(), company.skip_service()

    def free_on(day, caller=admin):
        return caller.get("skipHires/availability", serviceId=mixed["id"], date=day)

    assert free_on(MONDAY)["isFree"] is None
    admin.post("skipStocks", {"containerLitres": 7000, "owned": 2})
    standing = company.standing_hire(company.work(service=rubble))
    company.hire(company.work(service=mixed), date="2027-03-03")
    company.skip_job(standing, "remove", "2027-03-04")
    assert [free_on(f"2027-03-0{day}")["free"] for day in (2, 3, 4, 5)] == [1, 0, 0, 1]
    told = free_on("2027-03-03", company.login_of(standing))
    assert told == {"isFree": False, "owned": None, "free": None}
    assert admin.get("skipStocks")[0].items() >= {"onSite": 1, "ordered": 1}.items()


@pytest.mark.both_databases
def test_skips_standing_too_long_come_first_and_are_found_by_number(company, admin):
    patient = company.work(service=company.skip_service(standingDays=90))
    ordered = company.hire()
    old = company.standing_hire(patient, date="2027-01-10")
    late = company.standing_hire(date="2027-02-14", skipNumber="V-12")
    fresh = company.standing_hire(date="2027-02-15")
    hires = admin.get("skipHires", sort=["standingSince", "ASC"])
    assert [hire["id"] for hire in hires] == [each["id"] for each in (late, old, fresh, ordered)]
    assert [hire["isStandingTooLong"] for hire in hires] == [True, False, False, False]
    assert admin.ids("skipHires", isStandingTooLong=True) == [late["id"]]
    [group] = admin.get("search", q="v-12")
    assert group["items"][0]["link"] == f"/skipHires/{late['id']}/show"


def test_mail_and_the_feed_say_what_the_job_is(company, admin, mailbox):
    work = company.work(place=company.place(name="Dvůr"), service=company.skip_service(name="Suť"))
    customer = company.login_of(work)
    hire = company.standing_hire(work, date="2027-02-26")
    assert mailbox.arrived() == []
    job = company.skip_job(hire, "exchange", "2027-03-02")
    assert only_text(mailbox).startswith("- úterý 2. března 2027: Dvůr, Výměna: Suť\n")
    admin.put(f"pickups/{job['id']}", {"date": "2027-03-03"})
    assert "3. března 2027: Dvůr, Výměna: Suť (původně 2. 3. 2027)" in only_text(mailbox)
    summaries = [event["summary"] for event in feed_of(company, customer)]
    assert summaries == ["Přistavení: Suť · Dvůr", "Výměna: Suť · Dvůr"]


def test_the_confirmation_tells_the_hires_own_prices(company, mailbox):
    work = company.work(service=company.skip_service(**RATES, includedKg=1500))
    company.login_of(work)
    company.hire(work, date="2027-03-02", rentPerDay=40)
    told = only_text(mailbox).replace("\xa0", " ").split("\n\n")[1]
    assert told.splitlines() == [
        "Ceny bez DPH:",
        "- Přistavení: 500,00 Kč",
        "- Každý odvoz plného kontejneru: 1 000,00 Kč",
        "- Každá tuna nad 1 500 kg v jednom odvozu: 800,00 Kč",
        "- Nájem od 4. dne po přistavení: 40,00 Kč za den",
    ]


def test_an_import_makes_no_plan_for_a_skip(company):
    company.skip_service(name="Suť")
    rows = table({"service": "Suť", "containerLitres": 7000})
    assert held(run_import(company, rows)) == [(2, "isSkip")]


def test_a_customer_is_anonymised_only_once_the_skip_is_gone(company, admin):
    hire = company.standing_hire(company.work(service=company.skip_service(0)), note="Zelenka")
    url = f"customers/{hire['customerId']}/anonymise"
    assert admin.post(url, {}, 409)["code"] == "SKIP_ON_SITE"
    admin.report({"id": hire["pickupId"]}, "planned")
    admin.call(url, {})
    assert admin.get(f"skipHires/{hire['id']}")["note"] is None


def test_a_skips_job_is_not_fitted_into_a_round(company, admin):
    bin, skip = company.service(), company.skip_service()
    driver = company.crew([bin, skip])
    company.round([company.plan(company.work(service=bin))], driver)
    hire = company.hire(company.work(service=skip), date="2027-03-05")
    admin.put(f"skipHires/{hire['id']}", {"date": "2027-03-08"})
    order = company.order(company.work(service=bin), date="2027-03-08")
    assert order["driverId"] == driver.id
    assert company.fresh({"id": hire["pickupId"]})["driverId"] is None
