"""Random months of a small hauler.

Each step does one thing through the API, and tells the model the same.
"""

from datetime import date, timedelta
from decimal import Decimal

from tests.support import money_model as rules
from tests.support.books import ADDRESS
from tests.support.company import weekly
from tests.support.money_model import Dated, month_of

START = date(2027, 11, 1)
_TERMS = {"vatRate": "vat_rate", "expressSurcharge": "surcharge", "billBy": "bill_by"}
_PLAN_TERMS = {"price": "price", "monthlyFee": "fee"}


class History:
    plan_terms = tuple(_PLAN_TERMS.values())

    def __init__(self, books, random):
        self.books, self.company, self.admin, self.random = (
            books,
            books.company,
            books.admin,
            random,
        )
        self.model = rules.Model(today=START + timedelta(days=random.randint(20, 50)))
        self.company.go_to(self.model.today)
        (
            self.services,
            self.names,
            self.plans,
            self.offers,
            self.pickups,
            self.rentals,
            self.lines,
        ) = ({} for _ in range(7))
        # Of each invoiced charge for a fee, the fee that it came on top of.
        self.fees_below = {}
        customers = [
            self.company.customer(**ADDRESS, invoiceDetail=detail)
            for detail in ("place", "service")
        ]
        self.customer_ids = [customer["id"] for customer in customers]
        services = [self._new_service(billBy=by) for by in ("quantity", "weight")]
        self.works = [
            books.work(customer, service) for customer in customers for service in services
        ]
        self.rental = self.works[0] | {
            "serviceId": self._new_service(billBy="quantity", needsPickup=False)["id"]
        }
        # So that any history has work on both sides of a change of each term.
        for id, service in self.services.items():
            other_way = "weight" if service.bill_by.on(START) == "quantity" else "quantity"
            for name, value in (
                ("vatRate", 12),
                ("expressSurcharge", self.price()),
                ("billBy", other_way),
            ):
                self._change(f"services/{id}", name, getattr(service, _TERMS[name]), value)
        self._new_plan(self.works[0], weekly(1), fee=self.price())
        self._new_plan(self.works[2], weekly(4), fee=random.choice([None, self.price()]))
        self._new_plan(self.works[3], [], fee=random.choice([None, self.price()]))

    def steps(self):
        """With how often each comes."""
        return {
            self.pass_days: 3,
            self.report: 6,
            self.order: 4,
            self.rent: 1,
            self.move: 1,
            self.undo: 1,
            self.correct: 2,
            self.waive: 2,
            self.add_line: 2,
            self.set_list_price: 2,
            self.change_service: 3,
            self.drop_scheduled_change: 1,
            self.offer: 3,
            self.withdraw_offer: 1,
            self.raise_prices: 3,
            self.change_plan: 4,
            self.pause: 2,
            self.end_or_extend: 2,
            self.start_billing_later: 1,
            self.draft: 1,
            self.credit: 3,
        }

    def price(self):
        return Decimal(self.random.randrange(1000, 900_000)) / 1000

    def day(self, back=45, ahead=20):
        return max(START, self.model.today + timedelta(days=self.random.randint(-back, ahead)))

    def pass_days(self):
        self.model.today += timedelta(days=self.random.randint(1, 20))
        self.company.go_to(self.model.today)

    def report(self):
        due = self.admin.get("pickups", state="planned", toDate=str(self.model.today))
        for pickup in self.random.sample(due, min(len(due), 3)):
            self._finish(pickup)

    def order(self):
        own_price = self.random.choice([None, None, None, self.price(), Decimal(0)])
        fields = {
            "date": str(self.day(ahead=0)),
            "isExpress": self.random.random() < 0.4,
            "price": _text(own_price),
        }
        pickup = self.company.order(self.random.choice(self.works), **fields)
        self._work_of(pickup).own_price = own_price
        self._finish(pickup)

    def rent(self):
        day, quantity = self.day(ahead=0), self.random.randint(1, 3)
        order = self.admin.post(
            "serviceUsings", self.rental | {"date": str(day), "quantity": quantity}
        )
        work = rules.Work(
            order["customerId"],
            self.services[order["serviceId"]],
            day,
            Decimal(quantity),
            is_done=True,
        )
        self.rentals[order["id"]] = work
        self.model.work.append(work)

    def move(self):
        due = self.admin.get(
            "pickups", state="planned", kind="periodic", toDate=str(self.model.today)
        )
        if due:
            pickup = self.random.choice(due)
            work = self._work_of(pickup)
            day = min(
                self.model.today,
                max(START, work.day + timedelta(days=self.random.choice([-3, 2, 5]))),
            )
            moved = self.admin.send("PUT", f"pickups/{pickup['id']}", {"date": str(day)})
            assert moved.status_code in (200, 422)
            if moved.status_code == 200 and not moved.json["isWithdrawn"]:
                self._finish(moved.json)

    def undo(self):
        if done := [id for id, work in self.pickups.items() if work.is_done]:
            id = self.random.choice(done)
            is_invoiced = any(
                charge["invoiceId"] for charge in self.admin.get("charges", pickupId=id)
            )
            self.admin.report({"id": id}, "cancelled", 409 if is_invoiced else 201)
            self.pickups[id].is_done = is_invoiced

    def correct(self):
        charge = self._open_charge(["service", "manual"])
        if charge is None:
            return
        figures = {"quantity": self.random.choice(["0.5", "2", "3"])}
        if charge["kind"] == "manual":
            line = self.lines[charge["id"]]
            line.quantity, line.price, line.day = (
                Decimal(figures["quantity"]),
                self.price(),
                self.day(ahead=0),
            )
            figures |= {"unitPrice": str(line.price), "date": str(line.day)}
        elif self._work_behind(charge).invoiced is not None:
            return
        else:
            work = self._work_behind(charge)
            work.quantity = Decimal(figures["quantity"])
            if charge["pickupId"]:
                work.weight = self.price()
                figures["weightKg"] = str(work.weight)
        self.admin.call(f"charges/{charge['id']}/correct", figures | {"reason": "x"})

    def waive(self):
        charge = self._open_charge(["service", "express", "manual", "monthlyFee"])
        if charge is None:
            return
        if charge["kind"] == "monthlyFee":
            if not charge["isDifference"] or Decimal(charge["amount"]) <= 0:
                return
            part = Decimal(charge["amount"]), self._fee_below(charge)
            self.plans[charge["servicePlanId"]].forgiven[charge["month"]].append(part)
        self.admin.call(
            f"charges/{charge['id']}/waive", {"reason": "x", "isWaived": not charge["isWaived"]}
        )
        self._set_waived(charge, not charge["isWaived"])

    def add_line(self):
        work, price = (
            self.random.choice(self.works),
            self.random.choice([self.price(), -self.price() / 10]),
        )
        line = rules.LineByHand(work["customerId"], self.day(ahead=0), Decimal("1.5"), price)
        fields = {"date": str(line.day), "quantity": 1.5, "unitPrice": str(price), "reason": "x"}
        self.lines[self.admin.post("charges", work | fields)["id"]] = line
        self.model.lines.append(line)

    def set_list_price(self):
        id, service = self.random.choice(list(self.services.items()))
        service.list_price.changes[self.day()] = self.price()
        self.admin.put(f"services/{id}", {"prices": _price_rows(service)})

    def change_service(self):
        id, service = self.random.choice(list(self.services.items()))
        choices = {
            "vatRate": [0, 12, 21],
            "expressSurcharge": [None, self.price()],
            "billBy": ["quantity", "weight"],
        }
        name = self.random.choice(list(choices))
        self._change(
            f"services/{id}",
            name,
            getattr(service, _TERMS[name]),
            self.random.choice(choices[name]),
        )

    def change_plan(self):
        id, plan = self.random.choice(list(self.plans.items()))
        name, value = (
            self.random.choice(list(_PLAN_TERMS)),
            self.random.choice([None, self.price(), self.price()]),
        )
        self._change(f"servicePlans/{id}", name, getattr(plan, _PLAN_TERMS[name]), value)

    def drop_scheduled_change(self):
        resource, records, terms = self.random.choice(
            [
                ("services", self.services, _TERMS.values()),
                ("servicePlans", self.plans, self.plan_terms),
            ]
        )
        id, record = self.random.choice(list(records.items()))
        starts = [each["effectiveFrom"] for each in self.admin.get(f"{resource}/{id}")["terms"][1:]]
        if scheduled := [start for start in starts if start > str(self.model.today)]:
            day = self.random.choice(scheduled)
            self.admin.delete(f"{resource}/{id}/terms/{day}")
            for name in terms:
                getattr(record, name).drop(date.fromisoformat(day))

    def offer(self):
        work, first, price = (
            self.random.choice(self.works[:2]),
            self.day(back=60, ahead=5),
            self.price(),
        )
        last = self.random.choice([date.max, first + timedelta(days=self.random.randint(5, 60))])
        fields = {
            "customerId": work["customerId"],
            "serviceId": work["serviceId"],
            "price": str(price),
        }
        stored = self.admin.post(
            "offers", fields | {"validFrom": str(first), "validTo": _text(last)}
        )
        offer = rules.Offer(
            work["customerId"], self.services[work["serviceId"]], first, last, Dated(price)
        )
        self.offers[stored["id"]] = offer
        self.model.offers.append(offer)

    def withdraw_offer(self):
        if unraised := self._unraised_offers():
            id = self.random.choice(unraised)
            self.admin.delete(f"offers/{id}")
            self.model.offers.remove(self.offers.pop(id))

    def raise_prices(self):
        since, percent = self.day(), Decimal(self.random.randrange(100, 3000)) / 100
        id, service = self.random.choice(list(self.services.items()))
        offers = [
            offer.price
            for offer in self.model.offers
            if offer.service is service and offer.last >= since
        ]
        plans = [
            plan for plan in self.plans.values() if plan.service is service and plan.last >= since
        ]
        of_plans = [price for plan in plans for price in (plan.price, plan.fee)]
        options = [
            ({"resource": "services", "ids": [id]}, [service.list_price]),
            (
                {"resource": "services", "ids": [id], "withAgreed": True},
                [service.list_price, *offers, *of_plans],
            ),
            ({"resource": "offers", "filter": {"serviceId": id}}, offers),
            ({"resource": "servicePlans", "filter": {"serviceId": id}}, of_plans),
            *(
                ({"resource": "offers", "ids": [one]}, [self.offers[one].price])
                for one in self._unraised_offers()[:1]
            ),
        ]
        selection, prices = self.random.choice(options)
        for _ in range(self.random.choice([1, 1, 2])):
            self.admin.call(
                "prices/raise", selection | {"percent": str(percent), "fromDate": str(since)}
            )
        for price in prices:
            price.rise(since, percent)

    def pause(self):
        id, plan = self.random.choice(list(self.plans.items()))
        start = self.day()
        plan.pauses = [
            *plan.pauses[: self.random.randint(0, 1)],
            (start, start + timedelta(self.random.randint(0, 25))),
        ]
        self.admin.put(
            f"servicePlans/{id}",
            {"pauses": [{"from": str(a), "to": str(b)} for a, b in plan.pauses]},
        )

    def end_or_extend(self):
        id, plan = self.random.choice(list(self.plans.items()))
        plan.last = (
            self.day()
            if plan.last == date.max
            else self.random.choice([date.max, date.max, self.day()])
        )
        self.admin.put(f"servicePlans/{id}", {"validTo": _text(plan.last)})

    def start_billing_later(self):
        id, plan = self.random.choice(list(self.plans.items()))
        plan.bill_from = START + timedelta(days=self.random.randint(0, 40))
        self.admin.put(f"servicePlans/{id}", {"billFrom": str(plan.bill_from)})

    def draft(self):
        """Drafts that then lie about, while everything under them changes."""
        self.books.job("run", {"toDate": str(self.day()), "customerIds": self.customer_ids})

    def close(self, to_date):
        """Gives the documents that it has issued."""
        self.books.job("run", {"toDate": str(to_date), "customerIds": self.customer_ids})
        return self.issue_drafts()

    def issue_drafts(self):
        result = self.books.job("issue", {"filter": {"status": "draft"}})
        assert result["refused"] == []
        self._note_what_is_invoiced()
        return self.admin.get("invoices", filter={"id": result["ids"]}) if result["ids"] else []

    def credit(self):
        held = self.admin.get("charges", isInvoiced=True)
        invoices = [each for each in self.admin.get("invoices", kind="invoice") if each["number"]]
        if not invoices:
            return
        invoice = self.random.choice(invoices)
        own = [charge for charge in held if charge["invoiceId"] == invoice["id"]]
        chosen = self.random.sample(own, min(len(own), self.random.choice([0, 0, 1, 2])))
        # A note's lines do not tell a fee's refunds from those of a pickup that was paid towards
        # it.
        is_plain = not any(work.invoiced and work.is_in_fee() for work in self.model.work)
        then = self.random.choice(["rebill", "waive"]) if is_plain else "rebill"
        body = {"reason": "x", "charges": then, "chargeIds": [charge["id"] for charge in chosen]}
        answer = self.admin.send("POST", f"invoices/{invoice['id']}/credit", body)
        if answer.status_code != 201:
            assert answer.json["code"] in ("NOTHING_TO_CREDIT", "CREDIT_TOO_LARGE")
            return
        fees_below = self.fees_below
        still_held = self._note_what_is_invoiced()
        if then == "waive":
            credited = [charge for charge in held if charge["id"] not in still_held]
            for charge in credited:
                self._set_waived(charge, True)
            self._forgive_fees(
                [charge for charge in credited if charge["kind"] == "monthlyFee"], fees_below
            )

    def _forgive_fees(self, credited, fees_below):
        """An invoice has one charge for a plan's fee, and its refunds are credited with it."""
        for fee in (charge for charge in credited if Decimal(charge["amount"]) > 0):
            left = sum(
                Decimal(each["amount"])
                for each in credited
                if each["servicePlanId"] == fee["servicePlanId"]
            )
            self.plans[fee["servicePlanId"]].forgiven[fee["month"]].append(
                (left, fees_below[fee["id"]])
            )

    def _fee_below(self, charge):
        whole = self.plans[charge["servicePlanId"]].whole_fee_of(charge["month"])
        return whole - Decimal(charge["amount"]) if charge["isDifference"] else 0

    def _note_what_is_invoiced(self):
        """The model learns which work is on an invoice, and never for how much."""
        held = self.admin.get("charges", isInvoiced=True)
        fees = [charge for charge in held if charge["kind"] == "monthlyFee"]
        self.fees_below = {
            fee["id"]: self.fees_below.get(fee["id"], self._fee_below(fee)) for fee in fees
        }
        invoiced = {
            self._work_behind(charge) for charge in held if charge["kind"] in ("service", "express")
        }
        for work in self.model.work:
            if work not in invoiced:
                work.invoiced = None
            elif work.invoiced is None and not work.is_in_fee():
                work.invoiced = self.model.present_costs(work)
        return {charge["id"] for charge in held}

    def _new_service(self, **fields):
        price, surcharge = self.price(), self.price()
        service = rules.Service(Dated(None), Dated(21), Dated(surcharge), Dated(fields["billBy"]))
        service.list_price.changes[START + timedelta(days=self.random.choice([0, 0, 10]))] = price
        stored = self.company.service(
            prices=_price_rows(service), expressSurcharge=str(surcharge), **fields
        )
        self.services[stored["id"]] = self.names[stored["name"]] = service
        return stored

    def _new_plan(self, work, schedule, fee):
        plan = rules.Plan(
            work["customerId"], self.services[work["serviceId"]], START, Dated(None), Dated(fee)
        )
        stored = self.company.plan(
            work, rules=schedule, validFrom=str(START), fillPast=True, monthlyFee=_text(fee)
        )
        self.plans[stored["id"]] = plan
        self.model.plans.append(plan)

    def _change(self, path, name, dated, value):
        since = self.random.choice([None, self.day(), self.day()])
        self.admin.put(path, {name: _text(value), "effectiveFrom": _text(since)})
        dated.set(since or self.model.today, value, self.model.today)

    def _work_of(self, pickup):
        if pickup["id"] not in self.pickups:
            day = date.fromisoformat(pickup["date"])
            work = rules.Work(
                pickup["customerId"], self.services[pickup["serviceId"]], day, Decimal(1)
            )
            work.is_express, work.due_day = (
                pickup["isExpress"],
                day if pickup["kind"] == "periodic" else None,
            )
            self.pickups[pickup["id"]] = work
            self.model.work.append(work)
        return self.pickups[pickup["id"]]

    def _finish(self, pickup):
        work = self._work_of(pickup)
        work.day, work.plan = (
            date.fromisoformat(pickup["date"]),
            self.plans.get(pickup["servicePlanId"]),
        )
        work.quantity = Decimal(self.random.choice(["1", "1.5", "0.333"]))
        work.weight = self.price() if self.random.random() < 0.85 else None
        work.is_done = True
        self.admin.report(pickup, "done", quantity=str(work.quantity), weightKg=_text(work.weight))

    def _work_behind(self, charge):
        return (
            self.pickups[charge["pickupId"]]
            if charge["pickupId"]
            else self.rentals[charge["serviceUsingId"]]
        )

    def _open_charge(self, kinds):
        charges = self.admin.get("charges", isInvoiced=False, filter={"kind": kinds})
        return self.random.choice(charges) if charges else None

    def _set_waived(self, charge, is_waived):
        if charge["kind"] == "manual":
            self.lines[charge["id"]].is_waived = is_waived
        elif charge["kind"] != "monthlyFee":
            waived = self._work_behind(charge).waived
            (waived.add if is_waived else waived.discard)(charge["kind"])

    def _unraised_offers(self):
        return [id for id, offer in self.offers.items() if len(offer.price.changes) == 1]


def _price_rows(service):
    prices = service.list_price.changes
    return [
        {"validFrom": str(day), "price": str(price)}
        for day, price in prices.items()
        if price is not None
    ]


def _text(value):
    return None if value in (None, date.max) else str(value)


def last_day_of(day):
    return rules.days_of(month_of(day))[-1]
