from aso.accounts.events import DriverAvailabilityChanged
from aso.accounts.models import User
from aso.core.actor import Actor
from aso.core.database import db
from aso.core.events import publish
from aso.fleet.models import Absence
from aso.web.schemas import Data, require_order


def record_absence(actor: Actor, values: Data) -> Absence:
    absence = Absence(**values)
    require_order(absence, "from_date", "to_date")
    db.session.add(absence)
    announce_absence(actor, absence)
    return absence


def announce_absence(actor: Actor, absence: Absence) -> None:
    publish(DriverAvailabilityChanged(actor, db.session.get_one(User, absence.driver_id)))
