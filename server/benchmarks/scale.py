"""Companies of 100,000 and 1,000,000 pickups at equal daily volume, on SQLite and on PostgreSQL.

`scripts/bench scale [sqlite | postgresql] [daily] [stock] [year] [closing] [export]`
"""

import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from aso.foundation.core import clock
from benchmarks import large
from benchmarks.company import Office, each_database, new_office
from benchmarks.measure import children_of, chosen_parts, kilobytes, serving, timed

SMALL = large.Size(days=36)
BIG = large.A_MILLION
# The length of a list, and how many times it is asked for.
LISTS = {25: 41, 5000: 3}


def typical_seconds(*calls: tuple[Office, str], times: int = 15) -> list[float]:
    """The median of each office's path, asked in turns, so that a busy moment hits all alike."""
    samples: list[list[float]] = [[] for _ in calls]
    for _ in range(times):
        for (office, path), taken in zip(calls, samples, strict=True):
            started = time.perf_counter()
            office.fetch(path)
            taken.append(time.perf_counter() - started)
    return [median(taken) for taken in samples]


def today_of(office: Office) -> date:
    with office.app.app_context():
        return clock.today()


def last_days(office: Office, count: int) -> str:
    today = today_of(office)
    return f"fromDate={today - timedelta(days=count)}&toDate={today}"


def daily_work(small: Office, big: Office) -> None:
    month = last_days(big, 30)
    driver_id = big.call("users?role=Driver")[0]["id"]
    for office in (small, big):
        office.call("routes/generate", {"driverId": driver_id})
    paths = {
        "A page of a month's pickups": f"pickups?{month}&range=[0,24]",
        "A search in that month": f"pickups?{month}&q=misto 012&range=[0,24]",
        "The global search": "search?q=misto 012",
        "A calendar month": f"calendar?{month}",
        "A day's board": f"board?date={today_of(big)}",
        "A driver's route": f"routes/current?driverId={driver_id}",
        "The dashboard": "dashboard",
    }
    for label, path in paths.items():
        less, more = typical_seconds((small, path), (big, path))
        print(
            f"{label:<32} {1000 * less:7.1f} ms {1000 * more:7.1f} ms {more / less:5.2f} times",
            flush=True,
        )


def lists_beside_stock(office: Office) -> None:
    since = today_of(office) - timedelta(days=31)
    filters = f"!((col:date,opr:gt,value:'{since}'),(col:state,opr:eq,value:done))"
    order = "order_column:date,order_direction:asc"
    for count, times in LISTS.items():
        stock = f"v1/stock/?q=(filters:{filters},{order},page_size:{count})"
        own = f"pickups?{last_days(office, 30)}&state=done&range=[0,{count - 1}]"
        assert len(office.call(stock)["result"]) == len(office.call(own)) == count
        ours, theirs = typical_seconds((office, own), (office, stock), times=times)
        print(
            f"{count} rows: ASO {1000 * ours:.1f} ms, stock {1000 * theirs:.1f} ms, "
            f"{theirs / ours:.1f} times as fast"
        )


def a_years_figures(office: Office) -> None:
    paths = ["statistics", "statistics/days", "statistics/drivers", "statistics/failures"]
    for group in ("service", "customer", "place", "month", "service,month"):
        paths.append(f"serviceUsings/aggregated?groupBy={group}")
    paths += ["wasteRecords?groupBy=code", "wasteRecords"]
    year = last_days(office, 365)
    for path in paths:
        separator = "&" if "?" in path else "?"
        [seconds] = typical_seconds((office, path + separator + year), times=3)
        print(f"A year of {path:<48} {seconds:7.2f} s", flush=True)


def month_end(office: Office) -> None:
    with office.app.app_context():
        to_date = large.month_to_close()
    with timed("The check before closing"):
        office.call(f"invoices/closing?toDate={to_date}")
    with timed("Drafting a month"):
        drafted = office.result_of(office.call("invoices/run", {"toDate": str(to_date)}))
    with timed(f"Issuing its {len(drafted['invoiceIds'])} invoices"):
        office.result_of(office.call("invoices/issue", {"filter": {}}))


def export(office: Office) -> None:
    """By a server of its own, whose peak earlier calls have not raised."""
    with serving(office.environment) as server:
        url = f"http://127.0.0.1:{server.port}/api/pickups/export?format=csv"
        started = time.perf_counter()
        with urlopen(Request(url, headers=office.headers)) as answer:
            # Less the header.
            rows = sum(1 for _ in answer) - 1
        seconds = time.perf_counter() - started
        statuses = [Path(f"/proc/{pid}/status") for pid in children_of(server.pid)]
        peak = max(kilobytes(status, "VmHWM") for status in statuses)
    print(f"Exporting {rows:,} rows: {seconds:.0f} s, {peak / 1024:.0f} MB at the peak", flush=True)


def main() -> None:
    parts = chosen_parts(["daily", "stock", "year", "closing", "export"])
    for postgres_url in each_database():
        with (
            new_office(postgres_url, with_stock=True) as small,
            new_office(postgres_url, with_stock=True) as big,
        ):
            for office, size in ((small, SMALL), (big, BIG)):
                with office.app.app_context(), timed(f"Building {size.days} days"):
                    large.build(size)
            if "daily" in parts:
                daily_work(small, big)
            if "stock" in parts:
                lists_beside_stock(big)
            if "year" in parts:
                a_years_figures(big)
            if "closing" in parts:
                month_end(big)
            if "export" in parts:
                export(small)
                export(big)


if __name__ == "__main__":
    main()
