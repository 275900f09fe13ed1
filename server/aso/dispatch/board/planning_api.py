from aso.dispatch.board.proposals import apply_proposal, start_planning
from aso.dispatch.routes import schemas
from aso.foundation.core.database import db
from aso.foundation.jobs.models import Job
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.schemas import Data
from aso.work.pickups.schemas import AssignedSchema


class PlanningApi(Api):
    resource_name = "routes"

    @endpoint(
        "POST", "/plan", takes=schemas.PlanRequestSchema, gives=schemas.PlanJobSchema, status=202
    )
    def plan(self, data: Data) -> Job:
        """Proposes who goes where, and in what order. It changes nothing."""
        return start_planning(self.actor, data)

    @endpoint("POST", "/apply", takes=schemas.ApplyRequestSchema, gives=AssignedSchema)
    def apply(self, data: Data) -> Data:
        return apply_proposal(self.actor, db.session.get_one(Job, data["job_id"]), data["undo_key"])
