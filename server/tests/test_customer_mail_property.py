"""A customer keeps a diary from their mail alone.

After random changes it agrees with the calendar and the feed.
"""

import os
import random
import re
from collections import Counter
from datetime import date, timedelta
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.support.company import weekly
from tests.support.installation import MONDAY
from tests.support.mailbox import text_of
from tests.test_customer_mail import feed_of

SEEDS = int(os.environ.get("ASO_TEST_SEEDS", "4"))
START = date.fromisoformat(MONDAY)
LAST = START + timedelta(days=330)
MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
COMES = ("Newly planned", "Collected after all", "Moved to another day")


def day_in(text):
    if found := re.search(r"(\d\d)/(\d\d)/(\d{4})", text):
        return date(int(found[3]), int(found[2]), int(found[1]))
    day, month, year = re.search(r"(\d+) (\w+) (\d{4})", text).groups()
    return date(int(year), MONTHS.index(month) + 1, int(day))


def entries_of(message):
    """The heading, place, day and remark of each pickup that a mail names, in its text or its
    attachment.
    """
    for file in message.iter_attachments():
        for place, _, _, heading, days in list(
            load_workbook(BytesIO(file.get_content())).active.values
        )[1:]:
            for day, remark in re.findall(r"(\d\d/\d\d/\d{4})(?: \((.*?)\))?", days):
                yield heading, place, day_in(day), remark
        return
    heading = "Newly planned"
    for line in text_of(message).splitlines():
        if line.endswith(":"):
            heading = line[:-1]
        elif found := re.fullmatch(r"- (\w+day,? \d+ \w+ \d+): (\w+), .*?(?: \((.*)\))?", line):
            yield heading, found[2], day_in(found[1]), found[3] or ""
        elif found := re.fullmatch(r"- (\w+), .*?(?: \((.*)\))?: (\d.*)", line):
            for day, remark in re.findall(r"(\d\d/\d\d/\d{4})(?: \((.*?)\))?", found[3]):
                yield heading, found[1], day_in(day), remark or found[2] or ""


class Story:
    def __init__(self, company, seed):
        self.company, self.admin, self.random = company, company.admin, random.Random(seed)
        self.today = START
        customer, service = company.customer(), company.service()
        self.works = {
            name: company.work(customer, company.place(name=name), service)
            for name in ("North", "South")
        }
        self.plans = [company.plan(work, rules=self.rules()) for work in self.works.values()]
        self.customer = company.user("Customer", customerId=customer["id"], locale="en")
        self.diary = self.calendar()

    def calendar(self):
        """How many trucks come, or have come, to each place on each day."""
        period = {"fromDate": MONDAY, "toDate": str(LAST), "state": ["planned", "done"]}
        counts = Counter()
        for name, work in self.works.items():
            for row in self.admin.get(
                "calendar", filter=period | {"pickupPlaceId": work["pickupPlaceId"]}
            ):
                counts[name, date.fromisoformat(row["date"])] += row["count"]
        return counts

    def feed(self):
        events = [
            event
            for event in feed_of(self.company, self.customer)
            if event["status"] == "CONFIRMED"
        ]
        return Counter(
            (event["summary"].split(" · ")[1], event.decoded("dtstart")) for event in events
        )

    def read(self, message):
        for heading, place, day, remark in entries_of(message):
            if heading == "Cancelled":
                self.diary[place, day] -= 1
            elif heading in COMES:
                self.diary[place, day] += 1
            if heading == "Moved to another day":
                self.diary[place, day_in(remark)] -= 1

    def between(self, counts, last):
        return {
            key: count for key, count in counts.items() if count and self.today <= key[1] <= last
        }

    def rules(self):
        weekdays = self.random.sample(range(1, 6), self.random.choice([1, 1, 2]))
        return self.random.choice(
            [weekly(*weekdays), [{"every": "month", "ordinal": 2, "weekdays": weekdays}]]
        )

    def day(self):
        return str(
            self.today + timedelta(days=self.random.randrange(self.random.choice([7, 20, 120])))
        )

    def attempt(self, method, path, body=None):
        """A refusal is part of the story."""
        assert self.admin.send(method, path, body).status_code < 500

    def change(self):
        choose = self.random.choice
        plan, work = f"servicePlans/{choose(self.plans)['id']}", choose(list(self.works.values()))
        near = self.admin.get("pickups", fromDate=str(self.today), range=[0, 9])
        pickup = f"pickups/{choose(near)['id'] if near else 0}"
        first, last = sorted([self.day(), self.day()])
        closure = f"closures/{choose(self.admin.ids('closures') or [0])}"
        self.attempt(
            *choose(
                [
                    ("PUT", plan, {"rules": self.rules(), "effectiveFrom": first}),
                    ("PUT", plan, {"quantity": choose([1, 2])}),
                    ("PUT", plan, {"pauses": choose([[], [{"from": first, "to": last}]])}),
                    ("PUT", plan, {"validTo": choose([None, None, last])}),
                    ("POST", "closures", {"date": first}),
                    ("POST", "closures", {"date": first, "movedTo": last}),
                    ("POST", "closures", {"date": last, "movedTo": first}),
                    ("POST", "closures/slide", {"date": first}),
                    ("DELETE", closure),
                    ("PUT", pickup, {"date": last}),
                    (
                        "POST",
                        f"{pickup}/states",
                        {"state": choose(["cancelled", "planned", "done"])},
                    ),
                    ("POST", f"{pickup}/states", {"state": "cancelled"}),
                    ("POST", "serviceUsings", work | {"date": first}),
                    (
                        "PUT",
                        f"pickupPlaces/{work['pickupPlaceId']}",
                        {"isActive": choose([True, True, False])},
                    ),
                ]
            )
        )


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_mail_and_feed_agree_with_the_truth(company, mailbox, seed):
    story = Story(company, seed)
    for _ in range(12):
        for _ in range(story.random.randint(1, 3)):
            story.change()
        messages = mailbox.arrived()
        assert [message["Subject"] for message in messages].count("A change to your pickups") <= 1
        for message in messages:
            story.read(message)
        truth = story.calendar()
        assert story.between(story.diary, LAST) == story.between(truth, LAST)
        assert story.between(story.feed(), LAST) == story.between(truth, LAST)

        if story.random.random() < 0.4:
            story.today += timedelta(days=story.random.choice([1, 3, 10]))
            company.go_to(story.today)
            assert [text_of(message) for message in mailbox.arrived()] == []
