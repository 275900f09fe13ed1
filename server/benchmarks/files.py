"""The invoice for a month of all Brno, and a flood of exports, on a real server."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from aso.foundation.core import clock
from aso.foundation.core.days import DAY, month_end
from benchmarks.company import Office, new_office
from benchmarks.measure import megabytes_of, serving, timed
from tests.support.books import ADDRESS, SELLER

_EXPORTS = 42
_PRICES = {"prices": [{"validFrom": "2020-01-01", "price": 100}]}


def invoice_a_month(office: Office) -> tuple[int, int]:
    """The ids of the largest invoice and of its customer."""
    first = month_end(clock.now().date() - 62 * DAY) + DAY
    last = month_end(first)
    clock.set_to(clock.now() - (clock.now().date() - first))
    office.import_brno()
    office.client.put("/api/company", json=SELLER, headers=office.headers)
    for resource, data in (("customers", ADDRESS), ("services", _PRICES)):
        for record in office.call(resource):
            office.client.put(f"/api/{resource}/{record['id']}", json=data, headers=office.headers)
    clock.set_to(None)
    month = {"fromDate": str(first), "toDate": str(last)}
    office.call("pickups/states", {"state": "done", "filter": month})
    everyone = [customer["id"] for customer in office.call("customers")]
    office.result_of(office.call("invoices/run", {"toDate": str(last), "customerIds": everyone}))
    office.result_of(office.call("invoices/issue", {"filter": {}}))
    invoice = max(office.call("invoices"), key=lambda each: float(each["total"]))
    return invoice["id"], invoice["customerId"]


def measure(office: Office, invoice_id: int, customer_id: int) -> None:
    def size_of(path: str) -> int:
        """Nothing, if the call is refused."""
        url = f"http://127.0.0.1:{server.port}/api/{path}"
        try:
            with urlopen(Request(url, headers=office.headers)) as answer:
                return len(answer.read())
        except HTTPError:
            return 0

    with serving(office.environment) as server, ThreadPoolExecutor(_EXPORTS) as pool:
        for label, path in (
            ("The list of invoices", "invoices"),
            ("The invoice", f"invoices/{invoice_id}"),
            ("Its PDF", f"invoices/{invoice_id}/pdf"),
            ("Its PDF again", f"invoices/{invoice_id}/pdf"),
            ("Its customer's personal data", f"customers/{customer_id}/personalData"),
        ):
            with timed(label):
                size = size_of(path)
            print(f"  {size / 1000:,.0f} kB")

        exports = [pool.submit(size_of, "servicePlans/export?format=csv") for _ in range(_EXPORTS)]
        waits = []
        while not all(export.done() for export in exports):
            started = time.perf_counter()
            size_of("customers?range=[0,0]")
            waits.append(time.perf_counter() - started)
            time.sleep(0.1)
        answered = sum(export.result() > 0 for export in exports)
        print(f"Of {_EXPORTS} exports of all plans at once, {answered} were answered")
        print(f"  The slowest of {len(waits)} other calls meanwhile took {max(waits):.2f} s")
        print(f"  The server then had {megabytes_of(server.pid):.0f} MB")


def main() -> None:
    with new_office(os.environ.get("ASO_TEST_POSTGRES_URL")) as office:
        measure(office, *invoice_a_month(office))


if __name__ == "__main__":
    main()
