"""Companies of 100,000 and 1,000,000 pickups at equal daily volume, on SQLite and on PostgreSQL."""

import os
import time
from datetime import timedelta
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from aso.foundation.core import clock
from benchmarks import large
from benchmarks.company import Office, new_office, timed
from benchmarks.measure import kilobytes, serving

SIZES = (100_000, 1_000_000)


def typical_seconds(offices: list[Office], paths: list[str], times: int = 15) -> list[float]:
    """The median of each, asked in turns, so that a busy moment hits all alike."""
    samples: list[list[float]] = [[] for _ in paths]
    for _ in range(times):
        for office, path, taken in zip(offices, paths, samples, strict=True):
            started = time.perf_counter()
            office.fetch(path)
            taken.append(time.perf_counter() - started)
    return list(map(median, samples))


def daily_work(small: Office, big: Office) -> None:
    with big.app.app_context():
        today = clock.today()
    month = f"fromDate={today - timedelta(days=30)}&toDate={today}"
    driver = big.call("users?role=Driver")[0]["id"]
    for office in (small, big):
        office.call("routes/generate", {"driverId": driver})
    for label, path in {
        "A page of a month's pickups": f"pickups?{month}&range=[0,24]",
        "A search in that month": f"pickups?{month}&q=misto 012&range=[0,24]",
        "The global search": "search?q=misto 012",
        "A calendar month": f"calendar?{month}",
        "A day's board": f"board?date={today}",
        "A driver's route": f"routes/current?driverId={driver}",
        "The dashboard": "dashboard",
    }.items():
        less, more = typical_seconds([small, big], [path, path])
        print(
            f"{label:<32} {1000 * less:7.1f} ms {1000 * more:7.1f} ms {more / less:5.2f} times",
            flush=True,
        )

    since = today - timedelta(days=31)
    for count, times in ((25, 41), (5000, 3)):
        filters = f"!((col:date,opr:gt,value:'{since}'),(col:state,opr:eq,value:done))"
        stock = f"v1/stock/?q=(filters:{filters},order_column:date,order_direction:asc,page_size:{count})"
        own = f"pickups?{month}&state=done&range=[0,{count - 1}]"
        assert len(big.call(stock)["result"]) == len(big.call(own)) == count
        ours, theirs = typical_seconds([big, big], [own, stock], times)
        print(
            f"{count} rows: ASO {1000 * ours:.1f} ms, stock {1000 * theirs:.1f} ms, {theirs / ours:.1f} times as fast"
        )


def month_end(office: Office) -> None:
    with office.app.app_context():
        today, to_date = clock.today(), large.month_to_close()
    year = f"fromDate={today - timedelta(days=365)}&toDate={today}"
    groups = [
        f"serviceUsings/aggregated?groupBy={name}&"
        for name in ("service", "customer", "place", "month")
    ]
    charts = [f"statistics{name}?" for name in ("", "/days", "/drivers", "/failures")]
    for path in (*charts, *groups, "wasteRecords?groupBy=code&"):
        print(
            f"A year of {path[:-1]:<42} {typical_seconds([office], [path + year], 3)[0]:7.2f} s",
            flush=True,
        )
    with timed("The check before closing"):
        office.call(f"invoices/closing?toDate={to_date}")
    with timed("Drafting a month"):
        drafts = office.result_of(office.call("invoices/run", {"toDate": str(to_date)}))[
            "invoiceIds"
        ]
    with timed(f"Issuing its {len(drafts)} invoices"):
        office.result_of(office.call("invoices/issue", {"filter": {}}))


def export(office: Office) -> None:
    """By a server of its own, whose peak earlier calls have not raised."""
    with serving(office.environment) as (port, pid):
        request = Request(
            f"http://127.0.0.1:{port}/api/pickups/export?format=csv", headers=office.headers
        )
        started = time.perf_counter()
        with urlopen(request) as answer:
            rows, seconds = sum(1 for _ in answer) - 1, time.perf_counter() - started
        worker = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0]
        peak = kilobytes(Path(f"/proc/{worker}/status"), "VmHWM")
    print(f"Exporting {rows:,} rows: {seconds:.0f} s, {peak / 1024:.0f} MB at the peak", flush=True)


def main() -> None:
    for name, server in (("SQLite", None), ("PostgreSQL", os.environ["ASO_TEST_POSTGRES_URL"])):
        print(f"== {name}", flush=True)
        with (
            new_office(server, with_stock=True) as small,
            new_office(server, with_stock=True) as big,
        ):
            for office, size in zip((small, big), SIZES, strict=True):
                with office.app.app_context(), timed(f"Building {size:,} pickups"):
                    large.build(size)
            daily_work(small, big)
            month_end(big)
            export(small)
            export(big)


if __name__ == "__main__":
    main()
