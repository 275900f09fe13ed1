"""Monday 7 June 2027 lies beyond the stored weeks."""

import pytest

DAY = {"fromDate": "2027-06-07", "toDate": "2027-06-07"}


def test_each_projected_pickup_of_a_count_is_listed_by_place(company, admin):
    driver, service = company.driver(), company.service()
    for name in ("Čertova", "Dolní", "Cejl"):
        company.plan(
            company.work(place=company.place(name=name), service=service), driverId=driver.id
        )
    other = company.plan(company.work(place=company.place(name="Horní")))
    admin.put(f"servicePlans/{other['id']}", {"quantity": 3, "effectiveFrom": "2027-06-01"})

    def listed(**filters):
        rows = admin.get("calendar/projected", **DAY, **filters)
        return [
            (row["pickupPlace"]["name"], row["quantity"], row["driver"] and row["driver"]["id"])
            for row in rows
        ]

    assert listed() == [
        ("Cejl", 1, driver.id),
        ("Čertova", 1, driver.id),
        ("Dolní", 1, driver.id),
        ("Horní", 3, None),
    ]
    assert admin.get("calendar", **DAY)[0]["count"] == 4
    assert listed(driverId=driver.id, range=[2, 9]) == [("Dolní", 1, driver.id)]
    assert listed(kind="onDemand") == []
    assert (
        admin.send("GET", "calendar/projected", query=DAY | {"range": [0, 1]})
        .headers["Content-Range"]
        .endswith("/4")
    )


@pytest.mark.both_databases
def test_customers_and_drivers_are_shown_only_their_own(company):
    driver, mine = company.driver(), company.work()
    plans = [company.plan(mine), company.plan(driverId=driver.id), company.plan()]
    for caller, plan in ((company.login_of(mine), plans[0]), (driver, plans[1])):
        assert [row["servicePlanId"] for row in caller.get("calendar/projected", **DAY)] == [
            plan["id"]
        ]


def test_a_pickup_that_a_closure_once_brought_into_the_stored_weeks_counts_once(company, admin):
    company.plan()
    closure = admin.post("closures", {"date": "2027-06-07", "movedTo": "2027-03-10"})
    admin.delete(f"closures/{closure['id']}")
    assert (admin.get("calendar", **DAY)[0]["count"], admin.get("calendar/projected", **DAY)) == (
        1,
        [],
    )


@pytest.mark.both_databases
def test_a_projected_pickup_has_the_waste_code_of_its_own_day(company, admin):
    service = company.service(wasteCode="200101")
    company.plan(company.work(service=service))
    admin.put(f"services/{service['id']}", {"wasteCode": "150101", "effectiveFrom": "2027-06-10"})
    for code, days in (("200101", ["2027-06-07"]), ("150101", ["2027-06-14"]), ("170101", [])):
        counts = admin.get("calendar", fromDate="2027-06-07", toDate="2027-06-14", wasteCode=code)
        assert [count["date"] for count in counts] == days
