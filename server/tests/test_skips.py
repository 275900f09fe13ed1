import pytest

from tests.support.company import weekly
from tests.support.installation import MONDAY

TUESDAY, WEDNESDAY, THURSDAY = "2027-03-02", "2027-03-03", "2027-03-04"


def delivery(hire):
    return {"id": hire["pickupId"]}


def now(company, hire):
    return company.admin.get(f"skipHires/{hire['id']}")


def state(company, hire):
    return now(company, hire)["state"]


def refusal(caller, hire, action, date=MONDAY):
    return caller.post(f"skipHires/{hire['id']}/jobs", {"action": action, "date": date}, 409)[
        "code"
    ]


def follow_up(admin, job, action, status=200, **fields):
    return admin.post("pickups/followUp", {"ids": [job["id"]], "action": action, **fields}, status)


def test_a_hire_follows_its_jobs_from_the_order_to_the_removal(company, admin):
    driver, hire = company.driver(), company.hire()
    assert (hire["state"], hire["nextJob"]["skipAction"]) == ("ordered", "deliver")
    company.assign(driver, delivery(hire))
    driver.report(delivery(hire), "done", skipNumber="K-1")
    assert (
        now(company, hire).items()
        >= {"state": "onSite", "deliveredOn": MONDAY, "skipNumber": "K-1", "nextJob": None}.items()
    )

    exchange = company.skip_job(hire, "exchange", TUESDAY, driver)
    removal = company.skip_job(hire, "remove", WEDNESDAY, driver)
    assert (exchange["skipAction"], exchange["skipHireId"]) == ("exchange", hire["id"])
    assert state(company, hire) == "toCollect"

    company.go_to(TUESDAY)
    driver.report(exchange, "done", skipNumber="K-2")
    assert now(company, hire).items() >= {"skipNumber": "K-2", "standingSince": TUESDAY}.items()
    driver.report(exchange, "planned")
    assert now(company, hire).items() >= {"skipNumber": "K-1", "standingSince": MONDAY}.items()
    driver.report(exchange, "done")
    assert now(company, hire)["skipNumber"] is None

    company.go_to(WEDNESDAY)
    driver.report(removal, "done")
    assert now(company, hire).items() >= {"state": "removed", "removedOn": WEDNESDAY}.items()
    assert refusal(admin, hire, "exchange", WEDNESDAY) == "SKIP_REMOVED"
    driver.report(removal, "planned")
    assert now(company, hire).items() >= {"state": "toCollect", "removedOn": None}.items()
    admin.report(removal, "cancelled")
    assert state(company, hire) == "onSite"


def test_impossible_jobs_are_refused(company, admin):
    assert refusal(admin, company.hire(), "remove") == "SKIP_NOT_DELIVERED"
    hire = company.standing_hire()
    assert refusal(admin, hire, "exchange", "2027-02-28") == "SKIP_BEFORE_DELIVERY"
    exchange = company.skip_job(hire, "exchange", WEDNESDAY)
    assert refusal(admin, hire, "exchange", WEDNESDAY) == "SKIP_JOB_WAITING"
    assert refusal(admin, hire, "remove", TUESDAY) == "SKIP_HAS_LATER_JOB"
    company.skip_job(hire, "remove", WEDNESDAY)
    assert refusal(admin, hire, "remove", THURSDAY) == "SKIP_HAS_REMOVAL"
    assert refusal(admin, hire, "empty", THURSDAY) == "SKIP_AFTER_REMOVAL"

    url = f"pickups/{exchange['id']}"
    assert admin.put(url, {"date": THURSDAY}, 409)["code"] == "SKIP_AFTER_REMOVAL"
    assert admin.refused(url, {"quantity": 2}, "PUT") == {"quantity": "oneSkip"}
    assert admin.delete(f"skipHires/{hire['id']}", 409)["code"] == "SKIP_DELIVERED"
    jobs = f"skipHires/{hire['id']}/jobs"
    assert admin.refused(jobs, {"action": "deliver", "date": MONDAY}) == {"action": "choice"}
    assert len(admin.get("pickups", skipHireId=hire["id"])) == 3


def test_a_skip_is_only_hired_and_stays_a_skip(company, admin):
    skip, bin = company.work(service=company.skip_service()), company.work()
    assert admin.refused("serviceUsings", skip | {"date": MONDAY}) == {"serviceId": "isSkip"}
    assert admin.refused("servicePlans", skip | {"rules": weekly(1)}) == {"serviceId": "isSkip"}
    assert admin.refused("skipHires", bin | {"date": MONDAY}) == {"serviceId": "notSkip"}
    company.hire(skip)
    company.order(bin)
    for work, is_skip in ((skip, False), (bin, True)):
        errors = admin.refused(f"services/{work['serviceId']}", {"isSkip": is_skip}, "PUT")
        assert errors == {"isSkip": "serviceUsed"}


def test_a_delivery_under_a_done_exchange_cannot_be_undone(company, admin):
    driver, hire = company.driver(), company.hire()
    company.assign(driver, delivery(hire))
    driver.report(delivery(hire), "done")
    admin.report(company.skip_job(hire, "exchange"), "done")
    assert admin.report(delivery(hire), "planned", 409)["code"] == "SKIP_HAS_HAULS"

    # The driver's word is kept, without effect.
    held = driver.report(delivery(hire), "planned")
    assert (held["state"], held["needsReview"]) == ("done", True)
    review = f"pickups/{hire['pickupId']}/review"
    assert admin.post(review, {"accept": True}, 409)["code"] == "SKIP_HAS_HAULS"
    admin.call(review, {"accept": False})
    assert state(company, hire) == "onSite"


def test_a_haul_reported_before_its_delivery_waits_for_review(company, admin):
    driver, hire = company.driver(), company.standing_hire()
    removal = company.skip_job(hire, "remove", driver=driver)
    admin.report(delivery(hire), "planned")
    assert admin.report(removal, "done", 409)["code"] == "SKIP_NOT_DELIVERED"
    assert driver.report(removal, "done")["needsReview"]
    assert state(company, hire) == "ordered"

    admin.report(delivery(hire), "done")
    admin.call(f"pickups/{removal['id']}/review", {"accept": True})
    assert state(company, hire) == "removed"


def test_an_exchange_that_arrives_after_the_removal_still_counts(company, admin):
    driver, hire = company.driver(), company.standing_hire()
    exchange = company.skip_job(hire, "exchange", TUESDAY, driver)
    removal = company.skip_job(hire, "remove", WEDNESDAY)
    company.go_to(WEDNESDAY)
    admin.report(removal, "done")
    late = driver.report(exchange, "done", at=f"{TUESDAY}T10:00:00+01:00", skipNumber="K-9")
    assert (late["state"], late["needsReview"]) == ("done", False)
    assert now(company, hire).items() >= {"state": "removed", "skipNumber": "K-9"}.items()


def test_a_failed_job_is_tried_again_or_left(company, admin):
    hire = company.hire()
    admin.report(delivery(hire), "failed", reason="blocked")
    assert state(company, hire) == "ordered"
    follow_up(admin, delivery(hire), "move", date=TUESDAY)
    assert now(company, hire)["date"] == TUESDAY

    company.go_to(TUESDAY)
    admin.report(delivery(hire), "done")
    first = company.skip_job(hire, "remove", TUESDAY)
    admin.report(first, "failed", reason="overweight")
    assert state(company, hire) == "toCollect"
    follow_up(admin, first, "close")
    assert state(company, hire) == "onSite"
    company.skip_job(hire, "remove", THURSDAY)
    assert follow_up(admin, first, "retry", 409)["code"] == "SKIP_HAS_REMOVAL"


def test_a_cancelled_delivery_takes_the_waiting_jobs_with_it(company, admin):
    hire = company.standing_hire()
    removal = company.skip_job(hire, "remove", TUESDAY)
    admin.report(delivery(hire), "planned")
    assert admin.delete(f"skipHires/{hire['id']}")["state"] == "cancelled"
    assert company.fresh(removal)["state"] == "cancelled"
    assert admin.report(removal, "planned", 409)["code"] == "SKIP_NOT_DELIVERED"
    admin.report(delivery(hire), "planned")
    assert state(company, hire) == "ordered"


def test_a_former_customers_skip_can_only_be_removed(company, admin):
    work = company.work(service=company.skip_service())
    ordered, standing = company.hire(work, date=TUESDAY), company.standing_hire(work)
    exchange = company.skip_job(standing, "exchange", THURSDAY)
    admin.delete(f"customers/{work['customerId']}")
    assert state(company, ordered) == "cancelled"
    assert company.fresh(exchange)["isWithdrawn"]
    assert refusal(admin, standing, "empty", TUESDAY) == "SKIP_NOT_SERVED"
    assert not company.skip_job(standing, "remove", TUESDAY)["isWithdrawn"]

    admin.call("customers/bulk", {"action": "restore", "ids": [work["customerId"]]})
    assert state(company, ordered) == "ordered"
    # It would come after the removal.
    assert company.fresh(exchange)["isWithdrawn"]


def test_bulk_changes_move_hires_and_closures_leave_them(company, admin):
    hires = [company.hire(), company.hire()]
    ids = [hire["pickupId"] for hire in hires]
    admin.call("pickups/bulk", {"action": "update", "ids": ids, "data": {"date": TUESDAY}})
    admin.post("closures", {"date": TUESDAY, "movedTo": WEDNESDAY})
    assert [now(company, hire)["date"] for hire in hires] == [TUESDAY, TUESDAY]
    admin.call("skipHires/bulk", {"action": "delete", "filter": {}})
    assert [state(company, hire) for hire in hires] == ["cancelled", "cancelled"]


def test_a_job_is_one_skip_and_a_delivery_weighs_nothing(company, admin):
    hire = company.hire()
    admin.report(delivery(hire), "done", quantity=3, weightKg=900)
    done = company.fresh(delivery(hire))
    assert (done["reportedQuantity"], done["weightKg"]) == (None, None)


def test_the_office_corrects_the_number_of_the_skip_on_site(company, admin):
    hire = company.standing_hire(skipNumber="K-1")
    exchange = company.skip_job(hire, "exchange")
    admin.report(exchange, "done")
    admin.put(f"skipHires/{hire['id']}", {"skipNumber": "K-5"})
    assert admin.ids("skipHires", q="k-5") == [hire["id"]]
    admin.report(exchange, "planned")
    assert now(company, hire)["skipNumber"] == "K-1"


@pytest.mark.both_databases
def test_a_customer_orders_and_asks_for_one_thing_at_a_time(company, admin):
    work = company.work(service=company.skip_service())
    customer = company.login_of(work)
    assert customer.refused("skipHires", work | {"date": "2027-02-28"}) == {"date": "inThePast"}
    hire = customer.post("skipHires", work | {"date": TUESDAY})
    assert company.codes_for(admin) == [4]

    company.go_to(TUESDAY)
    admin.report(delivery(hire), "done")
    jobs = f"skipHires/{hire['id']}/jobs"
    asked = customer.post(jobs, {"action": "exchange", "date": WEDNESDAY})
    assert refusal(customer, hire, "remove", THURSDAY) == "SKIP_JOB_WAITING"
    customer.report({"id": asked["pickupId"]}, "cancelled")
    customer.post(jobs, {"action": "remove", "date": THURSDAY})
    assert company.codes_for(admin) == [4, 4, 4]
    company.caller_of("Customer").post(jobs, {"action": "empty", "date": WEDNESDAY}, 404)
    company.clerk("viewer").post(jobs, {"action": "empty", "date": WEDNESDAY}, 403)


@pytest.mark.both_databases
def test_no_truck_comes_to_exchange_a_skip_that_has_been_removed(company, admin):
    hire = company.standing_hire()
    exchange, removal = company.skip_job(hire, "exchange"), company.skip_job(hire, "remove")
    admin.report(removal, "done")
    assert exchange["id"] not in admin.ids("pickups")
    assert admin.get(f"skipHires/{hire['id']}")["nextJob"] is None
    admin.report(removal, "planned")
    assert exchange["id"] in admin.ids("pickups")
    admin.post("pickups/states", {"ids": [removal["id"], exchange["id"]], "state": "done"})
    assert company.fresh(exchange)["state"] == "done"
