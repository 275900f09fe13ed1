"""Whatever people do to a hire's jobs, in whatever order, the hire stays a possible one."""

import os
from random import Random

import pytest

from tests.support.skip_books import day

SEEDS = range(int(os.environ.get("ASO_TEST_SEEDS", 2)))


def take_a_step(random, admin, driver, hire, jobs, today):
    job = random.choice(jobs)
    url, date = f"pickups/{job['id']}", str(day(today + random.choice([-1, 0, 0, 0, 1])))
    state = random.choice(["done", "done", "done", "failed", "planned"])
    report = {"state": state, "reason": "blocked"}
    order = {"action": random.choice(["exchange", "empty", "remove"]), "date": date}
    follow_up = {"ids": [job["id"]], "action": random.choice(["retry", "close"])}
    caller, method, path, body = random.choice(
        [
            *[(driver, "POST", f"{url}/states", report)] * 3,
            *[(admin, "POST", f"{url}/states", report)] * 2,
            *[(admin, "POST", f"skipHires/{hire['id']}/jobs", order)] * 2,
            (admin, "POST", f"{url}/states", {"state": "cancelled"}),
            (admin, "POST", f"{url}/review", {"accept": random.random() < 0.7}),
            (admin, "POST", "pickups/followUp", follow_up),
            (admin, "POST", "pickups/states", report | {"ids": [each["id"] for each in jobs]}),
            (admin, "PUT", url, {"date": date}),
        ]
    )
    answer = caller.send(method, path, body)
    assert answer.status_code < 500
    if caller is driver and answer.status_code == 409:
        assert not answer.json["code"].startswith("SKIP_"), "A report from the road is kept."


def expected_state(jobs):
    def is_open(job):
        return job["state"] == "planned" or (job["state"] == "failed" and not job["isClosed"])

    delivery, *later = jobs
    live = [job for job in later if job["state"] == "done" or is_open(job)]
    removals = [job for job in live if job["skipAction"] == "remove"]
    done = [job for job in live if job["state"] == "done"]
    assert len(removals) <= 1
    assert all(delivery["date"] <= job["date"] for job in done)
    assert all(job["date"] <= removal["date"] for job in live for removal in removals)
    if delivery["state"] != "done":
        assert not done
        assert is_open(delivery) or not live
        return "ordered" if is_open(delivery) else "cancelled"
    if not removals:
        return "onSite"
    return "removed" if removals[0]["state"] == "done" else "toCollect"


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_hire_follows_any_history(company, admin, seed):
    random, driver, hire = Random(seed), company.driver(), company.hire()
    today = 0
    for _ in range(60):
        jobs = admin.get("pickups", skipHireId=hire["id"], sort=["id", "ASC"])
        assert admin.get(f"skipHires/{hire['id']}")["state"] == expected_state(jobs)
        company.assign(driver, *jobs)
        if random.random() < 0.1:
            today += 1
            company.go_to(day(today))
        take_a_step(random, admin, driver, hire, jobs, today)
