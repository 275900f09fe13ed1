"""Applying a designed week from its date, as a job."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from aso.dispatch.week.changeover import Changeover
from aso.dispatch.week.consequences import Consequences, consequences_of, moved_for_good
from aso.dispatch.week.contracts import Contracts
from aso.dispatch.week.day_changes import changeovers_of
from aso.dispatch.week.designs import Design, ProposalChoice
from aso.dispatch.week.rearranging import Rearrangement, store_rearrangement
from aso.dispatch.week.schemas import AppliedWeekSchema
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.pacing import short_transaction
from aso.foundation.jobs.models import Job, JobStatus
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.foundation.steps.waiting import finish_all_changes, finish_own_change


@dataclass(frozen=True)
class _Preparation:
    wanted: Rearrangement
    changeovers: Sequence[Changeover]
    consequences: Consequences


def preview_design(choice: ProposalChoice) -> Consequences:
    return _prepare(Design.chosen(choice)).consequences


def start_applying(actor: Actor, choice: ProposalChoice) -> Job:
    """Asked again, it gives the job that it gave before."""
    design = Design.chosen(choice)
    arguments = {"jobId": design.job_id, "proposal": design.proposal}
    under_way_or_done = Job.status.not_in([JobStatus.FAILED, JobStatus.CANCELLED])
    earlier = select(Job).where(Job.kind == apply_week.__name__, Job.id > design.job_id)
    for job in db.session.scalars(earlier.where(under_way_or_done)):
        if job.arguments == arguments:
            return job
    design.require_still_good()
    return start_job(actor, apply_week, arguments)


@job_kind
def apply_week(run: Run) -> Any:
    # Steps that are still to come would overrule the design, or be those of its first attempt.
    finish_all_changes()
    if run.earlier_result:
        return run.earlier_result
    choice = ProposalChoice(job_id=run.arguments["jobId"], proposal=run.arguments["proposal"])
    design = Design.chosen(choice)
    design.require_still_good()
    prepared = _prepare(design)
    audience = prepared.consequences.audience
    result = AppliedWeekSchema().dump(
        {
            "from_date": design.from_date,
            "round_count": len(design.drafts),
            "moved_count": len(prepared.consequences.moved),
            "mailed_count": audience.mailed_count,
            "unreachable": audience.unreachable,
        }
    )

    with short_transaction():
        design.require_still_good()
        run.commit_to(result)
        store_rearrangement(run.actor, prepared.wanted, prepared.changeovers, audience.notices)
    finish_own_change(run.report)
    return result


def _prepare(design: Design) -> _Preparation:
    contracts = Contracts.running_since(design.from_date, design.plan_ids)
    wanted = design.rearrangement(contracts)
    changeovers = changeovers_of(wanted.day_changes, design.from_date)
    consequences = consequences_of(moved_for_good(changeovers, contracts), contracts)
    return _Preparation(wanted, changeovers, consequences)
