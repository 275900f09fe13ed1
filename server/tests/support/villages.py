from tests.support.books import ADDRESS, Books
from tests.support.installation import MONDAY

LANDFILL = {
    "validFrom": "2020-01-01",
    "price": 1700,
    "lowerPrice": 500,
    "quotaKgPerInhabitant": 100,
    "vatRate": 0,
}


class Villages(Books):
    """Collects villages' mixed waste, whose lift is 100 by the price list."""

    def __init__(self, company):
        super().__init__(company)
        self.service = company.service(name="Popelnice 120 l", wasteCode="200301", unit="ks")
        self.site = company.site()
        self.fee = self.admin.post(
            "tonneFees",
            {
                "name": "Poplatek za skládku",
                "serviceIds": [self.service["id"]],
                "rates": [LANDFILL],
            },
        )

    def village(self, inhabitants=None, **fields):
        customer = self.company.customer(**ADDRESS | fields)
        if inhabitants:
            customer["population"] = self.populate(customer, inhabitants, "2027-01-01")
        return customer

    def populate(self, village, inhabitants, since):
        body = {"customerId": village["id"], "validFrom": str(since), "inhabitants": inhabitants}
        return self.admin.post("populations", body)

    def contract(self, village, **fields):
        """For 300 bins on Mondays, at a place of its own."""
        work = self.work(village, self.service)
        return self.company.plan(work, **{"quantity": 300} | fields)

    def charge_fee(self, village, **fields):
        body = {"customerId": village["id"], "feeId": self.fee["id"], "validFrom": "2027-01-01"}
        return self.admin.post("customerFees", body | fields)

    def collect(self, plan, day=MONDAY):
        [pickup] = self.company.pickups(plan, date=day)
        self.admin.report(pickup, "done")
        return pickup

    def weigh(self, pickup, kg):
        ticket = {"depotId": self.site["id"], "wasteCode": "200301", "netKg": kg}
        return self.admin.post(
            "weighings", ticket | {"date": pickup["date"], "pickupIds": [pickup["id"]]}
        )

    def leave(self, pickup, house, bins=1, by=None, status=200):
        noted = {"pickupId": pickup["id"], "house": house, "reason": "notOut", "bins": bins}
        return (by or self.admin).post("binExceptions/note", noted, status)

    def close(self, to_date=MONDAY):
        return [self.issue(draft) for draft in self.draft(to_date=to_date)]
