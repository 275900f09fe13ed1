from typing import Any

from sqlalchemy import Select, select

from aso.core.models import table


def bare(code: str | None) -> str:
    """The star only marks a code as hazardous."""
    return (code or "").rstrip("*")


def services_of_waste(code: str) -> Select[Any]:
    """Their ids."""
    services = table("services").c
    return select(services.id).where(services.waste_code.in_([bare(code), f"{bare(code)}*"]))
