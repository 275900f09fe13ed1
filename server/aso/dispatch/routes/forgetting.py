"""What routes remember of places, for when a customer is anonymised."""

from collections.abc import Collection

from sqlalchemy import delete, update

from aso.dispatch.routes.models import BoardStep, Stop
from aso.foundation.core.database import db


def forget_places(place_ids: Collection[int]) -> None:
    db.session.execute(
        update(Stop).where(Stop.pickup_place_id.in_(place_ids)).values(name="#", lat=None, lon=None)
    )
    # Steps hold copies of whole routes, which undo would bring back.
    db.session.execute(delete(BoardStep))
