from aso.dispatch.week.design import schemas
from aso.dispatch.week.design.designing import DesignRequest, start_designing
from aso.dispatch.week.design.suggesting import RoundSuggestion, SuggestionRequest, suggest_rounds
from aso.foundation.jobs.models import Job
from aso.foundation.web.api import Api, endpoint


class DesignApi(Api):
    resource_name = "rounds"

    @endpoint(
        "POST",
        "/design",
        takes=schemas.DesignRequestSchema,
        gives=schemas.DesignJobSchema,
        status=202,
    )
    def design(self, data: DesignRequest) -> Job:
        """Proposes rounds, and with `moveDays` other days for plans. It changes nothing."""
        return start_designing(self.actor, data)

    @endpoint(
        "GET",
        "/suggest",
        takes=schemas.RoundSuggestionRequestSchema,
        gives=schemas.RoundSuggestionSchema,
        many=True,
    )
    def suggest(self, data: SuggestionRequest) -> list[RoundSuggestion]:
        """The rounds to which a new plan at that place would add least."""
        return suggest_rounds(data)
