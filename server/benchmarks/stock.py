"""Flask-AppBuilder's stock ModelRestApi on ASO's own tables, to compare with."""

from flask import Flask
from flask_appbuilder.api import ModelRestApi
from flask_appbuilder.models.sqla.interface import SQLAInterface

from aso.foundation.core.actor import Profile
from aso.work.pickups.models import Pickup
from aso.work.pickups.schemas import PickupSchema, ServiceOnItsDate


def add_stock_api(app: Flask) -> None:
    """It gives the fields that ASO's own list gives, less those that it cannot.

    Those are the foreign keys, and the service's terms on the pickup's date.
    """
    dated_terms = [f"service.{name}" for name in ServiceOnItsDate.columns]
    columns = []
    for name, field in PickupSchema().dump_fields.items():
        related = getattr(field, "schema", None)
        if related:
            columns += [f"{name}.{part}" for part in related.dump_fields]
        elif not name.endswith("_id"):
            columns.append(name)

    class StockApi(ModelRestApi):
        resource_name = "stock"
        datamodel = SQLAInterface(Pickup)  # type: ignore[arg-type]
        list_columns = show_columns = [name for name in columns if name not in dated_terms]
        add_columns = edit_columns = search_columns = order_columns = ["date", "state"]
        max_page_size = 5000

    with app.app_context():
        builder = app.extensions["appbuilder"]
        builder.add_api(StockApi)
        builder.sm.builtin_roles[Profile.FULL].append(("StockApi", ".*"))
