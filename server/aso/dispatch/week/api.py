from aso.dispatch.week import schemas
from aso.dispatch.week.applying import preview_design, start_applying
from aso.dispatch.week.consequences import Consequences
from aso.dispatch.week.designs import ProposalChoice
from aso.dispatch.week.moving import MoveOutcome, move_stops, preview_move
from aso.dispatch.week.overview import Week, WeekRequest, week_overview
from aso.dispatch.week.requests import MoveRequest
from aso.foundation.jobs.models import Job
from aso.foundation.web.api import Api, endpoint

_OF_A_MOVE = {"takes": schemas.StopsMoveSchema, "gives": schemas.MoveOutcomeSchema, "slow": True}


class WeekApi(Api):
    resource_name = "rounds"

    @endpoint("GET", "/week", takes=schemas.WeekRequestSchema, gives=schemas.WeekSchema)
    def week(self, data: WeekRequest) -> Week:
        """What each round and driver has on each day, by the plans' rules."""
        return week_overview(data)

    @endpoint("POST", "/previewMove", **_OF_A_MOVE)
    def preview_move(self, data: MoveRequest) -> MoveOutcome:
        """What that move would do to hours, kilometres and customers. Stores nothing."""
        return preview_move(data)

    @endpoint("POST", "/move", **_OF_A_MOVE)
    def move(self, data: MoveRequest) -> MoveOutcome:
        """Moves stops to another round or day. Those that cannot go are `skipped`."""
        return move_stops(self.actor, data)

    @endpoint(
        "GET", "/previewApply", takes=schemas.ProposalChoiceSchema, gives=schemas.ConsequencesSchema
    )
    def preview_apply(self, data: ProposalChoice) -> Consequences:
        """Whom a proposal of a designed week would move."""
        return preview_design(data)

    @endpoint(
        "POST",
        "/apply",
        takes=schemas.ProposalChoiceSchema,
        gives=schemas.ApplyWeekJobSchema,
        status=202,
    )
    def apply(self, data: ProposalChoice) -> Job:
        """Applies a designed week from its date. 409 if its plans or rounds have changed."""
        return start_applying(self.actor, data)
