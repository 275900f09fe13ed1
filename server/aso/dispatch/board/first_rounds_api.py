from marshmallow import fields

from aso.dispatch.board.first_rounds import duties_without_round, make_first_rounds
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import start_job
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.schemas import Schema


class FirstRoundsSchema(Schema):
    rounds = fields.Integer()
    service_plans = fields.Integer()


class FirstRoundsApi(Api):
    resource_name = "rounds"

    @endpoint("GET", "/fromDrivers", gives=FirstRoundsSchema)
    def count_from_drivers(self) -> dict[str, int]:
        """How many plans have a driver but no round, and into how many rounds they would go."""
        duties = duties_without_round()
        plan_ids = {id for duty in duties for id in duty.plan_ids}
        return {"rounds": len(duties), "service_plans": len(plan_ids)}

    @endpoint("POST", "/fromDrivers", gives=JobSchema, status=202)
    def make_from_drivers(self) -> Job:
        """Puts those plans into rounds, one for each driver and weekday.

        The job's result has the same two counts.
        """
        return start_job(self.actor, make_first_rounds, {})
