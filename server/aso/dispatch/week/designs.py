"""Reading one proposal of a designed week from its job."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from aso.dispatch.week.changeover import DayChange, RuleSwap
from aso.dispatch.week.contracts import Contracts
from aso.dispatch.week.rearranging import Rearrangement
from aso.dispatch.week.rule_moves import Rules, differ_only_in_days
from aso.dispatch.week.versions import Versions, week_changed
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.jobs.models import Job
from aso.work.plans.snapshots import PlanSnapshot
from aso.work.rounds.actions import RoundDraft
from aso.work.rounds.lineups import Lineup
from aso.work.rounds.lookup import rounds_as_of
from aso.work.rounds.models import Weeks


@dataclass(frozen=True, kw_only=True)
class ProposalChoice:
    job_id: int
    # Its index. By default it is the recommended one.
    proposal: int | None = None


@dataclass(frozen=True, kw_only=True)
class Design:
    job_id: int
    proposal: int
    from_date: date
    drafts: list[RoundDraft]
    ended_round_ids: list[int]
    # By plan.
    new_rules: dict[int, Rules]
    basis: Versions

    @classmethod
    def chosen(cls, choice: ProposalChoice) -> "Design":
        result = db.session.get_one(Job, choice.job_id).result
        assert result is not None, "Only a job that is done can be applied."
        index = result["recommended"] if choice.proposal is None else choice.proposal
        if index >= len(result["proposals"]):
            raise invalid("proposal", "notFound")
        proposal = result["proposals"][index]
        return cls(
            job_id=choice.job_id,
            proposal=index,
            from_date=date.fromisoformat(result["fromDate"]),
            drafts=[_draft_of(each) for each in proposal["rounds"]],
            ended_round_ids=proposal["endedRoundIds"],
            new_rules={each["servicePlanId"]: each["rules"] for each in proposal["changes"]},
            basis=Versions(dict(result["basis"]["plans"]), dict(result["basis"]["rounds"])),
        )

    @property
    def plan_ids(self) -> set[int]:
        in_rounds = {id for draft in self.drafts for id in draft.lineup.service_plan_ids}
        return in_rounds | self.new_rules.keys()

    def require_still_good(self) -> None:
        if self.from_date < clock.today():
            raise conflict("DESIGN_OUTDATED", "This design's first day has passed.")
        self.basis.require_unchanged()
        # A round that was made since has no version in the basis.
        plan_ids = self.plan_ids
        for dated in rounds_as_of(self.from_date):
            is_unknown = dated.id not in self.basis.rounds
            if is_unknown and not plan_ids.isdisjoint(dated.lineup.service_plan_ids):
                raise week_changed()

    def rearrangement(self, contracts: Contracts) -> Rearrangement:
        changes = []
        for plan in contracts.plans.values():
            rules = self.new_rules.get(plan.id, plan.terms_on(self.from_date).rules)
            swaps = _swaps_to(rules, plan, self.from_date)
            if swaps:
                changes.append(DayChange(plan.id, list(swaps)))
        return Rearrangement(
            from_date=self.from_date,
            drafts=self.drafts,
            ended_round_ids=self.ended_round_ids,
            day_changes=changes,
            drops_later_changes=True,
        )


def _draft_of(designed: Mapping[str, Any]) -> RoundDraft:
    lineup = Lineup(
        weekday=designed["weekday"],
        weeks=Weeks(designed["weeks"]),
        vehicle_id=designed["vehicleId"],
        driver_id=designed["driverId"],
        service_plan_ids=tuple(designed["servicePlanIds"]),
    )
    return RoundDraft(id=designed["id"], name=designed["name"], lineup=lineup)


def _swaps_to(rules: Rules, plan: PlanSnapshot, from_date: date) -> Sequence[RuleSwap]:
    """A move that was scheduled for later gives way. A change of frequency is a contract's."""
    present = plan.terms_on(from_date).rules
    swaps = []
    for terms in plan.terms_since(from_date):
        if terms.rules == rules:
            continue
        if terms.rules == present or differ_only_in_days(terms.rules, present):
            swaps.append(RuleSwap(terms.rules, rules))
    return swaps
