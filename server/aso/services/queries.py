from typing import Any

from sqlalchemy import Select, select

from aso.core.models import table


def services_of_waste(code: str) -> Select[Any]:
    """Their ids. The star only marks a code as hazardous."""
    services, bare = table("services").c, code.rstrip("*")
    return select(services.id).where(services.waste_code.in_([bare, f"{bare}*"]))
