"""A route that comes to one place twice: for mixed waste, and after an unloading for paper that
goes elsewhere.
"""

from tests.support.installation import MONDAY


class TwoVisits:
    """Stored by hand as: Náves, Škola, Hřbitov, Spalovna, then Nádraží, Náves, Papírna."""

    def __init__(self, company):
        self.company, self.admin = company, company.admin
        self.mixed, self.paper = (
            company.service(name="Směs"),
            company.service(name="Papír", billBy="weight"),
        )
        self.driver = company.crew([self.mixed, self.paper], company.yard(name="Dvůr"))
        self.whose = {"date": MONDAY, "driverId": self.driver.id}
        company.site(name="Spalovna", lat=49.23, lon=16.62, serviceIds=[self.mixed["id"]])
        company.site(name="Papírna", lat=49.18, lon=16.52, serviceIds=[self.paper["id"]])
        spots = {"Náves": 16.55, "Škola": 16.57, "Hřbitov": 16.59, "Nádraží": 16.61}
        green, school, cemetery, station = (
            company.place(name=name, lon=lon) for name, lon in spots.items()
        )
        self.pickups = [self.add(place, self.mixed) for place in (green, school, cemetery)]
        self.pickups += [self.add(place, self.paper) for place in (station, green)]
        self.order(0, 1, 2, 3, 4)

    def add(self, place, service):
        return self.company.order(self.company.work(place=place, service=service), self.driver)

    def order(self, *positions, **more):
        """By the positions that the pickups had at first."""
        pickup_ids = [self.pickups[position]["id"] for position in positions]
        return self.admin.call("board/order", self.whose | {"pickupIds": pickup_ids} | more)

    def route(self):
        return self.admin.get("routes/current", **self.whose)

    def lane(self):
        [lane] = [
            lane
            for lane in self.admin.get("board", date=MONDAY)["lanes"]
            if lane["driverId"] == self.driver.id
        ]
        return lane


def names(route):
    return " ".join(stop["name"] for stop in route["stops"] if stop["kind"] != "yard")
