from urllib.parse import parse_qs, urlparse

import pytest


@pytest.fixture
def driver(company):
    return company.driver()


def stops_at(company, driver, longitudes, **fields):
    customer, service = company.customer(), company.service()
    works = [company.work(customer, company.place(lon=lon), service) for lon in longitudes]
    return [company.order(work, driver, **fields) for work in works]


def longitudes(route):
    return [stop["lon"] for stop in route["stops"]]


def test_a_route_runs_from_the_yard_and_back_with_one_stop_a_place(company, driver):
    yard = company.yard()
    pickups = stops_at(company, driver, [16.7, 16.6])
    neighbour = company.order(company.work(place={"id": pickups[0]["pickupPlaceId"]}), driver)
    route = driver.call("routes/generate")
    assert [stop["depotId"] for stop in route["stops"]] == [yard["id"], None, None, yard["id"]]
    assert [pickups[0]["id"], neighbour["id"]] in [stop["pickupIds"] for stop in route["stops"]]
    assert route["distanceM"] == pytest.approx(2 * 14_530, abs=20)
    assert [stop["eta"] for stop in route["stops"]] == sorted(
        stop["eta"] for stop in route["stops"]
    )
    assert driver.get("routes/current") == route


def test_a_driver_starts_from_their_vehicles_yard(company, admin, driver):
    company.yard()
    own = company.yard(lon=17.0)
    admin.post(
        "vehicles",
        {
            "name": "V",
            "serviceIds": [company.service()["id"]],
            "yardId": own["id"],
            "driverId": driver.id,
        },
    )
    stops_at(company, driver, [16.6])
    assert longitudes(driver.call("routes/generate")) == [17.0, 16.6, 17.0]


def test_without_a_yard_the_route_starts_at_its_first_stop(company, driver):
    stops_at(company, driver, [16.3, 16.1, 16.4, 16.2])
    assert longitudes(driver.call("routes/generate")) in (
        [16.1, 16.2, 16.3, 16.4],
        [16.4, 16.3, 16.2, 16.1],
    )


def test_a_place_without_coordinates_comes_last_and_is_found_by_address(company, driver):
    company.yard()
    company.order(
        company.work(place=company.place(lat=None, lon=None, street="Příční 5 & 7", city="Brno")),
        driver,
    )
    stops_at(company, driver, [16.6])
    assert longitudes(driver.call("routes/generate")) == [16.5, 16.6, 16.5, None]
    last = driver.get("pickups/directionsUrl")["legs"][-1]
    assert parse_qs(urlparse(last["url"]).query)["destination"] == ["Příční 5 & 7, Brno"]


def test_regenerating_keeps_finished_stops_in_front(company, driver):
    pickups = stops_at(company, driver, [16.1, 16.2, 16.3, 16.9])
    driver.report(pickups[3], "done")
    assert longitudes(driver.call("routes/generate")) == [16.9, 16.3, 16.2, 16.1]


@pytest.mark.parametrize(("provider", "sizes"), [("google", [4, 4, 4, 4, 1]), ("mapy", [16, 1])])
@pytest.mark.slow
def test_directions_cover_each_open_stop_once_within_the_waypoint_limit(
    company, driver, provider, sizes
):
    pickups = stops_at(company, driver, [16 + n / 100 for n in range(18)])
    driver.report(pickups[0], "done")
    directions = driver.get("pickups/directionsUrl", provider=provider)
    assert [len(leg["pickupIds"]) for leg in directions["legs"]] == sizes
    assert [id for leg in directions["legs"] for id in leg["pickupIds"]] == [
        pickup["id"] for pickup in pickups[1:]
    ]
    first = parse_qs(urlparse(directions["url"]).query)["waypoints"][0]
    assert first.startswith(
        "49.200000,16.010000|" if provider == "google" else "16.010000,49.200000;"
    )


def test_a_day_without_work_has_no_stops_and_no_link(driver):
    assert driver.get("routes/current")["stops"] == []
    assert driver.get("pickups/directionsUrl") == {"url": None, "isStale": False, "legs": []}


@pytest.mark.both_databases
@pytest.mark.parametrize("change", ["added", "taken", "cancelled", "relocated", "yard moved"])
def test_a_change_by_someone_else_makes_the_route_stale_and_tells_the_driver(
    company, admin, driver, change
):
    yard = company.yard()
    first, _ = stops_at(company, driver, [16.6, 16.7])
    assert not driver.call("routes/generate")["isStale"]
    told = len(company.codes_for(driver))
    {
        "added": lambda: company.order(driver=driver),
        "taken": lambda: company.assign(None, first),
        "cancelled": lambda: admin.report(first, "cancelled"),
        "relocated": lambda: admin.put(f"pickupPlaces/{first['pickupPlaceId']}", {"lon": 16.9}),
        "yard moved": lambda: admin.put(f"depots/{yard['id']}", {"lat": 50}),
    }[change]()
    assert company.codes_for(driver)[told:] == [0]
    assert driver.get("pickups/directionsUrl")["isStale"]
    assert not driver.call("routes/generate")["isStale"]


def test_a_driver_is_told_once_and_only_of_today_or_a_stored_route(company, driver):
    later = company.order(driver=driver, date="2027-03-02")
    assert company.codes_for(driver) == []
    today = [company.order(), company.order()]
    company.assign(driver, *today)
    driver.report(today[0], "done")
    assert company.codes_for(driver) == [0]
    driver.call("routes/generate", {"date": "2027-03-02"})
    company.assign(None, later)
    assert company.codes_for(driver) == [0, 0]


def test_a_route_is_for_its_driver_and_admins(company, admin, driver):
    stops_at(company, driver, [16.6])
    company.driver().get("routes/current", 404, driverId=driver.id)
    assert admin.get("routes/current", 422)["errors"] == {"driverId": "required"}
    assert longitudes(admin.call("routes/generate", {"driverId": driver.id})) == [16.6]


def test_a_stop_has_the_site_phones_of_its_own_pickups_only(company, admin):
    driver, place = company.driver(), company.place()
    ours, others = company.work(place=place), company.work(place=place)
    for work, phone in ((ours, "+420 000 111 222"), (others, "+420 000 333 444")):
        [link] = admin.get("customersPickupPlaces", customerId=work["customerId"])
        admin.put(f"customersPickupPlaces/{link['id']}", {"contactPhone": phone})
    for work, whose in ((ours, driver), (ours, driver), (others, None)):
        company.order(work, whose)
    assert [stop["phones"] for stop in driver.get("routes/day")["route"]["stops"]] == [
        ["+420 000 111 222"]
    ]
