from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.web.schemas import Data, require_order
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.accounts.models import User
from aso.records.fleet.models import Absence


def record_absence(actor: Actor, values: Data) -> Absence:
    absence = Absence(**values)
    require_order(absence, "from_date", "to_date")
    db.session.add(absence)
    announce_absence(actor, absence)
    return absence


def announce_absence(actor: Actor, absence: Absence) -> None:
    publish(DriverAvailabilityChanged(actor, db.session.get_one(User, absence.driver_id)))
