"""What routes and the board remember of places, for when a customer is anonymised."""

from collections.abc import Collection

from sqlalchemy import delete, update

from aso.dispatch.board.models import BoardStep
from aso.dispatch.routes.models import Stop
from aso.foundation.core.database import db


def forget_places(place_ids: Collection[int]) -> None:
    their_stops = update(Stop).where(Stop.pickup_place_id.in_(place_ids))
    db.session.execute(their_stops.values(name="#", lat=None, lon=None))
    # Steps hold copies of whole routes, which undo would bring back.
    db.session.execute(delete(BoardStep))
