"""Flask-AppBuilder's stock ModelRestApi on ASO's own tables, to compare with."""

from flask import Flask
from flask_appbuilder.api import ModelRestApi
from flask_appbuilder.models.sqla.interface import SQLAInterface

from aso.foundation.core.actor import Role
from aso.work.pickups.models import Pickup
from aso.work.pickups.schemas import PickupSchema


def add_stock_api(app: Flask) -> None:
    """It gives the fields that ASO's own list gives, less the foreign keys, which it cannot."""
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
        list_columns = show_columns = columns
        add_columns = edit_columns = search_columns = order_columns = ["date", "state"]
        max_page_size = 5000

    with app.app_context():
        builder = app.extensions["appbuilder"]
        builder.add_api(StockApi)
        builder.sm.builtin_roles[Role.ADMIN].append(("StockApi", ".*"))
