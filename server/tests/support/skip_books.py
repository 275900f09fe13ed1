from datetime import date, timedelta

from tests.support.books import Books

RATES = {"deliveryPrice": 500, "pricePerTonne": 800, "rentPerDay": 50, "freeDays": 3}


def day(number):
    """Day 0 is 1 March 2027."""
    return date(2027, 3, 1) + timedelta(days=number)


class SkipBooks(Books):
    """Hires out a skip for 1,000 a haul and `RATES`."""

    def __init__(self, company):
        super().__init__(company)
        self.service = company.skip_service(**RATES)
        self.site = company.site()
        self.hired = self.work(service=self.service)

    def go_to(self, number):
        self.company.go_to(day(number))

    def deliver(self, number=0, **own):
        self.go_to(number)
        return self.company.standing_hire(self.hired, date=str(day(number)), **own)

    def haul(self, hire, action, number, kg=None, code="170904"):
        """Gives its pickup, with its `ticket` if it was weighed."""
        self.go_to(number)
        pickup = self.company.skip_job(hire, action, str(day(number)))
        self.admin.report(pickup, "done")
        return pickup | {"ticket": kg and self.weigh(pickup, kg, code)}

    def weigh(self, pickup, kg, code="170904"):
        load = {"wasteCode": code, "netKg": kg, "pickupIds": [pickup["id"]]}
        place = {"date": pickup["date"], "depotId": self.site["id"], "number": f"V{pickup['id']}"}
        return self.admin.post("weighings", load | place)

    def edit_ticket(self, haul, **fields):
        self.admin.put(f"weighings/{haul['ticket']['id']}", fields)

    def earned(self, hire):
        shown = self.admin.get(f"skipHires/{hire['id']}")
        return shown["earned"], shown["unpricedCount"]

    def open_charges(self, **filters):
        found = self.admin.get("charges", isInvoiced=False, **filters)
        return sorted((each["kind"], each["skipUnits"], each["amount"]) for each in found)

    def close(self, number):
        return [self.issue(draft) for draft in self.draft(to_date=str(day(number)))]
