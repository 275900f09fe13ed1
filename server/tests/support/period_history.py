"""The small hauler's random months, with fees by the quarter and the year."""

from datetime import timedelta

from tests.support.money_history import START, History
from tests.support.money_model import Dated
from tests.support.period_model import FEE_FIELDS, Billing, DatedFee, Fee, PeriodPlan


class PeriodHistory(History):
    plan_terms = ("price", "fee", "billing")

    def steps(self):
        return super().steps() | {
            self.change_fee: 5,
            self.change_billing: 4,
            self.end_or_extend: 4,
            self.credit: 5,
        }

    def pass_days(self):
        self.model.today += timedelta(days=self.random.randint(1, 40))
        self.company.go_to(self.model.today)

    def change_plan(self):
        id, plan = self.random.choice(list(self.plans.items()))
        price = self.random.choice([None, self.price()])
        self._change(f"servicePlans/{id}", "price", plan.price, price)

    def change_fee(self):
        id, plan = self.random.choice(list(self.plans.items()))
        fee = self.random.choice([None, self._fee(), self._fee(), self._fee()])
        since = self.day(ahead=90)
        fields = (
            {FEE_FIELDS[fee.months]: str(fee.amount)} if fee else dict.fromkeys(FEE_FIELDS.values())
        )
        self.admin.put(f"servicePlans/{id}", fields | {"effectiveFrom": str(since)})
        plan.fee.set(since, fee, self.model.today)

    def change_billing(self):
        id, plan = self.random.choice(list(self.plans.items()))
        self._change(f"servicePlans/{id}", "billing", plan.billing, self._billing())

    def _fee(self):
        return Fee(self.price(), self.random.choice(list(FEE_FIELDS)))

    def _billing(self):
        return Billing(self.random.choice([1, 3, 12, 12]), self.random.random() < 0.65)

    def _new_plan(self, work, schedule, fee):
        fee, billing = self._fee(), self._billing()
        service = self.services[work["serviceId"]]
        plan = PeriodPlan(
            work["customerId"], service, START, Dated(None), DatedFee(fee), billing=Dated(billing)
        )
        terms = {FEE_FIELDS[fee.months]: str(fee.amount), "billing": str(billing)}
        stored = self.company.plan(
            work, rules=schedule, validFrom=str(START), fillPast=True, **terms
        )
        self.plans[stored["id"]] = plan
        self.model.plans.append(plan)

    def _forgive_fees(self, credited, fees_below):
        """An invoice may have a charge for each month of a plan."""
        for month in {charge["month"] for charge in credited}:
            of_month = [charge for charge in credited if charge["month"] == month]
            super()._forgive_fees(of_month, fees_below)
