from dataclasses import dataclass

from aso.dispatch.board.applying import apply_proposal
from aso.dispatch.board.plan_request import PlanRequest
from aso.dispatch.board.planning import start_planning
from aso.dispatch.board.planning_schemas import ApplyRequestSchema, PlanJobSchema, PlanRequestSchema
from aso.foundation.core.database import db
from aso.foundation.jobs.models import Job
from aso.foundation.steps.kinds import InSteps
from aso.foundation.web.api import Api, endpoint
from aso.work.pickups.actions import Assigned
from aso.work.pickups.schemas import AssignedSchema


@dataclass(frozen=True)
class ApplyRequest:
    job_id: int
    undo_key: str | None


class PlanningApi(Api):
    resource_name = "routes"

    @endpoint("POST", "/plan", takes=PlanRequestSchema, gives=PlanJobSchema, status=202)
    def plan(self, data: PlanRequest) -> Job:
        """Proposes who goes where, and in what order. It changes nothing."""
        return start_planning(self.actor, data)

    @endpoint("POST", "/apply", takes=ApplyRequestSchema, gives=AssignedSchema, slow=True)
    def apply(self, data: ApplyRequest) -> Assigned | InSteps:
        job = db.session.get_one(Job, data.job_id)
        return apply_proposal(self.actor, job, data.undo_key)
