"""A town's households, each with a plan that is paid for a year in advance."""

from datetime import date

from aso.foundation.core import clock
from aso.foundation.core.days import DAY
from aso.work.plans.reconcile import top_up
from benchmarks.company import Office, new_office
from benchmarks.measure import timed

_HOUSEHOLDS = 10_000
_HEADER = "Zákazník;Fakturační ulice;Fakturační obec;Místo;Služba;Četnost;Roční cena;Fakturace"
_SELLER = {
    "name": "Svozy s.r.o.",
    "ico": "99900009",
    "dic": "CZ99900009",
    "street": "Příční 5",
    "city": "Žďár",
    "iban": "CZ6508000000192000145399",
}


def _households() -> str:
    rows = [
        f"Domácnost {n};Lipová {n};Žďár;Dům {n};Směsný odpad;na výzvu;{2000 + n % 7};ročně předem"
        for n in range(_HOUSEHOLDS)
    ]
    return "\n".join([_HEADER, *rows])


def _close(office: Office, to_date: date) -> None:
    with timed(f"  the check up to {to_date}"):
        office.call(f"invoices/closing?toDate={to_date}")
    with timed("  drafting"):
        drafted = office.result_of(office.call("invoices/run", {"toDate": str(to_date)}))
    with timed(f"  issuing {len(drafted['invoiceIds'])} invoices"):
        office.result_of(office.call("invoices/issue", {"filter": {"status": "draft"}}))


def main() -> None:
    with new_office() as office:
        office.client.put("/api/company", json=_SELLER, headers=office.headers)
        with office.app.app_context():
            today = clock.today()
        with timed(f"Importing {_HOUSEHOLDS} prepaid plans on {today}"):
            office.import_text(_households())
        _close(office, today)
        with timed("A later check, with nothing to bill"):
            office.call(f"invoices/closing?toDate={today}")
        december = date(today.year, 12, 1)
        for label, day in (("that charges next year", december), ("after it", december + DAY)):
            with office.app.app_context(), clock.as_on(day), timed(f"The night {label}"):
                top_up()


if __name__ == "__main__":
    main()
