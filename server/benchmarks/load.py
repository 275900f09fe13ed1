"""A minute of a busy morning on a real server with a million pickups, while the day is planned.

`scripts/bench load [sqlite | postgresql]`
"""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from statistics import quantiles
from typing import Any

from websockets.sync.client import connect
from websockets.typing import Subprotocol

from benchmarks import large
from benchmarks.company import ADMIN_EMAIL, Office, each_database, new_office
from benchmarks.measure import chosen_parts, megabytes_of, serving
from benchmarks.morning import Morning, Move

SECONDS = 60
PLANNING_SECONDS = 50
DISPATCHERS = 10
SOCKETS = 500


def zone_where_it_is_morning() -> str:
    """One where it is seven o'clock, since what is left of the day decides the planner's work."""
    hours_behind_utc = (datetime.now(UTC).hour - 7 + 12) % 24 - 12
    return f"Etc/GMT{hours_behind_utc:+d}"


def pickups_on_route(office: Office, driver_id: int) -> list[int]:
    route = office.call("routes/generate", {"driverId": driver_id})
    return [pickup_id for stop in route["stops"] for pickup_id in stop["pickupIds"]]


@contextmanager
def open_sockets(port: int, tokens: Sequence[str]) -> Iterator[None]:
    with ExitStack() as sockets:
        for number in range(SOCKETS):
            token = tokens[number % len(tokens)]
            socket = connect(
                f"ws://127.0.0.1:{port}/api/notifications/ws",
                subprotocols=[Subprotocol("aso"), Subprotocol(token)],
                proxy=None,
                ping_interval=None,
                close_timeout=0,
            )
            sockets.enter_context(socket)
        yield


def peak_megabytes_until_done(pid: int, people: Sequence[Future[None]]) -> float:
    peak = 0.0
    while not all(person.done() for person in people):
        peak = max(peak, megabytes_of(pid))
        time.sleep(2)
    for person in people:
        # Raises what went wrong in that thread.
        person.result()
    return peak


def result_of(morning: Morning, token: str, job_id: int) -> Any:
    while True:
        job = morning.call(token, f"jobs/{job_id}")
        if job["status"] not in ("queued", "running"):
            return job["result"]
        time.sleep(1)


def print_times(morning: Morning) -> None:
    everything = [seconds for samples in morning.seconds.values() for seconds in samples]
    for path, samples in (morning.seconds | {"All calls": everything}).items():
        if len(samples) > 20:
            twentieths = quantiles(samples, n=20)
            print(
                f"{path:<24} {len(samples):5} calls, "
                f"median {1000 * twentieths[9]:5.0f} ms, 95th {1000 * twentieths[18]:5.0f} ms"
            )
    print(f"Errors: {morning.errors or 'none'}")


def run(office: Office) -> None:
    day = office.call("installation")["now"][:10]
    drivers = office.call("users?role=Driver")
    driver_tokens = [office.token_of(driver["email"]) for driver in drivers]
    dispatcher_tokens = [office.token_of(ADMIN_EMAIL) for _ in range(DISPATCHERS)]
    work = [pickups_on_route(office, driver["id"]) for driver in drivers]
    # Each driver's last pickup is there to be given to the driver before them.
    moves = [
        Move(pickup_id=pickup_ids[-1], driver_id=drivers[number - 1]["id"])
        for number, pickup_ids in enumerate(work)
    ]

    with (
        serving(office.environment) as server,
        open_sockets(server.port, driver_tokens),
        ThreadPoolExecutor(100) as pool,
    ):
        morning = Morning(server.port, SECONDS)
        idle = megabytes_of(server.pid)
        request = {"date": day, "seconds": PLANNING_SECONDS}
        job = morning.call(dispatcher_tokens[0], "routes/plan", request)
        people = []
        for number, token in enumerate(driver_tokens):
            people.append(pool.submit(morning.drive, number, token, work[number]))
        for number, token in enumerate(dispatcher_tokens):
            people.append(pool.submit(morning.dispatch, number, token, day, moves))
        peak = peak_megabytes_until_done(server.pid, people)
        plan = result_of(morning, dispatcher_tokens[0], job["id"])

    print_times(morning)
    hours = [route["durationS"] / 3600 for route in plan["routes"]]
    print(
        f"The plan: {len(plan['unassigned'])} left over, "
        f"days of {min(hours):.1f} to {max(hours):.1f} hours"
    )
    print(f"Memory: {idle:.0f} MB before, {peak:.0f} MB at the peak")


def main() -> None:
    chosen_parts([])
    for postgres_url in each_database():
        with new_office(postgres_url, ASO_TIMEZONE=zone_where_it_is_morning()) as office:
            with office.app.app_context():
                large.build(large.A_MILLION)
            run(office)


if __name__ == "__main__":
    main()
