"""A designed week with the rounds and days that a test chooses, as the design's job stores it."""

from aso.foundation.core.database import db, transaction
from aso.foundation.jobs.models import Job, JobStatus


def designed_round(plans, driver, weekday, **fields):
    return {
        "id": None,
        "name": f"Day {weekday}",
        "weekday": weekday,
        "weeks": "all",
        "vehicleId": None,
        "driverId": driver.id,
        "servicePlanIds": [plan["id"] for plan in plans],
    } | fields


def store_design(company, from_date, rounds, new_rules, ended_ids=()):
    """`new_rules` are by plan. Gives the body for `rounds/apply`."""
    proposal = {
        "rounds": rounds,
        "endedRoundIds": list(ended_ids),
        "changes": [{"servicePlanId": id, "rules": rules} for id, rules in new_rules.items()],
    }
    basis = {
        name: [[record["id"], record["version"]] for record in company.admin.get(resource)]
        for name, resource in (("plans", "servicePlans"), ("rounds", "rounds"))
    }
    result = {"fromDate": from_date, "proposals": [proposal], "recommended": 0, "basis": basis}
    with company.app.app_context(), transaction():
        job = Job(
            kind="design_week",
            arguments={},
            author_id=company.admin.id,
            status=JobStatus.DONE,
            result=result,
        )
        db.session.add(job)
        db.session.flush()
        return {"jobId": job.id}


def apply_design(company, body):
    return company.result_of(company.admin.post("rounds/apply", body, 202))
